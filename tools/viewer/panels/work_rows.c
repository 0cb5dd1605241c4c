#include "viewer/panels/work_rows.h"

#include "viewer/actions.h"
#include "viewer/panels/controls.h"
#include "viewer/split.h"
#include "viewer/work/workbench.h"

bool work_is_gltf(const char *name) {
    return text_has_suffix(name, ".glb") || text_has_suffix(name, ".gltf");
}

bool work_row_kind(const char *model_label, bool *writes_images) {
    int kind = *writes_images;
    bool changed = row_choice(
        "Write", NULL, (const char *const[]){model_label, "images in a folder", NULL}, &kind);
    *writes_images = kind;
    return changed;
}

void work_start_button(viewer *view, const char *label, bool is_ready, action_function *start) {
    if (ui_main_button(label, is_ready && !view->work->current.running))
        action_call(view, start, NULL);
}

void work_compare_switch(viewer *view, const char *label, const char *result) {
    bool compares = view->split.kind == SPLIT_HIGH_POLY;
    if (view->split.low_poly && strcmp(view->split.low_poly, result) == 0 &&
        ui_checkbox(label, &compares))
        split_show(view, compares ? SPLIT_HIGH_POLY : SPLIT_NONE);
}

void work_show_log(const viewer *view) {
    const task *last = &view->work->current;
    if (last->tab == view->tab && last->log.size && ui_section("Messages", true))
        ui_text(last->has_failed ? TONE_ERROR : TONE_PLAIN, "%s", text_string(&last->log));
}
