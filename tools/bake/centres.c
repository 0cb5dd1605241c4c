#include "bake/centres.h"

/* The most that the normal's rate of change may change over a smooth texel, in radians. The normal
 * at the centre then differs from the mean of the samples by about one step of an 8-bit map at
 * most. The difference is only that the mean is more blurred. */
static const double MOST_BEND = 0.06;
/* With fewer texels for each triangle of the high-poly, hardly any texel is smooth. */
static const double LEAST_TEXELS_A_TRIANGLE = 1;

enum { PACKET_SIDE = 4 };

bool centres_can_serve(const bake_desc *desc, bool reads_material) {
    const projection *rig = desc->rig;
    if ((double)desc->layout->covered < LEAST_TEXELS_A_TRIANGLE * rig->highs.triangle_count)
        return false;
    /* Textures are filtered over the texel, but a plugin or vertex colours may change within it. */
    bool has_colors = false;
    for (size_t i = 0; reads_material && !has_colors && i < rig->highs.parts.count; i++)
        has_colors = rig->highs.parts.items[i].triangles->colors != NULL;
    return !reads_material || !(desc->shader.evaluate || has_colors);
}

/* Whether two hits lie on one triangle, or on two that share a vertex. No hard edge or groove can
 * then lie between them. */
static inline bool are_joined(const high_point *first, const high_point *second) {
    const ray_hit *a = &first->hit, *b = &second->hit;
    if (second->missed || a->part != b->part || first->behind != second->behind)
        return false;
    if (a->triangle == b->triangle)
        return true;
    const uint32_t *indices = a->part->triangles->indices;
    const uint32_t *own = indices + 3 * (size_t)a->triangle;
    const uint32_t *other = indices + 3 * (size_t)b->triangle;
    bool shares = false;
    for (int i = 0; i < 3; i++)
        shares |= (own[i] == other[0]) | (own[i] == other[1]) | (own[i] == other[2]);
    return shares;
}

static inline bool continues_to(const centre *at, const centre *beside) {
    return beside->place.owner &&
           beside->place.owner->flat->island == at->place.owner->flat->island &&
           are_joined(&at->found, &beside->found);
}

static bool is_smooth_between(const centre *before, const centre *at, const centre *after) {
    if (!continues_to(at, before) || !continues_to(at, after))
        return false;
    vector bend =
        vector_add(vector_add(before->found.normal, after->found.normal, 1), at->found.normal, -2);
    return vector_dot(bend, bend) < MOST_BEND * MOST_BEND;
}

static uint32_t shell_at(const projection *rig, const centre *at) {
    if (!at->place.owner || at->found.missed)
        return VENEER_NONE;
    return shell_number(&rig->shells, at->found.hit.part, at->found.hit.triangle);
}

/* Whether the texel shows a narrow shell or a narrow gap, over a shell that lies on both sides. */
static bool is_speck_between(const projection *rig, const centre *before, const centre *at,
                             const centre *after) {
    uint32_t around = shell_at(rig, before);
    return around != VENEER_NONE && around != shell_at(rig, at) && around == shell_at(rig, after);
}

/* Centres whose rays are traced together. */
typedef struct batch {
    size_t count;
    centre *centres[RAY_BATCH];
    low_point points[RAY_BATCH];
} batch;

static void trace_batch(const projection *rig, batch *waiting) {
    high_point found[RAY_BATCH];
    project_points(rig, waiting->points, waiting->count, found);
    for (size_t i = 0; i < waiting->count; i++) {
        waiting->centres[i]->point = waiting->points[i];
        waiting->centres[i]->found = found[i];
    }
    waiting->count = 0;
}

static void trace_grid(const bake_desc *desc, const laid_triangle *triangles, int left, int top,
                       centre_grid *grid) {
    const atlas *layout = desc->layout;
    batch waiting;
    waiting.count = 0;
    /* In bands, so that each packet of rays is a square. */
    for (int band = 0; band < CENTRES_SIDE; band += PACKET_SIDE) {
        for (int i = 0; i < PACKET_SIDE * CENTRES_SIDE; i++) {
            int column = i / PACKET_SIDE, row = band + i % PACKET_SIDE;
            int x = left + column - 1, y = top + row - 1;
            bool is_on_map = x >= 0 && x < layout->width && y >= 0 && y < layout->height;
            const facet *owner = is_on_map ? atlas_owner(layout, x, y) : NULL;
            centre *at = &grid->rows[row][column];
            at->place.owner = NULL;
            at->is_smooth = false;
            if (!owner)
                continue;
            at->place = samples_locate(layout, &triangles[owner - layout->facets], x, y);
            samples_point(&at->place, (const double[2]){0, 0}, &waiting.points[waiting.count]);
            waiting.centres[waiting.count++] = at;
            if (waiting.count == RAY_BATCH)
                trace_batch(desc->rig, &waiting);
        }
    }
    trace_batch(desc->rig, &waiting);
}

/* A wire can run between two rows of centres. It must then cross the block's diagonal, so the
 * smooth texels there are tested with all their samples. */
static bool diagonal_hides_detail(const bake_desc *desc, const centre_grid *grid) {
    for (int step = 1; step <= BLOCK_SIDE;) {
        const centre *tested[RAY_BATCH];
        low_point points[RAY_BATCH];
        high_point found[RAY_BATCH];
        size_t count = 0;
        for (; step <= BLOCK_SIDE && count + BAKE_DEFAULT_SAMPLES <= RAY_BATCH; step++) {
            const centre *at = &grid->rows[step][step];
            for (int sample = 0; at->is_smooth && sample < BAKE_DEFAULT_SAMPLES; sample++) {
                double offset[2];
                sample_offset(sample, BAKE_DEFAULT_SAMPLES, offset);
                samples_point(&at->place, offset, &points[count]);
                tested[count++] = at;
            }
        }
        project_points(desc->rig, points, count, found);
        for (size_t i = 0; i < count; i++)
            if (!are_joined(&tested[i]->found, &found[i]))
                return true;
    }
    return false;
}

static bool holds_centre(const texel_place *place) {
    return place->weights[0] > 0 && place->weights[1] > 0 && place->weights[2] > 0;
}

bool centres_trace(const bake_desc *desc, const laid_triangle *triangles, int left, int top,
                   centre_grid *grid) {
    trace_grid(desc, triangles, left, top, grid);
    for (int row = 1; row <= BLOCK_SIDE; row++) {
        for (int column = 1; column <= BLOCK_SIDE; column++) {
            centre *at = &grid->rows[row][column];
            const centre *above = &grid->rows[row - 1][column];
            const centre *below = &grid->rows[row + 1][column];
            if (!at->place.owner)
                continue;
            at->is_smooth = !at->found.missed && holds_centre(&at->place) &&
                            is_smooth_between(at - 1, at, at + 1) &&
                            is_smooth_between(above, at, below);
            if (!at->is_smooth && (is_speck_between(desc->rig, at - 1, at, at + 1) ||
                                   is_speck_between(desc->rig, above, at, below)))
                return false;
        }
    }
    return !diagonal_hides_detail(desc, grid);
}
