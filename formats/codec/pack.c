#include "codec/pack.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "codec/bc5_normals.h"
#include "image/mipmap.h"

#include <stb_dxt.h>
#include <veneer/plugin.h>

enum { BLOCK_SIDE = 4 };

size_t packed_block_bytes(packed_format format) {
    return format == PACKED_RGBA8 ? 4 : format == PACKED_BC1 || format == PACKED_BC4 ? 8 : 16;
}

static size_t blocks_along(packed_format format, int texels) {
    return (size_t)(format == PACKED_RGBA8 ? texels : (texels + BLOCK_SIDE - 1) / BLOCK_SIDE);
}

const char *packed_format_name(packed_format format) {
    static const char *const names[] = {"BC1", "BC3", "BC4", "BC5", "RGBA8"};
    return names[format];
}

packed_format packed_format_for(const image *picture, image_content content) {
    if (content == IMAGE_TANGENT_NORMALS)
        return PACKED_BC5;
    if (content == IMAGE_OBJECT_NORMALS)
        return PACKED_RGBA8;
    if (!image_is_opaque(picture))
        return PACKED_BC3;
    return content == IMAGE_DATA && picture->channels <= 2 ? PACKED_BC4 : PACKED_BC1;
}

typedef struct level_job {
    packed_format format;
    const image *level; /* RGBA, with 16 bits for normals and 8 for the rest */
    uint8_t *bytes;
} level_job;

/* Where texel `i` of a block starts among the level's values. A block that hangs over the edge
 * repeats the last row and column. */
static size_t value_index(const image *level, size_t column, size_t row, int i) {
    int x = (int)column * BLOCK_SIDE + i % BLOCK_SIDE, y = (int)row * BLOCK_SIDE + i / BLOCK_SIDE;
    x = x < level->width ? x : level->width - 1;
    y = y < level->height ? y : level->height - 1;
    return ((size_t)y * (size_t)level->width + (size_t)x) * 4;
}

static float signed_value(uint16_t value) {
    return (float)value * (2.0f / UINT16_MAX) - 1;
}

static void pack_tangent_normals(const image *level, size_t column, size_t row, uint8_t *block) {
    normal_block normals;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const uint16_t *texel =
            (const uint16_t *)level->pixels + value_index(level, column, row, i);
        normals.x[i] = signed_value(texel[0]);
        normals.y[i] = signed_value(texel[1]);
        normals.z[i] = signed_value(texel[2]);
    }
    bc5_pack_normals(&normals, block);
}

static void pack_object_normal(const image *level, size_t column, size_t row, uint8_t *texel) {
    float rgba[4];
    image_get(level, (int)column, (int)row, rgba);
    image_renormalise_texel(rgba);
    image_set(&(image){1, 1, 4, IMAGE_U8, texel}, 0, 0, rgba);
}

static void pack_colors(const level_job *job, size_t column, size_t row, uint8_t *block) {
    uint8_t texels[BLOCK_TEXELS][4], reds[BLOCK_TEXELS];
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        memcpy(texels[i], (uint8_t *)job->level->pixels + value_index(job->level, column, row, i),
               4);
        reds[i] = texels[i][0];
    }
    if (job->format == PACKED_BC4)
        stb_compress_bc4_block(block, reds);
    else
        stb_compress_dxt_block(block, *texels, job->format == PACKED_BC3, STB_DXT_HIGHQUAL);
}

static void pack_row(void *shared, size_t row) {
    const level_job *job = shared;
    size_t across = blocks_along(job->format, job->level->width);
    for (size_t column = 0; column < across; column++) {
        uint8_t *block = job->bytes + (row * across + column) * packed_block_bytes(job->format);
        if (job->format == PACKED_BC5)
            pack_tangent_normals(job->level, column, row, block);
        else if (job->format == PACKED_RGBA8)
            pack_object_normal(job->level, column, row, block);
        else
            pack_colors(job, column, row, block);
    }
}

static bool pack_levels(const mipmap *chain, packed_texture *packed, veneer_error *error) {
    packed_format format = packed->format;
    packed->level_count = chain->level_count;
    for (int i = 0; i < chain->level_count; i++)
        packed->offsets[i + 1] =
            packed->offsets[i] + blocks_along(format, chain->levels[i].width) *
                                     blocks_along(format, chain->levels[i].height) *
                                     packed_block_bytes(format);
    packed->bytes = memory_try(packed->offsets[chain->level_count], 1, error);
    for (int i = 0; packed->bytes && i < chain->level_count; i++)
        parallel_for(blocks_along(format, chain->levels[i].height), pack_row,
                     &(level_job){format, &chain->levels[i], packed->bytes + packed->offsets[i]});
    return packed->bytes != NULL;
}

bool texture_pack(const image *picture, image_content content, packed_texture *packed,
                  veneer_error *error) {
    *packed = (packed_texture){.format = packed_format_for(picture, content),
                               .srgb = content == IMAGE_COLOR,
                               .width = picture->width,
                               .height = picture->height};
    /* Normals are averaged as data and renormalised afterwards. With 8 bits, that would magnify the
     * rounding of the short averages. */
    image_type type = content == IMAGE_COLOR || content == IMAGE_DATA ? IMAGE_U8 : IMAGE_U16;
    const mipmap_desc desc = {.content = packed->srgb ? VENEER_CONTENT_COLOR : VENEER_CONTENT_DATA,
                              .cutout = packed->srgb && packed->format == PACKED_BC3};
    image converted = {0};
    mipmap chain = {0};
    bool done = (picture->type == type || image_convert(picture, type, &converted, error)) &&
                mipmap_build(converted.pixels ? &converted : picture, &desc, &chain, error);
    image_free(&converted);
    done = done && pack_levels(&chain, packed, error);
    mipmap_free(&chain);
    return done;
}
