/* The vertices and faces of a file, parsed in pieces on all processors. */
#pragma once

#include "model/builder.h"
#include "reader/bulk.h"

enum { OBJ_POSITIONS, OBJ_UVS, OBJ_NORMALS, OBJ_KIND_COUNT };

/* In range and counted from 1, with 0 for those left out. */
typedef struct obj_corner {
    uint32_t indices[OBJ_KIND_COUNT];
} obj_corner;

/* A statement that is neither a vertex nor a face. */
typedef struct obj_setting {
    const char *start, *end;
    size_t face; /* the first of its piece that follows it */
} obj_setting;

/* Whole statements. Its size does not depend on the number of processors. */
typedef struct obj_piece {
    const char *start, *end;
    bulk values[OBJ_KIND_COUNT]; /* double[3], float[2] and float[3] */
    bulk colors;                 /* float[3], for its first positions; negative where missing */
    bulk corners, face_sizes, settings;
    extent bounds;
    float brightest;
    size_t before[OBJ_KIND_COUNT], highest[OBJ_KIND_COUNT];
    bool needs_counts; /* to resolve or refuse an index */
    bool failed;
} obj_piece;

typedef struct obj_geometry {
    const char *path, *bytes;
    ARRAY(obj_piece) pieces;
    size_t counts[OBJ_KIND_COUNT];
} obj_geometry;

/* Free it either way. */
bool obj_parse(obj_geometry *parsed, const char *bytes, size_t size, const char *path,
               veneer_error *error);
void obj_geometry_free(obj_geometry *parsed);
