#include "viewer/work/reducing.h"

#include "base/file.h"
#include "document/paths.h"
#include "viewer/draft.h"
#include "viewer/editor.h"
#include "viewer/split.h"
#include "viewer/work/models.h"
#include "viewer/work/task.h"

enum { DEFAULT_TRIANGLES = 5000 };

void reducing_reset(reduce_form *form) {
    cJSON_Delete(form->source);
    memset(form, 0, sizeof *form);
    form->triangles = DEFAULT_TRIANGLES;
}

const char *reducing_follow_selection(viewer *view) {
    reduce_form *form = &view->work->reducing;
    const char *file = models_file_of(view, models_current(view));
    if (!file || models_are_same_file(file, form->result))
        return file ? form->source_name : NULL;
    if (strcmp(form->source_name, path_name(file)) != 0 && !view->work->current.running) {
        text_format(form->source_name, sizeof form->source_name, "%s", path_name(file));
        task_name_output(view, file, "_low", ".glb", form->output);
        *form->result = '\0';
    }
    return form->source_name;
}

void reducing_set_output(viewer *view, const char *path) {
    text_format(view->work->reducing.output, PATH_SIZE, "%s", path);
}

/* A scene of just this node, as it is shown but without its transform. */
static cJSON *make_source(viewer *view, uint32_t node) {
    if (!editor_begin_copy(view))
        return NULL;
    const cJSON *stated = draft_node(view, node);
    cJSON *scene = cJSON_CreateObject(), *copy = cJSON_CreateObject();
    json_put(scene, "materials",
             cJSON_Duplicate(json_get(view->editing.draft->root, "materials"), true));
    cJSON_AddItemToArray(cJSON_AddArrayToObject(scene, "nodes"), copy);
    for (const char *const *key = model_keys; *key; key++)
        json_put(copy, *key, cJSON_Duplicate(json_get(stated, *key), true));
    free(editor_end_copy(view));
    paths_relocate(scene, view->edited->path, NULL);
    return scene;
}

static void on_reduced(viewer *view, const char *unused) {
    (void)unused;
    reduce_form *form = &view->work->reducing;
    const char *output = view->work->current.output;
    uint32_t node = models_find(view, form->replacing);
    text_format(form->result, sizeof form->result, "%s", output);
    if (node != VENEER_NONE && !models_are_same_file(form->replacing, output) &&
        editor_begin(view)) {
        cJSON *reduced = models_make_node(output);
        models_replace(view, node, reduced);
        cJSON_Delete(reduced);
        editor_end(view, false);
        editor_settle(view, false);
    }
    split_set_high_poly(view, output, cJSON_Duplicate(starter_node(form->source), true));
}

void reducing_start(viewer *view, const char *unused) {
    (void)unused;
    reduce_form *form = &view->work->reducing;
    const char *file = models_file_of(view, models_current(view));
    if (!file)
        return;
    text_format(form->replacing, sizeof form->replacing, "%s", file);
    if (!models_are_same_file(file, form->result)) {
        cJSON_Delete(form->source);
        form->source = make_source(view, models_current(view));
    }
    if (!form->source)
        return;
    /* A model that the scene does not change goes to the command as it is. */
    const cJSON *node = starter_node(form->source);
    bool is_plain = models_has_plain_material(node) &&
                    cJSON_GetArraySize(node) == 1 + (json_get(node, "material") != NULL);
    const char *input = is_plain ? json_get(node, "mesh")->valuestring
                                 : task_write_scene(view, form->source, form->source_name);
    if (!input)
        return;
    word_list words = {0};
    words_add(&words, "reduce");
    words_add(&words, "%s", input);
    words_add(&words, "--triangles=%.0f", form->triangles);
    if (form->size)
        words_add(&words, "--size=%s", map_size_names[form->size]);
    task_start(view, (task){.tab = TAB_REDUCE, .verb = "Reducing", .on_success = on_reduced},
               form->output, &words);
}
