#include "render/lights.h"

#include <cglm/cglm.h>
#include <string.h>

/* As many as fit the smallest uniform block that GL allows. More go in a storage buffer. */
enum { UNIFORM_LIGHTS = 256, LIGHTS_BINDING = 1, GRID_BINDING = 0 };

typedef struct packed_light {
    float position[3], inverse_range_squared;
    float color[3], most;
    float falloff[3], cone_edge;
    float axis[3], cone_steepness;
} packed_light;

void lights_add_rig(light_list *list, const float axes[3][3], bool has_environment) {
    static const struct {
        float toward[3], intensity;
    } rig[] = {
        {{-0.55f, 0.6f, 0.65f}, 0.8f}, {{0.8f, 0.1f, 0.5f}, 0.22f}, {{0.4f, 0.5f, -0.8f}, 0.3f}};
    for (size_t i = 0; i < (has_environment ? 1 : COUNT_OF(rig)); i++) {
        placed_light *added = ARRAY_PUSH(list->lights);
        *added = (placed_light){
            {.color = {1, 1, 1}, .intensity = has_environment ? 0.5f : rig[i].intensity},
            VENEER_NONE};
        for (int axis = 0; axis < 3; axis++)
            glm_vec3_muladds((float *)axes[axis], -rig[i].toward[axis], added->desc.direction);
    }
}

static int rank_of(const light_desc *light) {
    return light->type == LIGHT_DIRECTIONAL ? 0 : light->range > 0 ? 2 : 1;
}

void lights_close(light_list *list) {
    size_t count = list->lights.count, sorted_count = 0, ends[3];
    placed_light *sorted = memory_take(count, sizeof *sorted);
    for (int rank = 0; rank < 3; rank++) {
        for (size_t i = 0; i < count; i++)
            if (rank_of(&list->lights.items[i].desc) == rank)
                sorted[sorted_count++] = list->lights.items[i];
        ends[rank] = sorted_count;
    }
    free(list->lights.items);
    list->lights.items = sorted;
    list->lights.capacity = count;
    list->directional_count = ends[0];
    list->global_count = ends[1];
    list->packed = memory_take(count, sizeof *list->packed);
    list->spheres = memory_take(count, sizeof *list->spheres);
}

void lights_free(light_list *list) {
    free(list->lights.items);
    free(list->packed);
    free(list->spheres);
    free(list->grid.words);
    gpu_buffer_destroy(&list->buffer);
    gpu_buffer_destroy(&list->grid_buffer);
}

void lights_define(const light_list *list, text *defines) {
    text_add(defines,
             "#define VN_DIRECTIONAL_LIGHTS %zu\n#define VN_GLOBAL_LIGHTS %zu\n"
             "#define VN_SCENE_LIGHTS %zu\n#define VN_UNIFORM_LIGHTS %d\n",
             list->directional_count, list->global_count, list->lights.count, UNIFORM_LIGHTS);
    bool has_spot = false;
    for (size_t i = 0; i < list->lights.count; i++)
        has_spot |= list->lights.items[i].desc.type == LIGHT_SPOT;
    if (has_spot)
        text_add(defines, "#define VN_SPOT_LIGHTS\n");
}

static packed_light pack(const light_desc *light, const affine *world_from_local) {
    packed_light packed = {
        .most = 1e30f, .falloff = {0, 0, 1}, .cone_edge = -1, .cone_steepness = 1};
    glm_vec3_scale((float *)light->color, light->intensity, packed.color);
    float toward[3];
    affine_apply(world_from_local, light->direction, 0, toward);
    double length = hypot(hypot((double)toward[0], toward[1]), toward[2]);
    for (int i = 0; length > 0 && i < 3; i++)
        toward[i] = (float)(-toward[i] / length);
    if (light->type == LIGHT_DIRECTIONAL) {
        glm_vec3_copy(toward, packed.position);
        return packed;
    }
    affine_apply(world_from_local, light->position, 1, packed.position);
    if (light->range > 0)
        packed.inverse_range_squared = fminf(1 / (light->range * light->range), 1e30f);
    if (light->falloff == FALLOFF_CLAMPED && light->intensity > 0)
        packed.most = 1 / light->intensity;
    if (light->falloff == FALLOFF_POLYNOMIAL)
        glm_vec3_copy((float[]){1, light->linear, light->quadratic}, packed.falloff);
    if (light->type == LIGHT_SPOT) {
        double outer = cos((double)light->outer_radians), inner = cos((double)light->inner_radians);
        glm_vec3_copy(toward, packed.axis);
        packed.cone_edge = (float)outer;
        packed.cone_steepness = (float)(1 / fmax(inner - outer, 1e-9));
    }
    return packed;
}

static bool upload(light_list *list, veneer_error *error) {
    size_t count = list->lights.count, size = count * sizeof *list->packed;
    if (!gpu_buffer_reserve(&list->buffer, size, GPU_OFTEN_WRITTEN, "lights", error))
        return false;
    gpu_buffer_write(&list->buffer, 0, list->packed, size);
    size_t first = list->global_count;
    if (first == count)
        return true;
    for (size_t i = first; i < count; i++) {
        /* Bounded, since the grid is laid out by these whatever a caller has moved them to. */
        for (int axis = 0; axis < 3; axis++)
            list->spheres[i][axis] = fminf(fmaxf(list->packed[i].position[axis], -1e18f), 1e18f);
        list->spheres[i][3] = fminf(fmaxf(list->lights.items[i].desc.range, 1e-15f), 1e18f);
    }
    light_grid *grid = &list->grid;
    if (!light_grid_build(grid, list->spheres + first, count - first, (int32_t)first, error) ||
        !gpu_buffer_reserve(&list->grid_buffer, grid->capacity * sizeof *grid->words,
                            GPU_OFTEN_WRITTEN, "lights", error))
        return false;
    gpu_buffer_write(&list->grid_buffer, 0, grid->words, grid->word_count * sizeof *grid->words);
    return true;
}

bool lights_bind(light_list *list, const hierarchy *tree, const affine *turn, veneer_error *error) {
    for (size_t i = 0; i < list->lights.count; i++) {
        const placed_light *light = &list->lights.items[i];
        affine world_from_local = light->node == VENEER_NONE
                                      ? *turn
                                      : affine_multiply(turn, &tree->world_from_local[light->node]);
        packed_light packed = pack(&light->desc, &world_from_local);
        list->uploaded &= memcmp((char *)&packed, (char *)&list->packed[i], sizeof packed) == 0;
        list->packed[i] = packed;
    }
    if (!list->uploaded && !upload(list, error))
        return false;
    list->uploaded = true;
    if (list->lights.count <= UNIFORM_LIGHTS)
        gpu_buffer_bind_uniforms(&list->buffer, LIGHTS_BINDING);
    else
        gpu_buffer_bind_storage(&list->buffer, LIGHTS_BINDING);
    if (list->grid_buffer.name)
        gpu_buffer_bind_storage(&list->grid_buffer, GRID_BINDING);
    return true;
}
