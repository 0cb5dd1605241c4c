#include "viewer/panels/light.h"

#include "viewer/arrange/lens.h"
#include "viewer/arrange/lights.h"
#include "viewer/panels/controls.h"

/* Edits a direction as the azimuth and elevation that the light comes from. */
static bool show_direction(float direction[3]) {
    float turn = glm_deg(atan2f(-direction[0], -direction[2]));
    float height = glm_deg(atan2f(-direction[1], hypotf(direction[0], direction[2])));
    bool changed =
        row_numbers("Turn", "Where it shines from: degrees about +Y, from +Z", &turn, 1, -180, 180);
    changed |= row_numbers("Height", "Where it shines from: degrees above the horizon", &height, 1,
                           -89, 89);
    const float toward[] = {sinf(glm_rad(turn)) * cosf(glm_rad(height)), sinf(glm_rad(height)),
                            cosf(glm_rad(turn)) * cosf(glm_rad(height))};
    if (changed)
        glm_vec3_negate_to((float *)toward, direction);
    return changed;
}

static bool show_cone(veneer_light *light) {
    bool changed =
        row_numbers("Outer angle", "Degrees from its axis at which the light reaches zero",
                    &light->outer_degrees, 1, 2, 179);
    changed |= row_numbers("Inner angle", "Degrees from its axis at which the light starts to fade",
                           &light->inner_degrees, 1, 0, light->outer_degrees);
    if (changed)
        light->inner_degrees = fminf(light->inner_degrees, light->outer_degrees);
    return changed;
}

static bool show_falloff(veneer_light *light, float step) {
    static const char *const names[] = {"inverse square", "clamped", "polynomial", NULL};
    int falloff = (int)light->falloff;
    bool changed = row_choice("Falloff", "How the light weakens with distance", names, &falloff);
    light->falloff = (veneer_falloff)falloff;
    if (light->falloff == VENEER_FALLOFF_POLYNOMIAL) {
        const char *help = "The intensity is divided by 1 + linear × d + quadratic × d²";
        changed |= row_numbers("  linear", help, &light->linear, 1, 0, VENEER_UNBOUNDED);
        changed |= row_numbers("  quadratic", help, &light->quadratic, 1, 0, VENEER_UNBOUNDED);
    }
    changed |= row_dragged("Range", "The distance at which it has faded to zero. 0 means no limit",
                           &light->range, 1, step);
    light->range = fmaxf(light->range, 0);
    return changed;
}

static bool show_placing_buttons(const viewer *view, veneer_light *light) {
    bool moves = ui_button(light->type == VENEER_LIGHT_POINT ? "Move to the camera"
                                                             : "Shine from the camera",
                           true, 0);
    if (moves)
        glm_vec3_copy((float *)view->shown.orbit.camera.position, light->position);
    bool aims = false;
    if (light->type == VENEER_LIGHT_SPOT) {
        ui_same_line(0);
        aims = ui_button("Aim at the middle", true, 0);
        ui_hint("Points it at what the camera orbits around", 0, 0);
    }
    if ((moves || aims) && light->type != VENEER_LIGHT_POINT)
        lights_aim(view, light);
    return moves || aims;
}

void light_show(viewer *view, uint32_t index) {
    veneer_light light = veneer_describe_light(view->shown.scene, index);
    if (light.on_node && veneer_describe_node(view->shown.scene, light.node).in_model) {
        ui_text(TONE_DIM, "This light is part of a model. Hide its node to turn it off.");
        return;
    }
    lens seen = lens_of(view);
    float step = lens_pixel_size(&seen, view->shown.orbit.camera.target);
    int type = (int)light.type;
    bool changed = row_choice("Type", NULL, light_type_labels, &type), casts = !light.no_shadow;
    if (changed)
        lights_change_type(view, &light, (veneer_light_type)type);
    changed |= row_color("Colour", NULL, light.color);
    changed |=
        row_dragged("Intensity", "1 lights a facing white surface to 1, from a distance of 1",
                    &light.intensity, 1, fmaxf(light.intensity / 100, 1e-4f));
    light.intensity = fmaxf(light.intensity, 0);
    if (light.type != VENEER_LIGHT_DIRECTIONAL)
        changed |= row_dragged("Position", NULL, light.position, 3, step);
    if (light.type != VENEER_LIGHT_POINT)
        changed |= show_direction(light.direction);
    if (light.type == VENEER_LIGHT_SPOT)
        changed |= show_cone(&light);
    if (light.type != VENEER_LIGHT_DIRECTIONAL)
        changed |= show_falloff(&light, step);
    changed |= row_switch("Casts shadow", "The Lighting panel's Shadows must be on too", &casts);
    light.no_shadow = !casts;
    changed |= row_numbers("Softness", "Of its shadows: the light's radius divided by its distance",
                           &light.softness, 1, 0, 0.5f);
    if (!light.on_node)
        changed |= show_placing_buttons(view, &light);
    if (changed)
        lights_change(view, index, &light);
}
