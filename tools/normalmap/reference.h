/* Comparing a map with a reference: a new bake of its high-poly. */
#pragma once

#include "normalmap/reading.h"
#include "normalmap/smoothing.h"

typedef struct map_reference {
    /* The high-poly's normals in object space, on the map's layout. Black where the rays missed. */
    image normals;
    /* For each texel, whether it shows a piece that the baker left out; or NULL if none does. */
    uint8_t *unbaked;
} map_reference;

void reference_free(map_reference *reference);

/* One texel of the map and of the reference. */
typedef struct texel_pair {
    const facet *owner; /* NULL if either has no normal there */
    double weights[3];
    vector stored, truth;
} texel_pair;

texel_pair reference_pair(const map_reading *map, const map_reference *reference, int x, int y);
/* The map's normal in object space. The pair must have an owner. */
vector reference_mapped_normal(const map_reading *map, const texel_pair *pair, chart_flips flips);
/* The angle between the two at one texel; zero where either has no normal. */
double reference_degrees(const map_reading *map, const map_reference *reference, chart_flips flips,
                         int x, int y);

/* Mean angles to the reference, in which no texel counts for more than 25 degrees. */
typedef struct reference_errors {
    double degrees[NORMAL_SET_COUNT]; /* with the best flips for each set of vertex normals */
    normal_set best_other;            /* of the sets that are not the mesh's own */
    double changed_share;             /* of the surface, that this set brings visibly closer */
    double unmapped_degrees;          /* of the mesh with no map */
    map_flips flips;                  /* the best for the mesh's own normals */
    double score; /* the z-score of those flips against the next best; zero if that is close */
} reference_errors;

/* For a tangent-space map. `directx` is as in chart_flips. */
reference_errors reference_compare(const map_reading *map, const map_reference *reference,
                                   const other_normals *normals, const bool *directx);

/* Shares are of the model's surface. */
typedef struct reference_fit {
    double mean_degrees;
    double missed_share;  /* left flat, or facing backward, where the high-poly is neither */
    double leaning_share; /* in patches that are tilted as a whole, which added detail never is */
} reference_fit;

reference_fit reference_examine(const map_reading *map, const map_reference *reference,
                                chart_flips flips);
