#include "obj/material.h"

#include <math.h>

static const float white[3] = {1, 1, 1}, black[3] = {0, 0, 0};

static bool is_black(const mtl_entry *given, int which) {
    const float *rgb = given->values[which];
    return given->has[which] && rgb[0] <= 0 && rgb[1] <= 0 && rgb[2] <= 0;
}

/* A black colour beside a map is a placeholder, whoever wrote it. */
static void state_color(const mtl_entry *given, int which, int map, int role, int map_role) {
    if (given->has[which])
        material_state_color(given->target, role, given->values[which]);
    if (!given->maps[map].texture.file)
        return;
    material_state_texture(given->target, map_role, &given->maps[map].texture);
    if (!given->has[which] || is_black(given, which) || given->maps_replace_colors)
        material_state_color(given->target, role, white);
}

static void state_scalar_map(const mtl_entry *given, int map, int role, int map_role) {
    if (given->maps[map].texture.file) {
        material_state_number(given->target, role, 1);
        material_state_texture(given->target, map_role, &given->maps[map].texture);
    }
}

/* Blender puts its roughness and metalness into statements that meant something else. */
static void state_blender_finish(const mtl_entry *given) {
    if (given->has[NS])
        material_state_number(given->target, VENEER_ROLE_ROUGHNESS,
                              1 - sqrt(fmax(given->values[NS][0], 0) / 1000));
    if (given->has[KA] && (given->values[ILLUM][0] == 3 || given->values[ILLUM][0] == 6))
        material_state_number(given->target, VENEER_ROLE_METALLIC, given->values[KA][0]);
    state_scalar_map(given, MAP_NS, VENEER_ROLE_ROUGHNESS, VENEER_ROLE_ROUGHNESS_MAP);
    state_scalar_map(given, REFL, VENEER_ROLE_METALLIC, VENEER_ROLE_METALLIC_MAP);
}

static void state_finish(const mtl_entry *given) {
    model_material *material = given->target;
    if (given->has[KS])
        material_state_color(material, VENEER_ROLE_SPECULAR, given->values[KS]);
    if (given->has[NS])
        material_state_shininess(material, given->values[NS][0]);
    if ((is_black(given, KS) && !given->maps[MAP_KS].texture.file) ||
        (given->has[ILLUM] && given->values[ILLUM][0] < 2)) {
        material_state_color(material, VENEER_ROLE_SPECULAR, black);
        material_state_number(material, VENEER_ROLE_ROUGHNESS, 1);
    } else if (given->by_blender) {
        state_blender_finish(given);
    }
    if (given->has[PR])
        material_state_number(material, VENEER_ROLE_ROUGHNESS, given->values[PR][0]);
    if (given->has[PM])
        material_state_number(material, VENEER_ROLE_METALLIC, given->values[PM][0]);
    state_scalar_map(given, MAP_PR, VENEER_ROLE_ROUGHNESS, VENEER_ROLE_ROUGHNESS_MAP);
    state_scalar_map(given, MAP_PM, VENEER_ROLE_METALLIC, VENEER_ROLE_METALLIC_MAP);
}

static void state_relief(const mtl_entry *given) {
    for (int map = NORM; map <= DISP; map++) {
        const mtl_map *bump = &given->maps[map];
        if (!bump->texture.file)
            continue;
        if (bump->has_strength && !given->target->roles[VENEER_ROLE_NORMAL_MAP].stated)
            material_state_number(given->target, VENEER_ROLE_NORMAL_STRENGTH, bump->strength);
        material_state_bump(given->target, &bump->texture);
    }
}

static void state_opacity(const mtl_entry *given) {
    /* Tr is 1 - d, except to the exporters that write "Tr 1" for opaque. */
    if (given->has[DISSOLVE])
        material_state_number(given->target, VENEER_ROLE_OPACITY, given->values[DISSOLVE][0]);
    else if (given->has[TR] && given->values[TR][0] < 1)
        material_state_number(given->target, VENEER_ROLE_OPACITY, 1 - given->values[TR][0]);
    if (given->maps[MAP_D].texture.file) {
        material_state_opacity_map(given->target, &given->maps[MAP_D].texture);
        if (is_black(given, DISSOLVE))
            material_state_number(given->target, VENEER_ROLE_OPACITY, 1);
    }
    material_infer_alpha_mode(given->target);
}

static bool is_set(const mtl_entry *given, int which) {
    return given->has[which] && !is_black(given, which);
}

/* Exocortex's extension. Blender writes all of it for every material, mostly as zeros. */
static void state_layers(const mtl_entry *given) {
    model_material *material = given->target;
    if (is_set(given, PS) || given->maps[MAP_PS].texture.file) {
        state_color(given, PS, MAP_PS, VENEER_ROLE_SHEEN, VENEER_ROLE_SHEEN_MAP);
        material_state_number(material, VENEER_ROLE_SHEEN_ROUGHNESS, 0.5);
    }
    if (is_set(given, PC)) {
        material_state_number(material, VENEER_ROLE_CLEARCOAT, given->values[PC][0]);
        material_state_number(material, VENEER_ROLE_CLEARCOAT_ROUGHNESS, given->values[PCR][0]);
    }
    if (is_set(given, ANISO)) {
        material_state_number(material, VENEER_ROLE_ANISOTROPY, given->values[ANISO][0]);
        material_state_number(material, VENEER_ROLE_ANISOTROPY_ROTATION,
                              2 * M_PI * given->values[ANISOR][0]);
    }
}

static bool is_grey(const float rgb[3]) {
    return rgb[0] == rgb[1] && rgb[1] == rgb[2];
}

/* Nearly every file has Ka, Ni and Tf, so they are named only where they would have shown. */
static void warn_of_the_rest(builder *build, const mtl_entry *given) {
    const float(*values)[3] = given->values;
    const mtl_map *maps = given->maps;
    bool refracts = values[ILLUM][0] == 6 || values[ILLUM][0] == 7;
    const struct {
        bool dropped;
        const char *keyword;
    } checks[] = {
        {!is_grey(values[KA]) && (values[KA][0] != values[KD][0] ||
                                  values[KA][1] != values[KD][1] || values[KA][2] != values[KD][2]),
         "Ka"},
        {!is_grey(values[TF]) ||
             (is_set(given, TF) && values[TF][0] < 1 && !given->has[DISSOLVE] && !given->has[TR]),
         "Tf"},
        {refracts && values[NI][0] > 1 && !given->by_blender, "Ni"},
        {maps[MAP_KA].texture.file && maps[MAP_KA].texture.file != maps[MAP_KD].texture.file,
         "map_Ka"},
        {maps[MAP_KS].texture.file, "map_Ks"},
        {maps[MAP_TR].texture.file && !maps[MAP_D].texture.file, "map_Tr"},
        {maps[MAP_NS].texture.file && !given->by_blender, "map_Ns"},
        {maps[REFL].texture.file && !given->by_blender, "refl"},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (checks[i].dropped)
            builder_warn(build, "\"%s\" is ignored", checks[i].keyword);
}

void mtl_state_material(builder *build, const mtl_entry *given) {
    state_color(given, KD, MAP_KD, VENEER_ROLE_BASE_COLOR, VENEER_ROLE_BASE_COLOR_MAP);
    state_color(given, KE, MAP_KE, VENEER_ROLE_EMISSIVE, VENEER_ROLE_EMISSIVE_MAP);
    state_finish(given);
    state_layers(given);
    state_relief(given);
    state_opacity(given);
    warn_of_the_rest(build, given);
}
