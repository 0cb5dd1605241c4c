#include "render/rays/scene.h"

#include "render/rays/capture.h"
#include "render/rays/meshes.h"
#include "render/rays/records.h"
#include "render/rays/surface_maps.h"
#include "shader/bindings.h"

static unsigned needs_of(const frame *current) {
    return (frame_is_refining(current) ? RAYS_NEED_COLORS : 0) |
           (current->key.flags & (VARIANT_REFLECTIONS | VARIANT_REFRACTIONS) ? RAYS_NEED_ATTRIBUTES
                                                                             : 0);
}

static bool is_up_to_date(const frame *current, const caster_inputs *inputs) {
    const ray_scene *self = &current->gpu->rays;
    const world_versions *versions = &current->scene->versions;
    unsigned needs = needs_of(current);
    return self->is_made && (self->needs & needs) == needs &&
           self->versions.casters == versions->casters &&
           self->versions.resources == versions->resources &&
           (!needs || self->versions.any == versions->any) &&
           !(self->dependencies & caster_inputs_compare(inputs, &self->inputs));
}

static size_t captured_attribute_count(const ray_object *each) {
    return 3 * (size_t)each->triangle_count * each->stride;
}

static size_t place_captures(const ray_scene *self, bool with_attributes, size_t address) {
    for (size_t i = 0; i < self->captures.count; i++) {
        ray_object *each = self->captures.items[i].object;
        if (!(each->flags & RAY_CAPTURED))
            continue;
        each->shape_at = (uint32_t)address;
        each->attributes_at = (uint32_t)(address += each->shape->count);
        address += with_attributes ? captured_attribute_count(each) : 0;
    }
    return address;
}

static void upload_captures(const ray_scene *self, bool with_attributes) {
    const size_t texel = sizeof(bvh_texel);
    for (size_t i = 0; i < self->captures.count; i++) {
        const ray_object *each = self->captures.items[i].object;
        if (!(each->flags & RAY_CAPTURED))
            continue;
        gpu_buffer_write(&self->buffer, each->shape_at * texel, each->shape->texels,
                         each->shape->count * texel);
        if (with_attributes)
            gpu_buffer_copy(&self->buffer, each->attributes_at * texel, &self->captured_attributes,
                            self->captures.items[i].first_attribute * texel,
                            captured_attribute_count(each) * texel);
    }
}

/* A buffer that has to grow loses its meshes, so it gets some room to spare. */
static bool make_room(ray_scene *self, size_t texel_count, const char *path, veneer_error *error) {
    size_t size = texel_count * sizeof(bvh_texel);
    if (size <= self->buffer.size)
        return true;
    self->meshes.count = 0;
    gpu_texture_destroy(&self->texels);
    if (!gpu_buffer_reserve(&self->buffer, size + size / 8, GPU_RARELY_WRITTEN, path, error))
        return false;
    self->texels = gpu_texture_of_buffer(&self->buffer, GPU_RGBA32I);
    return true;
}

/* Surface maps are drawn from the attributes too. */
static bool captures_need_attributes(const ray_scene *self) {
    for (size_t i = 0; i < self->objects.count; i++)
        if (self->objects.items[i].flags & (RAY_SEE_THROUGH | RAY_HAS_HOLES))
            return true;
    return self->needs;
}

static bool fill(const frame *current, placed_meshes *meshes, bvh *objects, veneer_error *error) {
    ray_scene *self = &current->gpu->rays;
    bool with_attributes = captures_need_attributes(self);
    bool with_colors = self->needs & RAYS_NEED_COLORS;
    size_t address = 1; /* after the header */
    if (!capture_objects(current, with_attributes, error) ||
        !ray_meshes_place(current, self->needs, meshes, &address, error))
        return false;
    size_t objects_at = place_captures(self, with_attributes, address);
    if (!ray_records_make_bvh(current, objects, error))
        return false;
    size_t records_at = objects_at + objects->count;
    size_t maps_at = records_at + self->objects.count * sizeof(ray_record) / sizeof(bvh_texel);
    size_t end = surface_maps_place(current, with_colors, maps_at);

    if (!make_room(self, end, current->scene->graph->path, error) ||
        !ray_meshes_upload(current, meshes, error) ||
        !ray_records_upload(current, records_at, error))
        return false;
    upload_captures(self, with_attributes);
    const bvh_texel header = {.words = {(int32_t)objects_at, (int32_t)records_at}};
    gpu_buffer_write(&self->buffer, 0, &header, sizeof header);
    gpu_buffer_write(&self->buffer, objects_at * sizeof(bvh_texel), objects->texels,
                     objects->count * sizeof(bvh_texel));
    gpu_texture_bind(UNIT_RAY_SCENE, self->texels, (gpu_sampler){0});
    return surface_maps_draw(current, with_colors, error);
}

static bool make(const frame *current, const caster_inputs *inputs, veneer_error *error) {
    ray_scene *self = &current->gpu->rays;
    self->needs = needs_of(current);
    self->versions = current->scene->versions;
    self->dependencies = 0;
    self->inputs = *inputs;
    placed_meshes meshes = {0};
    bvh objects = {0};
    self->is_made = gpu_target_ensure(&self->map_canvas,
                                      &(gpu_target_desc){256, 256, .format = GPU_R8}, error) &&
                    ray_records_list(current, error) && fill(current, &meshes, &objects, error);
    free(self->meshes.items);
    self->meshes = meshes;
    self->meshes.count *= self->is_made;
    free(objects.texels);
    capture_release(self);
    return self->is_made;
}

bool ray_scene_update(const frame *current, veneer_error *error) {
    ray_scene *self = &current->gpu->rays;
    const caster_inputs inputs =
        caster_inputs_of(current->scene, current->wanted, &current->camera.view);
    if (!is_up_to_date(current, &inputs) && !make(current, &inputs, error))
        return false;
    /* An object that moves with the time animates the picture, even from outside the frustum. */
    current->own->stats.animated |= (self->dependencies & DEPENDS_ON_TIME) != 0;
    gpu_texture_bind(UNIT_RAY_SCENE, self->texels, (gpu_sampler){0});
    return true;
}

void ray_scene_destroy(ray_scene *self) {
    gpu_texture_destroy(&self->texels);
    gpu_buffer_destroy(&self->buffer);
    gpu_buffer_destroy(&self->captured_vertices);
    gpu_buffer_destroy(&self->captured_attributes);
    gpu_target_destroy(&self->map_canvas);
    free(self->meshes.items);
    free(self->objects.items);
    free(self->captures.items);
}
