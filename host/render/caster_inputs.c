#include "render/caster_inputs.h"

caster_inputs caster_inputs_of(const veneer_scene *scene, const veneer_frame *wanted,
                               const veneer_view *camera) {
    caster_inputs inputs = {
        .time = wanted->time, .camera = *camera, .lights.scene_version = scene->versions.any};
    memcpy(inputs.lights.rotation, wanted->light_rotation, sizeof inputs.lights.rotation);
    return inputs;
}

unsigned caster_inputs_compare(const caster_inputs *a, const caster_inputs *b) {
    return (SAME_BYTES(a->time, b->time) ? 0 : DEPENDS_ON_TIME) |
           (SAME_BYTES(a->camera, b->camera) ? 0 : DEPENDS_ON_CAMERA) |
           (SAME_BYTES(a->lights, b->lights) ? 0 : DEPENDS_ON_LIGHTS);
}
