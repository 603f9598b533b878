"""Recent states' values, shared by all threads. A value depends on its state alone, so a race changes no result."""

from libc.string cimport memcpy

from advisor.ext.basics cimport observe, prefetch, publish, u64
from advisor.ext.game cimport Value

cdef enum:
    CACHE_SIZE = 1 << 16  # most orders of a turn's moves meet again, and soon

cdef struct Cached:
    u64 check  # the key, xor the value: the halves of two threads' writes do not pass for one entry
    u64 value


cdef inline Cached* entry_for(Cached* cache, u64 key) noexcept nogil:
    return &cache[(key >> 8) % CACHE_SIZE]


cdef inline void expect(Cached* cache, u64 key) noexcept nogil:
    prefetch(entry_for(cache, key))


cdef inline bint recall(Cached* cache, u64 key, Value* value) noexcept nogil:
    cdef u64 bits = observe(&entry_for(cache, key).value)
    memcpy(value, &bits, sizeof(Value))
    return observe(&entry_for(cache, key).check) ^ bits == key


cdef inline void remember(Cached* cache, u64 key, Value value) noexcept nogil:
    cdef u64 bits = 0
    memcpy(&bits, &value, sizeof(Value))
    publish(&entry_for(cache, key).value, bits)
    publish(&entry_for(cache, key).check, key ^ bits)
