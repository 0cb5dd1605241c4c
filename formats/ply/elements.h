/* The vertices and faces of a file, as it lists them. */
#pragma once

#include "ply/file.h"
#include "reader/bulk.h"

typedef struct ply_face {
    float color[4]; /* encoded, as the vertices' are */
    uint32_t texture;
} ply_face;

typedef struct ply_elements {
    mesh vertices; /* with no indices */
    double origin[3];
    bulk corners, face_sizes; /* uint32_t; the corners are in range */
    bulk corner_uvs;          /* float[2] for each corner, or none */
    bulk faces;               /* a ply_face for each, or none */
    bool has_faces, has_face_colors;
} ply_elements;

/* Free them either way. */
bool ply_read_elements(ply_file *file, ply_elements *read);
void ply_elements_free(ply_elements *read);
