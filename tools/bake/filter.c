/* The baked map will be drawn with bilinear filtering, as the source was. So:
 *
 * - A much smaller texel takes the source's bilinear value, which is just what was drawn.
 * - A texel of about the source's size would be blurred twice by that. It takes a Catmull-Rom
 * value, whose sharpness offsets the second blur, and which copies texels that line up exactly.
 * - A larger texel takes the mean of a grid of taps across its area, from a mip level at which the
 *   grid is small. */
#include "bake/filter.h"

#include "atlas/layout.h"
#include "base/color.h"

#include <pthread.h>

enum { MOST_TAPS = 8, LEAST_MIP_TAPS = 2 };

static float linear_bytes[256], srgb_bytes[256];

static void fill_tables(void) {
    for (int i = 0; i < 256; i++) {
        linear_bytes[i] = (float)i / 255;
        srgb_bytes[i] = linear_from_srgb(linear_bytes[i]);
    }
}

static int wrap_texel(int texel, int size, texture_wrap mode) {
    if (texel >= 0 && texel < size)
        return texel;
    if (mode == WRAP_CLAMP)
        return texel < 0 ? 0 : size - 1;
    int twice = wrap_around(texel, 2 * size);
    return mode == WRAP_MIRROR && twice >= size ? 2 * size - 1 - twice : twice % size;
}

/* Four texels along one axis, and their weights. */
typedef struct kernel {
    int texels[4];
    float weights[4];
} kernel;

/* `sharpness` runs from 0 for linear interpolation to 1 for Catmull-Rom. */
static kernel kernel_at(double place, int size, texture_wrap mode, float sharpness) {
    place = clamped(place - 0.5, -1e9, 1e9);
    int before = (int)place - (place < (int)place);
    float t = (float)(place - before), bend = sharpness * t * (1 - t) / 2;
    kernel made = {.weights = {-bend * (1 - t), 1 - t + bend * (2 - 3 * t), t + bend * (3 * t - 1),
                               -bend * t}};
    for (int i = 0; i < 4; i++)
        made.texels[i] = wrap_texel(before - 1 + i, size, mode);
    return made;
}

static void add_tap(const image *level, bool srgb, const kernel axes[2], int margin, float sum[4]) {
    const float *colors = srgb ? srgb_bytes : linear_bytes;
    for (int row = margin; row < 4 - margin; row++) {
        for (int column = margin; column < 4 - margin; column++) {
            int x = axes[0].texels[column], y = axes[1].texels[row];
            float weight = axes[0].weights[column] * axes[1].weights[row];
            if (level->type == IMAGE_U8) {
                const uint8_t *bytes = (const uint8_t *)level->pixels +
                                       4 * ((size_t)y * (size_t)level->width + (size_t)x);
                const float rgba[4] = {colors[bytes[0]], colors[bytes[1]], colors[bytes[2]],
                                       linear_bytes[bytes[3]]};
                for (int i = 0; i < 4; i++)
                    sum[i] += weight * rgba[i];
            } else {
                float rgba[4];
                image_get(level, x, y, rgba);
                for (int i = 0; i < 4; i++)
                    sum[i] += weight * rgba[i];
            }
        }
    }
}

static void measure_sides(const image *level, const uv_area *area, double lengths[2]) {
    for (int side = 0; side < 2; side++)
        lengths[side] = vector_length(
            (vector){area->sides[side][0] * level->width, area->sides[side][1] * level->height, 0});
}

static const image *choose_level(const mipmap *chain, const uv_area *area, double lengths[2]) {
    const image *level = chain->levels;
    measure_sides(level, area, lengths);
    while (level + 1 < chain->levels + chain->level_count &&
           (greater(lengths[0], lengths[1]) > MOST_TAPS ||
            lesser(lengths[0], lengths[1]) >= 2 * LEAST_MIP_TAPS))
        measure_sides(++level, area, lengths);
    return level;
}

void filter_area(const mipmap *chain, const texture_desc *desc, const uv_area *area,
                 float rgba[4]) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    double lengths[2], spacings[2]; /* of the area's sides in texels, and of the taps in sides */
    const image *level = choose_level(chain, area, lengths);
    int taps[2];
    for (int side = 0; side < 2; side++) {
        /* One tap is a texel wide already, and does for a little more than that. */
        taps[side] = (int)clamped(lengths[side] + 0.75, 1, MOST_TAPS);
        spacings[side] = taps[side] > 1 ? (1 - 1 / lengths[side]) / (taps[side] - 1) : 0;
    }
    double longest = greater(lengths[0], lengths[1]);
    bool nearest = desc->magnify_nearest && longest <= 1;
    float sharpness = (float)(longest < 1 ? longest * longest : greater(2 - longest, 0));
    float sum[4] = {0};
    for (int i = 0; i < taps[0] * taps[1]; i++) {
        int column = i % taps[0], row = i / taps[0];
        double across = (column - (taps[0] - 1) / 2.0) * spacings[0];
        double down = (row - (taps[1] - 1) / 2.0) * spacings[1];
        double u = area->centre[0] + across * area->sides[0][0] + down * area->sides[1][0];
        double v = area->centre[1] + across * area->sides[0][1] + down * area->sides[1][1];
        double x = u * level->width, y = (1 - v) * level->height;
        const kernel axes[2] = {
            kernel_at(nearest ? floor(x) + 0.5 : x, level->width, desc->wrap[0], sharpness),
            kernel_at(nearest ? floor(y) + 0.5 : y, level->height, desc->wrap[1], sharpness)};
        add_tap(level, chain->srgb, axes, sharpness > 0 ? 0 : 1, sum);
    }
    for (int i = 0; i < 4; i++)
        rgba[i] = (float)greater(sum[i] / (float)(taps[0] * taps[1]), 0);
}
