#include "viewer/work/baking.h"

#include "base/file.h"
#include "viewer/actions.h"
#include "viewer/arrange/adding.h"
#include "viewer/split.h"
#include "viewer/work/bake_result.h"
#include "viewer/work/models.h"
#include "viewer/work/task.h"

/* How artists mark a pair of files: the low-poly's word, and the high-poly's. */
static const char *const pair_words[][2] = {
    {"low", "high"}, {"Low", "High"}, {"LOW", "HIGH"}, {"_lp", "_hp"}, {"_LP", "_HP"}};

/* The file that has the other word of a pair in its name, or NULL if there is none. */
static const char *find_partner(viewer *view, const char *path, bool is_high) {
    const char *stem = path_stem(&view->scratch, path);
    const char *const extensions[] = {
        path_name(path) + strlen(stem), ".fbx", ".obj", ".glb", ".gltf", ".ply", ".stl"};
    for (size_t pair = 0; pair < COUNT_OF(pair_words); pair++) {
        const char *own = pair_words[pair][is_high], *other = pair_words[pair][!is_high];
        for (const char *at = stem; (at = strstr(at, own)); at++) {
            for (size_t i = 0; i < COUNT_OF(extensions); i++) {
                const char *name = arena_format(&view->scratch, "%.*s%s%s%s", (int)(at - stem),
                                                stem, other, at + strlen(own), extensions[i]);
                const char *partner = path_beside(&view->scratch, path, name);
                if (file_stamp_of(partner).inode)
                    return partner;
            }
        }
    }
    return NULL;
}

static void set_path(char field[PATH_SIZE], const char *path) {
    text_format(field, PATH_SIZE, "%s", path ? path : "");
}

void baking_name_output(viewer *view) {
    bake_form *form = &view->work->baking;
    if (*form->low)
        task_name_output(view, form->low, form->writes_images ? "_maps" : "_baked",
                         form->writes_images ? "" : ".glb", form->output);
}

void baking_free(bake_form *form) {
    watch_stop(form->files);
    free(form->parts.items);
    free(form->rays.items);
    memset(form, 0, sizeof *form);
}

void baking_reset(viewer *view) {
    bake_form *form = &view->work->baking;
    if (!form->has_baked && models_are_same_file(form->low, view->edited->input))
        return;
    baking_free(form);
    form->bakes_again = form->shows_misses = true;
    const char *const *maps = task_choices(&bake_command, "map");
    for (size_t i = 0; maps[i]; i++)
        form->maps[i] = strcmp(maps[i], "normal") == 0 || strcmp(maps[i], "occlusion") == 0;
    const char *shown = models_file_of(view, models_current(view));
    const char *low = shown ? find_partner(view, shown, true) : NULL;
    set_path(form->low, low ? low : shown);
    set_path(form->high, low ? shown : shown ? find_partner(view, shown, false) : NULL);
    baking_name_output(view);
}

void baking_set_low(viewer *view, const char *path) {
    bake_form *form = &view->work->baking;
    const char *partner = find_partner(view, path, false);
    /* The model that was taken for the low-poly is then most likely the high-poly. */
    if (partner || (!*form->high && !models_are_same_file(form->low, path)))
        set_path(form->high, partner ? partner : form->low);
    set_path(form->low, path);
    form->parts.count = form->rays.count = 0;
    form->has_baked = false;
    *form->result = '\0';
    baking_name_output(view);
    if (models_find(view, path) != VENEER_NONE || models_find(view, form->high) != VENEER_NONE)
        return;
    if (view->edited->kind != INPUT_SCENE && !document_is_modified(view->edited))
        action_queue(view, ACTION_OPEN, path);
    else
        adding_model(view, path);
}

void baking_set_high(viewer *view, const char *path) {
    set_path(view->work->baking.high, path);
    view->work->baking.is_due = true;
}

void baking_set_cage(viewer *view, const char *path) {
    set_path(view->work->baking.cage, path);
    view->work->baking.is_due = true;
}

void baking_set_output(viewer *view, const char *path) {
    set_path(view->work->baking.output, path);
    view->work->baking.is_due = true;
}

static void add_options(const bake_form *form, word_list *words) {
    if (form->size)
        words_add(words, "--size=%s", map_size_names[form->size]);
    if (*form->cage)
        words_add(words, "--cage=%s", form->cage);
    else if (form->whole.has_distance)
        words_add(words, "--distance=%g", form->whole.distance);
    for (const bake_part *part = form->parts.items; part < form->parts.items + form->parts.count;
         part++)
        if (part->has_distance)
            words_add(words, "--distance=%s=%g", part->name, part->distance);
    const char *const *maps = task_choices(&bake_command, "map");
    for (size_t i = 0; form->writes_images && maps[i]; i++)
        if (form->maps[i])
            words_add(words, "--map=%s", maps[i]);
    if (form->writes_images && form->directx_green)
        words_add(words, "--green=directx");
}

static void watch_inputs(bake_form *form) {
    veneer_error error;
    if (!form->files)
        form->files = watch_start(window_wake, &error);
    watch_begin(form->files);
    const char *const paths[] = {form->low, form->high, form->cage};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (*paths[i])
            watch_add(form->files, paths[i], NULL, &error);
    watch_trim(form->files);
}

static void on_baked(viewer *view, const char *json) {
    const bake_form *form = &view->work->baking;
    bake_result_show(view, json);
    split_set_high_poly(view, form->result, models_make_node(form->high));
}

void baking_start(viewer *view, const char *unused) {
    (void)unused;
    bake_form *form = &view->work->baking;
    form->has_baked = true;
    form->is_due = false;
    watch_inputs(form);
    word_list words = {0};
    words_add(&words, "bake");
    words_add(&words, "--low=%s", form->low);
    words_add(&words, "--high=%s", form->high);
    words_add(&words, "--json");
    add_options(form, &words);
    /* A slash makes it a folder whatever its name. */
    const char *output =
        arena_format(&view->scratch, "%s%s", form->output, form->writes_images ? "/" : "");
    task_start(
        view,
        (task){.tab = TAB_BAKE, .verb = "Baking", .on_success = on_baked, .prints_json = true},
        output, &words);
}

void baking_update(viewer *view) {
    bake_form *form = &view->work->baking;
    task *current = &view->work->current;
    form->is_due |= watch_take_change(form->files, NULL);
    if (!form->is_due || !form->has_baked || !form->bakes_again || ui_is_held())
        return;
    if (!current->running)
        baking_start(view, NULL);
    else if (current->tab == TAB_BAKE)
        task_cancel(current); /* its result would be out of date */
}
