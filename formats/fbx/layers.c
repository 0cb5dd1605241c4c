/* Combining the layers of a clip. */
#include "fbx/animation.h"

static void combine_rotations(const fbx_layer *layer, double weight, int order, const double own[3],
                              double result[3]) {
    fbx_quaternion below = fbx_quaternion_from_euler(result, order);
    fbx_quaternion above = fbx_quaternion_from_euler(own, order);
    fbx_quaternion combined =
        layer->mode == FBX_ADD
            ? fbx_quaternion_multiply(below, fbx_quaternion_slerp(FBX_NO_ROTATION, above, weight))
            : fbx_quaternion_slerp(below, above, weight);
    fbx_quaternion_to_euler(combined, order, result);
}

/* A scale that is applied only in part. A negative scale stays negative. */
static double partial_scale(double scale, double weight) {
    return weight > 0 ? copysign(pow(fabs(scale), weight), scale) : 1;
}

static void apply(const fbx_driver *driver, double time, fbx_transform *transform) {
    const fbx_layer *layer = driver->layer;
    double *result = transform->values[driver->property], own[3];
    for (int i = 0; i < 3; i++)
        own[i] = driver->curves[i] ? fbx_curve_at(driver->curves[i], time) : driver->defaults[i];
    if (layer->mode == FBX_OVERRIDE) {
        memcpy(result, own, sizeof own);
        return;
    }
    double percent =
        layer->percent_curve ? fbx_curve_at(layer->percent_curve, time) : layer->percent;
    double weight = fmin(fmax(percent / 100, 0), 1);
    double weight_below = layer->mode == FBX_ADD ? 1 : 1 - weight;
    if (driver->property == FBX_ROTATION && layer->composes_rotations) {
        combine_rotations(layer, weight, transform->rotation_order, own, result);
        return;
    }
    for (int i = 0; i < 3; i++)
        result[i] = driver->property == FBX_SCALING && layer->multiplies_scales
                        ? partial_scale(result[i], weight_below) * partial_scale(own[i], weight)
                        : result[i] * weight_below + own[i] * weight;
}

void fbx_apply_drivers(const fbx_object *object, unsigned mask, double time,
                       fbx_transform *transform) {
    for (const fbx_driver *driver = object->drivers; driver; driver = driver->next)
        if (mask & 1u << driver->property)
            apply(driver, time, transform);
}
