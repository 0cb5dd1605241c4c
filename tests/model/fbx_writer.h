/* Writing small text FBX files. A single quote stands for a double one. */
#pragma once

#include "model/poses.h"

/* A geometry: a square of side 2 about the origin, facing +Z. */
#define FBX_SQUARE                                                                                 \
    "Vertices: *12 {a: -1,-1,0,1,-1,0,1,1,0,-1,1,0} PolygonVertexIndex: *4 {a: 0,1,2,-4} "

/* Writes made.fbx, in metres, and returns that name. Geometry 1 is connected to model 2, "marker",
 * which has these properties and is at the root unless `connections` gives it a parent. */
const char *write_marker(const char *geometry, const char *properties, const char *objects,
                         const char *connections);
/* A line of Properties70. */
const char *property(const char *name, const char *values);
/* A layer element, such as element("Normal", "ByPolygon", "Normals: *3 {a: 0,0,1}"). It has indices
 * if the arrays mention them. */
const char *element(const char *kind, const char *mapping, const char *arrays);
