#include "bake/creases.h"

#include "base/parallel.h"

enum { OUTSIDE, INSIDE };
/* The gap is measured at knots along each crease: this many in the length of the low-poly's
 * diagonal, within the two limits. */
enum { KNOTS_A_DIAGONAL = 128, LEAST_KNOTS = 3, MOST_KNOTS = 48 };
/* A band spreads over at most this many triangles on each side of its crease. */
enum { MOST_BAND_TRIANGLES = 128 };

/* A square edge that is rounded with radius r lies (sqrt(2) - 1) r from the high-poly. A band of r
 * then aims every ray at the rounding's axis. */
static const double WIDTH_OVER_GAP = 1 / (M_SQRT2 - 1);
/* In a narrower band than this, rays would cross before they reached the high-poly. */
static const double LEAST_WIDTH_OVER_GAP = M_SQRT2;
/* How fast a band may widen along its crease. */
static const double MOST_WIDENING = 0.5;
/* Keeps the rays of a knife edge from lying flat on their face. */
static const double LEAST_COSINE = 0.3;

typedef struct crease {
    uint32_t edge, knot_count;
    float (*widths)[2]; /* at each knot, of the bands OUTSIDE and INSIDE */
    double widest, length;
    vector ends[2];
    vector share_gradient;    /* how fast the share of the way along it grows in each direction */
    vector corner_normals[2]; /* the smoothed normals at the ends, which all creases there share */
    vector bisectors[2];      /* midway between the two faces, at the ends */
} crease;

/* The direction that both faces' rays have on the crease, `share` of the way along it. Within
 * `corner_radius` of an end, it turns to the direction that all faces have there. */
static vector direction_on(const crease *line, double share, double corner_radius) {
    int end = share > 0.5;
    double from_end = (end ? 1 - share : share) * line->length;
    vector bisector = vector_mix(line->bisectors[0], line->bisectors[1], share);
    corner_radius = lesser(corner_radius, line->length / 2);
    return from_end < corner_radius
               ? vector_mix(line->corner_normals[end], bisector, from_end / corner_radius)
               : bisector;
}

static double width_at(const crease *line, double share, int side) {
    double place = share * (line->knot_count - 1);
    uint32_t knot = (uint32_t)lesser(place, line->knot_count - 2);
    double before = line->widths[knot][side], after = line->widths[knot + 1][side];
    return before + (after - before) * (place - knot);
}

/* How the creases near a point turn one part of its ray. */
typedef struct turning {
    vector
        target; /* the sum of the creases' directions; one counts alone where the point is on it */
    double amount; /* from 0 outside all bands to 1 on a crease */
} turning;

static inline vector turned(vector normal, turning turn) {
    if (turn.amount == 0)
        return normal;
    /* With the target scaled to rise as far as the normal, the ray's slope changes evenly. */
    vector target = vector_unit(turn.target);
    target = vector_scale(target, 1 / greater(vector_dot(target, normal), LEAST_COSINE));
    return vector_unit(vector_mix(normal, target, turn.amount));
}

void creases_aim(const crease_field *field, probe *aimed) {
    uint32_t triangle = aimed->part->first_triangle + aimed->triangle;
    turning turns[2];
    for (int side = OUTSIDE; side <= INSIDE; side++)
        turns[side] = (turning){0};
    for (uint32_t i = field->firsts[triangle]; i < field->firsts[triangle + 1]; i++) {
        const crease *line = &field->creases[field->nearby[i]];
        double share = clamped(
            vector_dot(vector_minus(aimed->position, line->ends[0]), line->share_gradient), 0, 1);
        vector away =
            vector_minus(vector_mix(line->ends[0], line->ends[1], share), aimed->position);
        if (vector_dot(away, away) >= line->widest * line->widest)
            continue;
        double distance = vector_length(away);
        for (int side = OUTSIDE; side <= INSIDE; side++) {
            double width = width_at(line, share, side);
            if (distance >= width)
                continue;
            double amount = 1 - distance / width;
            turns[side].amount = greater(turns[side].amount, amount);
            turns[side].target = vector_add(turns[side].target, direction_on(line, share, width),
                                            amount / (1.000001 - amount));
        }
    }
    aimed->outside = turned(aimed->normal, turns[OUTSIDE]);
    aimed->inside = turned(aimed->normal, turns[INSIDE]);
}

