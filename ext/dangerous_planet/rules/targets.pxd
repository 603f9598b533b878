"""What an operation can act on."""

from advisor.ext.basics cimport bit, lowest_bit, u8, u64
from advisor.ext.dangerous_planet.state.agenda cimport acts_on_players
from advisor.ext.dangerous_planet.codes cimport (
    DEVICE_COUNT, DO_ACTIVATE, DO_BLAST, DO_DESTROY_ARTIFACT, DO_DESTROY_DEVICE, DO_DISCARD, DO_DRAW, DO_FREEZE,
    DO_GAIN_TOOL, DO_HEAL, DO_HULL, DO_INJURE, DO_KILL, DO_LOSE_TOOL, DO_LURE, DO_MOVE, DO_OFFLINE, DO_PICK, DO_RECOVER,
    DO_REPAIR, DO_RESEARCH, DO_RETURN, DO_REVEAL, DO_SWARM, DO_TELEPORT, LOCATIONS, MAX_NESTS, MOD_IMMUNE, MOD_NO_TOOLS,
    NOWHERE, SCOPE_ADJACENT, SCOPE_ANY, SCOPE_EACH_NEST, SCOPE_FRONTIER, SCOPE_HERE, SCOPE_NEST, SCOPE_NEXT, SCOPE_ONE,
    SCOPE_PATH, SCOPE_SEAT, SCOPE_SHUTTLE, SCOPE_TOUCHING, SCOPE_TUNNELS, SCOPE_WITHIN, SCOPE_YOU, SHUTTLE, SKILL_COUNT,
    SYSTEM_COUNT, FIRST_NEST,
)
from advisor.ext.dangerous_planet.rules.crew cimport can_be_injured
from advisor.ext.dangerous_planet.rules.devices cimport has_target
from advisor.ext.dangerous_planet.rules.hands cimport (
    can_draw, can_pick, first_tool_of, spare_tools, subject, tool_card, total,
)
from advisor.ext.dangerous_planet.state.structs cimport MoveList, Op, Rules, State, add, make_move
from advisor.ext.dangerous_planet.rules.traits cimport has, online, seat_after
from advisor.ext.dangerous_planet.state.tunnels cimport (
    can_crawl, face_down, first_face_down, list_piles, near_end, neighbours, on_path, tile_at, walks,
)
from advisor.ext.game cimport Move

cdef enum:
    MAX_TARGETS = 2816  # 40 stacks, each lured to any location, fit


cdef inline bint on_one_player(Op op) noexcept nogil:
    return op.scope in (SCOPE_YOU, SCOPE_SEAT)


cdef inline bint is_chosen(Op op) noexcept nogil:
    """Whether the players pick one of the operation's targets. Otherwise it acts on all of them."""
    if op.code in (DO_RECOVER, DO_MOVE, DO_TELEPORT):
        return True
    if op.code in (DO_GAIN_TOOL, DO_LOSE_TOOL) and on_one_player(op):
        return True
    if op.scope == SCOPE_HERE:
        return acts_on_players(op)
    return op.scope in (SCOPE_ANY, SCOPE_WITHIN, SCOPE_ADJACENT, SCOPE_TOUCHING, SCOPE_FRONTIER)


cdef inline bint takes_targets(Op op) noexcept nogil:
    return acts_on_players(op) or op.code in (
        DO_OFFLINE, DO_REPAIR, DO_RECOVER, DO_RESEARCH, DO_REVEAL, DO_DESTROY_DEVICE, DO_DESTROY_ARTIFACT, DO_KILL,
        DO_BLAST, DO_LURE, DO_FREEZE, DO_MOVE, DO_TELEPORT, DO_ACTIVATE,
    )


cdef inline bint covers_location(const Rules* rules, const State* state, Op op, int location) noexcept nogil:
    cdef int distance = rules.map.distance[state.crew[state.turn].at][location]
    if op.scope == SCOPE_HERE:
        return distance == 0
    if op.scope == SCOPE_ADJACENT:
        return distance == 1
    if op.scope == SCOPE_WITHIN:
        return distance <= op.arg
    if op.scope == SCOPE_PATH:
        return on_path(&rules.map, location, op.arg)
    if op.scope == SCOPE_NEST:
        return near_end(location) == FIRST_NEST + 2 * op.arg
    if op.scope == SCOPE_SHUTTLE:
        return location == SHUTTLE
    return op.scope != SCOPE_TUNNELS or location != SHUTTLE


cdef inline bint covers_seat(const Rules* rules, const State* state, Op op, int seat) noexcept nogil:
    if on_one_player(op):
        return seat == subject(state, op)
    if op.scope == SCOPE_NEXT:
        return seat == seat_after(rules, state.turn, 1)
    return covers_location(rules, state, op, state.crew[seat].at)


