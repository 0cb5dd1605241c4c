#include "render/poses.h"

#include "shader/bindings.h"

/* What drivers allow in a buffer texture. */
enum { MAX_TEXELS = 1 << 27 };

static void destroy_texels(texel_buffer *self) {
    gpu_texture_destroy(&self->texels);
    gpu_buffer_destroy(&self->buffer);
}

static bool reserve_texels(texel_buffer *self, size_t count, const char *path,
                           veneer_error *error) {
    if (count > MAX_TEXELS)
        return fail(error, "%s: its skins, morph targets or poses are over the limit of 2 GiB",
                    path);
    gpu_texture_destroy(&self->texels);
    if (!gpu_buffer_reserve(&self->buffer, (count + 1) * sizeof(deform_texel), GPU_RARELY_WRITTEN,
                            path, error))
        return false;
    self->texels = gpu_texture_of_buffer(&self->buffer, GPU_RGBA32UI);
    return true;
}

static const asset *deformed_geometry(const veneer_scene *scene, size_t index) {
    const primitive *each = &scene->primitives.items[index];
    return each->deformed ? each->packed : NULL;
}

static bool has_all_deformations(const pose_buffers *self, const veneer_scene *scene) {
    for (size_t i = 0; i < scene->primitives.count; i++) {
        const asset *held = deformed_geometry(scene, i);
        if (held && !table_find(&self->placed, &held->serial, sizeof held->serial))
            return false;
    }
    return true;
}

static bool send_deformations(pose_buffers *self, const veneer_scene *scene, veneer_error *error) {
    table_free(&self->placed);
    ARRAY(const deform_texels *) all = {0};
    size_t end = 0;
    for (size_t i = 0; i < scene->primitives.count; i++) {
        const asset *held = deformed_geometry(scene, i);
        if (!held || table_put(&self->placed, &held->serial, sizeof held->serial, end) != end)
            continue;
        *ARRAY_PUSH(all) = &((const geometry *)held->data)->deformation;
        end += all.items[all.count - 1]->count;
    }
    bool done = reserve_texels(&self->deformations, end, scene->graph->path, error);
    for (size_t i = 0, at = 0; done && i < all.count; at += all.items[i++]->count)
        gpu_buffer_write(&self->deformations.buffer, at * sizeof(deform_texel), all.items[i]->items,
                         all.items[i]->count * sizeof(deform_texel));
    free((void *)all.items);
    if (!done)
        table_free(&self->placed);
    return done;
}

static deform_texel texel_of(const pose_buffers *self, const veneer_scene *scene,
                             const object *each) {
    const asset *held =
        each->node == VENEER_NONE ? NULL : deformed_geometry(scene, each->primitive);
    const player *playing = held ? world_player(scene, each->node) : NULL;
    if (!playing)
        return (deform_texel){0};
    uint32_t first = (uint32_t)self->first_pose, node = scene->nodes.items[each->node].model_node;
    return (deform_texel){
        {(uint32_t)*table_find(&self->placed, &held->serial, sizeof held->serial),
         first + playing->first_texel,
         4 * (first + player_weights_texel(playing)) + playing->loaded->nodes[node].first_weight,
         1}};
}

static bool send_objects(pose_buffers *self, const veneer_scene *scene, veneer_error *error) {
    size_t count = self->first_pose = scene->objects.count;
    deform_texel *texels = memory_try(count, sizeof *texels, error);
    bool done = texels && reserve_texels(&self->poses, count + scene->playing.texels.count,
                                         scene->graph->path, error);
    for (size_t i = 0; done && i < count; i++)
        texels[i] = texel_of(self, scene, &scene->objects.items[i]);
    if (done)
        gpu_buffer_write(&self->poses.buffer, 0, texels, count * sizeof *texels);
    free(texels);
    return done;
}

bool poses_send(pose_buffers *self, const veneer_scene *scene, veneer_error *error) {
    const animation *playing = &scene->playing;
    if (!playing->players.count)
        return true;
    bool moved = self->resources != scene->versions.resources ||
                 self->layout_version != playing->layout_version;
    if (moved && !((has_all_deformations(self, scene) || send_deformations(self, scene, error)) &&
                   send_objects(self, scene, error)))
        return false;
    if (moved || self->pose_version != playing->pose_version)
        gpu_buffer_write(&self->poses.buffer, self->first_pose * sizeof(pose_texel),
                         playing->texels.items, playing->texels.count * sizeof(pose_texel));
    self->resources = scene->versions.resources;
    self->layout_version = playing->layout_version;
    self->pose_version = playing->pose_version;
    gpu_texture_bind(UNIT_DEFORMATIONS, self->deformations.texels, (gpu_sampler){0});
    gpu_texture_bind(UNIT_POSES, self->poses.texels, (gpu_sampler){0});
    return true;
}

void poses_destroy(pose_buffers *self) {
    destroy_texels(&self->deformations);
    destroy_texels(&self->poses);
    table_free(&self->placed);
}
