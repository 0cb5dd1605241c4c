#include "bake/samples.h"

/* How many triangles a sample may pass through on its way from the texel's owner. */
enum { MOST_STEPS = 8 };

/* In texels. Samples keep this far from their island's border, so that rounding cannot carry a ray
 * off the edge of a high-poly that ends exactly there. */
static const double BORDER_INSET = 0.02;

typedef struct preparing {
    const projection *rig;
    const atlas *layout;
    const uint32_t *parts;
    laid_triangle *triangles;
} preparing;

static void flat_corners(const facet *flat, vector corners[3]) {
    for (int i = 0; i < 3; i++)
        corners[i] = (vector){flat->corners[i][0], flat->corners[i][1], 0};
}

static void prepare_range(void *shared, size_t first, size_t end) {
    const preparing *work = shared;
    for (size_t index = first; index < end; index++) {
        laid_triangle *made = &work->triangles[index];
        const facet *flat = made->flat = &work->layout->facets[index];
        made->part = work->parts[flat->part];
        made->is_on_map = facet_least(flat, 0) >= 0 && facet_most(flat, 0) <= work->layout->width &&
                          facet_least(flat, 1) >= 0 && facet_most(flat, 1) <= work->layout->height;
        const placed_part *part = &work->rig->lows.parts.items[made->part];
        vector corners[3], gradients[3];
        flat_corners(flat, corners);
        triangle_gradients(corners, gradients);
        part_corners(part, flat->triangle, corners);
        for (size_t i = 0; i < 3; i++) {
            made->gradients[0][i] = gradients[i].x;
            made->gradients[1][i] = gradients[i].y;
            uint32_t vertex = part->triangles->indices[3 * (size_t)flat->triangle + i];
            memcpy(made->normals[i], part->normals[vertex], sizeof made->normals[i]);
            vector_store(part_tangent_to_world(part, flat->tangents[TANGENTS_AUTO][i]),
                         made->tangents[i]);
            made->handedness += flat->tangents[TANGENTS_AUTO][i][3];
        }
        made->handedness = (made->handedness < 0) != part->mirrored ? -1 : 1;
        for (int side = 0; side < 2; side++)
            made->steps[side] = triangle_point(corners, made->gradients[side]);
    }
}

laid_triangle *samples_prepare(const projection *rig, const atlas *layout, const uint32_t *parts,
                               veneer_error *error) {
    laid_triangle *triangles = memory_try(layout->facet_count, sizeof *triangles, error);
    if (!triangles)
        return NULL;
    mesh_for_ranges(layout->facet_count, prepare_range,
                    &(preparing){rig, layout, parts, triangles});
    for (size_t i = 0; i < layout->edges.count; i++) {
        const shared_edge *edge = &layout->edges.items[i];
        laid_triangle *sides[2] = {&triangles[edge->facets[0]], &triangles[edge->facets[1]]};
        if (edge->cut || edge->hard || sides[0]->flat->mirrored != sides[1]->flat->mirrored)
            continue;
        for (int side = 0; side < 2; side++)
            sides[side]->neighbours[3 - edge->ends[side][0] - edge->ends[side][1]] = sides[!side];
    }
    return triangles;
}

/* No two samples share a row or a column. Four make a rotated grid, in which every second sample is
 * opposite the first, and any other number makes a rank-1 lattice. */
void sample_offset(int sample, int count, double offset[2]) {
    static const double rotated_grid[4][2] = {
        {-0.375, 0.125}, {-0.125, -0.375}, {0.375, -0.125}, {0.125, 0.375}};
    const double golden_ratio = 0.6180339887;
    offset[0] = count == 4 ? rotated_grid[sample][0] : (sample + 0.5) / count - 0.5;
    offset[1] = count == 4 ? rotated_grid[sample][1]
                           : remainder((sample - (count - 1) / 2.0) * golden_ratio, 1);
}

/* How much a corner's weight can change between a texel's centre and its border. */
static double half_span(const laid_triangle *triangle, int corner) {
    return (fabs(triangle->gradients[0][corner]) + fabs(triangle->gradients[1][corner])) / 2;
}

