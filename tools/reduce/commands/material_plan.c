#include "reduce/commands/material_plan.h"

/* A material that covers this much of the surface gives its clearcoat, sheen and so on to all. */
static const double DOMINANT_SHARE = 0.8;

/* The map that holds each role. Those that are not listed are layers, which no map holds. */
static const struct {
    uint32_t role;
    bake_map map;
} baked_roles[] = {
    {VENEER_ROLE_BASE_COLOR, BAKE_COLOR},        {VENEER_ROLE_BASE_COLOR_MAP, BAKE_COLOR},
    {VENEER_ROLE_OPACITY, BAKE_OPACITY},         {VENEER_ROLE_OPACITY_MAP, BAKE_OPACITY},
    {VENEER_ROLE_NORMAL_MAP, BAKE_NORMAL},       {VENEER_ROLE_NORMAL_STRENGTH, BAKE_NORMAL},
    {VENEER_ROLE_HEIGHT_MAP, BAKE_NORMAL},       {VENEER_ROLE_METALLIC, BAKE_METALLIC},
    {VENEER_ROLE_METALLIC_MAP, BAKE_METALLIC},   {VENEER_ROLE_ROUGHNESS, BAKE_ROUGHNESS},
    {VENEER_ROLE_ROUGHNESS_MAP, BAKE_ROUGHNESS}, {VENEER_ROLE_SHININESS, BAKE_ROUGHNESS},
    {VENEER_ROLE_GLOSSINESS, BAKE_ROUGHNESS},    {VENEER_ROLE_GLOSSINESS_MAP, BAKE_ROUGHNESS},
    {VENEER_ROLE_OCCLUSION_MAP, BAKE_OCCLUSION}, {VENEER_ROLE_OCCLUSION_STRENGTH, BAKE_OCCLUSION},
    {VENEER_ROLE_EMISSIVE, BAKE_EMISSIVE},       {VENEER_ROLE_EMISSIVE_MAP, BAKE_EMISSIVE},
};

/* BAKE_MAP_COUNT for a layer. */
static bake_map map_of(uint32_t role) {
    for (size_t i = 0; i < COUNT_OF(baked_roles); i++)
        if (baked_roles[i].role == role)
            return baked_roles[i].map;
    return BAKE_MAP_COUNT;
}

static bool is_textured(const role_value *value) {
    return value->stated && value->texture.file;
}

static bool is_same_number(const role_value *a, const role_value *b) {
    bool same = !is_textured(a) && !is_textured(b) && a->stated == b->stated;
    for (size_t i = 0; same && a->stated && i < COUNT_OF(a->numbers); i++)
        same = a->numbers[i] == b->numbers[i];
    return same;
}

static bool is_transparent(const model_material *material) {
    return material->state.has_alpha_mode && material->state.alpha_mode != VENEER_ALPHA_OPAQUE;
}

/* Notes how a material differs from the main one. */
static void compare_material(const model_material *own, const model_material *main_material,
                             material_plan *plan) {
    for (uint32_t role = 0; role < ROLE_COUNT; role++) {
        if (is_same_number(&own->roles[role], &main_material->roles[role]))
            continue;
        if (map_of(role) == BAKE_MAP_COUNT)
            plan->dropped_layers = true;
        else
            plan->varies[map_of(role)] = true;
    }
    plan->material.state.double_sided |= own->state.has_double_sided && own->state.double_sided;
}

/* A number that scales a texture means nothing without it, so it goes too. */
static void drop_textures(model_material *material) {
    bool textured[BAKE_MAP_COUNT + 1] = {0};
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        textured[map_of(role)] |= is_textured(&material->roles[role]);
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        if (textured[map_of(role)])
            material->roles[role] = (role_value){0};
}

material_plan material_plan_make(const model *source, const double *material_areas,
                                 bool has_shader) {
    uint32_t largest = 0;
    double area = 0;
    for (uint32_t i = 0; i < source->material_count; i++) {
        largest = material_areas[i] > material_areas[largest] ? i : largest;
        area += material_areas[i];
    }
    const model_material *main_material = &source->materials[largest];
    material_plan plan = {.material = *main_material};
    plan.material.state = (render_state){.has_double_sided = true};
    bool transparent = false;
    for (uint32_t i = 0; i < source->material_count; i++) {
        if (material_areas[i] > 0) {
            compare_material(&source->materials[i], main_material, &plan);
            transparent |= is_transparent(&source->materials[i]);
        }
    }
    for (uint32_t i = 0; i < source->part_count; i++)
        plan.varies[BAKE_COLOR] |= source->parts[i].triangles.colors != NULL;
    for (bake_map map = BAKE_COLOR; has_shader && map <= BAKE_EMISSIVE; map++)
        plan.varies[map] = true;
    plan.has_occlusion_map = plan.varies[BAKE_OCCLUSION];
    plan.varies[BAKE_NORMAL] = plan.varies[BAKE_OCCLUSION] = true;
    plan.varies[BAKE_OPACITY] = transparent;
    drop_textures(&plan.material);
    bool keeps_layers = !plan.dropped_layers || material_areas[largest] >= DOMINANT_SHARE * area;
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        if (map_of(role) == BAKE_OPACITY || (map_of(role) == BAKE_MAP_COUNT && !keeps_layers))
            plan.material.roles[role] = (role_value){0};
    return plan;
}
