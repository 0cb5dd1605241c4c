#include "normalmap/sample.h"

#include "base/memory.h"
#include "normalmap/encoding.h"

#include <string.h>

bool color_is_grey(const float rgb[3]) {
    return fabsf(rgb[0] - rgb[1]) < 0.01f && fabsf(rgb[1] - rgb[2]) < 0.01f;
}

/* Bakers fill the space between islands with black, white or the zero vector, which is mid grey. So
 * any single grey that covers much of the picture is left out. */
static void drop_commonest_grey(sample *taken) {
    size_t counts[256] = {0}, kept = 0;
    int commonest = 0;
    for (size_t i = 0; i < taken->count; i++) {
        int level = (int)(fminf(taken->colors[i][0], 1) * 255);
        if (color_is_grey(taken->colors[i]) && ++counts[level] > counts[commonest])
            commonest = level;
    }
    if (counts[commonest] * 8 < taken->count)
        return;
    for (size_t i = 0; i < taken->count; i++)
        if (!color_is_grey(taken->colors[i]) || fabsf(taken->colors[i][0] * 255 - commonest) > 3)
            memmove(taken->colors[kept++], taken->colors[i], sizeof *taken->colors);
    taken->count = kept;
}

sample sample_take(const image *picture, const uint8_t *inside, size_t wanted) {
    size_t width = (size_t)picture->width, texels = width * (size_t)picture->height;
    size_t tries = inside ? wanted * 16 : wanted, seen = 0;
    sample taken = {.colors = memory_take(wanted, sizeof(float[4]))};
    for (uint32_t i = 0; i < tries && i < texels && seen < wanted; i++) {
        int x = (int)(i % width), y = (int)(i / width);
        if (texels > wanted)
            sample_place(picture, i, &x, &y);
        if (inside && !inside[(size_t)y * width + (size_t)x])
            continue;
        float rgba[4];
        image_get(picture, x, y, rgba);
        seen++;
        memcpy(taken.colors[taken.count++], rgba, sizeof rgba);
    }
    return taken;
}

void sample_drop_background(sample *taken) {
    size_t kept = 0;
    for (size_t i = 0; i < taken->count; i++)
        if (!encoding_is_blank(taken->colors[i]))
            memmove(taken->colors[kept++], taken->colors[i], sizeof *taken->colors);
    taken->count = kept;
    drop_commonest_grey(taken);
    for (size_t i = 0; i < taken->count; i++)
        taken->grey_count += color_is_grey(taken->colors[i]);
}

bool sample_is_posterized(const sample *taken) {
    const float *seen[24];
    size_t count = 0;
    for (size_t i = 0; i < taken->count; i++) {
        size_t match = 0;
        while (match < count && !vector_is_zero(vector_between(seen[match], taken->colors[i])))
            match++;
        if (match == COUNT_OF(seen))
            return false;
        seen[match] = taken->colors[i];
        count += match == count;
    }
    return true;
}
