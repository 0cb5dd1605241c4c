/* What a renderer keeps for all its scenes, for each scene, and for one frame. */
#pragma once

#include "gpu/target.h"
#include "render/draw_list.h"
#include "render/instances.h"
#include "render/lights.h"
#include "render/material_binding.h"
#include "render/poses.h"
#include "render/shadow_state.h"

/* The host's own programs. */
typedef enum host_program {
    PROGRAM_PLAIN_SURFACE, /* stands in for any material whose shaders leave its shape alone */
    PROGRAM_BACKGROUND,
    PROGRAM_FRAMES,
    PROGRAM_SELECTION,
    PROGRAM_GROUND,
    PROGRAM_TRACE_SKY,
    PROGRAM_REFINE_SKY,
    PROGRAM_AVERAGE_SKY,
    PROGRAM_SMOOTH_SKY,
    PROGRAM_SHADOW_PEAKS,
    PROGRAM_BEHIND,
    PROGRAM_RESOLVE,
    PROGRAM_ACCUMULATE,
    PROGRAM_MEAN,
    PROGRAM_IMPORT,
    PROGRAM_EXPORT_COLOR,
    PROGRAM_EXPORT_DEPTH,
    PROGRAM_OVERLAY,
    PROGRAM_COUNT
} host_program;

/* Programs, with the shader files as they were when first read. */
typedef struct program_library {
    shader_library shaders;
    variant_set *own[PROGRAM_COUNT];
} program_library;

/* Which frame the running sum of sample sets belongs to. */
typedef struct refinement {
    double frame_key[48];
    uint32_t sets_done;
    float weight; /* of them all */
} refinement;

struct veneer_renderer {
    asset_store store;
    arena memory;
    ARRAY(veneer_scene *) scenes;

    bool started; /* GL is loaded, so the rest may exist */
    bool unloaded_since_frame;
    const char *gl_name;
    gpu_layout no_vertices;
    gpu_buffer frame_block;
    gpu_staging staging;
    sampler_cache samplers;
    program_library programs; /* for overlays */
    gpu_target samples, pixels, behind, sum, callers;
    occlusion_targets occlusion[2]; /* the second is for refining */
    bounce_buffer bounce;
    refinement refined;
};

typedef struct scene_renderer {
    veneer_renderer *shared;
    world_versions seen; /* of the scene, when these were last brought up to date */
    program_library programs;
    mesh_buffers meshes;
    instance_buffers instances;
    pose_buffers poses;
    light_list lights;
    ARRAY(material_binding) bindings; /* for each material */
    ARRAY(uint32_t) material_ranks;
    bool any_late;          /* pass, among the materials that objects have */
    bool any_special_blend; /* one that is not a mix of the surface and what is behind it */
    draw_list camera_list, edge_list;
    shadow_state shadows;
} scene_renderer;

/* A camera with its own culled list of draws. */
typedef struct view {
    projection seen;
    draw_list *list;
    int output;   /* a channel, or an OUTPUT_* */
    float leeway; /* how far a simplified mesh may stray, in the world's units */
} view;

/* One set of samples of a frame. */
typedef struct frame {
    veneer_scene *scene;
    scene_renderer *gpu;
    veneer_renderer *shared;
    const veneer_frame *wanted;
    projection unjittered;
    view camera;
    affine world_from_environment;
    uint32_t shadow_flags;  /* of VARIANT_SHADOWS and VARIANT_OCCLUSION, those that are drawn */
    variant_key key;        /* for materials' programs, but for each draw's VARIANT_EXTRAS */
    variant_key screen_key; /* for the host's own */
    gpu_target_desc drawn, finished;
    float backdrop[4];       /* what shows where nothing is drawn */
    bool linear;             /* light is drawn as it is, and tone mapped in a later pass */
    uint32_t set, set_count; /* of samples */
    float jitter[2];         /* of this set, in pixels */
} frame;

/* At the best quality, the sets after the first each take other samples of all light. */
static inline bool frame_is_refining(const frame *current) {
    return current->wanted->quality == VENEER_QUALITY_BEST && current->set > 0;
}
