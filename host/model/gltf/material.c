#include "model/gltf/reader.h"

#include <math.h>
#include <string.h>

/* OpenGL's names for what a sampler holds. */
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    LINEAR_MIPMAP_LINEAR = 9987,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

/* A material takes as much memory as this many values. */
enum { MATERIAL_WORK = 128 };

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

/* Leaves the file's number of the UV set in the texture. Returns the reference, if it is used. */
static const cJSON *read_texture(gltf *g, const cJSON *holder, const char *key, int role,
                                 model_material *material) {
    const cJSON *reference = gltf_member(g, holder, key, cJSON_Object);
    if (!reference || !gltf_require(g, reference, "index"))
        return NULL;
    const gltf_item *item = gltf_follow(g, reference, "index", GLTF_TEXTURES);
    gltf_item *picture = item ? gltf_follow(g, item->json, "source", GLTF_IMAGES) : NULL;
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

/* Meshes have two UV sets. One of a higher number takes the place of one that no texture uses. */
static void assign_uv_sets(gltf *g, model_material *material, uint32_t sets[2]) {
    bool taken[2] = {false, false};
    sets[0] = 0;
    sets[1] = 1;
    for (int role = 0; role < ROLE_COUNT; role++)
        if (material->roles[role].texture.file && material->roles[role].texture.uv_set < 2)
            taken[material->roles[role].texture.uv_set] = true;
    for (int role = 0; role < ROLE_COUNT; role++) {
        texture_desc *texture = &material->roles[role].texture;
        uint32_t wanted = (uint32_t)texture->uv_set;
        if (wanted < 2)
            continue;
        int slot = sets[0] == wanted || (sets[1] != wanted && !taken[0]) ? 0 : 1;
        if (sets[slot] != wanted && taken[slot]) {
            builder_warn(g->build, "textures on a material's third UV set are ignored");
            material->roles[role] = (role_value){0};
            continue;
        }
        sets[slot] = wanted;
        taken[slot] = true;
        texture->uv_set = slot;
    }
}

static void read_metallic_roughness(gltf *g, const cJSON *pbr, model_material *material) {
    float color[4] = {1, 1, 1, 1};
    gltf_numbers(g, pbr, "baseColorFactor", color, 4);
    material_state_color(material, VENEER_ROLE_BASE_COLOR, color);
    material_state_number(material, VENEER_ROLE_OPACITY, color[3]);
    material_state_number(material, VENEER_ROLE_METALLIC, gltf_number(g, pbr, "metallicFactor", 1));
    material_state_number(material, VENEER_ROLE_ROUGHNESS,
                          gltf_number(g, pbr, "roughnessFactor", 1));
    read_texture(g, pbr, "baseColorTexture", VENEER_ROLE_BASE_COLOR_MAP, material);
    read_texture(g, pbr, "metallicRoughnessTexture", VENEER_ROLE_METALLIC_MAP, material);
    material->roles[VENEER_ROLE_ROUGHNESS_MAP] = material->roles[VENEER_ROLE_METALLIC_MAP];
}

static void read_surface(gltf *g, const cJSON *json, model_material *material) {
    const cJSON *map = read_texture(g, json, "normalTexture", VENEER_ROLE_NORMAL_MAP, material);
    if (map)
        material_state_number(material, VENEER_ROLE_NORMAL_STRENGTH,
                              gltf_number(g, map, "scale", 1));
    map = read_texture(g, json, "occlusionTexture", VENEER_ROLE_OCCLUSION_MAP, material);
    if (map)
        material_state_number(material, VENEER_ROLE_OCCLUSION_STRENGTH,
                              gltf_number(g, map, "strength", 1));
    read_texture(g, json, "emissiveTexture", VENEER_ROLE_EMISSIVE_MAP, material);
    float emissive[3] = {0, 0, 0};
    gltf_numbers(g, json, "emissiveFactor", emissive, 3);
    float strength = gltf_number(g, gltf_extension(g, json, "KHR_materials_emissive_strength"),
                                 "emissiveStrength", 1);
    for (int i = 0; i < 3; i++)
        emissive[i] *= strength;
    material_state_color(material, VENEER_ROLE_EMISSIVE, emissive);
    if (gltf_extension(g, json, "KHR_materials_unlit"))
        material_state_number(material, VENEER_ROLE_UNLIT, 1);
}

static void read_layers(gltf *g, const cJSON *json, model_material *material) {
    const cJSON *specular = gltf_extension(g, json, "KHR_materials_specular");
    if (specular) {
        float color[3] = {1, 1, 1};
        gltf_numbers(g, specular, "specularColorFactor", color, 3);
        material_state_color(material, VENEER_ROLE_REFLECTANCE_COLOR, color);
        material_state_number(material, VENEER_ROLE_REFLECTANCE,
                              gltf_number(g, specular, "specularFactor", 1));
        read_texture(g, specular, "specularTexture", VENEER_ROLE_REFLECTANCE_MAP, material);
        read_texture(g, specular, "specularColorTexture", VENEER_ROLE_REFLECTANCE_COLOR_MAP,
                     material);
    }
    const cJSON *sheen = gltf_extension(g, json, "KHR_materials_sheen");
    if (sheen) {
        float color[3] = {0, 0, 0};
        gltf_numbers(g, sheen, "sheenColorFactor", color, 3);
        material_state_color(material, VENEER_ROLE_SHEEN, color);
        material_state_number(material, VENEER_ROLE_SHEEN_ROUGHNESS,
                              gltf_number(g, sheen, "sheenRoughnessFactor", 0));
        read_texture(g, sheen, "sheenColorTexture", VENEER_ROLE_SHEEN_MAP, material);
        read_texture(g, sheen, "sheenRoughnessTexture", VENEER_ROLE_SHEEN_ROUGHNESS_MAP, material);
    }
}

static render_state read_state(gltf *g, const cJSON *json) {
    render_state state = {.has_double_sided = true,
                          .has_alpha_mode = true,
                          .has_alpha_cutoff = true,
                          .double_sided = gltf_bool(g, json, "doubleSided"),
                          .alpha_cutoff = fmaxf(gltf_number(g, json, "alphaCutoff", 0.5f), 0)};
    const char *mode = gltf_string(g, json, "alphaMode", "OPAQUE");
    if (strcmp(mode, "MASK") == 0)
        state.alpha_mode = VENEER_ALPHA_MASK;
    else if (strcmp(mode, "BLEND") == 0)
        state.alpha_mode = VENEER_ALPHA_BLEND;
    else if (strcmp(mode, "OPAQUE") != 0)
        gltf_fail(g, json, "alphaMode is \"%s\"; expected OPAQUE, MASK or BLEND", mode);
    return state;
}

const gltf_item *gltf_read_material(gltf *g, const cJSON *primitive) {
    gltf_item *item = gltf_follow(g, primitive, "material", GLTF_MATERIALS);
    if (!item)
        item = &g->default_material;
    if (item->done || !gltf_spend(g, item->json, MATERIAL_WORK))
        return item;
    item->done = true;
    item->index = g->build->made->material_count;
    model_material *material =
        builder_add_material(g->build, gltf_string(g, item->json, "name", ""));
    read_metallic_roughness(g, gltf_member(g, item->json, "pbrMetallicRoughness", cJSON_Object),
                            material);
    read_surface(g, item->json, material);
    read_layers(g, item->json, material);
    material->state = read_state(g, item->json);
    assign_uv_sets(g, material, item->uv_sets);
    return item;
}
