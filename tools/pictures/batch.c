#include "pictures/batch.h"

#include "base/file.h"
#include "cli/output.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "pictures/compare.h"
#include "pictures/picture.h"

#include <string.h>

typedef struct batch {
    const render_plan *plan;
    session *open;
    veneer_scene **scenes; /* of the current input: one, or one for each material of a sheet */
    int status;
    size_t failed_inputs;
    bool cannot_write;
    int bar;
    size_t next_input;
    const char *fatal_inputs; /* those whose plugins damaged the heap, as " 3 7 " */
} batch;

/* One picture in the making. */
typedef struct shot {
    const char *input;
    picture_files files;
    turntable *turn;
    veneer_frame frame;
    image picture, reference;
    comparison verdict;
    bool drew_difference;
} shot;

static void note_status(batch *all, int status) {
    all->status = status > all->status ? status : all->status;
}

static void add_member(text *out, const char *key, const char *string) {
    if (!string)
        return;
    text_add(out, "%s\"%s\":", out->size ? "," : "{", key);
    text_add_json(out, string);
}

static void report_failure(batch *all, const char *input, const veneer_error *error) {
    note_status(all, print_error(error));
    if (!all->plan->as_json)
        return;
    text line = {0};
    add_member(&line, "input", input);
    add_member(&line, "error", error->message);
    print_result("%s}\n", text_string(&line));
    text_free(&line);
}

static void report_json(const batch *all, const shot *one) {
    text line = {0};
    add_member(&line, "input", one->input);
    if (one->turn->step_count)
        text_add(&line, ",\"frame\":%d", one->turn->step);
    add_member(&line, "output", one->files.output);
    add_member(&line, "reference", one->files.reference);
    add_member(&line, "difference", one->drew_difference ? one->files.difference : NULL);
    if (one->files.reference)
        report_add_json(&line, all->scenes[0], &one->verdict);
    print_result("%s}\n", text_string(&line));
    text_free(&line);
}

static void report_text(const batch *all, const shot *one) {
    text lines = {0};
    if (one->verdict.differing) {
        text_add(&lines, "%s: differs from %s in %zu pixels\n", one->input, one->files.reference,
                 one->verdict.differing);
        report_add_text(&lines, all->scenes[0], &one->verdict);
    } else {
        text_add(&lines, "%s: matches %s\n", one->input, one->files.reference);
    }
    if (one->verdict.differing && one->drew_difference)
        text_add(&lines, "  difference image: %s\n", one->files.difference);
    if (one->files.output && strcmp(one->files.output, "-") == 0)
        print_message("%.*s", (int)lines.size - 1, lines.bytes);
    else
        print_result("%s", lines.bytes);
    text_free(&lines);
}

static bool load_reference(const batch *all, shot *one, veneer_error *error) {
    const char *path = one->files.reference;
    if (!image_load(path, &one->reference, error))
        return false;
    output_protect(path);
    veneer_frame *frame = &one->frame;
    if (all->plan->size_given &&
        (frame->width != one->reference.width || frame->height != one->reference.height))
        return fail(error, "%s: its size is %dx%d, but --size is %dx%d; leave --size out to use it",
                    path, one->reference.width, one->reference.height, frame->width, frame->height);
    frame->width = one->reference.width;
    frame->height = one->reference.height;
    return true;
}

static bool draw(const batch *all, shot *one, veneer_error *error) {
    const render_plan *plan = all->plan;
    if (plan->sheet_count)
        return sheet_capture(
            &(sheet_desc){all->scenes, plan->sheet, plan->sheet_count, &one->frame, one->turn},
            &one->picture, error);
    turntable_pose(all->scenes[0], one->turn, &one->frame);
    if (!picture_capture(all->scenes[0], &one->frame, &one->picture, error))
        return false;
    one->verdict.pixels = (difference){&one->picture, &one->reference, one->frame.channel,
                                       .threshold = plan->threshold};
    return !one->files.reference ||
           compare_pictures(all->scenes[0], &one->frame, &one->verdict, error);
}

/* A match gets one only if it was asked for, or to replace that of an earlier mismatch. */
static bool wants_difference(const batch *all, const shot *one) {
    const char *path = one->files.difference;
    return path && (one->verdict.differing || all->plan->difference || image_is_marked(path));
}

static bool write_difference(const shot *one, veneer_error *error) {
    image drawing;
    bool written = difference_draw(&one->verdict.pixels, &drawing, error) &&
                   output_write(one->files.difference, OUTPUT_MADE_UP, &drawing, error);
    image_free(&drawing);
    return written;
}

static bool take_shot(batch *all, shot *one, veneer_error *error) {
    const char *output = one->files.output;
    output_kind kind = all->plan->output_is_folder ? OUTPUT_MADE_UP : OUTPUT_PICTURE;
    if ((one->files.reference && !load_reference(all, one, error)) ||
        (output && !output_check(output, kind, error)) || !draw(all, one, error))
        return false;
    one->drew_difference = wants_difference(all, one);
    if (one->drew_difference && !output_check(one->files.difference, OUTPUT_MADE_UP, error))
        return false;
    all->cannot_write = !outputs_make_folder(all->plan, error) ||
                        (one->drew_difference && !write_difference(one, error)) ||
                        (output && !output_write(output, kind, &one->picture, error));
    if (all->cannot_write)
        return false;
    if (all->plan->as_json)
        report_json(all, one);
    else if (one->files.reference)
        report_text(all, one);
    note_status(all, one->verdict.differing ? EXIT_FAULT_FOUND : EXIT_DONE);
    return true;
}

