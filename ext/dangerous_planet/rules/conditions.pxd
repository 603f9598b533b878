"""EITHER, PER, UP_TO, UNLESS and IF: whether the operations that they govern are done, and how much."""

from advisor.ext.basics cimport clamp, count_bits
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.devices cimport deployed
from advisor.ext.dangerous_planet.rules.hands cimport skills_of, skills_of_crew, subject, total
from advisor.ext.dangerous_planet.rules.scopes cimport covers_seat, on_one_player
from advisor.ext.dangerous_planet.rules.traits cimport online
from advisor.ext.dangerous_planet.state.agenda cimport next_op, skip
from advisor.ext.dangerous_planet.state.structs cimport Op, Rules, State


cdef inline bint can_give(const State* state, Op op, int seat) noexcept nogil:
    """False for giving up more cards than that player has."""
    if op.code == DO_DISCARD:
        return skills_of(state, seat, op.item) >= (<int>on_one_player(op) if op.n == EVERY else op.n)
    if op.code == DO_DISCARD_AT_RANDOM:
        return total(state.crew[seat].hand) >= op.n
    return op.code != DO_LOSE_TOOL or state.crew[seat].tool_count


cdef inline bint can_afford(const Rules* rules, const State* state, Op op) noexcept nogil:
    """Of several players, all must have what they are to give up, or else one who can be chosen."""
    cdef int seat, able = 0, unable = 0
    if op.code not in (DO_DISCARD, DO_DISCARD_AT_RANDOM, DO_LOSE_TOOL):
        return op.code != DO_ACTIONS or state.actions_left + op.n >= 0
    if op.scope == SCOPE_TOGETHER:
        return skills_of_crew(state, op.item) >= op.n
    for seat in range(rules.crew_size):
        if covers_seat(rules, state, op, seat):
            able += can_give(state, op, seat)
            unable += not can_give(state, op, seat)
    return able > 0 if op.scope in (SCOPE_ANY, SCOPE_HERE) else not unable


cdef inline bint is_open(const Rules* rules, const State* state, Op either, int option, int depth) noexcept nogil:
    """`depth` is 1 while the EITHER is still on the agenda, and else 0."""
    cdef int index, top = state.agenda_size - 1 - depth
    for index in range(either.item if option else 0, min(either.n if option else either.item, top + 1)):
        if not can_afford(rules, state, state.agenda[top - index]):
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


cdef inline bint is_so(const Rules* rules, const State* state, Op test) noexcept nogil:
    if test.item in (WHEN_INJURED, WHEN_UNINJURED):
        return state.crew[state.turn].injured == (test.item == WHEN_INJURED)
    if test.item in (WHEN_IN_TUNNELS, WHEN_IN_SHUTTLE):
        return (state.crew[state.turn].at == SHUTTLE) == (test.item == WHEN_IN_SHUTTLE)
    if test.item == WHEN_AMONG_BUGS:
        return state.board.bugs[state.crew[state.turn].at] > 0
    if test.item == WHEN_SWARM:
        return state.swarm >= test.arg
    if test.item == WHEN_HULL:
        return state.hull <= test.arg
    if test.item == WHEN_SOME:
        return counted(rules, state, test.arg) > 0
    return online(state, test.arg % SYSTEM_COUNT) == (test.item == WHEN_ONLINE)


cdef inline bint holds(const Rules* rules, const State* state, Op test) noexcept nogil:
    """Whether an IF or an UNLESS lets what it governs be done."""
    return is_so(rules, state, test) != (test.code == DO_UNLESS)


cdef inline int most_of(const State* state, Op op) noexcept nogil:
    """The greatest amount that makes a difference, for an operation that an UP_TO governs."""
    if op.code in (DO_DISCARD, DO_DISCARD_AT_RANDOM) and on_one_player(op):
        return clamp(op.n, 0, total(state.crew[subject(state, op)].hand))
    return max(0, op.n)


cdef inline void set_amount(State* state, int amount) noexcept nogil:
    """Of the next operation."""
    if amount:
        state.agenda[state.agenda_size - 1].n = clamp(amount, -MAX_AMOUNT, MAX_AMOUNT)
    else:
        skip(state, 0, 1)


cdef inline void settle_as_many(State* state, Op discard) noexcept nogil:
    """One player's discard is next. If a draw of as many follows it, that gets its amount."""
    cdef Op* draw = &state.agenda[max(0, state.agenda_size - 2)]
    cdef int skill = discard.item if discard.code == DO_DISCARD else <int>NOWHERE
    if draw.code == DO_DRAW and draw.item:
        draw.n, draw.item = clamp(discard.n, 0, skills_of(state, subject(state, discard), skill)), 0


cdef inline void apply_condition(const Rules* rules, State* state, Op op) noexcept nogil:
    """Carries out a PER, an UNLESS or an IF."""
    cdef int times = counted(rules, state, op.item) if op.code == DO_PER else holds(rules, state, op)
    if not times:
        skip(state, 0, op.n)
    elif times > 1 and state.agenda_size:
        set_amount(state, next_op(state).n * times)
