#include "viewer/draft.h"

#include "base/file.h"
#include "cli/json_output.h"
#include "input/settings_json.h"

#include <math.h>
#include <string.h>

/* A bare model is seen through its first camera, or the one that the user chose. A scene must name
 * it, which keeps its animation and clip planes too. */
static cJSON *camera_of_bare_model(const viewer *view) {
    veneer_scene *scene = view->shown.scene;
    const char *chosen = view->shown.source.camera;
    if (chosen)
        return text_same_letters(chosen, "fit") ? NULL : json_text(chosen);
    for (uint32_t node = 0, count = veneer_describe_scene(scene).node_count; node < count; node++) {
        veneer_node_info info = veneer_describe_node(scene, node);
        if (!info.has_camera)
            continue;
        if (info.name && *info.name && text_is_utf8(info.name) &&
            !text_same_letters(info.name, "fit"))
            return json_text(info.name);
        orbit home = {0};
        veneer_camera camera =
            veneer_get_camera(scene, (float)view->shape.width / (float)view->options.height);
        orbit_place(&home, &camera);
        camera = orbit_in_scene(&home, scene);
        return settings_json_camera(&camera);
    }
    return NULL;
}

cJSON *draft_bare_material(const char *model_path) {
    if (!starter_shows_both_sides(model_path))
        return NULL;
    cJSON *material = cJSON_CreateObject();
    cJSON_AddStringToObject(material, "plugin", "pbr");
    cJSON_AddTrueToObject(material, "double_sided");
    return material;
}

cJSON *draft_for_bare_model(const viewer *view) {
    veneer_scene *scene = view->shown.scene;
    const char *input = view->edited->input;
    arena pool = {0};
    cJSON *root = starter_scene(path_stem(&pool, input), path_name(input));
    arena_free(&pool);
    json_put(starter_node(root), "material", draft_bare_material(input));
    /* A bare model's lights replace the default ones, and are dimmed automatically. A scene does
     * neither unless it says so. */
    if (veneer_describe_scene(scene).light_count && veneer_describe_light(scene, 0).on_node)
        cJSON_AddArrayToObject(root, "lights");
    veneer_settings settings = veneer_get_settings(scene);
    settings_json_write(root, view->edited->path, &settings,
                        SETTING_BIT(model_light_exposure) & settings_not_default(&settings));
    json_put(root, "camera", camera_of_bare_model(view));
    return root;
}

static uint32_t place_of(const stage *shown, uint32_t object) {
    return stage_place_of(shown, veneer_describe_object(shown->scene, object).node);
}

/* Whether another node of the same model has the object's material. A model's objects have
 * consecutive numbers. */
static bool shares_material(const stage *shown, uint32_t object) {
    veneer_scene *scene = shown->scene;
    uint32_t holder = place_of(shown, object), first = object;
    uint32_t node = veneer_describe_object(scene, object).node;
    uint32_t material = veneer_describe_object_source(scene, object).number;
    while (first > 0 && place_of(shown, first - 1) == holder)
        first--;
    uint32_t count = veneer_describe_scene(scene).object_count;
    for (uint32_t other = first; other < count && place_of(shown, other) == holder; other++)
        if (veneer_describe_object(scene, other).node != node &&
            veneer_describe_object_source(scene, other).number == material)
            return true;
    return false;
}

static bool has_keys_for_nodes(const cJSON *parts) {
    for (const cJSON *each = parts ? parts->child : NULL; each; each = each->next)
        if (strchr(each->string, '/'))
            return true;
    return false;
}

/* The model's node and whether the material is shared take a search of the model, so they are found
 * only where they matter. */
static part_address address_of(viewer *view, uint32_t object, bool own) {
    veneer_scene *scene = view->shown.scene;
    veneer_source_info source = veneer_describe_object_source(scene, object);
    part_address part = {.node = place_of(&view->shown, object),
                         .material = {source.name, source.number},
                         .model_node.number = VENEER_NONE,
                         .is_whole = source.is_whole,
                         .is_shared = own && shares_material(&view->shown, object)};
    if (own ||
        has_keys_for_nodes(json_get(scene_json_node(view->editing.draft, part.node), "parts"))) {
        source = veneer_describe_node_source(scene, veneer_describe_object(scene, object).node);
        part.model_node = (model_item){source.name, source.number};
    }
    return part;
}

cJSON *draft_node(viewer *view, uint32_t node) {
    return scene_json_node(view->editing.draft, stage_place_of(&view->shown, node));
}

cJSON *draft_open_effect(cJSON *root, cJSON *entry) {
    if (!cJSON_IsString(entry))
        return entry;
    cJSON *named = json_get(json_get(root, "materials"), entry->valuestring);
    if (named)
        return named;
    cJSON *opened = cJSON_CreateObject();
    json_put(opened, "plugin", json_text(entry->valuestring));
    cJSON_ReplaceItemViaPointer(json_get(root, "effects"), entry, opened);
    return opened;
}

