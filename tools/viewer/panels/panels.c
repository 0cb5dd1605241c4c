#include "viewer/panels/panels.h"

#include "viewer/actions.h"
#include "viewer/panels/parts.h"
#include "viewer/picture.h"
#include "viewer/split.h"

static const float VIEW_PANEL_LINES = 21.5f;

static void show_left(viewer *view) {
    ui_begin_panel("left", (ui_rect){0, 0, (float)picture_panel_width(view, false),
                                     (float)view->shape.height});
    toolbar_panel(view);
    bool is_tall = (float)view->shape.height > 1.5f * VIEW_PANEL_LINES * ui_line_height();
    ui_begin_scrolling("tree", is_tall ? -VIEW_PANEL_LINES : VIEW_PANEL_LINES / 2);
    tree_panel(view);
    ui_end_scrolling();
    ui_begin_scrolling("view", 0);
    view_panel(view);
    ui_end_scrolling();
    ui_end_window();
}

static void scene_panel(viewer *view) {
    toolbar_panel(view);
    tree_panel(view);
    view_panel(view);
}

static void show_right(viewer *view) {
    static const char *const labels[TAB_COUNT] = {"Object",  "Material", "Lighting", "Effects",
                                                  "Scene",   "Bake",     "Reduce",   "Export",
                                                  "Inspect", "Check"};
    static void (*const tabs[TAB_COUNT])(viewer *) = {
        object_panel, material_panel, lighting_panel, effects_panel, scene_panel,
        bake_panel,   reduce_panel,   export_panel,   inspect_panel, check_panel};
    bool has_left = picture_panel_width(view, false) > 0;
    if (has_left && view->tab == TAB_SCENE)
        view->tab = TAB_MATERIAL;
    float width = (float)picture_panel_width(view, true);
    ui_begin_panel(
        "right", (ui_rect){(float)view->shape.width - width, 0, width, (float)view->shape.height});
    ui_tabs(labels, has_left ? TAB_SCENE : TAB_SCENE + 1, &view->tab);
    int in_second_row = view->tab - TAB_BAKE;
    ui_tabs(labels + TAB_BAKE, TAB_COUNT - TAB_BAKE, &in_second_row);
    view->tab = TAB_BAKE + in_second_row;
    ui_space();
    ui_begin_scrolling(labels[view->tab], 0);
    if (view->tab == TAB_MATERIAL)
        model_panel(view);
    tabs[view->tab](view);
    ui_end_scrolling();
    ui_end_window();
}

bool panels_run(viewer *view) {
    arena_free(&view->scratch);
    ui_begin_frame(view->shape);
    float share = view->split.share;
    if (picture_panel_width(view, false))
        show_left(view);
    if (picture_panel_width(view, true))
        show_right(view);
    overlays_show(view);
    view->needs_presenting |= share != view->split.share;
    dialogs_show(view);
    bool changed = ui_end_frame();
    actions_run(view);
    split_update(view);
    return changed;
}
