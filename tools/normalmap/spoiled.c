#include "normalmap/spoiled.h"

#include "normalmap/area.h"
#include "normalmap/sample.h"

enum { SAMPLE_COUNT = 1024 };

/* The cosine of 2 degrees: a smaller change of a normal is hard to see even in a highlight. */
static const double COS_VISIBLE = 0.99939;

static bool differs(vector a, vector b) {
    return vector_dot(a, b) < COS_VISIBLE;
}

spoiled_shares spoiled_measure(const map_reading *map, map_mirroring mirroring,
                               const bool *directx_charts) {
    spoiled_shares sums = {0};
    double total = 0;
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        int x, y;
        sample_place(map->picture, i, &x, &y);
        double area = map->layout ? texel_surface_area(map->layout, x, y) : 1;
        vector meant = encoding_direction(map->encoding, map->picture, x, y);
        if (area == 0 || vector_is_zero(meant))
            continue;
        total += area;

        float rgba[4];
        image_get(map->picture, x, y, rgba);
        vector stored = encoding_decode((map_encoding){0}, rgba);
        sums.encoding += area * differs(meant, vector_unit(stored));
        sums.lengths += area * (fabs(sqrt(vector_dot(stored, stored)) - 1) > 0.1);
        for (map_flips flips = FLIP_GREEN; flips < FLIP_COUNT; flips++)
            sums.flips[flips] += area * differs(meant, flipped(meant, flips));
        if (map->layout && directx_charts && directx_charts[atlas_owner(map->layout, x, y)->chart])
            sums.directx_charts += area * differs(meant, flipped(meant, FLIP_GREEN));
        if (!mirroring)
            continue;
        orientation_move_texel(map->picture, mirroring, &x, &y);
        sums.mirroring +=
            area * differs(meant, encoding_direction(map->encoding, map->picture, x, y));
    }
    double scale = total > 0 ? 1 / total : 0;
    sums.encoding *= scale;
    sums.mirroring *= scale;
    sums.lengths *= scale;
    sums.directx_charts *= scale;
    for (map_flips flips = FLIP_GREEN; flips < FLIP_COUNT; flips++)
        sums.flips[flips] *= scale;
    return sums;
}

double spoiled_by_basis(const map_reading *map, map_basis basis) {
    double spoiled = 0, total = 0;
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        int x, y;
        sample_place(map->picture, i, &x, &y);
        const facet *owner = atlas_owner(map->layout, x, y);
        vector stored = encoding_direction(map->encoding, map->picture, x, y);
        if (!owner || vector_is_zero(stored))
            continue;
        frame drawn = atlas_frame(map->layout, owner, x, y, BASIS_FILE);
        frame baked = atlas_frame(map->layout, owner, x, y, basis);
        double area = texel_surface_area(map->layout, x, y);
        total += area;
        spoiled += area * differs(frame_to_object(&drawn, stored), frame_to_object(&baked, stored));
    }
    return total > 0 ? spoiled / total : 0;
}
