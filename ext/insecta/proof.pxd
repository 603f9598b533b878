"""An exhaustive search for one map that obeys the rules. That it finds none is a proof.

It branches on the unmet limit with the fewest ways to be met, and prefers limits that have often failed. It starts
again with twice the effort whenever it runs out, so that an early unlucky choice does not hold it up.
"""

from libc.string cimport memset

from advisor.ext.basics cimport Random, count_bits, random_below, u64
from advisor.ext.insecta.codes cimport TERRAIN_COUNT, TERRAIN_OTHER
from advisor.ext.insecta.logic cimport (
    HOLDS, MAX_LIMITS, Limit, Logic, Options, beside, decide, first_of, flood, narrow, undecided,
)

cdef enum:
    REFUTED = 0
    FOUND = 1
    GAVE_UP = 2

cdef struct Prover:
    Random stream
    long long nodes_left
    int failures[MAX_LIMITS + 1]
    Options found


cdef inline u64 any_of(u64 paths, Random* stream) noexcept nogil:
    for _ in range(random_below(stream, count_bits(paths))):
        paths &= paths - 1
    return first_of(paths)


cdef inline u64 branch(const Logic* logic, const Options* options, Prover* prover, int* terrain) noexcept nogil:
    """An undecided Path, and a terrain to try on it."""
    cdef u64 undone = undecided(options), ways = 0, sure, group
    cdef const Limit* limit
    cdef float tightness, best = 1e9
    cdef int index
    for index in range(logic.count):
        limit = &logic.limits[index]
        if limit.when and not limit.when & options.can[limit.trigger] & ~undone:
            continue
        group = options.can[limit.terrain] & limit.region
        if count_bits(group & ~undone) < limit.low:
            tightness = (count_bits(group) - limit.low) / <float>(1 + prover.failures[index])
            if tightness < best:
                best, ways, terrain[0] = tightness, group & undone, limit.terrain
    for index in range(<int>TERRAIN_COUNT):
        sure = options.can[index] & ~undone
        if logic.connected >> index & 1 and sure:
            group = flood(first_of(sure), sure)
            if group != sure and count_bits(beside(group) & options.can[index] & undone) - 1 < best:
                best, ways, terrain[0] = 0, beside(group) & options.can[index] & undone, index
    if ways:
        return any_of(ways, &prover.stream)
    ways = any_of(undone, &prover.stream)
    terrain[0] = random_below(&prover.stream, <int>TERRAIN_OTHER + (options.can[<int>TERRAIN_OTHER] != 0))
    while not options.can[terrain[0]] & ways:
        terrain[0] = (terrain[0] + 1) % <int>TERRAIN_COUNT
    return ways


cdef inline int descend(const Logic* logic, Options options, Prover* prover) noexcept nogil:
    cdef Options tried
    cdef u64 path
    cdef int verdict, terrain = 0
    while prover.nodes_left > 0:
        prover.nodes_left -= 1
        verdict = narrow(logic, &options)
        if verdict != HOLDS:
            prover.failures[verdict] += 1
            return REFUTED
        if not undecided(&options):
            prover.found = options
            return FOUND
        path, tried = branch(logic, &options, prover, &terrain), options
        decide(&tried, path, terrain)
        verdict = descend(logic, tried, prover)
        if verdict != REFUTED:
            return verdict
        options.can[terrain] &= ~path
    return GAVE_UP


cdef inline int solve(const Logic* logic, Options options, Prover* prover, long long nodes) noexcept nogil:
    cdef long long effort = 128
    cdef int verdict = GAVE_UP
    memset(prover.failures, 0, sizeof(prover.failures))
    while verdict == GAVE_UP and nodes > 0:
        prover.nodes_left = min(effort, nodes)
        nodes -= effort
        effort *= 2
        verdict = descend(logic, options, prover)
    return verdict
