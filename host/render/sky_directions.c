#include "render/sky_directions.h"

#include "shader/bindings.h"

/* Where light is estimated, only the first directions are used. */
enum { GROUP_SIZE = 16, DIRECTION_COUNT = 256, ESTIMATING_COUNT = 64 };

/* VnSkyDirection. */
typedef struct packed_direction {
    float direction[3], solid_angle;
    float light[4];
    float occluder_light[4];
    float excess[3], dim_limit;
} packed_direction;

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

static packed_direction pack(const sky_sample *taken, const float mean[3]) {
    packed_direction made = {.solid_angle = taken->weight,
                             .dim_limit = 2 * glm_vec3_max((float *)mean)};
    /* A group's directions share the sphere's 4 pi, and light is irradiance over pi. */
    float irradiance_share = taken->weight * 4 / GROUP_SIZE;
    for (int i = 0; i < 3; i++) {
        made.direction[i] = taken->direction[i];
        /* Only ratios of this matter to the shader, and a colour that has no light needs some too.
         */
        made.light[i] = taken->weight * ((mean[i] > 0 ? taken->radiance[i] / mean[i] : 0) + 1e-4f);
        made.excess[i] = fmaxf(taken->radiance[i] - made.dim_limit, 0) * irradiance_share;
    }
    return made;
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
    float mean[3], exposure = exp2f(current->scene->settings.exposure);
    find_mean(samples, NULL, mean);
    packed_direction packed[DIRECTION_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        packed[i] = pack(&samples[i], mean);
        find_mean(samples, samples[i].direction, packed[i].occluder_light);
        glm_vec3_scale(packed[i].occluder_light, exposure, packed[i].occluder_light);
    }
    gpu_buffer *block = &current->shared->sky_block;
    if (!gpu_buffer_replace(block, packed, sizeof packed, "the frame", error))
        return false;
    gpu_buffer_bind_uniforms(block, BLOCK_SKY);
    return true;
}
