#include "render/shadow_plan.h"

/* The tangent of the widest half-angle that one tile covers. A wider lamp takes a cube. */
static const float MAX_LAMP_TANGENT = 1.6f;

typedef struct planner {
    const light_list *lights;
    const shadow_fit *fit;
    shadow_plan *plan;
    float roll_radians; /* differs for each set, so that the texels' edges average out */
    /* A set that refines takes a hard shadow from one point of every light, and their mean is the
     * soft shadow. This is that point, for a light of radius 1; otherwise it is zero. */
    bool takes_points;
    float point[3];
} planner;

static float softness_of(const light_desc *light) {
    return light->softness > 0 ? light->softness : LIGHT_SOFTNESS;
}

static void plan_sun(const planner *self, size_t index) {
    float softness = softness_of(self->lights->descs.items[index]), toward[3], axes[3][3];
    glm_vec3_copy(self->lights->packed.items[index].position, toward);
    glm_vec3_muladds((float *)self->point, softness, toward);
    light_view_axes(toward, self->roll_radians, axes);
    packed_sun *sun = &self->plan->block.suns[index];
    *sun = (packed_sun){.softness = self->takes_points ? 0 : softness};
    glm_vec3_copy(axes[0], sun->right);
    glm_vec3_copy(axes[2], sun->toward);
    for (int i = 0; i < self->fit->cascade_count; i++) {
        light_view *seen = &self->plan->views[self->plan->view_count++];
        *seen = light_view_orthographic(axes, &self->fit->cascades[i], &self->fit->whole,
                                        SHADOW_BORDER, true);
        sun->cascades[i] =
            (packed_cascade){.centre = {glm_vec3_dot(seen->origin, axes[0]) + seen->size[0] / 2,
                                        glm_vec3_dot(seen->origin, axes[1]) + seen->size[1] / 2},
                             .width = seen->size[0],
                             .depth_range = seen->depth_range};
        sun->middle_depth = glm_vec3_dot(seen->origin, axes[2]) + seen->depth_range / 2;
    }
}

static float distance_to(const box *bounds, const float point[3]) {
    float nearest[3];
    glm_vec3_maxv((float *)bounds->low, (float *)point, nearest);
    glm_vec3_minv((float *)bounds->high, nearest, nearest);
    return glm_vec3_distance(nearest, (float *)point);
}

/* Aims at the scene or along a spot's cone, whichever is narrower. Returns the tangent of the
 * half-angle that the view needs. */
static float aim_lamp(const planner *self, size_t index, light_view *seen) {
    const box *whole = &self->fit->whole;
    float away[3], radius = glm_vec3_distance((float *)whole->low, (float *)whole->high) / 2;
    box_centre(whole, away);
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

static void plan_lamp(const planner *self, size_t index, int number) {
    shadow_plan *plan = self->plan;
    const light_desc *light = self->lights->descs.items[index];
    light_view seen = {0};
    glm_vec3_copy(self->lights->packed.items[index].position, seen.origin);
    /* A lamp has no size of its own, so it is made as soft as a sun would be at that distance. */
    float distance = typical_distance(self, light, seen.origin);
    float radius = softness_of(light) * distance;
    glm_vec3_muladds((float *)self->point, radius, seen.origin);
    /* Whatever is nearer than the lamp's own radius is taken to be its bulb, and casts nothing. */
    seen.near =
        fmaxf(fmaxf(radius, distance * 1e-4f), distance_to(&self->fit->whole, seen.origin) / 4);

    float tangent = aim_lamp(self, index, &seen);
    bool is_cube = tangent > MAX_LAMP_TANGENT;
    if (is_cube)
        light_view_axes(GLM_ZUP, self->roll_radians, seen.axes);
    seen.size[0] = seen.size[1] = 2 * (is_cube ? 1 : tangent) / (1 - 2 * SHADOW_BORDER);
    packed_lamp *lamp = &plan->block.lamps[number];
    *lamp = (packed_lamp){.first_tile = (float)plan->view_count,
                          .radius = self->takes_points ? 0 : radius,
                          .near = seen.near,
                          .width = is_cube ? -seen.size[0] : seen.size[0]};
    for (int i = 0; i < 3; i++)
        glm_vec4(seen.axes[i], -glm_vec3_dot(seen.axes[i], seen.origin), lamp->from_world[i]);
    plan->block.lamp_lights[number] = (float)index + 1;
    /* A cube's faces look down each axis and then up it, with the next two axes as right and up. */
    for (int face = 0; face < (is_cube ? 6 : 1); face++) {
        light_view *added = &plan->views[plan->view_count++];
        *added = seen;
        for (int i = 0; i < 3; i++)
            glm_vec3_scale(seen.axes[(i + 3 - face / 2) % 3], i == 2 && face % 2 ? -1 : 1,
                           added->axes[i]);
    }
}

/* The light that a lamp gives to the nearest cascade. */
static float importance_of(const planner *self, size_t index) {
    const packed_light *light = &self->lights->packed.items[index];
    const box *nearest = self->fit->cascades;
    float size = glm_vec3_distance((float *)nearest->low, (float *)nearest->high);
    float distance = distance_to(nearest, light->position) + (0.1f * size + 1e-20f);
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

/* A point in a ball, from the R3 low-discrepancy sequence. Seen from any side, the ball's points
 * have the same variance as those of a disc of radius 1. */
static void take_point(uint32_t set, float point[3]) {
    const double ball_radius = 1.118; /* the square root of 5/4 */
    double height = 1 - 2 * fmod(set * 0.8191725134, 1);
    double angle = 2 * M_PI * fmod(set * 0.6710436067, 1);
    double radius = cbrt(fmod(set * 0.5497004779, 1)) * ball_radius;
    double across = sqrt(1 - height * height);
    vec3 direction = {(float)(across * cos(angle)), (float)height, (float)(across * sin(angle))};
    glm_vec3_scale(direction, (float)radius, point);
}

void shadow_plan_make(const frame *current, shadow_plan *plan) {
    planner self = {.lights = &current->gpu->lights,
                    .fit = &current->own->fit,
                    .plan = plan,
                    .roll_radians = (float)current->set,
                    .takes_points = frame_is_refining(current)};
    if (self.takes_points)
        take_point(current->set, self.point);
    *plan = (shadow_plan){.block.cascade_count = self.fit->cascade_count};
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
