/* The order in which objects are drawn, and each frame's list of draws.
 *
 * Objects sit in slots, sorted by program, material and mesh and then by position. The GPU holds
 * their transforms in that order, so whatever part of a batch is in view is a few ranges of slots,
 * and a frame uploads only those ranges' commands. */
#pragma once

#include "base/memory.h"
#include "gpu/draw.h"
#include "render/camera.h"
#include "render/sort.h"

/* Slots that differ only in their transforms. It ends where the next begins. */
typedef struct batch {
    uint32_t first_slot, look, geometry;
    bool mirrored, extras;
} batch;

/* Commands that one call can draw. */
typedef struct draw {
    const batch *kind; /* the first command's; the others differ only in geometry */
    uint32_t first_command, command_count;
} draw;

typedef struct batches {
    uint32_t *object_in_slot, *slot_of_object;
    bool *mirrored; /* for each object, when it was sorted */
    ARRAY(batch) list;
    uint32_t first_blended; /* slot */
    cull_tree bounds;       /* for each slot */
    bool out_of_order;      /* so sort again */
    bool *unsent;           /* for each CULL_FAN slots: the GPU's transforms are old */
    bool any_unsent, order_unsent;
    sort_item *keys, *spare;

    /* The frame's: opaque draws, then blended ones from back to front. */
    gpu_command *commands;
    draw *draws;
    uint32_t command_count, draw_count, opaque_draw_count, objects_in_view;
} batches;

bool batches_create(veneer_scene *scene, veneer_error *error);
void batches_free(batches *self);
/* Catches up with moved nodes and changed materials. */
void batches_update(veneer_scene *scene);
/* Fills the frame's draws, once the pool is laid out. */
void batches_list_draws(veneer_scene *scene, const projection *seen);

/* In world space. */
box batches_object_bounds(const veneer_scene *scene, uint32_t index);
const batch *batches_find(const batches *self, uint32_t slot);
/* `count` is at most the geometry's copies, or a multiple of them. */
gpu_command batches_command(const veneer_scene *scene, const batch *kind, uint32_t first_slot,
                            uint32_t count);
