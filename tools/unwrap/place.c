/* Each rotation sinks to its lowest free spot. The one that wins lies low, and has much of its
 * outline close to its neighbours, so that it traps little space. */
#include "unwrap/place.h"

enum { FREE_ROTATIONS = 16, RIGHT_ANGLES = 4 };

/* These two are in the chart's size, which is the root of its area. */
static const double CONTACT_REWARD = 3; /* the height that contact all around is worth */
static const double CONTACT_REACH = 0.06;
static const double LEAST_REACH_CELLS = 2;
static const double MOST_LIKELY_CONTACT = 0.7; /* limits the search for each rotation */

/* The share of the outline that has a filled cell, or the grid's edge, just outside it. */
static double measure_contact(const grid *cells, const segment_list *outline,
                              const placement *where, double reach) {
    double touching = 0, total = 0;
    for (const segment *edge = outline->items; edge < outline->items + outline->count; edge++) {
        point2 from = point_add(point_rotate(edge->from, where->transform), where->offset, 1);
        point2 along = point_rotate(point_between(edge->from, edge->to), where->transform);
        double length = point_length(along);
        point2 outside = point_add(from, point_rotate(point_unit(along), (point2){0, -1}), reach);
        int steps = 1 + (int)(length / reach);
        for (int step = 0; step < steps; step++)
            if (!grid_is_free(cells, point_add(outside, along, (step + 0.5) / steps)))
                touching += length / steps;
        total += length;
    }
    return total > 0 ? touching / total : 0;
}

bool place_outline(grid *cells, stencil *scratch, const placement_desc *desc, placement *chosen) {
    double size = desc->scale * sqrt(desc->area), reward = CONTACT_REWARD * size, lowest = INFINITY;
    double reach = desc->margin + LEAST_REACH_CELLS + CONTACT_REACH * size;
    int rotation_count = desc->turns_freely ? FREE_ROTATIONS : RIGHT_ANGLES;
    for (int i = 0; i < rotation_count; i++) {
        double angle = 2 * M_PI * i / rotation_count;
        point2 turn = {desc->scale * cos(angle), desc->scale * sin(angle)};
        placement tried = {.transform = point_rotate_back(turn, desc->direction)};
        if (!stencil_draw(scratch, desc->outline, tried.transform, desc->margin, cells->side))
            continue;
        double last_row = lowest - scratch->mean_row + MOST_LIKELY_CONTACT * reward;
        if (!grid_find(cells, scratch, desc->first_row, (int)lesser(cells->side, last_row),
                       &tried.spot))
            continue;
        tried.offset = point_add(scratch->offset, (point2){tried.spot.x, tried.spot.y}, 1);
        double height = tried.spot.y + scratch->mean_row -
                        reward * measure_contact(cells, desc->outline, &tried, reach);
        if (height < lowest) {
            lowest = height;
            *chosen = tried;
        }
    }
    if (isinf(lowest))
        return false;
    stencil_draw(scratch, desc->outline, chosen->transform, desc->margin, cells->side);
    grid_fill(cells, scratch, chosen->spot);
    return true;
}
