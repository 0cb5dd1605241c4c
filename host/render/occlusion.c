#include "render/occlusion.h"

#include "render/receivers.h"
#include "render/screen_pass.h"
#include "render/shadow_maps.h"
#include "render/sky_directions.h"
#include "shader/bindings.h"

typedef struct occlusion_job {
    gpu_texture receivers;
    gpu_texture arrivals; /* of the rays that found them; or zero, if the camera sees the receivers
                             directly */
    gpu_texture behind;   /* a result to take where there is no receiver, or zero */
    int size[2];          /* of the grid of receivers */
    uint32_t set_count;   /* in the running mean, with this one */
    bool is_averaged;     /* the caller keeps a running mean of the light instead */
    occlusion_targets *targets;
} occlusion_job;

/* About this many of a group's directions lie above a surface. */
static const float RAYS_IN_GROUP = 8;

#define GRID_SIZE(job)                                                                             \
    { "vn_grid_size", (float[]){(float)(job)->size[0], (float)(job)->size[1]}, 2 }

/* Light that comes through a window needs more directions than that of the open sky. */
static int pattern_bits_of(const frame *current) {
    return frame_traces_paths(current) ? 2 : 1;
}

/* An input that is not used still needs a texture of its kind. */
static gpu_texture or_any(gpu_texture texture, const occlusion_job *job) {
    return texture.name ? texture : job->receivers;
}

static gpu_target *mean_of(const occlusion_job *job, uint32_t set_count) {
    return &job->targets->means[set_count % 2];
}

static bool trace(const frame *current, const occlusion_job *job, veneer_error *error) {
    int bits = pattern_bits_of(current), side = 1 << bits;
    const gpu_target_desc desc = {(job->size[0] + side - 1) / side * side,
                                  (job->size[1] + side - 1) / side * side, .format = GPU_RGBA32UI};
    gpu_target *mean = mean_of(job, job->set_count);
    const screen_pass tracing = {
        .program = PROGRAM_OCCLUSION_TRACE,
        .target = mean,
        .inputs = {{"vn_receivers", .texture = job->receivers},
                   {"vn_arrivals", .texture = or_any(job->arrivals, job)},
                   {"vn_mean_so_far",
                    .texture = or_any(mean_of(job, job->set_count - 1)->color, job)}},
        .params = {GRID_SIZE(job), SCREEN_FLOAT("vn_pattern_bits", bits),
                   SCREEN_FLOAT("vn_is_reflected", job->arrivals.name != 0),
                   SCREEN_FLOAT("vn_share", 1.0 / job->set_count)},
    };
    return gpu_target_ensure(mean, &desc, error) && screen_pass_run(current, &tracing, error);
}

/* Each level doubles the filter's reach. The noise of paths needs a reach of about a tenth of the
 * picture at first, and less as the sets add up. */
static int count_filter_levels(const frame *current, const occlusion_job *job) {
    double side = sqrt((double)job->size[0] * job->size[1]);
    double reach = frame_traces_paths(current) ? side / 8 / sqrt(job->set_count) : side / 32;
    reach = job->is_averaged ? 1 : reach;
    /* One set needs its whole pattern removed. Later sets have had all directions at every
     * receiver. */
    return (int)fmax(round(log2(reach)), job->set_count < 4 ? pattern_bits_of(current) + 1 : 1);
}

/* Only the first levels borrow, so that light does not stray far from its surface. The sets that
 * refine have other rays to average. */
static float borrowing_of(const frame *current, const occlusion_job *job, int level) {
    bool is_noisy = job->arrivals.name ? !frame_is_refining(current) : frame_traces_paths(current);
    return is_noisy && level < 4 ? 0.5f / (float)job->set_count : 0;
}

