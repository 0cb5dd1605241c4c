#include "pictures/outputs.h"

#include "base/file.h"
#include "base/table.h"
#include "base/text.h"
#include "pictures/video.h"

#include <limits.h>
#include <string.h>

/* Whether the name ends like an image or a video. Such a name must not be given to a new folder. */
static bool promises_a_file(const char *path) {
    static const char *const videos[] = {".apng", ".avi", ".m4v", ".mkv", ".mov", ".mpg", ".ogv"};
    bool found = image_has_extension(path);
    for (size_t i = 0; i < COUNT_OF(videos); i++)
        found |= text_has_suffix(path, videos[i]);
    return found;
}

/* `veneer render *.json -o out` makes a folder also when there is only one such scene. */
static bool means_folder(const render_plan *plan) {
    const char *path = plan->output;
    return output_is_folder(path) || (plan_picture_count(plan) > 1 && !output_is_stream(path) &&
                                      !file_stamp_of(path).inode && !promises_a_file(path));
}

static bool check_alpha(const render_plan *plan, bool kept, const char *others,
                        veneer_error *error) {
    return kept || !plan->frame.transparent ||
           fail(error, "--transparent: %s can have no alpha; write %s", plan->output, others);
}

static bool plan_video(const render_plan *plan, veneer_error *error) {
    if (plan->input_count > 1)
        return fail(error, "-o %s: a video shows one input, but there are %zu", plan->output,
                    plan->input_count);
    if (plan->reference)
        return fail(error, "--compare: cannot be used with a video; give -o a folder");
    return check_alpha(plan, video_keeps_alpha(plan->output), ".webm or .gif", error);
}

static bool plan_output(render_plan *plan, veneer_error *error) {
    if (!plan->output)
        return plan->reference || fail(error, "`veneer render` needs -o OUT.png, or --compare");
    if (plan->output_is_video)
        return plan_video(plan, error);
    plan->output_is_folder = means_folder(plan);
    if (plan->output_is_folder)
        return true;
    if (plan_picture_count(plan) > 1 && !output_is_stream(plan->output))
        return fail(
            error,
            "-o %s: one file cannot hold %zu pictures; give a folder, or an .mp4, .webm or .gif",
            plan->output, plan_picture_count(plan));
    if (plan->as_json && strcmp(plan->output, "-") == 0)
        return fail(error, "--json: cannot share standard output with -o -");
    if (output_format(plan->output) == IMAGE_UNKNOWN)
        return fail(error,
                    "-o %s: expected a name that ends in .png, .exr, .tif, .jpg, .webp, .tga, .dds "
                    "or .ktx2, or for a "
                    "video in .mp4, .webm or .gif",
                    plan->output);
    return output_check_name("-o", plan->output, OUTPUT_PICTURE, error) &&
           check_alpha(plan, output_format(plan->output) != IMAGE_JPEG, ".png or .webp", error);
}

static bool plan_comparison(render_plan *plan, veneer_error *error) {
    bool many = plan_picture_count(plan) > 1;
    plan->reference_is_folder = plan->reference && path_is_folder(plan->reference);
    if (plan->reference && many && !plan->reference_is_folder)
        return fail(error, "--compare %s: %zu pictures need a folder of references",
                    plan->reference, plan_picture_count(plan));
    if (!plan->difference)
        return true;
    if (many)
        return fail(error, "--diff: names one file; in a batch, differences go to the -o folder");
    if (strcmp(plan->difference, "-") == 0 ||
        (plan->output && strcmp(plan->difference, plan->output) == 0))
        return fail(error, "--diff %s: needs a file of its own", plan->difference);
    return output_check_name("--diff", plan->difference, OUTPUT_MADE_UP, error);
}

/* The name of the picture of "a/rock.glb". It is "rock" at length 0, "rock.glb" at 1 and
 * "a_rock.glb" at 2. */
static const char *stem_at_length(arena *pool, const char *input, int length) {
    char whole[PATH_MAX];
    if (length < 2 && path_is_folder(input) && realpath(input, whole))
        return arena_string(pool, path_name(whole));
    if (length < 2)
        return length ? path_name(input) : path_stem(pool, input);
    char *flat = arena_string(pool, input + strspn(input, "./"));
    for (char *slash = strchr(flat, '/'); slash; slash = strchr(slash, '/'))
        *slash = '_';
    return flat;
}

