/* The scene's camera, and cameras that frame the scene. */
#include "render/scene.h"

/* Up to this many, the vertices themselves are fitted; beyond, the box around them. */
enum { MOST_FITTED_VERTICES = 1 << 20 };

static bool is_small(const veneer_scene *scene) {
    size_t count = 0;
    for (uint32_t i = 0; i < scene->object_count && count <= MOST_FITTED_VERTICES; i++)
        count += scene_geometry_at(scene, scene->objects[i].geometry)->vertex_count;
    return count <= MOST_FITTED_VERTICES;
}

static void fit_object(camera_fit *fit, const veneer_scene *scene, uint32_t index) {
    const object *each = &scene->objects[index];
    if (scene->looks.items[each->look]->material.displacement > 0) {
        box bounds = batches_object_bounds(scene, index);
        camera_fit_box(fit, &bounds);
        return;
    }
    const geometry *packed = scene_geometry_at(scene, each->geometry);
    for (uint32_t v = 0; v < packed->vertex_count; v++) {
        float point[3];
        affine_apply(&scene->tree.world_from_local[each->node], packed->vertices[v].position, 1,
                     point);
        camera_fit_point(fit, point);
    }
}

static veneer_camera fitted(const veneer_scene *scene, const veneer_camera *camera,
                            const box *bounds, bool tightly, float aspect) {
    camera_fit fit = camera_fit_begin(camera, bounds, aspect > 0 ? aspect : 1);
    if (tightly && is_small(scene))
        for (uint32_t i = 0; i < scene->object_count; i++)
            fit_object(&fit, scene, i);
    else
        camera_fit_box(&fit, bounds);
    return camera_fit_end(&fit);
}

veneer_camera scene_facing(const veneer_scene *scene) {
    if (!scene->camera)
        return camera_facing(&scene->first_bounds);
    return camera_transform(scene->camera, scene->camera_node == VENEER_NONE
                                               ? &AFFINE_IDENTITY
                                               : &scene->tree.world_from_local[scene->camera_node]);
}

veneer_camera veneer_get_camera(veneer_scene *scene, float aspect) {
    batches_update(scene);
    veneer_camera camera = scene_facing(scene);
    if (scene->camera)
        return camera;
    if (scene->framed_aspect != aspect || !scene->framed_aspect)
        scene->framed = fitted(scene, &camera, &scene->first_bounds, !scene->was_moved, aspect);
    scene->framed_aspect = aspect;
    return scene->framed;
}

void veneer_fit_camera(veneer_scene *scene, float aspect, veneer_camera *camera) {
    batches_update(scene);
    box bounds = cull_bounds(&scene->batched.bounds);
    veneer_error error;
    if (!camera_check(camera, &error))
        *camera = camera_facing(&bounds);
    *camera = fitted(scene, camera, &bounds, true, aspect);
}
