#include "render/sky_views.h"

#include "render/shadow_atlas.h"
#include "shader/bindings.h"

typedef struct packed_view {
    float rows[3][4]; /* from the camera's space to the view's, in the world's units */
    float size[4];    /* of a texel, both ways; the depth range; how near is the surface itself */
    float light[4];   /* its share of the light, and of the sphere */
} packed_view;

typedef struct sky_block {
    _Alignas(GPU_BLOCK_ALIGNMENT) float tile_size;
    float first_row, unused[2];
    float mean[4];
    packed_view views[SKY_RUN_VIEWS];
} sky_block;

static const environment_sampler *sampler_of(const veneer_scene *scene) {
    const environment *light = scene->surroundings ? scene->surroundings->data : NULL;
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

static packed_view plan_view(const frame *current, uint32_t index, int tile_size,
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
    packed_view made = {.size = {seen->size[0] / (float)tile_size, seen->size[1] / (float)tile_size,
                                 seen->depth_range},
                        .light[3] = taken.weight};
    made.size[3] = 0.6f * fmaxf(made.size[0], made.size[1]) + seen->depth_range / 32768;
    fill_rows(seen, &current->camera.seen, made.rows);
    for (int i = 0; i < 3; i++)
        made.light[i] = taken.weight * (settings->ambient[i] +
                                        settings->environment_intensity * taken.radiance[i]);
    return made;
}

/* Only ratios of light matter to the shader, and a channel with none must still have one. */
static void scale_light(sky_block runs[SKY_RUNS], int count, float mean[3]) {
    glm_vec3_zero(mean);
    float weights = 0;
    for (int i = 0; i < count; i++) {
        float *light = runs[i / SKY_RUN_VIEWS].views[i % SKY_RUN_VIEWS].light;
        glm_vec3_add(mean, light, mean);
        weights += light[3];
    }
    glm_vec3_divs(mean, weights, mean);
    for (int i = 0; i < count; i++) {
        float *light = runs[i / SKY_RUN_VIEWS].views[i % SKY_RUN_VIEWS].light;
        for (int c = 0; c < 3; c++)
            light[c] = (mean[c] > 0 ? light[c] / mean[c] : 0) + 1e-4f * light[3];
    }
}

static int tile_size_of(const frame *current) {
    if (frame_is_refining(current))
        return 640;
    return current->wanted->quality == VENEER_QUALITY_DRAFT ? 96 : 128;
}

static uint32_t first_direction(const frame *current) {
    return frame_is_refining(current) ? (current->set - 1) * SKY_RUN_VIEWS : 0;
}

void sky_views_foresee(const frame *current, light_view views[SKY_RUN_VIEWS]) {
    for (uint32_t i = 0; i < SKY_RUN_VIEWS; i++)
        plan_view(current, first_direction(current) + i, tile_size_of(current), &views[i]);
}

bool sky_views_draw(const frame *current, veneer_error *error) {
    shadow_state *state = &current->gpu->shadows;
    bool refining = frame_is_refining(current);
    int run_count = refining ? 1 : SKY_RUNS;
    light_view views[MOST_TILES];
    const atlas_request atlas = {
        .views = views,
        .count = run_count * SKY_RUN_VIEWS,
        .tile_size = tile_size_of(current),
        .columns = 4,
        .format = GPU_R32UI,
        .output = OUTPUT_OCCLUDERS,
        .simplifies = true,
    };
    sky_block runs[SKY_RUNS] = {0};
    for (int i = 0; i < atlas.count; i++)
        runs[i / SKY_RUN_VIEWS].views[i % SKY_RUN_VIEWS] =
            plan_view(current, first_direction(current) + (uint32_t)i, atlas.tile_size, &views[i]);
    scale_light(runs, atlas.count, refining ? (float[3]){0} : state->mean_sky);
    for (int run = 0; run < run_count; run++) {
        runs[run].tile_size = (float)atlas.tile_size;
        runs[run].first_row = (float)(run * 4 * atlas.tile_size);
        glm_vec3_scale(state->mean_sky, exp2f(current->scene->settings.exposure), runs[run].mean);
    }
    if (!gpu_buffer_reserve(&state->sky_blocks, sizeof runs, GPU_OFTEN_WRITTEN, "shadows", error))
        return false;
    gpu_buffer_write(&state->sky_blocks, 0, runs, sizeof runs);
    return shadow_atlas_draw(current, &state->sky, &atlas, error);
}

void sky_views_bind(const frame *current, int run) {
    const shadow_state *state = &current->gpu->shadows;
    gpu_buffer_bind_uniform_range(&state->sky_blocks, BLOCK_SKY, (size_t)run * sizeof(sky_block),
                                  sizeof(sky_block));
    gpu_texture_bind(UNIT_SKY_VIEWS, state->sky.target.color,
                     samplers_exact(&current->shared->samplers));
}
