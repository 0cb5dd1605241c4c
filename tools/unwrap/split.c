/* Tries straight cuts in several directions and places, and takes the cheapest seam for the size of
 * the part that it cuts off. */
#include "unwrap/split.h"

enum { DIRECTION_COUNT = 8, SLAB_COUNT = 16, SMOOTHING_SWEEPS = 3 };

typedef struct straight_cut {
    point2 direction;
    double offset; /* triangles whose centres lie farther along the direction are cut off */
    double price;
} straight_cut;

static float seam_cost(const surface *whole, const chart *piece, uint32_t corner) {
    return whole->seam_costs[3 * piece->triangles[corner / 3] + corner % 3];
}

static double centre_along(const chart *piece, uint32_t triangle, point2 direction) {
    double sum = 0;
    for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++)
        sum += point_dot(chart_uv(piece, corner), direction);
    return sum / 3;
}

/* Sorts the triangles into slabs across the direction, and prices the cut after each slab. */
static void try_direction(const surface *whole, const chart *piece, point2 direction,
                          straight_cut *best) {
    double low = INFINITY, high = -INFINITY, areas[SLAB_COUNT] = {0}, costs[SLAB_COUNT] = {0};
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        low = lesser(low, centre_along(piece, i, direction));
        high = greater(high, centre_along(piece, i, direction));
    }
    if (!(high > low))
        return;
    double width = (high - low) / (SLAB_COUNT - 0.5);
    uint8_t *slabs = memory_take(piece->triangle_count, sizeof *slabs);
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        slabs[i] = (uint8_t)((centre_along(piece, i, direction) - low) / width);
        areas[slabs[i]] += whole->areas[piece->triangles[i]];
    }
    for (uint32_t corner = 0; corner < 3 * piece->triangle_count; corner++)
        if (piece->opposites[corner] != NO_CORNER)
            for (int slab = slabs[corner / 3]; slab < slabs[piece->opposites[corner] / 3]; slab++)
                costs[slab] += seam_cost(whole, piece, corner);
    free(slabs);
    double before = 0;
    for (int slab = 0; slab < SLAB_COUNT - 1; slab++) {
        before += areas[slab];
        double price = costs[slab] / lesser(before, piece->area - before);
        if (price > 0 && price < best->price)
            *best = (straight_cut){direction, low + (slab + 1) * width, price};
    }
}

/* Moves a triangle across the cut wherever that makes the seam cheaper. Both sides keep some. */
static void smooth_cut(const surface *whole, const chart *piece, bool *sides) {
    uint32_t counts[2] = {0};
    for (uint32_t i = 0; i < piece->triangle_count; i++)
        counts[sides[i]]++;
    for (uint32_t step = 0; step < SMOOTHING_SWEEPS * piece->triangle_count; step++) {
        uint32_t i = step % piece->triangle_count;
        double saving = 0;
        for (uint32_t corner = 3 * i; corner < 3 * i + 3; corner++)
            if (piece->opposites[corner] != NO_CORNER)
                saving += (sides[piece->opposites[corner] / 3] != sides[i] ? 1.0 : -1.0) *
                          seam_cost(whole, piece, corner);
        if (saving > 0 && counts[sides[i]] > 1) {
            counts[sides[i]]--;
            sides[i] = !sides[i];
            counts[sides[i]]++;
        }
    }
}

/* Turns a part's triangle numbers from the chart's into the surface's, and copies its UVs. */
static void inherit(const surface *whole, const chart *piece, chart *part, bool *taken) {
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        uint32_t within = part->triangles[i];
        for (uint32_t corner = 0; corner < 3; corner++)
            part->uvs[part->indices[3 * i + corner]] = chart_uv(piece, 3 * within + corner);
        taken[within] = true;
        part->triangles[i] = piece->triangles[within];
        part->area += whole->areas[part->triangles[i]];
    }
}

void chart_split(const surface *whole, const chart *piece, chart_list *parts) {
    straight_cut best = {.price = INFINITY};
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        double angle = M_PI * i / DIRECTION_COUNT;
        try_direction(whole, piece, (point2){cos(angle), sin(angle)}, &best);
    }
    uint32_t count = piece->triangle_count;
    bool *sides = memory_take(count, sizeof *sides), *taken = memory_take(count, sizeof *taken);
    for (uint32_t i = 0; i < count; i++)
        sides[i] = isfinite(best.price) ? centre_along(piece, i, best.direction) > best.offset
                                        : i < count / 2;
    smooth_cut(whole, piece, sides);
    cut_mesh cuts = {piece->opposites, memory_take(count, sizeof(bool[3])),
                     memory_take(count, sizeof(uint32_t))};
    for (uint32_t corner = 0; corner < 3 * count; corner++)
        cuts.joined[corner] = piece->opposites[corner] != NO_CORNER &&
                              sides[piece->opposites[corner] / 3] == sides[corner / 3];
    for (uint32_t seed = 0; seed < count; seed++) {
        if (taken[seed])
            continue;
        chart part = chart_collect(&cuts, seed);
        inherit(whole, piece, &part, taken);
        *ARRAY_PUSH(*parts) = part;
    }
    free(cuts.joined);
    free(cuts.places);
    free(sides);
    free(taken);
}
