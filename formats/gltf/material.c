#include "gltf/reader.h"

#include <math.h>
#include <string.h>

/* A material takes as much memory as this many values. */
enum { MATERIAL_WORK = 256 };

/* A mesh holds two UV sets. A set with a higher number takes the place of one that no texture
 * uses. */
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

static void read_base_color(gltf *g, const cJSON *holder, const char *key,
                            model_material *material) {
    float color[4] = {1, 1, 1, 1};
    gltf_numbers(g, holder, key, color, 4);
    material_state_color(material, VENEER_ROLE_BASE_COLOR, color);
    material_state_number(material, VENEER_ROLE_OPACITY, color[3]);
}

static void read_metallic_roughness(gltf *g, const cJSON *pbr, model_material *material) {
    read_base_color(g, pbr, "baseColorFactor", material);
    material_state_number(material, VENEER_ROLE_METALLIC, gltf_number(g, pbr, "metallicFactor", 1));
    material_state_number(material, VENEER_ROLE_ROUGHNESS,
                          gltf_number(g, pbr, "roughnessFactor", 1));
    gltf_read_texture(g, pbr, "baseColorTexture", VENEER_ROLE_BASE_COLOR_MAP, material);
    gltf_read_texture(g, pbr, "metallicRoughnessTexture", VENEER_ROLE_METALLIC_MAP, material);
    material->roles[VENEER_ROLE_ROUGHNESS_MAP] = material->roles[VENEER_ROLE_METALLIC_MAP];
}

/* It is a dielectric whose reflectance is the specular colour, as KHR_materials_ior explains. */
static void read_specular_glossiness(gltf *g, const cJSON *pbr, model_material *material) {
    read_base_color(g, pbr, "diffuseFactor", material);
    gltf_read_texture(g, pbr, "diffuseTexture", VENEER_ROLE_BASE_COLOR_MAP, material);
    material_state_number(material, VENEER_ROLE_METALLIC, 0);
    material_state_number(material, VENEER_ROLE_IOR, 0);
    float specular[3] = {1, 1, 1}, glossiness = gltf_number(g, pbr, "glossinessFactor", 1);
    gltf_numbers(g, pbr, "specularFactor", specular, 3);
    material_state_color(material, VENEER_ROLE_REFLECTANCE_COLOR, specular);
    if (gltf_read_texture(g, pbr, "specularGlossinessTexture", VENEER_ROLE_GLOSSINESS_MAP,
                          material)) {
        material->roles[VENEER_ROLE_REFLECTANCE_COLOR_MAP] =
            material->roles[VENEER_ROLE_GLOSSINESS_MAP];
        material_state_number(material, VENEER_ROLE_GLOSSINESS, glossiness);
    } else {
        material_state_number(material, VENEER_ROLE_ROUGHNESS, 1 - glossiness);
    }
}

static void read_surface(gltf *g, const cJSON *json, model_material *material) {
    const cJSON *map =
        gltf_read_texture(g, json, "normalTexture", VENEER_ROLE_NORMAL_MAP, material);
    if (map)
        material_state_number(material, VENEER_ROLE_NORMAL_STRENGTH,
                              gltf_number(g, map, "scale", 1));
    map = gltf_read_texture(g, json, "occlusionTexture", VENEER_ROLE_OCCLUSION_MAP, material);
    if (map)
        material_state_number(material, VENEER_ROLE_OCCLUSION_STRENGTH,
                              gltf_number(g, map, "strength", 1));
    gltf_read_texture(g, json, "emissiveTexture", VENEER_ROLE_EMISSIVE_MAP, material);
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
    material->is_default = item == &g->default_material;
    const cJSON *older = gltf_extension(g, item->json, "KHR_materials_pbrSpecularGlossiness");
    if (older)
        read_specular_glossiness(g, older, material);
    else
        read_metallic_roughness(g, gltf_member(g, item->json, "pbrMetallicRoughness", cJSON_Object),
                                material);
    read_surface(g, item->json, material);
    gltf_read_layers(g, item->json, material);
    material->state = read_state(g, item->json);
    assign_uv_sets(g, material, item->uv_sets);
    return item;
}

void gltf_read_variant_names(gltf *g) {
    model *made = g->build->made;
    made->variant_count = g->lists[GLTF_VARIANTS].count;
    made->variants = arena_take(&made->memory, made->variant_count, sizeof *made->variants);
    for (uint32_t i = 0; i < made->variant_count; i++)
        made->variants[i] = arena_string(
            &made->memory, gltf_string(g, g->lists[GLTF_VARIANTS].items[i].json, "name", ""));
}

void gltf_read_variants(gltf *g, const cJSON *primitive, model_part *part) {
    const uint32_t *uv_sets = gltf_read_material(g, primitive)->uv_sets;
    const cJSON *extension = gltf_extension(g, primitive, "KHR_materials_variants");
    ARRAY(model_mapping) found = {0};
    for (const cJSON *mapping = gltf_first(g, extension, "mappings", cJSON_Array);
         mapping && gltf_require(g, mapping, "material"); mapping = mapping->next) {
        const gltf_item *material = gltf_read_material(g, mapping);
        if (memcmp(material->uv_sets, uv_sets, sizeof material->uv_sets) != 0)
            builder_warn(g->build, "variants read the two UV sets of the default material");
        for (const cJSON *index = gltf_first(g, mapping, "variants", cJSON_Array);
             index && gltf_spend(g, index, 2); index = index->next) {
            const gltf_item *variant = gltf_item_at(g, index, GLTF_VARIANTS);
            if (variant)
                *ARRAY_PUSH(found) =
                    (model_mapping){gltf_index_of(g, variant, GLTF_VARIANTS), material->index};
        }
    }
    model_mapping *kept = arena_take(&g->build->made->memory, found.count, sizeof *kept);
    for (size_t i = 0; i < found.count; i++)
        kept[i] = found.items[i];
    part->mappings = kept;
    part->mapping_count = (uint32_t)found.count;
    free(found.items);
}
