/* The Check panel: what `veneer map check` finds in the current material's normal map. */
#include "base/file.h"
#include "cli/output.h"
#include "viewer/notices.h"
#include "viewer/panels/parts.h"
#include "viewer/split.h"
#include "viewer/textures.h"

#include <string.h>

/* The original stays as it is. */
static void use_fixed_copy(viewer *view, uint32_t param, const veneer_param_info *map,
                           const verdict *found) {
    arena *pool = &view->scratch;
    const char *beside = map->embedded ? view->edited->path : map->text,
               *stem = path_stem(pool, beside);
    const char *path = path_beside(pool, beside, arena_format(pool, "%s_fixed.png", stem));
    for (int number = 2; file_stamp_of(path).inode; number++)
        path = path_beside(pool, beside, arena_format(pool, "%s_fixed%d.png", stem, number));
    veneer_error error;
    if (!output_write(path, OUTPUT_MAP, &found->fixed, &error)) {
        notify_failure(view, &error);
        return;
    }
    split_show(view, SPLIT_NONE);
    textures_assign(view, viewer_current_user(view), param, path, true);
    notify(view, TONE_GOOD, "Wrote %s", path);
}

static void show_verdict(viewer *view, uint32_t param, const veneer_param_info *map,
                         const verdict *found) {
    ui_text(TONE_PLAIN, "%s", found->summary);
    if (found->is_sound)
        ui_text(TONE_GOOD, "No problem found.");
    for (size_t i = 0; found->problems[i]; i++)
        ui_text(TONE_WARNING, "%s", found->problems[i]);
    if (found->fixed.pixels && ui_section("Fix", true)) {
        bool previews_fix = view->split.kind == SPLIT_FIX;
        if (ui_checkbox("Preview it on the right", &previews_fix))
            split_show(view, previews_fix ? SPLIT_FIX : SPLIT_NONE);
        ui_checkbox("Circle the light", &view->circles_light);
        if (ui_button("Write a fixed copy and use it", true, 0))
            use_fixed_copy(view, param, map, found);
    }
    if (!found->fixes[0] || !ui_section("From a terminal", !found->fixed.pixels))
        return;
    for (uint32_t i = 0; found->fixes[i]; i++) {
        ui_push_id(i);
        ui_text(TONE_DIM, "%s", found->fixes[i]);
        if (ui_button("Copy", true, 0))
            window_set_clipboard(view->display, found->fixes[i]);
        ui_pop_id();
    }
}

void check_panel(viewer *view) {
    veneer_scene *scene = view->shown.scene;
    uint32_t object = stage_current_object(&view->shown);
    veneer_object_info info =
        object == VENEER_NONE ? (veneer_object_info){0} : veneer_describe_object(scene, object);
    uint32_t count =
        object == VENEER_NONE ? 0 : veneer_describe_material(scene, info.material).param_count;
    for (uint32_t param = 0; param < count; param++) {
        veneer_param_info map = veneer_describe_param(scene, info.material, param);
        if (map.declared->type != VENEER_TEXTURE || !map.is_set ||
            map.declared->content < VENEER_CONTENT_TANGENT_NORMALS)
            continue;
        ui_text(TONE_TITLE, "%s", path_name(map.text));
        ui_text(TONE_DIM, "on %s", info.name);
        veneer_source_info source = veneer_describe_object_source(scene, object);
        const verdict *found = doctor_ask(view->map_checker, &map, &source);
        if (found)
            show_verdict(view, param, &map, found);
        else
            ui_text(TONE_DIM, "Checking…");
        if (!found && view->split.kind == SPLIT_FIX)
            split_show(view, SPLIT_NONE);
        return;
    }
    ui_text(TONE_DIM, "Select an object that has a normal map, and it is checked here.");
}
