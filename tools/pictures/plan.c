#include "pictures/plan.h"

#include "cli/session.h"
#include "pictures/compare.h"

#include <string.h>

enum { MOST_FRAMES = 100000, MOST_IN_SHEET = 64 };

static void read_channel(const arguments *given, veneer_frame *frame) {
    const char *name = argument(given, "channel");
    for (int i = 0; name && i < VENEER_CHANNEL_COUNT; i++)
        if (strcmp(name, veneer_channel_name((veneer_channel)i)) == 0)
            frame->channel = (veneer_channel)i;
}

static bool read_frames(const arguments *given, render_plan *plan, veneer_error *error) {
    if (!argument_integer(given, "turntable", 1, MOST_FRAMES, &plan->turntable, error))
        return false;
    plan->last_frame = plan->turntable ? plan->turntable - 1 : 0;
    const char *range = argument(given, "frames");
    if (!range)
        return true;
    if (!plan->turntable)
        return fail(error, "--frames: needs --turntable N");
    char *end;
    long first = strtol(range, &end, 10), last = first;
    if (*end == '-')
        last = strtol(end + 1, &end, 10);
    if (*end || end[-1] == '-' || first < 0 || last < first)
        return fail(error, "--frames: expected FIRST-LAST such as 0-9, found \"%s\"", range);
    if (last > plan->last_frame)
        return fail(error, "--frames: there is no frame %ld; --turntable %d has frames 0-%d", last,
                    plan->turntable, plan->last_frame);
    plan->first_frame = (int)first;
    plan->last_frame = (int)last;
    return true;
}

static bool read_sheet(const arguments *given, render_plan *plan, veneer_error *error) {
    char *rest = arena_string(&plan->memory, argument(given, "sheet"));
    if (rest && (plan->material || plan->reference))
        return fail(error, "--sheet: cannot be used with --%s",
                    plan->material ? "material" : "compare");
    plan->sheet = arena_take(&plan->memory, MOST_IN_SHEET, sizeof *plan->sheet);
    while (rest) {
        const char *name = strsep(&rest, ",");
        name += strspn(name, " ");
        if (!*name)
            return fail(error, "--sheet: expected materials such as diffuse,toon,pbr, found \"%s\"",
                        argument(given, "sheet"));
        if (plan->sheet_count == MOST_IN_SHEET)
            return fail(error, "--sheet: over the limit of %d materials", MOST_IN_SHEET);
        plan->sheet[plan->sheet_count++] = name;
    }
    return true;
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
        .output = argument(given, "output"),
        .reference = argument(given, "compare"),
        .difference = argument(given, "diff"),
    };
    read_channel(given, &plan->frame);
    return session_read_frame(given, &plan->frame, error) &&
           argument_number(given, "time", &plan->frame.time, error) &&
           read_frames(given, plan, error) && read_sheet(given, plan, error) &&
           read_comparison(given, plan, error) && outputs_plan(plan, error);
}

size_t plan_picture_count(const render_plan *plan) {
    return plan->input_count * (size_t)(plan->last_frame - plan->first_frame + 1);
}
