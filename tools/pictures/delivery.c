#include "pictures/delivery.h"

#include "cli/json_output.h"
#include "cli/terminal.h"
#include "pictures/queue.h"
#include "pictures/video.h"

#include <stdatomic.h>
#include <string.h>

struct delivery {
    delivery_desc desc;
    queue *line;
    atomic_bool stopped;
    /* These belong to whichever thread is finishing a parcel. */
    batch_progress now;
    video *film;
};

typedef struct parcel {
    text warnings;
    shot taken;
    bool encodes, closes_input, failed;
    veneer_error error;
} parcel;

static void encode(void *item) {
    parcel *one = item;
    for (size_t i = 0; one->encodes && !one->failed && i < COUNT_OF(one->taken.files); i++) {
        shot_file *file = &one->taken.files[i];
        one->failed = file->path && !output_encode(file->path, file->kind, &file->picture,
                                                   &file->encoded, &one->error);
        image_free(&file->picture);
    }
}

static bool write_file(delivery *out, const shot_file *file, veneer_error *error) {
    const render_plan *plan = out->desc.plan;
    if (!plan->output_is_video)
        return (!plan->output_is_folder || output_make_folder(plan->output, error)) &&
               output_store(file->path, file->kind, &file->encoded, error);
    if (!out->film)
        out->film = video_begin(
            &(video_desc){plan->output, 1 / plan->seconds_per_frame, plan->frame.transparent},
            &file->picture, error);
    return out->film && video_add(out->film, &file->picture, error);
}

static void note_status(delivery *out, int status) {
    out->now.status = status > out->now.status ? status : out->now.status;
}

static bool deliver_shot(delivery *out, shot *taken, veneer_error *error) {
    for (size_t i = 0; i < COUNT_OF(taken->files); i++)
        if (taken->files[i].path && !write_file(out, &taken->files[i], error))
            return false;
    const char *output = out->desc.plan->output;
    if (taken->json)
        json_print(taken->json);
    else if (taken->report.size && output && strcmp(output, "-") == 0)
        print_message("%.*s", (int)taken->report.size - 1, taken->report.bytes);
    else if (taken->report.size)
        print_result("%s", taken->report.bytes);
    taken->json = NULL;
    note_status(out, taken->differs ? EXIT_FAULT_FOUND : EXIT_DONE);
    out->now.frames++;
    return true;
}

static void report_input(const delivery *out, const char *key, const char *value) {
    if (!out->desc.plan->as_json)
        return;
    cJSON *line = cJSON_CreateObject();
    json_add_text(line, "input", out->desc.plan->inputs[out->now.input]);
    json_add_text(line, key, value);
    json_print(line);
}

static void deliver(delivery *out, parcel *one) {
    session_say_warnings(out->desc.open, &one->warnings);
    if (!one->closes_input)
        out->stopped = one->failed = one->failed || !deliver_shot(out, &one->taken, &one->error);
    else if (out->film && !one->failed)
        one->failed = !video_write(out->film, &one->error);
    if (one->failed) {
        note_status(out, print_error(&one->error));
        report_input(out, "error", one->error.message);
        out->now.failed_inputs++;
    } else if (one->closes_input && out->film) {
        report_input(out, "output", out->desc.plan->output);
    }
    if (one->closes_input || one->failed) {
        out->now.input++;
        out->now.frames = 0;
    }
    out->desc.on_progress(out->desc.user, &out->now);
}

static void finish(void *shared, void *item) {
    delivery *out = shared;
    parcel *one = item;
    if (!out->stopped)
        deliver(out, one);
    text_free(&one->warnings);
    shot_free(&one->taken);
    free(one);
}

delivery *delivery_begin(const delivery_desc *desc) {
    delivery *out = memory_take(1, sizeof *out);
    out->desc = *desc;
    out->now = desc->start;
    out->line = queue_create(&(queue_desc){encode, finish, out});
    return out;
}

static parcel *wrap(text *warnings) {
    parcel *one = memory_take(1, sizeof *one);
    one->warnings = *warnings;
    *warnings = (text){0};
    return one;
}

void delivery_send(delivery *out, text *warnings, shot *taken) {
    parcel *one = wrap(warnings);
    one->encodes = !out->desc.plan->output_is_video;
    one->taken = *taken;
    *taken = (shot){0};
    const shot_file *files = one->taken.files;
    queue_push(out->line, one, image_bytes(&files[0].picture) + image_bytes(&files[1].picture));
}

void delivery_close_input(delivery *out, text *warnings, const veneer_error *failure) {
    parcel *one = wrap(warnings);
    one->closes_input = true;
    one->failed = failure != NULL;
    if (failure)
        one->error = *failure;
    queue_push(out->line, one, 0);
}

bool delivery_has_stopped(const delivery *out) {
    return out->stopped;
}

void delivery_wait(delivery *out) {
    queue_drain(out->line);
}

batch_progress delivery_end(delivery *out) {
    queue_destroy(out->line);
    video_free(out->film);
    batch_progress end = out->now;
    free(out);
    return end;
}
