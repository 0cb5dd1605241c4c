#include "asset/tile_cells.h"

/* A cell keeps a few mip levels, however small its tile is. */
enum { LEAST_CELL_SIDE = 4 };

static int power_of_two_from(int least) {
    int power = 1;
    while (power < least)
        power *= 2;
    return power;
}

/* How often the layer can be halved and still hold the tile. */
static int count_halvings(const tile_layout *layout, const image *tile) {
    int count = 0;
    for (int width = layout->width / 2, height = layout->height / 2;
         width >= tile->width && height >= tile->height && width >= LEAST_CELL_SIDE &&
         height >= LEAST_CELL_SIDE;
         width /= 2, height /= 2)
        count++;
    return count;
}

/* `start` is the area that is taken already, in units of the smallest possible cell. Read as a
 * Morton code it gives the next free cell, provided that larger cells are placed first. */
static tile_cell cell_at(const tile_layout *layout, uint64_t start, int halvings) {
    tile_cell cell = {.layer = (int)(start >> 2 * IMAGE_MOST_LEVELS),
                      .width = layout->width >> halvings,
                      .height = layout->height >> halvings};
    for (int depth = 1; depth <= halvings; depth++) {
        int quadrant = (int)(start >> 2 * (IMAGE_MOST_LEVELS - depth) & 3);
        cell.x += quadrant % 2 * (layout->width >> depth);
        cell.y += quadrant / 2 * (layout->height >> depth);
    }
    return cell;
}

static double texels_of(const tile_layout *layout) {
    return (double)layout->width * layout->height * layout->layer_count;
}

tile_layout tile_cells_arrange(const image_levels *tiles, size_t count, tile_cell *cells) {
    tile_layout plain = {.layer_count = (int)count};
    for (size_t i = 0; i < count; i++) {
        const image *top = tiles[i].levels;
        plain.width = top->width > plain.width ? top->width : plain.width;
        plain.height = top->height > plain.height ? top->height : plain.height;
    }
    tile_layout shared = {power_of_two_from(plain.width), power_of_two_from(plain.height),
                          .shares_layers = true};
    uint64_t start = 0;
    for (int halvings = 0; halvings < IMAGE_MOST_LEVELS; halvings++) {
        for (size_t i = 0; i < count; i++) {
            if (count_halvings(&shared, tiles[i].levels) != halvings)
                continue;
            cells[i] = cell_at(&shared, start, halvings);
            shared.layer_count = cells[i].layer + 1;
            start += UINT64_C(1) << 2 * (IMAGE_MOST_LEVELS - halvings);
        }
    }
    if (texels_of(&shared) < texels_of(&plain))
        return shared;
    for (size_t i = 0; i < count; i++)
        cells[i] = cell_at(&plain, (uint64_t)i << 2 * IMAGE_MOST_LEVELS, 0);
    return plain;
}
