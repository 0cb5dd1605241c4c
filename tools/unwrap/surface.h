/* All the triangles to unwrap as one welded mesh, with what each edge would cost as a seam. */
#pragma once

#include "unwrap/adjacency.h"
#include "unwrap/part.h"
#include "unwrap/point.h"

typedef struct surface {
    mesh welded; /* positions and indices; the parts' triangles follow each other in order */
    uint32_t triangle_count;
    /* For each corner's edge. */
    uint32_t *opposites; /* the edge that runs back; NO_CORNER where a seam is unavoidable */
    double *lengths;     /* all are slightly lengthened, so that every triangle has an area */
    float *seam_costs;   /* length / sqrt(area), reduced in creases and hidden places */
    /* For each triangle. */
    double *areas;       /* by those lengths; zero only if the triangle repeats a vertex */
    float (*normals)[3]; /* unit length, or zero */
    double area;
} surface;

/* Free it either way. */
bool surface_create(const unwrap_part *parts, size_t count, surface *made, veneer_error *error);
void surface_free(surface *whole);

/* A triangle's true shape, with its first corner at the origin and its second on the X axis. */
void surface_triangle_shape(const surface *whole, uint32_t triangle, point2 corners[3]);
