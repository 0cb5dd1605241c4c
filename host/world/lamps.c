#include "world/lamps.h"

#include "base/sort.h"

enum { POINT_COUNT = 512 };

/* The light that a bright surface should get. The environment adds the rest. */
static const float WANTED_LIGHT = 0.8f;
/* The lower end of the range of the setting `model_light_exposure`. */
static const float LEAST_EXPOSURE = -64;

static float falloff_at(const light_desc *light, float distance_squared) {
    if (light->falloff == FALLOFF_POLYNOMIAL)
        return 1 /
               (1 + light->linear * sqrtf(distance_squared) + light->quadratic * distance_squared);
    return 1 / distance_squared;
}

/* The light that falls on a point. Spot cones and shadows are ignored, so this may be too high,
 * which makes the picture darker. */
static float light_at(const veneer_scene *scene, const float point[3], const float normal[3]) {
    float sum = 0;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const world_light *light = &scene->lights.items[i];
        bool is_sun = light->desc.type == LIGHT_DIRECTIONAL;
        float travel[3];
        affine_apply(world_transform(scene, light->node),
                     is_sun ? light->desc.direction : light->desc.position, !is_sun, travel);
        if (!is_sun)
            glm_vec3_sub((float *)point, travel, travel);
        float squared = fmaxf(glm_vec3_norm2(travel), 1e-30f), range = light->desc.range;
        float facing = fmaxf(-glm_vec3_dot(travel, (float *)normal), 0) / sqrtf(squared);
        bool is_out_of_range = range > 0 && squared > range * range;
        float reach = is_sun ? 1 : is_out_of_range ? 0 : falloff_at(&light->desc, squared);
        sum += glm_vec3_max((float *)light->desc.color) * light->desc.intensity * facing * reach;
    }
    return sum;
}

/* Samples the light at the centre of one triangle, and the surface area that the sample stands for.
 */
static void weigh_triangle(const veneer_scene *scene, uint32_t number, float *light, float *area) {
    const object *each = &scene->objects.items[number * 2654435761u % scene->objects.count];
    const geometry *packed = world_geometry(scene, each->primitive);
    uint32_t count = packed->index_count / 3;
    const uint32_t *indices = packed->indices + 3 * ((uint64_t)number * count / POINT_COUNT);
    float corners[3][3], middle[3] = {0}, normal[3];
    for (int i = 0; i < 3; i++) {
        affine_apply(world_transform(scene, each->node), packed->vertices[indices[i]].position, 1,
                     corners[i]);
        glm_vec3_muladds(corners[i], 1.0f / 3, middle);
    }
    glm_vec3_sub(corners[1], corners[0], corners[1]);
    glm_vec3_sub(corners[2], corners[0], corners[2]);
    glm_vec3_cross(corners[1], corners[2], normal);
    *area = glm_vec3_norm(normal) * (float)count;
    glm_vec3_scale(normal, *area > 0 ? (float)count / *area : 0, normal);
    *light = light_at(scene, middle, normal);
}

float lamps_automatic_exposure(const veneer_scene *scene) {
    float lights[POINT_COUNT], areas[POINT_COUNT], lit_area = 0;
    sort_item order[2 * POINT_COUNT];
    for (uint32_t i = 0; i < POINT_COUNT; i++) {
        weigh_triangle(scene, i, &lights[i], &areas[i]);
        order[i] = (sort_item){sort_key_of(-lights[i]), i};
        lit_area += lights[i] > 0 ? areas[i] : 0;
    }
    sort_items(order, order + POINT_COUNT, POINT_COUNT);
    /* The brightest tenth may burn out, as what lies right beside a lamp should. */
    uint32_t at = 0;
    for (float area = areas[order[0].value]; area < lit_area / 10 && at + 1 < POINT_COUNT;)
        area += areas[order[++at].value];
    float brightest = lights[order[at].value];
    return brightest > WANTED_LIGHT ? fmaxf(log2f(WANTED_LIGHT / brightest), LEAST_EXPOSURE) : 0;
}
