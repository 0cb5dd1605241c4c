#include "image/classify.h"

#include <math.h>

enum { SAMPLE_COUNT = 1024 };

static bool is_grey(const float rgb[3]) {
    return fabsf(rgb[0] - rgb[1]) < 0.02f && fabsf(rgb[1] - rgb[2]) < 0.02f;
}

/* Generous, so that a map with a wrong gamma or no blue still counts. */
static bool could_be_normal(const float rgb[3]) {
    float x = 2 * rgb[0] - 1, y = 2 * rgb[1] - 1, z = 2 * rgb[2] - 1;
    return x * x + y * y < 1 && (rgb[2] < 0.01f || (z > 0 && x * x + y * y + z * z > 0.5f));
}

/* Bakers fill the space between islands with a grey, so greys do not count against normals. */
bump_kind image_classify_bump(const image *picture) {
    int colored = 0, normals = 0;
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        /* The R2 low-discrepancy sequence does not alias with a regular pattern in the picture. */
        float rgba[4];
        image_get(picture, (int)((uint64_t)(i * 3242174889u) * picture->width >> 32),
                  (int)((uint64_t)(i * 2447445414u) * picture->height >> 32), rgba);
        colored += !is_grey(rgba);
        normals += !is_grey(rgba) && could_be_normal(rgba);
    }
    if (normals * 2 > colored && normals > SAMPLE_COUNT / 64)
        return BUMP_NORMALS;
    return colored < SAMPLE_COUNT / 8 ? BUMP_HEIGHTS : BUMP_NEITHER;
}
