#include "viewer/arrange/icons.h"

#include "viewer/arrange/lights.h"

/* More would hide the picture. The tree of nodes reaches the others. */
enum { MOST_ICONS = 200, CIRCLE_POINTS = 33 };
static const uint32_t PLAIN_INK = 0xf4e6b8ff, CHOSEN_INK = 0xffa63dff, SHADE_INK = 0x101216c0,
                      DIMMED = 0xffffff70;
static const float ICON_RADIUS = 13, STEM_PIXELS = 46, BALL_RADIUS = 48;

typedef struct icon {
    veneer_light light; /* in the world */
    bool is_sun;        /* it is on the ball */
    ui_point centre;
} icon;

float icons_sun_radius(const viewer *view) {
    return fminf(BALL_RADIUS * fmaxf(1, view->shape.scale), (float)view->options.width / 6);
}

/* In the upper right corner, under the split view's label. */
static ui_point ball_centre(const viewer *view) {
    float reach = icons_sun_radius(view) + 1.4f * ui_line_height();
    return (ui_point){(float)(view->picture_left + view->options.width) - reach,
                      reach + (view->split.kind ? 2.5f * ui_line_height() : 0)};
}

static bool is_hidden(const stage *shown, uint32_t node) {
    while (node != VENEER_NONE && veneer_describe_node(shown->scene, node).visible)
        node = veneer_describe_node(shown->scene, node).parent;
    return node != VENEER_NONE;
}

/* The mouse may have turned all the lights about the middle of the scene. */
static void follow_light_rotation(const stage *shown, veneer_light *light) {
    versor turn;
    memcpy(turn, shown->orbit.light_rotation, sizeof turn);
    glm_quat_normalize(turn); /* zero becomes no rotation */
    veneer_scene_info info = veneer_describe_scene(shown->scene);
    vec3 middle;
    glm_vec3_center(info.bounds[0], info.bounds[1], middle);
    glm_vec3_sub(light->position, middle, light->position);
    glm_quat_rotatev(turn, light->position, light->position);
    glm_vec3_add(light->position, middle, light->position);
    glm_quat_rotatev(turn, light->direction, light->direction);
}

/* Returns whether the light has an icon. */
static bool make_icon(const viewer *view, lens *seen, uint32_t index, icon *made) {
    const stage *shown = &view->shown;
    veneer_light light = lights_in_world(shown, index);
    if (view->hides_lights || (light.on_node && is_hidden(shown, light.node)))
        return false;
    follow_light_rotation(shown, &light);
    *made =
        (icon){light, light.type == VENEER_LIGHT_DIRECTIONAL && !light.on_node, ball_centre(view)};
    if (!made->is_sun)
        return lens_project(seen, light.position, &made->centre);
    made->centre.x -= glm_vec3_dot(light.direction, seen->axes.right) * icons_sun_radius(view);
    made->centre.y += glm_vec3_dot(light.direction, seen->axes.up) * icons_sun_radius(view);
    return true;
}

static uint32_t icon_count(const viewer *view) {
    uint32_t count = veneer_describe_scene(view->shown.scene).light_count;
    return count < MOST_ICONS ? count : MOST_ICONS;
}

uint32_t icons_find(viewer *view) {
    lens seen = lens_of(view);
    uint32_t found = VENEER_NONE;
    float nearest = ICON_RADIUS * fmaxf(1, view->shape.scale);
    for (uint32_t i = 0; i < icon_count(view); i++) {
        icon each;
        if (!make_icon(view, &seen, i, &each))
            continue;
        float distance = hypotf(each.centre.x - view->pointer.x, each.centre.y - view->pointer.y);
        found = distance < nearest ? i : found;
        nearest = fminf(nearest, distance);
    }
    return found;
}

static void draw_segment(lens *seen, vec3 from, vec3 to, uint32_t ink) {
    ui_point ends[2];
    if (lens_project(seen, from, &ends[0]) && lens_project(seen, to, &ends[1]))
        ui_mark_line(ends, 2, ink, 1.2f);
}

/* With an `apex`, four lines join the circle to it. */
static void draw_circle(lens *seen, vec3 centre, vec3 normal, float radius, float *apex,
                        uint32_t ink) {
    vec3 spoke, last, point;
    glm_vec3_cross(normal, fabsf(normal[1]) < 0.9f ? GLM_YUP : GLM_XUP, spoke);
    glm_vec3_scale_as(spoke, radius, spoke);
    for (int i = 0; i < CIRCLE_POINTS; i++) {
        glm_vec3_add(centre, spoke, point);
        if (i)
            draw_segment(seen, last, point, ink);
        if (apex && i && i % (CIRCLE_POINTS / 4) == 0)
            draw_segment(seen, apex, point, ink);
        glm_vec3_copy(point, last);
        glm_vec3_rotate(spoke, 2 * GLM_PIf / (CIRCLE_POINTS - 1), normal);
    }
}

