#include "gltf_write/materials.h"

#include "base/udim.h"
#include "gltf/layers.h"
#include "gltf_write/textures.h"

#include <math.h>

/* The `pbr` plugin's defaults, where they are not glTF's. */
static const float DEFAULT_ROUGHNESS = 0.5f, DEFAULT_GLOSSINESS = 0.5f, DEFAULT_DEPTH = 0.04f;

static const texture_desc *texture_of(const model_material *material, int role) {
    const role_value *value = &material->roles[role];
    return value->stated && value->texture.file ? &value->texture : NULL;
}

static float number_of(const model_material *material, int role, float otherwise) {
    return material->roles[role].stated ? material->roles[role].numbers[0] : otherwise;
}

/* A map that is stated with no factor is meant as it is. */
static float factor_of(const model_material *material, int role, int map_role, float otherwise) {
    return number_of(material, role, texture_of(material, map_role) ? 1 : otherwise);
}

/* Returns the largest component. */
static float color_of(const model_material *material, int role, float otherwise, float color[3]) {
    for (int i = 0; i < 3; i++)
        color[i] =
            fmaxf(material->roles[role].stated ? material->roles[role].numbers[i] : otherwise, 0);
    return fmaxf(color[0], fmaxf(color[1], color[2]));
}

static float clamp_unit(float number) {
    return fminf(fmaxf(number, 0), 1);
}

static bool is_by_glossiness(const model_material *material) {
    const role_value *roles = material->roles;
    return (roles[VENEER_ROLE_GLOSSINESS].stated || roles[VENEER_ROLE_GLOSSINESS_MAP].stated) &&
           !roles[VENEER_ROLE_ROUGHNESS].stated && !roles[VENEER_ROLE_ROUGHNESS_MAP].stated;
}

static image_recipe base_color_recipe(const model_material *material) {
    bool is_opaque = material->state.alpha_mode == VENEER_ALPHA_OPAQUE;
    return (image_recipe){
        USE_BASE_COLOR,
        .sources = {texture_of(material, VENEER_ROLE_BASE_COLOR_MAP),
                    is_opaque ? NULL : texture_of(material, VENEER_ROLE_OPACITY_MAP)}};
}

static image_recipe roughness_metallic_recipe(const model_material *material) {
    image_recipe recipe = {USE_ROUGHNESS_METALLIC,
                           .sources = {texture_of(material, VENEER_ROLE_ROUGHNESS_MAP),
                                       texture_of(material, VENEER_ROLE_METALLIC_MAP)}};
    if (is_by_glossiness(material) && texture_of(material, VENEER_ROLE_GLOSSINESS_MAP)) {
        recipe.sources[0] = texture_of(material, VENEER_ROLE_GLOSSINESS_MAP);
        recipe.is_glossiness = true;
        recipe.amount = number_of(material, VENEER_ROLE_GLOSSINESS, 1);
    }
    /* Any blue will do for a dielectric, so the roughness map can be copied as it is. */
    if (!recipe.sources[1] && !recipe.is_glossiness &&
        number_of(material, VENEER_ROLE_METALLIC, 0) == 0)
        recipe.sources[1] = recipe.sources[0];
    return recipe;
}

static bool has_one_placement(image_recipe recipe) {
    return !recipe.sources[0] || !recipe.sources[1] ||
           is_same_placement(recipe.sources[0], recipe.sources[1]);
}

bool gltf_material_fits(const model_material *material) {
    bool fits = has_one_placement(base_color_recipe(material)) &&
                has_one_placement(roughness_metallic_recipe(material));
    arena scratch = {0};
    for (int role = 0; fits && role < ROLE_COUNT; role++) {
        const texture_desc *texture = texture_of(material, role);
        fits = !texture || (texture_transform_fits(texture) &&
                            (texture->bytes || !udim_path(&scratch, texture->file, UDIM_FIRST)));
    }
    arena_free(&scratch);
    return fits;
}

