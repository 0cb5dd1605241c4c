#include "render/shadow_maps.h"

#include "render/screen.h"
#include "render/shadow_atlas.h"
#include "shader/bindings.h"

#include <string.h>

/* The part of a tile, on each side, that is there only for the filter to reach into. */
static const float BORDER = 1.0f / 32;
/* The tangent of the widest half-angle that one tile covers. Beyond, a lamp takes a cube. */
static const float WIDEST_LAMP = 1.6f;

enum { PEAK_CELL = 16 };

typedef struct packed_cascade {
    float centre[2]; /* along the light's right and up */
    float size;      /* zero if the light casts no shadow */
    float depth_range;
} packed_cascade;

typedef struct packed_sun {
    float right[3], softness;
    float toward[3], middle; /* of every cascade's depth, toward the light */
    packed_cascade cascades[MOST_CASCADES];
} packed_sun;

typedef struct packed_lamp {
    float rows[3][4];
    float first_tile, radius, near, size; /* `size` is negative for a cube */
} packed_lamp;

typedef struct shadow_block {
    packed_sun suns[MOST_SUNS];
    packed_lamp lamps[MOST_LAMPS];
    float lamp_lights[MOST_LAMPS]; /* each one's number among the lights, plus 1 */
    float tile_size, taps;
    int32_t cascade_count;
    uint32_t has_patterns;
} shadow_block;

typedef struct shadow_plan {
    const frame *current;
    shadow_block block;
    light_view views[MOST_TILES];
    int view_count;
    /* At the best quality, each set of samples takes one point of every light, from the unit ball.
     */
    bool takes_points;
    float point[3];
} shadow_plan;

static float softness_of(const light_desc *light) {
    return light->softness > 0 ? light->softness : LIGHT_SOFTNESS;
}

static void fill_rows(const light_view *seen, float rows[3][4]) {
    for (int i = 0; i < 3; i++)
        glm_vec4((float *)seen->axes[i],
                 -glm_vec3_dot((float *)seen->axes[i], (float *)seen->origin), rows[i]);
}

static void plan_sun(shadow_plan *plan, size_t index) {
    const light_list *lights = &plan->current->gpu->lights;
    const shadow_focus *focus = &plan->current->gpu->shadows.focus;
    float softness = softness_of(lights->descs.items[index]), toward[3], axes[3][3];
    glm_vec3_copy(lights->packed.items[index].position, toward);
    glm_vec3_muladds(plan->point, softness, toward);
    light_view_axes(toward, (float)plan->current->set, axes);
    packed_sun *sun = &plan->block.suns[index];
    *sun = (packed_sun){.softness = plan->takes_points ? 0 : softness};
    glm_vec3_copy(axes[0], sun->right);
    glm_vec3_copy(axes[2], sun->toward);
    for (int i = 0; i < focus->cascade_count; i++) {
        light_view *seen = &plan->views[plan->view_count++];
        *seen = light_view_parallel(axes, &focus->cascades[i], &focus->whole, BORDER, true);
        sun->cascades[i] =
            (packed_cascade){{glm_vec3_dot(seen->origin, axes[0]) + seen->size[0] / 2,
                              glm_vec3_dot(seen->origin, axes[1]) + seen->size[1] / 2},
                             seen->size[0],
                             seen->depth_range};
        sun->middle = glm_vec3_dot(seen->origin, axes[2]) + seen->depth_range / 2;
    }
}

static float distance_to(const box *bounds, const float point[3]) {
    float nearest[3];
    glm_vec3_maxv((float *)bounds->low, (float *)point, nearest);
    glm_vec3_minv((float *)bounds->high, nearest, nearest);
    return glm_vec3_distance(nearest, (float *)point);
}

/* Aims at the scene or along the cone, whichever is narrower. Returns the half-angle's tangent. */
static float aim_lamp(const shadow_plan *plan, size_t index, light_view *seen) {
    const light_list *lights = &plan->current->gpu->lights;
    const box *whole = &plan->current->gpu->shadows.focus.whole;
    float away[3], radius = glm_vec3_distance((float *)whole->low, (float *)whole->high) / 2;
    box_centre(whole, away);
    glm_vec3_sub(seen->origin, away, away);
    float distance = glm_vec3_norm(away);
    float tangent = distance > radius ? tanf(asinf(radius / distance)) : INFINITY;
    const light_desc *light = lights->descs.items[index];
    if (light->type == LIGHT_SPOT && light->outer_radians < atanf(tangent)) {
        tangent = tanf(light->outer_radians);
        glm_vec3_copy(lights->packed.items[index].axis, away);
    }
    light_view_axes(away, (float)plan->current->set, seen->axes);
    return fmaxf(tangent, 1e-6f);
}

