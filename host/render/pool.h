/* A scene's GPU buffers: every mesh in one set, and every object's transform in slot order. */
#pragma once

#include "gpu/draw.h"
#include "gpu/texture.h"

typedef struct pool {
    gpu_buffer vertices, extras, indices, instances, object_numbers, commands;
    gpu_texture instance_texels, object_number_texels;
    gpu_layout layouts[2]; /* without extras, and with */
    struct instance *staging;
} pool;

bool pool_create(veneer_scene *scene, veneer_error *error);
void pool_destroy(pool *self);
/* Sends the transforms that changed, and the frame's commands, and binds the pool. */
bool pool_send(veneer_scene *scene, veneer_error *error);
