#include "render/sky_views.h"

#include "render/shadow_atlas.h"
#include "shader/bindings.h"

enum { DRAFT_TILE_SIZE = 96, NORMAL_TILE_SIZE = 128, REFINED_TILE_SIZE = 640 };

/* VnSkyView. */
typedef struct packed_view {
    float from_camera[3][4];
    float texel_size[2], depth_range, bias;
    float light[3], solid_angle;
} packed_view;

enum { GROUP_BYTES = SKY_GROUP_VIEWS * sizeof(packed_view) };
_Static_assert(GROUP_BYTES % GPU_BLOCK_ALIGNMENT == 0, "each group can be bound by itself");

/* One direction, in world space, with the ambient light added to its radiance. */
static sky_sample take_sample(const frame *current, uint32_t index) {
    const veneer_scene *scene = current->scene;
    const environment *light = scene->surroundings ? scene->surroundings->data : NULL;
    sky_sample taken = sampler_take(light ? light->sampler : NULL, index);
    affine_apply(&current->world_from_environment, taken.direction, 0, taken.direction);
    for (int i = 0; i < 3; i++)
        taken.radiance[i] =
            scene->settings.ambient[i] + scene->settings.environment_intensity * taken.radiance[i];
    return taken;
}

static void find_mean(const sky_sample *samples, int count, float mean[3]) {
    float total_weight = 0;
    glm_vec3_zero(mean);
    for (int i = 0; i < count; i++) {
        glm_vec3_muladds((float *)samples[i].radiance, samples[i].weight, mean);
        total_weight += samples[i].weight;
    }
    glm_vec3_divs(mean, total_weight, mean);
}

void sky_views_mean_radiance(const frame *current, float mean[3]) {
    sky_sample samples[SKY_GROUPS * SKY_GROUP_VIEWS];
    for (uint32_t i = 0; i < COUNT_OF(samples); i++)
        samples[i] = take_sample(current, i);
    find_mean(samples, COUNT_OF(samples), mean);
}

static int tile_size_of(const frame *current, uint32_t set) {
    if (frame_set_refines(current, set))
        return REFINED_TILE_SIZE;
    return current->wanted->quality == VENEER_QUALITY_DRAFT ? DRAFT_TILE_SIZE : NORMAL_TILE_SIZE;
}

static uint32_t first_direction(const frame *current, uint32_t set) {
    return frame_set_refines(current, set) ? (set - 1) * SKY_GROUP_VIEWS : 0;
}

static light_view plan_view(const frame *current, const sky_sample *taken, uint32_t index,
                            int tile_size) {
    const shadow_fit *fit = &current->own->fit;
    /* A roll of its own keeps the texels of neighbouring directions from lining up. */
    float axes[3][3];
    light_view_axes(taken->direction, 0.3f * sinf((float)index * 2.4f), axes);
    return light_view_orthographic(axes, &fit->occluded, &fit->whole, 1.0f / (float)tile_size,
                                   false);
}

void sky_views_plan_first_group(const frame *current, light_view views[SKY_GROUP_VIEWS]) {
    for (uint32_t i = 0; i < SKY_GROUP_VIEWS; i++) {
        uint32_t index = first_direction(current, current->set) + i;
        sky_sample taken = take_sample(current, index);
        views[i] = plan_view(current, &taken, index, tile_size_of(current, current->set));
    }
}

/* In double, since both the view and the camera may be far from the origin. */
static void find_from_camera(const light_view *seen, const projection *camera, float rows[3][4]) {
    for (int row = 0; row < 3; row++) {
        double offset = 0;
        for (int i = 0; i < 3; i++) {
            rows[row][i] = glm_vec3_dot((float *)seen->axes[row], (float *)camera->axes[i]);
            offset += seen->axes[row][i] * ((double)camera->view.position[i] - seen->origin[i]);
        }
        rows[row][3] = (float)offset;
    }
}

static packed_view pack_view(const frame *current, const light_view *seen, int tile_size,
                             const sky_sample *taken, const float mean[3]) {
    packed_view made = {
        .texel_size = {seen->size[0] / (float)tile_size, seen->size[1] / (float)tile_size},
        .depth_range = seen->depth_range,
        .solid_angle = taken->weight};
    /* A little over half a texel, and two steps of the atlas's 16-bit depth. */
    made.bias = 0.6f * fmaxf(made.texel_size[0], made.texel_size[1]) + seen->depth_range / 32768;
    find_from_camera(seen, &current->camera, made.from_camera);
    /* Only ratios of light matter to the shader, and a colour that has no light needs some too. */
    for (int i = 0; i < 3; i++)
        made.light[i] = taken->weight * ((mean[i] > 0 ? taken->radiance[i] / mean[i] : 0) + 1e-4f);
    return made;
}

bool sky_views_draw(const frame *current, uint32_t set, veneer_error *error) {
    shadow_cache *cache = &current->gpu->shadows;
    int count = SKY_GROUP_VIEWS * (frame_set_refines(current, set) ? 1 : SKY_GROUPS);
    int tile_size = tile_size_of(current, set);
    sky_sample samples[MAX_TILES];
    light_view views[MAX_TILES];
    for (int i = 0; i < count; i++) {
        uint32_t index = first_direction(current, set) + (uint32_t)i;
        samples[i] = take_sample(current, index);
        views[i] = plan_view(current, &samples[i], index, tile_size);
    }
    float mean[3];
    find_mean(samples, count, mean);
    packed_view packed[MAX_TILES];
    for (int i = 0; i < count; i++)
        packed[i] = pack_view(current, &views[i], tile_size, &samples[i], mean);

    const atlas_request atlas = {.views = views,
                                 .count = count,
                                 .tile_size = tile_size,
                                 .columns = SKY_COLUMNS,
                                 .format = GPU_R32UI,
                                 .writes = output_get(OUTPUT_SKY_VIEW),
                                 .uses_lods = true};
    return gpu_buffer_replace(&cache->sky_block, packed, (size_t)count * sizeof *packed, "shadows",
                              error) &&
           shadow_atlas_draw(current, &cache->sky, &atlas, error);
}

gpu_texture sky_views_atlas(const frame *current) {
    return current->gpu->shadows.sky.target.color;
}

void sky_views_bind(const frame *current, int first_group, int group_count) {
    gpu_buffer_bind_uniform_range(&current->gpu->shadows.sky_block, BLOCK_SKY,
                                  (size_t)first_group * GROUP_BYTES,
                                  (size_t)group_count * GROUP_BYTES);
    gpu_texture_bind(UNIT_SKY_VIEWS, sky_views_atlas(current),
                     samplers_exact(&current->shared->samplers));
}