static void plan_lamp(shadow_plan *plan, size_t index, int number) {
    const light_list *lights = &plan->current->gpu->lights;
    const shadow_focus *focus = &plan->current->gpu->shadows.focus;
    const light_desc *light = lights->descs.items[index];
    light_view seen = {0};
    float centre[3];
    glm_vec3_copy(lights->packed.items[index].position, seen.origin);
    box_centre(&focus->whole, centre);
    /* A lamp has no size of its own, so it is as soft as a sun would be at a typical distance. */
    float reach = fmaxf(glm_vec3_distance(centre, seen.origin),
                        glm_vec3_distance(centre, (float *)focus->whole.low) / 4);
    reach = fminf(reach, light->range > 0 ? light->range / 2 : INFINITY);
    reach = fminf(reach, glm_vec3_distance(seen.origin, (float *)focus->cascades->low) +
                             glm_vec3_distance(seen.origin, (float *)focus->cascades->high));
    float radius = softness_of(light) * reach;
    glm_vec3_muladds(plan->point, radius, seen.origin);
    /* What is nearer than its own radius is taken to be its bulb. */
    seen.near = fmaxf(fmaxf(radius, reach * 1e-4f), distance_to(&focus->whole, seen.origin) / 4);

    float tangent = aim_lamp(plan, index, &seen);
    bool is_cube = tangent > WIDEST_LAMP;
    seen.size[0] = seen.size[1] = 2 * (is_cube ? 1 : tangent) / (1 - 2 * BORDER);
    packed_lamp *lamp = &plan->block.lamps[number];
    *lamp = (packed_lamp){.first_tile = (float)plan->view_count,
                          .radius = plan->takes_points ? 0 : radius,
                          .near = seen.near,
                          .size = is_cube ? -seen.size[0] : seen.size[0]};
    plan->block.lamp_lights[number] = (float)index + 1;
    if (is_cube)
        light_view_axes(GLM_ZUP, (float)plan->current->set, seen.axes);
    fill_rows(&seen, lamp->rows);
    /* A cube's faces look down each axis and then up it, with the next two as right and up. */
    for (int face = 0; face < (is_cube ? 6 : 1); face++) {
        light_view *added = &plan->views[plan->view_count++];
        *added = seen;
        for (int i = 0; i < 3; i++)
            glm_vec3_scale(seen.axes[(i + 3 - face / 2) % 3], i == 2 && face % 2 ? -1 : 1,
                           added->axes[i]);
    }
}

/* The light that a lamp gives to the nearest of what the camera sees. */
static float importance_of(const frame *current, size_t index) {
    const packed_light *light = &current->gpu->lights.packed.items[index];
    const box *near = current->gpu->shadows.focus.cascades;
    float distance = distance_to(near, light->position),
          size = glm_vec3_distance((float *)near->low, (float *)near->high);
    distance += 0.1f * size + 1e-20f;
    return glm_vec3_max((float *)light->color) /
           (light->falloff[0] + (light->falloff[1] + light->falloff[2] * distance) * distance);
}

/* Returns how many more want shadows than can have them. */
static size_t plan_lamps(shadow_plan *plan) {
    const light_list *lights = &plan->current->gpu->lights;
    sort_item order[LIMIT_LIGHTS], spare[LIMIT_LIGHTS];
    uint32_t count = 0;
    for (size_t i = lights->directional_count; i < lights->packed.count; i++)
        if (!lights->descs.items[i]->no_shadow)
            order[count++] =
                (sort_item){sort_key_of(-importance_of(plan->current, i)), (uint32_t)i};
    sort_items(order, spare, count);
    uint32_t chosen = count < MOST_LAMPS ? count : MOST_LAMPS;
    /* In their own order, so that each keeps its tiles. */
    for (uint32_t i = 0; i < chosen; i++)
        order[i].key = order[i].value;
    sort_items(order, spare, chosen);
    for (uint32_t i = 0; i < chosen; i++)
        plan_lamp(plan, order[i].value, (int)i);
    return count - chosen;
}