static crease describe_crease(const model_pair *pair, const cage *corners, const face_mesh *faces,
                              uint32_t edge) {
    uint32_t twin = faces->twins[edge];
    const uint32_t own[2] = {edge, next_corner(edge)}, other[2] = {next_corner(twin), twin};
    crease line = {.edge = edge};
    for (int end = 0; end < 2; end++) {
        line.ends[end] = vector_load(corners->positions[own[end]]);
        line.corner_normals[end] = vector_load(corners->outward[own[end]]);
        line.bisectors[end] = vector_unit(vector_add(vector_load(faces->normals[own[end]]),
                                                     vector_load(faces->normals[other[end]]), 1));
    }
    line.length = vector_length(vector_minus(line.ends[1], line.ends[0]));
    line.share_gradient =
        vector_scale(vector_minus(line.ends[1], line.ends[0]), 1 / (line.length * line.length));
    line.knot_count = (uint32_t)clamped(KNOTS_A_DIAGONAL * line.length / pair->lows->diagonal,
                                        LEAST_KNOTS, MOST_KNOTS);
    return line;
}

static int by_value(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

/* The usual gap gets the full width. A greater one, as at a corner, gets only what it needs. */
static void set_widths(crease *line, int side, const float *gaps) {
    uint32_t count = line->knot_count;
    float sorted[MOST_KNOTS], (*widths)[2] = line->widths;
    memcpy(sorted, gaps, count * sizeof *gaps);
    qsort(sorted, count, sizeof *sorted, by_value);
    for (uint32_t i = 0; i < count; i++) {
        widths[i][side] = (float)greater(LEAST_WIDTH_OVER_GAP * gaps[i],
                                         WIDTH_OVER_GAP * lesser(gaps[i], sorted[count / 2]));
        line->widest = greater(line->widest, widths[i][side]);
    }
    float step = (float)(MOST_WIDENING * line->length / (count - 1));
    for (uint32_t i = 1; i < count; i++)
        widths[i][side] = fmaxf(widths[i][side], widths[i - 1][side] - step);
    for (uint32_t i = count - 1; i > 0; i--)
        widths[i - 1][side] = fmaxf(widths[i - 1][side], widths[i][side] - step);
}

typedef struct measuring {
    const model_pair *pair;
    crease_field *field;
} measuring;

/* Finds the high-poly at each knot, as the face of one of the crease's two edges sees it. */
static void probe_knots(const measuring *work, const crease *line, uint32_t edge,
                        high_point *found) {
    const face_mesh *faces = &work->field->faces;
    const placed_part *part = &work->pair->lows->parts.items[faces->parts[edge / 3]];
    probe probes[MOST_KNOTS];
    for (uint32_t i = 0; i < line->knot_count; i++) {
        double share = (double)i / (line->knot_count - 1);
        vector direction = vector_unit(direction_on(line, share, line->length / 3));
        probes[i] = (probe){.part = part,
                            .triangle = edge / 3 - part->first_triangle,
                            .position = vector_mix(line->ends[0], line->ends[1], share),
                            .normal = vector_load(faces->normals[edge]),
                            .outside = direction,
                            .inside = direction};
    }
    if (line->knot_count)
        layers_choose(work->pair, probes, line->knot_count, found);
    for (uint32_t i = 0; i < line->knot_count; i++)
        if (found[i].missed)
            layers_find_nearest(work->pair, &probes[i], &found[i]);
}

static void measure_crease(void *shared, size_t number) {
    const measuring *work = shared;
    crease *line = &work->field->creases[number];
    high_point found[2][MOST_KNOTS];
    probe_knots(work, line, line->edge, found[0]);
    /* A detail that only one of the faces shows, such as a bolt beside a wall, needs no band. */
    bool may_differ = work->pair->shells->count > 1;
    if (may_differ)
        probe_knots(work, line, work->field->faces.twins[line->edge], found[1]);
    float gaps[2][MOST_KNOTS] = {0};
    for (uint32_t i = 0; i < line->knot_count; i++) {
        const high_point *point = &found[0][i], *other = &found[may_differ][i];
        if (point->missed || (!other->missed && other->height < point->height))
            point = other;
        if (!point->missed && fabs(point->height) > work->pair->tolerance)
            gaps[point->height > 0 ? OUTSIDE : INSIDE][i] = (float)fabs(point->height);
    }
    set_widths(line, OUTSIDE, gaps[OUTSIDE]);
    set_widths(line, INSIDE, gaps[INSIDE]);
}

typedef struct band_triangle {
    uint32_t triangle, crease;
} band_triangle;

typedef ARRAY(band_triangle) band_triangles;

static bool band_reaches(const crease *line, const cage *corners, uint32_t edge) {
    const vector ends[2] = {vector_load(corners->positions[edge]),
                            vector_load(corners->positions[next_corner(edge)])};
    for (int end = 0; end < 2; end++)
        if (segment_distance(ends[0], ends[1], line->ends[end]) < line->widest ||
            segment_distance(line->ends[0], line->ends[1], ends[end]) < line->widest)
            return true;
    return false;
}

/* Lists the triangles of a crease's two faces that its bands reach, by a breadth-first search.
 * `visits` holds, for each triangle, 1 + the last crease that reached it. */
static void spread_band(const crease_field *field, const cage *corners, uint32_t number,
                        uint32_t *visits, band_triangles *list) {
    const crease *line = &field->creases[number];
    const face_mesh *faces = &field->faces;
    const uint32_t sides[2] = {line->edge / 3, faces->twins[line->edge] / 3};
    size_t first = list->count;
    for (int i = 0; i < 2; i++) {
        visits[sides[i]] = number + 1;
        *ARRAY_PUSH(*list) = (band_triangle){sides[i], number};
    }
    for (size_t i = first; i < list->count && list->count < first + 2 * MOST_BAND_TRIANGLES; i++) {
        uint32_t start = 3 * list->items[i].triangle;
        for (uint32_t edge = start; edge < start + 3; edge++) {
            uint32_t twin = faces->twins[edge];
            if (twin == VENEER_NONE || faces->is_crease[edge] || visits[twin / 3] == number + 1 ||
                !band_reaches(line, corners, edge))
                continue;
            visits[twin / 3] = number + 1;
            *ARRAY_PUSH(*list) = (band_triangle){twin / 3, number};
        }
    }
}

static bool list_nearby_creases(crease_field *field, const cage *corners, uint32_t crease_count,
                                veneer_error *error) {
    uint32_t triangles = field->faces.corner_count / 3;
    uint32_t *visits = memory_try(triangles, sizeof *visits, error);
    band_triangles list = {0};
    for (uint32_t i = 0; visits && i < crease_count; i++)
        if (field->creases[i].widest > 0)
            spread_band(field, corners, i, visits, &list);
    field->firsts = memory_try(triangles + 1, sizeof *field->firsts, error);
    field->nearby = memory_try(list.count, sizeof *field->nearby, error);
    bool listed = visits && field->firsts && field->nearby;
    if (listed) {
        /* A counting sort by triangle. */
        for (size_t i = 0; i < list.count; i++)
            field->firsts[list.items[i].triangle]++;
        for (uint32_t i = 1; i <= triangles; i++)
            field->firsts[i] += field->firsts[i - 1];
        for (size_t i = 0; i < list.count; i++)
            field->nearby[--field->firsts[list.items[i].triangle]] = list.items[i].crease;
    }
    free(visits);
    free(list.items);
    return listed;
}

bool creases_build(const model_pair *pair, const cage *corners, crease_field *field,
                   veneer_error *error) {
    *field = (crease_field){0};
    const face_mesh *faces = &field->faces;
    if (!faces_find(pair->lows, (uint32_t)corners->corner_count, &field->faces, error) ||
        !(field->creases = memory_try(faces->corner_count / 2, sizeof(crease), error)))
        return false;
    uint32_t count = 0;
    size_t knots = 0;
    for (uint32_t edge = 0; edge < faces->corner_count; edge++) {
        if (!faces->is_crease[edge] || faces->twins[edge] < edge)
            continue;
        crease line = describe_crease(pair, corners, faces, edge);
        /* The rim of two sheets that lie back to back has no direction midway between them. */
        if (vector_dot(line.bisectors[0], line.bisectors[1]) < 0.1 ||
            vector_dot(line.bisectors[0], vector_load(faces->normals[edge])) < 0.01)
            continue;
        field->creases[count++] = line;
        knots += line.knot_count;
    }
    if (!(field->widths = memory_try(knots, sizeof *field->widths, error)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        field->creases[i].widths =
            i ? field->creases[i - 1].widths + field->creases[i - 1].knot_count : field->widths;
    parallel_for(count, measure_crease, &(measuring){pair, field});
    return list_nearby_creases(field, corners, count, error);
}

void creases_free(crease_field *field) {
    faces_free(&field->faces);
    free(field->creases);
    free(field->widths);
    free(field->firsts);
    free(field->nearby);
    *field = (crease_field){0};
}
