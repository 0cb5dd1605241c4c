/* A fresh bake, to compare a map with. */
#pragma once

#include "atlas/atlas.h"
#include "bake/projection.h"
#include "image/image.h"

/* Whether the rig has this part of its low-poly, as it has all but those named _high. */
bool fresh_has_part(const projection *rig, const atlas_part *part);
/* As reference.h wants it. The layout was built from `parts`, all of which the rig has. */
bool fresh_bake(const projection *rig, const atlas_part *parts, size_t count, const atlas *layout,
                image *normals, veneer_error *error);
