"""Integer types, bit tricks, hashing and random streams."""

from libc.string cimport memcpy

cdef extern from "<stdint.h>":
    ctypedef signed char i8 "int8_t"
    ctypedef unsigned char u8 "uint8_t"
    ctypedef short i16 "int16_t"
    ctypedef unsigned short u16 "uint16_t"
    ctypedef int i32 "int32_t"
    ctypedef unsigned int u32 "uint32_t"
    ctypedef unsigned long long u64 "uint64_t"

cdef extern from "bits.h" nogil:
    int lowest_bit(u64 bits) noexcept  # its index; `bits` must not be 0
    int count_bits(u64 bits) noexcept
    u64 nonzero_bytes(const u8* first) noexcept  # a bit for each of 64 bytes
    void prefetch(const void* address) noexcept


cdef inline u64 bit(int index) noexcept nogil:
    return (<u64>1) << index


cdef inline int pop_lowest(u64* bits) noexcept nogil:
    """Clears the lowest bit, and returns its index."""
    cdef int index = lowest_bit(bits[0])
    bits[0] &= bits[0] - 1
    return index


cdef inline int clamp(int value, int low, int high) noexcept nogil:
    return max(low, min(value, high))


cdef inline u64 scramble(u64 bits) noexcept nogil:
    """The SplitMix64 finalizer: every input bit reaches every output bit."""
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline u64 combine(u64 first, u64 second) noexcept nogil:
    return scramble(scramble(first) + second + 0x9E3779B97F4A7C15ULL)


cdef inline u64 hash_bytes(const void* start, size_t size) noexcept nogil:
    """Reads up to 31 bytes past `size`. Four lanes keep the multiplier busy."""
    cdef u64[4] lanes = [1, 2, 3, 4]
    cdef u64 word = 0
    cdef size_t block
    cdef int lane
    for block in range((size + 31) // 32):
        for lane in range(4):
            memcpy(&word, <const char*>start + 32 * block + 8 * lane, 8)
            word = (lanes[lane] ^ word) * 0x9E3779B97F4A7C15ULL
            lanes[lane] = word ^ (word >> 29)
    return combine(lanes[0] + 3 * scramble(lanes[1]), lanes[2] + 3 * scramble(lanes[3]))


cdef struct Random:
    u64 counter  # any value is a good seed


cdef inline u64 random_bits(Random* stream) noexcept nogil:
    stream.counter += 0x9E3779B97F4A7C15ULL
    return scramble(stream.counter)


cdef inline int random_below(Random* stream, int count) noexcept nogil:
    return <int>(((random_bits(stream) >> 32) * <u64>count) >> 32)


cdef inline double random_unit(Random* stream) noexcept nogil:
    """In [0, 1)."""
    return (random_bits(stream) >> 11) / 9007199254740992.0


cdef inline int random_weighted(Random* stream, const float* chances, int count) noexcept nogil:
    """An index, by chances that add up to 1."""
    cdef double rest = random_unit(stream)
    cdef int index
    for index in range(count - 1):
        rest -= chances[index]
        if rest < 0:
            return index
    return count - 1
