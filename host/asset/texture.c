#include "asset/texture.h"

#include "asset/texture_image.h"
#include "base/color.h"
#include "base/limits.h"
#include "base/text.h"
#include "image/classify.h"
#include "image/remap.h"
#include "image/signed_normals.h"

#include <math.h>
#include <string.h>

/* One texture that is made from an image. An image is decoded once for all of its uses. */
typedef struct image_use {
    asset *target;
    texture_request wanted;
    struct image_use *next;
} image_use;

typedef struct image_request {
    const veneer_renderer_desc *caller;
    image_use *uses;
} image_request;

/* An embedded image is identified by its address. That is safe, because whoever holds the texture
 * also holds the model. */
typedef struct image_key {
    file_key file;
    const void *embedded;
    uint64_t pixels_serial;
} image_key;

void texture_free_chains(texture_asset *loaded) {
    for (size_t i = 0; i < loaded->chain_count; i++)
        mipmap_free(&loaded->chains[i]);
    free(loaded->chains);
    loaded->chains = NULL;
    loaded->chain_count = 0;
}

static void destroy_texture(void *data) {
    texture_asset *loaded = data;
    texture_free_chains(loaded);
    free(loaded->cells);
    free(loaded->label);
    free(loaded->warning);
    free(loaded);
}

/* Some formats do not say what a bump map holds, so its pixels settle that. */
static void judge_bump(const image *picture, const texture_desc *source, texture_asset *made) {
    bump_kind kind = image_classify_bump(picture);
    /* When the height is taken from one channel, the other channels may hold anything. */
    if (kind == BUMP_NEITHER && source->remap.channel != CHANNEL_OF_ROLE)
        kind = BUMP_HEIGHTS;
    made->applies = kind == (source->condition == USE_IF_GREY ? BUMP_HEIGHTS : BUMP_NORMALS);
    if (kind != BUMP_NEITHER || source->condition != USE_IF_GREY)
        return;
    text warning = {0};
    text_add(
        &warning,
        "%s: this bump map is ignored: it holds neither tangent-space normals nor grey heights",
        source->file);
    made->warning = warning.bytes;
}

static char *inspect(const veneer_renderer_desc *caller, const image *picture,
                     const texture_request *wanted) {
    if (!caller->inspect_normal_map || wanted->content < VENEER_CONTENT_TANGENT_NORMALS)
        return NULL;
    const veneer_normal_map map = {
        .label = wanted->desc->file,
        .image = image_lend(picture),
        .embedded = wanted->desc->bytes || wanted->pixels,
        .object_space = wanted->content == VENEER_CONTENT_OBJECT_NORMALS,
        .directx_green = wanted->desc->directx_green,
        .model = wanted->model,
        .mesh = wanted->triangles ? mesh_lend(wanted->triangles) : (veneer_mesh_data){0},
        .uv_set = wanted->desc->uv_set,
    };
    veneer_error warning;
    bool has_warning = caller->inspect_normal_map(caller->user, &map, &warning);
    return has_warning ? memory_string(warning.message) : NULL;
}

static void find_mean(const image *picture, float mean[3]) {
    enum { SIDE = 16 };
    for (int i = 0; i < SIDE * SIDE; i++) {
        float rgba[4];
        image_get(picture, (2 * (i % SIDE) + 1) * picture->width / (2 * SIDE),
                  (2 * (i / SIDE) + 1) * picture->height / (2 * SIDE), rgba);
        for (int c = 0; c < 3; c++)
            mean[c] +=
                (picture->type == IMAGE_F32 ? rgba[c] : linear_from_srgb(rgba[c])) / (SIDE * SIDE);
    }
}

static bool build_chain(const image_levels *file, const texture_request *wanted, mipmap *chain,
                        veneer_error *error) {
    image remapped = {0};
    bool built = image_remap(file->levels, &wanted->desc->remap, &remapped, error);
    const mipmap_desc desc = {.content = wanted->content,
                              .directx_green = wanted->desc->directx_green,
                              .cutout = wanted->desc->cutout,
                              .premultiplied = file->premultiplied,
                              .own_levels = file->levels + 1,
                              .own_level_count = remapped.pixels ? 0 : file->count - 1};
    built = built && mipmap_build(remapped.pixels ? &remapped : file->levels, &desc, chain, error);
    image_free(&remapped);
    return built;
}

