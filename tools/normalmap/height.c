#include "normalmap/height.h"

/* `along` is the coordinate on `axis`, and `across` the other. */
static double height_at(const image *picture, int axis, int along, int across) {
    float rgba[4];
    image_get(picture, axis ? across : along, axis ? along : across, rgba);
    return 0.2126 * rgba[0] + 0.7152 * rgba[1] + 0.0722 * rgba[2];
}

static int extent(const image *picture, int axis) {
    return axis ? picture->height : picture->width;
}

/* Whether the step from one edge to the opposite edge is no larger than the steps beside it. */
static bool tiles_along(const image *picture, int axis) {
    int last = extent(picture, axis) - 1;
    double around = 0, beside = 0;
    for (int across = 0; last > 3 && across < extent(picture, !axis); across++) {
        double start = height_at(picture, axis, 0, across),
               end = height_at(picture, axis, last, across);
        around += fabs(start - end);
        beside += fabs(start - height_at(picture, axis, 1, across)) +
                  fabs(end - height_at(picture, axis, last - 1, across));
    }
    return last > 3 && around <= beside;
}

relief relief_of(const image *picture, double depth) {
    return (relief){
        picture, depth * picture->width, {tiles_along(picture, 0), tiles_along(picture, 1)}};
}

/* A central difference, or a one-sided one at an edge that does not tile. */
static double slope(const relief *surface, int axis, int along, int across) {
    int size = extent(surface->picture, axis);
    int before = along - (along > 0 || surface->tiles[axis]);
    int after = along + (along < size - 1 || surface->tiles[axis]);
    double rise = height_at(surface->picture, axis, after % size, across) -
                  height_at(surface->picture, axis, (before + size) % size, across);
    return after > before ? rise * surface->depth_in_texels / (after - before) : 0;
}

vector relief_normal(const relief *surface, int x, int y) {
    return vector_unit((vector){-slope(surface, 0, x, y), slope(surface, 1, y, x), 1});
}
