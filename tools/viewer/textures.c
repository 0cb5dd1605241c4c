#include "viewer/textures.h"

#include "base/descs.h"
#include "viewer/editor.h"

static const uint32_t roles[SLOT_COUNT] = {
    [SLOT_COLOR] = VENEER_ROLE_BASE_COLOR_MAP,    [SLOT_NORMAL] = VENEER_ROLE_NORMAL_MAP,
    [SLOT_ROUGHNESS] = VENEER_ROLE_ROUGHNESS_MAP, [SLOT_METALLIC] = VENEER_ROLE_METALLIC_MAP,
    [SLOT_OCCLUSION] = VENEER_ROLE_OCCLUSION_MAP, [SLOT_HEIGHT] = VENEER_ROLE_HEIGHT_MAP,
    [SLOT_EMISSIVE] = VENEER_ROLE_EMISSIVE_MAP,   [SLOT_OPACITY] = VENEER_ROLE_OPACITY_MAP,
};

const map_meaning *textures_meaning(viewer *view, const char *file) {
    named_map map = {.file = file};
    map_names_read(&view->scratch, &map, 1);
    return map.meaning;
}

char textures_fit(const map_meaning *meaning, const veneer_param *param) {
    for (map_slot slot = 0; meaning && slot < SLOT_COUNT; slot++)
        if (param->role == roles[slot])
            return meaning->fills[slot];
    return 0;
}

static void write_reading(cJSON *texture, const map_meaning *meaning, const veneer_param *param) {
    char channel = textures_fit(meaning, param);
    bool is_gloss = channel && meaning->is_gloss && param->role == VENEER_ROLE_ROUGHNESS_MAP;
    bool is_directx = meaning && meaning->green == NAMED_DIRECTX &&
                      param->content == VENEER_CONTENT_TANGENT_NORMALS;
    json_put(texture, "channel",
             channel && channel != '*' ? cJSON_CreateString((char[]){channel, 0}) : NULL);
    json_put(texture, "invert", is_gloss ? cJSON_CreateTrue() : NULL);
    json_put(texture, "green", is_directx ? cJSON_CreateString("directx") : NULL);
}

/* Whether this parameter is the factor that multiplies the map, and would darken or hide it. A
 * factor's role comes just before its map's. */
static bool dims(const veneer_param_info *factor, const veneer_param *map) {
    uint32_t role = factor->declared->role;
    return role + 1 == map->role &&
           (role == VENEER_ROLE_METALLIC || role == VENEER_ROLE_ROUGHNESS ||
            role == VENEER_ROLE_EMISSIVE) &&
           (!factor->is_set || factor->numbers[0] + factor->numbers[1] + factor->numbers[2] == 0);
}

/* With `meaning` NULL and `is_a_copy` set, the old texture's options stay. */
static void assign(viewer *view, material_user user, uint32_t param, const char *file,
                   const map_meaning *meaning, bool is_a_copy) {
    cJSON *stated = editor_begin_material(view, user);
    if (!stated)
        return;
    veneer_scene *scene = view->shown.scene;
    uint32_t material = viewer_material_of(view, user);
    veneer_param_info info = veneer_describe_param(scene, material, param), placed = info;
    cJSON *params = json_open(stated, "params", NULL);
    /* An empty slot tiles as its neighbours do. */
    for (uint32_t i = 0; !info.is_set && i < veneer_describe_material(scene, material).param_count;
         i++) {
        veneer_param_info other = veneer_describe_param(scene, material, i);
        if (dims(&other, info.declared))
            json_put(params, other.name, cJSON_CreateNumber(1));
        if (!placed.is_set && other.repeat[0] > 0 && info.declared->role && other.declared->role)
            placed = other;
    }
    bool had_options = cJSON_IsObject(json_get(params, info.name));
    cJSON *texture = json_open(params, info.name, "file");
    json_put(texture, "file", json_path(view->edited->path, file));
    if (!had_options && placed.is_set && (placed.repeat[0] != 1 || placed.repeat[1] != 1))
        json_put(texture, "repeat", json_floats(placed.repeat, 2));
    if (!is_a_copy)
        write_reading(texture, meaning, info.declared);
    if (!had_options && !texture->child->next)
        json_put(params, info.name, json_path(view->edited->path, file));
    editor_end(view, false);
}

void textures_assign(viewer *view, material_user user, uint32_t param, const char *file,
                     bool is_a_copy) {
    assign(view, user, param, file, is_a_copy ? NULL : textures_meaning(view, file), is_a_copy);
}

const char *textures_assign_by_meaning(viewer *view, material_user user, const char *file,
                                       const map_meaning *meaning, bool is_baked) {
    veneer_scene *scene = view->shown.scene;
    uint32_t material = viewer_material_of(view, user);
    const char *taken = NULL;
    bool is_filled[ROLE_COUNT] = {0};
    for (uint32_t param = 0; param < veneer_describe_material(scene, material).param_count;
         param++) {
        veneer_param_info info = veneer_describe_param(scene, material, param);
        if (!textures_fit(meaning, info.declared) || is_filled[info.declared->role] ||
            (is_baked && info.declared->flags & VENEER_PARAM_NO_UVS))
            continue;
        is_filled[info.declared->role] = true;
        assign(view, user, param, file, meaning, false);
        taken = arena_format(&view->scratch, "%s%s%s", taken ? taken : "", taken ? ", " : "",
                             info.name);
    }
    return taken;
}