static void plan_lights(shadow_plan *plan) {
    const frame *current = plan->current;
    const light_list *lights = &current->gpu->lights;
    size_t left_out = 0;
    plan->block.cascade_count = current->gpu->shadows.focus.cascade_count;
    for (size_t i = 0; i < lights->directional_count; i++) {
        if (!lights->descs.items[i]->no_shadow && i < MOST_SUNS)
            plan_sun(plan, i);
        left_out += !lights->descs.items[i]->no_shadow && i >= MOST_SUNS;
    }
    left_out += plan_lamps(plan);
    if (left_out && !current->gpu->shadows.warned)
        client_warn(
            &current->shared->store.caller,
            "%s: %zu of its lights cast no shadows; only the %d directional and the %d other "
            "lights that are brightest in view do. To choose, give the rest \"shadows\": false",
            current->scene->graph->path, left_out, MOST_SUNS, MOST_LAMPS);
    current->gpu->shadows.warned |= left_out > 0;
}

/* A point of a ball that, from any side, is as widely spread as a disc of radius 1. */
static void take_point(uint32_t set, float point[3]) {
    double height = 1 - 2 * fmod(set * 0.8191725134, 1),
           turn = 2 * M_PI * fmod(set * 0.6710436067, 1);
    double radius = cbrt(fmod(set * 0.5497004779, 1)) * 1.118, across = sqrt(1 - height * height);
    glm_vec3_copy((vec3){(float)(across * cos(turn)), (float)height, (float)(across * sin(turn))},
                  point);
    glm_vec3_scale(point, (float)radius, point);
}

static int choose_tile_size(const frame *current, int columns) {
    const veneer_frame *wanted = current->wanted;
    int size = wanted->width > 1400 || wanted->height > 1400 ? 2048 : 1024;
    size /= wanted->quality == VENEER_QUALITY_DRAFT ? 2 : 1;
    while (size * columns > 4096)
        size /= 2;
    return size;
}

/* They tell the filter how wide a penumbra can be, which in most places is not at all. */
static bool find_peaks(const frame *current, int tile_size, veneer_error *error) {
    shadow_state *state = &current->gpu->shadows;
    if (state->peaks_of == state->lights.tiles_drawn)
        return true;
    const gpu_target *maps = &state->lights.target;
    const gpu_target_desc desc = {maps->desc.width / PEAK_CELL, maps->desc.height / PEAK_CELL,
                                  .format = GPU_RGBA32F};
    for (int run = 0; run < 2; run++) {
        if (!gpu_target_ensure(&state->peaks[run], &desc, error))
            return false;
        gpu_target_bind(&state->peaks[run]);
        float reach = run ? ceilf(BORDER * (float)tile_size / PEAK_CELL) : 0;
        const screen_draw finding = {PROGRAM_SHADOW_PEAKS,
                                     {.depth_test = VENEER_DEPTH_ALWAYS},
                                     &reach,
                                     1,
                                     .inputs = {run ? state->peaks[0].color : maps->depth}};
        if (!screen_pass(current, &finding, error))
            return false;
    }
    state->peaks_of = state->lights.tiles_drawn;
    return true;
}

bool shadow_maps_draw(const frame *current, veneer_error *error) {
    shadow_state *state = &current->gpu->shadows;
    shadow_plan plan = {.current = current, .takes_points = frame_is_refining(current)};
    if (plan.takes_points)
        take_point(current->set, plan.point);
    plan_lights(&plan);
    int columns = (int)ceil(sqrt(plan.view_count));
    const atlas_request wanted = {
        plan.views, plan.view_count,          choose_tile_size(current, columns),
        columns,    .output = OUTPUT_CASTERS, .simplifies = true};
    plan.block.tile_size = (float)wanted.tile_size;
    plan.block.taps = current->wanted->quality == VENEER_QUALITY_DRAFT ? 6 : 14;
    plan.block.has_patterns = current->gpu->any_late;
    if (!gpu_buffer_reserve(&state->block, sizeof plan.block, GPU_OFTEN_WRITTEN, "shadows", error))
        return false;
    gpu_buffer_write(&state->block, 0, &plan.block, sizeof plan.block);
    gpu_buffer_bind_uniforms(&state->block, BLOCK_SHADOWS);
    if (plan.view_count && !(shadow_atlas_draw(current, &state->lights, &wanted, error) &&
                             find_peaks(current, wanted.tile_size, error)))
        return false;
    gpu_sampler exact = samplers_exact(&current->shared->samplers);
    gpu_texture_bind(UNIT_SHADOW_MAPS, state->lights.target.depth, exact);
    gpu_texture_bind(UNIT_SHADOW_PEAKS, state->peaks[1].color, exact);
    return true;
}
