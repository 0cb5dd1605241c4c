/* Where the tiles of a UDIM set go in the layers of one array texture.
 *
 * Each tile usually fills a layer, and is resized to the largest tile. If some tiles are much
 * smaller, that would waste memory, so they share layers. A layer's sides are then powers of two,
 * and each tile gets a cell that is the layer halved some number of times. Cells of the same size
 * lie on a grid, so the mip levels of the tiles line up with those of the layer. */
#pragma once

#include "image/image.h"

/* In texels of the top mip level. */
typedef struct tile_cell {
    int x, y, layer, width, height;
} tile_cell;

typedef struct tile_layout {
    int width, height, layer_count;
    bool shares_layers;
} tile_layout;

/* Fills a cell for each tile, from the size of its top level. */
tile_layout tile_cells_arrange(const image_levels *tiles, size_t count, tile_cell *cells);
