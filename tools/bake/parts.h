/* The parts of the two models where their nodes put them, paired by name. If the low-poly lies far
 * from the origin, the world is moved to it. */
#pragma once

#include "mesh/vector.h"
#include "model/model.h"

/* Rays of this group see all parts, and parts of it are seen by all rays. */
enum { GROUP_ANY = 0 };

typedef struct placed_part {
    const mesh *triangles;
    const model_material *material;
    const char *name; /* its node's, or "" */
    uint32_t node;
    uint32_t group; /* the same for NAME_low and NAME_high */
    affine world_from_local;
} placed_part;

typedef struct part_list {
    ARRAY(placed_part) parts;
    double diagonal; /* of their bounds */
} part_list;

/* Leaves out the low-poly's parts named _high and the reverse, so one file may hold both. A part
 * that the low-poly repeats is taken once, as it has one place on the map. */
void parts_pair(const model *low, const model *high, part_list *lows, part_list *highs);
/* All of a model's parts, each once. */
void parts_place(const model *loaded, const model *low, part_list *list);

vector part_position(const placed_part *part, uint32_t vertex);
/* Both give unit vectors. */
vector part_normal_to_world(const placed_part *part, vector normal);
vector part_normal_to_local(const placed_part *part, vector normal);
