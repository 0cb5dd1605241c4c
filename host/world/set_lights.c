/* Lights as veneer.h has them. */
#include "base/limits.h"
#include "world/world.h"

veneer_light veneer_describe_light(const veneer_scene *scene, uint32_t index) {
    if (!scene || index >= scene->lights.count)
        return (veneer_light){.node = VENEER_NONE};
    const world_light *placed = &scene->lights.items[index];
    const light_desc *light = &placed->desc;
    veneer_light told = {
        .type = (veneer_light_type)light->type,
        .intensity = light->intensity,
        .falloff = (veneer_falloff)light->falloff,
        .linear = light->linear,
        .quadratic = light->quadratic,
        .range = light->range,
        .inner_degrees = glm_deg(light->inner_radians),
        .outer_degrees = glm_deg(light->outer_radians),
        .softness = light->softness,
        .no_shadow = light->no_shadow,
        .on_node = placed->node != VENEER_NONE,
        .node = placed->node,
    };
    glm_vec3_copy((float *)light->position, told.position);
    glm_vec3_copy((float *)light->direction, told.direction);
    glm_vec3_copy((float *)light->color, told.color);
    return told;
}

static bool check_light(const veneer_scene *scene, const veneer_light *given, veneer_error *error) {
    if (given->type > VENEER_LIGHT_SPOT || given->falloff > VENEER_FALLOFF_POLYNOMIAL)
        return fail(error, "its type or falloff is unknown");
    if (given->on_node && !world_has_node(scene, given->node))
        return fail(error, "there is no node %u", given->node);
    if (!glm_vec3_isvalid((float *)given->position) || !glm_vec3_isvalid((float *)given->direction))
        return fail(error, "expected a finite position and direction");
    if (given->type != VENEER_LIGHT_POINT && glm_vec3_eq((float *)given->direction, 0))
        return fail(error, "its direction is zero, so it points nowhere");
    const float amounts[] = {given->color[0], given->color[1],  given->color[2], given->intensity,
                             given->linear,   given->quadratic, given->range,    given->softness};
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        if (!(amounts[i] >= 0 && isfinite(amounts[i])))
            return fail(
                error,
                "expected a colour, intensity, falloff, range and softness of at least 0, found %g",
                amounts[i]);
    return given->type != VENEER_LIGHT_SPOT ||
           (given->inner_degrees >= 0 && given->inner_degrees <= given->outer_degrees &&
            given->outer_degrees > 0 && given->outer_degrees < 180) ||
           fail(error, "expected angles with 0 <= inner <= outer < 180, found %g and %g",
                given->inner_degrees, given->outer_degrees);
}

static world_light take_light(const veneer_light *given) {
    world_light made = {
        .desc = {.type = (light_type)given->type,
                 .intensity = given->intensity,
                 .falloff = (light_falloff)given->falloff,
                 .linear = given->linear,
                 .quadratic = given->quadratic,
                 .range = given->range,
                 .inner_radians = glm_rad(given->inner_degrees),
                 .outer_radians = glm_rad(given->outer_degrees),
                 .softness = fminf(given->softness, 0.5f),
                 .no_shadow = given->no_shadow},
        .node = given->on_node ? given->node : VENEER_NONE,
    };
    glm_vec3_copy((float *)given->position, made.desc.position);
    glm_vec3_copy((float *)given->direction, made.desc.direction);
    glm_vec3_copy((float *)given->color, made.desc.color);
    return made;
}

bool veneer_set_lights(veneer_scene *scene, const veneer_light *lights, size_t count,
                       veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    if (count > LIMIT_LIGHTS)
        return fail(error, "%s: %zu are over the limit of %d lights", scene->graph->path, count,
                    LIMIT_LIGHTS);
    for (size_t i = 0; i < count; i++)
        if (!check_light(scene, &lights[i], error))
            return fail_within(error, "%s: light %zu", scene->graph->path, i);
    scene->lights.count = scene->rig_count = 0;
    scene->has_rig = false;
    for (size_t i = 0; i < count; i++)
        *ARRAY_PUSH(scene->lights) = take_light(&lights[i]);
    scene->versions.any++;
    return true;
}
