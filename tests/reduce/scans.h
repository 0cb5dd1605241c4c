/* Meshes like those that scanners make, sound or damaged. They have only positions and indices. */
#pragma once

#include "mesh/mesh.h"

/* A closed sphere around the origin, of about 4 * rows * rows triangles. Its radius is 1, give or
 * take `bumps`. */
mesh make_ball(int rows, double bumps);
/* A cube from -1 to 1, with each face cut into cells * cells squares. */
mesh make_box(int cells);

/* From 0 up to 1. It advances the seed. */
double random_share(uint64_t *seed);

/* The share of the triangles that each kind of damage strikes. */
typedef struct damage {
    double holes, flips, duplicates, fins, specks, slivers, unwelded, tangles;
} damage;

damage random_damage(uint64_t *seed);
void damage_mesh(mesh *shape, const damage *kinds, uint64_t *seed);

/* As an OBJ file with smooth shading. */
void save_obj(const char *path, const mesh *shape);
