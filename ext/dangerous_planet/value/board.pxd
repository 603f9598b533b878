"""The inputs that depend on the board alone."""

from libc.string cimport memset

from advisor.ext.basics cimport bit, clamp, count_bits, pop_lowest, u8, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.devices cimport list_in_range, shots
from advisor.ext.dangerous_planet.rules.traits cimport speed
from advisor.ext.dangerous_planet.state.structs cimport Rules, State
from advisor.ext.dangerous_planet.state.tunnels cimport face_down, is_in, list_piles, steps_beyond
from advisor.ext.dangerous_planet.value.forecast cimport HORIZON, AlertEffect, Forecast, look_ahead
from advisor.ext.dangerous_planet.value.inputs cimport SIGHT, STACKS_IN_DETAIL, BoardInputs, PathInputs, StackInputs

cdef struct BoardSurvey:
    BoardInputs inputs
    PathInputs paths
    Forecast ahead
    u64 frontier  # where a player is one step from a face-down tile
    u64 artifact_places
    u64 armed  # where a Device has a target
    u8 guarded_nests, artifact_nests, hiding_nests  # bits: those whose path has a gun, Artifacts or face-down tiles
    u8 firepower[MAX_NESTS]  # on each one's path, from 0 to 3


cdef inline int firepower_of(const Rules* rules, const State* state, int device) noexcept nogil:
    return 1 if device >= DEVICE_SHOCK_FIELD else shots(rules, state, device)


cdef inline void survey_stack(const Rules* rules, const State* state, int location, StackInputs* stack) noexcept nogil:
    cdef int device, at
    stack.bugs, stack.nearness = min(8, state.board.bugs[location]), max(0, 14 - rules.map.depth[location])
    stack.unreachable = not is_in(state.revealed, location)
    for device in range(DEVICE_FORCE_FIELD):
        at = state.board.devices[device]
        if at != NOWHERE and steps_beyond(&rules.map, at, location) > 0:
            stack.firepower = min(8, stack.firepower + firepower_of(rules, state, device))


cdef inline void survey_piles(const Rules* rules, const State* state, BoardSurvey* survey) noexcept nogil:
    cdef BoardInputs* board = &survey.inputs
    cdef u8[LOCATIONS] piles
    cdef int index, location, count, turns
    board.stacks = list_piles(&rules.map, state.board.bugs, piles)
    for index in range(board.stacks):
        location, count = piles[index], state.board.bugs[piles[index]]
        turns = max(0, rules.map.depth[location] - 1) // speed(state)
        board.bugs += count
        board.largest = clamp(count, board.largest, 12)
        board.unreachable += 0 if is_in(state.revealed, location) else count
        board.arriving[min(turns, 7)] = min(16, board.arriving[min(turns, 7)] + count)
        board.stacks_arriving[min(turns // 2, 3)] += 1
        if not rules.map.nests[location] & survey.guarded_nests:
            survey.paths.bugs_unguarded = min(16, survey.paths.bugs_unguarded + count)
        if index < STACKS_IN_DETAIL:
            survey_stack(rules, state, location, &survey.paths.stacks[index])
    board.frozen = min(8, state.board.frozen_bugs)
    board.artifact_piles = list_piles(&rules.map, state.board.artifacts, piles)
    for index in range(board.artifact_piles):
        location, count = piles[index], state.board.artifacts[piles[index]]
        board.artifacts += count
        survey.paths.piles[min(count, 3) - 1] += 1
        board.largest_pile = clamp(count, board.largest_pile, 4)
        board.artifacts_among_bugs += count if state.board.bugs[location] else 0
        survey.artifact_places |= bit(location)
        survey.artifact_nests |= rules.map.nests[location]


cdef inline void survey_devices(const Rules* rules, const State* state, BoardSurvey* survey) noexcept nogil:
    cdef BoardInputs* board = &survey.inputs
    cdef u8[LOCATIONS] stacks
    cdef int[MAX_NESTS] firepower = [0, 0, 0, 0, 0, 0]
    cdef int device, index, location
    for device in range(DEVICE_COUNT):
        location = state.board.devices[device]
        if location == NOWHERE:
            continue
        board.deployed[device] = True
        board.nests_covered[device] = count_bits(rules.map.nests[location])
        for index in range(list_in_range(rules, state, device, stacks)):
            board.bugs_in_range[device] = min(8, board.bugs_in_range[device] + state.board.bugs[stacks[index]])
            survey.armed |= bit(location)
        if device == DEVICE_FORCE_FIELD:
            board.wall_left = clamp(rules.devices[device].strength - state.board.force_field_damage, 0, 6)
            continue
        board.tiles_guarded += min(6, rules.map.depth[location] // 2)
        survey.guarded_nests |= rules.map.nests[location]
        for index in range(MAX_NESTS):
            if rules.map.nests[location] >> index & 1:
                firepower[index] += firepower_of(rules, state, device)
    for index in range(MAX_NESTS):
        survey.firepower[index] = min(3, (firepower[index] + 1) // 2)
        board.nests_by_firepower[survey.firepower[index]] += 1


cdef inline void survey_face_down(const Rules* rules, const State* state, BoardSurvey* survey) noexcept nogil:
    cdef BoardInputs* board = &survey.inputs
    cdef u64 hidden = face_down(rules, state), near_ends = hidden & 0xAAAAAAAAAAAAAAAAULL
    cdef int location, hit, before, run
    while near_ends:
        location = pop_lowest(&near_ends)
        hit, before, run = survey.ahead.first_hit[location], rules.map.parent[location], 1
        board.face_down_in_danger += hit > 0
        board.face_down_behind_bugs += state.board.bugs[location] + state.board.bugs[location + 1] > 0
        survey.hiding_nests |= rules.map.nests[location]
        if 0 < hit <= SIGHT:
            survey.paths.face_down_hit[hit - 1] += 1
        if is_in(state.revealed, before):
            survey.frontier |= bit(before)
            board.frontier += 1
            board.frontier_blocked += state.board.bugs[before] + state.board.bugs[location] > 0
            board.frontier_hit_now += hit == 1
            board.frontier_hit_soon += 1 < hit <= 3
            survey.paths.runs_to_explore += rules.map.adjacent[location + 1] & hidden & ~bit(location) != 0
        elif not rules.map.adjacent[location + 1] & hidden & ~bit(location):
            while not is_in(state.revealed, before):
                before, run = rules.map.parent[before - 1], run + 1
        survey.paths.longest_to_explore = clamp(run, survey.paths.longest_to_explore, 8)
    survey.paths.paths_to_explore = count_bits(survey.hiding_nests)


cdef inline void survey_board(const Rules* rules, const State* state, BoardSurvey* survey) noexcept nogil:
    """It reads only what `board_key` in `table.pxd` stands for."""
    cdef BoardInputs* board = &survey.inputs
    cdef const AlertEffect* no_alerts[2]
    cdef int turn
    no_alerts[0] = no_alerts[1] = NULL
    memset(survey, 0, sizeof(BoardSurvey))
    look_ahead(rules, state, no_alerts, HORIZON, &survey.ahead)
    for turn in range(HORIZON):
        board.hull_lost[turn] = min(8, survey.ahead.hull[turn])
        board.artifacts_lost[turn] = min(6, survey.ahead.artifacts[turn])
        board.devices_lost[turn] = survey.ahead.devices[turn]
        board.killed[turn] = min(16, survey.ahead.killed[turn])
        survey.paths.harmful_stacks[turn] = min(6, survey.ahead.harmful_stacks[turn])
    survey_devices(rules, state, survey)
    survey_piles(rules, state, survey)
    survey_face_down(rules, state, survey)
