/* The Export panel. */
#include "cli/session.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/parts.h"
#include "viewer/panels/work_rows.h"
#include "viewer/work/exporting.h"
#include "viewer/work/task.h"

static const file_question model_question = {"Name the exported model", work_is_gltf,
                                             exporting_set_output, NULL, ".glb"};
static const file_question folder_question = {"Name the folder for the maps", image_has_extension,
                                              exporting_set_output, NULL, ""};
static const file_question picture_question = {"Save the picture as", image_has_extension,
                                               exporting_save_picture, NULL, ".png"};

static void show_export(viewer *view, export_form *form) {
    if (work_row_kind("a glTF model", &form->writes_images) || !*form->output)
        exporting_name_output(view);
    if (form->writes_images) {
        row_choice("Engine", "How the maps are named and packed",
                   task_choices(&export_command, "preset"), &form->preset);
        row_choice("Format", NULL, task_choices(&export_command, "format"), &form->format);
    }
    row_choice("Size",
               "Of the maps that plugins are baked to. The default is the size of the material's "
               "textures, or 2048",
               map_size_names, &form->size);
    row_switch("Bake the light",
               "Bakes the shaded colour, with light and shadow, as an unlit material",
               &form->is_lit);
    browser_row(view, "To", form->writes_images ? &folder_question : &model_question, form->output,
                false);
    work_start_button(view, "Export the scene", true, exporting_start);
}

static void ask_for_picture(viewer *view, const char *unused) {
    (void)unused;
    char path[PATH_SIZE];
    task_name_output(view, view->edited->path, "", ".png", path);
    browser_open(view, &picture_question, path);
}

static void show_picture(viewer *view, export_form *form) {
    row_choice("Picture size",
               "The picture keeps the height of the view, and is as wide as its size allows",
               picture_size_names, &form->picture_size);
    row_choice("Quality", NULL, quality_names, &form->picture_quality);
    row_switch("Transparent", "Leaves the background out", &form->is_transparent);
    work_start_button(view, "Save a picture", true, ask_for_picture);
}

void export_panel(viewer *view) {
    if (ui_section("For an engine", true))
        show_export(view, &view->work->exporting);
    if (ui_section("This view", true))
        show_picture(view, &view->work->exporting);
    work_show_log(view);
}