/* Lengthens each name that several inputs share. Returns one such input, or NULL if all names
 * differ. */
static const char *lengthen_shared_stems(render_plan *plan, int length) {
    table uses = {0};
    for (size_t i = 0; i < plan->input_count; i++) {
        table_put(&uses, plan->stems[i], strlen(plan->stems[i]), 0);
        ++*table_find(&uses, plan->stems[i], strlen(plan->stems[i]));
    }
    const char *sharing = NULL;
    for (size_t i = 0; i < plan->input_count; i++) {
        if (*table_find(&uses, plan->stems[i], strlen(plan->stems[i])) > 1) {
            sharing = plan->inputs[i];
            plan->stems[i] = stem_at_length(&plan->memory, sharing, length);
        }
    }
    table_free(&uses);
    return sharing;
}

static bool plan_stems(render_plan *plan, veneer_error *error) {
    plan->stems = arena_take(&plan->memory, plan->input_count, sizeof *plan->stems);
    for (size_t i = 0; i < plan->input_count; i++)
        plan->stems[i] = stem_at_length(&plan->memory, plan->inputs[i], 0);
    const char *sharing = NULL;
    for (int length = 1; length <= 3 && (plan->output_is_folder || plan->reference); length++)
        sharing = lengthen_shared_stems(plan, length);
    return !sharing || fail(error,
                            "%s: its picture would get the same name as another input's; is "
                            "it given twice?",
                            sharing);
}

bool outputs_plan(render_plan *plan, veneer_error *error) {
    return plan_output(plan, error) && plan_comparison(plan, error) && plan_stems(plan, error);
}

static const char *in_folder(arena *pool, const char *folder, const char *name) {
    return arena_format(pool, "%s%s%s", folder, text_has_suffix(folder, "/") ? "" : "/", name);
}

picture_files outputs_of(const render_plan *plan, size_t input, int frame, arena *pool) {
    int digits = plan->frame_count > 10000 ? 5 : 4;
    const char *name = plan->frame_count
                           ? arena_format(pool, "%s_%0*d.png", plan->stems[input], digits, frame)
                           : arena_format(pool, "%s.png", plan->stems[input]);
    picture_files files = {plan->output, plan->reference, plan->difference};
    if (plan->output_is_folder)
        files.output = in_folder(pool, plan->output, name);
    if (plan->reference_is_folder)
        files.reference = in_folder(pool, plan->reference, name);
    if (files.reference && !files.difference && files.output && !output_is_stream(files.output)) {
        const char *stem = path_stem(pool, files.output);
        files.difference = path_beside(pool, files.output, arena_format(pool, "%s.diff.png", stem));
    }
    return files;
}

output_kind outputs_kind(const render_plan *plan) {
    return plan->output_is_folder ? OUTPUT_MADE_UP : OUTPUT_PICTURE;
}

bool outputs_reserve(const render_plan *plan, size_t first_input, veneer_error *error) {
    if (!plan->reference_is_folder)
        output_protect(plan->reference);
    if (plan->difference && !output_plan(plan->difference, OUTPUT_MADE_UP, error))
        return false;
    if (!plan->output_is_folder)
        return !plan->output || output_plan(plan->output, OUTPUT_PICTURE, error);
    bool planned = output_plan_folder(plan->output, error);
    for (size_t input = first_input; planned && input < plan->input_count; input++) {
        arena pool = {0};
        for (int frame = plan->first_frame; planned && frame <= plan->last_frame; frame++)
            planned =
                output_plan(outputs_of(plan, input, frame, &pool).output, OUTPUT_MADE_UP, error);
        arena_free(&pool);
    }
    return planned;
}

void outputs_drop(const render_plan *plan, size_t input) {
    arena pool = {0};
    for (int frame = plan->first_frame; frame <= plan->last_frame; frame++) {
        picture_files files = outputs_of(plan, input, frame, &pool);
        output_drop(files.output);
        output_drop(files.difference);
    }
    arena_free(&pool);
}