cJSON *draft_lights(viewer *view) {
    cJSON *root = view->editing.draft->root;
    if (json_get(root, "lights"))
        return json_get(root, "lights");
    cJSON *list = cJSON_AddArrayToObject(root, "lights");
    for (uint32_t i = 0; i < veneer_describe_scene(view->shown.scene).light_count; i++) {
        veneer_light light = veneer_describe_light(view->shown.scene, i);
        if (!light.on_node)
            cJSON_AddItemToArray(list, settings_json_light(&light));
    }
    return list;
}

cJSON *draft_material(viewer *view, uint32_t object, bool own) {
    return scene_json_material(view->editing.draft, address_of(view, object, own), own);
}

const cJSON *draft_find_material(viewer *view, uint32_t object) {
    return scene_json_find_material(view->editing.draft, address_of(view, object, false));
}

static void clamp(cJSON *value, const veneer_param *param) {
    if (cJSON_IsNumber(value) && (param->minimum != 0 || param->maximum != 0) &&
        ((float)value->valuedouble < param->minimum || (float)value->valuedouble > param->maximum))
        cJSON_SetNumberValue(value, fmin(fmax(value->valuedouble, param->minimum), param->maximum));
    for (cJSON *item = cJSON_IsArray(value) ? value->child : NULL; item; item = item->next)
        clamp(item, param);
}

static cJSON *carry_params(const cJSON *params, const veneer_plugin *from,
                           const veneer_plugin *to) {
    cJSON *carried = cJSON_CreateObject();
    for (const cJSON *value = params->child; from && to && value; value = value->next) {
        uint32_t role = VENEER_ROLE_NONE;
        for (const veneer_param *old = from->params; old < from->params + from->param_count; old++)
            role = text_same_letters(old->name, value->string) ? old->role : role;
        for (uint32_t i = 0; role && i < to->param_count; i++)
            if (to->params[i].role == role) {
                clamp(json_put(carried, to->params[i].name, cJSON_Duplicate(value, true)),
                      &to->params[i]);
                break;
            }
    }
    return carried;
}

void draft_choose_material(viewer *view, uint32_t object, const char *name, bool own) {
    if (json_get(json_get(view->editing.draft->root, "materials"), name)) {
        scene_json_assign(view->editing.draft, address_of(view, object, own), json_text(name), own);
        return;
    }
    cJSON *material = draft_material(view, object, own), *params = json_get(material, "params");
    const char *old = cJSON_GetStringValue(json_get(material, "plugin"));
    if (strcmp(old, name) == 0)
        return;
    if (params && params->child) {
        plugin *from = loader_open_plugin(view->scenes, old),
               *to = loader_open_plugin(view->scenes, name);
        json_put(
            material, "params",
            carry_params(params, from ? &from->descriptor : NULL, to ? &to->descriptor : NULL));
        if (from)
            plugin_close(from);
        if (to)
            plugin_close(to);
    }
    json_put(material, "plugin", json_text(name));
}

void draft_set_visible(viewer *view, uint32_t node, bool visible) {
    veneer_node_info info = veneer_describe_node(view->shown.scene, node);
    cJSON *holder = draft_node(view, node);
    if (!info.in_model) {
        json_put(holder, "visible", visible ? NULL : cJSON_CreateFalse());
        return;
    }
    veneer_source_info source = veneer_describe_node_source(view->shown.scene, node);
    const char *number = arena_format(&view->scratch, "#%u", source.number);
    const char *name = source.name ? source.name : number;
    cJSON *old = json_get(holder, "hide"), *list = cJSON_CreateArray();
    for (const cJSON *item = old ? old->child : NULL; item; item = item->next)
        if (!text_same_letters(item->valuestring, name) && strcmp(item->valuestring, number) != 0 &&
            !(visible && info.name && text_same_letters(item->valuestring, info.name)))
            cJSON_AddItemToArray(list, cJSON_Duplicate(item, false));
    if (!visible)
        cJSON_AddItemToArray(list, json_text(name));
    json_put(holder, "hide", list);
    if (!list->child)
        json_put(holder, "hide", NULL);
}

cJSON *draft_clip_name(const veneer_scene *scene, uint32_t node, uint32_t clip) {
    const char *name = veneer_describe_clip(scene, node, clip).name;
    for (uint32_t earlier = 0; earlier < clip; earlier++)
        if (text_same_letters(veneer_describe_clip(scene, node, earlier).name, name))
            name = "";
    return *name ? json_text(name) : cJSON_CreateNumber(clip);
}
