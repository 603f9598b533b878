"""The Alert deck and Anomalies."""

from advisor.ext.basics cimport u8
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.hands cimport enforce_limit
from advisor.ext.dangerous_planet.rules.traits cimport fire_triggers, has, online, sum_shared
from advisor.ext.dangerous_planet.state.agenda cimport drop, finish, next_op, nothing, pop, push_effect, push_task
from advisor.ext.dangerous_planet.state.glimpses cimport glimpsed_copies, know_alert, known_alert, move_alerts_up
from advisor.ext.dangerous_planet.state.structs cimport (
    COLOURS, Card, Effect, Rules, State, insert_sorted, remove_sorted, tell, tell_card,
)


cdef inline int alerts_left(const State* state) noexcept nogil:
    return state.alerts_left[0] + state.alerts_left[1] + state.alerts_left[2]


cdef inline int colour_at(const State* state, int place) noexcept nogil:
    """The colour of the Alert that has `place` others before it."""
    cdef int colour
    for colour in range(COLOURS):
        place -= state.alerts_left[colour]
        if place < 0:
            return colour
    return DECK_RED


cdef inline int unknown_place(const State* state) noexcept nogil:
    """The first face-up place whose Alert the table can see but has not named, or NOWHERE."""
    cdef int place
    for place in range(min(<int>FACE_UP_ALERTS, alerts_left(state))):
        if state.face_up_alerts[place] == NOWHERE and online(state, SYSTEM_SCANNERS):
            return place
    return NOWHERE


cdef inline int place_to_look_at(const State* state, int count) noexcept nogil:
    """The first unknown Alert among the face-up ones and the `count` under them, or NOWHERE."""
    cdef int place
    for place in range(min(count + FACE_UP_ALERTS * online(state, SYSTEM_SCANNERS), alerts_left(state))):
        if known_alert(state, place) == NOWHERE and (place < FACE_UP_ALERTS or state.glimpse_count < MAX_GLIMPSES):
            return place
    return NOWHERE


cdef inline int awaited_place(const State* state) noexcept nogil:
    """Of the Alert that the state waits to be told."""
    return place_to_look_at(state, next_op(state).n) if next_op(state).code == DO_LOOK_AHEAD else 0


cdef inline bint can_swap(const State* state) noexcept nogil:
    return NOWHERE not in (state.face_up_alerts[0], state.face_up_alerts[1])


cdef inline bint can_bury(const State* state) noexcept nogil:
    return state.face_up_alerts[0] != NOWHERE and state.alerts_left[colour_at(state, 0)] > 1


cdef inline void bury_alert(const Rules* rules, State* state) noexcept nogil:
    cdef int card = state.face_up_alerts[0], last = state.alerts_left[colour_at(state, 0)] - 1
    tell_card(rules, TOLD_ALERT_BURIED, 0, 1, card)
    move_alerts_up(state, last)
    know_alert(state, last, card)


cdef inline int unseen_copies(const Rules* rules, const State* state, int card) noexcept nogil:
    return max(0, rules.cards[card].copies - state.seen[card] - (state.drawn == card) - glimpsed_copies(state, card)
               - (state.face_up_alerts[0] == card) - (state.face_up_alerts[1] == card))


cdef inline void mark_seen(State* state, int card) noexcept nogil:
    state.seen[card] = min(99, state.seen[card] + 1)


cdef inline int anomaly_of(const Card* card) noexcept nogil:
    cdef int index
    for index in range(card.effect.length):
        if card.effect.ops[index].code == DO_ANOMALY:
            return card.effect.ops[index].item
    return NOWHERE


cdef inline void mark_anomalies_seen(const Rules* rules, State* state) noexcept nogil:
    """The card of an Anomaly in play has left the deck, whether or not anyone listed it as seen."""
    cdef int index, card, anomaly, copies = 0, seen, spare
    for index in range(state.anomaly_count):
        anomaly = state.anomalies[index]
        copies = copies + 1 if index and anomaly == state.anomalies[index - 1] else 1
        seen, spare = 0, NOWHERE
        for card in range(rules.card_count):
            if rules.cards[card].deck != DECK_TILES and anomaly_of(&rules.cards[card]) == anomaly:
                seen += state.seen[card]
                if spare == NOWHERE and state.seen[card] < rules.cards[card].copies:
                    spare = card
        if seen < copies and spare != NOWHERE:
            mark_seen(state, spare)


