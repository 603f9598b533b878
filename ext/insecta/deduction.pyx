"""Which maps obey the logic rules: proofs, and the chance of each terrain when all such maps are equally likely.

The chances come from a Markov chain on all maps, lawful or not, in which each violation of a limit makes a map
less likely by a fixed factor. Passing through unlawful maps lets it reach every lawful one, and only lawful ones are
counted, so they all weigh the same. A sweep redraws each Path given the others, and counts the odds of that draw in
place of its result. Then it tries swaps, which move a terrain that the rules hold in place.
"""

from libc.stdlib cimport calloc, free
from libc.string cimport memset

from advisor.ext.basics cimport Random, bit, count_bits, lowest_bit, pop_lowest, random_below, random_unit, u64
from advisor.ext.insecta.codes cimport GOODS, SIDE, TERRAIN_COUNT
from advisor.ext.insecta.logic cimport (
    HOLDS, MAX_LIMITS, Limit, Logic, Options, beside, first_of, flood, narrow, read_logic, undecided,
)
from advisor.ext.insecta.proof cimport FOUND, GAVE_UP, Prover, any_of, solve

cdef enum:
    PATHS = 64
    MOST_VIOLATIONS = 32
    ROUND = 20  # sweeps between adjustments of the factor
    SLIDES = 3  # in a sweep, for each limit that fixes a count
    CROSS_SWAPS = 2  # and hops, in a sweep, for each free Path of a terrain with a ceiling

LIMITS = MAX_LIMITS - GOODS  # a proof about the boat adds one for each good

cdef struct Counter:
    int count, triggers, low, high, violations

cdef struct Link:  # what one terrain on one Path adds to a limit's counter
    Counter* counter
    short count, triggers, terrain

cdef struct Chain:
    Random stream
    Options options
    int connected, violations
    u64 paths[TERRAIN_COUNT]
    u64 slow  # near a group that is known: it grows and shrinks Path by Path, so these are redrawn twice
    int terrain[PATHS]
    int first[PATHS * TERRAIN_COUNT + 1]  # into `links`
    Link* links
    const Limit* fixed[MAX_LIMITS]  # those that fix a count in more than one row and column
    int fixed_count
    Counter counters[MAX_LIMITS]
    double weight[MOST_VIOLATIONS]
    double chances[PATHS][TERRAIN_COUNT]


cdef inline int violation(const Counter* counter, int count, int triggers) noexcept nogil:
    return (triggers > 0) * (max(0, counter.low - count) + max(0, count - counter.high))


cdef inline int extra_groups(u64 paths) noexcept nogil:
    cdef int groups = 0
    while paths:
        paths &= ~flood(first_of(paths), paths)
        groups += 1
    return max(0, groups - 1)


cdef inline void change(Chain* chain, int path, int terrain, int sign) noexcept nogil:
    """Puts a terrain on an empty Path (+1), or takes it off (-1)."""
    cdef int index, count, triggers, gained = 0, key = path * <int>TERRAIN_COUNT + terrain
    cdef Counter* counter
    for index in range(chain.first[key], chain.first[key + 1]):
        counter = chain.links[index].counter
        count = counter.count + sign * chain.links[index].count
        triggers = counter.triggers + sign * chain.links[index].triggers
        gained -= counter.violations
        counter.count, counter.triggers, counter.violations = count, triggers, violation(counter, count, triggers)
        gained += counter.violations
    if chain.connected >> terrain & 1:
        gained += extra_groups(chain.paths[terrain] ^ bit(path)) - extra_groups(chain.paths[terrain])
    chain.paths[terrain] ^= bit(path)
    chain.terrain[path] = terrain
    chain.violations += gained


cdef inline void redraw(Chain* chain, int path) noexcept nogil:
    cdef double[TERRAIN_COUNT] weights
    cdef double total = 0
    cdef int[TERRAIN_COUNT] violations
    cdef int index, terrain, lawful = 0, chosen = chain.terrain[path]
    cdef const Link* link
    change(chain, path, chosen, -1)
    for terrain in range(<int>TERRAIN_COUNT):
        violations[terrain] = chain.violations
        if chain.connected >> terrain & chain.options.can[terrain] >> path & 1:
            violations[terrain] += extra_groups(chain.paths[terrain] | bit(path)) - extra_groups(chain.paths[terrain])
    for index in range(chain.first[path * <int>TERRAIN_COUNT], chain.first[(path + 1) * <int>TERRAIN_COUNT]):
        link = &chain.links[index]
        violations[link.terrain] += violation(
            link.counter, link.counter.count + link.count, link.counter.triggers + link.triggers
        ) - link.counter.violations
    for terrain in range(<int>TERRAIN_COUNT):
        index = chain.options.can[terrain] >> path & 1
        weights[terrain] = index * chain.weight[min(violations[terrain], MOST_VIOLATIONS - 1)]
        total += weights[terrain]
        lawful |= (index & (violations[terrain] == 0)) << terrain
    cdef double share = 1 / total, rest = total * random_unit(&chain.stream)
    index = 0
    for terrain in range(<int>TERRAIN_COUNT):
        chain.chances[path][terrain] += share * (lawful >> terrain & 1)
        rest -= weights[terrain]
        index += rest >= 0
    change(chain, path, index if index < TERRAIN_COUNT else chosen, 1)


