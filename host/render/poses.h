/* Skins, morph targets and the poses of every model that plays a clip, on the GPU. */
#pragma once

#include "gpu/texture.h"
#include "world/world.h"

typedef struct texel_buffer {
    gpu_buffer buffer;
    gpu_texture texels;
} texel_buffer;

/* Zero is empty. */
typedef struct pose_buffers {
    texel_buffer deformations; /* of every deformed geometry, one after another */
    table placed;              /* from a geometry's serial to its first texel there */
    /* A texel for each object: where its deformation, joints and weights begin, and whether it has
     * any. Then the poses. */
    texel_buffer poses;
    size_t first_pose;
    uint64_t resources, layout_version, pose_version; /* as last sent */
} pose_buffers;

/* Uploads what has changed, and binds the buffers. */
bool poses_send(pose_buffers *self, const veneer_scene *scene, veneer_error *error);
void poses_destroy(pose_buffers *self);
