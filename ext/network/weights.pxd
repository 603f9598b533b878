"""The network, for any game that describes its states as small whole numbers.

A first layer reads the features. The value head reads that through a second layer. The policy head, if there is one,
reads it through a layer of its own, to which each move adds the rows of its marks.
"""

from libc.math cimport expf
from libc.stdint cimport uint64_t

from advisor.ext.basics cimport i16, i32, u8
from advisor.ext.game cimport Marks, Value

cdef extern from "network/kernels.h" nogil:
    enum:
        MAX_FEATURES
        MAX_WIDTH
        FEATURE_STEP
        WIDTH_STEP
        ROW_STEP
        WEIGHT_SCALE
        ACTIVATION_LIMIT
        KERNEL_COUNT

    ctypedef struct FirstLayer:
        const i16* weights
        const i16* biases
        int feature_count, width

    ctypedef struct Accumulator:
        pass

    ctypedef void (*Kernel)(const FirstLayer*, Accumulator*, const u8*, const i16*, int, i32*) noexcept nogil
    Kernel find_kernel(int number) noexcept
    i32 rate_move(const i16* shared, const i16* rows, const uint64_t* marks, const i16* last) noexcept
    const char* kernel_name(int number) noexcept

cdef enum:
    MAX_SECOND_WIDTH = 64
    POLICY_WIDTH = 32
    MARK_COUNT = 128
    POLICY_SCALE = 256  # as WEIGHT_SCALE

cdef struct StoredPolicy:
    float biases[POLICY_WIDTH]
    float marks[MARK_COUNT][POLICY_WIDTH]
    float last[POLICY_WIDTH]

cdef struct Policy:  # in integers, which are quicker to add up
    i16 marks[MARK_COUNT][POLICY_WIDTH]
    i16 last[POLICY_WIDTH]
    float biases[POLICY_WIDTH]

cdef struct Model:
    const void* weights  # NULL: no network
    Kernel kernel
    int feature_count  # it reads that many, so a game may add features at the end and still use an older network
    int second_width
    FirstLayer first
    const i16* second  # a row of the first layer's width for each unit, like `policy_rows`
    const float* second_biases
    const float* last  # a row for each output; those past the first two serve training alone
    const float* last_biases
    const i16* policy_rows
    const Policy* policy  # NULL: no policy head


cdef class Network:
    cdef Model model
    cdef Policy policy
    cdef void* memory
    cdef readonly str kernel


cdef inline float unscaled(i32 product) noexcept nogil:
    return product * <float>(1.0 / (<float>WEIGHT_SCALE * WEIGHT_SCALE))


cdef inline float read_out(const float* active, const float* weights, int count, float total) noexcept nogil:
    """Adds a dot product to `total`. Eight partial sums let the compiler use vectors, in one fixed order."""
    cdef float[8] parts = [0, 0, 0, 0, 0, 0, 0, 0]
    cdef int block, lane
    for block in range(count // 8):
        for lane in range(8):
            parts[lane] += active[8 * block + lane] * weights[8 * block + lane]
    for lane in range(8):
        total += parts[lane]
    return total


cdef inline Value predict(const Model* model, Accumulator* kept, const u8* features, float progress) noexcept nogil:
    """The outputs are the chance to win, and the share of the progress still open that will be made."""
    cdef i32[MAX_SECOND_WIDTH] products
    cdef float[MAX_SECOND_WIDTH] active
    cdef float[2] outputs
    cdef int unit, head, width = model.second_width
    model.kernel(&model.first, kept, features, model.second, width, products)
    for unit in range(width):
        active[unit] = max(<float>0, unscaled(products[unit]) + model.second_biases[unit])
    for head in range(2):
        outputs[head] = 1 / (1 + expf(-read_out(active, model.last + head * width, width, model.last_biases[head])))
    return Value(outputs[0], progress + (1 - progress) * outputs[1])


cdef inline i16 scaled(float value) noexcept nogil:
    return <i16>(POLICY_SCALE * max(<float>-100, min(<float>100, value)) + (<float>0.5 if value > 0 else <float>-0.5))


cdef inline void rate_marks(const Model* model, Accumulator* kept, const u8* features, const Marks* marks, int count,
                            float* logits) noexcept nogil:
    """The policy head's logit for each of a state's moves. The model must have that head."""
    cdef const Policy* policy = model.policy
    cdef i32[POLICY_WIDTH] products
    cdef i16[POLICY_WIDTH] shared
    cdef i32 total
    cdef int index, unit
    model.kernel(&model.first, kept, features, model.policy_rows, POLICY_WIDTH, products)
    for unit in range(POLICY_WIDTH):
        shared[unit] = scaled(unscaled(products[unit]) + policy.biases[unit])
    for index in range(count):
        total = rate_move(shared, &policy.marks[0][0], <const uint64_t*>marks[index].words, policy.last)
        logits[index] = total * <float>(1.0 / (<float>POLICY_SCALE * POLICY_SCALE))