cdef inline void add_anomaly(const Rules* rules, State* state, int anomaly) noexcept nogil:
    if state.anomaly_count < MAX_ANOMALIES:
        tell(rules, TOLD_ANOMALY_BEGAN, anomaly)
        insert_sorted(state.anomalies, &state.anomaly_count, anomaly)
        mark_anomalies_seen(rules, state)
        sum_shared(rules, state)
        enforce_limit(rules, state)


cdef inline void remove_anomaly(const Rules* rules, State* state, int anomaly) noexcept nogil:
    tell(rules, TOLD_ANOMALY_ENDED, anomaly)
    remove_sorted(state.anomalies, &state.anomaly_count, anomaly)
    sum_shared(rules, state)
    enforce_limit(rules, state)


cdef inline void rebuild_deck(const Rules* rules, State* state) noexcept nogil:
    """Starts another pass, if the deck is empty and the variant has one. The Anomalies in play stay out."""
    cdef u8[MAX_ANOMALY_KINDS] active
    cdef int index, anomaly, colour
    if alerts_left(state) or state.alert_pass >= rules.alert_passes:
        return
    state.alert_pass += 1
    for colour in range(COLOURS):
        state.alerts_left[colour] = rules.alert_counts[colour]
    for index in range(MAX_ANOMALY_KINDS):
        active[index] = 0
    for index in range(state.anomaly_count):
        active[state.anomalies[index]] += 1
    for index in range(rules.card_count):
        colour = rules.cards[index].deck
        if colour == DECK_TILES:
            continue
        state.seen[index] = 0
        anomaly = anomaly_of(&rules.cards[index])
        if anomaly != NOWHERE:
            state.seen[index] = min(active[anomaly], rules.cards[index].copies, state.alerts_left[colour])
            active[anomaly] -= state.seen[index]
            state.alerts_left[colour] -= state.seen[index]
    mark_anomalies_seen(rules, state)


cdef inline void schedule_turn_alerts(const Rules* rules, State* state) noexcept nogil:
    rebuild_deck(rules, state)
    push_task(state, DO_ALERT, CAUSE_TURN)
    if state.alert_pass > 1:
        push_task(state, DO_ALERT, CAUSE_TURN)


cdef inline void resolve_alert(const Rules* rules, State* state, int card, int cause) noexcept nogil:
    cdef Effect effect = rules.cards[card].effect
    cdef int index
    for index in range(effect.length if cause == CAUSE_OPENING and not rules.opening_anomalies_stay else 0):
        if effect.ops[index].code == DO_ANOMALY:
            effect.ops[index] = nothing()
    mark_seen(state, card)
    push_effect(state, &effect, 0, state.turn, state.crew[state.turn].at)


cdef inline bint can_cancel(const Rules* rules, const State* state, int scope) noexcept nogil:
    return state.drawn != NOWHERE and not has(rules, state, state.turn, MOD_NO_OVERRIDES) and (
        scope == SCOPE_ANY or rules.cards[state.drawn].overridable
    )


cdef inline void override_alert(const Rules* rules, State* state, int seat) noexcept nogil:
    """The drawn one, whose OVERRIDE is next on the agenda."""
    drop(state)
    mark_seen(state, state.drawn)
    state.drawn = NOWHERE
    fire_triggers(rules, state, EVENT_OVERRIDE, seat)


cdef inline void draw_alert(const Rules* rules, State* state, int card) noexcept nogil:
    """Takes `card` as the one that the waiting ALERT draws."""
    cdef int cause = pop(state).item
    tell_card(rules, TOLD_ALERT_DISCARDED if cause == CAUSE_DISCARDED else TOLD_ALERT_DRAWN, cause, 1, card)
    state.alerts_left[colour_at(state, 0)] -= 1
    move_alerts_up(state, alerts_left(state))
    if cause == CAUSE_TURN:
        state.drawn = card
        push_task(state, DO_OVERRIDE, 0)
    elif cause == CAUSE_DISCARDED:
        mark_seen(state, card)
    else:
        resolve_alert(rules, state, card, cause)


cdef inline bint draw_known_alert(const Rules* rules, State* state) noexcept nogil:
    """False if the waiting ALERT needs the table to name the card."""
    if next_op(state).item == CAUSE_DISCARDED and not alerts_left(state):
        drop(state)
        return True
    rebuild_deck(rules, state)
    if not alerts_left(state):
        finish(state, OUTCOME_LOST_ALERTS)
    elif state.face_up_alerts[0] == NOWHERE:
        return False
    else:
        draw_alert(rules, state, state.face_up_alerts[0])
    return True
