/* A node's translation, rotation and scale, and a morph target's weight, as functions of time. */
#include "fbx/animation.h"

/* Masks of the properties that each depends on. */
enum {
    TRANSLATION_MASK = 1 << FBX_TRANSLATION | 1 << FBX_ROTATION_OFFSET,
    ROTATION_MASK = 1 << FBX_ROTATION | 1 << FBX_PRE_ROTATION | 1 << FBX_POST_ROTATION,
    SCALE_MASK = 1 << FBX_SCALING,
    WHOLE_MASK = (1 << FBX_TRANSFORM_PROPERTY_COUNT) - 1,
    PIVOT_MASK = WHOLE_MASK & ~(TRANSLATION_MASK | ROTATION_MASK | SCALE_MASK)
};

typedef struct node_source {
    const fbx_node *node;
    unsigned mask;
} node_source;

static fbx_transform transform_at(const fbx_node *node, unsigned mask, double time) {
    fbx_transform transform = node->transform;
    fbx_apply_drivers(node->object, mask, time, &transform);
    return transform;
}

/* The node's own scale, times that which it inherits apart from its parent's transform. */
static vector scale_at(const fbx_node *node, double time) {
    vector scale = {1, 1, 1};
    for (; node; node = node->scale_source) {
        fbx_transform transform = transform_at(node, SCALE_MASK, time);
        scale = fbx_multiply_each(scale, fbx_vector(transform.values[FBX_SCALING]));
    }
    return scale;
}

static void store(vector v, double *value) {
    value[0] = v.x;
    value[1] = v.y;
    value[2] = v.z;
}

static void evaluate_translation(const void *source, double time, double *value) {
    const node_source *from = source;
    fbx_transform transform = transform_at(from->node, from->mask, time);
    vector translation = fbx_transform_translation(&transform);
    if (from->node->hangs_from_unscaled)
        translation = fbx_multiply_each(translation, scale_at(from->node->parent, time));
    store(translation, value);
}

static void evaluate_rotation(const void *source, double time, double *value) {
    fbx_transform transform = transform_at(source, ROTATION_MASK, time);
    fbx_quaternion rotation = fbx_transform_rotation(&transform);
    store(rotation.axis, value);
    value[3] = rotation.w;
}

static void evaluate_scale(const void *source, double time, double *value) {
    store(scale_at(source, time), value);
}

static void evaluate_weight(const void *source, double time, double *value) {
    const fbx_target *target = source;
    fbx_transform holder = {.values = {[FBX_TRANSLATION] = {target->default_percent}}};
    fbx_apply_drivers(target->channel, WHOLE_MASK, time, &holder);
    *value = fbx_target_weight(target, holder.values[FBX_TRANSLATION][0]);
}

static void depend_on_curve(fbx_signal *signal, const fbx_curve *curve) {
    if (curve && !fbx_curve_is_constant(curve))
        *ARRAY_PUSH(signal->curves) = curve;
}

static void depend_on(fbx_file *file, fbx_signal *signal, const fbx_object *object, unsigned mask) {
    enum { OBJECT_WORK = 2, DRIVER_WORK = 3 };
    signal->work += OBJECT_WORK;
    for (const fbx_driver *driver = object->drivers; driver && fbx_spend(file, DRIVER_WORK);
         driver = driver->next) {
        bool applies = mask & 1u << driver->property;
        signal->work += applies ? DRIVER_WORK : 1;
        for (int i = 0; applies && i < 3; i++)
            depend_on_curve(signal, driver->curves[i]);
        if (applies && driver->layer->mode != FBX_OVERRIDE)
            depend_on_curve(signal, driver->layer->percent_curve);
    }
}

static void depend_on_scale(fbx_file *file, fbx_signal *signal, const fbx_node *node) {
    for (; node && fbx_spend(file, 1); node = node->scale_source)
        depend_on(file, signal, node->object, SCALE_MASK);
}

static bool has_driver(fbx_file *file, const fbx_object *object, unsigned mask) {
    for (const fbx_driver *driver = object->drivers; driver && fbx_spend(file, 1);
         driver = driver->next)
        if (mask & 1u << driver->property)
            return true;
    return false;
}

/* The node's own scale sources are among its parent's. */
bool fbx_is_driven(fbx_file *file, const fbx_node *node) {
    if (node->object->drivers)
        return true;
    for (const fbx_node *above = node->hangs_from_unscaled ? node->parent : NULL;
         above && fbx_spend(file, 1); above = above->scale_source)
        if (has_driver(file, above->object, SCALE_MASK))
            return true;
    return false;
}

bool fbx_sample_node(fbx_scene *scene, const fbx_node *node, const double range[2],
                     track parts[NODE_TRACK_COUNT]) {
    fbx_file *file = scene->file;
    bool has_pivots =
        fbx_transform_has_pivots(&node->transform) || has_driver(file, node->object, PIVOT_MASK);
    node_source source = {node, has_pivots ? WHOLE_MASK : TRANSLATION_MASK};
    fbx_signal signals[NODE_TRACK_COUNT] = {
        [TRACK_TRANSLATION] = {evaluate_translation, &source, .width = 3},
        [TRACK_ROTATION] = {evaluate_rotation, node, .width = 4},
        [TRACK_SCALE] = {evaluate_scale, node, .width = 3}};
    depend_on(file, &signals[TRACK_TRANSLATION], node->object, source.mask);
    if (node->hangs_from_unscaled)
        depend_on_scale(file, &signals[TRACK_TRANSLATION], node->parent);
    depend_on(file, &signals[TRACK_ROTATION], node->object, ROTATION_MASK);
    depend_on_scale(file, &signals[TRACK_SCALE], node);
    for (int i = 0; i < NODE_TRACK_COUNT; i++) {
        fbx_sample_signal(file, &signals[i], range, &parts[i]);
        free(signals[i].curves.items);
    }
    return !file->failed;
}

bool fbx_sample_target(fbx_scene *scene, const fbx_target *target, const double range[2],
                       track *weight) {
    fbx_signal signal = {evaluate_weight, target, .width = 1};
    depend_on(scene->file, &signal, target->channel, WHOLE_MASK);
    bool done = fbx_sample_signal(scene->file, &signal, range, weight);
    free(signal.curves.items);
    return done;
}
