/* The Bake panel. */
#include "model/model.h"
#include "viewer/arrange/lens.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/files.h"
#include "viewer/panels/parts.h"
#include "viewer/panels/work_rows.h"
#include "viewer/work/baking.h"
#include "viewer/work/task.h"

enum { MOST_LISTED_PARTS = 200, MAP_COLUMNS = 3 };

static const file_question low_question = {"Choose the low-poly", model_has_extension,
                                           baking_set_low, NULL, NULL};
static const file_question high_question = {"Choose the high-poly", files_is_scene_or_model,
                                            baking_set_high, NULL, NULL};
static const file_question cage_question = {"Choose the cage", model_has_extension, baking_set_cage,
                                            NULL, NULL};
static const file_question model_question = {"Name the baked model", work_is_gltf,
                                             baking_set_output, NULL, ".glb"};
static const file_question folder_question = {"Name the folder for the maps", image_has_extension,
                                              baking_set_output, NULL, ""};

static void show_maps(bake_form *form) {
    const char *const *names = task_choices(&bake_command, "map");
    for (int i = 0; names[i]; i++) {
        if (i % MAP_COLUMNS)
            ui_same_line(7.3f * (float)(i % MAP_COLUMNS));
        form->is_due |= ui_checkbox(names[i], &form->maps[i]);
    }
    form->is_due |=
        row_switch("DirectX green", "Green points down, as Unreal expects", &form->directx_green);
}

/* The diagonal of the low-poly's bounds, as the last bake's rays or else the scene give it. */
static float model_size(const viewer *view, bake_form *form) {
    veneer_scene_info info = veneer_describe_scene(view->shown.scene);
    for (size_t i = 0; i < form->rays.count; i++) {
        float *point = form->rays.items[i].surface;
        glm_vec3_minv(i ? info.bounds[0] : point, point, info.bounds[0]);
        glm_vec3_maxv(i ? info.bounds[1] : point, point, info.bounds[1]);
    }
    return fmaxf(glm_vec3_distance(info.bounds[0], info.bounds[1]), 1e-6f);
}

/* `otherwise` says what holds while the part has no distance. */
static bool show_distance(bake_part *part, const char *label, const char *otherwise, float size) {
    const float first_share = 0.02f, largest_share = 0.25f;
    ui_begin_row(
        TONE_PLAIN, label,
        "How far outside the low-poly its rays start. Tick the box to give that distance yourself",
        false);
    bool changed = ui_checkbox("", &part->has_distance);
    if (changed && part->distance == 0)
        part->distance = round_to(first_share * size, round_step(first_share * size));
    ui_same_line(0);
    ui_set_width(0);
    if (part->has_distance)
        changed |= control_numbers(&part->distance, 1, 0, largest_share * size, false);
    else
        ui_text(TONE_DIM, "%s", otherwise);
    ui_end_row(NULL);
    return changed;
}

static void show_rays(viewer *view, bake_form *form) {
    if (form->rays.count) {
        size_t missed = 0;
        for (size_t i = 0; i < form->rays.count; i++)
            missed += form->rays.items[i].missed;
        ui_checkbox("Show where they start", &form->shows_starts);
        ui_checkbox(missed ? "Show misses in red" : "Show misses in red (there are none)",
                    &form->shows_misses);
    }
    if (browser_row(view, "Cage", &cage_question, form->cage, true)) {
        *form->cage = '\0';
        form->is_due = true;
    }
    float size = model_size(view, form);
    if (!*form->cage)
        form->is_due |= show_distance(&form->whole, "Distance", "automatic", size);
    for (uint32_t i = 0; form->parts.count > 1 && i < form->parts.count && i < MOST_LISTED_PARTS;
         i++) {
        bake_part *part = &form->parts.items[i];
        ui_push_id(i);
        form->is_due |=
            show_distance(part, arena_format(&view->scratch, "  %s", part->name), "the same", size);
        ui_pop_id();
    }
}

void bake_panel(viewer *view) {
    bake_form *form = &view->work->baking;
    browser_row(view, "Low-poly", &low_question, form->low, false);
    browser_row(view, "High-poly", &high_question, form->high, false);
    form->is_due |= row_choice("Size", "Of the maps, in texels. The default is 2048",
                               map_size_names, &form->size);
    if (work_row_kind("a model with its maps", &form->writes_images)) {
        baking_name_output(view);
        form->has_baked = false; /* so that the user can first choose the maps */
    }
    if (*form->low)
        browser_row(view, "To", form->writes_images ? &folder_question : &model_question,
                    form->output, false);
    if (form->writes_images)
        show_maps(form);
    work_start_button(view, "Bake the maps", *form->low && *form->high, baking_start);
    if (!*form->low || !*form->high)
        ui_text(TONE_DIM, "Choose both models first. With only a dense model, use Reduce.");
    ui_checkbox("Bake again after each change", &form->bakes_again);
    ui_hint("When either model's file is saved, or a setting here changes", 0, 0);
    work_compare_switch(view, "Compare with the high-poly", form->result);
    if (ui_section("Rays", true))
        show_rays(view, form);
    work_show_log(view);
}
