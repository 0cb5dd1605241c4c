#include "viewer/arrange/lights.h"

#include "viewer/arrange/lens.h"
#include "viewer/draft.h"
#include "viewer/editor.h"

static const float DIRECTION_STEP = 1e-4f, DEFAULT_OUTER_DEGREES = 45;

const char *const light_type_labels[] = {"Directional", "Point", "Spot", NULL};

const char *lights_label(viewer *view, uint32_t index) {
    veneer_light light = veneer_describe_light(view->shown.scene, index);
    const char *type = light_type_labels[light.type];
    const char *name =
        light.on_node ? veneer_describe_node(view->shown.scene, light.node).name : NULL;
    return light.on_node
               ? arena_format(&view->scratch, "%s light on %s", type, name ? name : "a node")
               : arena_format(&view->scratch, "%s light %u", type,
                              stage_light_place(&view->shown, index) + 1);
}

static void put_number(cJSON *light, const char *key, float old, float now) {
    if (old != now)
        json_put(light, key, json_floats(&now, 1));
}

static cJSON *falloff_json(const veneer_light *light) {
    if (light->falloff != VENEER_FALLOFF_POLYNOMIAL)
        return light->falloff == VENEER_FALLOFF_CLAMPED ? cJSON_CreateString("clamped") : NULL;
    cJSON *terms = cJSON_CreateObject();
    json_put(terms, "linear", json_floats(&light->linear, 1));
    json_put(terms, "quadratic", json_floats(&light->quadratic, 1));
    return terms;
}

static void write_changes(cJSON *stated, veneer_light old, veneer_light now,
                          const float origin[3]) {
    static const char *const types[] = {"directional", "point", "spot"};
    bool has_new_type = old.type != now.type;
    if (has_new_type)
        json_put(stated, "type", cJSON_CreateString(types[now.type]));
    if (has_new_type || !glm_vec3_eqv(old.position, now.position)) {
        glm_vec3_add(now.position, now.on_node ? GLM_VEC3_ZERO : (float *)origin, now.position);
        json_put(stated, "position",
                 now.type == VENEER_LIGHT_DIRECTIONAL ? NULL : json_floats(now.position, 3));
    }
    if (has_new_type || !glm_vec3_eqv(old.direction, now.direction)) {
        for (int axis = 0; axis < 3; axis++)
            now.direction[axis] = round_to(now.direction[axis], DIRECTION_STEP);
        json_put(stated, "direction",
                 now.type == VENEER_LIGHT_POINT ? NULL : json_floats(now.direction, 3));
    }
    if (!glm_vec3_eqv(old.color, now.color))
        json_put(stated, "color", json_color(now.color));
    if (old.falloff != now.falloff || old.linear != now.linear || old.quadratic != now.quadratic)
        json_put(stated, "falloff", falloff_json(&now));
    put_number(stated, "intensity", old.intensity, now.intensity);
    put_number(stated, "range", old.range, now.range);
    put_number(stated, "inner_angle", old.inner_degrees, now.inner_degrees);
    put_number(stated, "outer_angle", old.outer_degrees, now.outer_degrees);
    put_number(stated, "softness", old.softness, now.softness);
    if (old.no_shadow != now.no_shadow)
        json_put(stated, "shadows", cJSON_CreateBool(!now.no_shadow));
}

void lights_change(viewer *view, uint32_t index, const veneer_light *wanted) {
    if (!editor_begin(view))
        return;
    veneer_scene *scene = view->shown.scene;
    const veneer_scene_info info = veneer_describe_scene(scene);
    veneer_light *lights = arena_take(&view->scratch, info.light_count, sizeof *lights);
    for (uint32_t i = 0; i < info.light_count; i++)
        lights[i] = veneer_describe_light(scene, i);
    cJSON *stated =
        wanted->on_node
            ? json_get(draft_node(view, wanted->node), "light")
            : cJSON_GetArrayItem(draft_lights(view), (int)stage_light_place(&view->shown, index));
    write_changes(stated, lights[index], *wanted, info.origin);
    lights[index] = *wanted;
    lights[index].softness = fmaxf(wanted->softness, 1e-6f); /* zero would mean the default here */
    editor_end(view, veneer_set_lights(scene, lights, info.light_count, &(veneer_error){0}));
}

veneer_light lights_in_world(const stage *shown, uint32_t index) {
    veneer_light light = veneer_describe_light(shown->scene, index);
    if (light.on_node) {
        const affine world = stage_world_from_node(shown, light.node);
        affine_apply(&world, light.position, 1, light.position);
        affine_apply(&world, light.direction, 0, light.direction);
    }
    glm_vec3_normalize(light.direction);
    return light;
}

void lights_aim(const viewer *view, veneer_light *light) {
    vec3 direction;
    glm_vec3_sub((float *)view->shown.orbit.camera.target, light->position, direction);
    if (glm_vec3_norm2(direction) > 0)
        glm_vec3_normalize_to(direction, light->direction);
}

void lights_change_type(const viewer *view, veneer_light *light, veneer_light_type type) {
    veneer_light_type old = light->type;
    light->type = type;
    if (light->outer_degrees == 0)
        light->outer_degrees = DEFAULT_OUTER_DEGREES;
    if (light->on_node)
        return;
    if (old == VENEER_LIGHT_POINT)
        lights_aim(view, light);
    veneer_camera camera = view->shown.orbit.camera;
    if (old == VENEER_LIGHT_DIRECTIONAL) {
        float distance = orbit_basis(camera).distance / 2, step = round_step(distance / 100);
        for (int axis = 0; axis < 3; axis++)
            light->position[axis] =
                round_to(camera.target[axis] - light->direction[axis] * distance, step);
    }
    float squared = fmaxf(glm_vec3_distance2(light->position, camera.target), 1e-12f);
    float factor = old == VENEER_LIGHT_DIRECTIONAL    ? squared
                   : type == VENEER_LIGHT_DIRECTIONAL ? 1 / squared
                                                      : 1;
    if (factor != 1 && light->falloff == VENEER_FALLOFF_INVERSE_SQUARE)
        light->intensity =
            round_to(light->intensity * factor, round_step(light->intensity * factor / 100));
}
