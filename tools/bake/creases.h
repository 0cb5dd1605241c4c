/* Aiming rays so that nothing is skewed and no gap opens.
 *
 * A ray along its face's normal sees a detail from straight above. But at a crease, the rays of the
 * two faces would see different points of the high-poly, unless the high-poly touches the crease.
 * So in a band along each crease, rays turn toward the direction midway between the faces. The band
 * is only as wide as the distance to the high-poly calls for: on a rounded edge it is as wide as
 * the rounding, and on a sharp edge there is none.
 *
 * There is one band for the part of a ray outside the low-poly, and one for the part inside. The
 * rim of a low-sided cylinder has the high-poly inside it, so rays to the bulges outside stay
 * straight, and rings near the rim do not become wavy. */
#pragma once

#include "bake/cage.h"
#include "bake/faces.h"
#include "bake/layers.h"

typedef struct crease_field {
    face_mesh faces;
    struct crease *creases;
    float (*widths)[2]; /* which the creases point into */
    /* For each triangle, and after the last, where its list of creases begins in `nearby`. */
    uint32_t *firsts;
    uint32_t *nearby;
} crease_field;

/* The cage has smoothed normals. Free the field even after a failure. */
bool creases_build(const model_pair *pair, const cage *corners, crease_field *field,
                   veneer_error *error);
void creases_free(crease_field *field);

/* Sets the probe's `outside` and `inside` from the rest of it. */
void creases_aim(const crease_field *field, probe *aimed);
