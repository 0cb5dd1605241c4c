#include "render/shadow_plan.h"

#include "render/shadow_walls.h"

/* The tangent of the widest half-angle that one tile covers. A wider lamp takes a cube. */
static const float MAX_LAMP_TANGENT = 1.6f;
/* A close-up must be at least this many times as fine as the lamp's view of the whole scene. */
static const float MIN_CLOSE_UP_ZOOM = 2.5f;
/* The bounds of the block's `border`, which is also the widest that a penumbra can be. */
static const float MIN_BORDER = 1.0f / 32, MAX_BORDER = 1.0f / 8;
/* A set that refines takes its shadow from a small part of each light, and the mean of the sets is
 * the shadow of the whole. This is the part's radius, for a light of radius 1. Sixteen such parts
 * cover the light, so that their mean shows no steps. */
static const float PART_RADIUS = 0.25f;

typedef struct planner {
    const light_list *lights;
    const shadow_fit *fit;
    shadow_plan *plan;
    float roll_radians; /* differs for each set, so that the texels' edges average out */
    /* The part of each light that this set takes, for a light of radius 1 that shines down -Z. */
    float part_centre[3], part_radius;
} planner;

static float softness_of(const light_desc *light) {
    return light->softness > 0 ? light->softness : LIGHT_SOFTNESS;
}

/* Moves a light's centre to this set's part of it. The light shines against `toward`. */
static void move_to_part(const planner *self, const float toward[3], float radius,
                         float centre[3]) {
    float axes[3][3];
    light_view_axes(toward, 0, axes);
    for (int i = 0; i < 3; i++)
        glm_vec3_muladds(axes[i], radius * self->part_centre[i], centre);
}

static void plan_sun(const planner *self, size_t index) {
    float softness = softness_of(self->lights->descs.items[index]), toward[3], axes[3][3];
    glm_vec3_copy(self->lights->packed.items[index].position, toward);
    move_to_part(self, self->lights->packed.items[index].position, softness, toward);
    light_view_axes(toward, self->roll_radians, axes);
    packed_sun *sun = &self->plan->block.suns[index];
    *sun = (packed_sun){.softness = softness * self->part_radius};
    glm_vec3_copy(axes[0], sun->right);
    glm_vec3_copy(axes[2], sun->toward);
    for (int i = 0; i < self->fit->cascade_count; i++) {
        light_view *seen = &self->plan->views[self->plan->view_count++];
        *seen = light_view_orthographic(axes, &self->fit->cascades[i], &self->fit->whole,
                                        self->plan->block.border, true);
        seen->radius = sun->softness;
        sun->cascades[i] =
            (packed_cascade){.centre = {glm_vec3_dot(seen->origin, axes[0]) + seen->size[0] / 2,
                                        glm_vec3_dot(seen->origin, axes[1]) + seen->size[1] / 2},
                             .width = seen->size[0],
                             .depth_range = seen->depth_range};
        sun->middle_depth = glm_vec3_dot(seen->origin, axes[2]) + seen->depth_range / 2;
    }
}

/* Aims at a box or along a spot's cone, whichever is narrower. Returns the tangent of the
 * half-angle that the view needs. */
static float aim_lamp(const planner *self, size_t index, const box *region, light_view *seen) {
    float away[3], radius = glm_vec3_distance((float *)region->low, (float *)region->high) / 2;
    box_centre(region, away);
    glm_vec3_sub(seen->origin, away, away);
    float distance = glm_vec3_norm(away);
    float tangent = distance > radius ? tanf(asinf(radius / distance)) : INFINITY;
    const light_desc *light = self->lights->descs.items[index];
    if (light->type == LIGHT_SPOT && light->outer_radians < atanf(tangent)) {
        tangent = tanf(light->outer_radians);
        glm_vec3_copy(self->lights->packed.items[index].axis, away);
    }
    light_view_axes(away, self->roll_radians, seen->axes);
    return fmaxf(tangent, 1e-6f);
}

/* About how far a lamp is from what it lights in view. */
static float typical_distance(const planner *self, const light_desc *light, float position[3]) {
    const shadow_fit *fit = self->fit;
    float centre[3];
    box_centre(&fit->whole, centre);
    float distance = fmaxf(glm_vec3_distance(centre, position),
                           glm_vec3_distance(centre, (float *)fit->whole.low) / 4);
    distance = fminf(distance, light->range > 0 ? light->range / 2 : INFINITY);
    return fminf(distance, glm_vec3_distance(position, (float *)fit->cascades->low) +
                               glm_vec3_distance(position, (float *)fit->cascades->high));
}

/* Adds the tiles of a lamp's view: one, or the faces of a cube if one cannot be wide enough. */
static packed_lamp_view add_lamp_view(const planner *self, light_view seen, float tangent) {
    shadow_plan *plan = self->plan;
    bool is_cube = tangent > MAX_LAMP_TANGENT;
    if (is_cube)
        light_view_axes(GLM_ZUP, self->roll_radians, seen.axes);
    seen.size[0] = seen.size[1] = 2 * (is_cube ? 1 : tangent) / (1 - 2 * plan->block.border);
    packed_lamp_view packed = {.first_tile = (float)plan->view_count,
                               .radius = seen.radius,
                               .near = seen.near,
                               .width = is_cube ? -seen.size[0] : seen.size[0]};
    for (int i = 0; i < 3; i++)
        glm_vec4(seen.axes[i], -glm_vec3_dot(seen.axes[i], seen.origin), packed.from_world[i]);
    /* A cube's faces look down each axis and then up it, with the next two axes as right and up. */
    for (int face = 0; face < (is_cube ? 6 : 1); face++) {
        light_view *added = &plan->views[plan->view_count++];
        *added = seen;
        for (int i = 0; i < 3; i++)
            glm_vec3_scale(seen.axes[(i + 3 - face / 2) % 3], i == 2 && face % 2 ? -1 : 1,
                           added->axes[i]);
    }
    return packed;
}

