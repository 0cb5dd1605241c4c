/* The connected pieces of a model, and how each of the high-poly's lies against the low-poly. */
#pragma once

#include "bake/rays.h"

typedef enum shell_kind {
    SHELL_BODY,   /* some of the low-poly follows its shape */
    SHELL_DETAIL, /* it lies on, in or just over a body, as a bolt, a weld or a floater does */
    SHELL_DISTANT /* it is too far from the low-poly to be either */
} shell_kind;

enum { SHELL_POINTS = 32 };

typedef struct shell {
    uint32_t part; /* the first part that it is in; all its parts are of one node */
    uint32_t triangle_count;
    double area, volume; /* the volume is negative if it is inside out, and zero if it is open */
    vector centre;       /* of its bounds */
    double size;         /* the diagonal of its bounds */

    /* The rest is found by survey.h, for the high-poly. */
    shell_kind kind;
    bool turned; /* it was inside out, so the backs of its faces count as their fronts */
    bool floats; /* it is a detail that touches nothing, so it occludes only itself */
    /* Its greatest distance from the low-poly on either side, and on the outside. */
    double farthest, rise;
    uint32_t low_triangle; /* one that it lies over, numbered across all parts; or VENEER_NONE */
    uint32_t partner;      /* the only low-poly shell that follows this body, or VENEER_NONE */

    /* Only for a detail. */
    double gap, seat; /* the heights of its lowest point, and of the top of its lowest quarter */
    vector facing;    /* the mean normal of the low-poly under it */
    const float (*points)[3]; /* up to SHELL_POINTS, spread over it */
    uint32_t point_count;
} shell;

typedef struct shell_list {
    shell *items;
    uint32_t count;
    uint32_t *of_triangle; /* for each triangle, numbered across all parts */
    float (*points)[3];    /* which the shells point into */
    uint8_t *marks;        /* which the parts point into, or NULL */
} shell_list;

/* Triangles of one node are connected where their corners have the same position. Free the list
 * even after a failure. */
bool shells_find(const part_list *list, shell_list *found, veneer_error *error);
void shells_free(shell_list *list);

static inline uint32_t shell_number(const shell_list *list, const placed_part *part,
                                    uint32_t triangle) {
    return list->count > 1 ? list->of_triangle[part->first_triangle + triangle] : 0;
}
