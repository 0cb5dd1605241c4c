#include "render/shadow_walls.h"

#include "world/objects.h"

#include <cglm/cglm.h>

/* A wall is edge-on if the sine of its angle to the light is less than this plus the light's
 * softness. shaders/host/shadow_filter.glsl has the same number. */
static const float EDGE_ON_SINE = 0.1f;
/* In cells. Under a lower wall than this, the filter sees for itself that the roof is near. */
static const float MIN_WALL_SIZE = 2;

typedef struct wall_finder {
    const veneer_scene *scene;
    const light_view *light;
    projection seen;
    const wall_cells *cells;
} wall_finder;

static bool is_sun(const wall_finder *self) {
    return self->light->depth_range > 0;
}

/* Cuts a line in clip space down to what lies in the frustum. Returns false if nothing does. */
static bool clip_line(vec4 from, vec4 to) {
    float start = 0, end = 1;
    for (int plane = 0; plane < 5; plane++) { /* the four sides, and the near plane */
        float sign = plane % 2 ? 1 : -1;
        float a = from[3] + sign * from[plane / 2], b = to[3] + sign * to[plane / 2];
        if (a < 0 && b < 0)
            return false;
        start = a < 0 ? fmaxf(start, a / (a - b)) : start;
        end = b < 0 ? fminf(end, a / (a - b)) : end;
    }
    vec4 whole;
    glm_vec4_sub(to, from, whole);
    glm_vec4_copy(from, to);
    glm_vec4_muladds(whole, end, to);
    glm_vec4_muladds(whole, start, from);
    return start <= end && from[3] > 0 && to[3] > 0;
}

/* Lowers the cells on both sides of a point, across the wall. A cell further from the wall gets a
 * higher foot: that of a caster whose penumbra would just reach the wall. */
static void mark_across(const wall_finder *self, const float point[3], const float across[2]) {
    const wall_cells *cells = self->cells;
    const light_view *light = self->light;
    float side = (float)cells->side;
    float depth_per_cell = light->size[0] / side / light->radius *
                           (is_sun(self) ? 1 / light->depth_range : light->near);
    for (int step = -2 * cells->reach; step <= 2 * cells->reach; step++) {
        float x = (point[0] + 1) * side / 2 + across[0] * (float)step / 2;
        float y = (point[1] + 1) * side / 2 + across[1] * (float)step / 2;
        float gap = fmaxf(fabsf((float)step) / 2 - 0.75f, 0); /* to the nearest part of the cell */
        if (x >= 0 && y >= 0 && x < side && y < side) {
            float *depth = &cells->depths[(int)y * cells->row_length + (int)x];
            *depth = glm_clamp(point[2] + gap * depth_per_cell, 0, *depth);
        }
    }
}

static void mark_edge(const wall_finder *self, const float *from, const float *to,
                      const float across[2]) {
    vec4 ends[2];
    mat4 clip_from_world;
    memcpy(clip_from_world, self->seen.view.clip_from_world, sizeof clip_from_world);
    for (int i = 0; i < 2; i++) {
        glm_vec4((float *)(i ? to : from), 1, ends[i]);
        glm_mat4_mulv(clip_from_world, ends[i], ends[i]);
    }
    if (!clip_line(ends[0], ends[1]))
        return;
    for (int i = 0; i < 2; i++)
        glm_vec3_divs(ends[i], ends[i][3], ends[i]);
    /* The view is 2 wide, so these steps are half a cell at most. */
    float length = fminf(glm_vec2_distance(ends[0], ends[1]), 3);
    int steps = 1 + (int)(length * (float)self->cells->side);
    for (int step = 0; step <= steps; step++) {
        vec3 point;
        glm_vec3_lerp(ends[0], ends[1], (float)step / (float)steps, point);
        mark_across(self, point, across);
    }
}

static void mark_if_edge_on(const wall_finder *self, const flat_face *face,
                            const affine *world_from_local) {
    const light_view *light = self->light;
    vec3 corners[3], sides[2], normal, centre = {0}, toward;
    for (int i = 0; i < 3; i++) {
        affine_apply(world_from_local, face->corners[i], 1, corners[i]);
        glm_vec3_muladds(corners[i], 1.0f / 3, centre);
    }
    for (int i = 0; i < 2; i++) {
        glm_vec3_sub(corners[i + 1], corners[0], sides[i]);
        glm_vec3_normalize(sides[i]);
    }
    glm_vec3_crossn(sides[0], sides[1], normal);
    glm_vec3_sub((float *)light->origin, centre, toward);
    if (is_sun(self))
        glm_vec3_copy((float *)light->axes[2], toward);
    if (fabsf(glm_vec3_dot(normal, toward)) > EDGE_ON_SINE * glm_vec3_norm(toward) + light->radius)
        return;
    vec2 across = {glm_vec3_dot(normal, (float *)light->axes[0]),
                   glm_vec3_dot(normal, (float *)light->axes[1])};
    glm_vec2_normalize(across);
    for (int i = 0; i < 3; i++)
        mark_edge(self, corners[i], corners[(i + 1) % 3], across);
}

/* Leaves, glass and surfaces that a material moves are no walls. */
static bool is_solid_in_place(const material_pass *surface) {
    return surface && surface->casts_shadow && !surface->transparent && !surface->masked &&
           !surface->moves_vertices && !surface->moves_position;
}

static void mark_object(const wall_finder *self, uint32_t slot_index) {
    const veneer_scene *scene = self->scene;
    const box *bounds = &scene->batched.bounds.levels[0].items[slot_index].bounds;
    float distance = is_sun(self) ? 1 : box_distance_to(bounds, self->light->origin);
    float min_size = MIN_WALL_SIZE * distance * self->light->size[0] / (float)self->cells->side;
    const slot *each = &scene->batched.slots.items[slot_index];
    if (box_longest_side(bounds) < min_size || each->kind.no_shadow)
        return;
    const material_passes *passes = &world_material(scene, each->kind.primitive)->passes;
    const geometry *packed = scene->primitives.items[each->kind.primitive].packed->data;
    if (!packed->walls.count || !is_solid_in_place(passes->surface))
        return;
    const affine *world_from_local;
    const box *own = object_own_box(scene, each->object, &world_from_local);
    float scale = box_longest_side(bounds) / box_longest_side(own);
    for (uint32_t i = 0; i < packed->walls.count && packed->walls.items[i].size * scale > min_size;
         i++)
        mark_if_edge_on(self, &packed->walls.items[i], world_from_local);
}

static void mark_objects(void *user, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        mark_object(user, i);
}

void shadow_walls_find(const veneer_scene *scene, const light_view *light,
                       const wall_cells *cells) {
    wall_finder self = {scene, light, light_view_project(light, cells->side), cells};
    cull_visit(&scene->batched.bounds, self.seen.planes, mark_objects, &self);
}

static void note_any(void *found, uint32_t first, uint32_t end) {
    *(bool *)found |= first < end;
}

bool shadow_walls_are_needed(const veneer_scene *scene, const float eye[3]) {
    const float upward_ray[CULL_PLANES][4] = {{1, 0, 0, -eye[0]}, {-1, 0, 0, eye[0]},
                                              {0, 0, 1, -eye[2]}, {0, 0, -1, eye[2]},
                                              {0, 1, 0, -eye[1]}, {0, 0, 0, 1}};
    bool found = false;
    cull_visit(&scene->batched.bounds, upward_ray, note_any, &found);
    return found;
}
