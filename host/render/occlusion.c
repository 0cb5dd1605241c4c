#include "render/occlusion.h"

#include "render/draw_objects.h"
#include "render/ground.h"
#include "render/screen.h"
#include "render/shadow_atlas.h"
#include "shader/bindings.h"

#include <string.h>

/* One run of shaders/host/trace_sky.frag takes 16 directions. The four pixels of a square each take
 * another 16, and are then averaged. */
enum { RUN_DIRECTIONS = 16, RUNS = 4 };

/* The views hold no finer detail than a picture of about this size shows. */
enum { TRACED_SIDE = 330, MOST_SHRINK = 6 };

typedef struct traced_direction {
    float rows[3][4]; /* from the camera's space to the view's, in the world's units */
    float size[4];    /* of a texel, both ways; the depth range; how near is the surface itself */
    float light[4];   /* its share of the light, and of the sphere */
} traced_direction;

typedef struct trace_values {
    float phase[2], stride, tile_size;
    float corner[2], first_tile, columns;
    traced_direction directions[RUN_DIRECTIONS];
} trace_values;

bool occlusion_draw_receivers(const frame *current, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    shadow_state *state = &current->gpu->shadows;
    int width = current->drawn.width, height = current->drawn.height;
    int shrink = (int)fmin(fmax(round(sqrt((double)width * height) / TRACED_SIDE), 1), MOST_SHRINK);
    shrink = frame_is_refining(current) ? 1 : shrink;
    const gpu_target_desc desc = {(width + shrink - 1) / shrink,
                                  (height + shrink - 1) / shrink,
                                  1,
                                  GPU_RGBA32F,
                                  GPU_DEPTH32F,
                                  0};
    if (!gpu_target_ensure(&shared->receivers, &desc, error))
        return false;
    gpu_target_bind(&shared->receivers);
    gpu_target_clear(&shared->receivers, (float[4]){0});
    const view through = {current->camera.seen, &state->list, OUTPUT_RECEIVERS, false};
    if (!objects_list(current, &through, error) ||
        !objects_draw(current, &through, 0, through.list->draws.count, error))
        return false;
    box whole = cull_whole(&current->scene->batched.bounds).bounds;
    return (current->set || focus_find(&state->focus, &whole, &current->unjittered,
                                       &shared->receivers, &shared->probe, error)) &&
           (!current->scene->settings.ground || ground_draw_as_receiver(current, error));
}

static const environment_sampler *sampler_of(const veneer_scene *scene) {
    environment *light = scene->surroundings ? scene->surroundings->data : NULL;
    if (light && !light->sampler)
        light->sampler = sampler_create(&light->levels);
    return light ? light->sampler : NULL;
}

/* In double, since both may be far from the origin. */
static void fill_rows(const light_view *seen, const projection *camera, float rows[3][4]) {
    for (int row = 0; row < 3; row++) {
        double offset = 0;
        for (int i = 0; i < 3; i++) {
            rows[row][i] = glm_vec3_dot((float *)seen->axes[row], (float *)camera->axes[i]);
            offset += seen->axes[row][i] * ((double)camera->view.position[i] - seen->origin[i]);
        }
        rows[row][3] = (float)offset;
    }
}

static traced_direction plan_direction(const frame *current, uint32_t index, int tile_size,
                                       light_view *seen) {
    const veneer_settings *settings = &current->scene->settings;
    const shadow_focus *focus = &current->gpu->shadows.focus;
    sky_sample taken = sampler_take(sampler_of(current->scene), index);
    affine_apply(&current->world_from_environment, taken.direction, 0, taken.direction);
    /* A turn of its own keeps the texels of neighbouring directions from lining up. */
    float axes[3][3];
    light_view_axes(taken.direction, 0.3f * sinf((float)index * 2.4f), axes);
    *seen =
        light_view_parallel(axes, &focus->occluded, &focus->whole, 1.0f / (float)tile_size, false);
    traced_direction made = {.size = {seen->size[0] / (float)tile_size,
                                      seen->size[1] / (float)tile_size, seen->depth_range},
                             .light[3] = taken.weight};
    made.size[3] = 0.6f * fmaxf(made.size[0], made.size[1]) + seen->depth_range / 32768;
    fill_rows(seen, &current->camera.seen, made.rows);
    for (int i = 0; i < 3; i++)
        made.light[i] = taken.weight * (settings->ambient[i] +
                                        settings->environment_intensity * taken.radiance[i]);
    return made;
}

