#include "cli/session.h"

#include "base/file.h"
#include "base/table.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "input/input.h"
#include "normalmap/misuse.h"

#include <pthread.h>
#include <string.h>
#include <veneer/headless.h>

enum { MOST_SAMPLES = 64 };

struct session {
    veneer_renderer *renderer;
    _Atomic int bar;
    table warnings; /* each is printed once */

    arena memory;
    adjustments asked;
    _Atomic int
        loads; /* how many are under way; with none, progress reports come from refining a frame */
    bool refining;
    int refining_bar;

    const char *gpu;
    pthread_t starter;
    bool starting, awaited, current;
    veneer_headless *headless;
    veneer_error context_error;
};

/* By veneer_quality. */
const char *const quality_names[] = {"normal", "draft", "best", NULL};

bool session_read_frame(const arguments *given, veneer_frame *frame, veneer_error *error) {
    frame->width = 1280;
    frame->height = 720;
    frame->wireframe = argument(given, "wireframe") != NULL;
    frame->quality = (veneer_quality)argument_choice(given, "quality", (int)frame->quality);
    return argument_size(given, "size", &frame->width, &frame->height, error) &&
           argument_integer(given, "samples", 1, MOST_SAMPLES, &frame->samples, error);
}

static _Thread_local text *held_warnings; /* each ends with a NUL */

static void say_once(session *open, const char *message) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    size_t count = open->warnings.count;
    if (table_put(&open->warnings, message, strlen(message), count) == count)
        print_message("%s", message);
    pthread_mutex_unlock(&lock);
}

text *session_hold_warnings(text *held) {
    text *before = held_warnings;
    held_warnings = held;
    return before;
}

void session_say_warnings(session *open, const text *held) {
    for (size_t at = 0; at < held->size; at += strlen(held->bytes + at) + 1)
        say_once(open, held->bytes + at);
}

static void say_or_hold(session *open, const char *message) {
    if (held_warnings)
        text_add_bytes(held_warnings, message, strlen(message) + 1);
    else
        say_once(open, message);
}

static void on_warning(void *user, const char *message) {
    text line = {0};
    text_add(&line, "warning: %s", message);
    say_or_hold(user, line.bytes);
    text_free(&line);
}

static void on_progress(void *user, size_t done, size_t count) {
    session *open = user;
    if (open->loads) {
        progress_update(open->bar, done, count);
        return;
    }
    if (!open->refining)
        open->refining_bar = progress_begin("refining");
    progress_update(open->refining_bar, done, count);
    open->refining = done < count;
    if (!open->refining)
        progress_end(open->refining_bar);
}

static void on_file(void *user, const char *path) {
    (void)user;
    output_protect(path);
}

session *session_open_without_gl(const arguments *given, veneer_error *error) {
    session *open = memory_take(1, sizeof *open);
    veneer_renderer_desc desc = {
        .get_gl_function = veneer_headless_gl_function,
        .shader_folder = argument(given, "shaders"),
        .user = open,
        .on_warning = on_warning,
        .on_progress = on_progress,
        .on_file = on_file,
        .inspect_normal_map = argument(given, "no-map-warnings") ? NULL : normalmap_misused,
    };
    const char **folders = argument_list(given, "plugins", &desc.plugin_folder_count);
    desc.plugin_folders = folders;
    if (adjustments_read(given, &open->memory, &open->asked, error))
        open->renderer = veneer_create(&desc, error);
    free((void *)folders);
    if (open->renderer)
        return open;
    arena_free(&open->memory);
    free(open);
    return NULL;
}

static void *start_context(void *user) {
    session *open = user;
    open->headless = veneer_headless_create(open->gpu, &open->context_error);
    return NULL;
}

session *session_open(const arguments *given, veneer_error *error) {
    session *open = session_open_without_gl(given, error);
    if (!open)
        return NULL;
    open->gpu = argument(given, "gpu");
    open->starting = pthread_create(&open->starter, NULL, start_context, open) == 0;
    if (!open->starting)
        start_context(open);
    return open;
}

veneer_renderer *session_renderer(const session *open) {
    return open->renderer;
}

static void join_starter(session *open) {
    if (open->starting)
        pthread_join(open->starter, NULL);
    open->starting = false;
}

bool session_await_context(session *open, veneer_error *error) {
    if (!open->awaited) {
        join_starter(open);
        open->awaited = true;
        open->current =
            open->headless && veneer_headless_make_current(open->headless, &open->context_error);
    }
    if (!open->current)
        *error = open->context_error;
    return open->current;
}

bool session_lacks_context(const session *open) {
    return open->awaited && !open->current;
}

static veneer_scene *load_input(session *open, veneer_scene_desc desc, bool names_only,
                                veneer_error *error) {
    arena pool = {0};
    made_scene made = {.path = desc.path, .text = desc.text};
    bool known = desc.text || input_kind_of(desc.path) <= INPUT_MODEL ||
                 input_make_scene(desc.path, &pool, &made, error);
    desc.path = made.path;
    desc.text = made.text;
    if (known && made.report && !desc.on_error)
        say_or_hold(open, made.report);
    if (known && made.doubts)
        on_warning(open, made.doubts);
    open->loads++;
    if (known && names_only)
        veneer_list_files(open->renderer, &desc);
    veneer_scene *scene =
        known && !names_only ? input_load(open->renderer, &desc, &open->asked, error) : NULL;
    open->loads--;
    arena_free(&pool);
    return scene;
}

veneer_scene *session_read(session *open, const veneer_scene_desc *desc, veneer_error *error) {
    int bar = progress_begin(path_name(desc->path));
    open->bar = bar;
    veneer_scene *scene = load_input(open, *desc, false, error);
    progress_end(bar);
    return scene;
}

void session_list_files(session *open, const veneer_scene_desc *desc) {
    load_input(open, *desc, true, &(veneer_error){0});
}

veneer_scene *session_load(session *open, const veneer_scene_desc *desc, veneer_error *error) {
    open->bar = progress_begin(path_name(desc->path));
    veneer_scene *scene = load_input(open, *desc, false, error);
    if (scene && !(session_await_context(open, error) && veneer_prepare(scene, error))) {
        veneer_unload(scene);
        scene = NULL;
    }
    progress_end(open->bar);
    return scene;
}

void session_close(session *open) {
    if (!open)
        return;
    veneer_destroy(open->renderer);
    join_starter(open);
    if (open->headless)
        veneer_headless_destroy(open->headless);
    if (open->refining)
        progress_end(open->refining_bar);
    arena_free(&open->memory);
    table_free(&open->warnings);
    free(open);
}
