#include "render/refine.h"

#include "gpu/device.h"
#include "render/frame.h"
#include "render/passes.h"
#include "render/screen_pass.h"
#include "render/settling.h"
#include "render/view.h"

static const gpu_target *draw_set(frame *current, uint32_t set, veneer_error *error) {
    return frame_begin_set(current, set, error) ? passes_run(current, error) : NULL;
}

/* At the best quality, later sets count for more, since their running mean of indirect light holds
 * more rays. Sets weigh alike in pairs, because each pair takes opposite parts of a light. */
static float weight_of_set(const frame *current) {
    uint32_t pair = (current->set + 1) / 2;
    return frame_is_refining(current) ? (float)pair : 1;
}

static uint32_t sets_left(const frame *current) {
    const refinement *refined = &current->own->refined;
    return refined->is_settled ? 0 : current->set_count - refined->sets_done;
}

static bool add_set(frame *current, veneer_error *error) {
    refinement *refined = &current->own->refined;
    const gpu_target *finished = draw_set(current, refined->sets_done, error);
    gpu_target_desc sum = current->finished;
    sum.format = GPU_RGBA32F;
    if (!finished || !gpu_target_ensure(&refined->sum, &sum, error))
        return false;
    float weight = weight_of_set(current);
    /* The first set of the best quality is an ordinary frame. It is shown only until there is
     * another. */
    bool starts_anew = current->set == (frame_is_refining(current) ? 1 : 0);
    const screen_pass accumulate = {
        .program = PROGRAM_ACCUMULATE,
        .target = &refined->sum,
        .raster.blend = starts_anew ? VENEER_BLEND_OPAQUE : VENEER_BLEND_ADD,
        .inputs = {{"vn_finished", .texture = finished->color}},
        .params = {SCREEN_FLOAT("vn_weight", weight)},
    };
    if (!screen_pass_run(current, &accumulate, error))
        return false;
    refined->sets_done++;
    refined->total_weight = (starts_anew ? 0 : refined->total_weight) + weight;
    return settling_check(current, error);
}

static bool add_sets(frame *current, veneer_error *error) {
    while (sets_left(current)) {
        if (!add_set(current, error))
            return false;
        if (view_is_progressive(current))
            break;
        if (current->wanted->quality == VENEER_QUALITY_BEST) {
            gpu_finish(); /* or the progress would be that of queueing the work */
            client_note_progress(&current->shared->store.caller,
                                 &(size_t){current->set_count - sets_left(current) - 1},
                                 current->set_count);
        }
    }
    current->own->stats.refinements_left = sets_left(current);
    return true;
}

const gpu_target *refine_frame(frame *current, veneer_error *error) {
    if (current->set_count == 1)
        return draw_set(current, 0, error);
    gpu_target *pixels = &current->shared->pixels;
    if (!add_sets(current, error) || !gpu_target_ensure(pixels, &current->finished, error))
        return NULL;
    const refinement *refined = &current->own->refined;
    const screen_pass mean = {
        .program = PROGRAM_MEAN,
        .target = pixels,
        .inputs = {{"vn_sum", .texture = refined->sum.color}},
        .params = {SCREEN_FLOAT("vn_total_weight", refined->total_weight)},
    };
    return screen_pass_run(current, &mean, error) ? pixels : NULL;
}
