/* A reference to a texture: its image, sampler and transform. */
#include "gltf/reader.h"
#include "gltf/sampler.h"

#include <math.h>
#include <string.h>

static texture_wrap read_wrap(gltf *g, const cJSON *sampler, const char *key) {
    size_t wrap = gltf_size(g, sampler, key, REPEAT);
    if (wrap != REPEAT && wrap != CLAMP_TO_EDGE && wrap != MIRRORED_REPEAT)
        gltf_fail(g, sampler, "%s %zu is not one of glTF's", key, wrap);
    return wrap == REPEAT ? WRAP_REPEAT : wrap == CLAMP_TO_EDGE ? WRAP_CLAMP : WRAP_MIRROR;
}

static void read_sampler(gltf *g, const cJSON *sampler, texture_desc *texture) {
    texture->wrap[0] = read_wrap(g, sampler, "wrapS");
    texture->wrap[1] = read_wrap(g, sampler, "wrapT");
    texture->magnify_nearest = gltf_size(g, sampler, "magFilter", LINEAR) == NEAREST;
    size_t filter = gltf_size(g, sampler, "minFilter", LINEAR_MIPMAP_LINEAR);
    texture->minify_nearest =
        filter == NEAREST || filter == NEAREST_MIPMAP_NEAREST || filter == NEAREST_MIPMAP_LINEAR;
    if (filter == NEAREST || filter == LINEAR)
        texture->mips = MIPS_NONE;
    if (filter == NEAREST_MIPMAP_NEAREST || filter == LINEAR_MIPMAP_NEAREST)
        texture->mips = MIPS_NEAREST;
}

/* The extension's matrix, with V flipped before and after it. */
static void read_transform(gltf *g, const cJSON *transform, texture_desc *texture) {
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_numbers(g, transform, "offset", offset, 2);
    gltf_numbers(g, transform, "scale", scale, 2);
    float angle = gltf_number(g, transform, "rotation", 0), c = cosf(angle), s = sinf(angle);
    const float rows[2][3] = {{c * scale[0], -s * scale[1], s * scale[1] + offset[0]},
                              {s * scale[0], c * scale[1], 1 - c * scale[1] - offset[1]}};
    if (!all_finite(rows[0], 3) || !all_finite(rows[1], 3))
        gltf_fail(g, transform, "its numbers are too large");
    memcpy(texture->image_from_uv, rows, sizeof rows);
    texture->transformed = true;
}

/* Basis Universal comes last: it cannot be decoded, but the refusal says how to convert it. */
static gltf_item *choose_image(gltf *g, const cJSON *texture) {
    const cJSON *holders[] = {gltf_extension(g, texture, "EXT_texture_webp"),
                              gltf_extension(g, texture, "EXT_texture_avif"), texture,
                              gltf_extension(g, texture, "MSFT_texture_dds"),
                              gltf_extension(g, texture, "KHR_texture_basisu")};
    gltf_item *picture = NULL;
    for (size_t i = 0; !picture && i < COUNT_OF(holders); i++)
        picture = gltf_follow(g, holders[i], "source", GLTF_IMAGES);
    return picture;
}

const cJSON *gltf_read_texture(gltf *g, const cJSON *holder, const char *key, int role,
                               model_material *material) {
    const cJSON *reference = gltf_member(g, holder, key, cJSON_Object);
    if (!reference || !gltf_require(g, reference, "index"))
        return NULL;
    const gltf_item *item = gltf_follow(g, reference, "index", GLTF_TEXTURES);
    gltf_item *picture = item ? choose_image(g, item->json) : NULL;
    if (!picture) {
        builder_warn(g->build, "textures with no \"source\" image are ignored");
        return NULL;
    }
    texture_desc texture = {0};
    gltf_read_image(g, picture, &texture);
    const gltf_item *sampler = gltf_follow(g, item->json, "sampler", GLTF_SAMPLERS);
    read_sampler(g, sampler ? sampler->json : NULL, &texture);
    const cJSON *transform = gltf_extension(g, reference, "KHR_texture_transform");
    if (transform)
        read_transform(g, transform, &texture);
    size_t set = gltf_size(g, transform, "texCoord", gltf_size(g, reference, "texCoord", 0));
    texture.uv_set = set < INT32_MAX ? (int)set : INT32_MAX;
    material_state_texture(material, role, &texture);
    return reference;
}
