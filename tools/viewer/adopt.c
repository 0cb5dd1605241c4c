#include "viewer/adopt.h"

#include "base/file.h"
#include "base/table.h"
#include "cli/json_output.h"
#include "input/settings_json.h"

#include <math.h>
#include <string.h>

cJSON *adopt_bare_model(const viewer *view) {
    veneer_scene *scene = view->shown.scene;
    const char *input = view->edited->input;
    arena pool = {0};
    cJSON *root = starter_scene(path_stem(&pool, input), path_name(input));
    arena_free(&pool);
    if (starter_shows_both_sides(input)) {
        cJSON *material = cJSON_AddObjectToObject(starter_node(root), "material");
        cJSON_AddStringToObject(material, "plugin", "pbr");
        cJSON_AddTrueToObject(material, "double_sided");
    }
    veneer_settings settings = veneer_get_settings(scene);
    settings_json_write(root, view->edited->path, &settings,
                        SETTING_BIT(model_light_exposure) & settings_not_default(&settings));
    /* In a scene, a model's lights and cameras no longer speak for the whole. */
    veneer_scene_info info = veneer_describe_scene(scene);
    if (info.light_count && veneer_describe_light(scene, 0).on_node)
        cJSON_AddArrayToObject(root, "lights");
    for (uint32_t node = 0; node < info.node_count; node++) {
        if (veneer_describe_node(scene, node).has_camera && !json_get(root, "camera")) {
            veneer_camera camera =
                veneer_get_camera(scene, (float)view->options.width / (float)view->options.height);
            json_put(root, "camera", settings_json_camera(&camera));
        }
    }
    return root;
}

static const char *key_of(viewer *view, veneer_source_info source) {
    return source.name ? source.name : arena_format(&view->scratch, "#%u", source.number);
}

static scene_part_name part_of(viewer *view, uint32_t object) {
    veneer_scene *scene = view->shown.scene;
    veneer_source_info source = veneer_describe_object_source(scene, object);
    return (scene_part_name){
        veneer_describe_node(scene, veneer_describe_object(scene, object).node).scene_node,
        key_of(view, source), source.is_whole};
}

cJSON *adopt_material_of(viewer *view, uint32_t object, bool own) {
    return scene_json_material(&view->editing.draft, part_of(view, object), own);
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
            if (to->params[i].role == role)
                clamp(json_put(carried, to->params[i].name, cJSON_Duplicate(value, true)),
                      &to->params[i]);
    }
    return carried;
}

