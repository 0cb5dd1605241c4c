/* What a renderer keeps for all its scenes, for each scene, and for one frame. */
#pragma once

#include "render/host_programs.h"
#include "render/instances.h"
#include "render/lights.h"
#include "render/material_binding.h"
#include "render/poses.h"
#include "render/rays/objects.h"
#include "render/shadow_cache.h"
#include "render/view_state.h"

/* The sampler options of an environment's textures, whose levels lie side by side in one image. */
static const texture_desc SAMPLED_AS_PANORAMA = {.wrap = {WRAP_CLAMP, WRAP_CLAMP},
                                                 .mips = MIPS_NONE};

#define NO_RENDERER "the renderer is NULL, as it is after veneer_create has failed"

/* For render/transparency.c. */
typedef struct fragment_lists {
    gpu_buffer block, words, pool;
    gpu_texture word_texels, pool_texels;
    size_t bytes_in_last_frame;
} fragment_lists;

/* For render/rays/hits.c: one ray for each pixel. */
typedef struct ray_targets {
    gpu_target lobes; /* where it starts, and its lobe */
    gpu_target hits;  /* what it meets, that point as a receiver, and how it arrives there */
    gpu_target light; /* what comes back along it */
} ray_targets;

enum { MAX_RAY_BOUNCES = 3 };

/* For render/rays/lobes.c. */
typedef struct lobe_targets {
    ray_targets bounces[MAX_RAY_BOUNCES]; /* later ones start where a mirror is hit */
    gpu_target half_blurred, reflected[LAYER_COUNT], refracted;
    gpu_buffer findings;
} lobe_targets;

struct veneer_renderer {
    asset_store store;
    arena memory;
    ARRAY(veneer_scene *) scenes;

    bool started; /* GL is loaded, so the rest may exist */
    bool unloaded_since_frame;
    const char *gl_name;
    gpu_layout no_vertices;
    gpu_staging staging;
    sampler_cache samplers;
    shader_sources overlay_sources;
    program_library overlay_programs;

    /* Scratch space. Nothing in it lasts from one frame to the next. */
    gpu_buffer frame_block, camera_block, sky_block;
    gpu_target samples;       /* what objects are drawn into, with MSAA */
    gpu_target pixels;        /* the finished picture, if `samples` is not that already */
    gpu_target scene_copy;    /* of the opaque scene, for passes that read it */
    gpu_target scene_normals; /* of the opaque scene, for vn_scene_normal */
    fragment_lists fragments;
    gpu_target half_filtered; /* ambient occlusion */
    occlusion_targets reflected_occlusion;
    lobe_targets lobes;
    gpu_target effect_pictures[2], effect_depth;
    gpu_target callers; /* a copy of the caller's framebuffer, for compositing */
};

enum { MAX_PROGRESSIVE_VIEWS = 4 };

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
    /* Among the passes of the materials that objects have: */
    bool any_transparent, any_reads_scene;
    bool any_reads_normals; /* effects count too */
    bool any_special_blend; /* one that is not a mix of the surface and what is behind it */
    number_list simulated;  /* the materials in use that have buffers of a fixed size */
    shadow_cache shadows;
    ray_scene rays;
    struct frame_timer *timer; /* during veneer_time_frame; else NULL */
    view immediate;            /* for frames that are finished in one call */
    view progressive[MAX_PROGRESSIVE_VIEWS];
} scene_renderer;

/* A frame is drawn in one or more sets of samples, whose mean is the picture. */
typedef struct frame {
    veneer_scene *scene;
    scene_renderer *gpu;
    veneer_renderer *shared;
    view *own;
    const veneer_frame *wanted;
    const output *channel;
    const output *lobes; /* says which objects get traced reflections */
    projection camera;
    affine world_from_environment;
    uint32_t shadow_flags;  /* VARIANT_* for the shadows and ambient occlusion that are drawn */
    variant_key key;        /* for materials' programs, before an output and a mesh add to it */
    variant_key screen_key; /* for the host's own programs */
    gpu_target_desc drawn, finished;
    float backdrop[4];     /* what shows where nothing is drawn */
    bool estimates_bounce; /* the sets that do not refine trace no paths */
    bool linear;           /* light is drawn as it is, and tone mapped in a later pass */
    uint32_t set_count;

    /* Of the set that is being drawn. */
    uint32_t set;
    float jitter[2];     /* in pixels */
    projection jittered; /* the camera, moved by that */
} frame;

/* At the best quality, each set after the first takes new samples of every light and of the sky. */
static inline bool frame_set_refines(const frame *current, uint32_t set) {
    return current->wanted->quality == VENEER_QUALITY_BEST && set > 0;
}

static inline bool frame_is_refining(const frame *current) {
    return frame_set_refines(current, current->set);
}

/* Whether indirect light is path traced. Otherwise it is estimated, which takes half the time. */
static inline bool frame_traces_paths(const frame *current) {
    return !current->estimates_bounce || frame_is_refining(current);
}

static inline surface_layer frame_layer_count(const frame *current) {
    return current->gpu->any_transparent ? LAYER_COUNT : LAYER_OPAQUE + 1;
}

/* Whether the environment is drawn behind the scene. */
static inline bool frame_has_background(const frame *current) {
    return current->wanted->channel == VENEER_CHANNEL_COLOR && current->scene->surroundings &&
           current->scene->settings.environment_background && !current->wanted->transparent &&
           !current->wanted->composite;
}

static inline bool frame_has_effects(const frame *current) {
    return current->wanted->channel == VENEER_CHANNEL_COLOR && current->scene->effects.count;
}
