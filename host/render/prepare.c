#include "render/prepare.h"

#include "world/framing.h"

/* Materials that share a program follow each other, so that it is chosen once. */
static void rank_materials(const veneer_scene *scene) {
    scene_renderer *gpu = scene->renderer;
    uint32_t count = (uint32_t)scene->materials.count;
    sort_item *order = memory_take(2 * (size_t)count, sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        const material_pass *surface = scene->materials.items[i]->surface;
        order[i] =
            (sort_item){surface ? gpu->bindings.items[i].programs[surface->index]->number : 0, i};
    }
    sort_items(order, order + count, count);
    for (uint32_t i = 0; i < count; i++)
        gpu->material_ranks.items[order[i].value] = i;
    free(order);
}

static bool bind_materials(const veneer_scene *scene, veneer_error *error) {
    scene_renderer *gpu = scene->renderer;
    for (size_t i = 0; i < scene->materials.count; i++) {
        if (i == gpu->bindings.count) {
            ARRAY_PUSH(gpu->bindings);
            ARRAY_PUSH(gpu->material_ranks);
        }
        const material_instance *material = scene->materials.items[i];
        if (gpu->bindings.items[i].serial != material->serial &&
            !(textures_upload_maps(material, &gpu->shared->staging, error) &&
              material_binding_make(&gpu->bindings.items[i], material, &gpu->programs.shaders,
                                    &gpu->shared->samplers, error)))
            return false;
    }
    rank_materials(scene);
    return true;
}

/* Of all objects, in view or not, so that looking around compiles nothing. */
static void survey_passes(const veneer_scene *scene) {
    scene_renderer *gpu = scene->renderer;
    gpu->any_late = gpu->any_special_blend = false;
    for (uint32_t i = 0; i < scene->primitives.count; i++) {
        const material_instance *material = world_material(scene, i);
        for (uint32_t p = 0; scene->primitives.items[i].object_count && p < material->pass_count;
             p++) {
            gpu->any_late |= material->passes[p].late;
            gpu->any_special_blend |= material->passes[p].raster.blend > VENEER_BLEND_ALPHA;
        }
    }
}

bool prepare_scene(veneer_scene *scene, veneer_error *error) {
    scene_renderer *gpu = scene->renderer;
    framing_update(scene);
    if (gpu->seen.resources != scene->versions.resources &&
        !(bind_materials(scene, error) && mesh_buffers_update(&gpu->meshes, scene, error)))
        return false;
    if (gpu->seen.any != scene->versions.any)
        survey_passes(scene);
    gpu->seen = scene->versions;
    return !scene->surroundings || textures_upload_environment(scene->surroundings, error);
}

void prepare_destroy(scene_renderer *gpu) {
    for (size_t i = 0; i < gpu->bindings.count; i++)
        material_binding_free(&gpu->bindings.items[i]);
    free(gpu->bindings.items);
    free(gpu->material_ranks.items);
    draw_list_destroy(&gpu->camera_list);
    draw_list_destroy(&gpu->edge_list);
    draw_list_destroy(&gpu->shadows.list);
    gpu_target_destroy(&gpu->shadows.lights.target);
    gpu_target_destroy(&gpu->shadows.sky.target);
    gpu_target_destroy(&gpu->shadows.peaks[0]);
    gpu_target_destroy(&gpu->shadows.peaks[1]);
    gpu_buffer_destroy(&gpu->shadows.block);
    gpu_buffer_destroy(&gpu->shadows.sky_blocks);
    lights_destroy(&gpu->lights);
    instances_destroy(&gpu->instances);
    poses_destroy(&gpu->poses);
    mesh_buffers_destroy(&gpu->meshes);
    shader_library_free(&gpu->programs.shaders);
    free(gpu);
}
