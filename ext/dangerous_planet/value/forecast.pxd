"""What the Bugs will do to the board if nobody acts or stands in their way.

This is an estimate for the value network, not a second copy of the rules: it works on a short list of stacks, lets
Devices fire by the fixed rule, and knows only the commonest things that an Alert does.
"""

from libc.string cimport memcpy, memset

from advisor.ext.basics cimport u8
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.devices cimport device_range, shots
from advisor.ext.dangerous_planet.rules.traits cimport speed
from advisor.ext.dangerous_planet.state.structs cimport LOCATION_ROOM, Board, Rules, State
from advisor.ext.dangerous_planet.state.tunnels cimport list_piles, steps_beyond

cdef enum:
    HORIZON = 5  # turns
    MOST_STACKS = LOCATIONS + FACE_UP_ALERTS * MAX_NESTS

# What an Alert does to the board.
cdef struct AlertEffect:
    u8 nests[MAX_NESTS]  # Bugs for each
    u8 advances, hull, swarm

cdef struct Forecast:
    # Each by the end of turn 1, 2 and so on.
    u8 hull[HORIZON]
    u8 artifacts[HORIZON]
    u8 devices[HORIZON]
    u8 killed[HORIZON]
    u8 harmful_stacks[HORIZON]  # those that have done any of that damage
    u8 first_hit[LOCATION_ROOM]  # the turn in which Bugs first touch each location; 0 for never
    u8 first_wave[LOCATION_ROOM]  # how many touch it in turn 1
    u8 most_bugs  # on the board, just after an Alert has placed some

cdef struct Swarm:
    int count, speed
    u8 at[MOST_STACKS]
    u8 bugs[MOST_STACKS]
    u8 harmless[MOST_STACKS]  # so far
    int delay[MOST_STACKS]  # steps that the stack loses in its next advance


cdef inline int fire_all(const Rules* rules, const State* state, const Board* board, Swarm* swarm) noexcept nogil:
    cdef int device, index, left, hits, killed = 0
    for device in range(DEVICE_FORCE_FIELD):
        if board.devices[device] == NOWHERE:
            continue
        left = shots(rules, state, device)
        for index in range(swarm.count):
            if not (left and swarm.bugs[index] and (
                0 < steps_beyond(&rules.map, board.devices[device], swarm.at[index])
                <= device_range(rules, state, device)
            )):
                continue
            if device == DEVICE_SHOCK_FIELD:
                swarm.delay[index] += rules.devices[device].strength
            elif device == DEVICE_STASIS_FIELD:
                swarm.delay[index] += swarm.speed
                left = 0
            else:
                hits = min(left, swarm.bugs[index])
                swarm.bugs[index] -= hits
                left -= hits
                killed += hits
    return killed


cdef inline int damage(const Rules* rules, Board* board, Forecast* ahead, int turn, int location,
                       int bugs) noexcept nogil:
    """Returns the Bugs that are left."""
    cdef int device, hits
    if not ahead.first_hit[location]:
        ahead.first_hit[location] = turn + 1
    if not turn:
        ahead.first_wave[location] += bugs
    if location == SHUTTLE:
        ahead.hull[turn] += bugs
        return 0
    for device in range(DEVICE_COUNT):
        if board.devices[device] != location:
            continue
        hits = 1
        if device == DEVICE_FORCE_FIELD:
            hits = max(1, min(bugs, rules.devices[device].strength - board.force_field_damage))
            board.force_field_damage += hits
        if device != DEVICE_FORCE_FIELD or board.force_field_damage >= rules.devices[device].strength:
            board.devices[device] = NOWHERE
            ahead.devices[turn] += device != DEVICE_FORCE_FIELD
        bugs -= hits
    hits = max(0, min(bugs, board.artifacts[location]))
    board.artifacts[location] -= hits
    ahead.artifacts[turn] += hits
    return max(0, bugs - hits)


cdef inline void advance(const Rules* rules, Board* board, Swarm* swarm, Forecast* ahead, int turn) noexcept nogil:
    cdef int index, steps, location, bugs
    for index in range(swarm.count):
        location, bugs, steps = swarm.at[index], swarm.bugs[index], swarm.speed - swarm.delay[index]
        swarm.delay[index] = 0
        if bugs and steps > 0 and not turn and location < FIRST_NEST:
            bugs = damage(rules, board, ahead, turn, location, bugs)
        while bugs and steps > 0:
            location = rules.map.parent[location]
            steps -= 1
            if location < FIRST_NEST:
                bugs = damage(rules, board, ahead, turn, location, bugs)
        if swarm.harmless[index] and bugs < swarm.bugs[index]:
            swarm.harmless[index] = False
            ahead.harmful_stacks[turn] += 1
        swarm.at[index], swarm.bugs[index] = location, bugs


cdef inline void apply_alert(const Rules* rules, Board* board, Swarm* swarm, Forecast* ahead, int turn,
                             const AlertEffect* alert) noexcept nogil:
    cdef int index, location, bugs = board.force_field_damage
    for index in range(MAX_NESTS):
        location = FIRST_NEST + 2 * index + rules.bugs_enter_far
        if alert.nests[index] and rules.map.depth[location]:
            swarm.at[swarm.count], swarm.bugs[swarm.count], swarm.delay[swarm.count] = location, alert.nests[index], 0
            swarm.count += 1
    for index in range(swarm.count):
        bugs += swarm.bugs[index]
    ahead.most_bugs = max(ahead.most_bugs, min(bugs, 255))
    ahead.hull[turn] += alert.hull
    swarm.speed += alert.swarm
    for _ in range(alert.advances):
        advance(rules, board, swarm, ahead, turn)


cdef inline void look_ahead(const Rules* rules, const State* state, const AlertEffect** alerts, int turns,
                            Forecast* ahead) noexcept nogil:
    """`alerts` has one for each face-up place, or NULL where the Alert is left out."""
    cdef Board board
    cdef Swarm swarm
    cdef int turn, index
    memcpy(&board, &state.board, sizeof(Board))
    memset(ahead, 0, sizeof(Forecast))
    memset(swarm.harmless, True, MOST_STACKS)
    swarm.count, swarm.speed = list_piles(&rules.map, board.bugs, swarm.at), speed(state)
    for index in range(swarm.count):
        swarm.bugs[index] = board.bugs[swarm.at[index]]
        swarm.delay[index] = swarm.speed * (
            swarm.at[index] == board.frozen_at or rules.map.nests[swarm.at[index]] & state.halted != 0
        )
    for turn in range(turns):
        if turn:
            ahead.hull[turn] = ahead.hull[turn - 1]
            ahead.artifacts[turn] = ahead.artifacts[turn - 1]
            ahead.devices[turn] = ahead.devices[turn - 1]
            ahead.killed[turn] = ahead.killed[turn - 1]
            ahead.harmful_stacks[turn] = ahead.harmful_stacks[turn - 1]
        if state.shared.mods[<int>MOD_NO_FIRING] <= 0:
            ahead.killed[turn] += fire_all(rules, state, &board, &swarm)
        advance(rules, &board, &swarm, ahead, turn)
        if turn < FACE_UP_ALERTS and alerts[turn] != NULL:
            apply_alert(rules, &board, &swarm, ahead, turn, alerts[turn])
