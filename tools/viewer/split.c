#include "viewer/split.h"

#include "base/file.h"
#include "viewer/notices.h"

#include <string.h>

void split_show(viewer *view, split_kind kind) {
    view->split.kind = kind;
    view->split.needs_loading = true;
}

/* Gives the scene the repaired pixels in place of the map's file. The scene knows that file by its
 * path from the scene's folder. */
static bool apply_fix(viewer *view, const verdict *found, veneer_error *error) {
    const char *path = view->edited->path;
    size_t folder_length = (size_t)(path_name(path) - path);
    const char *name = found->map + (strncmp(found->map, path, folder_length) ? 0 : folder_length);
    veneer_image pixels = image_lend(&found->fixed);
    return veneer_set_image(view->split.scene, name, &pixels, error);
}

void split_update(viewer *view) {
    split_view *split = &view->split;
    if (!split->needs_loading)
        return;
    split->needs_loading = false;
    view->needs_drawing |= split->kind != SPLIT_NONE;
    view->needs_presenting = true;
    const verdict *found = doctor_last(view->map_checker);
    if (split->kind == SPLIT_FIX && !(found && found->fixed.pixels))
        split->kind = SPLIT_NONE;
    veneer_unload(split->scene);
    split->scene = NULL;
    if (split->kind != SPLIT_MATERIAL && split->kind != SPLIT_FIX)
        return;
    request wanted = request_copy(&view->shown.source);
    if (split->kind == SPLIT_MATERIAL)
        request_set_material(&wanted, &view->shown.selected, split->material);
    veneer_error error;
    split->scene = loader_load_aside(view->scenes, view->edited, &wanted, &error);
    request_free(&wanted);
    if (split->scene && (split->kind != SPLIT_FIX || apply_fix(view, found, &error)) &&
        veneer_prepare(split->scene, &error))
        return;
    notify_failure(view, &error);
    split_show(view, SPLIT_NONE);
}

const char *split_label(viewer *view) {
    const split_view *split = &view->split;
    const char *const labels[] = {
        [SPLIT_NONE] = "off",
        [SPLIT_CHANNEL] = veneer_channel_name(split->channel),
        [SPLIT_MATERIAL] = split->material,
        [SPLIT_FLAT] = "no normal maps",
        [SPLIT_FIX] = "the map fixed",
    };
    return labels[split->kind];
}
