#include "viewer/loader.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "normalmap/misuse.h"
#include "ui/window.h"
#include "viewer/plugin_names.h"
#include "viewer/watch.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>

struct loader {
    arena memory;
    const char *shader_folder;
    const char **plugin_folders;
    size_t plugin_folder_count;
    bool checks_normal_maps;
    /* A renderer's plugin folders are fixed, so dropping a plugin makes a new renderer. These two
     * then differ until a load succeeds. */
    veneer_renderer *loading, *showing;
    watch *files;
    const char *saved_path; /* or NULL */
    file_stamp saved_stamp;
    plugin_names listed;

    /* The load under way. */
    const document *subject;
    request *wanted; /* or NULL */
    pthread_t thread;
    bool running, watch_is_full;
    int bar;
    _Atomic float fraction;
    veneer_scene *scene;
    veneer_error error;
    text warnings, earlier_warnings;
};

/* A reload would otherwise repeat every warning. */
static void on_warning(void *user, const char *message) {
    loader *source = user;
    if (strstr(text_string(&source->warnings), message))
        return;
    if (!strstr(text_string(&source->earlier_warnings), message))
        print_message("warning: %s", message);
    text_add(&source->warnings, "%s%s", source->warnings.size ? "\n" : "", message);
}

static void on_progress(void *user, size_t files_done, size_t file_count) {
    loader *source = user;
    source->fraction = file_count ? (float)files_done / file_count : 0;
    if (source->wanted)
        progress_update(source->bar, files_done, file_count);
}

static void watch_path(loader *source, const char *path, const char *extension) {
    veneer_error error;
    if (watch_add(source->files, path, extension, &error) || source->watch_is_full)
        return;
    source->watch_is_full = true;
    on_warning(source, error.message);
}

static void on_file(void *user, const char *path) {
    watch_path(user, path, NULL);
}

static bool renew_renderer(loader *source, veneer_error *error) {
    veneer_renderer *made = veneer_create(
        &(veneer_renderer_desc){
            .get_gl_function = window_gl_function,
            .plugin_folders = source->plugin_folders,
            .plugin_folder_count = source->plugin_folder_count,
            .shader_folder = source->shader_folder,
            .user = source,
            .on_warning = on_warning,
            .on_progress = on_progress,
            .on_file = on_file,
            .inspect_normal_map = source->checks_normal_maps ? normalmap_misused : NULL,
        },
        error);
    if (!made)
        return false;
    if (source->loading != source->showing)
        veneer_destroy(source->loading);
    source->loading = made;
    return true;
}

loader *loader_create(const arguments *given, veneer_error *error) {
    loader *source = memory_take(1, sizeof *source);
    source->checks_normal_maps = !argument(given, "no-map-warnings");
    source->shader_folder = argument(given, "shaders");
    source->plugin_folders = argument_list(given, "plugins", &source->plugin_folder_count);
    if (!renew_renderer(source, error)) {
        loader_destroy(source);
        return NULL;
    }
    source->files = watch_start(window_wake, &source->error);
    if (!source->files)
        print_message("warning: %s; press R to reload", source->error.message);
    return source;
}

static void join(loader *source) {
    if (source->running)
        pthread_join(source->thread, NULL);
    source->running = false;
}

void loader_destroy(loader *source) {
    if (!source)
        return;
    join(source);
    if (source->wanted)
        progress_end(source->bar);
    watch_stop(source->files);
    if (source->loading != source->showing)
        veneer_destroy(source->loading);
    veneer_destroy(source->showing);
    text_free(&source->warnings);
    text_free(&source->earlier_warnings);
    free(source->plugin_folders);
    plugin_names_free(&source->listed);
    arena_free(&source->memory);
    free(source);
}

static veneer_scene *load_with(veneer_renderer *renderer, const char *path, const char *json,
                               const request *wanted, veneer_error *error) {
    veneer_override *overrides = memory_take(wanted->swaps.count, sizeof *overrides);
    for (size_t i = 0; i < wanted->swaps.count; i++)
        overrides[i] = (veneer_override){wanted->swaps.items[i].target.object,
                                         wanted->swaps.items[i].material};
    const veneer_scene_desc desc = {
        .path = path,
        .text = json,
        .material = wanted->material,
        .overrides = overrides,
        .override_count = wanted->swaps.count,
        .camera = wanted->camera,
        .autoplay = true,
        .no_clay = wanted->no_clay,
    };
    veneer_scene *scene = input_load(renderer, &desc, &wanted->asked, error);
    free(overrides);
    return scene;
}

static veneer_scene *load_as_numbered(loader *source) {
    const document *subject = source->subject;
    const char *json = document_text(subject);
    bool is_bare = subject->kind == INPUT_MODEL && !*json;
    return load_with(source->loading, is_bare ? subject->input : subject->path,
                     is_bare ? NULL : json, source->wanted, &source->error);
}

veneer_scene *loader_load_aside(loader *source, const char *path, const char *json,
                                const request *wanted, veneer_error *error) {
    return load_with(source->showing, path, json, wanted, error);
}

