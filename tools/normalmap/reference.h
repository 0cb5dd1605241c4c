/* A map beside a fresh bake of the same mesh. */
#pragma once

#include "normalmap/reading.h"

/* The high-poly's normals in object space, on the map's layout; black where its rays missed. */
typedef const image *map_reference;

/* Mean angles between them, in which no texel counts for more than a few dozen degrees. */
typedef struct reference_errors {
    double degrees[SMOOTHING_COUNT]; /* for the best way of reading the map with those normals */
    double unmapped;                 /* of the mesh with no map */
    map_flips flips;                 /* that best way, with the mesh's own normals */
    double score; /* for it over its nearest rival, in standard deviations of chance; or zero */
} reference_errors;

/* `directx` is as in chart_flips. */
reference_errors reference_compare(const map_reading *map, map_reference fresh,
                                   const bool *directx);

typedef struct reference_fit {
    double mean_degrees;
    /* Shares of the islands. */
    double recut;  /* in quads that agree better if cut along their other diagonal */
    double flat;   /* left flat where the high-poly is not */
    double astray; /* in patches that are tilted off as a whole, which added detail is not */
} reference_fit;

reference_fit reference_examine(const map_reading *map, map_reference fresh, chart_flips flips);
/* At one texel; zero where either has no normal. */
double reference_degrees(const map_reading *map, map_reference fresh, chart_flips flips, int x,
                         int y);
