#include "viewer/materials.h"

#include "base/file.h"
#include "viewer/notices.h"
#include "viewer/reload.h"

#include <string.h>

typedef struct name_list {
    const char **names; /* the first is NULL, for the scene's own choice */
    size_t count;
} name_list;

static size_t position_of(const name_list *list, const char *name) {
    for (size_t i = 1; name && i < list->count; i++)
        if (strcmp(list->names[i], name) == 0)
            return i;
    return 0;
}

static name_list list_choices(const viewer *view, arena *pool) {
    veneer_scene_info info = veneer_describe_scene(view->shown.scene);
    size_t plugin_count;
    const char **plugins = loader_plugin_names(view->scenes, pool, &plugin_count);
    name_list list = {arena_take(pool, 2 + info.material_name_count + plugin_count, sizeof(char *)),
                      1};
    for (uint32_t i = 0; i < info.material_name_count; i++)
        list.names[list.count++] = arena_string(pool, info.material_names[i]);
    for (size_t i = 0; i < plugin_count; i++)
        if (!position_of(&list, plugins[i]))
            list.names[list.count++] = plugins[i];
    return list;
}

const char **materials_list(const viewer *view, arena *pool) {
    return list_choices(view, pool).names + 1;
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
