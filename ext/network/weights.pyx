"""Owns a value network's weights."""

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

SHAPE = (FIRST_WIDTH, SECOND_WIDTH)
SCALE = WEIGHT_SCALE
LIMIT = ACTIVATION_LIMIT
KERNELS = {name: number for number, name in enumerate(("avx512", "avx2", "portable")) if find_kernel(number) != NULL}


cdef class Network:
    def __cinit__(self, int feature_count, bytes weights not None, str kernel=None):
        cdef size_t first = feature_count * FIRST_WIDTH * sizeof(i16)
        cdef size_t rest = sizeof(Weights) - MAX_FEATURES * FIRST_WIDTH * sizeof(i16)
        if not 0 < feature_count <= MAX_FEATURES or feature_count % 32 or <size_t>len(weights) != first + rest:
            raise ValueError("the weights do not have this network's shape")
        self.memory = calloc(1, sizeof(Weights) + 64)
        if self.memory == NULL:
            raise MemoryError
        cdef Weights* aligned = <Weights*>((<size_t>self.memory + 63) & ~<size_t>63)  # no load straddles a cache line
        memcpy(aligned.first, <const char*>weights, first)
        memcpy(<char*>aligned + sizeof(Weights) - rest, <const char*>weights + first, rest)
        self.model.weights = aligned
        self.kernel = kernel or next(iter(KERNELS))
        self.model.kernel = find_kernel(KERNELS[self.kernel])
        self.model.feature_count = feature_count

    def __dealloc__(self):
        free(self.memory)

    @property
    def feature_count(self):
        return self.model.feature_count

    def predict(self, bytes features not None):
        cdef Accumulator kept
        if len(features) != self.model.feature_count:
            raise ValueError(f"the network takes {self.model.feature_count} features")
        memset(&kept, 0, sizeof(Accumulator))
        cdef Value value = predict(&self.model, &kept, features, 0)
        return value.win, value.progress
