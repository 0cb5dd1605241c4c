#include "viewer/split.h"

#include "base/file.h"
#include "viewer/notices.h"

#include <string.h>

void split_show(viewer *view, rival_kind kind) {
    view->split.kind = kind;
    view->split.stale = true;
}

/* The scene takes the pixels for those of the map's file, which it names from its own folder. */
static bool apply_fix(viewer *view, const verdict *found, veneer_error *error) {
    const char *path = view->edited->path;
    size_t folder_length = (size_t)(path_name(path) - path);
    const char *name = found->map + (strncmp(found->map, path, folder_length) ? 0 : folder_length);
    veneer_image pixels = image_lend(&found->fixed);
    return veneer_set_image(view->split.scene, name, &pixels, error);
}

void split_update(viewer *view) {
    rival *split = &view->split;
    if (!split->stale)
        return;
    split->stale = false;
    view->stale |= split->kind != RIVAL_NONE;
    view->unseen = true;
    const verdict *found = doctor_last(view->checker);
    if (split->kind == RIVAL_FIX && !(found && found->fixed.pixels))
        split->kind = RIVAL_NONE;
    veneer_unload(split->scene);
    split->scene = NULL;
    if (split->kind != RIVAL_MATERIAL && split->kind != RIVAL_FIX)
        return;
    request wanted = request_copy(&view->shown.source);
    if (split->kind == RIVAL_MATERIAL)
        request_set_material(&wanted, &view->shown.selected, split->material);
    veneer_error error;
    split->scene = loader_load_aside(view->scenes, view->edited, &wanted, &error);
    request_free(&wanted);
    if (split->scene && (split->kind != RIVAL_FIX || apply_fix(view, found, &error)) &&
        veneer_prepare(split->scene, &error))
        return;
    notify_failure(view, &error);
    split_show(view, RIVAL_NONE);
}

const char *split_label(viewer *view) {
    const rival *split = &view->split;
    const char *const labels[] = {
        [RIVAL_NONE] = "off",
        [RIVAL_CHANNEL] = veneer_channel_name(split->channel),
        [RIVAL_MATERIAL] = split->material,
        [RIVAL_FLAT] = "no normal maps",
        [RIVAL_FIX] = "the map fixed",
    };
    return labels[split->kind];
}
