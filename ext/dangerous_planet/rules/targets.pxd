"""What an operation can act on."""

from advisor.ext.basics cimport bit, pop_lowest, u8, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport can_bury, can_cancel, can_swap, place_to_look_at
from advisor.ext.dangerous_planet.rules.bugs cimport device_at, free_sites, has_room_for_device
from advisor.ext.dangerous_planet.rules.conditions cimport can_afford, can_give, is_open, most_of
from advisor.ext.dangerous_planet.rules.crew cimport can_be_injured, can_collect, escape_on_offer, passes_bugs
from advisor.ext.dangerous_planet.rules.devices cimport has_target, list_landings
from advisor.ext.dangerous_planet.rules.finding cimport list_finds
from advisor.ext.dangerous_planet.rules.hands cimport (
    any_spare_tool, can_draw, can_pick, first_tool_of, held, skills_of, spare_tools, tool_card, total,
)
from advisor.ext.dangerous_planet.rules.scopes cimport add_target, covers_location, covers_seat, on_one_player
from advisor.ext.dangerous_planet.rules.traits cimport hand_limit, has, online, seat_after
from advisor.ext.dangerous_planet.state.agenda cimport acts_on_players
from advisor.ext.dangerous_planet.state.structs cimport MoveList, Op, Rules, State, add, add_if, make_move
from advisor.ext.dangerous_planet.state.tunnels cimport (
    can_crawl, face_down, first_face_down, is_dead_end, list_piles, neighbours, tile_at, walks,
)
from advisor.ext.game cimport Move

cdef enum:
    MAX_TARGETS = 2816  # 40 stacks, each lured to any location, fit


cdef inline bint is_chosen(Op op) noexcept nogil:
    """Whether the players pick one of the operation's targets. Otherwise it acts on all of them."""
    if op.code == DO_FIND:
        return op.item % RANKS != RANK_EACH
    if op.code in (DO_RECOVER, DO_PULL):
        return op.scope not in (SCOPE_ONE, SCOPE_PATH, SCOPE_ALL)
    if op.code in (DO_MOVE, DO_TELEPORT, DO_PASS, DO_LURE) or (op.code == DO_KILL and op.item):
        return True
    if op.code == DO_PUSH and op.scope == SCOPE_AT:
        return True
    if op.code in (DO_GAIN_TOOL, DO_LOSE_TOOL) and on_one_player(op):
        return True
    if op.scope == SCOPE_HERE:
        return acts_on_players(op)
    return op.scope in (SCOPE_ANY, SCOPE_WITHIN, SCOPE_ADJACENT, SCOPE_TOUCHING, SCOPE_FRONTIER) and (
        op.code != DO_CANCEL
    )


cdef inline bint takes_targets(Op op) noexcept nogil:
    return acts_on_players(op) or op.code in (
        DO_OFFLINE, DO_REPAIR, DO_RECOVER, DO_RESEARCH, DO_REVEAL, DO_DESTROY_DEVICE, DO_DESTROY_ARTIFACT, DO_KILL,
        DO_BLAST, DO_LURE, DO_FREEZE, DO_MOVE, DO_TELEPORT, DO_ACTIVATE, DO_DOUBLE, DO_PUSH, DO_LOOK, DO_COLLECT,
        DO_RESTORE_DEVICE, DO_FETCH, DO_FIND, DO_PULL, DO_SEND,
    )


cdef inline u64 skills_to_pass(const State* state, Op op, int seat) noexcept nogil:
    """A bit for each target of a PASS between the current player and `seat`."""
    cdef u64 targets = 0
    cdef int skill
    for skill in range(SKILL_COUNT if seat != state.turn else 0):
        targets |= (op.item != WAY_TAKE and state.crew[state.turn].hand[skill] > 0) << skill
        targets |= (op.item != WAY_GIVE and state.crew[seat].hand[skill] > 0) << SKILL_COUNT + skill
    return targets


