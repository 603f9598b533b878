from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from advisor.ext.game cimport ENDING_FACTS, MAX_MOVES

SCALE = WEIGHT_SCALE
LIMIT = ACTIVATION_LIMIT
POLICY_SHAPE = (MARK_COUNT, POLICY_WIDTH)
OUTPUTS = 3 + ENDING_FACTS
KERNELS = {kernel_name(number).decode(): number for number in range(KERNEL_COUNT) if find_kernel(number) != NULL}


def check_shape(shape):
    features, width, second_width, outputs, _ = shape
    for name, size, step, most in (
        ("inputs", features, FEATURE_STEP, MAX_FEATURES),
        ("first layer", width, WIDTH_STEP, MAX_WIDTH),
        ("second layer", second_width, ROW_STEP, MAX_SECOND_WIDTH),
        ("outputs", outputs, 2, OUTPUTS),
    ):
        if not 0 < size <= most or size % step:
            raise ValueError(f"the size of a network's {name} is a multiple of {step} up to {most}, not {size}")


cdef class Network:
    def __cinit__(self, shape, bytes weights not None, str kernel=None):
        check_shape(shape)
        cdef int features = shape[0], width = shape[1], second_width = shape[2], outputs = shape[3]
        cdef bint has_policy = shape[4]
        cdef size_t integers = (features + 1 + second_width + has_policy * POLICY_WIDTH) * width
        cdef size_t floats = second_width + (second_width + 1) * outputs
        cdef size_t size = integers * sizeof(i16) + has_policy * sizeof(StoredPolicy) + floats * sizeof(float)
        if <size_t>len(weights) != size:
            raise ValueError("the weights do not have this network's shape")
        self.memory = malloc(size + 64)
        if self.memory == NULL:
            raise MemoryError
        cdef i16* start = <i16*>((<size_t>self.memory + 63) & ~<size_t>63)  # no load straddles a cache line
        cdef const StoredPolicy* policy = <const StoredPolicy*>(start + integers)
        cdef Model* model = &self.model
        memcpy(start, <const char*>weights, size)
        model.weights, model.feature_count, model.second_width = start, features, second_width
        model.first = FirstLayer(start, start + features * width, features, width)
        model.second = model.first.biases + width
        model.policy_rows = model.second + second_width * width
        model.policy = in_integers(policy, &self.policy) if has_policy else NULL
        model.second_biases = <const float*>(policy + has_policy)
        model.last = model.second_biases + second_width
        model.last_biases = model.last + second_width * outputs
        self.kernel = kernel or next(iter(KERNELS))
        model.kernel = find_kernel(KERNELS[self.kernel])

    def __dealloc__(self):
        free(self.memory)

    @property
    def feature_count(self):
        return self.model.feature_count

    def predict(self, bytes features not None):
        cdef Accumulator kept
        start_afresh(&self.model, &kept, features)
        cdef Value value = predict(&self.model, &kept, features, 0)
        return value.win, value.progress

    def rate(self, bytes features not None, bytes marks not None):
        cdef Accumulator kept
        cdef Marks[MAX_MOVES] moves
        cdef float[MAX_MOVES] logits
        cdef int count = min(len(marks) // <int>sizeof(Marks), <int>MAX_MOVES)
        start_afresh(&self.model, &kept, features)
        if self.model.policy == NULL:
            raise ValueError("the network has no policy head")
        memcpy(moves, <const char*>marks, count * sizeof(Marks))
        rate_marks(&self.model, &kept, features, moves, count, logits)
        return [logits[index] for index in range(count)]


cdef const Policy* in_integers(const StoredPolicy* stored, Policy* policy) noexcept:
    cdef int mark, unit
    for unit in range(POLICY_WIDTH):
        policy.biases[unit], policy.last[unit] = stored.biases[unit], scaled(stored.last[unit])
        for mark in range(MARK_COUNT):
            policy.marks[mark][unit] = scaled(stored.marks[mark][unit])
    return policy


cdef int start_afresh(const Model* model, Accumulator* kept, bytes features) except -1:
    if len(features) < model.feature_count:
        raise ValueError(f"the network takes {model.feature_count} features")
    memset(kept, 0, sizeof(Accumulator))
    return 0
