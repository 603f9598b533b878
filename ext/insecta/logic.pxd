"""The logic rules as limits on sets of Paths, and what follows from them without search."""

from advisor.ext.basics cimport count_bits, u64
from advisor.ext.insecta.codes cimport SIDE, TERRAIN_COUNT

cdef enum:
    MAX_LIMITS = 2054
    HOLDS = -1  # from `narrow`; anything else is the limit that failed, or MAX_LIMITS

# If any Path of `when` is `trigger`, or if `when` is empty, then `region` has from `low` to `high` of `terrain`.
cdef struct Limit:
    u64 when
    u64 region
    int trigger, terrain, low, high

cdef struct Logic:
    u64 board
    int connected  # a bit for each terrain that is one group
    int count
    Limit limits[MAX_LIMITS]

cdef struct Options:
    u64 can[TERRAIN_COUNT]  # the Paths that may be each terrain


cdef inline u64 sideways(u64 paths) noexcept nogil:
    return (paths << 1) & <u64>0xFEFEFEFEFEFEFEFEULL | (paths >> 1) & <u64>0x7F7F7F7F7F7F7F7FULL


cdef inline u64 beside(u64 paths) noexcept nogil:
    """The orthogonal neighbours, which may be off the board."""
    return sideways(paths) | paths << <int>SIDE | paths >> <int>SIDE


cdef inline u64 around(u64 paths) noexcept nogil:
    return beside(paths) | sideways(paths << <int>SIDE | paths >> <int>SIDE)


cdef inline u64 first_of(u64 paths) noexcept nogil:
    return paths & (~paths + 1)


cdef inline u64 flood(u64 start, u64 through) noexcept nogil:
    cdef u64 before = 0
    while start != before:
        before = start
        start |= beside(start) & through
    return start


cdef inline u64 undecided(const Options* options) noexcept nogil:
    cdef u64 once = 0, twice = 0
    cdef int terrain
    for terrain in range(<int>TERRAIN_COUNT):
        twice |= once & options.can[terrain]
        once |= options.can[terrain]
    return twice


cdef inline void decide(Options* options, u64 paths, int terrain) noexcept nogil:
    cdef int other
    for other in range(<int>TERRAIN_COUNT):
        if other != terrain:
            options.can[other] &= ~paths


cdef inline int narrow(const Logic* logic, Options* options) noexcept nogil:
    """Strikes out what a single limit forbids, until none does. On a full map it is an exact check."""
    cdef u64* can = options.can
    cdef u64[TERRAIN_COUNT] sure
    cdef int[TERRAIN_COUNT] lacking
    cdef const Limit* limit
    cdef u64 undone, filled, group
    cdef int index, terrain, have, room, wanted
    cdef bint changed = True, active
    while changed:
        changed, undone, filled, wanted = False, undecided(options), 0, 0
        for terrain in range(<int>TERRAIN_COUNT):
            sure[terrain], lacking[terrain] = can[terrain] & ~undone, 0
            filled |= can[terrain]
            if logic.connected >> terrain & 1 and sure[terrain]:
                group = flood(first_of(sure[terrain]), can[terrain])
                changed |= group != can[terrain]
                can[terrain] = group
        if filled != logic.board:
            return MAX_LIMITS
        for index in range(logic.count):
            limit = &logic.limits[index]
            if limit.when and not limit.when & can[limit.trigger]:
                continue
            active = not limit.when or limit.when & sure[limit.trigger] != 0
            have, room = count_bits(sure[limit.terrain] & limit.region), count_bits(can[limit.terrain] & limit.region)
            if have > limit.high or room < limit.low:
                if active:
                    return index
                can[limit.trigger] &= ~limit.when
                changed = True
            elif active and room > have:
                lacking[limit.terrain] = max(lacking[limit.terrain], limit.low - have)
                if have == limit.high:
                    can[limit.terrain] &= ~limit.region | sure[limit.terrain]
                    changed = True
                elif room == limit.low:
                    decide(options, can[limit.terrain] & limit.region, limit.terrain)
                    changed = True
        for terrain in range(<int>TERRAIN_COUNT):
            wanted += lacking[terrain]
        if wanted > count_bits(undone):
            return MAX_LIMITS
    return HOLDS


cdef inline int read_logic(Logic* logic, u64 board, int connected, limits) except -1:
    cdef Limit* limit
    if len(limits) > MAX_LIMITS:
        raise ValueError("too many limits")
    logic.board, logic.connected, logic.count = board, connected, 0
    for when, region, trigger, terrain, low, high in limits:
        limit = &logic.limits[logic.count]
        limit[0] = Limit(when & board, region & board, trigger, terrain, low, high)
        if not (0 <= limit.trigger < TERRAIN_COUNT and 0 <= limit.terrain < TERRAIN_COUNT and 0 <= limit.low):
            raise ValueError("this is not a limit")
        logic.count += 1
    return 0
