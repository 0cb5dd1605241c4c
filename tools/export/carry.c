#include "export/carry.h"

#include "base/udim.h"
#include "gltf_write/materials.h"

/* The one plugin whose parameters mean just what glTF's do. */
static bool is_pbr(const surface_list *list, uint32_t material) {
    return strcmp(veneer_describe_material(list->scene, material).plugin, "pbr") == 0;
}

static void take_tile(arena *pool, role_value *role, int tile) {
    const udim_set set = udim_find(pool, role->texture.file);
    role->texture.file = NULL;
    for (size_t i = 0; i < set.count; i++)
        if (set.tiles[i].number == tile)
            role->texture.file = set.tiles[i].path;
    if (!role->texture.file)
        *role = (role_value){0};
}

/* The writer takes the depth of a height map as that role's number. */
static void take_depth(const surface_list *list, uint32_t material, role_value *height) {
    for (uint32_t i = 0; i < veneer_describe_material(list->scene, material).param_count; i++) {
        const veneer_param_info param = veneer_describe_param(list->scene, material, i);
        if (strcmp(param.name, "depth") == 0)
            height->numbers[0] = param.numbers[0];
    }
    if (height->numbers[0] == 0)
        *height = (role_value){0};
}

model_material carry_material(surface_list *list, uint32_t scene_material, int tile) {
    const material_contents *given = &list->contents.materials[scene_material];
    model_material carried = given->by_role;
    for (const texture_contents *each = given->textures;
         each < given->textures + given->texture_count; each++)
        if (each->tiled && each->role != VENEER_ROLE_NONE && each->role < ROLE_COUNT)
            take_tile(&list->memory, &carried.roles[each->role], tile);
    if (carried.roles[VENEER_ROLE_HEIGHT_MAP].stated)
        take_depth(list, scene_material, &carried.roles[VENEER_ROLE_HEIGHT_MAP]);
    return carried;
}

bool carries_whole(const surface_list *list, uint32_t scene_material, const model_material *carried,
                   look_mode *mode) {
    const material_contents *given = &list->contents.materials[scene_material];
    *mode = LOOK_SURFACE;
    if (!is_pbr(list, scene_material) || given->has_vertex_step || !gltf_material_fits(carried))
        return false;
    bool has_detail_map = false;
    for (uint32_t i = 0; i < given->texture_count; i++) {
        if (given->textures[i].role != VENEER_ROLE_NONE)
            continue;
        if (strcmp(given->textures[i].param, "detail_normal") != 0)
            return false;
        has_detail_map = true;
    }
    /* If the mesh has to be unwrapped, the textures that are kept move to the second UV set. */
    if (has_detail_map && !material_has_textures(carried, 1))
        *mode = LOOK_NORMAL_ONLY;
    return !has_detail_map;
}

static bool is_layer_role(int role) {
    return role >= VENEER_ROLE_REFLECTANCE && role != VENEER_ROLE_GLOSSINESS &&
           role != VENEER_ROLE_GLOSSINESS_MAP;
}

static bool is_replaced(int role, look_mode mode) {
    if (mode == LOOK_NORMAL_ONLY)
        return role == VENEER_ROLE_NORMAL_MAP || role == VENEER_ROLE_NORMAL_STRENGTH ||
               role == VENEER_ROLE_HEIGHT_MAP;
    return mode == LOOK_LIT || (!is_layer_role(role) && role != VENEER_ROLE_UNLIT);
}

void carry_only_the_rest(model_material *carried, look_mode mode) {
    model_material *alone = memory_take(1, sizeof *alone);
    for (int role = 0; role < ROLE_COUNT; role++) {
        alone->roles[role] = carried->roles[role];
        if (is_replaced(role, mode) || !gltf_material_fits(alone))
            carried->roles[role] = (role_value){0};
        alone->roles[role] = (role_value){0};
    }
    free(alone);
    if (mode == LOOK_LIT)
        carried->roles[VENEER_ROLE_UNLIT] = (role_value){.stated = true, .numbers = {1}};
}

bool material_has_textures(const model_material *material, int uv_set) {
    for (int role = 0; role < ROLE_COUNT; role++)
        if (material->roles[role].texture.file && material->roles[role].texture.uv_set == uv_set)
            return true;
    return false;
}

bool material_has_layers(const model_material *material) {
    static const int roles[] = {VENEER_ROLE_SHEEN,        VENEER_ROLE_CLEARCOAT,
                                VENEER_ROLE_IRIDESCENCE,  VENEER_ROLE_ANISOTROPY,
                                VENEER_ROLE_TRANSMISSION, VENEER_ROLE_DIFFUSE_TRANSMISSION};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const role_value *factor = &material->roles[roles[i]];
        if (factor->numbers[0] + factor->numbers[1] + factor->numbers[2] > 0)
            return true;
    }
    return false;
}
