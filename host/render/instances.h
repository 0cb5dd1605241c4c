/* Every object's transform and number on the GPU, in the order of the slots. */
#pragma once

#include "gpu/texture.h"
#include "world/world.h"

/* Zero is empty. */
typedef struct instance_buffers {
    gpu_buffer transforms, object_numbers;
    gpu_texture transform_texels, object_number_texels;
    size_t capacity;
} instance_buffers;

/* Uploads what has changed, and binds the buffers. Objects' numbers are uploaded only on request.
 */
bool instances_send(instance_buffers *self, veneer_scene *scene, gpu_staging *staging,
                    bool with_numbers, veneer_error *error);
void instances_destroy(instance_buffers *self);
