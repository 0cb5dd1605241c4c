#include "render/refine.h"

#include "gpu/device.h"
#include "render/frame.h"
#include "render/passes.h"
#include "render/screen.h"
#include "render/sky_views.h"

#include <string.h>

/* Starts the sum again unless it is of this very picture. */
static void restart_if_changed(const frame *current) {
    const veneer_frame *wanted = current->wanted;
    const veneer_scene *scene = current->scene;
    const double facts[] = {(double)(uintptr_t)scene,
                            (double)scene->versions.any,
                            scene->last_frame.animated ? wanted->time : 0,
                            wanted->width,
                            wanted->height,
                            current->set_count,
                            wanted->quality,
                            current->key.flags,
                            current->screen_key.flags,
                            wanted->transparent,
                            wanted->tangent_frames,
                            wanted->wireframe,
                            wanted->has_selection ? (double)wanted->selection : -1};
    refinement fresh = {0};
    _Static_assert(COUNT_OF(facts) + 16 + 4 <= COUNT_OF(fresh.frame_key), "room for the key");
    memcpy(fresh.frame_key, facts, sizeof facts);
    for (int i = 0; i < 16 + 4; i++)
        fresh.frame_key[COUNT_OF(facts) + i] =
            i < 16 ? current->unjittered.view.clip_from_world[i] : wanted->light_rotation[i - 16];
    refinement *held = &current->shared->refined;
    /* The caller's own picture may differ each time. */
    if (!wanted->progressive || wanted->composite ||
        memcmp((char *)fresh.frame_key, (char *)held->frame_key, sizeof fresh.frame_key) != 0)
        *held = fresh;
}

/* At the best quality, a set counts for about as many directions of the sky as it has seen. */
static float weight_of_set(const frame *current) {
    if (current->wanted->quality != VENEER_QUALITY_BEST)
        return 1;
    return current->set ? (float)current->set : SKY_RUNS;
}

static bool add_set(frame *current, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    const gpu_target *finished = frame_begin_set(current, shared->refined.sets_done, error)
                                     ? passes_run(current, error)
                                     : NULL;
    gpu_target_desc sum = current->finished;
    sum.format = GPU_RGBA32F;
    if (!finished || !gpu_target_ensure(&shared->sum, &sum, error))
        return false;
    gpu_target_bind(&shared->sum);
    const raster_state adding = {.depth_test = VENEER_DEPTH_ALWAYS,
                                 .blend = current->set ? VENEER_BLEND_ADD : VENEER_BLEND_OPAQUE};
    float weight = weight_of_set(current);
    if (!screen_pass(
            current,
            &(screen_draw){PROGRAM_ACCUMULATE, adding, &weight, 1, .inputs = {finished->color}},
            error))
        return false;
    shared->refined.sets_done++;
    shared->refined.weight += weight;
    return true;
}

static bool add_sets(frame *current, veneer_error *error) {
    refinement *refined = &current->shared->refined;
    const veneer_frame *wanted = current->wanted;
    bool all = !wanted->progressive || wanted->composite;
    while (refined->sets_done < current->set_count) {
        if (!add_set(current, error))
            return false;
        if (!all)
            break;
        if (wanted->quality == VENEER_QUALITY_BEST) {
            gpu_finish(); /* or the progress would be that of the queue */
            client_note_progress(&current->shared->store.caller, &(size_t){current->set},
                                 current->set_count);
        }
    }
    current->scene->last_frame.refinements_left = current->set_count - refined->sets_done;
    return true;
}

const gpu_target *refine_frame(frame *current, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    frame_stats *stats = &current->scene->last_frame;
    if (current->set_count > 1)
        restart_if_changed(current);
    bool is_first = current->set_count == 1 || !shared->refined.sets_done;
    *stats = (frame_stats){.number = stats->number + 1,
                           .objects_drawn = stats->objects_drawn,
                           .animated = (!is_first && stats->animated) ||
                                       current->scene->playing.duration > 0};
    if (current->set_count == 1)
        return frame_begin_set(current, 0, error) ? passes_run(current, error) : NULL;
    if (!add_sets(current, error) || !gpu_target_ensure(&shared->pixels, &current->finished, error))
        return NULL;
    gpu_target_bind(&shared->pixels);
    const screen_draw mean = {PROGRAM_MEAN,
                              {.depth_test = VENEER_DEPTH_ALWAYS},
                              &shared->refined.weight,
                              1,
                              .inputs = {shared->sum.color}};
    return screen_pass(current, &mean, error) ? &shared->pixels : NULL;
}
