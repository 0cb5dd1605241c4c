/* FBX animation. A clip is a stack of layers, and a layer has a curve for each number that it
 * animates: Euler angles, pivots, percentages and so on. The model has only linear tracks of
 * translation, rotation, scale and weight. So the curves are evaluated as FBX defines them, and the
 * result is sampled as densely as it needs. Times are in seconds. */
#pragma once

#include "fbx/scene.h"

/* ---- curve.c ---- */

typedef struct fbx_curve fbx_curve;

typedef ARRAY(double) fbx_time_list;

/* Decodes an AnimationCurve at its first use. Returns NULL if it has no keys, or after an error. */
const fbx_curve *fbx_read_curve(fbx_file *file, fbx_object *object, double ticks_per_second);
double fbx_curve_at(const fbx_curve *curve, double time);
bool fbx_curve_is_constant(const fbx_curve *curve);
/* Whether its value may change at once, as at a stepped key. */
bool fbx_curve_jumps(const fbx_curve *curve);
/* Widens a range of times to hold its keys. */
void fbx_curve_widen(const fbx_curve *curve, double range[2]);
/* Adds the times of its keys, and of their repeats, that lie within a range. */
void fbx_curve_list_times(fbx_file *file, const fbx_curve *curve, const double range[2],
                          fbx_time_list *times);

/* ---- layers.c ---- */

typedef enum fbx_blend_mode { FBX_ADD, FBX_OVERRIDE, FBX_BLEND } fbx_blend_mode;

typedef struct fbx_layer {
    fbx_blend_mode mode;
    double percent;                 /* its weight */
    const fbx_curve *percent_curve; /* or NULL */
    /* Whether rotations and scales are combined as such, and not number by number. */
    bool composes_rotations, multiplies_scales;
} fbx_layer;

/* What one layer does to one property of an object. An object's drivers are in the layers' order.
 */
typedef struct fbx_driver {
    const fbx_layer *layer;
    fbx_transform_property property; /* a blend channel's percentage counts as FBX_TRANSLATION */
    const fbx_curve *curves[3];      /* each may be NULL */
    double defaults[3];              /* for where it is */
    struct fbx_driver *next;
} fbx_driver;

/* Applies those of an object's drivers whose properties have their bit in the mask. */
void fbx_apply_drivers(const fbx_object *object, unsigned mask, double time,
                       fbx_transform *transform);

/* ---- tracks.c ---- */

/* Each samples the drivers that are set up now over a range of times, and gives tracks that begin
 * at zero, in the model's memory. They return false after an error. */
bool fbx_sample_node(fbx_scene *scene, const fbx_node *node, const double range[2],
                     track parts[NODE_TRACK_COUNT]);
bool fbx_sample_target(fbx_scene *scene, const fbx_target *target, const double range[2],
                       track *weight);
/* Whether any driver affects the node's transform from its parent. */
bool fbx_is_driven(fbx_file *file, const fbx_node *node);

/* ---- sampler.c ---- */

/* A function of time, with up to four numbers. Four are a quaternion, xyzw. */
typedef struct fbx_signal {
    void (*evaluate)(const void *source, double time, double *value);
    const void *source;
    uint32_t width;
    ARRAY(const fbx_curve *) curves; /* those that it depends on and that are not constant */
    uint64_t work;                   /* what one evaluation costs, in the units of fbx_spend */
} fbx_signal;

/* Makes a linear track that follows the signal closely. */
bool fbx_sample_signal(fbx_file *file, const fbx_signal *signal, const double range[2],
                       track *made);
