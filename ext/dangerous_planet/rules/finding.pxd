"""FIND: the things that fit a description such as "the largest stack", and moving an effect's focus to one of them."""

from libc.string cimport memcpy

from advisor.ext.basics cimport clamp
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.bugs cimport device_at
from advisor.ext.dangerous_planet.rules.hands cimport held
from advisor.ext.dangerous_planet.rules.scopes cimport add_target, covers_location, covers_seat
from advisor.ext.dangerous_planet.rules.traits cimport seat_after
from advisor.ext.dangerous_planet.state.agenda cimport acts_on_players, focused, moves_focus, nothing, push, skip
from advisor.ext.dangerous_planet.state.structs cimport MoveList, Op, Rules, State, make_op, move_target
from advisor.ext.dangerous_planet.state.tunnels cimport is_dead_end, is_in, near_end, nest_at
from advisor.ext.game cimport Move


cdef inline bint is_tile(int thing) noexcept nogil:
    return thing in (THING_TILE, THING_FACE_DOWN_TILE)


cdef inline bint stands_at(const Rules* rules, const State* state, int thing, int location) noexcept nogil:
    """A tile stands at its near location, and a Nest at its far one."""
    if thing in (THING_NEST, THING_PATH):
        return is_dead_end(location)
    if is_tile(thing):
        return location == near_end(location) < FIRST_NEST and is_in(state.revealed, location) == (thing == THING_TILE)
    if thing == THING_STACK:
        return state.board.bugs[location]
    if thing == THING_DEVICE:
        return device_at(&state.board, location) != NOWHERE
    return state.board.artifacts[location] if thing == THING_ARTIFACT else is_in(state.revealed, location)


cdef inline int bugs_of(const Rules* rules, const State* state, int thing, int location) noexcept nogil:
    cdef int count = state.board.bugs[location] + (state.board.bugs[location + 1] if is_tile(thing) else 0)
    while thing == THING_NEST and location != SHUTTLE:
        location = rules.map.parent[location]
        count += state.board.bugs[location]
    return count


cdef inline int steps_between(const Rules* rules, int thing, int location, int other) noexcept nogil:
    return min(rules.map.distance[other][location], rules.map.distance[other][location + is_tile(thing)])


cdef inline int steps_to_bugs(const Rules* rules, const State* state, int thing, int location) noexcept nogil:
    """LOCATIONS if there are none."""
    cdef int stack, steps = LOCATIONS
    for stack in range(LOCATIONS):
        if state.board.bugs[stack]:
            steps = min(steps, steps_between(rules, thing, location, stack))
    return steps


cdef inline bint within_scope(const Rules* rules, const State* state, Op op, int location) noexcept nogil:
    cdef int thing = op.item // RANKS
    cdef bint by_path = thing == THING_PATH or (thing == THING_NEST and op.scope in (SCOPE_TILE, SCOPE_AT, SCOPE_THERE))
    if op.item % RANKS == RANK_NEAREST_BUG and steps_to_bugs(rules, state, thing, location) == LOCATIONS:
        return False
    if op.scope == SCOPE_BY_BUGS:
        return steps_to_bugs(rules, state, thing, location) <= op.arg
    if op.scope == SCOPE_EMPTY:
        return not bugs_of(rules, state, thing, location)
    while by_path and location != SHUTTLE and not covers_location(rules, state, op, location):
        location = rules.map.parent[location]
    return covers_location(rules, state, op, location) or (
        is_tile(thing) and covers_location(rules, state, op, location + 1)
    )