/* A spot light's cones, as long as the way to the middle of the view, and a light's range. */
static void draw_reach(const viewer *view, lens *seen, veneer_light light) {
    float length = glm_vec3_distance(light.position, (float *)view->shown.orbit.camera.target);
    length = light.range > 0 ? light.range : length;
    const float angles[] = {light.outer_degrees, light.inner_degrees};
    for (int i = 0; light.type == VENEER_LIGHT_SPOT && i < 2; i++) {
        vec3 centre;
        glm_vec3_copy(light.position, centre);
        glm_vec3_muladds(light.direction, length * cosf(glm_rad(angles[i])), centre);
        draw_circle(seen, centre, light.direction, length * sinf(glm_rad(angles[i])),
                    i ? NULL : light.position, i ? CHOSEN_INK & DIMMED : CHOSEN_INK);
    }
    if (light.type == VENEER_LIGHT_POINT && light.range > 0)
        draw_circle(seen, light.position, seen->axes.back, light.range, NULL, CHOSEN_INK);
}

/* A line that shows which way the light shines. */
static void draw_stem(lens *seen, icon *shown, float scale, uint32_t ink) {
    float *direction = shown->light.direction, length = STEM_PIXELS * scale;
    ui_point ends[2] = {shown->centre,
                        {shown->centre.x + glm_vec3_dot(direction, seen->axes.right) * length,
                         shown->centre.y - glm_vec3_dot(direction, seen->axes.up) * length}};
    ui_mark_line(ends, 2, SHADE_INK, 3.5f);
    ui_mark_line(ends, 2, ink, 1.5f);
}

static void draw_icon(lens *seen, icon *shown, float scale, uint32_t ink) {
    enum { SUN_RAYS = 8 };
    veneer_light_type type = shown->light.type;
    if (type != VENEER_LIGHT_POINT && !shown->is_sun)
        draw_stem(seen, shown, scale, ink);
    ui_mark_disc(shown->centre, ICON_RADIUS - 1, SHADE_INK);
    ui_mark_disc(shown->centre, type == VENEER_LIGHT_DIRECTIONAL ? 4.5f : 6.5f, ink);
    /* A sun that shines from behind the scene is hollow. */
    if (shown->is_sun && glm_vec3_dot(shown->light.direction, seen->axes.back) > 0)
        ui_mark_disc(shown->centre, 3, SHADE_INK | 0xff);
    for (int i = 0; type == VENEER_LIGHT_DIRECTIONAL && i < SUN_RAYS; i++) {
        float angle = 2 * GLM_PIf * (float)i / SUN_RAYS, x = cosf(angle) * scale,
              y = sinf(angle) * scale;
        const ui_point ray[] = {{shown->centre.x + 6.5f * x, shown->centre.y + 6.5f * y},
                                {shown->centre.x + 10 * x, shown->centre.y + 10 * y}};
        ui_mark_line(ray, 2, ink, 1.5f);
    }
}

/* The ball, with a line from each sun to its middle. */
static void draw_ball(const viewer *view, lens *seen) {
    ui_point centre = ball_centre(view), rim[CIRCLE_POINTS];
    for (int i = 0; i < CIRCLE_POINTS; i++) {
        float angle = 2 * GLM_PIf * (float)i / (CIRCLE_POINTS - 1);
        rim[i] = (ui_point){centre.x + icons_sun_radius(view) * cosf(angle),
                            centre.y + icons_sun_radius(view) * sinf(angle)};
    }
    bool is_first = true;
    for (uint32_t i = 0; i < icon_count(view); i++) {
        icon each;
        if (!make_icon(view, seen, i, &each) || !each.is_sun)
            continue;
        if (is_first) {
            ui_mark_area(rim, CIRCLE_POINTS - 1, SHADE_INK & DIMMED);
            ui_mark_line(rim, CIRCLE_POINTS, PLAIN_INK & DIMMED, 1);
            ui_mark_disc(centre, 2, PLAIN_INK & DIMMED);
        }
        is_first = false;
        ui_mark_line((ui_point[]){each.centre, centre}, 2, PLAIN_INK & DIMMED, 1);
    }
}

void icons_draw(viewer *view, uint32_t hovered) {
    lens seen = lens_of(view);
    uint32_t chosen = stage_light(&view->shown);
    float scale = fmaxf(1, view->shape.scale);
    draw_ball(view, &seen);
    for (uint32_t i = 0; i < icon_count(view); i++) {
        icon each;
        if (!make_icon(view, &seen, i, &each))
            continue;
        if (i == chosen)
            draw_reach(view, &seen, each.light);
        draw_icon(&seen, &each, scale,
                  i == chosen    ? CHOSEN_INK
                  : i == hovered ? 0xffffffff
                                 : PLAIN_INK);
        if (i == hovered)
            ui_mark_label((ui_point){each.centre.x - (each.is_sun ? 135 : -22) * scale,
                                     each.centre.y - 7 * scale},
                          lights_label(view, i));
    }
}
