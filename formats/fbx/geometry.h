/* One Geometry object of the Mesh kind, decoded and checked.
 *
 * A mesh has control points, which are its positions, and polygons whose corners refer to them.
 * Everything else is in layer elements, which give a value for each corner, control point, polygon
 * or edge, either directly or through an array of indices. */
#pragma once

#include "fbx/scene.h"

enum { FBX_MAX_UV_SETS = 8 };

typedef enum fbx_mapping {
    FBX_UNMAPPED, /* the mesh has no such element */
    FBX_BY_CORNER,
    FBX_BY_POINT,
    FBX_BY_POLYGON,
    FBX_BY_EDGE,
    FBX_ALL_SAME
} fbx_mapping;

typedef struct fbx_element {
    fbx_mapping mapping;
    size_t width, count; /* the numbers in one value, and how many values there are */
    fbx_array values, indices;
} fbx_element;

typedef struct fbx_geometry {
    const fbx_object *object;
    size_t point_count, polygon_count;
    fbx_array points;        /* three numbers each */
    vector origin;           /* zero, unless the points lie far away */
    fbx_array corners;       /* the control point of each */
    uint32_t *first_corners; /* for each polygon, and one more */
    fbx_array edges;         /* the corner where each begins; read only for smoothing */
    fbx_element normals, colors, materials, smoothing;
    fbx_element uvs[FBX_MAX_UV_SETS], tangents[FBX_MAX_UV_SETS], binormals[FBX_MAX_UV_SETS];
    const char *uv_names[FBX_MAX_UV_SETS + 1]; /* ends with NULL */
    const char *second_color_name;             /* of a colour set that is not read, or NULL */
    deformation deformed_by;                   /* with a row for each control point */
} fbx_geometry;

/* ---- geometry.c ---- */

/* Finds its arrays and the names of its UV sets, but decodes nothing and needs no freeing. */
void fbx_open_geometry(fbx_file *file, const fbx_object *object, fbx_geometry *geometry);
/* Opens and decodes it. Free the geometry whether or not this succeeds. */
bool fbx_read_geometry(fbx_scene *scene, const fbx_object *object, fbx_geometry *geometry);
void fbx_geometry_free(fbx_geometry *geometry);

/* Which of an element's values belongs to a corner of a polygon. It is at least the element's
 * `count` if the corner has none. An element that is mapped by edge takes an edge as the corner. */
static inline size_t fbx_value_index(const fbx_geometry *geometry, const fbx_element *element,
                                     size_t polygon, size_t corner) {
    size_t index = element->mapping == FBX_BY_POINT     ? (size_t)geometry->corners.integers[corner]
                   : element->mapping == FBX_BY_POLYGON ? polygon
                   : element->mapping == FBX_ALL_SAME   ? 0
                                                        : corner;
    if (!element->indices.record)
        return index;
    return index < element->indices.count ? (size_t)element->indices.integers[index] : SIZE_MAX;
}

/* For an element of integers. */
static inline int32_t fbx_integer_at(const fbx_geometry *geometry, const fbx_element *element,
                                     size_t polygon, size_t corner) {
    size_t index = fbx_value_index(geometry, element, polygon, corner);
    return index < element->count ? element->values.integers[index] : 0;
}

/* ---- smoothing.c ---- */

/* Fills `normals` from the smoothing groups or the hard and soft edges. */
bool fbx_make_smooth_normals(fbx_file *file, fbx_geometry *geometry);

/* ---- deformers.c ---- */

/* Fills `deformed_by`, and adds its joints and weights to the model. `node` shows the geometry. */
bool fbx_read_deformers(fbx_scene *scene, const fbx_node *node, fbx_geometry *geometry);

/* ---- vertices.c ---- */

/* Adds one part to the model, made of these polygons, each of which has at least three corners.
 * `last_vertex` is work space, with a zero for each control point, and is left so. */
bool fbx_add_part(fbx_scene *scene, const fbx_geometry *geometry, const uint32_t *polygons,
                  size_t polygon_count, const fbx_material *material, uint32_t *last_vertex);
