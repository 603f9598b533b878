"""A count for each Skill, one to a byte of a word, so that a whole cost is compared with a whole hand at once.

No count may pass 127: each byte's top bit catches its borrow.
"""

from advisor.ext.basics cimport u8, u64

ctypedef u64 Tally


cdef inline Tally tally(const u8* counts) noexcept nogil:
    return counts[0] | <u64>counts[1] << 8 | <u64>counts[2] << 16 | <u64>counts[3] << 24 | <u64>counts[4] << 32


cdef inline Tally just(int count, int skill) noexcept nogil:
    return <u64>count << 8 * skill


cdef inline int count_of(Tally counts, int skill) noexcept nogil:
    return counts >> 8 * skill & 255


cdef inline int size_of(Tally counts) noexcept nogil:
    counts = (counts & 0xFF00FF00FFULL) + (counts >> 8 & 0x00FF00FFULL)
    return counts * 0x100010001ULL >> 32 & 0xFFFF


cdef inline Tally less(Tally counts, Tally taken) noexcept nogil:
    """Skill by Skill, and never below 0."""
    cdef u64 gaps = (counts | 0x8080808080ULL) - taken, enough = gaps & 0x8080808080ULL
    return gaps & (enough - (enough >> 7))


cdef inline Tally added(Tally first, Tally second) noexcept nogil:
    """Skill by Skill, and never above 127."""
    return 0x7F7F7F7F7FULL - less(0x7F7F7F7F7FULL - first, second)
