#include "pictures/delivery.h"

#include "base/file.h"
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
    batch_progress now, written;
    video *film;
    bool files_wait; /* for a commit */
    /* The results that are held back until then: of the finished inputs, and of the current one. */
    text results, input_results;
};

typedef struct parcel {
    text warnings;
    shot taken;
    bool encodes, closes_input, failed;
    veneer_error error;
} parcel;

static bool encode_file(shot_file *file, veneer_error *error) {
    if (!output_is_stream(file->path))
        return output_stage(file->path, &file->picture, file->content, error);
    return output_encode(file->path, OUTPUT_PICTURE, &file->picture, file->content, 0,
                         &file->encoded, error);
}

static void encode(void *item) {
    parcel *one = item;
    for (size_t i = 0; one->encodes && !one->failed && i < COUNT_OF(one->taken.files); i++) {
        shot_file *file = &one->taken.files[i];
        one->failed = file->path && !encode_file(file, &one->error);
        image_free(&file->picture);
    }
}

/* Does the part of writing a picture that must happen in order. */
static bool deliver_file(delivery *out, const shot_file *file, veneer_error *error) {
    const render_plan *plan = out->desc.plan;
    if (file->encoded.bytes)
        return file_write(file->path, file->encoded.bytes, file->encoded.size, error);
    out->files_wait = true;
    if (!plan->output_is_video)
        return true;
    if (!out->film)
        out->film = video_begin(
            &(video_desc){plan->output, 1 / plan->seconds_per_frame, plan->frame.transparent},
            &file->picture, error);
    return out->film && video_add(out->film, &file->picture, error);
}

static void note_status(delivery *out, int status) {
    out->now.status = status > out->now.status ? status : out->now.status;
}

static void add_json_line(text *results, cJSON *line) {
    char *printed = cJSON_PrintUnformatted(line);
    text_add(results, "%s\n", printed ? printed : "null");
    cJSON_free(printed);
    cJSON_Delete(line);
}

static bool deliver_shot(delivery *out, shot *taken, veneer_error *error) {
    for (size_t i = 0; i < COUNT_OF(taken->files); i++)
        if (taken->files[i].path && !deliver_file(out, &taken->files[i], error))
            return false;
    const char *output = out->desc.plan->output;
    if (taken->json)
        add_json_line(&out->input_results, taken->json);
    else if (taken->report.size && output && strcmp(output, "-") == 0)
        print_message("%.*s", (int)taken->report.size - 1, taken->report.bytes);
    else if (taken->report.size)
        text_add(&out->input_results, "%s", taken->report.bytes);
    taken->json = NULL;
    note_status(out, taken->differs ? EXIT_FAULT_FOUND : EXIT_DONE);
    out->now.frames++;
    return true;
}

static void report_input(delivery *out, const char *key, const char *value) {
    if (!out->desc.plan->as_json)
        return;
    cJSON *line = cJSON_CreateObject();
    json_add_text(line, "input", out->desc.plan->inputs[out->now.input]);
    json_add_text(line, key, value);
    add_json_line(&out->input_results, line);
}

int delivery_refuse(const render_plan *plan, const veneer_error *error) {
    if (plan->as_json) {
        cJSON *line = cJSON_CreateObject();
        json_add_text(line, "error", error->message);
        json_print(line);
    }
    return print_error(error);
}

static void abandon(delivery *out) {
    out->stopped = out->now.abandoned = true;
    out->files_wait = false;
    text_free(&out->results);
}

static void commit(delivery *out) {
    veneer_error error;
    if (out->files_wait && !output_commit(&error)) {
        abandon(out);
        text_free(&out->input_results);
        note_status(out, delivery_refuse(out->desc.plan, &error));
    }
    out->files_wait = false;
}

static void print_results(delivery *out) {
    if (out->results.size || out->input_results.size)
        print_result("%s%s", text_string(&out->results), text_string(&out->input_results));
    text_free(&out->results);
    text_free(&out->input_results);
}

static void fail_input(delivery *out, const veneer_error *error) {
    outputs_drop(out->desc.plan, out->now.input);
    text_free(&out->input_results);
    note_status(out, print_error(error));
    report_input(out, "error", error->message);
    out->now.failed_inputs++;
}

static void close_input(delivery *out) {
    text_add(&out->results, "%s", text_string(&out->input_results));
    text_free(&out->input_results);
    out->now.input++;
    out->now.frames = 0;
    if (out->desc.commits_each_input)
        commit(out);
}

static void deliver(delivery *out, parcel *one) {
    session_say_warnings(out->desc.open, &one->warnings);
    if (!one->closes_input) {
        one->failed = one->failed || !deliver_shot(out, &one->taken, &one->error);
        if (one->failed)
            abandon(out);
    } else if (out->film && !one->failed) {
        one->failed = !video_stage(out->film, &one->error);
        report_input(out, "output", out->desc.plan->output);
    }
    if (one->failed)
        fail_input(out, &one->error);
    if (one->closes_input || one->failed)
        close_input(out);
    if (!out->files_wait) {
        print_results(out);
        out->written = out->now;
    }
    out->desc.on_progress(out->desc.user, &out->now, &out->written);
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
    out->now = out->written = desc->start;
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
    commit(out);
    print_results(out);
    batch_progress end = out->now;
    free(out);
    return end;
}