/* A UDIM tile is inspected without its mesh, since most of the mesh lies on other tiles. */
static char *inspect_tile(const image_request *request, const image *picture,
                          texture_request wanted, size_t tile) {
    texture_desc own = *wanted.desc;
    if (wanted.tiles.pattern) {
        own.file = wanted.tiles.tiles[tile].path;
        wanted = (texture_request){&own, .content = wanted.content};
    }
    return inspect(request->caller, picture, &wanted);
}

static bool add_tile(const image_request *request, const image_levels *file,
                     const texture_request *wanted, size_t index, texture_asset *made,
                     veneer_error *error) {
    /* The file's pixels may have other uses too, so signed normals are packed in a copy. */
    image_levels packed = {.count = 1};
    if (wanted->content >= VENEER_CONTENT_TANGENT_NORMALS &&
        image_has_signed_normals(file->levels)) {
        if (!image_convert(file->levels, IMAGE_F32, packed.levels, error))
            return false;
        image_pack_signed_normals(packed.levels);
        file = &packed;
    }
    made->has_own_levels |= file->count > 1;
    bool built = build_chain(file, wanted, &made->chains[index], error);
    if (built && !made->warning)
        made->warning = inspect_tile(request, file->levels, *wanted, index);
    image_levels_free(&packed);
    return built;
}

static bool make_texture(const image_request *request, const texture_image *read,
                         const image_use *use, veneer_error *error) {
    const texture_request *wanted = &use->wanted;
    texture_asset *made = memory_take(1, sizeof *made);
    made->label = memory_string(wanted->desc->file);
    made->tiled = wanted->tiles.count > 0;
    made->applies = true;
    if (wanted->desc->condition != USE_ALWAYS)
        judge_bump(read->tiles[0].levels, wanted->desc, made);
    for (size_t i = 0; i < wanted->tiles.count; i++) {
        int bit = wanted->tiles.tiles[i].number - UDIM_FIRST;
        made->tiles[bit / 32] |= 1u << bit % 32;
    }
    made->layout = read->layout;
    made->tile_count = wanted->tiles.count;
    made->cells = memory_take(made->tile_count, sizeof *made->cells);
    memcpy(made->cells, read->cells, made->tile_count * sizeof *made->cells);
    made->chain_count = made->applies ? read->count : 0;
    made->chains = memory_take(made->chain_count, sizeof *made->chains);
    for (size_t i = 0; i < made->chain_count; i++) {
        if (!add_tile(request, &read->tiles[i], wanted, i, made, error)) {
            destroy_texture(made);
            return fail_within(error, "%s", wanted->desc->file);
        }
    }
    find_mean(read->tiles[0].levels, made->mean);
    use->target->data = made;
    return true;
}

static bool decode(const task *self, veneer_error *error) {
    const image_request *request = self->input;
    const texture_request *first = &request->uses->wanted;
    image_levels lent = {.count = 1};
    if (first->pixels)
        lent.levels[0] = *(const image *)first->pixels->data;
    texture_image read = {0}, given = {&lent, .count = 1};
    bool made = true;
    for (const image_use *each = request->uses; made && each; each = each->next) {
        pthread_mutex_lock(&each->target->making);
        made = each->target->data ||
               ((first->pixels || read.count ||
                 texture_image_read(first->desc, &first->tiles, &read, error)) &&
                make_texture(request, first->pixels ? &given : &read, each, error));
        pthread_mutex_unlock(&each->target->making);
    }
    texture_image_free(&read);
    return made;
}

static size_t estimate_bytes(const texture_request *wanted) {
    const texture_desc *desc = wanted->desc;
    size_t sum = 0;
    for (size_t i = 0; i < wanted->tiles.count; i++)
        sum += image_estimate_bytes(wanted->tiles.tiles[i].path, NULL, 0);
    if (wanted->tiles.count)
        return sum;
    return wanted->pixels ? 0 : image_estimate_bytes(desc->file, desc->bytes, desc->size);
}

