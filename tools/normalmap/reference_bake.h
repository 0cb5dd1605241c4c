/* Making the reference that `map check --high` compares a map with. */
#pragma once

#include "model/model.h"
#include "normalmap/reference.h"

/* A high-poly that is ready to be baked onto one low-poly. */
typedef struct high_poly high_poly;

/* The models must outlive the result. */
high_poly *high_poly_open(const model *low, const model *high, veneer_error *error);
void high_poly_close(high_poly *opened);
/* Whether this part belongs to the low-poly. All do, except those named _high. */
bool high_poly_covers(const high_poly *source, const atlas_part *part);

/* Bakers aim their rays differently, so this bakes in the way that comes closest to `picture`. The
 * layout was built from `parts`, which the high-poly must all cover. Free the reference either way.
 */
bool reference_bake(const high_poly *source, const atlas_part *parts, size_t count,
                    const atlas *layout, const image *picture, map_reference *reference,
                    veneer_error *error);
