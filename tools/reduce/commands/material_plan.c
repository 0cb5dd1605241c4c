#include "reduce/commands/material_plan.h"

/* The map that holds each role. Those that are not listed belong to the finish. */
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

/* BAKE_MAP_COUNT for a role of the finish. */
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

/* Leaves out the textures. A number that scales a texture of the same map means nothing without it,
 * and goes too. */
static model_material numbers_of(const model_material *source) {
    model_material numbers = *source;
    bool textured[BAKE_MAP_COUNT + 1] = {0};
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        textured[map_of(role)] |= is_textured(&source->roles[role]);
    textured[BAKE_MAP_COUNT] = false;
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        if (textured[map_of(role)] || is_textured(&source->roles[role]))
            numbers.roles[role] = (role_value){0};
    return numbers;
}

static model_material finish_of(const model_material *source, const material_use *use) {
    model_material finish = numbers_of(source);
    /* Without their maps, these factors would make all of the part clear, or thick. */
    if (is_textured(&source->roles[VENEER_ROLE_TRANSMISSION_MAP]))
        finish.roles[VENEER_ROLE_TRANSMISSION] = (role_value){0};
    if (is_textured(&source->roles[VENEER_ROLE_THICKNESS_MAP]))
        finish.roles[VENEER_ROLE_THICKNESS] = (role_value){0};
    finish.roles[VENEER_ROLE_THICKNESS].numbers[0] *= (float)use->scale;
    finish.roles[VENEER_ROLE_SPECULAR] = (role_value){0}; /* which glTF does not have */
    render_state state = source->state;
    finish.state.double_sided = state.has_double_sided && state.double_sided;
    finish.state.alpha_mode = state.has_alpha_mode ? state.alpha_mode : VENEER_ALPHA_OPAQUE;
    finish.state.has_double_sided = finish.state.has_alpha_mode = true;
    return finish;
}

static bool is_same_finish(const model_material *a, const model_material *b) {
    bool same = a->state.double_sided == b->state.double_sided &&
                a->state.alpha_mode == b->state.alpha_mode &&
                (a->state.alpha_mode != VENEER_ALPHA_MASK ||
                 a->state.alpha_cutoff == b->state.alpha_cutoff);
    for (uint32_t role = 0; same && role < ROLE_COUNT; role++)
        same = map_of(role) != BAKE_MAP_COUNT || is_same_number(&a->roles[role], &b->roles[role]);
    return same;
}

/* Returns the number of the finish among the plan's. */
static uint32_t add_finish(material_plan *plan, model_material finish) {
    for (uint32_t i = 0; i < plan->finish_count; i++)
        if (is_same_finish(&plan->finishes[i], &finish))
            return i;
    plan->finishes[plan->finish_count] = finish;
    return plan->finish_count++;
}

static void note_differences(material_plan *plan, const model_material *own,
                             const model_material *largest) {
    plan->sides_unstated |= !own->state.has_double_sided;
    for (uint32_t role = 0; role < ROLE_COUNT; role++) {
        if (map_of(role) == BAKE_MAP_COUNT)
            plan->drops_textures |= is_textured(&own->roles[role]);
        else if (!is_same_number(&own->roles[role], &largest->roles[role]))
            plan->varies[map_of(role)] = true;
    }
}

material_plan material_plan_make(const model *source, const material_use *uses, bool has_shader,
                                 arena *pool) {
    uint32_t count = source->material_count, largest = 0;
    for (uint32_t i = 0; i < count; i++)
        largest = uses[i].area > uses[largest].area ? i : largest;
    material_plan plan = {.shared = numbers_of(&source->materials[largest]),
                          .finishes = arena_take(pool, count, sizeof *plan.finishes),
                          .finish_of = arena_take(pool, count, sizeof *plan.finish_of)};
    add_finish(&plan, finish_of(&source->materials[largest], &uses[largest]));
    for (uint32_t i = 0; i < count; i++) {
        if (uses[i].area > 0) {
            note_differences(&plan, &source->materials[i], &source->materials[largest]);
            plan.finish_of[i] = add_finish(&plan, finish_of(&source->materials[i], &uses[i]));
        }
    }
    bool has_vertex_colors = false, transparent = false;
    for (uint32_t i = 0; i < source->part_count; i++)
        has_vertex_colors |= source->parts[i].triangles.colors != NULL;
    for (uint32_t i = 0; i < plan.finish_count; i++)
        transparent |= plan.finishes[i].state.alpha_mode != VENEER_ALPHA_OPAQUE;
    for (bake_map map = BAKE_COLOR; has_shader && map <= BAKE_EMISSIVE; map++)
        plan.varies[map] = true;
    plan.has_occlusion_map = plan.varies[BAKE_OCCLUSION];
    plan.varies[BAKE_NORMAL] = plan.varies[BAKE_OCCLUSION] = true;
    plan.varies[BAKE_COLOR] |= has_vertex_colors;
    /* A texture of the base colour holds opacity too. */
    plan.varies[BAKE_OPACITY] =
        transparent && (plan.varies[BAKE_OPACITY] || plan.varies[BAKE_COLOR]);
    plan.shared.state = (render_state){0};
    return plan;
}

model_material material_plan_complete(const material_plan *plan, uint32_t finish) {
    model_material complete = plan->finishes[finish];
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        if (map_of(role) != BAKE_MAP_COUNT)
            complete.roles[role] = plan->shared.roles[role];
    complete.state.double_sided |= plan->shared.state.double_sided;
    return complete;
}
