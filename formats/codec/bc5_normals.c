/* Each of X and Y gets two 8-bit endpoints, with six more values evenly between them. The endpoints
 * are searched one channel at a time, with each texel weighted by how far an error in that channel
 * turns its normal. Each texel then takes the pair of values whose rebuilt normal is nearest.
 *
 * A GPU keeps the fractions of the values between the endpoints, and many importers drop them.
 * Errors are measured both ways, so that a block is good with either kind of decoder.
 *
 * The loops have fixed lengths and no branches, so that the compiler vectorises them. */
#include "codec/bc5_normals.h"

#include "image/hot.h"

#include <math.h>
#include <string.h>

enum { STEPS = 7, CANDIDATES = 8 };

#define INLINE __attribute__((always_inline)) static inline

/* Limits the weight of a normal at the horizon, where the angle is no longer linear in X and Y. */
static const float LEAST_Z_SQUARED = 0.02f;
/* Gives a zero vector a direction. It is well above the rounding of 16 bits. */
static const float LEAST_Z = 1e-4f;
/* Keeps a whole number from being truncated to the one below it by a rounding error. */
static const float ROUNDING_MARGIN = 0.01f;

/* One channel of a block, from 0 to 255. */
typedef struct channel {
    float values[BLOCK_TEXELS], weights[BLOCK_TEXELS];
    float low, high, error; /* of the best endpoints so far */
} channel;

INLINE float at_least(float value, float least) {
    return value > least ? value : least;
}

/* Compilers will not vectorise a comparison that guards a division or a root, so this has none. */
INLINE float positive_part(float value) {
    return (value + fabsf(value)) * 0.5f;
}

INLINE float at_most(float value, float most) {
    return value < most ? value : most;
}

/* For values that are not negative. */
INLINE float truncated(float value) {
    return (float)(int)value;
}

INLINE int clamped(int value, int least, int most) {
    value = value > least ? value : least;
    return value < most ? value : most;
}

/* Tries the endpoints that lie `scale` times these offsets from `low` and `high`. */
INLINE void try_endpoints(channel *one, float low, float high, float scale,
                          const float offsets[2][CANDIDATES]) {
    float lows[CANDIDATES], highs[CANDIDATES], steps[CANDIDATES], inverses[CANDIDATES];
    float errors[CANDIDATES] = {0};
    for (int c = 0; c < CANDIDATES; c++) {
        int first = clamped((int)(low + scale * offsets[0][c] + 0.5f), 0, UINT8_MAX - 1);
        lows[c] = (float)first;
        highs[c] = (float)clamped((int)(high + scale * offsets[1][c] + 0.5f), first + 1, UINT8_MAX);
        steps[c] = (highs[c] - lows[c]) * (1.0f / STEPS);
        inverses[c] = 1 / steps[c];
    }
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        float value = one->values[i], weight = one->weights[i];
        for (int c = 0; c < CANDIDATES; c++) {
            float above_low = value - lows[c];
            float exact =
                (float)clamped((int)(above_low * inverses[c] + 0.5f), 0, STEPS) * steps[c];
            float on_gpu = above_low - exact,
                  on_import = above_low - truncated(exact + ROUNDING_MARGIN);
            errors[c] += weight * (on_gpu * on_gpu + on_import * on_import);
        }
    }
    int best = 0;
    float least = errors[0];
    for (int c = 1; c < CANDIDATES; c++) {
        best = errors[c] < least ? c : best;
        least = at_most(errors[c], least);
    }
    if (least < one->error) {
        one->error = least;
        one->low = lows[best];
        one->high = highs[best];
    }
}

INLINE void choose_endpoints(channel *one) {
    /* A range of exactly 7 holds every whole number in it. The narrower ones hold fractions. */
    static const float narrow[2][CANDIDATES] = {{0, -7, 0, 0, 0, 0, 0, 0},
                                                {7, 0, 1, 2, 3, 4, 5, 6}};
    /* In quarters of a step. The best endpoints mostly lie a little inside the extremes. */
    static const float coarse[][2][CANDIDATES] = {
        {{0, 0, 0, 1, 1, 1, 2, 2}, {0, -1, -2, 0, -1, -2, 0, -1}},
        {{-1, -1, -1, 0, 1, 2, 2, -1}, {1, 0, -1, 1, 1, 1, -2, -2}},
    };
    static const float neighbours[2][CANDIDATES] = {{-1, -1, -1, 0, 0, 1, 1, 1},
                                                    {-1, 0, 1, -1, 1, -1, 0, 1}};
    float least = one->values[0], most = least;
    for (int i = 1; i < BLOCK_TEXELS; i++) {
        least = at_most(least, one->values[i]);
        most = at_least(most, one->values[i]);
    }
    one->error = INFINITY;
    if (truncated(most + 0.5f) - truncated(least + 0.5f) <= STEPS) {
        try_endpoints(one, least, least, 1, narrow);
        return;
    }
    float quarter = at_least((most - least) / (4 * STEPS), 1);
    try_endpoints(one, least, most, quarter, coarse[0]);
    try_endpoints(one, least, most, quarter, coarse[1]);
    if (quarter > 1)
        try_endpoints(one, one->low, one->high, at_least(quarter / 3, 1), neighbours);
}