cdef inline int rank_score(const Rules* rules, const State* state, Op op, int target, int location) noexcept nogil:
    """The things with the most are found."""
    cdef int nest, amount = 0, thing = op.item // RANKS, rank = op.item % RANKS
    if rank in (RANK_NEAREST, RANK_FARTHEST):
        amount = rules.map.depth[location]
    elif rank in (RANK_NEAREST_YOU, RANK_FARTHEST_FROM_YOU):
        amount = steps_between(rules, thing, location, state.crew[state.turn].at)
    elif rank == RANK_NEAREST_NEST:
        amount = LOCATIONS
        for nest in range(FIRST_NEST, LOCATIONS, 2):
            if rules.map.depth[nest]:
                amount = min(amount, steps_between(rules, thing, location, nest))
    elif rank == RANK_NEAREST_BUG:
        amount = steps_to_bugs(rules, state, thing, location)
    elif rank in (RANK_LARGEST, RANK_SMALLEST):
        amount = (
            held(state, target) if thing == THING_PLAYER
            else state.board.artifacts[location] if thing == THING_ARTIFACT
            else bugs_of(rules, state, thing, location)
        )
    elif rank in (RANK_MOST_BUGS, RANK_FEWEST_BUGS):
        amount = bugs_of(rules, state, THING_TILE if thing == THING_NEST else thing, location - (thing == THING_NEST))
    return amount if rank in (RANK_FARTHEST, RANK_FARTHEST_FROM_YOU, RANK_LARGEST, RANK_MOST_BUGS) else -amount


cdef inline void list_finds(const Rules* rules, const State* state, Op op, MoveList* found) noexcept nogil:
    """Players in turn order, and all else in the order of the locations' numbers."""
    cdef int index, target, location, amount, best = -999, thing = op.item // RANKS
    cdef bint players = thing == THING_PLAYER
    for index in range(players and op.item % RANKS == RANK_NEAREST_YOU, rules.crew_size if players else LOCATIONS):
        target = seat_after(rules, state.turn, index) if players else index
        location = state.crew[target].at if players else index
        if not players and not (rules.map.depth[location] and stands_at(rules, state, thing, location)):
            continue
        if not within_scope(rules, state, op, location) or (players and not covers_seat(rules, state, op, target)):
            continue
        amount = rank_score(rules, state, op, target, location)
        if amount > best:
            best, found.count = amount, 0
        if amount == best:
            add_target(found, target)


cdef inline Op settled(const State* state, Op op, int thing, int target) noexcept nogil:
    """A governed operation, once the FIND has its target. Without one, what needs it comes to nothing."""
    cdef bint by_path = op.scope in (SCOPE_THIS_PATH, SCOPE_THIS_NEST)
    if not (by_path if thing == THING_PATH else op.scope in (SCOPE_THERE, SCOPE_NEAR, SCOPE_FAR)):
        return op
    if target == NOWHERE:
        return make_op(DO_FIND, op.n, SCOPE_NOWHERE, 0, op.item) if op.code == DO_FIND else nothing()
    if by_path:
        op.scope, op.arg = SCOPE_PATH if op.scope == SCOPE_THIS_PATH else SCOPE_NEST, nest_at(target)
    elif thing != THING_PLAYER:
        op = focused(op, SCOPE_NEST if thing == THING_NEST else SCOPE_TILE if is_tile(thing) else SCOPE_AT, target)
    elif acts_on_players(op) or op.code in (DO_MOVE, DO_TELEPORT):
        op.scope, op.arg = SCOPE_SEAT, target
    else:
        op = focused(op, SCOPE_AT, state.crew[target].at)
    return op


cdef inline void focus_on(State* state, Op find, int target) noexcept nogil:
    """The FIND has left the agenda. It holds until the next FIND of its kind."""
    cdef int index
    cdef Op op
    for index in range(state.agenda_size - 1, max(0, state.agenda_size - find.n) - 1, -1):
        op = state.agenda[index]
        state.agenda[index] = settled(state, op, find.item // RANKS, target)
        if op.code == DO_FIND and moves_focus(op) == moves_focus(find):
            return


cdef inline void focus_on_all(const Rules* rules, State* state, Op find) noexcept nogil:
    """Schedules what the FIND governs once for each thing found."""
    cdef Move[LOCATIONS + 1] targets
    cdef Op[MAX_OPS] governed
    cdef MoveList found = MoveList(&targets[0], 0)
    cdef int index, each, size = clamp(find.n, 0, min(<int>MAX_OPS, state.agenda_size))
    list_finds(rules, state, find, &found)
    if not found.count and find.item % RANKS != RANK_EACH:
        add_target(&found, NOWHERE)
    memcpy(governed, &state.agenda[0] + state.agenda_size - size, size * sizeof(Op))
    skip(state, 0, size)
    for index in range(found.count - 1, -1, -1):
        for each in range(size):
            push(state, governed[each])
        focus_on(state, find, move_target(targets[index]))
