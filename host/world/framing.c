#include "world/framing.h"

#include "world/camera.h"
#include "world/objects.h"

/* Up to this many, the vertices themselves are fitted; beyond, the box around them. */
enum { MOST_FITTED_VERTICES = 1 << 20 };

/* This many radii from the origin, a float's step is half a pixel in a picture 1,024 high. */
static const float FARTHEST_RADII = 8192, FARTHEST_ORIGIN = 1e15f;

veneer_camera framing_facing(const veneer_scene *scene) {
    if (!scene->camera)
        return camera_facing(&scene->framed_bounds);
    const veneer_camera *own = scene->camera;
    if (scene->camera_node == VENEER_NONE) {
        affine shift = AFFINE_IDENTITY;
        for (int i = 0; i < 3; i++)
            shift.rows[i][3] = -scene->tree.origin[i];
        return camera_transform(own, &shift, 0);
    }
    /* A node's camera that looks along -Z has a direction, but no point that it looks at. */
    const affine *place = world_transform(scene, scene->camera_node);
    bool aimless = own->target[0] == own->position[0] && own->target[1] == own->position[1] &&
                   own->target[2] == own->position[2] - 1;
    return camera_transform(own, place,
                            aimless ? camera_focus_on(own, place, &scene->framed_bounds) : 0);
}

static camera_frustum stated_frustum(const veneer_scene *scene) {
    const world_node *node =
        scene->camera_node == VENEER_NONE ? NULL : &scene->nodes.items[scene->camera_node];
    return node && node->model_node != VENEER_NONE
               ? world_model(scene, node->mesh)->nodes[node->model_node].frustum
               : (camera_frustum){0};
}

camera_frustum framing_frustum(const veneer_scene *scene, const veneer_camera *camera) {
    veneer_camera own = framing_facing(scene);
    return camera_circles(camera, &own) ? stated_frustum(scene) : (camera_frustum){0};
}

/* Once, at the end of the load: a scene that lies too far away for floats gets an origin within it.
 */
static void choose_origin(veneer_scene *scene) {
    scene->origin_chosen = true;
    box bounds = cull_whole(&scene->batched.bounds).bounds;
    float centre[3], radius = glm_vec3_distance(bounds.low, bounds.high) / 2;
    box_centre(&bounds, centre);
    float distance = glm_vec3_norm(centre);
    if (!(distance > radius * FARTHEST_RADII && distance < FARTHEST_ORIGIN))
        return;
    glm_vec3_copy(centre, scene->tree.origin);
    for (uint32_t root = scene->tree.first_root; root != VENEER_NONE;
         root = scene->tree.nodes.items[root].next)
        hierarchy_touch(&scene->tree, root);
    for (world_light *light = scene->lights.items;
         light < scene->lights.items + scene->lights.count; light++)
        if (light->node == VENEER_NONE)
            glm_vec3_sub(light->desc.position, centre, light->desc.position);
    objects_update(scene);
}

typedef struct rig_light {
    float toward[3], intensity; /* along the camera's right, up and back */
} rig_light;

static bool is_all_clay(const veneer_scene *scene) {
    for (uint32_t i = 0; i < scene->primitives.count; i++)
        if (scene->primitives.items[i].object_count && !world_material(scene, i)->is_clay)
            return false;
    return scene->primitives.count > 0;
}

