#include "viewer/work/exporting.h"

#include "cli/session.h"
#include "document/fold.h"
#include "document/paths.h"
#include "input/settings_json.h"
#include "viewer/draft.h"
#include "viewer/editor.h"
#include "viewer/notices.h"
#include "viewer/work/task.h"

enum { SIZE_OF_WINDOW };
const char *const picture_size_names[] = {"the window's", "1280x720",  "1920x1080", "3840x2160",
                                          "1024x1024",    "2048x2048", NULL};

void exporting_name_output(viewer *view) {
    export_form *form = &view->work->exporting;
    task_name_output(view, view->edited->path, form->writes_images ? "_textures" : "_export",
                     form->writes_images ? "" : ".glb", form->output);
}

void exporting_set_output(viewer *view, const char *path) {
    text_format(view->work->exporting.output, PATH_SIZE, "%s", path);
}

/* Ends the copy of the scene that editor_begin_copy began, and starts a command's words with it. */
static bool begin_words(viewer *view, const char *command_name, word_list *words) {
    char *json = editor_end_copy(view);
    cJSON *scene = fold_parse(json, view->edited->path, false, &(veneer_error){0});
    free(json);
    paths_relocate(scene, view->edited->path, NULL);
    const char *input = task_write_scene(view, scene, view->edited->path);
    cJSON_Delete(scene);
    if (!input)
        return false;
    words_add(words, "%s", command_name);
    words_add(words, "%s", input);
    words_add(words, "--time=%.17g", view->options.time);
    return true;
}

void exporting_start(viewer *view, const char *unused) {
    (void)unused;
    const export_form *form = &view->work->exporting;
    word_list words = {0};
    if (!editor_begin_copy(view) || !begin_words(view, "export", &words))
        return;
    if (form->size)
        words_add(&words, "--size=%s", map_size_names[form->size]);
    if (form->is_lit)
        words_add(&words, "--lit");
    if (form->writes_images) {
        words_add(&words, "--preset=%s", task_choices(&export_command, "preset")[form->preset]);
        words_add(&words, "--format=%s", task_choices(&export_command, "format")[form->format]);
    }
    /* A slash makes it a folder whatever its name. */
    const char *output =
        arena_format(&view->scratch, "%s%s", form->output, form->writes_images ? "/" : "");
    task_start(view, (task){.tab = TAB_EXPORT, .verb = "Exporting"}, output, &words);
}

void exporting_save_picture(viewer *view, const char *path) {
    const export_form *form = &view->work->exporting;
    if (!editor_begin_copy(view))
        return;
    draft_lights(view); /* the default lights would follow the new camera */
    veneer_camera camera = orbit_in_scene(&view->shown.orbit, view->shown.scene);
    json_put(view->editing.draft->root, "camera", settings_json_camera(&camera));
    word_list words = {0};
    if (!begin_words(view, "render", &words))
        return;
    if (form->picture_size == SIZE_OF_WINDOW)
        words_add(&words, "--size=%dx%d", view->shape.width, view->shape.height);
    else
        words_add(&words, "--size=%s", picture_size_names[form->picture_size]);
    words_add(&words, "--quality=%s", quality_names[form->picture_quality]);
    words_add(&words, "--channel=%s", veneer_channel_name(view->options.channel));
    if (form->is_transparent)
        words_add(&words, "--transparent");
    if (view->options.wireframe)
        words_add(&words, "--wireframe");
    task_start(view, (task){.tab = TAB_EXPORT, .verb = "Rendering"}, path, &words);
    const float *turn = view->shown.orbit.light_rotation;
    if (turn[0] != 0 || turn[1] != 0 || turn[2] != 0)
        notify(
            view, TONE_WARNING,
            "The picture has the scene's own lights, without the turn that the mouse gave them.");
}
