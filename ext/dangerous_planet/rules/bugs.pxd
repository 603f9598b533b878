"""Bugs: placing, killing, moving, the advance and its damage."""

from advisor.ext.basics cimport bit, u8, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.crew cimport can_be_hit, change_hull, destroy_artifacts, injure
from advisor.ext.dangerous_planet.rules.scopes cimport covers_location
from advisor.ext.dangerous_planet.rules.traits cimport seat_after
from advisor.ext.dangerous_planet.state.agenda cimport drop, finish, next_op
from advisor.ext.dangerous_planet.state.structs cimport (
    Board, March, MoveList, Op, Rules, State, add, make_move, plain_move, tell_at, tell_way,
)
from advisor.ext.dangerous_planet.state.tunnels cimport list_piles


cdef inline void place_bugs(const Rules* rules, State* state, int location, int count) noexcept nogil:
    if not rules.map.depth[location]:  # the Shuttle, or a Nest that is not on the table
        return
    count = max(0, count + state.shared.mods[MOD_NEW_BUGS])
    if count > state.supply:
        count = state.supply
        finish(state, OUTCOME_LOST_BUGS)
    state.supply -= count
    state.board.bugs[location] += count
    if count:
        tell_at(rules, TOLD_PLACED, 0, count, location)


cdef inline void thaw(Board* board) noexcept nogil:
    board.frozen_at = NOWHERE
    board.frozen_bugs = 0


cdef inline void freeze(const Rules* rules, Board* board, int location) noexcept nogil:
    tell_at(rules, TOLD_FROZEN, 0, board.bugs[location], location)
    board.frozen_at = location
    board.frozen_bugs = board.bugs[location]


cdef inline void remove_bugs(State* state, int location, int count) noexcept nogil:
    cdef Board* board = &state.board
    count = min(count, board.bugs[location])
    board.bugs[location] -= count
    state.supply += count
    if board.frozen_at == location:
        board.frozen_bugs = min(board.frozen_bugs, board.bugs[location])
        if not board.frozen_bugs:
            thaw(board)


cdef inline void kill_bugs(const Rules* rules, State* state, int location, int count) noexcept nogil:
    tell_at(rules, TOLD_KILLED, 0, min(count, state.board.bugs[location]), location)
    if location == state.march.at:  # in the middle of an advance, the Bugs that are advancing die first
        state.march.bugs -= min(count, state.march.bugs)
    remove_bugs(state, location, count)


cdef inline void shift_stack(const Rules* rules, Board* board, int origin, int destination) noexcept nogil:
    cdef int count = board.bugs[origin]
    if origin != destination:
        tell_way(rules, TOLD_SHIFTED, 0, count, origin, destination)
    board.bugs[origin] = 0
    board.bugs[destination] += count
    if board.frozen_at == origin:
        board.frozen_at = destination


cdef inline int device_at(const Board* board, int location) noexcept nogil:
    cdef int device
    for device in range(DEVICE_COUNT):
        if board.devices[device] == location:
            return device
    return NOWHERE


cdef inline bint has_room_for_device(const State* state) noexcept nogil:
    """In the current player's location."""
    cdef int at = state.crew[state.turn].at
    return at != SHUTTLE and device_at(&state.board, at) == NOWHERE


cdef inline u64 free_sites(const State* state) noexcept nogil:
    """The revealed locations that have room for a Device."""
    cdef u64 sites = state.revealed & ~bit(SHUTTLE)
    cdef int device
    for device in range(DEVICE_COUNT):
        if state.board.devices[device] != NOWHERE:
            sites &= ~bit(state.board.devices[device])
    return sites


cdef inline void place_device(const Rules* rules, State* state, int device, int location) noexcept nogil:
    tell_at(rules, TOLD_DEVICE_PLACED, device, 0, location)
    state.board.devices[device] = location


cdef inline bint in_box(const State* state, int device) noexcept nogil:
    return (state.board.devices[device] == NOWHERE) & ~(state.lost_devices >> device)


cdef inline void destroy_device(const Rules* rules, State* state, int device) noexcept nogil:
    tell_at(rules, TOLD_DEVICE_DESTROYED, device, 0, state.board.devices[device])
    state.board.devices[device] = NOWHERE
    state.lost_devices |= 1 << device
    if device == DEVICE_FORCE_FIELD:
        state.supply += state.board.force_field_damage
        state.board.force_field_damage = 0


