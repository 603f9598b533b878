"""The lasting text of Roles, Relics and Anomalies: modifiers and triggers."""

from libc.string cimport memset

from advisor.ext.basics cimport bit, clamp
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.state.agenda cimport push_effect
from advisor.ext.dangerous_planet.state.structs cimport FIRST_ANOMALY, FIRST_RELIC, Rules, State, Trait, Trigger


cdef inline int modifier(const Rules* rules, const State* state, int seat, int mod) noexcept nogil:
    return rules.traits[seat].mods[mod] + state.shared.mods[mod]


cdef inline bint has(const Rules* rules, const State* state, int seat, int mod) noexcept nogil:
    return modifier(rules, state, seat, mod) > 0


cdef inline bint online(const State* state, int system) noexcept nogil:
    return not state.offline >> system & 1


cdef inline int hand_limit(const Rules* rules, const State* state, int seat) noexcept nogil:
    # One below the limit of a hand, which may be over by the card just taken.
    return clamp(rules.hand_size[seat] + modifier(rules, state, seat, MOD_HAND), 0, MAX_HAND - 1)


cdef inline int full_actions(const Rules* rules, const State* state, int seat) noexcept nogil:
    return clamp(rules.actions[seat] + modifier(rules, state, seat, MOD_ACTIONS), 0, MAX_ACTIONS)


cdef inline int move_range(const Rules* rules, const State* state, int seat) noexcept nogil:
    return max(1, rules.move + modifier(rules, state, seat, MOD_MOVE))


cdef inline int speed(const State* state) noexcept nogil:
    return clamp(state.swarm + state.shared.mods[MOD_SWARM], 1, 99)


cdef inline int seat_after(const Rules* rules, int seat, int turns) noexcept nogil:
    seat += turns
    while seat >= rules.crew_size:
        seat -= rules.crew_size
    return seat


cdef inline bint in_play(const State* state, int trait) noexcept nogil:
    cdef int index
    if trait < FIRST_ANOMALY:
        return trait < FIRST_RELIC or state.relics >> (trait - FIRST_RELIC) & 1
    for index in range(state.anomaly_count):
        if state.anomalies[index] == trait - FIRST_ANOMALY:
            return True
    return False


cdef inline void add_modifier(Trait* total, int mod, int amount) noexcept nogil:
    total.mods[mod] = clamp(total.mods[mod] + amount, -99, 99)


cdef inline void add_trait(Trait* total, const Trait* trait) noexcept nogil:
    cdef int index
    for index in range(MOD_COUNT):
        add_modifier(total, index, trait.mods[index])
    for index in range(SKILL_COUNT):
        total.discounts[index] = min(99, total.discounts[index] + trait.discounts[index])


cdef inline void sum_shared(const Rules* rules, State* state) noexcept nogil:
    """Call after any change to the Relics, the Anomalies or the bonuses."""
    cdef int index
    memset(&state.shared, 0, sizeof(Trait))
    for index in range(rules.relic_count):
        if state.relics >> index & 1:
            add_trait(&state.shared, &rules.traits[FIRST_RELIC + index])
    for index in range(state.anomaly_count):
        add_trait(&state.shared, &rules.traits[FIRST_ANOMALY + state.anomalies[index]])
    for index in range(state.bonus_count):
        add_modifier(&state.shared, state.bonus_mods[index], state.bonus_amounts[index])


cdef inline bint answers(const Rules* rules, const State* state, int index, int event, int seat) noexcept nogil:
    """Whether trigger `index` goes off when `event` happens to `seat`."""
    cdef const Trigger* trigger = &rules.triggers[index]
    if trigger.event != event or state.triggers_used >> index & 1:
        return False
    if trigger.owner < FIRST_RELIC:
        return trigger.anyone or trigger.owner == seat
    return in_play(state, trigger.owner)


cdef inline bint fire_triggers(const Rules* rules, State* state, int event, int seat) noexcept nogil:
    """Schedules every trigger that answers, and says whether any did."""
    cdef const Trigger* trigger
    cdef int index, owner
    cdef bint answered = False
    if not rules.events >> event & 1:
        return False
    for index in range(rules.trigger_count - 1, -1, -1):
        if answers(rules, state, index, event, seat):
            trigger = &rules.triggers[index]
            owner = trigger.owner if trigger.owner < FIRST_RELIC else seat
            if trigger.once_a_turn:
                state.triggers_used |= bit(index)
            push_effect(state, &trigger.effect, 0, owner, state.crew[owner].at)
            answered = True
    return answered
