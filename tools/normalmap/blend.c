#include "normalmap/blend.h"

#include "base/parallel.h"
#include "image/mipmap.h"
#include "normalmap/encoding.h"

#include <veneer/plugin.h>

/* A picture as the result sees it: repeated, and filtered to the size of the result's texels. */
typedef struct layer {
    const image *picture;
    bool wraps;
    double scale[2];  /* the picture's texels for each of the result's, across and down */
    double offset[2]; /* where the result's top left corner lies in the picture, in texels */
    int taps[2];      /* bilinear samples for each of the result's texels */
} layer;

typedef struct blending {
    layer base, detail;
    double strength;
    image *result;
} blending;

static layer layer_create(const image *picture, const image *result, double repeat, bool wraps) {
    layer made = {picture, wraps,
                  .scale = {repeat * picture->width / result->width,
                            repeat * picture->height / result->height},
                  /* V runs up from the lower left, while rows count down from the top. */
                  .offset = {0, (ceil(repeat) - repeat) * picture->height}};
    /* More taps than the picture has texels would only see the same ones again. */
    made.taps[0] = (int)fmin(ceil(made.scale[0]), picture->width);
    made.taps[1] = (int)fmin(ceil(made.scale[1]), picture->height);
    return made;
}

static int texel_index(int coordinate, int size, bool wraps) {
    if (coordinate >= 0 && coordinate < size)
        return coordinate;
    if (wraps)
        return (coordinate % size + size) % size;
    return coordinate < 0 ? 0 : size - 1;
}

static void add_bilinear(const layer *from, double x, double y, float weight, float sum[4]) {
    int left = (int)floor(x - 0.5), top = (int)floor(y - 0.5);
    const float right_share = (float)(x - 0.5 - left), lower_share = (float)(y - 0.5 - top);
    for (int corner = 0; corner < 4; corner++) {
        float share = weight * (corner & 1 ? right_share : 1 - right_share) *
                      (corner & 2 ? lower_share : 1 - lower_share);
        if (share == 0)
            continue;
        float rgba[4];
        image_get(from->picture,
                  texel_index(left + (corner & 1), from->picture->width, from->wraps),
                  texel_index(top + (corner >> 1), from->picture->height, from->wraps), rgba);
        for (int channel = 0; channel < 4; channel++)
            sum[channel] += share * rgba[channel];
    }
}

/* The mean colour under one texel of the result. */
static void layer_sample(const layer *from, int x, int y, float rgba[4]) {
    rgba[0] = rgba[1] = rgba[2] = rgba[3] = 0;
    float weight = 1.0f / (float)(from->taps[0] * from->taps[1]);
    for (int row = 0; row < from->taps[1]; row++)
        for (int column = 0; column < from->taps[0]; column++)
            add_bilinear(
                from, from->offset[0] + (x + (column + 0.5) / from->taps[0]) * from->scale[0],
                from->offset[1] + (y + (row + 0.5) / from->taps[1]) * from->scale[1], weight, rgba);
}

/* Turns the detail by the rotation that takes +Z to the base. Both are unit vectors. */
static vector reorient(vector base, vector detail) {
    vector halfway = {base.x, base.y, base.z + 1}, opposite = {-detail.x, -detail.y, detail.z};
    if (halfway.z < 1e-4)
        return base;
    return vector_add(vector_scale(halfway, vector_dot(halfway, opposite) / halfway.z), opposite,
                      -1);
}

static void blend_row(void *shared, size_t row) {
    const blending *work = shared;
    for (int x = 0, y = (int)row; x < work->result->width; x++) {
        float base[4], detail[4];
        layer_sample(&work->base, x, y, base);
        layer_sample(&work->detail, x, y, detail);
        vector tilt = encoding_decode((map_encoding){0}, detail);
        tilt = vector_unit((vector){tilt.x * work->strength, tilt.y * work->strength, tilt.z});
        if (!encoding_is_blank(base) && !encoding_is_blank(detail) && !vector_is_zero(tilt))
            encoding_encode(reorient(vector_unit(encoding_decode((map_encoding){0}, base)), tilt),
                            base);
        image_set(work->result, x, y, base);
    }
}

/* Whether the picture could be halved and still be as fine as the result. */
static bool is_twice_as_fine(const image *picture, const image *result, double repeat) {
    return repeat * picture->width >= 2 * result->width &&
           repeat * picture->height >= 2 * result->height;
}

bool blend_maps(const blend_desc *desc, image *result, veneer_error *error) {
    /* A smaller mip level keeps the number of taps low, however often the detail repeats. */
    mipmap chain = {0};
    const image *detail = desc->detail;
    if (is_twice_as_fine(detail, result, desc->repeat)) {
        if (!mipmap_build(detail, &(mipmap_desc){.content = VENEER_CONTENT_TANGENT_NORMALS}, &chain,
                          error))
            return false;
        for (int level = 1;
             level < chain.level_count && is_twice_as_fine(detail, result, desc->repeat); level++)
            detail = &chain.levels[level];
    }
    blending work = {layer_create(desc->base, result, 1, false),
                     layer_create(detail, result, desc->repeat, true), desc->strength, result};
    bool allocated = image_allocate(result, error);
    if (allocated)
        parallel_for((size_t)result->height, blend_row, &work);
    mipmap_free(&chain);
    return allocated;
}