cdef inline bint has_victim(const Rules* rules, const State* state, int location) noexcept nogil:
    cdef int seat
    if location == SHUTTLE or state.board.artifacts[location] or device_at(&state.board, location) != NOWHERE:
        return True
    for seat in range(rules.crew_size):
        if state.crew[seat].at == location and can_be_hit(rules, state, seat):
            return True
    return False


cdef inline void list_hits(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int turns, seat, location = state.march.at, device = device_at(&state.board, location)
    if device == DEVICE_FORCE_FIELD:
        add(found, make_move(ACT_HIT, VICTIM_DEVICE, device, NOWHERE))
    for turns in range(rules.crew_size, 0, -1):
        seat = seat_after(rules, state.turn, turns)
        if state.crew[seat].at == location and can_be_hit(rules, state, seat):
            add(found, make_move(ACT_HIT, VICTIM_PLAYER, seat, NOWHERE))
    if device not in (DEVICE_FORCE_FIELD, NOWHERE):
        add(found, make_move(ACT_HIT, VICTIM_DEVICE, device, NOWHERE))
    if state.board.artifacts[location]:
        add(found, plain_move(ACT_HIT, VICTIM_ARTIFACT))
    if location == SHUTTLE:
        add(found, plain_move(ACT_HIT, VICTIM_HULL))


cdef inline void hit(const Rules* rules, State* state, int victim, int which) noexcept nogil:
    """One Bug of the advancing stack does its damage and dies."""
    cdef int location = state.march.at
    tell_at(rules, TOLD_HIT, state.march.origin, state.march.bugs, location)
    state.march.bugs -= 1
    remove_bugs(state, location, 1)
    if victim == VICTIM_PLAYER:
        injure(rules, state, which, EVENT_BUG_INJURY)
    elif victim == VICTIM_ARTIFACT:
        destroy_artifacts(rules, state, location, 1)
    elif victim == VICTIM_HULL:
        change_hull(rules, state, -1)
    elif which == DEVICE_FORCE_FIELD and state.board.force_field_damage + 1 < rules.devices[which].strength:
        state.board.force_field_damage += 1
        state.supply -= 1
    else:
        destroy_device(rules, state, which)


cdef inline void pick_up_stack(const Rules* rules, State* state, int location, int steps) noexcept nogil:
    cdef int count = state.board.bugs[location]
    if state.board.frozen_at == location:
        count -= state.board.frozen_bugs
        thaw(&state.board)
        tell_at(rules, TOLD_THAWED, 0, 0, location)
    state.march = March(location, location, count, steps)


cdef inline bint move_stack(const Rules* rules, State* state) noexcept nogil:
    """Moves the one that has been picked up. False if it has met something to hit, and has not finished."""
    cdef March* march = &state.march
    cdef int at = march.at, steps = march.steps
    cdef bint blocked = has_victim(rules, state, at)
    while steps and not blocked:
        at, steps = rules.map.parent[at], steps - 1
        blocked = has_victim(rules, state, at)
    if at != march.at:
        state.board.bugs[march.at] -= march.bugs
        state.board.bugs[at] += march.bugs
        tell_way(rules, TOLD_ADVANCED, march.origin, march.bugs, march.at, at)
    march.at, march.steps = at, steps
    if not blocked:
        tell_at(rules, TOLD_STOPPED, march.origin, march.bugs, at)
    return not blocked


cdef inline bint march_on(const Rules* rules, State* state) noexcept nogil:
    """Goes on with an advance, up to the next hit. False if it waits for the players to say where a hit falls.

    The stacks that have moved lie nearer the Shuttle than the rest.
    """
    cdef u8[LOCATIONS] stacks
    cdef Op op = next_op(state)
    cdef int index, location, done = rules.map.rank[state.march.origin]
    state.march.bugs = min(state.march.bugs, state.board.bugs[state.march.at])
    if state.march.bugs and has_victim(rules, state, state.march.at):
        return False
    if state.march.bugs and not move_stack(rules, state):
        return True
    for index in range(list_piles(&rules.map, state.board.bugs, stacks)):
        location = stacks[index]
        if rules.map.rank[location] > done and not rules.map.nests[location] & state.halted and (
            op.scope == SCOPE_ALL or covers_location(rules, state, op, location)
        ):
            pick_up_stack(rules, state, location, op.n)
            if state.march.bugs and not move_stack(rules, state):
                return True
    state.march = March(0, 0, 0, 0)
    drop(state)
    return True
