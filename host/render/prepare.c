#include "render/prepare.h"

#include "render/buffers.h"
#include "render/rays/scene.h"
#include "render/shadow_atlas.h"
#include "render/view.h"
#include "world/framing.h"

/* Materials that share a program follow each other, so that it is chosen once. */
static void rank_materials(const veneer_scene *scene) {
    scene_renderer *gpu = scene->renderer;
    uint32_t count = (uint32_t)scene->materials.count;
    sort_item *order = memory_take(2 * (size_t)count, sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        const material_pass *surface = scene->materials.items[i]->passes.surface;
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
        material_binding *binding = &gpu->bindings.items[i];
        if (binding->serial == material->serial)
            continue;
        if (!textures_upload_maps(material, &gpu->shared->staging, error) ||
            !material_binding_make(binding, material, &gpu->programs.shaders,
                                   &gpu->shared->samplers, error) ||
            !buffers_prepare(gpu, material, binding, error)) {
            binding->serial = 0;
            return false;
        }
    }
    rank_materials(scene);
    return true;
}

/* What materials and effects alike may need. */
static void note_use(const veneer_scene *scene, uint32_t material) {
    scene_renderer *gpu = scene->renderer;
    const material_passes *passes = &scene->materials.items[material]->passes;
    for (uint32_t p = 0; p < passes->count; p++)
        gpu->any_reads_normals |= passes->items[p].reads_normals;
    if (gpu->bindings.items[material].simulation)
        *ARRAY_PUSH(gpu->simulated) = material;
}

/* It looks at all objects, in view or not, so that moving the camera never needs other programs. */
static void survey_passes(const veneer_scene *scene) {
    scene_renderer *gpu = scene->renderer;
    gpu->any_transparent = gpu->any_reads_scene = gpu->any_special_blend = false;
    gpu->any_reads_normals = false;
    gpu->simulated.count = 0;
    for (size_t i = 0; i < scene->effects.count; i++)
        note_use(scene, scene->effects.items[i]);
    for (uint32_t i = 0; i < scene->primitives.count; i++) {
        if (scene->primitives.items[i].object_count)
            note_use(scene, scene->primitives.items[i].material);
        const material_passes *passes = &world_material(scene, i)->passes;
        for (uint32_t p = 0; scene->primitives.items[i].object_count && p < passes->count; p++) {
            const material_pass *pass = &passes->items[p];
            gpu->any_transparent |= pass->transparent;
            gpu->any_reads_scene |= pass->reads_scene;
            gpu->any_special_blend |= pass->raster.blend != VENEER_BLEND_OPAQUE &&
                                      pass->raster.blend != VENEER_BLEND_ALPHA;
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

static void destroy_shadows(shadow_cache *cache) {
    shadow_atlas_destroy(&cache->lights);
    gpu_target_destroy(&cache->blocker_bounds[0]);
    gpu_target_destroy(&cache->blocker_bounds[1]);
    gpu_buffer_destroy(&cache->lights_block);
    draw_list_destroy(&cache->casters);
}

void prepare_destroy(scene_renderer *gpu) {
    for (size_t i = 0; i < gpu->bindings.count; i++)
        material_binding_free(&gpu->bindings.items[i]);
    free(gpu->bindings.items);
    free(gpu->material_ranks.items);
    free(gpu->simulated.items);
    view_destroy(&gpu->immediate);
    for (size_t i = 0; i < COUNT_OF(gpu->progressive); i++)
        view_destroy(&gpu->progressive[i]);
    destroy_shadows(&gpu->shadows);
    ray_scene_destroy(&gpu->rays);
    lights_destroy(&gpu->lights);
    instances_destroy(&gpu->instances);
    poses_destroy(&gpu->poses);
    mesh_buffers_destroy(&gpu->meshes);
    shader_library_free(&gpu->programs.shaders);
    free(gpu);
}
