/* Evaluating an object's material at single points of a mesh. */
#pragma once

#include "export/surfaces.h"

/* All that the vertex step is given. */
typedef struct vertex_values {
    float position[3], normal[3], tangent[3], uvs[2][2], color[4];
} vertex_values;

/* A missing UV set is zero or the first, and a missing colour is white, as in the renderer. */
vertex_values vertex_values_of(const mesh *triangles, uint32_t vertex);
/* A mesh with every attribute, whose triangles share no vertices. Free it either way. */
bool corners_allocate(mesh *corners, size_t count, veneer_error *error);
void corners_set(mesh *corners, size_t index, const vertex_values *values, float handedness);

/* A point, and how its values change across the sample that it stands for. The steps give the
 * material its derivatives, and so its mip levels. */
typedef struct site {
    vertex_values at, steps[2];
    float handedness;
} site;

/* `steps` are the two sides of the sample, in the mesh's space. Only their parts in the triangle's
 * plane count. `shaped` has the positions that they refer to: it is `triangles`, or a copy of that
 * whose vertices were moved. */
site site_on_triangle(const mesh *triangles, const mesh *shaped, uint32_t triangle,
                      const float weights[3], const float steps[2][3]);

/* For each veneer_field that is wanted, four floats a site. */
typedef struct field_values {
    float (*of[VENEER_FIELD_COUNT])[4];
} field_values;

#define FIELD_BIT(field) (1u << (field))

/* Allocates the fields whose bits are set. Free the values either way. */
bool field_values_allocate(field_values *values, unsigned fields, size_t count,
                           veneer_error *error);
void field_values_free(field_values *values);
/* veneer_evaluate at the list's time, into the allocated fields from pixel `first` on. */
bool field_values_evaluate(const surface_list *list, veneer_evaluation wanted,
                           const field_values *values, size_t first, veneer_error *error);

/* Allocates and fills the fields whose bits are set. Free the values either way. */
bool sites_evaluate(const surface_list *list, uint32_t object, const site *sites, size_t count,
                    unsigned fields, field_values *values, veneer_error *error);

/* The mesh as the surface's vertex step leaves it. That is the same mesh if the step moves nothing,
 * `alike` if the result equals that one, which may be NULL, or else a new mesh of the list's. NULL
 * on failure. */
const mesh *apply_vertex_step(surface_list *list, const surface *shown, const mesh *triangles,
                              const mesh *alike, veneer_error *error);
