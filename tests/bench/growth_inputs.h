/* Inputs of any size, for the rows on growth. Each writer fills the current folder, and ends the
 * program if it cannot. */
#pragma once

/* face.gltf: a sheet with a normal map, no tangents, and a clip that plays all its morph targets.
 * Each target raises a round patch, which covers `moved_share` of the sheet. */
void write_face(int triangles, int targets, double moved_share);

/* low.obj and high.obj: a torus of 2,304 triangles with UVs, and a bumpy one. */
void write_tori(int high_triangles);

typedef enum square_layout {
    SQUARES_APART,     /* side by side, each with its own material and the whole UV square */
    SQUARES_NAMED,     /* all in one place, and paired by their names */
    SQUARES_IDENTICAL, /* all in one place, with no names to pair them */
    SQUARES_ALMOST     /* the same, but each is a hair above the one before */
} square_layout;

/* low.obj and high.obj, with this many parts of two triangles. */
void write_squares(int count, square_layout layout);

/* long.glsl, in which each function calls the next, and scene.json, which uses it. */
void write_functions(int count);
/* scene.json: boxes, each with a material of its own, and some effects. */
void write_boxes(int count, int effects);
/* nodes.fbx, as text: nodes that each have a sheet and a material of their own. */
void write_fbx(int nodes, int triangles_each);
/* A tangent-space normal map. */
void write_normal_map(const char *path, int side);
