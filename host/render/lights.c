#include "render/lights.h"

#include "gpu/device.h"
#include "shader/bindings.h"

#include <string.h>

static packed_light pack(const light_desc *light, const affine *world_from_local) {
    packed_light packed = {
        .max_falloff = 1e30f, .falloff = {0, 0, 1}, .cone_edge = -1, .cone_steepness = 1};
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
        packed.max_falloff = 1 / light->intensity;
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

static bool is_shown(const veneer_scene *scene, const world_light *light) {
    return light->node == VENEER_NONE || scene->tree.nodes.items[light->node].shown;
}

static float brightness_of(const light_desc *light) {
    return glm_vec3_max((float *)light->color) * light->intensity;
}

/* The brightest directional lights that want shadows; the rest of the list is NULL. */
static void choose_suns(const veneer_scene *scene, const light_desc *suns[MAX_SUNS]) {
    for (size_t i = 0; i < scene->lights.count; i++) {
        const light_desc *light = &scene->lights.items[i].desc;
        if (light->type != LIGHT_DIRECTIONAL || light->no_shadow ||
            !is_shown(scene, &scene->lights.items[i]))
            continue;
        for (int place = 0; place < MAX_SUNS && light; place++) {
            const light_desc *other = suns[place];
            if (other && brightness_of(other) >= brightness_of(light))
                continue;
            suns[place] = light;
            light = other;
        }
    }
}

/* The groups of the list, in order. */
enum { GROUP_SHADOWED_SUNS, GROUP_DIRECTIONAL, GROUP_NO_RANGE, GROUP_WITH_RANGE, GROUP_COUNT };

static int group_of(const light_desc *light, const light_desc *const suns[MAX_SUNS]) {
    for (int i = 0; i < MAX_SUNS; i++)
        if (suns[i] == light)
            return GROUP_SHADOWED_SUNS;
    if (light->type == LIGHT_DIRECTIONAL)
        return GROUP_DIRECTIONAL;
    return light->range > 0 ? GROUP_WITH_RANGE : GROUP_NO_RANGE;
}

static void add_light(light_list *list, const light_desc *light, const affine *world_from_local) {
    size_t index = list->descs.count;
    *ARRAY_PUSH(list->descs) = light;
    if (index == list->packed.count)
        ARRAY_PUSH(list->packed);
    packed_light packed = pack(light, world_from_local);
    list->uploaded &=
        memcmp((char *)&packed, (char *)&list->packed.items[index], sizeof packed) == 0;
    list->packed.items[index] = packed;
    list->has_spot |= light->type == LIGHT_SPOT;
}

void lights_gather(light_list *list, const veneer_scene *scene, const affine *turn) {
    size_t ends[GROUP_COUNT];
    const light_desc *suns[MAX_SUNS] = {0};
    if (scene->settings.shadows || scene->settings.ground)
        choose_suns(scene, suns);
    list->descs.count = 0;
    list->has_spot = false;
    for (int group = 0; group < GROUP_COUNT; group++) {
        for (size_t i = 0; i < scene->lights.count; i++) {
            const world_light *light = &scene->lights.items[i];
            bool on_node = light->node != VENEER_NONE;
            if (group_of(&light->desc, suns) != group || !is_shown(scene, light))
                continue;
            affine world_from_local =
                on_node ? affine_multiply(turn, world_transform(scene, light->node)) : *turn;
            add_light(list, &light->desc, &world_from_local);
        }
        ends[group] = list->descs.count;
    }
    list->uploaded &= list->packed.count == ends[GROUP_WITH_RANGE];
    list->directional_count = ends[GROUP_DIRECTIONAL];
    list->global_count = ends[GROUP_NO_RANGE];
    list->packed.count = ends[GROUP_WITH_RANGE];
}

/* More lights than this go in a storage buffer, which is slower to read. */
static size_t max_in_uniform_block(void) {
    size_t fitting = gpu_uniform_block_bytes() / sizeof(packed_light);
    return fitting < LIMIT_LIGHTS ? fitting : LIMIT_LIGHTS;
}

void lights_fill_key(const light_list *list, variant_key *key) {
    key->directional_lights = (uint16_t)list->directional_count;
    key->global_lights = (uint16_t)list->global_count;
    key->lights = (uint16_t)list->packed.count;
    key->uniform_lights = (uint16_t)max_in_uniform_block();
    key->flags |= list->has_spot ? VARIANT_SPOT_LIGHTS : 0;
}

static bool upload(light_list *list, veneer_error *error) {
    size_t count = list->packed.count, size = count * sizeof(packed_light);
    if (!gpu_buffer_replace(&list->buffer, list->packed.items, size, "lights", error))
        return false;
    list->spheres.count = 0;
    for (size_t i = list->global_count; i < count; i++) {
        float *sphere = *ARRAY_PUSH(list->spheres);
        /* A caller may move a light anywhere, and the grid's arithmetic must stay finite. */
        for (int axis = 0; axis < 3; axis++)
            sphere[axis] = fminf(fmaxf(list->packed.items[i].position[axis], -1e18f), 1e18f);
        sphere[3] = fminf(fmaxf(list->descs.items[i]->range, 1e-15f), 1e18f);
    }
    light_grid *grid = &list->grid;
    if (!list->spheres.count)
        return true;
    if (!light_grid_build(grid, list->spheres.items, list->spheres.count,
                          (int32_t)list->global_count, error) ||
        !gpu_buffer_reserve(&list->grid_buffer, grid->capacity * sizeof *grid->words,
                            GPU_OFTEN_WRITTEN, "lights", error))
        return false;
    gpu_buffer_write(&list->grid_buffer, 0, grid->words, grid->word_count * sizeof *grid->words);
    return true;
}

bool lights_bind(light_list *list, veneer_error *error) {
    if (!list->uploaded && !upload(list, error))
        return false;
    list->uploaded = true;
    if (list->packed.count <= max_in_uniform_block())
        gpu_buffer_bind_uniforms(&list->buffer, BLOCK_LIGHTS);
    else
        gpu_buffer_bind_storage(&list->buffer, BLOCK_LIGHTS);
    if (list->grid_buffer.name)
        gpu_buffer_bind_storage(&list->grid_buffer, BLOCK_LIGHT_GRID);
    return true;
}

void lights_destroy(light_list *list) {
    free(list->packed.items);
    free((void *)list->descs.items);
    free(list->spheres.items);
    free(list->grid.words);
    gpu_buffer_destroy(&list->buffer);
    gpu_buffer_destroy(&list->grid_buffer);
}