static void put_core(texture_writer *textures, text *json, const model_material *material) {
    float color[4] = {[3] = number_of(material, VENEER_ROLE_OPACITY, 1)};
    color_of(material, VENEER_ROLE_BASE_COLOR, 1, color);
    for (int i = 0; i < 4; i++)
        color[i] = clamp_unit(color[i]);
    const image_recipe base = base_color_recipe(material);
    const image_recipe packed = roughness_metallic_recipe(material);
    float metallic = factor_of(material, VENEER_ROLE_METALLIC, VENEER_ROLE_METALLIC_MAP, 0);
    float roughness = packed.is_glossiness ? 1
                      : is_by_glossiness(material)
                          ? 1 - number_of(material, VENEER_ROLE_GLOSSINESS, DEFAULT_GLOSSINESS)
                          : factor_of(material, VENEER_ROLE_ROUGHNESS, VENEER_ROLE_ROUGHNESS_MAP,
                                      DEFAULT_ROUGHNESS);
    put_json(json, "\"pbrMetallicRoughness\":{");
    put_floats(json, "baseColorFactor", color, 4);
    put_texture(textures, json, "baseColorTexture", &base, NULL, 0);
    put_json(json, "\"metallicFactor\":%.9g,\"roughnessFactor\":%.9g", clamp_unit(metallic),
             clamp_unit(roughness));
    put_texture(textures, json, "metallicRoughnessTexture", &packed, NULL, 0);
    text_add(json, "}");
}

static void put_normal_map(texture_writer *textures, text *json, const model_material *material) {
    image_recipe recipe = {USE_NORMALS, .sources = {texture_of(material, VENEER_ROLE_NORMAL_MAP)}};
    float strength = number_of(material, VENEER_ROLE_NORMAL_STRENGTH, 1);
    if (!recipe.sources[0]) {
        float depth = material->roles[VENEER_ROLE_HEIGHT_MAP].numbers[0];
        recipe = (image_recipe){USE_HEIGHTS,
                                {texture_of(material, VENEER_ROLE_HEIGHT_MAP)},
                                .amount = strength * (depth != 0 ? depth : DEFAULT_DEPTH)};
        strength = 1;
    }
    put_texture(textures, json, "normalTexture", &recipe, "scale", strength);
}

static void put_emission(texture_writer *textures, text *json, text *extensions,
                         const model_material *material) {
    const image_recipe recipe = {USE_COLOR,
                                 .sources = {texture_of(material, VENEER_ROLE_EMISSIVE_MAP)}};
    float color[3],
        peak = color_of(material, VENEER_ROLE_EMISSIVE, recipe.sources[0] ? 1 : 0, color);
    if (peak == 0)
        return;
    float scale = put_texture(textures, json, "emissiveTexture", &recipe, NULL, 0);
    float strength = fmaxf(peak * scale, 1);
    for (int i = 0; i < 3; i++)
        color[i] = clamp_unit(color[i] * scale / strength);
    put_floats(json, "emissiveFactor", color, 3);
    if (strength > 1) {
        document_use_extension(textures->out, extensions, "KHR_materials_emissive_strength");
        text_add(extensions, "{\"emissiveStrength\":%.9g}", strength);
    }
}

/* The value of a number or colour member. Its map, if it has one, has the next role. */
static float member_value(const model_material *material, const gltf_layer_member *member,
                          float value[3]) {
    bool has_map_alone =
        member[1].key && member[1].role == member->role + 1 && texture_of(material, member[1].role);
    float otherwise = has_map_alone                                 ? 1
                      : member->role == VENEER_ROLE_SHEEN_ROUGHNESS ? DEFAULT_ROUGHNESS
                                                                    : member->fallback;
    if (member->kind == GLTF_LAYER_COLOR)
        return color_of(material, member->role, otherwise, value);
    return value[0] = value[1] = value[2] = number_of(material, member->role, otherwise);
}

/* A layer whose first member starts at zero shows only if that is raised. Any member can change the
 * other layers. */
static bool layer_shows(const model_material *material, const gltf_layer *layer) {
    float value[3];
    if (layer->members[0].fallback == 0)
        return member_value(material, &layer->members[0], value) > 0;
    for (const gltf_layer_member *member = layer->members; member->key; member++) {
        if (member->kind == GLTF_LAYER_TEXTURE) {
            if (texture_of(material, member->role))
                return true;
            continue;
        }
        member_value(material, member, value);
        if (value[0] != member->fallback || value[1] != value[0] || value[2] != value[0])
            return true;
    }
    return false;
}