static bool filter(const frame *current, const occlusion_job *job, veneer_error *error) {
    const gpu_target_desc desc = {job->size[0], job->size[1], .format = GPU_RGBA32UI};
    gpu_target *targets[] = {&job->targets->filtered, &current->shared->half_filtered};
    const gpu_target *input = mean_of(job, job->set_count);
    int level_count = count_filter_levels(current, job);
    for (int level = 0; level < level_count; level++) {
        gpu_target *target = targets[(level_count - 1 - level) % 2];
        /* Each level before has averaged about three times as many rays. */
        float sample_count = RAYS_IN_GROUP * (float)job->set_count * powf(3, (float)level);
        const screen_pass filtering = {
            .program = PROGRAM_OCCLUSION_FILTER,
            .target = target,
            .inputs = {{"vn_receivers", .texture = job->receivers},
                       {"vn_unfiltered", .texture = input->color},
                       {"vn_behind", .texture = or_any(job->behind, job)}},
            .params = {GRID_SIZE(job),
                       SCREEN_FLOAT("vn_pattern_bits", level ? 0 : pattern_bits_of(current)),
                       SCREEN_FLOAT("vn_stride", 1 << level),
                       SCREEN_FLOAT("vn_sample_count", sample_count),
                       SCREEN_FLOAT("vn_is_last", level == level_count - 1),
                       SCREEN_FLOAT("vn_borrowing", borrowing_of(current, job, level)),
                       SCREEN_FLOAT("vn_is_reflected", job->arrivals.name != 0),
                       SCREEN_FLOAT("vn_is_estimate", !frame_traces_paths(current))},
        };
        if (!gpu_target_ensure(target, &desc, error) ||
            !screen_pass_run(current, &filtering, error))
            return false;
        input = target;
    }
    return true;
}

static bool find(const frame *current, const occlusion_job *job, veneer_error *error) {
    return trace(current, job, error) && filter(current, job, error);
}

bool occlusion_draw(const frame *current, veneer_error *error) {
    view *own = current->own;
    if (!sky_directions_send(current, error) || !receivers_complete(current, error))
        return false;
    shadow_maps_bind(current);
    for (surface_layer layer = 0; layer < frame_layer_count(current); layer++) {
        occlusion_job job = {.receivers = own->receivers[layer].color,
                             .set_count = frame_is_refining(current) ? current->set : 1,
                             .targets = &own->occlusion[layer]};
        receivers_grid_size(current, frame_is_refining(current), job.size);
        /* A see-through surface that is too thin to have a receiver takes what lies behind it. */
        if (layer == LAYER_TRANSPARENT)
            job.behind = own->occlusion[LAYER_OPAQUE].filtered.color;
        if (!find(current, &job, error))
            return false;
    }
    return true;
}

static void bind_result(const frame *current, const occlusion_targets *targets) {
    gpu_texture_bind(UNIT_OCCLUSION, targets->filtered.color,
                     samplers_exact(&current->shared->samplers));
}

void occlusion_bind(const frame *current, surface_layer layer) {
    bind_result(current, &current->own->occlusion[layer]);
}

/* Each set hits other points, so they have no running mean. A hit that the grid misses takes the
 * occlusion of the surface that the camera sees there. */
bool occlusion_find_at_hits(const frame *current, const gpu_target *hits, int shrink,
                            bool is_averaged, veneer_error *error) {
    occlusion_job job = {.receivers = hits->extra_colors[0],
                         .arrivals = hits->extra_colors[1],
                         .behind = current->own->occlusion[LAYER_OPAQUE].filtered.color,
                         .set_count = 1,
                         .is_averaged = is_averaged,
                         .targets = &current->shared->reflected_occlusion};
    receivers_grid_size(current, frame_is_refining(current), job.size);
    for (int i = 0; i < 2; i++)
        job.size[i] = (job.size[i] + shrink - 1) / shrink;
    if (!find(current, &job, error))
        return false;
    bind_result(current, job.targets);
    return true;
}

void occlusion_destroy(occlusion_targets *targets) {
    gpu_target_destroy(&targets->means[0]);
    gpu_target_destroy(&targets->means[1]);
    gpu_target_destroy(&targets->filtered);
}
