/* The Reduce panel. */
#include "viewer/panels/browser.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/parts.h"
#include "viewer/panels/work_rows.h"
#include "viewer/work/reducing.h"
#include "viewer/work/task.h"

static const float LEAST_TRIANGLES = 12, MOST_TRIANGLES = 500000;
static const file_question output_question = {"Name the low-poly", work_is_gltf,
                                              reducing_set_output, NULL, ".glb"};

void reduce_panel(viewer *view) {
    reduce_form *form = &view->work->reducing;
    const char *source = reducing_follow_selection(view);
    if (!source) {
        ui_text(TONE_DIM, "Open a scan or a sculpt, and it can be reduced to a low-poly here.");
        return;
    }
    ui_heading(source);
    ui_hint("The selected model or, if none is selected, the first", 0, 0);
    ui_begin_row(TONE_PLAIN, "Triangles",
                 "The most that the result may have. Ctrl+click to type a number", false);
    control_numbers(&form->triangles, 1, LEAST_TRIANGLES, MOST_TRIANGLES, true);
    ui_end_row(NULL);
    row_choice("Size", "Of the maps, in texels. The default is 1024", map_size_names, &form->size);
    browser_row(view, "To", &output_question, form->output, false);
    work_start_button(view, "Reduce the model", true, reducing_start);
    if (!*form->result)
        ui_text(TONE_DIM, "A low-poly with baked maps then takes the model's place in the scene.");
    work_compare_switch(view, "Compare with the original", form->result);
    work_show_log(view);
}