static void put_member_texture(texture_writer *textures, text *json, const model_material *material,
                               const gltf_layer_member *member) {
    int role = member->role;
    bool is_normals = role == VENEER_ROLE_CLEARCOAT_NORMAL_MAP;
    bool is_color = role == VENEER_ROLE_REFLECTANCE_COLOR_MAP || role == VENEER_ROLE_SHEEN_MAP ||
                    role == VENEER_ROLE_DIFFUSE_TRANSMISSION_COLOR_MAP;
    const image_recipe recipe = {is_normals ? USE_NORMALS
                                 : is_color ? USE_COLOR
                                            : USE_DATA,
                                 .sources = {texture_of(material, role)}};
    put_texture(textures, json, member->key, &recipe, is_normals ? "scale" : NULL,
                number_of(material, VENEER_ROLE_CLEARCOAT_NORMAL_STRENGTH, 1));
}

static void put_layer(texture_writer *textures, text *extensions, const model_material *material,
                      const gltf_layer *layer) {
    document_use_extension(textures->out, extensions, layer->name);
    text_add(extensions, "{");
    for (const gltf_layer_member *member = layer->members; member->key; member++) {
        if (member->kind == GLTF_LAYER_TEXTURE) {
            put_member_texture(textures, extensions, material, member);
            continue;
        }
        float value[3];
        member_value(material, member, value);
        /* An index of refraction is 0, or at least 1. A clear volume states no distance. */
        if (member->role == VENEER_ROLE_IOR && value[0] > 0)
            value[0] = fmaxf(value[0], 1);
        if (member->kind == GLTF_LAYER_COLOR)
            put_floats(extensions, member->key, value, 3);
        else if (member->role != VENEER_ROLE_ATTENUATION_DISTANCE || value[0] > 0)
            put_json(extensions, "\"%s\":%.9g", member->key, value[0]);
    }
    text_add(extensions, "}");
}

static void put_state(text *json, const render_state *state) {
    if (state->alpha_mode == VENEER_ALPHA_BLEND)
        put_json(json, "\"alphaMode\":\"BLEND\"");
    if (state->alpha_mode == VENEER_ALPHA_MASK)
        put_json(json, "\"alphaMode\":\"MASK\",\"alphaCutoff\":%.9g",
                 state->alpha_cutoff > 0 || state->has_alpha_cutoff ? state->alpha_cutoff : 0.5f);
    if (state->double_sided)
        put_json(json, "\"doubleSided\":true");
}

static text material_json(texture_writer *textures, const model_material *material) {
    text json = {0}, extensions = {0};
    put_name(&json, material->name);
    put_core(textures, &json, material);
    put_state(&json, &material->state);
    if (number_of(material, VENEER_ROLE_UNLIT, 0) != 0) {
        document_use_extension(textures->out, &extensions, "KHR_materials_unlit");
        text_add(&extensions, "{}");
    } else {
        put_normal_map(textures, &json, material);
        const image_recipe occlusion = {
            USE_DATA, .sources = {texture_of(material, VENEER_ROLE_OCCLUSION_MAP)}};
        put_texture(textures, &json, "occlusionTexture", &occlusion, "strength",
                    clamp_unit(number_of(material, VENEER_ROLE_OCCLUSION_STRENGTH, 1)));
        put_emission(textures, &json, &extensions, material);
        for (const gltf_layer *layer = gltf_layers; layer->name; layer++)
            if (layer_shows(material, layer))
                put_layer(textures, &extensions, material, layer);
    }
    put_object(&json, "extensions", &extensions);
    return json;
}

void write_materials(document *self) {
    const model *source = self->source;
    texture_writer textures = {.out = self, .is_planning = true};
    for (uint32_t i = 0; i < source->material_count; i++) {
        text unused = material_json(&textures, &source->materials[i]);
        text_free(&unused);
    }
    textures_make_images(&textures);
    textures.is_planning = false;
    for (uint32_t i = 0; i < source->material_count; i++) {
        text json = material_json(&textures, &source->materials[i]);
        document_add(self, LIST_MATERIALS, &json);
    }
    textures_free(&textures);
}