static void plan_lamp(const planner *self, size_t index, int number) {
    const shadow_fit *fit = self->fit;
    const light_desc *light = self->lights->descs.items[index];
    light_view seen = {0};
    glm_vec3_copy(self->lights->packed.items[index].position, seen.origin);
    /* A lamp has no size of its own, so it is made as soft as a sun would be at that distance. */
    float distance = typical_distance(self, light, seen.origin);
    float radius = softness_of(light) * distance;
    seen.radius = radius * self->part_radius;
    aim_lamp(self, index, &fit->cascades[0], &seen);
    move_to_part(self, seen.axes[2], radius, seen.origin);
    /* Whatever is nearer than the lamp's own radius is taken to be its bulb, and casts nothing. */
    seen.near =
        fmaxf(fmaxf(radius, distance * 1e-4f), box_distance_to(&fit->whole, seen.origin) / 4);

    shadow_block *block = &self->plan->block;
    block->lamp_lights[number] = (float)index + 1;
    float tangent = aim_lamp(self, index, &fit->whole, &seen);
    block->lamp_views[number][0] = add_lamp_view(self, seen, tangent);
    /* The close-up takes the largest cascade that it can show much more finely. */
    float max_tangent = (tangent > MAX_LAMP_TANGENT ? 1 : tangent) / MIN_CLOSE_UP_ZOOM;
    for (int i = fit->cascade_count - 2; i >= 0 && block->lamp_views[number][1].width == 0; i--) {
        tangent = aim_lamp(self, index, &fit->cascades[i], &seen);
        if (tangent < max_tangent)
            block->lamp_views[number][1] = add_lamp_view(self, seen, tangent);
    }
}

/* The light that a lamp gives to the nearest cascade. */
static float importance_of(const planner *self, size_t index) {
    const packed_light *light = &self->lights->packed.items[index];
    const box *nearest = self->fit->cascades;
    float size = glm_vec3_distance((float *)nearest->low, (float *)nearest->high);
    float distance = box_distance_to(nearest, light->position) + (0.1f * size + 1e-20f);
    return glm_vec3_max((float *)light->color) /
           (light->falloff[0] + (light->falloff[1] + light->falloff[2] * distance) * distance);
}

static void plan_lamps(const planner *self) {
    const light_list *lights = self->lights;
    sort_item order[LIMIT_LIGHTS], spare[LIMIT_LIGHTS];
    uint32_t count = 0;
    for (size_t i = lights->directional_count; i < lights->packed.count; i++)
        if (!lights->descs.items[i]->no_shadow)
            order[count++] = (sort_item){sort_key_of(-importance_of(self, i)), (uint32_t)i};
    sort_items(order, spare, count);
    uint32_t chosen = count < MAX_LAMPS ? count : MAX_LAMPS;
    /* Those that are chosen go back into the scene's order, so that each keeps its tiles. */
    for (uint32_t i = 0; i < chosen; i++)
        order[i].key = order[i].value;
    sort_items(order, spare, chosen);
    for (uint32_t i = 0; i < chosen; i++)
        plan_lamp(self, order[i].value, (int)i);
    self->plan->lights_left_out += count - chosen;
}

/* The parts' centres fill a cylinder evenly, by the R3 low-discrepancy sequence. It is a disc from
 * the front, and has the same variance from every side, since a point light shines all round.
 * Opposite parts follow each other, so that the mean of a few sets is not off centre. */
static void choose_part(planner *self, uint32_t number) {
    uint32_t pair = number / 2;
    double scale = sqrt(1.0 - PART_RADIUS * PART_RADIUS) * (number % 2 ? -1 : 1);
    double radius = scale * sqrt(fmod(0.5 + pair * 0.8191725134, 1));
    double angle = M_PI * fmod(pair * 0.6710436067, 1);
    double height = scale * sqrt(3) * (fmod(0.5 + pair * 0.5497004779, 1) - 0.5);
    glm_vec3_copy((vec3){(float)(radius * cos(angle)), (float)(radius * sin(angle)), (float)height},
                  self->part_centre);
    self->part_radius = PART_RADIUS;
}

/* Enough for the penumbra of the softest light, from a caster that is half a tile away. */
static float choose_border(const planner *self) {
    float softness = 0;
    for (size_t i = 0; i < self->lights->descs.count; i++)
        if (!self->lights->descs.items[i]->no_shadow)
            softness = fmaxf(softness, softness_of(self->lights->descs.items[i]));
    return glm_clamp(softness * self->part_radius / 2, MIN_BORDER, MAX_BORDER);
}

void shadow_plan_make(const frame *current, shadow_plan *plan) {
    planner self = {
        .lights = &current->gpu->lights, .fit = &current->own->fit, .plan = plan, .part_radius = 1};
    if (frame_is_refining(current)) {
        self.roll_radians = (float)current->set;
        choose_part(&self, current->set - 1);
    }
    *plan = (shadow_plan){
        .block = {.cascade_count = self.fit->cascade_count, .border = choose_border(&self)}};
    plan->block.is_indoors = shadow_walls_are_needed(current->scene, current->camera.view.position);
    /* The suns that get shadows are the first lights of the list. */
    for (size_t i = 0; i < self.lights->directional_count; i++) {
        if (self.lights->descs.items[i]->no_shadow)
            continue;
        if (i < MAX_SUNS)
            plan_sun(&self, i);
        else
            plan->lights_left_out++;
    }
    plan_lamps(&self);
}
