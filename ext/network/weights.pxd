"""The value network, for any game that describes its states as small whole numbers."""

from libc.math cimport expf

from advisor.ext.basics cimport i16, i32, u8
from advisor.ext.game cimport Value

cdef extern from "network/kernels.h" nogil:
    enum:
        MAX_FEATURES
        FIRST_WIDTH
        SECOND_WIDTH
        WEIGHT_SCALE
        ACTIVATION_LIMIT

    ctypedef struct Weights:
        i16 first[MAX_FEATURES][FIRST_WIDTH]
        i16 first_bias[FIRST_WIDTH]
        float second_bias[SECOND_WIDTH]
        float last[2][SECOND_WIDTH]
        float last_bias[2]

    ctypedef struct Accumulator:
        pass

    ctypedef void (*Kernel)(const Weights*, Accumulator*, const u8*, int, i32*) noexcept nogil
    Kernel find_kernel(int number) noexcept

cdef struct Model:
    const Weights* weights  # NULL: no network
    Kernel kernel
    int feature_count


cdef class Network:
    cdef Model model
    cdef void* memory
    cdef readonly str kernel


cdef inline Value predict(const Model* model, Accumulator* kept, const u8* features, float progress) noexcept nogil:
    """The outputs are the chance to win, and the share of the progress still open that will be made."""
    cdef i32[SECOND_WIDTH] sums
    cdef float[SECOND_WIDTH] active
    cdef float[2][8] parts  # eight partial sums, so that the compiler may use vectors
    cdef float[2] outputs
    cdef float unscale = 1.0 / (<float>WEIGHT_SCALE * WEIGHT_SCALE)
    cdef int unit, head
    model.kernel(model.weights, kept, features, model.feature_count, sums)
    for unit in range(SECOND_WIDTH):
        active[unit] = max(<float>0, sums[unit] * unscale + model.weights.second_bias[unit])
    for head in range(2):
        for unit in range(8):
            parts[head][unit] = (
                active[unit] * model.weights.last[head][unit]
                + active[unit + 8] * model.weights.last[head][unit + 8]
                + active[unit + 16] * model.weights.last[head][unit + 16]
                + active[unit + 24] * model.weights.last[head][unit + 24]
            )
        outputs[head] = model.weights.last_bias[head]
        for unit in range(8):
            outputs[head] += parts[head][unit]
        outputs[head] = 1 / (1 + expf(-outputs[head]))
    return Value(outputs[0], progress + (1 - progress) * outputs[1])
