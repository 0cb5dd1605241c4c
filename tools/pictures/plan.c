#include "pictures/plan.h"

#include "base/file.h"
#include "cli/output.h"
#include "cli/session.h"
#include "pictures/difference.h"
#include "pictures/video.h"

#include <string.h>

enum { MOST_FRAMES = 100000, MOST_IN_SHEET = 64, USUAL_RATE = 30, USUAL_TURN_SECONDS = 4 };

static void read_channel(const arguments *given, veneer_frame *frame) {
    const char *name = argument(given, "channel");
    for (int i = 0; name && i < VENEER_CHANNEL_COUNT; i++)
        if (strcmp(name, veneer_channel_name((veneer_channel)i)) == 0)
            frame->channel = (veneer_channel)i;
}

static bool set_duration(render_plan *plan, double seconds, veneer_error *error) {
    double count = fmax(round(seconds / plan->seconds_per_frame), 1);
    if (count > MOST_FRAMES)
        return fail(error, "%g seconds are over the limit of %d frames; give a shorter --duration",
                    seconds, MOST_FRAMES);
    plan->frame_count = (int)count;
    return true;
}

static bool read_length(const arguments *given, render_plan *plan, veneer_error *error) {
    double rate = USUAL_RATE, duration = 0;
    if (!argument_integer(given, "turntable", 1, MOST_FRAMES, &plan->turntable, error) ||
        !argument_number(given, "fps", &rate, error) ||
        !argument_number(given, "duration", &duration, error))
        return false;
    bool timed = argument(given, "duration") != NULL, paced = argument(given, "fps") != NULL;
    if (rate < 1 || rate > 240)
        return fail(error, "--fps: expected 1 to 240, found %g", rate);
    if (timed && duration <= 0)
        return fail(error, "--duration: expected seconds above 0, found %g", duration);
    bool to_folder = plan->output && output_is_folder(plan->output);
    plan->follows_clip =
        !timed && !plan->turntable && plan->input_count == 1 &&
        (plan->output_is_video ||
         (to_folder && (paced || (argument(given, "animation") && !argument(given, "time")))));
    if (paced && !timed && !plan->turntable && !plan->follows_clip)
        return fail(
            error,
            "--fps: needs --duration, --turntable, a video, or a folder for one input's clip");
    if (timed || paced || plan->output_is_video || plan->follows_clip)
        plan->seconds_per_frame = 1 / rate;
    plan->frame_count = plan->turntable;
    return !timed || set_duration(plan, duration, error);
}

static bool read_frames(render_plan *plan, veneer_error *error) {
    plan->last_frame = plan->frame_count ? plan->frame_count - 1 : 0;
    const char *range = plan->range;
    if (!range)
        return true;
    if (!plan->frame_count)
        return fail(error, "--frames: needs --turntable N or --duration SECONDS");
    char *end;
    long first = strtol(range, &end, 10), last = first;
    if (*end == '-')
        last = strtol(end + 1, &end, 10);
    if (*end || end[-1] == '-' || first < 0 || last < first)
        return fail(error, "--frames: expected FIRST-LAST such as 0-9, found \"%s\"", range);
    if (last > plan->last_frame)
        return fail(error, "--frames: there is no frame %ld; there are frames 0-%d", last,
                    plan->last_frame);
    plan->first_frame = (int)first;
    plan->last_frame = (int)last;
    return true;
}

static bool read_sheet(const arguments *given, render_plan *plan, veneer_error *error) {
    if (argument(given, "sheet") && (plan->material || plan->reference))
        return fail(error, "--sheet: cannot be used with --%s",
                    plan->material ? "material" : "compare");
    const char **names = argument_list(given, "sheet", &plan->sheet_count);
    plan->sheet = arena_take(&plan->memory, plan->sheet_count, sizeof *plan->sheet);
    for (size_t i = 0; i < plan->sheet_count; i++)
        plan->sheet[i] = names[i];
    free((void *)names);
    return plan->sheet_count <= MOST_IN_SHEET ||
           fail(error, "--sheet: over the limit of %d materials", MOST_IN_SHEET);
}

static bool read_comparison(const arguments *given, render_plan *plan, veneer_error *error) {
    plan->threshold = compare_default_threshold(plan->frame.channel);
    if (!argument_number(given, "threshold", &plan->threshold, error))
        return false;
    if (plan->threshold < 0)
        return fail(error, "--threshold: expected 0 or more, found %g", plan->threshold);
    if (!plan->reference && (plan->difference || argument(given, "threshold")))
        return fail(error, "--%s: needs --compare", plan->difference ? "diff" : "threshold");
    return true;
}

bool plan_read(const arguments *given, render_plan *plan, veneer_error *error) {
    *plan = (render_plan){
        .inputs = given->operands,
        .input_count = given->operand_count,
        .material = argument(given, "material"),
        .camera = argument(given, "camera"),
        .frame = {.transparent = argument(given, "transparent") != NULL},
        .size_given = argument(given, "size") != NULL,
        .as_json = argument(given, "json") != NULL,
        .range = argument(given, "frames"),
        .output = argument(given, "output"),
        .reference = argument(given, "compare"),
        .difference = argument(given, "diff"),
    };
    plan->output_is_video = plan->output && video_has_extension(plan->output);
    read_channel(given, &plan->frame);
    return session_read_frame(given, &plan->frame, error) &&
           argument_number(given, "time", &plan->frame.time, error) &&
           read_length(given, plan, error) && (plan->follows_clip || read_frames(plan, error)) &&
           read_sheet(given, plan, error) && read_comparison(given, plan, error);
}

bool plan_follow_clip(render_plan *plan, double seconds, veneer_error *error) {
    if (seconds <= 0 && plan->output_is_video)
        plan->frame_count = plan->turntable =
            (int)lround(USUAL_TURN_SECONDS / plan->seconds_per_frame);
    else if (!set_duration(plan, seconds, error))
        return false;
    return read_frames(plan, error);
}

size_t plan_picture_count(const render_plan *plan) {
    return plan->input_count * (size_t)(plan->last_frame - plan->first_frame + 1);
}

size_t plan_scene_count(const render_plan *plan) {
    return plan->sheet_count ? plan->sheet_count : 1;
}

veneer_scene_desc plan_scene(const render_plan *plan, size_t input, size_t scene) {
    return (veneer_scene_desc){.path = plan->inputs[input],
                               .material = plan->sheet_count ? plan->sheet[scene] : plan->material,
                               .camera = plan->camera};
}