cdef inline bint affects_seat(const Rules* rules, const State* state, Op op, int seat) noexcept nogil:
    if op.code == DO_INJURE:
        return can_be_injured(rules, state, seat)
    if op.code == DO_HEAL:
        return state.crew[seat].injured
    if op.code in (DO_RETURN, DO_RETREAT):
        return state.crew[seat].at != SHUTTLE
    if op.code in (DO_SUMMON, DO_SWAP_PLACES):
        return state.crew[seat].at != state.crew[state.turn].at
    if op.code == DO_DISCARD:
        return skills_of(state, seat, op.item)
    if op.code in (DO_DISCARD_AT_RANDOM, DO_DISCARD_DOWN):
        return total(state.crew[seat].hand) > (op.n if op.code == DO_DISCARD_DOWN else 0)
    if op.code == DO_FILL_HAND:
        return held(state, seat) < hand_limit(rules, state, seat) and can_draw(rules, state)
    if op.code == DO_DRAW:
        return can_draw(rules, state)
    if op.code == DO_LOSE_TOOL:
        return state.crew[seat].tool_count
    if op.code == DO_PASS:
        return skills_to_pass(state, op, seat) != 0
    return not has(rules, state, seat, MOD_NO_TOOLS) and any_spare_tool(rules, state)


cdef inline void add_each(MoveList* found, u64 targets) noexcept nogil:
    while targets:
        add_target(found, pop_lowest(&targets))


cdef inline void list_player_targets(const Rules* rules, const State* state, Op op, MoveList* found) noexcept nogil:
    """A player who is chosen to give up cards is one who has them all, if anyone does."""
    cdef int index, seat
    cdef bint in_full = op.scope in (SCOPE_ANY, SCOPE_HERE) and can_afford(rules, state, op)
    for index in range(rules.crew_size):
        seat = seat_after(rules, state.turn, index)
        if not covers_seat(rules, state, op, seat) or not affects_seat(rules, state, op, seat):
            continue
        if in_full and not can_give(state, op, seat):
            continue
        if op.code == DO_GAIN_TOOL and on_one_player(op):
            list_spare_tools(rules, state, found)
        elif op.code == DO_LOSE_TOOL and on_one_player(op):
            list_held_tools(state, seat, found)
        elif op.code == DO_PASS and on_one_player(op):
            add_each(found, skills_to_pass(state, op, seat))
        elif op.scope != SCOPE_TOGETHER or not found.count:
            add_target(found, seat)


