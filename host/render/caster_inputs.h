/* What a drawing of the scene may depend on, beyond its objects and their materials. Shadow maps
 * and the ray scene are kept until one that they depend on changes. */
#pragma once

#include "world/world.h"

enum { DEPENDS_ON_TIME = 1, DEPENDS_ON_CAMERA = 2, DEPENDS_ON_LIGHTS = 4 };

/* The values of those. Each member is compared as bytes. */
typedef struct caster_inputs {
    double time;
    veneer_view camera;
    struct {
        uint64_t scene_version;
        float rotation[4];
    } lights;
} caster_inputs;

#define SAME_BYTES(a, b) (memcmp((const char *)&(a), (const char *)&(b), sizeof(a)) == 0)

caster_inputs caster_inputs_of(const veneer_scene *scene, const veneer_frame *wanted,
                               const veneer_view *camera);
/* Which of DEPENDS_ON_* differ. */
unsigned caster_inputs_compare(const caster_inputs *a, const caster_inputs *b);