void adopt_choice(viewer *view, uint32_t object, const char *name, bool own) {
    if (json_get(json_get(view->editing.draft.root, "materials"), name)) {
        scene_json_assign(&view->editing.draft, part_of(view, object), json_text(name));
        return;
    }
    cJSON *material = adopt_material_of(view, object, own), *params = json_get(material, "params");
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

void adopt_visibility(viewer *view, uint32_t node, bool visible) {
    veneer_node_info info = veneer_describe_node(view->shown.scene, node);
    cJSON *holder = view->editing.draft.nodes.items[info.scene_node].json;
    if (!info.in_model) {
        json_put(holder, "visible", visible ? NULL : cJSON_CreateFalse());
        return;
    }
    const char *name = key_of(view, veneer_describe_node_source(view->shown.scene, node));
    cJSON *old = json_get(holder, "hide"), *list = cJSON_CreateArray();
    for (const cJSON *item = old ? old->child : NULL; item; item = item->next)
        if (!text_same_letters(item->valuestring, name) &&
            !(visible && info.name && text_same_letters(item->valuestring, info.name)))
            cJSON_AddItemToArray(list, cJSON_Duplicate(item, false));
    if (!visible)
        cJSON_AddItemToArray(list, json_text(name));
    json_put(holder, "hide", list);
    if (!list->child)
        json_put(holder, "hide", NULL);
}

static void adopt_assignment(viewer *view, const assignment *asked, uint32_t object) {
    veneer_scene *scene = view->shown.scene;
    uint32_t material = veneer_describe_object(scene, object).material;
    const veneer_param *declared = assignment_target(asked, scene, material);
    if (!declared)
        return;
    cJSON *value = assignment_value(asked, declared, &(veneer_error){0});
    json_put(json_open(adopt_material_of(view, object, false), "params", NULL), declared->name,
             value);
    const char *scene_path = view->edited->path;
    if (declared->type == VENEER_TEXTURE && cJSON_IsString(json_get(value, "file")))
        json_put(value, "file", json_path(scene_path, json_get(value, "file")->valuestring));
    else if (declared->type == VENEER_TEXTURE && cJSON_IsString(value))
        json_put(json_get(adopt_material_of(view, object, false), "params"), declared->name,
                 json_path(scene_path, value->valuestring));
}

static void adopt_adjustments(viewer *view, const adjustments *asked) {
    veneer_scene *scene = view->shown.scene;
    veneer_scene_info info = veneer_describe_scene(scene);
    for (size_t i = 0; i < asked->assignment_count; i++)
        for (uint32_t object = 0; object < info.object_count; object++)
            adopt_assignment(view, &asked->assignments[i], object);
    for (uint32_t node = 0; asked->hidden_count && node < info.node_count; node++)
        if (!veneer_describe_node(scene, node).visible)
            adopt_visibility(view, node, false);
}

cJSON *adopt_clip_name(const veneer_scene *scene, uint32_t node, uint32_t clip) {
    const char *name = veneer_describe_clip(scene, node, clip).name;
    for (uint32_t earlier = 0; earlier < clip; earlier++)
        if (text_same_letters(veneer_describe_clip(scene, node, earlier).name, name))
            name = "";
    return *name ? json_text(name) : cJSON_CreateNumber(clip);
}

static bool says(const cJSON *stated, const char *name) {
    return cJSON_IsString(stated) && text_same_letters(stated->valuestring, name);
}

/* The variants and clips that options or autoplay chose. */
static void adopt_model_choices(viewer *view) {
    veneer_scene *scene = view->shown.scene;
    for (uint32_t node = veneer_describe_scene(scene).node_count; node-- > 0;) {
        veneer_node_info info = veneer_describe_node(scene, node);
        if (info.in_model)
            continue;
        cJSON *json = view->editing.draft.nodes.items[info.scene_node].json;
        veneer_source_info source = veneer_describe_node_source(scene, node);
        if (source.variant != VENEER_NONE &&
            !says(json_get(json, "variant"), source.variants[source.variant]))
            json_put(json, "variant", json_text(source.variants[source.variant]));
        const cJSON *clip = json_get(json, "animation");
        if (info.clip != VENEER_NONE && cJSON_GetNumberValue(clip) != info.clip &&
            !says(clip, veneer_describe_clip(scene, node, info.clip).name))
            json_put(json, "animation", adopt_clip_name(scene, node, info.clip));
    }
}

bool adopt_request(viewer *view) {
    request *wanted = &view->editing.wanted;
    adjustments *asked = &wanted->asked;
    adopt_model_choices(view);
    setting_set settings = view->edited->kind == INPUT_SCENE ? 0 : asked->changes;
    bool differs = wanted->material || wanted->swaps.count || asked->assignment_count;
    uint32_t object_count = veneer_describe_scene(view->shown.scene).object_count;
    /* Single objects come first, so that each takes over its own material's values. */
    table swapped = {0};
    for (const swap *each = wanted->swaps.items; each < wanted->swaps.items + wanted->swaps.count;
         each++) {
        if (each->target.object != VENEER_NONE)
            adopt_choice(view, each->target.object, each->material, true);
        table_put(&swapped, &each->target.object, sizeof(uint32_t), 0);
    }
    for (uint32_t object = 0; wanted->material && object < object_count; object++)
        if (!table_find(&swapped, &object, sizeof object))
            adopt_choice(view, object, wanted->material, false);
    table_free(&swapped);
    request_set_material(wanted, &(object_mark){.object = VENEER_NONE}, NULL);

    adopt_adjustments(view, asked);
    veneer_settings now = veneer_get_settings(view->shown.scene);
    settings_json_write(view->editing.draft.root, view->edited->path, &now, settings);
    *asked = (adjustments){.changes = asked->changes & ~settings, .settings = asked->settings};
    return differs;
}
