/* The draw calls for one output and one frustum: the objects that survive culling, sorted, and
 * merged into as few calls as possible. */
#pragma once

#include "base/sort.h"
#include "render/mesh_buffers.h"
#include "render/outputs.h"
#include "world/camera.h"

/* One draw call: some commands that share a program and all state. */
typedef struct draw {
    uint32_t material;
    const material_pass *pass;
    /* It takes the output's shared program. Its objects may then have other materials too. */
    bool shares_program;
    bool mirrored, deformed;
    vertex_format format;
    uint32_t splits; /* of its meshes' patches, or zero if it does not tessellate */
    raster_state raster;
    uint32_t first_command, command_count;
} draw;

/* Neighbouring slots of one batch, which one instanced command can draw. */
typedef struct slot_range {
    uint32_t first, count;
    batch_kind kind;
} slot_range;

/* Zero is empty. Its memory is kept from frame to frame. */
typedef struct draw_list {
    ARRAY(draw) draws;
    size_t opaque_count; /* the draws after these are transparent */
    bool reads_scene;
    uint32_t object_count;
    ARRAY(gpu_command) commands;
    gpu_buffer buffer; /* holds the commands, if any draw has several */

    ARRAY(slot_range) ranges;
    ARRAY(sort_item) opaque, transparent, spare; /* each item's value is an index into `ranges` */
} draw_list;

typedef struct draw_request {
    const veneer_scene *scene;
    const mesh_buffers *meshes;
    const uint32_t *material_ranks; /* the order in which opaque materials are drawn */
    const projection *seen;
    const output *writes;
    float max_lod_error; /* in world units; zero takes every mesh whole */
} draw_request;

bool draw_list_build(draw_list *list, const draw_request *wanted, veneer_error *error);
/* Draws some of a draw's commands, in one call. */
void draw_list_submit(const draw_list *list, const draw *call, uint32_t first, uint32_t count);
/* Returns the primitive that a draw's program takes, and sets the size of its patches if any. */
gpu_primitive draw_prepare_primitive(const draw *call);
void draw_list_destroy(draw_list *list);

/* A range of passes. */
typedef struct pass_span {
    const material_pass *first, *end;
} pass_span;

/* Whether the output draws the surface of a primitive, unless it is for shadow casters. */
bool draw_takes_primitive(const veneer_scene *scene, const output *writes, uint32_t index);
/* The passes that the output draws of objects of this kind, unless it skips them. */
pass_span draw_passes_of(const draw_request *wanted, batch_kind kind);
bool draw_skips_pass(const draw_request *wanted, const material_pass *pass);
/* A draw of one of those passes, with no commands yet. */
draw draw_describe(const draw_request *wanted, batch_kind kind, const material_pass *pass);
/* The command that draws a range of objects as part of that draw. */
gpu_command draw_command_for(const draw_request *wanted, const draw *call, const slot_range *range);
