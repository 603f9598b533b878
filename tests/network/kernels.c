/* Runs every kernel that this processor has on the same random layers, and prints each one's name and a hash of its
 * results. The hashes are equal on every processor. */
#include <stdio.h>
#include "network/kernels.h"

enum { ROWS = 32 };
static int16_t weights[MAX_FEATURES * MAX_WIDTH], biases[MAX_WIDTH], rows[ROWS * MAX_WIDTH];
static uint32_t state;

static int draw(int count) {
    state = state * 1664525u + 1013904223u;
    return (int)((state >> 8) % (uint32_t)count);
}

static uint32_t results_of(Kernel kernel) {
    uint32_t hash = 0;
    state = 1;
    for (int width = WIDTH_STEP; width <= MAX_WIDTH; width += WIDTH_STEP) {
        FirstLayer layer = {weights, biases, MAX_FEATURES - width / WIDTH_STEP * FEATURE_STEP, width};
        Accumulator kept = {{0}, {0}};
        uint8_t features[MAX_FEATURES] = {0};
        int32_t products[ROWS];
        for (int index = 0; index < MAX_FEATURES * MAX_WIDTH; index++) weights[index] = (int16_t)(draw(401) - 200);
        for (int index = 0; index < MAX_WIDTH; index++) biases[index] = (int16_t)(draw(8001) - 4000);
        for (int index = 0; index < ROWS * MAX_WIDTH; index++) rows[index] = (int16_t)(draw(2001) - 1000);
        for (int round = 0; round < 50; round++) {
            int row_count = ROW_STEP * (1 + draw(ROWS / ROW_STEP));
            for (int changes = draw(60); changes; changes--) {
                int feature = draw(layer.feature_count);
                features[feature] = (uint8_t)draw(round < 40 ? 12 : 256); /* the large ones make the sums wrap */
            }
            kernel(&layer, &kept, features, rows, row_count, products);
            for (int row = 0; row < row_count; row++) hash = hash * 31u + (uint32_t)products[row];
        }
    }
    return hash;
}

int main(void) {
    for (int number = 0; number < KERNEL_COUNT; number++)
        if (find_kernel(number)) printf("%s %08x\n", kernel_name(number), (unsigned)results_of(find_kernel(number)));
    return 0;
}
