"""The lasting text of Roles, Relics and Anomalies: modifiers and triggers."""

from libc.string cimport memset

from advisor.ext.basics cimport bit, clamp, u32, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.state.agenda cimport aim_at_injury, push_effect
from advisor.ext.dangerous_planet.state.structs cimport (
    FIRST_ANOMALY, FIRST_RELIC, MAX_TRAITS, Bonus, Rules, State, Trait, Trigger, unlikely,
)


cdef inline int modifier(const Rules* rules, const State* state, int seat, int mod) noexcept nogil:
    return (rules.traits[seat].mods[mod] & state.abilities) + state.shared.mods[mod]


cdef inline bint has(const Rules* rules, const State* state, int seat, int mod) noexcept nogil:
    return modifier(rules, state, seat, mod) > 0


cdef inline bint online(const State* state, int system) noexcept nogil:
    return not state.offline >> system & 1


cdef inline int hand_limit(const Rules* rules, const State* state, int seat) noexcept nogil:
    # One below the limit of a hand, which may be over by the card just taken.
    return clamp(rules.hand_size[seat] + modifier(rules, state, seat, MOD_HAND), 0, MAX_HAND - 1)


cdef inline int full_actions(const Rules* rules, const State* state, int seat) noexcept nogil:
    return clamp(rules.actions[seat] + modifier(rules, state, seat, MOD_ACTIONS), 0, MAX_ACTIONS)


cdef inline int basic_amount(const Rules* rules, const State* state, int usual, int stated, int mod) noexcept nogil:
    """Of the current player's move, kill or draw. What is `stated` for the table comes before what is for the Role."""
    usual = state.shared.mods[stated] or modifier(rules, state, state.turn, stated) or usual
    return clamp(usual + modifier(rules, state, state.turn, mod), 1, 99)


cdef inline int move_range(const Rules* rules, const State* state) noexcept nogil:
    return basic_amount(rules, state, rules.move, MOD_MOVE_IS, MOD_MOVE)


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
    cdef bint replaces = amount and MOD_MOVE_IS <= mod <= MOD_DRAW_IS
    total.mods[mod] = clamp(amount if replaces else total.mods[mod] + amount, -99, 99)


cdef inline void add_trait(Trait* total, const Trait* trait) noexcept nogil:
    cdef int index
    for index in range(SUMMED_MODS):
        add_modifier(total, index, trait.mods[index])
    for index in range(SKILL_COUNT):
        total.discounts[index] = min(99, total.discounts[index] + trait.discounts[index])


cdef inline void sum_with_relics(const Rules* rules, State* state, int relics) noexcept nogil:
    cdef int index
    memset(&state.shared, 0, sizeof(Trait))
    for index in range(rules.relic_count):
        if relics >> index & 1:
            add_trait(&state.shared, &rules.traits[FIRST_RELIC + index])
    for index in range(state.anomaly_count):
        add_trait(&state.shared, &rules.traits[FIRST_ANOMALY + state.anomalies[index]])
    for index in range(state.bonus_count):
        if state.bonuses[index].mod < SUMMED_MODS:
            add_modifier(&state.shared, state.bonuses[index].mod, state.bonuses[index].amount)


cdef inline void sum_shared(const Rules* rules, State* state) noexcept nogil:
    """Call after any change to the Relics, the Anomalies or the bonuses."""
    sum_with_relics(rules, state, state.relics)
    if state.shared.mods[<int>MOD_NO_RELICS] > 0:
        sum_with_relics(rules, state, 0)
    state.abilities = -(state.shared.mods[<int>MOD_NO_ABILITIES] <= 0)


cdef inline void use_up_bonuses(const Rules* rules, State* state, u64 mods) noexcept nogil:
    """Ends those for one activity whose modifier has a bit in `mods`."""
    cdef int index, kept = 0
    cdef Bonus bonus
    for index in range(state.bonus_count):
        bonus, state.bonuses[index] = state.bonuses[index], Bonus(0, 0, 0)
        if not (bonus.once and mods >> bonus.mod & 1):
            state.bonuses[kept] = bonus
            kept += 1
    state.bonus_count = kept
    sum_shared(rules, state)


cdef inline bint is_muted(const State* state, int trait) noexcept nogil:
    return trait < FIRST_ANOMALY and state.shared.mods[MOD_NO_ABILITIES if trait < FIRST_RELIC else MOD_NO_RELICS] > 0


cdef inline u32 rare_mods(const Rules* rules, const State* state, int seat) noexcept nogil:
    """A bit for each Mod from SUMMED_MODS on that the player has."""
    cdef u32 mods = 0
    cdef int index
    if unlikely(rules.any_rare_mod):
        for index in range(MAX_TRAITS):
            if rules.rare_mods[index] and (index == seat if index < FIRST_RELIC else in_play(state, index)):
                mods |= rules.rare_mods[index] * (not is_muted(state, index))
    for index in range(state.bonus_count):
        if state.bonuses[index].mod >= SUMMED_MODS:
            mods |= bit(state.bonuses[index].mod - SUMMED_MODS)
    return mods


cdef inline bint has_rare(const Rules* rules, const State* state, int seat, int mod) noexcept nogil:
    return rare_mods(rules, state, seat) >> (mod - SUMMED_MODS) & 1


cdef inline bint usable(const Rules* rules, const State* state, int system) noexcept nogil:
    """By the current player."""
    return online(state, system) or has_rare(rules, state, state.turn, MOD_USE_OFFLINE)


cdef inline bint answers(const Rules* rules, const State* state, int index, int event, int seat) noexcept nogil:
    """Whether trigger `index` goes off when `event` happens to `seat`."""
    cdef const Trigger* trigger = &rules.triggers[index]
    if trigger.event != event or state.triggers_used >> index & 1 or is_muted(state, trigger.owner):
        return False
    if trigger.owner < FIRST_RELIC:
        return trigger.anyone or trigger.owner == seat
    return in_play(state, trigger.owner)


cdef inline void fire_trigger(const Rules* rules, State* state, int index, int seat) noexcept nogil:
    cdef const Trigger* trigger = &rules.triggers[index]
    cdef int owner = trigger.owner if trigger.owner < FIRST_RELIC else seat
    if trigger.once:
        state.triggers_used |= bit(index)
    push_effect(state, &trigger.effect, 0, owner, state.crew[owner].at)
    if trigger.event >= EVENT_INJURY:
        aim_at_injury(state, trigger.effect.length, owner)


cdef inline bint fire_triggers(const Rules* rules, State* state, int event, int seat) noexcept nogil:
    """Schedules every trigger that answers and is not optional, and says whether any did."""
    cdef int index
    cdef bint answered = False
    if not rules.events >> event & 1:
        return False
    for index in range(rules.trigger_count - 1, -1, -1):
        if answers(rules, state, index, event, seat) and not rules.triggers[index].optional:
            fire_trigger(rules, state, index, seat)
            answered = True
    return answered
