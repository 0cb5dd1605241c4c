#include "viewer/split.h"

#include "base/file.h"
#include "base/parallel.h"
#include "viewer/draft.h"
#include "viewer/editor.h"
#include "viewer/job.h"
#include "viewer/notices.h"
#include "viewer/reload.h"
#include "viewer/work/models.h"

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

void split_set_high_poly(viewer *view, const char *low_poly, cJSON *high_poly) {
    free(view->split.low_poly);
    cJSON_Delete(view->split.high_poly);
    view->split.low_poly = low_poly ? memory_string(low_poly) : NULL;
    view->split.high_poly = high_poly;
    view->split.needs_loading = true;
}

typedef struct aside {
    loader *source;
    const char *path, *json;
    const request *wanted;
    veneer_scene *scene;
    veneer_error *error;
} aside;

static void load_aside(void *shared) {
    aside *load = shared;
    load->scene =
        loader_load_aside(load->source, load->path, load->json, load->wanted, load->error);
}

/* A high-poly can take seconds to read, and the window shows that meanwhile. */
static veneer_scene *load_with_progress(viewer *view, const char *label, aside load) {
    const double patience_seconds = 0.5, step_seconds = 0.1;
    double start = clock_seconds();
    job loading = {0};
    job_start(&loading, load_aside, &load);
    while (!job_collect(&loading, false)) {
        window_wait(view->display, step_seconds);
        float fraction;
        if (clock_seconds() > start + patience_seconds && loader_wait(view->scenes, 0, &fraction))
            reload_show_progress(view, label, fraction);
    }
    view->has_loaded = true;
    return load.scene;
}

/* The scene with the high-poly where the low-poly is. A high-poly that is a scene shows as it is.
 */
static veneer_scene *load_high_poly(viewer *view, veneer_error *error) {
    const split_view *split = &view->split;
    const char *file = json_get(split->high_poly, "mesh")->valuestring;
    /* A baked GLB has a material, so its source must not turn to clay beside it. */
    const request plain = {.camera = view->shown.source.camera,
                           .no_clay = text_has_suffix(split->low_poly, ".glb") ||
                                      text_has_suffix(split->low_poly, ".gltf")};
    if (input_kind_of(file) == INPUT_SCENE)
        return load_with_progress(view, file,
                                  (aside){view->scenes, file, NULL, &(request){0}, NULL, error});
    uint32_t node = models_find(view, split->low_poly);
    if (node == VENEER_NONE || !editor_begin_copy(view)) {
        fail(error, "%s is no longer in the scene, so there is nothing to compare",
             split->low_poly);
        return NULL;
    }
    draft_lights(view); /* the default lights might differ for the other model */
    models_replace(view, node, split->high_poly);
    char *json = editor_end_copy(view);
    veneer_scene *scene = load_with_progress(
        view, file, (aside){view->scenes, view->edited->path, json, &plain, NULL, error});
    free(json);
    return scene;
}

static veneer_scene *load_right_side(viewer *view, veneer_error *error) {
    if (view->split.kind == SPLIT_HIGH_POLY)
        return load_high_poly(view, error);
    request wanted = request_copy(&view->shown.source);
    if (view->split.kind == SPLIT_MATERIAL)
        request_set_material(&wanted, &view->shown.selected, view->split.material);
    const char *json = document_text(view->edited);
    veneer_scene *scene =
        loader_load_aside(view->scenes, *json ? view->edited->path : view->edited->input,
                          *json ? json : NULL, &wanted, error);
    request_free(&wanted);
    return scene;
}

void split_update(viewer *view) {
    split_view *split = &view->split;
    if (!split->needs_loading || view->editing.draft || view->editing.amends)
        return;
    split->needs_loading = false;
    view->needs_drawing |= split->kind != SPLIT_NONE;
    view->needs_presenting = true;
    const verdict *found = doctor_last(view->map_checker);
    if (split->kind == SPLIT_FIX && !(found && found->fixed.pixels))
        split->kind = SPLIT_NONE;
    if (split->kind == SPLIT_HIGH_POLY && !split->high_poly)
        split->kind = SPLIT_NONE;
    veneer_scene *old = split->scene;
    bool has_scene =
        split->kind == SPLIT_MATERIAL || split->kind == SPLIT_FIX || split->kind == SPLIT_HIGH_POLY;
    veneer_error error;
    split->scene = has_scene ? load_right_side(view, &error) : NULL;
    veneer_unload(old);
    if (!has_scene)
        return;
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
        [SPLIT_HIGH_POLY] = "the high-poly",
    };
    return labels[split->kind];
}
