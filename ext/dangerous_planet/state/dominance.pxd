"""Whether one table is at least as good as another, by the rules alone."""

from libc.string cimport memcmp, memset

from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.traits cimport sum_shared
from advisor.ext.dangerous_planet.state.agenda cimport actions_are_over
from advisor.ext.dangerous_planet.state.structs cimport Board, Passing, Rules, State


cdef inline int sides_left(const State* state, int side) noexcept nogil:
    """`side` is an entry of State.tools. A Tool that has not been flipped has both of its sides."""
    cdef int index, count = 0
    for index in range(state.tool_count):
        count += state.tools[index] == side or state.tools[index] + 8 * (side >> 3 & 1) == side
    return count


cdef inline bint has_as_much(const Rules* rules, const State* state, const State* other) noexcept nogil:
    """A card never does harm in the hand, since it may be the one that is discarded at the limit."""
    cdef int seat, index
    for seat in range(rules.crew_size):
        for index in range(SKILL_COUNT):
            if state.crew[seat].hand[index] < other.crew[seat].hand[index]:
                return False
    for index in range(other.tool_count):
        if sides_left(state, other.tools[index]) < sides_left(other, other.tools[index]) or (
            sides_left(state, other.tools[index] | 8) < sides_left(other, other.tools[index] | 8)
        ):
            return False
    return (
        state.actions_left >= other.actions_left and state.next_actions >= other.next_actions
        and state.free_teleports_used <= other.free_teleports_used and state.free_comms_used <= other.free_comms_used
        and state.loops <= other.loops and not state.powers_used & ~other.powers_used
        and not state.triggers_used & ~other.triggers_used
    )


cdef inline void leave_out_means(State* state) noexcept nogil:
    cdef int seat
    for seat in range(MAX_CREW):
        memset(state.crew[seat].hand, 0, SKILL_COUNT)
        state.crew[seat].tool_count = 0
    memset(state.discards, 0, SKILL_COUNT)
    memset(state.tools, 0, MAX_TOOLS)
    memset(state.spent_tools, 0, MAX_TOOL_KINDS)
    state.actions_left = state.next_actions = state.free_teleports_used = state.free_comms_used = state.loops = 0
    state.powers_used = state.triggers_used = state.tool_count = 0


cdef inline void drop_idle_discounts(const Rules* rules, State* state) noexcept nogil:
    """Once the actions are over, a discount can only pay for an override."""
    cdef int skill, card
    for skill in range(SKILL_COUNT):
        for card in range(rules.card_count if state.discount[skill] else 0):
            if rules.cards[card].overridable and rules.cards[card].override.skills[skill]:
                break
        else:
            state.discount[skill] = 0


cdef inline bint dominates_state(const Rules* rules, const State* state, const State* other) noexcept nogil:
    """They are alike, but that `other` may have used up actions, cards or abilities."""
    cdef State[2] both
    cdef int index
    if memcmp(&state.board, &other.board, sizeof(Board)) or not has_as_much(rules, state, other):
        return False
    cdef bint has_kept = memcmp(state.tools, other.tools, MAX_TOOLS) or state.powers_used != other.powers_used
    both[0], both[1] = state[0], other[0]
    for index in range(2):
        leave_out_means(&both[index])
        if state.actions_left > other.actions_left:
            both[index].passing = Passing(0, 0, 0)
        # A discount or a bonus that is still in force could as well be had later, from what has been kept.
        if has_kept and not actions_are_over(state):
            memset(both[index].discount, 0, SKILL_COUNT)
            memset(both[index].bonuses, 0, sizeof(state.bonuses))
            both[index].bonus_count = 0
            sum_shared(rules, &both[index])
        elif has_kept:
            drop_idle_discounts(rules, &both[index])
    return not memcmp(&both[0], &both[1], sizeof(State))
