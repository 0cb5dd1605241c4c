#include "viewer/materials.h"

#include "base/file.h"
#include "viewer/editor.h"
#include "viewer/notices.h"
#include "viewer/reload.h"

#include <string.h>

typedef struct name_list {
    const char **names; /* the first is NULL, for the scene's own choice */
    size_t count, entry_count;
} name_list;

static size_t position_of(const name_list *list, const char *name) {
    for (size_t i = 1; name && i < list->count; i++)
        if (strcmp(list->names[i], name) == 0)
            return i;
    return 0;
}

/* An entry of "materials" may hold an effect too. */
static bool is_effect_entry(viewer *view, const char *name) {
    const scene_json *stated = editor_read(view);
    const cJSON *entry = stated ? json_get(json_get(stated->root, "materials"), name) : NULL;
    const char *plugin_name = cJSON_GetStringValue(json_get(entry, "plugin"));
    const char *const *effect = loader_plugin_names(view->scenes, true);
    while (plugin_name && *effect && !text_same_letters(*effect, plugin_name))
        effect++;
    return plugin_name && *effect;
}

static name_list list_choices(viewer *view, arena *pool) {
    veneer_scene_info info = veneer_describe_scene(view->shown.scene);
    const char *const *plugins = loader_plugin_names(view->scenes, false);
    size_t capacity = 2 + view->shown.entry_count + plugin_name_count(plugins);
    name_list list = {arena_take(pool, capacity, sizeof(char *)), 1, 0};
    for (uint32_t i = 0; i < view->shown.entry_count; i++)
        if (!is_effect_entry(view, info.material_names[i]))
            list.names[list.count++] = arena_string(pool, info.material_names[i]);
    list.entry_count = list.count - 1;
    for (; *plugins; plugins++)
        if (!position_of(&list, *plugins))
            list.names[list.count++] = arena_string(pool, *plugins);
    return list;
}

const char **materials_list(viewer *view, size_t *entry_count) {
    name_list list = list_choices(view, &view->scratch);
    *entry_count = list.entry_count;
    return list.names + 1;
}

static void apply(viewer *view, const char *material, const char *remark) {
    const object_mark target = view->shown.selected;
    request wanted = request_copy(&view->shown.source);
    request_set_material(&wanted, &target, material);
    const char *subject = target.object == VENEER_NONE ? "All objects" : target.name;
    const char *name = material ? material : "own material";
    if (!reload_choose(view, wanted))
        notify(view, TONE_DIM, "Could not use %s%s; M tries the next", name, remark);
    else if (!view->notice.size)
        notify(view, TONE_PLAIN, "%s: %s%s", subject, name, remark);
}

void materials_cycle(viewer *view, bool backward) {
    arena pool = {0};
    name_list list = list_choices(view, &pool);
    /* Continuing from the choice that failed lets M skip a broken plugin. */
    const request *last = view->failed_request.path ? &view->failed_request : &view->shown.source;
    size_t at = position_of(&list, request_material(last, view->shown.selected.object));
    at = (at + (backward ? list.count - 1 : 1)) % list.count;
    apply(view, list.names[at], at ? arena_format(&pool, " (%zu of %zu)", at, list.count - 1) : "");
    arena_free(&pool);
}

void materials_restore(viewer *view) {
    apply(view, NULL, "");
}

void materials_drop_plugin(viewer *view, const char *path) {
    arena pool = {0};
    veneer_error error;
    if (loader_add_plugin(view->scenes, path, &error))
        apply(view, path_stem(&pool, path), "");
    else
        notify_fault(view, &error);
    arena_free(&pool);
}
