#include "render/sky_directions.h"

#include "shader/bindings.h"

/* Where light is estimated, only the first directions are used. */
enum { GROUP_SIZE = 16, DIRECTION_COUNT = 256, ESTIMATING_COUNT = 64 };

/* VnSkyDirection. */
typedef struct packed_direction {
    float direction[3], solid_angle;
    float radiance[4];
    float occluder_light[4];
} packed_direction;

/* VnSky. */
typedef struct sky_block {
    float inverse_mean[3], dim_limit;
    float density_at_black, density_per_radiance, unused[2];
    packed_direction directions[DIRECTION_COUNT];
} sky_block;

static const environment_sampler *sampler_of(const veneer_scene *scene) {
    return scene->surroundings ? ((const environment *)scene->surroundings->data)->sampler : NULL;
}

/* One direction, in world space, with the ambient light added to its radiance. */
static sky_sample take_sample(const frame *current, uint32_t index) {
    const veneer_scene *scene = current->scene;
    sky_sample taken = sampler_take(sampler_of(scene), index);
    affine_apply(&current->world_from_environment, taken.direction, 0, taken.direction);
    for (int i = 0; i < 3; i++)
        taken.radiance[i] =
            scene->settings.ambient[i] + scene->settings.environment_intensity * taken.radiance[i];
    return taken;
}

/* The mean radiance. With a direction, it is weighted by the cosine to the opposite of that. */
static void find_mean(const sky_sample *samples, const float *away_from, float mean[3]) {
    float total_weight = 1e-20f;
    glm_vec3_zero(mean);
    for (const sky_sample *each = samples; each < samples + ESTIMATING_COUNT; each++) {
        float weight = each->weight;
        if (away_from)
            weight *= fmaxf(-glm_vec3_dot((float *)each->direction, (float *)away_from), 0);
        glm_vec3_muladds((float *)each->radiance, weight, mean);
        total_weight += weight;
    }
    glm_vec3_divs(mean, total_weight, mean);
}

static void describe_whole(const veneer_scene *scene, const sky_sample *samples, sky_block *block) {
    float mean[3];
    find_mean(samples, NULL, mean);
    for (int i = 0; i < 3; i++)
        block->inverse_mean[i] = mean[i] > FLT_MIN ? 1 / mean[i] : 0;
    block->dim_limit = 2 * glm_vec3_max(mean);
    /* The sampler knows nothing of the intensity or of the ambient light. */
    float at_black = sampler_density(sampler_of(scene), 0);
    float intensity = scene->settings.environment_intensity;
    const float *ambient = scene->settings.ambient;
    block->density_per_radiance =
        intensity > 0 ? (sampler_density(sampler_of(scene), 1) - at_black) / intensity : 0;
    block->density_at_black =
        at_black - block->density_per_radiance * (ambient[0] + ambient[1] + ambient[2]) / 3;
}

bool sky_directions_send(const frame *current, veneer_error *error) {
    sky_sample samples[DIRECTION_COUNT];
    /* Each receiver takes the groups in turn, and then all get new directions. */
    uint32_t lap =
        frame_is_refining(current) ? (current->set - 1) / (DIRECTION_COUNT / GROUP_SIZE) : 0;
    uint32_t first = lap * DIRECTION_COUNT;
    uint32_t count = frame_traces_paths(current) ? DIRECTION_COUNT : ESTIMATING_COUNT;
    for (uint32_t i = 0; i < count; i++)
        samples[i] = take_sample(current, first + i);
    sky_block sky = {0};
    describe_whole(current->scene, samples, &sky);
    float exposure = exp2f(current->scene->settings.exposure);
    for (uint32_t i = 0; i < count; i++) {
        packed_direction *packed = &sky.directions[i];
        glm_vec3_copy(samples[i].direction, packed->direction);
        packed->solid_angle = samples[i].weight;
        glm_vec3_copy(samples[i].radiance, packed->radiance);
        find_mean(samples, samples[i].direction, packed->occluder_light);
        glm_vec3_scale(packed->occluder_light, exposure, packed->occluder_light);
    }
    gpu_buffer *block = &current->shared->sky_block;
    if (!gpu_buffer_replace(block, &sky, sizeof sky, "the frame", error))
        return false;
    gpu_buffer_bind_uniforms(block, BLOCK_SKY);
    return true;
}
