/* Geometry assets: a mesh in the form that the GPU reads. */
#pragma once

#include "asset/deformation.h"
#include "asset/loader.h"
#include "base/box.h"
#include "mesh/bvh.h"
#include "mesh/flat_faces.h"
#include "mesh/patches.h"
#include "mesh/simplify.h"

/* The sizes of the two w's can hold a smooth normal: see vn_smooth_normal. */
typedef struct packed_vertex {
    float position[3];
    int16_t normal[4];  /* w's sign: that of the UV area */
    int16_t tangent[4]; /* w's sign: the handedness */
    float uv[2];        /* half floats would be a texel out on a large map */
    float bulge;        /* see mesh/bulges.h */
} packed_vertex;

/* What few meshes have. */
typedef struct packed_extras {
    float uv2[2];
    uint16_t color[4];
} packed_extras;

enum { MAX_ATTRIBUTES = 4 };

/* The custom attributes that the mesh's material reads. */
typedef struct packed_attributes {
    float values[MAX_ATTRIBUTES][4];
} packed_attributes;

typedef struct geometry {
    packed_vertex *vertices;
    packed_extras *extras;         /* or NULL */
    packed_attributes *attributes; /* or NULL; a mesh that has them has `extras` too */
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    coarse_levels coarse; /* or zeros */
    patch_list patches;   /* or zeros */
    flat_faces walls;     /* none if it is deformed */
    box bounds;
    deform_texels deformation; /* none for a rigid mesh */
    /* These are made when they are first wanted. */
    bvh shape;
    bool knows_flatness, has_flat_side;
    bool knows_closedness, is_closed;
} geometry;

/* Also the asset's key, so it has no padding. Whoever holds the geometry also holds the model. */
typedef struct geometry_recipe {
    const mesh *source;
    const deformable *deformed; /* whose bind pose that is, or NULL */
    uint8_t tangents;           /* a tangent_source */
    bool patches;               /* it will be tessellated */
    uint16_t casts;             /* it is rigid, and will be drawn from lights and met by rays */
    uint8_t uv_set;
    bool keep_order;     /* of triangles, which shows where blended ones lie in one plane */
    bool own_corners;    /* no vertex is shared, so that its number tells its corner */
    bool smooth_normals; /* they are packed too */
    /* Which of the source's custom numbers each component is, counted from 1. Zero is none. */
    uint8_t attribute_columns[MAX_ATTRIBUTES][4];
} geometry_recipe;

/* Holds the asset that will have a `geometry` once the loader has run. */
asset *geometry_request(asset_loader *loader, const geometry_recipe *recipe, source_location where);
/* Fills its `shape`, unless it has one. */
bool geometry_make_bvh(geometry *packed, veneer_error *error);
