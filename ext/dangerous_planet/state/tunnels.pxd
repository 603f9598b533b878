from advisor.ext.basics cimport bit, count_bits, nonzero_bytes, pop_lowest, u8, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.state.structs cimport Map, Rules, State


cdef inline int near_end(int location) noexcept nogil:
    """Of the tile or Nest that holds `location`."""
    return (location - 1) | 1


cdef inline int nest_at(int location) noexcept nogil:
    return (location - FIRST_NEST) >> 1


cdef inline bint is_dead_end(int location) noexcept nogil:
    """Whether it is a Nest's far location."""
    return location >= FIRST_NEST and location > near_end(location)


cdef inline u64 tile_at(int location) noexcept nogil:
    return bit(SHUTTLE) if location == SHUTTLE else (<u64>3) << near_end(location)


cdef inline bint is_in(u64 locations, int location) noexcept nogil:
    return location < FIRST_NEST and locations >> location & 1


cdef inline bint on_path(const Map* tunnels, int location, int nest) noexcept nogil:
    return location != SHUTTLE and tunnels.nests[location] >> nest & 1


cdef inline int steps_beyond(const Map* tunnels, int origin, int location) noexcept nogil:
    """How far `location` lies from `origin` towards the Nests; 0 if it does not lie that way."""
    cdef int gap = tunnels.depth[location] - tunnels.depth[origin]
    return gap if gap == tunnels.distance[origin][location] else 0


cdef inline bint can_crawl(const Map* tunnels, int origin, int destination, int steps) noexcept nogil:
    """Whether Bugs get there in 1 to `steps` without touching the Shuttle, as any way of both depths together does."""
    cdef int distance = tunnels.distance[origin][destination]
    if not tunnels.depth[destination]:
        return False
    return 0 < distance <= steps and distance < tunnels.depth[origin] + tunnels.depth[destination]


cdef inline u64 neighbours(const Map* tunnels, u64 locations) noexcept nogil:
    cdef u64 found = 0
    while locations:
        found |= tunnels.adjacent[pop_lowest(&locations)]
    return found


cdef inline u64 face_down(const Rules* rules, const State* state) noexcept nogil:
    return rules.map.walkable & ~state.revealed


cdef inline int face_down_tiles(const Rules* rules, const State* state) noexcept nogil:
    return count_bits(face_down(rules, state)) // 2


cdef inline int first_face_down(const Rules* rules, const State* state, int nest) noexcept nogil:
    """The near location of the first face-down tile on the way to `nest`, or NOWHERE."""
    cdef int found = NOWHERE, location = rules.map.parent[FIRST_NEST + 2 * nest]
    while location != SHUTTLE:
        if not is_in(state.revealed, location):
            found = location
        location = rules.map.parent[location]
    return found


cdef inline int list_piles(const Map* tunnels, const u8* counts, u8* piles) noexcept nogil:
    """Writes the locations that hold Bugs (or Artifacts), nearest the Shuttle first, and returns how many."""
    cdef u64 ranks = 0, last_ranks = 0, held = nonzero_bytes(counts)
    cdef int location, rank, count = 0
    while held:
        rank = tunnels.rank[pop_lowest(&held)]
        ranks |= <u64>(rank < 64) << (rank & 63)
        last_ranks |= <u64>(rank >= 64) << (rank & 63)
    for location in range(64, LOCATIONS):
        rank = tunnels.rank[location]
        ranks |= <u64>((counts[location] > 0) & (rank < 64)) << (rank & 63)
        last_ranks |= <u64>((counts[location] > 0) & (rank >= 64)) << (rank & 63)
    while ranks:
        piles[count] = tunnels.order[pop_lowest(&ranks)]
        count += 1
    while last_ranks:
        piles[count] = tunnels.order[64 + pop_lowest(&last_ranks)]
        count += 1
    return count


cdef inline u64 walks(const Rules* rules, const State* state, int origin, int steps, bint past_bugs) noexcept nogil:
    """Where a move from `origin` may end."""
    cdef u64 reached = bit(origin), edge = reached, further
    cdef int location
    while steps and edge:
        further = 0
        while edge:
            location = pop_lowest(&edge)
            if past_bugs or not state.board.bugs[location]:
                further |= rules.map.adjacent[location] & (
                    rules.map.walkable if is_in(state.revealed, location) else tile_at(location)
                )
        edge = further & ~reached
        reached |= edge
        steps -= 1
    return reached & ~bit(origin)