cdef inline bint may_swap(const Chain* chain, int one, int other) noexcept nogil:
    cdef int first = chain.terrain[one], second = chain.terrain[other]
    return first != second and chain.options.can[first] >> other & chain.options.can[second] >> one & 1


cdef void swap(Chain* chain, int one, int other) noexcept nogil:
    cdef int first = chain.terrain[one], second = chain.terrain[other]
    change(chain, one, first, -1)
    change(chain, other, second, -1)
    change(chain, one, second, 1)
    change(chain, other, first, 1)


cdef inline bint is_rejected(Chain* chain, int before) noexcept nogil:
    cdef int gained = chain.violations - before
    return gained > 0 and random_unit(&chain.stream) >= chain.weight[min(gained, MOST_VIOLATIONS - 1)]


cdef inline void try_swap(Chain* chain, int one, int other) noexcept nogil:
    cdef int before = chain.violations
    if may_swap(chain, one, other):
        swap(chain, one, other)
        if is_rejected(chain, before):
            swap(chain, one, other)


cdef inline void try_slide(Chain* chain, const Limit* limit, u64 paths) noexcept nogil:
    """Moves a terrain within the region of a limit that fixes its count, such as the Skulls of a Hill."""
    cdef u64 region = limit.region & undecided(&chain.options)
    cdef int other
    if region & paths:
        # Drawn apart from the call, since C compilers differ in which argument they work out first.
        other = lowest_bit(any_of(region, &chain.stream))
        try_swap(chain, lowest_bit(any_of(region & paths, &chain.stream)), other)


cdef inline void try_cross(Chain* chain, u64 paths) noexcept nogil:
    """Two Paths of one terrain exchange columns, so every row and column keeps its count of it."""
    cdef int one = lowest_bit(any_of(paths, &chain.stream)), before = chain.violations
    cdef int other = lowest_bit(any_of(paths ^ bit(one), &chain.stream))
    cdef int shift = other % <int>SIDE - one % <int>SIDE
    if may_swap(chain, one, one + shift) and may_swap(chain, other, other - shift):
        swap(chain, one, one + shift)
        swap(chain, other, other - shift)
        if is_rejected(chain, before):
            swap(chain, one, one + shift)
            swap(chain, other, other - shift)


cdef inline int only_one(u64 paths) noexcept nogil:
    return lowest_bit(paths) if count_bits(paths) == 1 else -1


cdef inline void try_hop(Chain* chain, u64 paths) noexcept nogil:
    """A Path goes one step diagonally, so it can stay beside what needs it; two others make way in its old lines."""
    cdef int one = lowest_bit(any_of(paths, &chain.stream)), before = chain.violations, side = SIDE
    cdef int down = 2 * random_below(&chain.stream, 2) - 1, across = 2 * random_below(&chain.stream, 2) - 1
    cdef int row = one // side + down, column = one % side + across
    cdef u64 first_row = 0xFF, first_column = 0x0101010101010101ULL
    if not (0 <= row < side and 0 <= column < side):
        return
    cdef int in_row = only_one(paths & first_row << side * row), in_column = only_one(paths & first_column << column)
    if min(in_row, in_column) < 0 or paths & (first_row << one - one % side | first_column << one % side) != bit(one):
        return
    if may_swap(chain, one, side * row + column) and may_swap(chain, in_row, in_row - side * down) and may_swap(
        chain, in_column, in_column - across
    ):
        for _ in range(2):  # the second time undoes the first
            swap(chain, one, side * row + column)
            swap(chain, in_row, in_row - side * down)
            swap(chain, in_column, in_column - across)
            if not is_rejected(chain, before):
                return


