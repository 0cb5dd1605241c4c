/* Chooses where one chart goes among those that are already packed. */
#pragma once

#include "unwrap/grid.h"

typedef struct placement_desc {
    const segment_list *outline;
    double area;       /* within the outline */
    point2 direction;  /* which is laid along the X axis first */
    double scale;      /* from the outline's units to cells */
    double margin;     /* in cells */
    bool turns_freely; /* or else only by right angles */
    int first_row;     /* of the search */
} placement_desc;

typedef struct placement {
    point2 transform,
        offset; /* a point of the outline goes to point_rotate(it, transform) + offset */
    grid_spot spot;
} placement;

/* Fills the cells that it chose. Returns false if the outline fits nowhere. */
bool place_outline(grid *cells, stencil *scratch, const placement_desc *desc, placement *chosen);