static plugin_folders all_plugin_folders(const loader *source, arena *pool) {
    return plugin_folders_make(pool, source->plugin_folders, source->plugin_folder_count);
}

static void *load(void *shared) {
    loader *source = shared;
    arena pool = {0};
    plugin_folders folders = all_plugin_folders(source, &pool);
    for (size_t i = 0; i < folders.count; i++)
        for (const char *const *extension = plugin_extensions; *extension; extension++)
            watch_path(source, folders.paths[i], *extension);
    arena_free(&pool);
    if (source->subject->kind == INPUT_SCENE)
        watch_path(source, source->subject->path, NULL);
    source->scene = load_as_numbered(source);
    return NULL;
}

void loader_begin(loader *source, const document *subject, request *wanted) {
    source->subject = subject;
    source->wanted = wanted;
    source->fraction = 0;
    plugin_names_free(&source->listed);
    source->bar = progress_begin("Loading");
    text_free(&source->earlier_warnings);
    source->earlier_warnings = source->warnings;
    source->warnings = (text){0};
    watch_begin(source->files);
    source->running = pthread_create(&source->thread, NULL, load, source) == 0;
    if (!source->running)
        load(source);
}

bool loader_wait(loader *source, double seconds, float *fraction) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    long nanoseconds = until.tv_nsec + (long)(seconds * 1e9);
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    if (source->running && !pthread_clockjoin_np(source->thread, NULL, CLOCK_MONOTONIC, &until))
        source->running = false;
    *fraction = source->fraction;
    return !source->running;
}

veneer_scene *loader_end(loader *source, veneer_error *error) {
    join(source);
    veneer_scene *scene = source->scene;
    /* An edit has renumbered the objects, so the chosen materials are on the wrong ones. */
    if (scene && request_follow_objects(source->wanted, scene)) {
        veneer_scene *renumbered = load_as_numbered(source);
        veneer_unload(scene);
        scene = renumbered;
    }
    if (scene && !veneer_prepare(scene, &source->error)) {
        veneer_unload(scene);
        scene = NULL;
    }
    progress_end(source->bar);
    source->wanted = NULL;
    if (!scene)
        *error = source->error;
    return scene;
}

const char *loader_new_warnings(const loader *source) {
    const char *warnings = text_string(&source->warnings);
    return strstr(text_string(&source->earlier_warnings), warnings) ? NULL : warnings;
}

bool loader_has_new_renderer(const loader *source) {
    return source->showing != source->loading;
}

void loader_retire(loader *source, veneer_scene *old) {
    veneer_unload(old);
    if (loader_has_new_renderer(source))
        veneer_destroy(source->showing);
    source->showing = source->loading;
    watch_trim(source->files);
}

veneer_renderer *loader_renderer(const loader *source) {
    return source->showing ? source->showing : source->loading;
}

void loader_note_saved(loader *source, const char *path) {
    source->saved_path = arena_string(&source->memory, path);
    source->saved_stamp = file_stamp_of(path);
}

static bool is_as_saved(const loader *source) {
    file_stamp now = file_stamp_of(source->saved_path);
    return memcmp(&now, &source->saved_stamp, sizeof now) == 0;
}

bool loader_take_change(loader *source) {
    if (source->saved_path && !is_as_saved(source))
        source->saved_path = NULL;
    bool may_ignore = source->saved_path != NULL;
    /* The second look finds another program's save that came right after the first look. */
    return watch_take_change(source->files, may_ignore ? path_name(source->saved_path) : NULL) ||
           (may_ignore && !is_as_saved(source));
}

bool loader_add_plugin(loader *source, const char *path, veneer_error *error) {
    if (source->plugin_folder_count && strcmp(source->plugin_folders[0], path) == 0)
        return true;
    const char **folders = memory_take(source->plugin_folder_count + 1, sizeof *folders);
    folders[0] = arena_string(&source->memory, path);
    memcpy(folders + 1, source->plugin_folders, source->plugin_folder_count++ * sizeof *folders);
    free(source->plugin_folders);
    source->plugin_folders = folders;
    return renew_renderer(source, error);
}

plugin *loader_open_plugin(const loader *source, const char *name) {
    arena pool = {0};
    veneer_error error;
    plugin_folders folders = all_plugin_folders(source, &pool);
    const char *path = plugin_find(&pool, &folders, name, &error);
    plugin *opened = path ? plugin_open(path, &error) : NULL;
    arena_free(&pool);
    return opened;
}

const char *const *loader_plugin_names(loader *source, bool effects) {
    if (!source->listed.materials) {
        arena pool = {0};
        plugin_folders folders = all_plugin_folders(source, &pool);
        source->listed = plugin_names_find(&folders);
        arena_free(&pool);
    }
    return effects ? source->listed.effects : source->listed.materials;
}

void loader_add_options(const loader *source, bool with_shaders, word_list *words) {
    for (size_t i = 0; i < source->plugin_folder_count; i++)
        words_add(words, "--plugins=%s", source->plugin_folders[i]);
    if (with_shaders && source->shader_folder)
        words_add(words, "--shaders=%s", source->shader_folder);
}
