#include "gltf_write/pack.h"

#include "base/color.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <assert.h>

enum { ALPHA = 3 };

pack_term *pack_add(pack_recipe *recipe, const image *picture, int from, int to) {
    assert(recipe->count < (int)COUNT_OF(recipe->terms));
    recipe->terms[recipe->count] = (pack_term){picture, from, to, .gain = 1};
    return &recipe->terms[recipe->count++];
}

void pack_add_rgb(pack_recipe *recipe, const image *picture) {
    for (int channel = 0; channel < 3; channel++)
        pack_add(recipe, picture, channel, channel);
}

/* Which of a texel's stored values holds a channel, or -1 for the alpha of an opaque image. */
static int stored_channel(const image *picture, int channel) {
    if (channel == ALPHA)
        return picture->channels % 2 ? -1 : picture->channels - 1;
    return picture->channels >= 3 ? channel : 0;
}

static inline float value_at(const image *picture, size_t index) {
    if (picture->type == IMAGE_U8)
        return ((const uint8_t *)picture->pixels)[index] * (1.0f / UINT8_MAX);
    if (picture->type == IMAGE_U16)
        return ((const uint16_t *)picture->pixels)[index] * (1.0f / UINT16_MAX);
    return ((const float *)picture->pixels)[index];
}

typedef struct packing {
    pack_recipe recipe; /* with every picture at the size of the result */
    image *packed;
} packing;

static void apply_term(const pack_term *term, size_t y, int channels, float *row) {
    const image picture = *term->picture;
    int stored = stored_channel(&picture, term->from);
    for (size_t x = 0, width = (size_t)picture.width; x < width; x++) {
        float value =
            stored < 0 ? 1 : value_at(&picture, (y * width + x) * picture.channels + stored);
        row[x * channels + term->to] *= term->base + term->gain * value;
    }
}

static void pack_row(void *shared, size_t y) {
    const packing *work = shared;
    const image packed = *work->packed;
    size_t count = (size_t)packed.width * packed.channels;
    float *row = memory_take(count, sizeof *row);
    for (size_t i = 0; i < count; i++)
        row[i] = 1;
    for (int i = 0; i < work->recipe.count; i++)
        apply_term(&work->recipe.terms[i], y, packed.channels, row);
    for (size_t i = 0; i < count; i++) {
        float value = row[i] > 0 ? (row[i] < 1 ? row[i] : 1) : 0;
        if (packed.type == IMAGE_U8)
            ((uint8_t *)packed.pixels)[y * count + i] = (uint8_t)lrintf(value * UINT8_MAX);
        else
            ((uint16_t *)packed.pixels)[y * count + i] = (uint16_t)lrintf(value * UINT16_MAX);
    }
    free(row);
}

bool pack_image(const pack_recipe *recipe, image *packed, veneer_error *error) {
    *packed = (image){.channels = 3, .type = IMAGE_U8};
    for (const pack_term *term = recipe->terms; term < recipe->terms + recipe->count; term++) {
        const image *picture = term->picture;
        packed->width = picture->width > packed->width ? picture->width : packed->width;
        packed->height = picture->height > packed->height ? picture->height : packed->height;
        packed->type = picture->type == IMAGE_U8 ? packed->type : IMAGE_U16;
        packed->channels = term->to == ALPHA ? 4 : packed->channels;
    }
    packing work = {*recipe, packed};
    image stretched[COUNT_OF(recipe->terms)] = {0};
    bool done = image_allocate(packed, error);
    for (int i = 0; done && i < recipe->count; i++) {
        const image *picture = recipe->terms[i].picture;
        if (i > 0 && picture == recipe->terms[i - 1].picture) {
            work.recipe.terms[i].picture = work.recipe.terms[i - 1].picture;
        } else if (picture->width != packed->width || picture->height != packed->height) {
            stretched[i] =
                (image){packed->width, packed->height, picture->channels, picture->type, NULL};
            done = image_allocate(&stretched[i], error);
            if (done)
                image_resize(picture, &stretched[i]);
            work.recipe.terms[i].picture = &stretched[i];
        }
    }
    if (done)
        parallel_for((size_t)packed->height, pack_row, &work);
    for (int i = 0; i < recipe->count; i++)
        image_free(&stretched[i]);
    return done;
}

bool pack_is_constant(const image *picture, int channel, float *value) {
    int stored = stored_channel(picture, channel);
    *value = stored < 0 ? 1 : value_at(picture, (size_t)stored);
    size_t count = stored < 0 ? 0 : (size_t)picture->width * picture->height;
    for (size_t i = 1; i < count; i++)
        if (value_at(picture, i * picture->channels + stored) != *value)
            return false;
    return true;
}

float pack_peak(const image *picture) {
    float peak = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        for (int channel = 0; channel < 3; channel++) {
            float value =
                value_at(picture, i * picture->channels + stored_channel(picture, channel));
            peak = value > peak ? value : peak;
        }
    }
    return peak;
}

typedef struct srgb_job {
    const image *linear;
    float scale;
    image *encoded;
} srgb_job;

static void encode_row(void *shared, size_t y) {
    const srgb_job *job = shared;
    for (int x = 0; x < job->linear->width; x++) {
        float texel[4];
        image_get(job->linear, x, (int)y, texel);
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = srgb_from_linear(texel[channel] * job->scale);
        image_set(job->encoded, x, (int)y, texel);
    }
}

bool pack_srgb(const image *linear, float scale, image *encoded, veneer_error *error) {
    *encoded = (image){linear->width, linear->height, linear->channels, IMAGE_U8, NULL};
    if (!image_allocate(encoded, error))
        return false;
    parallel_for((size_t)linear->height, encode_row, &(srgb_job){linear, scale, encoded});
    return true;
}
