#include "render/rays/records.h"

#include "render/rays/meshes.h"

#include <cglm/cglm.h>

/* A rougher surface that is seen in a mirror shows the mean colour of what surrounds it. */
static const float MAX_GLOSSY_ROUGHNESS = 0.25f;

static uint32_t flags_of(const veneer_scene *scene, batch_kind kind) {
    const material_instance *material = world_material(scene, kind.primitive);
    const material_pass *pass = material->passes.surface;
    bool is_blended = pass->raster.blend != VENEER_BLEND_OPAQUE;
    bool has_holes = pass->masked || pass->discards || is_blended;
    bool is_glossy = material->looks.roughness < MAX_GLOSSY_ROUGHNESS;
    bool is_volume = draw_takes_primitive(scene, output_get(OUTPUT_VOLUME_LOBES), kind.primitive);
    return RAY_VISIBLE | (pass->casts_shadow && !kind.no_shadow ? RAY_BLOCKS_LIGHT : 0) |
           (is_blended || pass->reads_scene ? RAY_SEE_THROUGH : 0) |
           (has_holes ? RAY_HAS_HOLES : 0) | (material_pass_stands_in(pass) ? RAY_ONE_SIDED : 0) |
           (pass->raster.cull != VENEER_CULL_BACK ? RAY_DOUBLE_SIDED : 0) |
           (is_volume ? RAY_VOLUME : 0) | (is_glossy ? RAY_GLOSSY : 0) |
           (is_glossy && material->looks.metallic >= 0.5f ? RAY_MIRROR : 0);
}

bool ray_records_list(const frame *current, veneer_error *error) {
    const veneer_scene *scene = current->scene;
    ray_scene *rays = &current->gpu->rays;
    rays->objects.count = 0;
    if (!ARRAY_RESERVE(rays->objects, scene->batched.slots.count, error))
        return false;
    for (uint32_t i = 0; i < scene->batched.slots.count; i++) {
        const slot *each = &scene->batched.slots.items[i];
        uint32_t shown = each->kind.primitive;
        if (each->object == VENEER_NONE || !world_material(scene, shown)->passes.surface ||
            scene->batched.bounds.levels[0].items[i].flags & CULL_ABSENT)
            continue;
        *ARRAY_PUSH(rays->objects) =
            (ray_object){.slot = i,
                         .primitive = shown,
                         .flags = flags_of(scene, each->kind),
                         .triangle_count = world_geometry(scene, shown)->index_count / 3,
                         .stride = MESH_STRIDE};
    }
    return true;
}

static uint32_t node_of(const veneer_scene *scene, const ray_object *each) {
    return scene->objects.items[scene->batched.slots.items[each->slot].object].node;
}

static uint32_t vertices_address(const ray_object *each) {
    return each->flags ? each->shape_at + (uint32_t)each->shape->first_vertex : 0;
}

typedef struct recording {
    const veneer_scene *scene;
    const ray_object *objects;
    box *boxes;
    ray_record *records;
} recording;

static void find_boxes(void *shared, size_t first, size_t end) {
    const recording *self = shared;
    for (size_t i = first; i < end; i++) {
        const ray_object *each = &self->objects[i];
        self->boxes[i] = each->flags ? each->shape->bounds : BOX_EMPTY;
        if (!box_is_empty(&self->boxes[i]) && !(each->flags & RAY_CAPTURED))
            self->boxes[i] = box_transform(
                &self->boxes[i], 0, world_transform(self->scene, node_of(self->scene, each)));
    }
}

bool ray_records_make_bvh(const frame *current, bvh *made, veneer_error *error) {
    const ray_scene *rays = &current->gpu->rays;
    recording self = {current->scene, rays->objects.items,
                      .boxes = memory_try(rays->objects.count, sizeof(box), error)};
    if (!self.boxes)
        return false;
    mesh_for_ranges(rays->objects.count, find_boxes, &self);
    bool built = bvh_of_boxes(self.boxes, (uint32_t)rays->objects.count, made, error);
    free(self.boxes);
    for (size_t i = 1; built && i < made->count; i++) {
        int32_t *words = made->texels[i].words;
        if (words[3] >= 0)
            continue;
        const ray_object *each = &self.objects[~words[3]];
        words[0] = (int32_t)each->shape_at;
        words[1] = (int32_t)vertices_address(each);
        words[2] = (int32_t)each->flags;
    }
    return built;
}

/* A node that is flattened along one axis is given a little thickness, so that it has an inverse.
 */
static affine invert(const affine *transform) {
    const float thickness = 1e-5f;
    mat4 whole, inverse;
    affine_to_columns(transform, (float *)whole);
    for (int i = 0; i < 3; i++) {
        vec3 across;
        glm_vec3_cross(whole[(i + 1) % 3], whole[(i + 2) % 3], across);
        float side = sqrtf(glm_vec3_norm(across));
        if (side > 0 && glm_vec3_norm(whole[i]) < thickness * side)
            glm_vec3_scale(across, thickness / side, whole[i]);
    }
    glm_mat4_inv(whole, inverse);
    return affine_from_columns((float *)inverse);
}

static uint16_t in_thousandths(float value) {
    return (uint16_t)lrintf(glm_clamp(1000 * value, 0, INT16_MAX));
}

static void fill_looks(ray_record *record, const material_looks *looks) {
    const material_interior *interior = &looks->interior;
    record->roughness = in_thousandths(interior->ior > 0 ? interior->roughness : looks->roughness);
    record->dispersion = in_thousandths(interior->dispersion);
    glm_vec3_copy((float *)interior->extinction, record->extinction);
    record->ior = interior->ior;
    vec3 color;
    memset(record->opacity, UINT8_MAX, sizeof record->opacity);
    bvh_pack_color(looks->albedo, record->albedo);
    record->emission = fmaxf(glm_vec3_max((float *)looks->emission), 1e-20f);
    glm_vec3_divs((float *)looks->emission, record->emission, color);
    bvh_pack_color(color, record->emission_color);
}

static void fill_records(void *shared, size_t first, size_t end) {
    const recording *self = shared;
    const veneer_scene *scene = self->scene;
    for (size_t i = first; i < end; i++) {
        const ray_object *each = &self->objects[i];
        uint32_t node = node_of(scene, each);
        ray_record *record = &self->records[i];
        *record = (ray_record){.local_from_world = invert(world_transform(scene, node)),
                               .map_at = each->map_at,
                               .map_side = each->map_side,
                               .material = scene->primitives.items[each->primitive].material,
                               .vertices_at = vertices_address(each),
                               .attributes_at = each->attributes_at,
                               .stride = each->stride,
                               .flags = each->flags};
        memcpy(record->data, scene->nodes.items[node].data, sizeof record->data);
        fill_looks(record, &world_material(scene, each->primitive)->looks);
    }
}

bool ray_records_upload(const frame *current, size_t address, veneer_error *error) {
    const ray_scene *rays = &current->gpu->rays;
    size_t count = rays->objects.count;
    recording self = {current->scene, rays->objects.items,
                      .records = memory_try(count, sizeof(ray_record), error)};
    if (!self.records)
        return false;
    mesh_for_ranges(count, fill_records, &self);
    gpu_buffer_write(&rays->buffer, address * sizeof(bvh_texel), self.records,
                     count * sizeof(ray_record));
    free(self.records);
    return true;
}
