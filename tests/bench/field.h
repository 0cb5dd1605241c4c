/* The benchmark's scene: a wall of tumbled boxes, which every contender draws alike. */
#pragma once

#include "base/affine.h"
#include "mesh/mesh.h"

enum { FIELD_WIDTH = 1920, FIELD_HEIGHT = 1080, FIELD_FOV_DEGREES = 45 };

typedef struct field {
    int objects, materials;
    int meshes;  /* 1, or as many as there are objects */
    int moving;  /* every object turns each frame */
    int in_view; /* the camera frames this many in the middle; 0 for all */
    int lights;  /* small point lights before a backdrop; 0 for one directional light */
    /* Only a written scene has these. */
    int endless; /* the point lights have no range */
    int shadows;
} field;

#define FIELD_FORMAT "%d,%d,%d,%d,%d,%d"
bool field_parse(const char *words, field *wall);

extern const float field_ambient, field_toward_light[3];

affine field_transform(const field *wall, int object, int frame);
int field_material(const field *wall, int object);
void field_color(int material, float linear[3]);
/* A box with proportions of its own; number 0 is the cube. Exits on failure. */
mesh field_mesh(int number);

/* It looks down -Z and drifts a little each frame. */
void field_camera(const field *wall, int frame, float position[3]);

/* Writes the field as a scene, with its meshes beside it. Exits on failure. */
void field_write_scene(const field *wall, const char *path);
/* Writes a scene with one wavy sheet of about this many triangles, with UVs and no tangents. */
void field_write_sheet(int triangles, const char *path);

/* Prints the error and exits, unless `done`. */
void must(bool done, const veneer_error *error);