/* Reports the tiles to the caller, and returns a key that changes when any tile does. */
static file_key note_tiles(asset_loader *loader, const udim_set *set) {
    file_key all = {0};
    for (size_t i = 0; i < set->count; i++) {
        client_note_file(&loader->store->caller, set->tiles[i].path);
        file_key one = loader_file_key(loader, set->tiles[i].path);
        const uint64_t words[] = {
            (uint64_t)set->tiles[i].number, one.stamp.device,    one.stamp.inode, one.stamp.size,
            one.stamp.modified_ns,          one.stamp.changed_ns};
        for (size_t w = 0; w < COUNT_OF(words); w++)
            all.stamp.size = (all.stamp.size ^ words[w]) * 0x100000001b3u;
        all.only_for_loader |= one.only_for_loader;
    }
    return all;
}

static image_request *request_image(asset_loader *loader, const image_key *key,
                                    const texture_request *wanted) {
    size_t index = table_put(&loader->decodes, key, sizeof *key, loader->tasks.count);
    if (index == loader->tasks.count) {
        image_request *added = arena_take(&loader->memory, 1, sizeof *added);
        added->caller = &loader->store->caller.desc;
        source_location where = wanted->where;
        where.model = key->embedded ? NULL : where.model; /* the label names the model already */
        *ARRAY_PUSH(loader->tasks) =
            (task){.run = decode, .input = added, .cost = estimate_bytes(wanted), .where = where};
    }
    return (image_request *)loader->tasks.items[index].input;
}

asset *texture_request_asset(asset_loader *loader, const texture_request *wanted) {
    const texture_desc *desc = wanted->desc;
    struct {
        image_key source;
        uint64_t content, directx_green, cutout;
        texture_condition condition;
        texture_remap remap;
    } key = {{.embedded = desc->bytes}, wanted->content, desc->directx_green, desc->cutout,
             desc->condition,           desc->remap};
    if (wanted->pixels) {
        key.source.pixels_serial = wanted->pixels->serial;
    } else if (wanted->tiles.count) {
        key.source.file = note_tiles(loader, &wanted->tiles);
    } else if (!desc->bytes) {
        client_note_file(&loader->store->caller, desc->file);
        key.source.file = loader_file_key(loader, desc->file);
    }
    asset *target = assets_hold(&loader->store->cache, &key, sizeof key, destroy_texture);
    if (loader_first_request(loader, target) && !target->data) {
        image_request *request = request_image(loader, &key.source, wanted);
        image_use *use = arena_take(&loader->memory, 1, sizeof *use);
        *use = (image_use){target, *wanted, request->uses};
        request->uses = use;
    }
    return target;
}

void texture_announce(asset_loader *loader, const asset *held) {
    texture_asset *loaded = held->data;
    if (loaded->warning && loaded->announced_by != loader->serial)
        client_warn(&loader->store->caller, "%s", loaded->warning);
    loaded->announced_by = loader->serial;
}

static void destroy_pixels(void *picture) {
    image_free(picture);
    free(picture);
}

static bool check_pixels(const veneer_image *given, veneer_error *error) {
    if (given->width < 1 || given->height < 1 || given->width > LIMIT_IMAGE_SIDE ||
        given->height > LIMIT_IMAGE_SIDE)
        return fail(error, "it is %dx%d; the image size limit is 1 to %d pixels a side",
                    given->width, given->height, LIMIT_IMAGE_SIDE);
    if (given->channels < 1 || given->channels > 4 || given->type > VENEER_F32 || !given->pixels)
        return fail(error, "expected pixels of a known type, with 1 to 4 channels");
    size_t count = (size_t)given->width * (size_t)given->height * (size_t)given->channels;
    for (size_t i = 0; given->type == VENEER_F32 && i < count; i++)
        if (!isfinite(((const float *)given->pixels)[i]))
            return fail(error, "pixel %zu is not finite", i / (size_t)given->channels);
    return true;
}

asset *texture_add_pixels(asset_cache *cache, const veneer_image *pixels, veneer_error *error) {
    image copy = image_borrow(pixels);
    if (!check_pixels(pixels, error) || !image_allocate(&copy, error))
        return NULL;
    memcpy(copy.pixels, pixels->pixels,
           (size_t)copy.width * (size_t)copy.height * image_texel_bytes(&copy));
    return assets_add(cache, memcpy(memory_take(1, sizeof copy), &copy, sizeof copy),
                      destroy_pixels);
}