cdef inline bint affects_seat(const Rules* rules, const State* state, Op op, int seat) noexcept nogil:
    if op.code == DO_INJURE:
        return can_be_injured(rules, state, seat)
    if op.code == DO_HEAL:
        return state.crew[seat].injured
    if op.code == DO_RETURN:
        return state.crew[seat].at != SHUTTLE
    if op.code == DO_DISCARD:
        return total(state.crew[seat].hand) if op.item == NOWHERE else state.crew[seat].hand[op.item]
    if op.code == DO_DRAW:
        return can_draw(rules, state)
    if op.code == DO_LOSE_TOOL:
        return state.crew[seat].tool_count
    return not has(rules, state, seat, MOD_NO_TOOLS)


cdef inline void add_target(MoveList* found, int target) noexcept nogil:
    add(found, make_move(0, 0, target, NOWHERE))


cdef inline void add_locations(MoveList* found, u64 locations) noexcept nogil:
    while locations:
        add_target(found, lowest_bit(locations))
        locations &= locations - 1


cdef inline void list_player_targets(const Rules* rules, const State* state, Op op, MoveList* found) noexcept nogil:
    cdef int index, seat
    for index in range(rules.crew_size):
        seat = seat_after(rules, state.turn, index)
        if not covers_seat(rules, state, op, seat) or not affects_seat(rules, state, op, seat):
            continue
        if op.code == DO_GAIN_TOOL and on_one_player(op):
            list_spare_tools(rules, state, found)
        elif op.code == DO_LOSE_TOOL and on_one_player(op):
            list_held_tools(state, seat, found)
        else:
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
    else:
        touched = neighbours(&rules.map, state.revealed) if op.scope == SCOPE_FRONTIER else rules.map.walkable
    touched &= face_down(rules, state)
    return (touched | touched >> 1 & 0xAAAAAAAAAAAAAAAAULL) & 0xAAAAAAAAAAAAAAAAULL  # near locations are the odd ones


cdef inline void list_pile_targets(const Rules* rules, const State* state, Op op, MoveList* found) noexcept nogil:
    cdef u8[LOCATIONS] piles
    cdef const u8* counts = &state.board.bugs[0]
    cdef int index, destination
    if op.code == DO_DESTROY_ARTIFACT:
        counts = &state.board.artifacts[0]
    for index in range(list_piles(&rules.map, counts, piles)):
        if not covers_location(rules, state, op, piles[index]):
            continue
        if op.code != DO_LURE:
            add_target(found, piles[index])
            continue
        for destination in range(1, LOCATIONS):
            if can_crawl(&rules.map, piles[index], destination, op.n):
                add(found, make_move(0, 0, piles[index], destination))


cdef inline int list_targets(const Rules* rules, const State* state, Op op, Move* targets) noexcept nogil:
    """Writes each as a move that has only its `target` and `second` set, and returns how many."""
    cdef MoveList found = MoveList(targets, 0)
    cdef int index, at = state.crew[state.turn].at
    if acts_on_players(op):
        list_player_targets(rules, state, op, &found)
    elif op.code in (DO_KILL, DO_BLAST, DO_LURE, DO_FREEZE, DO_DESTROY_ARTIFACT):
        list_pile_targets(rules, state, op, &found)
    elif op.code == DO_REVEAL:
        add_locations(&found, tiles_to_reveal(rules, state, op))
    elif op.code == DO_MOVE:
        add_locations(&found, walks(rules, state, at, max(0, op.n), has(rules, state, state.turn, MOD_IMMUNE)))
    elif op.code == DO_TELEPORT:
        add_locations(&found, state.revealed & ~bit(at))
    elif op.code in (DO_OFFLINE, DO_REPAIR):
        for index in range(SYSTEM_COUNT):
            if online(state, index) == (op.code == DO_OFFLINE) and (op.scope != SCOPE_ONE or op.arg == index):
                add_target(&found, index)
    elif op.code in (DO_DESTROY_DEVICE, DO_ACTIVATE):
        for index in range(DEVICE_COUNT):
            if state.board.devices[index] == NOWHERE or (op.scope == SCOPE_ONE and op.arg != index):
                continue
            if op.code == DO_ACTIVATE and not has_target(rules, state, index):
                continue
            if covers_location(rules, state, op, state.board.devices[index]):
                add_target(&found, index)
    elif op.code == DO_RECOVER:
        for index in range(SKILL_COUNT):
            if state.discards[index]:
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
    return True