/* Only ratios of light matter to the shader, and a channel with none must still have one. */
static void scale_light(trace_values runs[RUNS], int run_count, float mean[3]) {
    glm_vec3_zero(mean);
    float weights = 0;
    for (int i = 0; i < run_count * RUN_DIRECTIONS; i++) {
        float *light = runs[i / RUN_DIRECTIONS].directions[i % RUN_DIRECTIONS].light;
        glm_vec3_add(mean, light, mean);
        weights += light[3];
    }
    glm_vec3_divs(mean, weights, mean);
    for (int i = 0; i < run_count * RUN_DIRECTIONS; i++) {
        float *light = runs[i / RUN_DIRECTIONS].directions[i % RUN_DIRECTIONS].light;
        for (int c = 0; c < 3; c++)
            light[c] = (mean[c] > 0 ? light[c] / mean[c] : 0) + 1e-4f * light[3];
    }
}

static bool trace(const frame *current, trace_values runs[RUNS], int run_count,
                  const atlas_request *atlas, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    int stride = run_count == RUNS ? 2 : 1;
    int width = (shared->receivers.desc.width + stride - 1) / stride;
    int height = (shared->receivers.desc.height + stride - 1) / stride;
    gpu_target *target = stride == 1 ? &shared->occlusion : &shared->traced;
    if (!gpu_target_ensure(
            target, &(gpu_target_desc){width * stride, height * stride, .format = GPU_RGBA32UI},
            error))
        return false;
    gpu_target_bind(target);
    for (int run = 0; run < run_count; run++) {
        const int rectangle[] = {run % 2 * width, run / 2 * height, width, height};
        trace_values *values = &runs[run];
        for (int i = 0; i < 2; i++) {
            values->phase[i] = (float)(run >> i & 1);
            values->corner[i] = (float)rectangle[i];
        }
        values->stride = (float)stride;
        values->tile_size = (float)atlas->tile_size;
        values->first_tile = (float)(run * RUN_DIRECTIONS);
        values->columns = (float)atlas->columns;
        gpu_viewport(rectangle);
        const screen_draw tracing = {
            PROGRAM_TRACE_SKY,
            {.depth_test = VENEER_DEPTH_ALWAYS},
            (const float *)values,
            sizeof *values / sizeof(float),
            .inputs = {shared->receivers.color, current->gpu->shadows.sky.target.color}};
        if (!screen_pass(current, &tracing, error))
            return false;
    }
    return true;
}

static bool average_runs(const frame *current, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    const gpu_target_desc desc = {shared->receivers.desc.width, shared->receivers.desc.height,
                                  .format = GPU_RGBA32UI};
    if (!gpu_target_ensure(&shared->occlusion, &desc, error))
        return false;
    gpu_target_bind(&shared->occlusion);
    return screen_pass(current,
                       &(screen_draw){PROGRAM_AVERAGE_SKY,
                                      {.depth_test = VENEER_DEPTH_ALWAYS},
                                      .inputs = {shared->receivers.color, shared->traced.color}},
                       error);
}

bool occlusion_draw(const frame *current, veneer_error *error) {
    shadow_state *state = &current->gpu->shadows;
    /* Later sets of the best quality take few directions each, at every pixel and in more detail.
     */
    bool refining = frame_is_refining(current);
    int run_count = refining ? 1 : RUNS;
    uint32_t first = refining ? (RUNS - 1 + current->set) * RUN_DIRECTIONS : 0;
    light_view views[MOST_TILES];
    const atlas_request atlas = {
        .views = views,
        .count = run_count * RUN_DIRECTIONS,
        .tile_size = refining                                           ? 640
                     : current->wanted->quality == VENEER_QUALITY_DRAFT ? 96
                                                                        : 192,
        .columns = refining ? 4 : 8,
        .format = GPU_RG16,
        .output = OUTPUT_OCCLUDERS,
        .coarse = !refining && memcmp((char *)&state->focus.occluded, (char *)&state->focus.whole,
                                      sizeof(box)) == 0,
    };
    trace_values runs[RUNS];
    for (int i = 0; i < atlas.count; i++)
        runs[i / RUN_DIRECTIONS].directions[i % RUN_DIRECTIONS] =
            plan_direction(current, first + (uint32_t)i, atlas.tile_size, &views[i]);
    scale_light(runs, run_count, refining ? (float[3]){0} : state->mean_sky);
    if (!shadow_atlas_draw(current, &state->sky, &atlas, error) ||
        !trace(current, runs, run_count, &atlas, error) ||
        (!refining && !average_runs(current, error)))
        return false;
    gpu_sampler exact = samplers_exact(&current->shared->samplers);
    gpu_texture_bind(UNIT_RECEIVERS, current->shared->receivers.color, exact);
    gpu_texture_bind(UNIT_OCCLUSION, current->shared->occlusion.color, exact);
    return true;
}