cdef void sweep(Chain* chain, const int* free_paths, int count, int capped) noexcept nogil:
    cdef int index, one, other
    cdef u64 undone = undecided(&chain.options), slow = chain.slow
    for index in range(count):
        redraw(chain, free_paths[index])
    while slow:
        redraw(chain, pop_lowest(&slow))
    for _ in range((count + 3) // 4):
        one, other = free_paths[random_below(&chain.stream, count)], free_paths[random_below(&chain.stream, count)]
        try_swap(chain, one, other)
    for index in range(SLIDES * chain.fixed_count):
        try_slide(chain, chain.fixed[index // SLIDES], chain.paths[chain.fixed[index // SLIDES].terrain])
    for index in range(<int>TERRAIN_COUNT):
        if capped >> index & 1 and count_bits(chain.paths[index] & undone) > 1:
            for _ in range(CROSS_SWAPS * count_bits(chain.paths[index] & undone)):
                try_cross(chain, chain.paths[index] & undone)
                try_hop(chain, chain.paths[index] & undone)


cdef void burn_in(Chain* chain, const int* free_paths, int count, int capped, int rounds) noexcept nogil:
    """Forgets the first map, and finds a factor at which two in five of the maps are lawful."""
    cdef double factor = 0.04
    cdef int index, lawful, done
    for done in range(rounds):
        for index in range(<int>MOST_VIOLATIONS):
            chain.weight[index] = chain.weight[index - 1] * factor if index else 1
        lawful = 0
        for _ in range(ROUND):
            sweep(chain, free_paths, count, capped)
            lawful += chain.violations == 0
        factor = min(0.3, max(1e-4, factor * (1 + (lawful / <double>ROUND - 0.4) * 4 / (4 + done))))
    memset(chain.chances, 0, sizeof(chain.chances))


cdef class Puzzle:
    cdef Logic logic
    cdef Prover prover

    def __init__(self, u64 board, int connected, limits):
        read_logic(&self.logic, board, connected, limits)

    cdef Options read(self, options) except *:
        cdef Options read
        for terrain in range(TERRAIN_COUNT):
            read.can[terrain] = options[terrain] & self.logic.board
        return read

    def narrow(self, options):
        cdef Options narrowed = self.read(options)
        return narrowed.can if narrow(&self.logic, &narrowed) == HOLDS else None

    def solvable(self, options, long long nodes):
        self.prover.stream = Random(0)
        cdef int verdict = solve(&self.logic, self.read(options), &self.prover, nodes)
        return None if verdict == GAVE_UP else verdict == FOUND

    def sample(self, options, long long nodes, int sweeps, int most_maps, u64 seed):
        if not self.solvable(options, nodes):
            raise ValueError("no map is known to obey these rules")
        cdef Chain* chain = <Chain*>calloc(1, sizeof(Chain))
        cdef Link* links = <Link*>calloc(2 * PATHS * self.logic.count + 1, sizeof(Link))
        try:
            if chain == NULL or links == NULL:
                raise MemoryError
            chain.stream, chain.options, chain.links = Random(seed), self.read(options), links
            narrow(&self.logic, &chain.options)
            return self.run(chain, self.start_chain(chain), sweeps, most_maps)
        finally:
            free(chain)
            free(links)

    cdef int start_chain(self, Chain* chain) noexcept:
        """Starts the chain on the prover's map. Returns a bit for each terrain with a ceiling in a row or column."""
        cdef int path, terrain, index, used = 0, capped = 0
        cdef const Limit* limit
        cdef Link link
        cdef u64 near, undone = undecided(&chain.options)
        chain.connected = self.logic.connected
        for index in range(self.logic.count):
            limit = &self.logic.limits[index]
            chain.counters[index] = Counter(0, limit.when == 0, limit.low, limit.high, 0 if limit.when else limit.low)
            if not limit.when and 0 < limit.high < count_bits(limit.region):
                if count_bits(limit.region) <= SIDE:
                    capped |= 1 << limit.terrain
                else:
                    chain.fixed[chain.fixed_count] = limit
                    chain.fixed_count += 1
        for path in range(<int>PATHS):
            for terrain in range(<int>TERRAIN_COUNT):
                for index in range(self.logic.count if chain.options.can[terrain] >> path & 1 else 0):
                    limit, link.counter = &self.logic.limits[index], &chain.counters[index]
                    link.count = limit.terrain == terrain and limit.region >> path & 1
                    link.triggers = limit.trigger == terrain and limit.when >> path & 1
                    link.terrain = terrain
                    chain.links[used] = link
                    used += link.count or link.triggers
                chain.first[path * <int>TERRAIN_COUNT + terrain + 1] = used
                if self.prover.found.can[terrain] >> path & 1:
                    change(chain, path, terrain, 1)
        for terrain in range(<int>TERRAIN_COUNT):
            if chain.connected >> terrain & 1:
                near = beside(chain.options.can[terrain] & ~undone)
                chain.slow |= (near | beside(near)) & chain.options.can[terrain] & undone
        chain.violations = 0
        return capped

    cdef tuple run(self, Chain* chain, int capped, int sweeps, int most_maps):
        cdef int[PATHS] free_paths
        cdef int path, terrain, done, count = 0
        cdef double total
        maps = []
        for path in range(<int>PATHS):
            free_paths[count] = path
            count += undecided(&chain.options) >> path & 1
        with nogil:
            burn_in(chain, free_paths, count, capped, min(50, 5 + sweeps // (20 * ROUND), 1 + sweeps // 50))
            for done in range(sweeps):
                sweep(chain, free_paths, count, capped)
                if not chain.violations and done % (1 + sweeps // (2 * most_maps + 1)) == 0:
                    with gil:
                        maps.append(chain.paths)
        for path in range(<int>PATHS):
            total = 0
            for terrain in range(<int>TERRAIN_COUNT):
                total += chain.chances[path][terrain]
            for terrain in range(<int>TERRAIN_COUNT):
                if total:
                    chain.chances[path][terrain] /= total
                else:
                    chain.chances[path][terrain] = self.prover.found.can[terrain] >> path & 1
        return chain.chances, maps[:most_maps] or [self.prover.found.can]
