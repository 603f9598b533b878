"""Which locations and players an operation's scope takes in."""

from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.hands cimport subject
from advisor.ext.dangerous_planet.rules.traits cimport seat_after
from advisor.ext.dangerous_planet.state.structs cimport MoveList, Op, Rules, State, add, make_move
from advisor.ext.dangerous_planet.state.tunnels cimport near_end, on_path


cdef inline bint on_one_player(Op op) noexcept nogil:
    return op.scope in (SCOPE_YOU, SCOPE_SEAT)


cdef inline bint covers_location(const Rules* rules, const State* state, Op op, int location) noexcept nogil:
    cdef int own = state.crew[state.turn].at, distance = rules.map.distance[own][location]
    if op.scope in (SCOPE_HERE, SCOPE_ALL_HERE, SCOPE_OTHERS_HERE):
        return distance == 0
    if op.scope == SCOPE_ADJACENT:
        return distance == 1
    if op.scope == SCOPE_WITHIN:
        return distance <= op.arg
    if op.scope == SCOPE_PATH:
        return on_path(&rules.map, location, op.arg)
    if op.scope == SCOPE_NEST:
        return near_end(location) == FIRST_NEST + 2 * op.arg
    if op.scope == SCOPE_AT:
        return location == op.arg
    if op.scope == SCOPE_TILE:
        return near_end(location) == op.arg
    if op.scope == SCOPE_THERE:  # of a Tool or a power that has yet to be used
        return near_end(location) == near_end(own)
    if op.scope == SCOPE_SHUTTLE:
        return location == SHUTTLE
    return location != SHUTTLE if op.scope == SCOPE_TUNNELS else op.scope != SCOPE_NOWHERE


cdef inline bint covers_seat(const Rules* rules, const State* state, Op op, int seat) noexcept nogil:
    if on_one_player(op):
        return seat == subject(state, op)
    if op.scope in (SCOPE_OTHERS, SCOPE_OTHERS_HERE) and seat == state.turn:
        return False
    if op.scope == SCOPE_INJURED:
        return state.crew[seat].injured
    if op.scope == SCOPE_NEXT:
        return seat == seat_after(rules, state.turn, 1)
    return covers_location(rules, state, op, state.crew[seat].at)


cdef inline void add_target(MoveList* found, int target) noexcept nogil:
    add(found, make_move(0, 0, target, NOWHERE))