cdef inline void list_spare_tools(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef int kind
    for kind in range(rules.tool_count):
        if spare_tools(rules, state, kind) > 0:
            add_target(found, kind)


cdef inline void list_held_tools(const State* state, int seat, MoveList* found) noexcept nogil:
    cdef int index
    for index in range(state.tool_count):
        if first_tool_of(state, index, seat):
            add_target(found, tool_card(state.tools[index]))


cdef inline u64 tiles_to_reveal(const Rules* rules, const State* state, Op op) noexcept nogil:
    """Their near locations."""
    cdef u64 touched = 0, tiles = 0
    cdef int nest, location
    if op.scope in (SCOPE_PATH, SCOPE_EACH_NEST):
        for nest in range(MAX_NESTS):
            location = first_face_down(rules, state, nest)
            if location != NOWHERE and (op.scope == SCOPE_EACH_NEST or nest == op.arg):
                tiles |= bit(location)
        return tiles
    if op.scope == SCOPE_TOUCHING:
        touched = neighbours(&rules.map, tile_at(state.crew[state.turn].at))
    elif op.scope in (SCOPE_AT, SCOPE_TILE, SCOPE_NEST, SCOPE_THERE):
        touched = tile_at(op.arg) if op.scope in (SCOPE_AT, SCOPE_TILE) and op.arg < FIRST_NEST else 0
    else:
        touched = neighbours(&rules.map, state.revealed) if op.scope == SCOPE_FRONTIER else rules.map.walkable
    touched &= face_down(rules, state)
    return (touched | touched >> 1 & 0xAAAAAAAAAAAAAAAAULL) & 0xAAAAAAAAAAAAAAAAULL  # near locations are the odd ones


cdef inline u64 tiles_to_look_at(const Rules* rules, const State* state, Op op) noexcept nogil:
    cdef u64 tiles = tiles_to_reveal(rules, state, op) if state.glimpse_count < MAX_GLIMPSES else 0
    cdef int index
    for index in range(state.glimpse_count):
        if state.glimpses[index].place < IN_DECK:
            tiles &= ~bit(state.glimpses[index].place)
    return tiles


cdef inline void list_journeys(const Rules* rules, const State* state, Op op, MoveList* found) noexcept nogil:
    """Of a MOVE or a TELEPORT: who may go, or where that one player may."""
    cdef int index, seat
    cdef u64 ends
    for index in range(rules.crew_size):
        seat = seat_after(rules, state.turn, index)
        if not covers_seat(rules, state, op, seat):
            continue
        if op.code == DO_MOVE:
            ends = walks(rules, state, state.crew[seat].at, max(0, op.n), passes_bugs(rules, state, seat))
        else:
            ends = state.revealed & ~bit(state.crew[seat].at)
        if on_one_player(op):
            add_each(found, ends)
        elif ends:
            add_target(found, seat)


cdef inline bint can_pull(const Rules* rules, const State* state, int origin, int end, int steps) noexcept nogil:
    cdef const u8* gaps = &rules.map.distance[state.crew[state.turn].at][0]
    return can_crawl(&rules.map, origin, end, steps) and gaps[origin] - gaps[end] == rules.map.distance[origin][end]


cdef inline void list_pulls(const Rules* rules, const State* state, Op op, MoveList* found) noexcept nogil:
    """Each stack with the end of its way. Those nearest you are last, so they move first and none is moved twice."""
    cdef u8[LOCATIONS] stacks
    cdef const u8* gaps = &rules.map.distance[state.crew[state.turn].at][0]
    cdef int gap, index, location, end, count = list_piles(&rules.map, state.board.bugs, stacks)
    for gap in range(LOCATIONS, 0, -1):
        for index in range(count):
            end = stacks[index]
            if gaps[end] == gap and covers_location(rules, state, op, end):
                for location in range(1, LOCATIONS):
                    if gaps[location] < gaps[end] and can_pull(rules, state, stacks[index], location, op.n):
                        end = location
                add_if(found, make_move(0, 0, stacks[index], end), end != stacks[index])


cdef inline void list_pile_targets(const Rules* rules, const State* state, Op op, MoveList* found) noexcept nogil:
    cdef u8[LOCATIONS] piles, landings
    cdef const u8* counts = &state.board.bugs[0]
    cdef int index, destination
    if op.code == DO_COLLECT and not can_collect(rules, state):
        return
    if op.code in (DO_DESTROY_ARTIFACT, DO_COLLECT):
        counts = &state.board.artifacts[0]
    for index in range(list_piles(&rules.map, counts, piles)):
        if not covers_location(rules, state, op, piles[index]):
            continue
        if op.code in (DO_LURE, DO_PULL):
            for destination in range(1, LOCATIONS):
                if can_crawl(&rules.map, piles[index], destination, op.n) and (
                    op.code == DO_LURE or can_pull(rules, state, piles[index], destination, op.n)
                ):
                    add(found, make_move(0, 0, piles[index], destination))
        elif op.code == DO_PUSH and is_chosen(op):
            for destination in range(list_landings(rules, piles[index], op.n, landings)):
                add_if(found, make_move(0, 0, piles[index], landings[destination]), landings[0] != piles[index])
        elif op.code != DO_PUSH or not is_dead_end(piles[index]):
            add_target(found, piles[index])


cdef inline int list_targets(const Rules* rules, const State* state, Op op, Move* targets) noexcept nogil:
    """Writes each as a move that has only its `target` and `second` set, and returns how many."""
    cdef MoveList found = MoveList(targets, 0)
    cdef int index
    if acts_on_players(op):
        list_player_targets(rules, state, op, &found)
    elif op.code == DO_PULL and not is_chosen(op):
        list_pulls(rules, state, op, &found)
    elif op.code in (DO_KILL, DO_BLAST, DO_LURE, DO_PULL, DO_FREEZE, DO_DESTROY_ARTIFACT, DO_DOUBLE, DO_PUSH,
                     DO_COLLECT):
        list_pile_targets(rules, state, op, &found)
    elif op.code == DO_REVEAL:
        add_each(&found, tiles_to_reveal(rules, state, op))
    elif op.code == DO_LOOK:
        add_each(&found, tiles_to_look_at(rules, state, op))
    elif op.code in (DO_MOVE, DO_TELEPORT):
        list_journeys(rules, state, op, &found)
    elif op.code == DO_FIND:
        list_finds(rules, state, op, &found)
    elif op.code == DO_SEND and device_at(&state.board, state.crew[state.turn].at) != NOWHERE:
        add_each(&found, free_sites(state))
    elif op.code == DO_RESTORE_DEVICE:
        add_each(&found, state.lost_devices & (bit(DEVICE_COUNT) - 1))
    elif op.code in (DO_OFFLINE, DO_REPAIR):
        for index in range(SYSTEM_COUNT):
            if online(state, index) == (op.code == DO_OFFLINE) and (op.scope != SCOPE_ONE or op.arg == index):
                add_target(&found, index)
    elif op.code in (DO_DESTROY_DEVICE, DO_ACTIVATE) or (op.code == DO_FETCH and has_room_for_device(state)):
        for index in range(DEVICE_COUNT):
            if state.board.devices[index] == NOWHERE or (op.scope == SCOPE_ONE and op.arg != index):
                continue
            if op.code == DO_ACTIVATE and not has_target(rules, state, index):
                continue
            if covers_location(rules, state, op, state.board.devices[index]):
                add_target(&found, index)
    elif op.code in (DO_EITHER, DO_ESCAPE):
        add_each(&found, 3)
    elif op.code == DO_UP_TO:  # it is next on the agenda
        for index in range(most_of(state, state.agenda[state.agenda_size - 2]), -1, -1):
            add_target(&found, index)
    elif op.code == DO_RECOVER:
        for index in range(SKILL_COUNT):
            if state.discards[index] and (op.scope != SCOPE_ONE or op.item == index):
                add_target(&found, index)
    elif op.code == DO_RESEARCH:
        for index in range(state.anomaly_count):
            if op.scope != SCOPE_ANY or not index or state.anomalies[index] != state.anomalies[index - 1]:
                add_target(&found, state.anomalies[index])
    return found.count


cdef inline bint does_something(const Rules* rules, const State* state, Op op) noexcept nogil:
    cdef Move[MAX_TARGETS] targets
    if takes_targets(op):
        return list_targets(rules, state, op, targets) > 0
    if op.code == DO_PICK:
        return can_pick(rules, state)
    if op.code == DO_SWARM:
        return state.swarm < rules.max_swarm if op.n > 0 else state.swarm > 1
    if op.code == DO_HULL:
        return op.n < 0 or state.hull < rules.max_hull
    if op.code == DO_DESTROY_COLLECTED:
        return state.collected
    if op.code == DO_CANCEL:
        return can_cancel(rules, state, op.scope)
    if op.code == DO_SWAP:
        return can_swap(state)
    if op.code == DO_BURY:
        return can_bury(state)
    if op.code == DO_LOOK_AHEAD:
        return place_to_look_at(state, op.n) != NOWHERE
    if op.code == DO_RESTORE_ARTIFACT:
        return state.destroyed and (op.scope != SCOPE_HERE or state.crew[state.turn].at != SHUTTLE)
    return op.code != DO_NOTHING


cdef inline bint needs_choice(const Rules* rules, const State* state, Op op) noexcept nogil:
    """Of the next operation on the agenda. Where the card names the target, only a tie is put to the players."""
    cdef Move[MAX_TARGETS] targets
    if op.code == DO_EITHER:
        return not op.arg and is_open(rules, state, op, 0, 1) and is_open(rules, state, op, 1, 1)
    if op.code == DO_UP_TO:
        return state.agenda_size > 1 and does_something(rules, state, state.agenda[state.agenda_size - 2])
    if op.code == DO_ESCAPE:
        return escape_on_offer(rules, state, op) != NOWHERE
    return is_chosen(op) and list_targets(rules, state, op, targets) > (op.code == DO_FIND or op.scope == SCOPE_AT)
