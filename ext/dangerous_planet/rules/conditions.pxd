"""EITHER, PER and IF: whether the operations that they govern are done, and how much."""

from advisor.ext.basics cimport clamp, count_bits
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.devices cimport deployed
from advisor.ext.dangerous_planet.rules.hands cimport subject, total
from advisor.ext.dangerous_planet.rules.scopes cimport on_one_player
from advisor.ext.dangerous_planet.rules.traits cimport online
from advisor.ext.dangerous_planet.state.agenda cimport next_op, skip
from advisor.ext.dangerous_planet.state.structs cimport Member, Op, Rules, State


cdef inline bint can_afford(const State* state, Op op) noexcept nogil:
    """False for giving up more than there is to give."""
    cdef const Member* member = &state.crew[subject(state, op)]
    if not on_one_player(op):
        return True
    if op.code == DO_DISCARD:
        return (total(member.hand) if op.item == NOWHERE else member.hand[op.item]) >= (1 if op.n == EVERY else op.n)
    if op.code == DO_DISCARD_AT_RANDOM:
        return total(member.hand) >= op.n
    if op.code == DO_LOSE_TOOL:
        return member.tool_count
    return op.code != DO_ACTIONS or state.actions_left + op.n >= 0


cdef inline bint is_open(const State* state, Op either, int option, int depth) noexcept nogil:
    """`depth` is 1 while the EITHER is still on the agenda, and else 0."""
    cdef int index, top = state.agenda_size - 1 - depth
    for index in range(either.item if option else 0, min(either.n if option else either.item, top + 1)):
        if not can_afford(state, state.agenda[top - index]):
            return False
    return True


cdef inline void take_option(State* state, Op either, int option) noexcept nogil:
    if option:
        skip(state, 0, either.item)
    else:
        skip(state, either.item, either.n - either.item)


cdef inline int counted(const Rules* rules, const State* state, int per) noexcept nogil:
    cdef int index, count = 0
    if per == PER_SWARM:
        return state.swarm
    if per == PER_ANOMALY:
        return state.anomaly_count
    if per in (PER_OFFLINE_SYSTEM, PER_RELIC):
        return count_bits(state.relics if per == PER_RELIC else state.offline)
    if per == PER_DEVICE:
        return count_bits(deployed(state)) + (state.board.devices[<int>DEVICE_FORCE_FIELD] != NOWHERE)
    for index in range(rules.crew_size):
        if per == PER_INJURED_PLAYER:
            count += state.crew[index].injured
        elif per == PER_PLAYER or state.crew[index].at != SHUTTLE:
            count += 1
    return count


cdef inline bint holds(const State* state, Op test) noexcept nogil:
    if test.item in (WHEN_INJURED, WHEN_UNINJURED):
        return state.crew[state.turn].injured == (test.item == WHEN_INJURED)
    if test.item in (WHEN_IN_TUNNELS, WHEN_IN_SHUTTLE):
        return (state.crew[state.turn].at == SHUTTLE) == (test.item == WHEN_IN_SHUTTLE)
    if test.item == WHEN_AMONG_BUGS:
        return state.board.bugs[state.crew[state.turn].at] > 0
    if test.item == WHEN_SWARM:
        return state.swarm >= test.arg
    return online(state, test.arg % SYSTEM_COUNT) == (test.item == WHEN_ONLINE)


cdef inline void apply_condition(const Rules* rules, State* state, Op op) noexcept nogil:
    """Carries out a PER or an IF."""
    cdef int times = counted(rules, state, op.item) if op.code == DO_PER else holds(state, op)
    if not times:
        skip(state, 0, 1)
    elif times > 1 and state.agenda_size:
        state.agenda[state.agenda_size - 1].n = clamp(next_op(state).n * times, -MAX_AMOUNT, MAX_AMOUNT)