static bool render_frames(batch *all, size_t input, veneer_error *error) {
    const render_plan *plan = all->plan;
    size_t total = plan_picture_count(plan), done = input * (total / plan->input_count);
    turntable turn = {.step_count = plan->turntable};
    bool sound = true;
    for (turn.step = plan->first_frame; sound && turn.step <= plan->last_frame; turn.step++) {
        arena pool = {0};
        shot one = {
            .input = plan->inputs[input],
            .files = outputs_of(plan, input, turn.step, &pool),
            .turn = &turn,
            .frame = plan->frame,
        };
        sound = take_shot(all, &one, error);
        image_free(&one.picture);
        image_free(&one.reference);
        comparison_free(&one.verdict);
        arena_free(&pool);
        progress_update(all->bar, ++done, total);
    }
    return sound;
}

static size_t scene_count(const render_plan *plan) {
    return plan->sheet_count ? plan->sheet_count : 1;
}

static veneer_scene_desc describe(const render_plan *plan, size_t input, size_t scene) {
    return (veneer_scene_desc){.path = plan->inputs[input],
                               .material = plan->sheet_count ? plan->sheet[scene] : plan->material,
                               .camera = plan->camera};
}

/* Each scene is unloaded only after the next is loaded, so that they share what they can. */
static bool load_input(batch *all, size_t input, veneer_error *error) {
    for (size_t i = 0; i < scene_count(all->plan); i++) {
        veneer_scene_desc desc = describe(all->plan, input, i);
        veneer_scene *loaded = session_load(all->open, &desc, error);
        if (!loaded)
            return false;
        veneer_unload(all->scenes[i]);
        all->scenes[i] = loaded;
    }
    return true;
}

static bool would_replace_a_file(const render_plan *plan) {
    bool found = false;
    for (size_t input = 0; !found && input < plan->input_count; input++) {
        arena pool = {0};
        for (int step = plan->first_frame; !found && step <= plan->last_frame; step++) {
            picture_files files = outputs_of(plan, input, step, &pool);
            found = (files.output && file_stamp_of(files.output).size) ||
                    (files.difference && file_stamp_of(files.difference).size);
        }
        arena_free(&pool);
    }
    return found;
}

/* Says where to go on if this input's plugin damages the heap. False if it has done so before. */
static bool begin_input(const batch *all, size_t input) {
    char word[32], place[4096];
    text_format(word, sizeof word, " %zu ", input);
    text_format(place, sizeof place, "%zu %zu %d%s%s", all->next_input, all->failed_inputs,
                all->status, word, all->fatal_inputs);
    signals_set_restart(place);
    return !strstr(all->fatal_inputs, word);
}

static void resume(batch *all) {
    veneer_error fault;
    char *rest;
    const char *place = signals_restarted(&fault);
    all->fatal_inputs = "";
    if (!place)
        return;
    all->next_input = strtoul(place, &rest, 10);
    all->failed_inputs = strtoul(rest, &rest, 10) + 1;
    all->status = (int)strtol(rest, &rest, 10);
    all->fatal_inputs = rest;
    report_failure(all, all->plan->inputs[strtoul(rest, NULL, 10) % all->plan->input_count],
                   &fault);
}

static void ignore_error(void *user, const char *message) {
    (void)user;
    (void)message;
}

/* One input's picture may have the name of a later one's texture. Only loading that input tells, so
 * a batch that would replace files reads ahead. Its errors come again in their turn. */
static void read_ahead(const batch *all) {
    veneer_scene *previous = NULL;
    for (size_t input = all->plan->input_count; input-- > (all->next_input ? 0 : 1);) {
        if (!begin_input(all, input))
            continue;
        veneer_error error;
        veneer_scene_desc desc = describe(all->plan, input, 0);
        desc.on_error = ignore_error;
        veneer_scene *scene = session_read(all->open, &desc, &error);
        veneer_unload(previous);
        previous = scene;
    }
    veneer_unload(previous);
}

int batch_run(const render_plan *plan, session *open) {
    batch all = {plan, open, memory_take(scene_count(plan), sizeof(veneer_scene *)),
                 .bar = plan_picture_count(plan) > 1 ? progress_begin("rendering") : -1};
    resume(&all);
    if (plan->input_count > 1 && would_replace_a_file(plan))
        read_ahead(&all);
    size_t input = all.next_input;
    for (; input < plan->input_count && !all.cannot_write && !session_lacks_context(open);
         input++) {
        veneer_error error;
        all.next_input = input;
        if (begin_input(&all, input) &&
            (!load_input(&all, input, &error) || !render_frames(&all, input, &error))) {
            report_failure(&all, plan->inputs[input], &error);
            all.failed_inputs++;
        }
    }
    signals_set_restart("");
    if (all.bar >= 0)
        progress_end(all.bar);
    if (input < plan->input_count)
        print_message("stopped with %zu of %zu inputs not tried", plan->input_count - input,
                      plan->input_count);
    else if (all.failed_inputs && plan->input_count > 1)
        print_message("%zu of %zu inputs failed", all.failed_inputs, plan->input_count);
    for (size_t i = 0; i < scene_count(plan); i++)
        veneer_unload(all.scenes[i]);
    free((void *)all.scenes);
    return all.status;
}
