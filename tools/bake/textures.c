#include "bake/textures.h"

#include "base/parallel.h"
#include "base/text.h"
#include "base/udim.h"
#include "image/classify.h"
#include "image/remap.h"
#include "image/signed_normals.h"

struct texture {
    const texture_desc *desc;
    uint32_t content;
    bool applies;
    veneer_error failure; /* its cause is zero if there was none */
    udim_set set;         /* with no pattern for a single image */
    mipmap *chains;       /* one, or one for each tile */
    size_t chain_count;
    arena memory;
};

const texture *texture_cache_request(texture_cache *cache, const texture_desc *desc,
                                     uint32_t content) {
    text key = {0};
    text_add(&key, "%p %u %d %d %d %d %a %a %s", desc->bytes, content, desc->directx_green,
             desc->cutout, desc->condition, desc->remap.channel, desc->remap.base,
             desc->remap.gain_over_one, desc->file);
    size_t number = table_put(&cache->numbers, key.bytes, key.size, cache->textures.count);
    text_free(&key);
    if (number == cache->textures.count) {
        texture *added = memory_take(1, sizeof *added);
        *added = (texture){.desc = desc, .content = content};
        *ARRAY_PUSH(cache->textures) = added;
    }
    return cache->textures.items[number];
}

static bool meets_condition(const image *picture, const texture_desc *desc) {
    if (desc->condition == USE_ALWAYS)
        return true;
    bump_kind kind = image_classify_bump(picture);
    /* A height that is read from one channel may lie beside any colours. */
    if (kind == BUMP_NEITHER && desc->remap.channel != CHANNEL_OF_ROLE)
        kind = BUMP_HEIGHTS;
    return kind == (desc->condition == USE_IF_GREY ? BUMP_HEIGHTS : BUMP_NORMALS);
}

static bool decode_image(texture *made, size_t tile) {
    const texture_desc *desc = made->desc;
    veneer_error *error = &made->failure;
    const char *path = made->set.count ? made->set.tiles[tile].path : desc->file;
    image picture = {0}, remapped = {0};
    bool done = desc->bytes ? image_decode(desc->bytes, desc->size, path, &picture, error)
                            : image_load(path, &picture, error);
    if (done && made->content == VENEER_CONTENT_TANGENT_NORMALS &&
        image_has_signed_normals(&picture))
        image_pack_signed_normals(&picture);
    done = done && (tile > 0 || meets_condition(&picture, desc)) &&
           image_remap(&picture, &desc->remap, &remapped, error) &&
           mipmap_build(remapped.pixels ? &remapped : &picture,
                        &(mipmap_desc){.content = made->content,
                                       .directx_green = desc->directx_green,
                                       .cutout = desc->cutout},
                        &made->chains[tile], error);
    image_free(&picture);
    image_free(&remapped);
    return done;
}

static void decode_texture(void *shared, size_t number) {
    texture *made = ((texture **)shared)[number];
    if (!made->desc->bytes)
        made->set = udim_find(&made->memory, made->desc->file);
    made->chain_count = made->set.count ? made->set.count : 1;
    made->chains = arena_take(&made->memory, made->chain_count, sizeof *made->chains);
    made->applies = true;
    for (size_t i = 0; made->applies && i < made->chain_count; i++)
        made->applies = decode_image(made, i);
}

void texture_cache_decode(texture_cache *cache) {
    parallel_for(cache->textures.count, decode_texture, (void *)cache->textures.items);
}

void texture_cache_free(texture_cache *cache) {
    for (size_t i = 0; i < cache->textures.count; i++) {
        texture *each = cache->textures.items[i];
        for (size_t tile = 0; tile < each->chain_count; tile++)
            mipmap_free(&each->chains[tile]);
        arena_free(&each->memory);
        free(each);
    }
    free((void *)cache->textures.items);
    table_free(&cache->numbers);
    *cache = (texture_cache){0};
}

const veneer_error *texture_failure(const texture *decoded) {
    return decoded->failure.cause ? &decoded->failure : NULL;
}

bool texture_applies(const texture *decoded) {
    return decoded->applies;
}

void texture_size(const texture *decoded, double size[2]) {
    size[0] = decoded->chains->levels->width;
    size[1] = decoded->chains->levels->height;
}

uv_area texture_transform(const texture_desc *desc, const uv_area *area) {
    uv_area moved = *area;
    for (int axis = 0; desc->transformed && axis < 2; axis++) {
        const float *row = desc->image_from_uv[axis];
        moved.centre[axis] = row[0] * area->centre[0] + row[1] * area->centre[1] + row[2];
        for (int side = 0; side < 2; side++)
            moved.sides[side][axis] = row[0] * area->sides[side][0] + row[1] * area->sides[side][1];
    }
    return moved;
}

void texture_read(const texture *decoded, const texture_desc *desc, const uv_area *area,
                  float rgba[4]) {
    if (!decoded->set.count) {
        filter_area(decoded->chains, desc, area, rgba);
        return;
    }
    int number = udim_number_at((float)area->centre[0], (float)area->centre[1]);
    for (size_t i = 0; i < decoded->set.count; i++) {
        if (decoded->set.tiles[i].number != number)
            continue;
        texture_desc within_tile = {.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
        uv_area moved = *area;
        int column = (number - UDIM_FIRST) % UDIM_COLUMNS,
            row = (number - UDIM_FIRST) / UDIM_COLUMNS;
        moved.centre[0] -= column;
        moved.centre[1] -= row;
        filter_area(&decoded->chains[i], &within_tile, &moved, rgba);
    }
}
