#include "gltf_write/images.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "codec/encode.h"
#include "gltf_write/pack.h"
#include "image/remap.h"
#include "image/rows.h"

enum { RED, GREEN, BLUE, ALPHA };

static bool is_same_remap(const texture_remap *a, const texture_remap *b) {
    return a->channel == b->channel && a->base == b->base && a->gain_over_one == b->gain_over_one;
}

bool is_same_image(const texture_desc *a, const texture_desc *b) {
    return a->bytes == b->bytes && strcmp(a->file, b->file) == 0 &&
           is_same_remap(&a->remap, &b->remap);
}

static bool read_bytes(const texture_desc *source, image_file *file, veneer_error *error) {
    if (!source->bytes) {
        file->bytes = file_read(source->file, LIMIT_FILE_BYTES, &file->size, error);
        return file->bytes != NULL;
    }
    file->size = source->size;
    file->bytes = memory_try(source->size, 1, error);
    return file->bytes && memcpy(file->bytes, source->bytes, source->size);
}

static bool begins_with(const image_file *file, const char *signature) {
    return file->size >= strlen(signature) &&
           memcmp(file->bytes, signature, strlen(signature)) == 0;
}

static bool is_color(image_use use) {
    return use == USE_COLOR || use == USE_BASE_COLOR;
}

/* The pixels as a shader reads them, in RGBA, but with integer colours still in sRGB. `changed` is
 * set if that is not simply what the file holds. */
static bool decode_source(const texture_desc *source, uint32_t content, image *pixels,
                          bool *changed, veneer_error *error) {
    image_file file = {0};
    image_levels decoded = {0};
    image remapped = {0};
    bool done = read_bytes(source, &file, error) &&
                image_decode_levels(file.bytes, file.size, source->file, &decoded, error) &&
                image_remap(decoded.levels, &source->remap, &remapped, error);
    const image *given = remapped.pixels ? &remapped : decoded.levels;
    *pixels = (image){given->width, given->height, 4, given->type, NULL};
    done = done && image_allocate(pixels, error);
    if (done) {
        row_format format =
            rows_choose_format(given, &(mipmap_desc){.content = content,
                                                     .directx_green = source->directx_green,
                                                     .premultiplied = decoded.premultiplied});
        format.decode_16 = false;
        *changed |= remapped.pixels || format.flip_green || format.rebuild_z;
        for (int y = 0; y < given->height; y++)
            rows_expand(&format, given, y, row_of(pixels, y));
    }
    free(file.bytes);
    image_levels_free(&decoded);
    image_free(&remapped);
    return done;
}

static float height_at(const image *heights, const texture_wrap wrap[2], int x, int y) {
    const int size[2] = {heights->width, heights->height};
    int at[2] = {x, y};
    for (int i = 0; i < 2; i++) {
        bool repeats = wrap[i] == WRAP_DEFAULT || wrap[i] == WRAP_REPEAT;
        if (at[i] < 0 || at[i] >= size[i])
            at[i] = (at[i] < 0) == repeats ? size[i] - 1 : 0;
    }
    float texel[4];
    image_get(heights, at[0], at[1], texel);
    return texel[RED];
}

typedef struct slope_job {
    const image_recipe *recipe;
    const image *heights;
    image *normals;
} slope_job;

/* The slopes that vn_apply_height_map finds. */
static void slope_row(void *shared, size_t row) {
    const slope_job *job = shared;
    const image *heights = job->heights;
    const texture_wrap *wrap = job->recipe->sources[0]->wrap;
    float scale = job->recipe->amount * (float)heights->width / 2;
    for (int x = 0, y = (int)row; x < heights->width; x++) {
        float across =
            scale * (height_at(heights, wrap, x - 1, y) - height_at(heights, wrap, x + 1, y));
        float up =
            scale * (height_at(heights, wrap, x, y + 1) - height_at(heights, wrap, x, y - 1));
        float half = 0.5f / sqrtf(across * across + up * up + 1);
        image_set(job->normals, x, y,
                  (float[]){across * half + 0.5f, up * half + 0.5f, half + 0.5f, 1});
    }
}

