/* `portable_kernel` in vectors. `kernels.h` includes this once for each instruction set, whose operations it names:
 *
 *   SHORTS, INTS    vectors of UNITS 16-bit numbers, and of 32-bit ones; MOST_VECTORS of them stay in registers
 *   ADD_PRODUCTS    adds every product of two SHORTS to one lane or another of an INTS
 *   DIFFERING       a bit for each of 32 bytes
 *   store_totals    writes the sum of the lanes of each of four INTS */

/* Brings `vectors` vectors of units up to date, from unit `start`. The count is a constant in every call. */
TARGET static ALWAYS_INLINE void NAMED(update)(const FirstLayer* layer, Accumulator* kept, const Change* changes,
                                               const Change* end, int start, const int vectors, int16_t* active) {
    SHORTS sums[MOST_VECTORS];
    for (int vector = 0; vector < vectors; vector++) sums[vector] = LOAD(kept->sums + start + UNITS * vector);
    for (const Change* each = changes; each < end; each++) {
        const int16_t* weights = layer->weights + start + each->first_weight;
        SHORTS change = SPLAT(each->by);
        for (int vector = 0; vector < vectors; vector++)
            sums[vector] = ADD(sums[vector], MULTIPLY(change, LOAD(weights + UNITS * vector)));
    }
    for (int vector = 0; vector < vectors; vector++) {
        int unit = start + UNITS * vector;
        STORE(kept->sums + unit, sums[vector]);
        STORE(active + unit,
              CLIP(ADD(sums[vector], LOAD(layer->biases + unit)), SPLAT(0), SPLAT(ACTIVATION_LIMIT * WEIGHT_SCALE)));
    }
}

TARGET static void NAMED(kernel)(const FirstLayer* layer, Accumulator* kept, const uint8_t* features,
                                 const int16_t* rows, int row_count, int32_t* products) {
    const int count = layer->feature_count, width = layer->width;
    Change changes[MAX_FEATURES], *end = changes; /* found once, since narrow vectors take many passes over them */
    for (int block = 0; block < count; block += 64) {
        uint64_t differ = DIFFERING(features + block, kept->features + block);
        if (block + 32 < count) differ |= (uint64_t)DIFFERING(features + block + 32, kept->features + block + 32) << 32;
        for (; differ; differ &= differ - 1, end++) {
            int feature = block + lowest_bit(differ);
            end->first_weight = feature * width;
            end->by = (int16_t)(features[feature] - kept->features[feature]);
        }
    }
    SHORTS room[MAX_WIDTH / UNITS];
    int16_t* active = (int16_t*)room;
    int done = 0;
#define UPDATE_BY(units) \
    for (; (units) <= MOST_VECTORS * UNITS && done + (units) <= width; done += (units)) \
        NAMED(update)(layer, kept, changes, end, done, (units) / UNITS, active)
    UPDATE_BY(6 * WIDTH_STEP);
    UPDATE_BY(4 * WIDTH_STEP);
    UPDATE_BY(3 * WIDTH_STEP);
    UPDATE_BY(2 * WIDTH_STEP);
    UPDATE_BY(WIDTH_STEP);
#undef UPDATE_BY
    memcpy(kept->features, features, (size_t)layer->feature_count);
    for (int row = 0; row < row_count; row += ROW_STEP) {
        INTS dots[ROW_STEP];
        for (int next = 0; next < ROW_STEP; next++) dots[next] = NO_INTS;
        for (int unit = 0; unit < width; unit += UNITS) {
            SHORTS outputs = LOAD(active + unit);
            for (int next = 0; next < ROW_STEP; next++) {
                SHORTS weights = LOAD(rows + (row + next) * width + unit);
                dots[next] = ADD_PRODUCTS(dots[next], outputs, weights);
            }
        }
        NAMED(store_totals)(products + row, dots);
        NAMED(store_totals)(products + row + 4, dots + 4);
    }
}

#undef NAMED
#undef TARGET
#undef SHORTS
#undef INTS
#undef UNITS
#undef MOST_VECTORS
#undef LOAD
#undef STORE
#undef SPLAT
#undef ADD
#undef MULTIPLY
#undef CLIP
#undef NO_INTS
#undef ADD_PRODUCTS
#undef DIFFERING
