#include "asset/slices.h"

#include "base/text.h"

#include <string.h>

enum { CUBE_FACES = 6 };

typedef struct slices_request {
    uint32_t sampler, count;
    texture_request images[];
} slices_request;

static void destroy_slices(void *data) {
    slices_asset *made = data;
    free(made->label);
    free(made->texels);
    free(made);
}

static bool is_cross(const slices_request *request, const image *picture) {
    return request->sampler == VENEER_SAMPLER_CUBE && request->count == 1 &&
           picture->width % 4 == 0 && picture->width / 4 * 3 == picture->height;
}

/* Sets the size of a slice, and the number of slices, from the first image. */
static bool measure(const slices_request *request, const image *first, slices_asset *made,
                    veneer_error *error) {
    int side = first->width < first->height ? first->width : first->height;
    bool cut = request->count == 1 && request->sampler != VENEER_SAMPLER_2D;
    side = is_cross(request, first) ? first->width / 4 : side;
    made->width = cut ? side : first->width;
    made->height = cut ? side : first->height;
    made->depth = is_cross(request, first) ? CUBE_FACES
                  : cut                    ? first->width / side * (first->height / side)
                                           : (int)request->count;
    bool whole = first->width % made->width == 0 && first->height % made->height == 0;
    if (request->sampler == VENEER_SAMPLER_CUBE &&
        (!whole || made->depth != CUBE_FACES || made->width != made->height))
        return fail(error,
                    "it is %dx%d; a cube is six square images, or one with the six in a row, a "
                    "column or a 4:3 cross",
                    first->width, first->height);
    return whole || fail(error,
                         "it is %dx%d; expected a row or a column of square slices, or a list of "
                         "images",
                         first->width, first->height);
}

/* OpenGL takes a cube's faces with the top row first, and every other texture with the bottom row
 * first. */
static void copy_slice(const slices_request *request, const image *source, int cell, int slice,
                       slices_asset *made) {
    static const int cells_of_cross[CUBE_FACES] = {6, 4, 1, 9, 5, 7};
    cell = is_cross(request, source) ? cells_of_cross[cell] : cell;
    size_t texel = image_texel_bytes(source), row = (size_t)made->width * texel;
    size_t height = (size_t)made->height, columns = (size_t)(source->width / made->width);
    for (size_t y = 0; y < height; y++) {
        size_t to = request->sampler == VENEER_SAMPLER_CUBE ? y : height - 1 - y;
        size_t from = ((size_t)cell / columns * height + y) * columns + (size_t)cell % columns;
        memcpy((char *)made->texels + ((size_t)slice * height + to) * row,
               (const char *)source->pixels + from * row, row);
    }
}

static bool begin(const slices_request *request, const mipmap *first, slices_asset *made,
                  veneer_error *error) {
    made->type = first->levels[0].type;
    made->srgb = first->srgb;
    if (!measure(request, first->levels, made, error))
        return false;
    made->texels = memory_try((size_t)made->width * (size_t)made->height * (size_t)made->depth,
                              image_texel_bytes(first->levels), error);
    return made->texels != NULL;
}

/* Resizes from the smallest mip level that is large enough. */
static bool resize(const mipmap *chain, image *resized, veneer_error *error) {
    const image *from = chain->levels;
    while (from + 1 < chain->levels + chain->level_count && from[1].width >= resized->width &&
           from[1].height >= resized->height)
        from++;
    if (!image_allocate(resized, error))
        return false;
    image_resize(from, resized);
    return true;
}

/* Later images take the first one's size and bit depth. */
static bool add_pixels(const slices_request *request, uint32_t index, const image *pixels,
                       slices_asset *made, veneer_error *error) {
    if (index && (pixels->type == IMAGE_F32) != (made->type == IMAGE_F32))
        return fail(error, "either it or %s holds floats; all slices must, or none", made->label);
    const mipmap_desc desc = {.content = request->images[index].content,
                              .directx_green = request->images[index].desc->directx_green};
    image converted = {0}, resized = {made->width, made->height, 4, made->type, NULL};
    bool alike = !index || pixels->type == made->type;
    bool fits = !index || (pixels->width == made->width && pixels->height == made->height);
    mipmap chain = {0};
    bool added = (alike || image_convert(pixels, made->type, &converted, error)) &&
                 mipmap_build(alike ? pixels : &converted, &desc, &chain, error) &&
                 (fits || resize(&chain, &resized, error)) &&
                 (index || begin(request, &chain, made, error));
    for (int cell = 0; added && cell < (request->count == 1 ? made->depth : 1); cell++)
        copy_slice(request, fits ? chain.levels : &resized, cell, (int)index + cell, made);
    mipmap_free(&chain);
    image_free(&converted);
    image_free(&resized);
    return added;
}

static bool add_image(const slices_request *request, uint32_t index, slices_asset *made,
                      veneer_error *error) {
    const texture_request *wanted = &request->images[index];
    image decoded = {0};
    if (!wanted->pixels && !image_load(wanted->desc->file, &decoded, error))
        return false;
    bool added =
        add_pixels(request, index, wanted->pixels ? wanted->pixels->data : &decoded, made, error);
    image_free(&decoded);
    return added || fail_within(error, "%s", wanted->desc->file);
}

static bool stack(const task *self, veneer_error *error) {
    const slices_request *request = self->input;
    slices_asset *made = memory_take(1, sizeof *made);
    made->label = memory_string(request->images[0].desc->file);
    for (uint32_t i = 0; i < request->count; i++) {
        if (!add_image(request, i, made, error)) {
            destroy_slices(made);
            return false;
        }
    }
    self->target->data = made;
    return true;
}

asset *slices_request_asset(asset_loader *loader, uint32_t sampler, const texture_request *images,
                            uint32_t count) {
    text key = {0};
    size_t cost = 0;
    for (const texture_request *each = images; each < images + count; each++) {
        struct {
            file_key file;
            uint64_t pixels, sampler, content, directx_green;
        } part = {.pixels = each->pixels ? each->pixels->serial : 0,
                  sampler,
                  each->content,
                  each->desc->directx_green};
        if (!each->pixels) {
            client_note_file(&loader->store->caller, each->desc->file);
            part.file = loader_file_key(loader, each->desc->file);
        }
        text_add_bytes(&key, &part, sizeof part);
        cost += 8 * part.file.stamp.size;
    }
    asset *target = assets_hold(&loader->store->cache, key.bytes, key.size, destroy_slices);
    text_free(&key);
    if (loader_first_request(loader, target) && !target->data) {
        slices_request *request =
            arena_take(&loader->memory, 1, sizeof *request + count * sizeof *images);
        request->sampler = sampler;
        request->count = count;
        memcpy(request->images, images, count * sizeof *images);
        *ARRAY_PUSH(loader->tasks) = (task){
            .run = stack, .target = target, .input = request, .cost = cost, .where = images->where};
    }
    return target;
}
