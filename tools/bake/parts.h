/* The parts of the two models, placed where their nodes put them and paired by name. If the
 * low-poly lies far from the origin, the world's origin is moved to it. */
#pragma once

#include "atlas/geometry.h"
#include "model/model.h"

/* Rays of this group see all parts, and parts of this group are seen by all rays. */
enum { GROUP_ANY = 0 };

/* What may be noted about a triangle of the high-poly. See `turned` and `floats` in shells.h. */
enum { MARK_TURNED = 1, MARK_FLOATS = 2 };

typedef struct placed_part {
    const mesh *triangles;
    const model_material *material;
    const char *name;      /* its node's, or "" */
    uint32_t node, number; /* the node's and the part's, in the model */
    uint32_t group;        /* the same for NAME_low and NAME_high */
    uint32_t id;           /* its material's number, or its node's if all parts have one material */
    affine world_from_local;
    bool mirrored;     /* by that transform */
    bool is_duplicate; /* an earlier part of its group lies exactly on it, so rays skip it */
    float (*positions)[3], (*normals)[3];  /* in the world */
    uint32_t first_vertex, first_triangle; /* numbered across the whole list */
    const uint8_t *marks;                  /* for each triangle, or NULL if none has any */
} placed_part;

/* The parts of one node are next to each other. */
typedef struct part_list {
    ARRAY(placed_part) parts;
    /* Low-poly parts from this number on are further instances of earlier parts. They are not
     * baked, since a mesh has only one place on the map. */
    size_t original_count;
    uint32_t vertex_count, triangle_count;
    float (*positions)[3], (*normals)[3]; /* which the parts point into */
    vector bounds[2];                     /* the least and the greatest corner */
    double diagonal;                      /* of the bounds */
} part_list;

/* Leaves out the low-poly's parts named _high and the high-poly's named _low, so one file may hold
 * both models. Free the lists even after a failure. */
bool parts_pair(const model *low, const model *high, part_list *lows, part_list *highs,
                veneer_error *error);
/* Lists the first instance of each of a model's parts. */
bool parts_place(const model *loaded, const model *low, part_list *list, veneer_error *error);
void parts_free(part_list *list);

/* What messages and options call a part: its node's name, or else its material's. */
static inline const char *part_label(const placed_part *part) {
    return *part->name ? part->name : *part->material->name ? part->material->name : "unnamed";
}

static inline uint32_t part_triangle_count(const placed_part *part) {
    return part->triangles->index_count / 3;
}

static inline bool part_has_mark(const placed_part *part, uint32_t triangle, int mark) {
    return part->marks && part->marks[triangle] & mark;
}

/* 1 if the triangle's corners run counter-clockwise as seen from its front, else -1. */
static inline double part_winding(const placed_part *part, uint32_t triangle) {
    return part->mirrored != part_has_mark(part, triangle, MARK_TURNED) ? -1 : 1;
}

static inline void part_corners(const placed_part *part, uint32_t triangle, vector corners[3]) {
    for (size_t i = 0; i < 3; i++)
        corners[i] =
            vector_load(part->positions[part->triangles->indices[3 * (size_t)triangle + i]]);
}

/* Points to the triangle's front, and is twice as long as its area. */
static inline vector part_face_normal(const placed_part *part, uint32_t triangle) {
    vector corners[3];
    part_corners(part, triangle, corners);
    return vector_scale(triangle_normal(corners), part_winding(part, triangle));
}

/* These give unit vectors. */
vector part_tangent_to_world(const placed_part *part, const float tangent[3]);
vector part_normal_to_local(const placed_part *part, vector normal);