texel_place samples_locate(const atlas *layout, const laid_triangle *owner, int x, int y) {
    texel_place place = {.owner = owner, .is_within = true};
    if (owner->is_on_map) {
        place.centre[0] = x + 0.5;
        place.centre[1] = y + 0.5;
    } else {
        atlas_place(layout, owner->flat, x, y, place.centre);
    }
    facet_weights(owner->flat, place.centre[0], place.centre[1], place.weights);
    for (int i = 0; i < 3; i++)
        place.is_within &= place.weights[i] >= half_span(owner, i);
    return place;
}

/* The neighbour that lies toward a point outside the triangle, or NULL. */
static const laid_triangle *step_toward(const laid_triangle *from, const double weights[3]) {
    const laid_triangle *next = NULL;
    double least = 0;
    for (int i = 0; i < 3; i++) {
        if (from->neighbours[i] && weights[i] < least) {
            least = weights[i];
            next = from->neighbours[i];
        }
    }
    return next;
}

/* Finds the triangle of the island that holds the target, or else the nearest one on the way. */
static const laid_triangle *walk_to(const laid_triangle *from, vector target, double weights[3]) {
    const laid_triangle *path[MOST_STEPS], *nearest = from;
    int length = 0;
    for (; from && length < MOST_STEPS; from = step_toward(from, weights)) {
        facet_weights(from->flat, target.x, target.y, weights);
        if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0)
            return from;
        path[length++] = from;
    }
    double least = INFINITY;
    for (int i = 0; i < length; i++) {
        vector corners[3];
        double limited[3];
        flat_corners(path[i]->flat, corners);
        double distance = triangle_nearest(corners, target, limited);
        if (distance < least) {
            least = distance;
            nearest = path[i];
            memcpy(weights, limited, sizeof limited);
        }
    }
    return nearest;
}

/* Moves a point that is on the island's border a little way inside. It never moves far, even along
 * a sliver, where a small change of the weights would carry it many texels. */
static void keep_off_border(const laid_triangle *on, double weights[3]) {
    for (int edge = 0; edge < 3; edge++) {
        if (weights[edge] > 0 &&
            (on->neighbours[edge] || weights[edge] >= BORDER_INSET * half_span(on, edge)))
            continue;
        /* First toward the middle, which leaves any corner. */
        vector corners[3];
        flat_corners(on->flat, corners);
        const double to_middle[3] = {1.0 / 3 - weights[0], 1.0 / 3 - weights[1],
                                     1.0 / 3 - weights[2]};
        double share =
            BORDER_INSET / (BORDER_INSET + vector_length(triangle_point(corners, to_middle)));
        /* Then straight away from the edge, by at most half the way to another. */
        vector inward = vector_unit((vector){on->gradients[0][edge], on->gradients[1][edge], 0});
        double rates[3], step = BORDER_INSET;
        for (int i = 0; i < 3; i++) {
            weights[i] += share * to_middle[i];
            rates[i] = on->gradients[0][i] * inward.x + on->gradients[1][i] * inward.y;
            step = rates[i] < 0 ? lesser(step, weights[i] / -rates[i] / 2) : step;
        }
        for (int i = 0; i < 3; i++)
            weights[i] += step * rates[i];
    }
}

const laid_triangle *samples_point(const texel_place *place, const double offset[2],
                                   low_point *point) {
    const laid_triangle *on = place->owner;
    double *weights = point->weights;
    for (int i = 0; i < 3; i++)
        weights[i] =
            place->weights[i] + offset[0] * on->gradients[0][i] + offset[1] * on->gradients[1][i];
    if (!place->is_within) {
        if (weights[0] <= 0 || weights[1] <= 0 || weights[2] <= 0)
            on =
                walk_to(on, (vector){place->centre[0] + offset[0], place->centre[1] + offset[1], 0},
                        weights);
        keep_off_border(on, weights);
    }
    point->part = on->part;
    point->triangle = on->flat->triangle;
    return on;
}

frame samples_frame(const laid_triangle *triangle, const double weights[3]) {
    frame made = {.tangent = weights_blend(weights, triangle->tangents),
                  .normal = weights_blend(weights, triangle->normals)};
    made.bitangent = vector_scale(vector_cross(made.normal, made.tangent), triangle->handedness);
    return made;
}
