/* What a bake left out: pieces of the high-poly that no ray reached, and parts of the low-poly that
 * got no texels. One record gathers this over all the images of a bake, from any thread. */
#pragma once

#include "atlas/atlas.h"
#include "atlas/stacking.h"
#include "bake/projection.h"

typedef struct coverage coverage;

/* The rig must outlive it. */
coverage *coverage_create(const projection *rig, veneer_error *error);
void coverage_free(coverage *record);

/* For the baker. `parts` is as in bake_desc. */
void coverage_add_layout(coverage *record, const atlas *layout, const uint32_t *parts);
void coverage_add_shell(coverage *record, uint32_t number);

typedef enum miss_reason {
    MISSED_TOO_FAR, /* no low-poly surface is near it */
    MISSED_HIDDEN,  /* it lies under another surface, or is too small for a ray to hit */
    /* The low-poly under it was not baked: it is a mirrored or repeated copy, or was not chosen. */
    MISSED_NOT_BAKED,
    MISS_REASON_COUNT
} miss_reason;

typedef struct missed_shell {
    const shell *piece; /* which has its part, its place and its size */
    miss_reason reason;
    bool whole_node; /* no ray reached any other shell of its node either */
} missed_shell;

/* The shells that no ray reached, in the order of their parts. Free the list with free(). */
missed_shell *coverage_missed_shells(const coverage *record, size_t *count);

typedef struct part_coverage {
    bool laid_out;        /* it was in some image's layout */
    double covered_share; /* of its triangles whose texels show another part */
    uint32_t covered_by;  /* one such low-poly part, or VENEER_NONE */
    stacking stacked;     /* of its own triangles on each other */
} part_coverage;

part_coverage coverage_of_part(const coverage *record, uint32_t low_part);
