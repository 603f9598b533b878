"""Devices firing. Each shot is a move, so that kills can be split in any way."""

from advisor.ext.basics cimport clamp, u8
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.bugs cimport freeze, remove_bugs, shift_stack
from advisor.ext.dangerous_planet.state.agenda cimport drop, next_op, pop, push, push_rest
from advisor.ext.dangerous_planet.state.structs cimport (
    MoveList, Op, Rules, State, add, make_move, make_op, plain_move, tell_way,
)
from advisor.ext.dangerous_planet.state.tunnels cimport is_dead_end, list_piles, steps_beyond


cdef inline int shots(const Rules* rules, const State* state, int device) noexcept nogil:
    if device >= DEVICE_SHOCK_FIELD:
        return device != DEVICE_FORCE_FIELD
    return clamp(rules.devices[device].strength + state.shared.mods[MOD_DEVICE_KILLS], 0, 99)


cdef inline int device_range(const Rules* rules, const State* state, int device) noexcept nogil:
    return rules.devices[device].range + state.shared.mods[MOD_DEVICE_RANGE]


cdef inline int list_in_range(const Rules* rules, const State* state, int device, u8* stacks) noexcept nogil:
    """Writes the stacks that the Device can fire at, nearest the Shuttle first."""
    cdef int index, count = 0, origin = state.board.devices[device], reach = device_range(rules, state, device)
    if origin == NOWHERE or not shots(rules, state, device):
        return 0
    for index in range(list_piles(&rules.map, state.board.bugs, stacks)):
        stacks[count] = stacks[index]
        count += <unsigned int>(steps_beyond(&rules.map, origin, stacks[index]) - 1) < <unsigned int>max(0, reach)
    return count


cdef inline bint has_target(const Rules* rules, const State* state, int device) noexcept nogil:
    cdef u8[LOCATIONS] stacks
    return list_in_range(rules, state, device, stacks) > 0


cdef inline int deployed(const State* state) noexcept nogil:
    """A bit for each Device on the board that fires."""
    cdef int device, found = 0
    for device in range(DEVICE_FORCE_FIELD):
        found |= (state.board.devices[device] != NOWHERE) << device
    return found


cdef inline void push_next_stack(const Rules* rules, State* state, int before_rank) noexcept nogil:
    """The Shock Field works from the far end, so that no stack lands where it would be moved again."""
    cdef u8[LOCATIONS] stacks
    cdef int index
    for index in range(list_in_range(rules, state, DEVICE_SHOCK_FIELD, stacks) - 1, -1, -1):
        if rules.map.rank[stacks[index]] < before_rank:
            push(state, make_op(DO_PUSHING, 0, SCOPE_AT, stacks[index], 0))
            return


cdef inline void activate(const Rules* rules, State* state, int device) noexcept nogil:
    if device == DEVICE_SHOCK_FIELD:
        push_next_stack(rules, state, LOCATIONS)
    else:
        push(state, make_op(DO_FIRING, shots(rules, state, device), SCOPE_YOU, 0, device))


cdef inline int list_landings(const Rules* rules, int origin, int distance, u8* landings) noexcept nogil:
    """Where a push may leave the stack at `origin`: there is always one place."""
    cdef int location, gap, count = 0
    for location in range(1, LOCATIONS):
        gap = steps_beyond(&rules.map, origin, location)
        if gap > 0 and (gap == distance or (gap < distance and is_dead_end(location))):
            landings[count] = location
            count += 1
    if not count:
        landings[0] = origin
    return max(count, 1)


cdef inline void land(const Rules* rules, State* state, int destination) noexcept nogil:
    cdef int origin = pop(state).arg
    shift_stack(rules, &state.board, origin, destination)
    push_next_stack(rules, state, rules.map.rank[origin])


cdef inline bint fire_on(const Rules* rules, State* state) noexcept nogil:
    """One turn of work on DEVICES, FIRING or PUSHING. False if it waits for a shot."""
    cdef u8[LOCATIONS] landings
    cdef Op op = next_op(state)
    cdef int device, unfired = op.item if op.code == DO_DEVICES else 1 << op.item
    if op.code == DO_PUSHING:
        if list_landings(rules, op.arg, rules.devices[DEVICE_SHOCK_FIELD].strength, landings) > 1:
            return False
        land(rules, state, landings[0])
        return True
    for device in range(DEVICE_COUNT):
        if unfired >> device & 1 and has_target(rules, state, device):
            return False
    drop(state)
    return True


cdef inline void list_shots_of(const Rules* rules, const State* state, int device, MoveList* found) noexcept nogil:
    cdef u8[LOCATIONS] stacks
    cdef int index, count = list_in_range(rules, state, device, stacks)
    cdef bint frozen = False
    if count and device == DEVICE_SHOCK_FIELD:
        add(found, plain_move(ACT_FIRE, device))
        return
    for index in range(count):
        if stacks[index] == state.board.frozen_at:
            frozen = True
        else:
            add(found, make_move(ACT_FIRE, device, stacks[index], NOWHERE))
    if frozen:
        add(found, make_move(ACT_FIRE, device, state.board.frozen_at, NOWHERE))


cdef inline void list_shots(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef u8[LOCATIONS] landings
    cdef Op op = next_op(state)
    cdef int index
    if op.code == DO_PUSHING:
        for index in range(list_landings(rules, op.arg, rules.devices[DEVICE_SHOCK_FIELD].strength, landings)):
            add(found, make_move(ACT_FIRE, DEVICE_SHOCK_FIELD, landings[index], NOWHERE))
    elif op.code == DO_FIRING:
        list_shots_of(rules, state, op.item, found)
    else:
        for index in range(DEVICE_COUNT):
            if op.item >> index & 1:
                list_shots_of(rules, state, index, found)


cdef inline void fire(const Rules* rules, State* state, int device, int target) noexcept nogil:
    cdef Op op = next_op(state)
    if op.code == DO_PUSHING:
        land(rules, state, target)
        return
    drop(state)
    if op.code == DO_DEVICES:
        op.item &= ~(1 << device)
        if op.item:
            push(state, op)
        op = make_op(DO_FIRING, shots(rules, state, device), SCOPE_YOU, 0, device)
    if device == DEVICE_SHOCK_FIELD:
        activate(rules, state, device)
    elif device == DEVICE_STASIS_FIELD:
        freeze(rules, &state.board, target)
    else:
        tell_way(rules, TOLD_SHOT, device, 1, state.board.devices[device], target)
        remove_bugs(state, target, 1)
        push_rest(state, op)