INLINE void normalise(const normal_block *given, normal_block *unit) {
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        float x = given->x[i], y = given->y[i], z = positive_part(given->z[i]) + LEAST_Z;
        float scale = 1 / sqrtf(x * x + y * y + z * z);
        unit->x[i] = x * scale;
        unit->y[i] = y * scale;
        unit->z[i] = z * scale;
    }
}

/* With Z rebuilt, an error d in X turns the normal by d * sqrt(1 + X^2 / Z^2). */
INLINE void fill_channel(const float *axis, const float *z, channel *one) {
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        one->values[i] = (axis[i] + 1) * 127.5f;
        one->weights[i] = 1 + axis[i] * axis[i] / (z[i] * z[i] + LEAST_Z_SQUARED);
    }
}

/* The squared distance from normal `i` to the one that a shader rebuilds from two values. */
INLINE float distance_squared(const normal_block *unit, int i, float red, float green) {
    float x = red * (1 / 127.5f) - 1, y = green * (1 / 127.5f) - 1;
    float dz = sqrtf(positive_part(1 - x * x - y * y)) - unit->z[i];
    float dx = x - unit->x[i], dy = y - unit->y[i];
    return dx * dx + dy * dy + dz * dz;
}

/* Errors in X and Y can cancel in Z, so the nearest values are not always the best pair. */
INLINE void choose_steps(const normal_block *unit, const channel channels[2],
                         int chosen[2][BLOCK_TEXELS]) {
    float steps[2], least[BLOCK_TEXELS];
    int corners[BLOCK_TEXELS] = {0};
    for (int c = 0; c < 2; c++) {
        steps[c] = (channels[c].high - channels[c].low) / STEPS;
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            float place = (channels[c].values[i] - channels[c].low) / steps[c];
            chosen[c][i] = clamped((int)place, 0, STEPS - 1);
            least[i] = INFINITY;
        }
    }
    /* Each normal lies in a square of four pairs, and `chosen` holds its lower left corner. */
    for (int corner = 0; corner < 4; corner++) {
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            float red = channels[0].low + (float)(chosen[0][i] + (corner & 1)) * steps[0];
            float green = channels[1].low + (float)(chosen[1][i] + (corner >> 1)) * steps[1];
            float error = distance_squared(unit, i, red, green) +
                          distance_squared(unit, i, truncated(red + ROUNDING_MARGIN),
                                           truncated(green + ROUNDING_MARGIN));
            corners[i] += (error < least[i]) * (corner - corners[i]);
            least[i] = at_most(error, least[i]);
        }
    }
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        chosen[0][i] += corners[i] & 1;
        chosen[1][i] += corners[i] >> 1;
    }
}

HOT void bc5_pack_normals(const normal_block *normals, uint8_t block[16]) {
    /* The format numbers the high endpoint 0, the low one 1, and those between from high to low. */
    static const uint8_t index_of_step[STEPS + 1] = {1, 7, 6, 5, 4, 3, 2, 0};
    normal_block unit;
    channel channels[2];
    int steps[2][BLOCK_TEXELS];
    normalise(normals, &unit);
    for (int c = 0; c < 2; c++) {
        fill_channel(c ? unit.y : unit.x, unit.z, &channels[c]);
        choose_endpoints(&channels[c]);
    }
    choose_steps(&unit, channels, steps);
    for (size_t c = 0; c < 2; c++) {
        uint64_t bits = 0;
        for (int i = BLOCK_TEXELS; i-- > 0;)
            bits = bits << 3 | index_of_step[steps[c][i]];
        bits = bits << 16 | (uint64_t)channels[c].low << 8 | (uint64_t)channels[c].high;
        memcpy(block + 8 * c, &bits, sizeof bits);
    }
}