static bool pack_sources(const image_recipe *recipe, const image pixels[2], image *packed,
                         veneer_error *error) {
    if (recipe->use == USE_HEIGHTS) {
        *packed = (image){pixels->width, pixels->height, 3, IMAGE_U8, NULL};
        if (!image_allocate(packed, error))
            return false;
        parallel_for((size_t)packed->height, slope_row, &(slope_job){recipe, pixels, packed});
        return true;
    }
    pack_recipe channels = {0};
    float alpha;
    if (recipe->is_glossiness) {
        pack_term *roughness = pack_add(&channels, &pixels[0], ALPHA, GREEN);
        roughness->base = 1;
        roughness->gain = -recipe->amount;
    } else if (recipe->sources[0] && recipe->use == USE_ROUGHNESS_METALLIC) {
        pack_add(&channels, &pixels[0], GREEN, GREEN);
    } else if (recipe->sources[0]) {
        pack_add_rgb(&channels, &pixels[0]);
        if (recipe->use != USE_NORMALS && (!pack_is_constant(pixels, ALPHA, &alpha) || alpha < 1))
            pack_add(&channels, &pixels[0], ALPHA, ALPHA);
    }
    if (recipe->sources[1] && recipe->use == USE_BASE_COLOR)
        pack_add(&channels, &pixels[1], RED, ALPHA);
    else if (recipe->sources[1])
        pack_add(&channels, &pixels[1], BLUE, BLUE);
    return pack_image(&channels, packed, error);
}

/* The one source whose file may serve as it is, or NULL. */
static const texture_desc *sole_source(const image_recipe *recipe) {
    const texture_desc *first = recipe->sources[0], *second = recipe->sources[1];
    if (recipe->use == USE_HEIGHTS || recipe->is_glossiness || !first ||
        !is_same_remap(&first->remap, &(texture_remap){0}))
        return NULL;
    if (recipe->use == USE_ROUGHNESS_METALLIC)
        return second && is_same_image(first, second) ? first : NULL;
    return second ? NULL : first;
}

static bool decode_sources(const image_recipe *recipe, image pixels[2], bool *changed, float *scale,
                           veneer_error *error) {
    for (int i = 0; i < 2; i++) {
        uint32_t content = recipe->use == USE_NORMALS        ? VENEER_CONTENT_TANGENT_NORMALS
                           : i == 0 && is_color(recipe->use) ? VENEER_CONTENT_COLOR
                                                             : VENEER_CONTENT_DATA;
        if (recipe->sources[i] &&
            !decode_source(recipe->sources[i], content, &pixels[i], changed, error))
            return false;
    }
    if (!is_color(recipe->use) || !recipe->sources[0] || pixels[0].type != IMAGE_F32)
        return true;
    image linear = pixels[0];
    *scale = recipe->use == USE_COLOR ? fmaxf(pack_peak(&linear), 1) : 1;
    bool done = pack_srgb(&linear, 1 / *scale, &pixels[0], error);
    image_free(&linear);
    return done;
}

bool make_image(const image_recipe *recipe, made_image *made, veneer_error *error) {
    *made = (made_image){.scale = 1};
    const texture_desc *sole = sole_source(recipe);
    if (sole && !read_bytes(sole, &made->file, error))
        return false;
    made->is_jpeg = begins_with(&made->file, "\xff\xd8\xff");
    bool changed = !made->is_jpeg && !begins_with(&made->file, "\x89PNG");
    /* Only its pixels tell whether a normal map lacks its blue. */
    if (!changed && recipe->use != USE_NORMALS)
        return true;

    image pixels[2] = {0}, packed = {0};
    bool done = decode_sources(recipe, pixels, &changed, &made->scale, error);
    if (done && changed) {
        free(made->file.bytes);
        *made = (made_image){.scale = made->scale};
        done = pack_sources(recipe, pixels, &packed, error) &&
               image_encode(&packed, IMAGE_PNG, false, &made->file, error);
    }
    image_free(&pixels[0]);
    image_free(&pixels[1]);
    image_free(&packed);
    return done;
}
