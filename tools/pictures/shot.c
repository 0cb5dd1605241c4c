#include "pictures/shot.h"

#include "cli/json_output.h"
#include "pictures/report.h"

enum { DIFFERENCE, PICTURE };

typedef struct sitting {
    const render_plan *plan;
    const char *input;
    veneer_scene *const *scenes;
    turntable *turn;
    picture_files files;
    veneer_frame frame;
    image picture, reference; /* that are compared */
    comparison verdict;
} sitting;

static bool load_reference(sitting *one, veneer_error *error) {
    const char *path = one->files.reference;
    if (!image_load(path, &one->reference, error))
        return false;
    output_protect(path);
    veneer_frame *frame = &one->frame;
    if (one->plan->size_given &&
        (frame->width != one->reference.width || frame->height != one->reference.height))
        return fail(error, "%s: its size is %dx%d, but --size is %dx%d; leave --size out to use it",
                    path, one->reference.width, one->reference.height, frame->width, frame->height);
    frame->width = one->reference.width;
    frame->height = one->reference.height;
    return true;
}

/* With `as_exr`, colours are linear and have alpha multiplied in. */
static bool draw(sitting *one, bool as_exr, image *picture, veneer_error *error) {
    const render_plan *plan = one->plan;
    bool drawn;
    if (plan->sheet_count) {
        drawn = sheet_capture(
            &(sheet_desc){one->scenes, plan->sheet, plan->sheet_count, &one->frame, one->turn},
            picture, error);
    } else {
        turntable_pose(one->scenes[0], one->turn, &one->frame);
        veneer_frame frame = one->frame;
        frame.linear = as_exr && frame.channel == VENEER_CHANNEL_COLOR;
        drawn = picture_capture(one->scenes[0], &frame, picture, error);
    }
    if (drawn && as_exr)
        return picture_to_exr(picture, one->frame.channel, error);
    return drawn && (picture->type != IMAGE_F32 || image_change_type(picture, IMAGE_U16, error));
}

/* A reference of floats is assumed to be an EXR from the same command, so it holds linear light. */
static bool compare(sitting *one, veneer_error *error) {
    veneer_channel channel = one->frame.channel;
    bool as_exr = one->reference.type == IMAGE_F32;
    if (!draw(one, as_exr, &one->picture, error))
        return false;
    if (as_exr) {
        picture_encode_srgb(&one->picture, channel);
        picture_encode_srgb(&one->reference, channel);
    }
    one->verdict.pixels =
        (difference){&one->picture, &one->reference, channel, .threshold = one->plan->threshold};
    return compare_pictures(one->scenes[0], &one->frame, &one->verdict, error);
}

/* A matching picture gets a difference image only if --diff asks for one, or to replace the one
 * from an earlier mismatch. */
static bool draw_difference(const sitting *one, shot_file *file, veneer_error *error) {
    const char *path = one->files.difference;
    if (!path || !(one->verdict.differing || one->plan->difference || image_is_marked(path)))
        return true;
    file->path = path;
    /* Only a name from --diff is certain to be written, so only that one was planned. */
    return (one->plan->difference ? output_check(path, OUTPUT_MADE_UP, error)
                                  : output_plan(path, OUTPUT_MADE_UP, error)) &&
           difference_draw(&one->verdict.pixels, &file->picture, error);
}

static bool draw_output(sitting *one, shot_file *file, veneer_error *error) {
    bool as_exr = output_format(file->path) == IMAGE_EXR;
    if (as_exr || !one->picture.pixels || one->picture.type == IMAGE_F32)
        return draw(one, as_exr, &file->picture, error);
    file->picture = one->picture;
    one->picture.pixels = NULL;
    return true;
}

static void add_path(cJSON *line, const char *key, const char *path) {
    if (path)
        json_add_text(line, key, path);
}

static void report_json(const sitting *one, shot *taken) {
    cJSON *line = taken->json = cJSON_CreateObject();
    add_path(line, "input", one->input);
    if (one->plan->frame_count)
        cJSON_AddNumberToObject(line, "frame", one->turn->step);
    add_path(line, "output", one->files.output);
    add_path(line, "reference", one->files.reference);
    add_path(line, "difference", taken->files[DIFFERENCE].path);
    if (one->files.reference)
        report_add_json(line, one->scenes[0], &one->verdict);
}

static void report_text(const sitting *one, shot *taken) {
    text *lines = &taken->report;
    if (!one->verdict.differing) {
        text_add(lines, "%s: matches %s\n", one->input, one->files.reference);
        return;
    }
    text_add(lines, "%s: differs from %s in %zu pixels\n", one->input, one->files.reference,
             one->verdict.differing);
    report_add_text(lines, one->scenes[0], &one->verdict);
    if (taken->files[DIFFERENCE].path)
        text_add(lines, "  difference image: %s\n", taken->files[DIFFERENCE].path);
}

bool shot_take(const render_plan *plan, size_t input, veneer_scene *const *scenes, turntable *turn,
               shot *taken, veneer_error *error) {
    sitting one = {plan,
                   plan->inputs[input],
                   scenes,
                   turn,
                   outputs_of(plan, input, turn->step, &taken->memory),
                   .frame = plan->frame};
    one.frame.time += turn->step * plan->seconds_per_frame;
    shot_file *output = &taken->files[PICTURE];
    *output = (shot_file){one.files.output, .content = picture_content(plan->frame.channel)};
    bool compares = one.files.reference != NULL;
    bool done = (!compares || load_reference(&one, error)) &&
                (!output->path || output_check(output->path, outputs_kind(plan), error)) &&
                (!compares || (compare(&one, error) &&
                               draw_difference(&one, &taken->files[DIFFERENCE], error))) &&
                (!output->path || draw_output(&one, output, error));
    taken->differs = one.verdict.differing;
    if (done && plan->as_json && !plan->output_is_video)
        report_json(&one, taken);
    else if (done && compares)
        report_text(&one, taken);
    image_free(&one.picture);
    image_free(&one.reference);
    comparison_free(&one.verdict);
    return done;
}

void shot_free(shot *taken) {
    for (size_t i = 0; i < COUNT_OF(taken->files); i++) {
        image_free(&taken->files[i].picture);
        free(taken->files[i].encoded.bytes);
    }
    text_free(&taken->report);
    cJSON_Delete(taken->json);
    arena_free(&taken->memory);
    *taken = (shot){0};
}
