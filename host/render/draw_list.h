/* What a view draws, in order: the objects that survive culling, in as few calls as can be. */
#pragma once

#include "base/sort.h"
#include "render/mesh_buffers.h"
#include "render/triangle_sort.h"
#include "world/camera.h"

typedef enum draw_selection {
    DRAW_ALL_PASSES,
    DRAW_SURFACES, /* of each material, the one pass that stands for its surface */
    /* The rest take only surfaces that stop light, and in any order. */
    DRAW_RECEIVERS, /* with one repeat of each */
    DRAW_CASTERS,
    DRAW_OCCLUDERS /* casters with one repeat of each, and a call for each material */
} draw_selection;

/* Commands that one call can draw. */
typedef struct draw {
    uint32_t material;
    const material_pass *pass;
    bool mirrored, extras;
    uint32_t first_command, command_count;
    bool sorted; /* its indices are the list's `triangles`, not the mesh's */
    bool deformed;
    bool skips_backs; /* of faces, which a light could not see */
} draw;

/* Neighbouring slots of one batch. */
typedef struct slot_range {
    uint32_t first, count;
    batch_kind kind;
    uint32_t first_sorted_index; /* or VENEER_NONE */
} slot_range;

/* Zero is empty. Its memory is kept from frame to frame. */
typedef struct draw_list {
    ARRAY(draw) draws;
    size_t first_late; /* those before it are opaque, and the rest go from back to front */
    bool reads_scene;
    uint32_t object_count;
    ARRAY(gpu_command) commands;
    gpu_buffer buffer; /* holds the commands, if any draw has several */
    triangle_sort triangles;

    ARRAY(slot_range) ranges;
    ARRAY(sort_item) early, late, spare;
} draw_list;

typedef struct draw_request {
    const veneer_scene *scene;
    const mesh_buffers *meshes;
    const uint32_t *material_ranks; /* the order in which opaque materials are drawn */
    const projection *seen;
    draw_selection selection;
    float leeway; /* how far a simplified mesh may stray, in the world's units */
} draw_request;

bool draw_list_build(draw_list *list, const draw_request *wanted, veneer_error *error);
/* One call, for some of the commands. */
void draw_list_submit(const draw_list *list, gpu_primitive shape, uint32_t first, uint32_t count);
void draw_list_destroy(draw_list *list);