void framing_place_rig(veneer_scene *scene) {
    static const rig_light three_point[] = {
        {{-0.55f, 0.6f, 0.65f}, 0.8f}, {{0.8f, 0.1f, 0.5f}, 0.22f}, {{0.4f, 0.5f, -0.8f}, 0.3f}};
    /* An environment needs only a soft key light. Clay has nothing but its form to show, and is
     * dark enough for a strong one that rakes across it. */
    static const rig_light soft_key = {{-0.55f, 0.6f, 0.65f}, 0.5f},
                           raking_key = {{-0.7f, 0.6f, 0.45f}, 1.3f};
    bool key_only = scene->surroundings != NULL;
    const rig_light *rig = !key_only ? three_point : is_all_clay(scene) ? &raking_key : &soft_key;
    scene->lights.count -= scene->rig_count;
    scene->rig_count = !scene->has_rig ? 0 : key_only ? 1 : COUNT_OF(three_point);
    for (size_t i = 0; i < scene->rig_count; i++) {
        world_light *added = ARRAY_PUSH(scene->lights);
        *added = (world_light){
            {.color = {1, 1, 1}, .intensity = rig[i].intensity, .softness = 0.08f}, VENEER_NONE};
        for (int axis = 0; axis < 3; axis++)
            glm_vec3_muladds(scene->rig_axes[axis], -rig[i].toward[axis], added->desc.direction);
    }
}

void framing_update(veneer_scene *scene) {
    objects_update(scene);
    if (!scene->framing_stale)
        return;
    scene->framing_stale = false;
    if (!scene->origin_chosen)
        choose_origin(scene);
    scene->framed_bounds = cull_whole(&scene->batched.bounds).bounds;
    scene->framed_version = scene->versions.casters;
    scene->framed_aspect = 0;
    veneer_camera camera = framing_facing(scene);
    camera_axes(&camera, scene->rig_axes);
    framing_place_rig(scene);
}

static bool is_small(const veneer_scene *scene) {
    size_t count = 0;
    for (uint32_t i = 0; i < scene->primitives.count; i++)
        if (scene->primitives.items[i].shown_count)
            count += (size_t)scene->primitives.items[i].shown_count *
                     world_geometry(scene, i)->vertex_count;
    return count <= MOST_FITTED_VERTICES;
}

static void fit_object(camera_fit *fit, const veneer_scene *scene, uint32_t index) {
    const object *each = &scene->objects.items[index];
    if (world_material(scene, each->primitive)->running.displacement > 0 ||
        object_sweep(scene, index)) {
        box bounds = object_bounds(scene, index);
        camera_fit_box(fit, &bounds);
        return;
    }
    const geometry *packed = world_geometry(scene, each->primitive);
    for (uint32_t v = 0; v < packed->vertex_count; v++) {
        float point[3];
        affine_apply(world_transform(scene, each->node), packed->vertices[v].position, 1, point);
        camera_fit_point(fit, point);
    }
}

static veneer_camera fitted(const veneer_scene *scene, const veneer_camera *camera,
                            const box *bounds, bool tightly, float aspect) {
    camera_fit fit = camera_fit_begin(camera, bounds, aspect > 0 ? aspect : 1);
    tightly = tightly && is_small(scene);
    for (size_t i = 0; tightly && i < scene->batched.slots.count; i++)
        if (scene->batched.slots.items[i].object != VENEER_NONE)
            fit_object(&fit, scene, scene->batched.slots.items[i].object);
    if (!tightly)
        camera_fit_box(&fit, bounds);
    return camera_fit_end(&fit);
}

veneer_camera veneer_get_camera(veneer_scene *scene, float aspect) {
    if (!scene)
        return (veneer_camera){.position[2] = 1};
    framing_update(scene);
    veneer_camera camera = framing_facing(scene);
    camera_widen(&camera, aspect, stated_frustum(scene).aspect);
    if (scene->camera)
        return camera;
    if (scene->framed_aspect != aspect || !scene->framed_aspect)
        scene->framed = fitted(scene, &camera, &scene->framed_bounds,
                               scene->framed_version == scene->versions.casters, aspect);
    scene->framed_aspect = aspect;
    return scene->framed;
}

void veneer_fit_camera(veneer_scene *scene, float aspect, veneer_camera *camera) {
    if (!scene)
        return;
    framing_update(scene);
    box bounds = cull_whole(&scene->batched.bounds).bounds;
    veneer_error error;
    if (!camera_check(camera, &error))
        *camera = camera_facing(&bounds);
    *camera = fitted(scene, camera, &bounds, true, aspect);
}
