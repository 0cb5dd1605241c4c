#include "unwrap/outline.h"

#include <assert.h>

/* Of the narrowest slit: the tangent of about 6 degrees. */
static const double LEAST_OPENING = 0.1;

segment_list outline_segments(const chart *piece) {
    segment_list outline = {0};
    for (uint32_t corner = 0; corner < 3 * piece->triangle_count; corner++)
        if (piece->opposites[corner] == NO_CORNER)
            *ARRAY_PUSH(outline) =
                (segment){chart_uv(piece, corner), chart_uv(piece, corner_next(corner))};
    return outline;
}

/* Whether the outline turns back on itself after this edge, with the chart all around the turn. */
static bool is_tip_of_slit(const chart *piece, uint32_t corner, uint32_t next) {
    point2 tip = chart_uv(piece, next);
    point2 back = point_between(tip, chart_uv(piece, corner));
    point2 on = point_between(tip, chart_uv(piece, corner_next(next)));
    if (fabs(point_cross(back, on)) > LEAST_OPENING * point_dot(back, on))
        return false;
    /* The tip of a sharp spike looks the same, but none of its triangles reach behind it. */
    for (uint32_t at = corner_next(corner); at != next; at = corner_next(piece->opposites[at]))
        if (point_dot(back, point_between(tip, chart_uv(piece, corner_next(at)))) < 0)
            return true;
    return false;
}

/* The number of times that a point is covered is the outline's winding number there. So loops that
 * do not cross cover nothing twice if only one of them runs counter-clockwise. */
static bool has_sound_loops(const chart *piece) {
    uint32_t corner_count = 3 * piece->triangle_count, outer_count = 0;
    bool *visited = memory_take(corner_count, sizeof *visited), slit = false;
    for (uint32_t first = 0; first < corner_count; first++) {
        if (piece->opposites[first] != NO_CORNER || visited[first])
            continue;
        double area = 0;
        point2 origin = chart_uv(piece, first);
        for (uint32_t corner = first, next; !visited[corner]; corner = next) {
            visited[corner] = true;
            next = chart_next_on_outline(piece, corner);
            area += point_cross(point_between(origin, chart_uv(piece, corner)),
                                point_between(origin, chart_uv(piece, next)));
            slit |= is_tip_of_slit(piece, corner, next);
        }
        outer_count += area >= 0;
    }
    free(visited);
    return outer_count == 1 && !slit;
}

static double left_of(const segment *line) {
    return lesser(line->from.x, line->to.x);
}

static int compare_lefts(const void *a, const void *b) {
    return (left_of(a) > left_of(b)) - (left_of(a) < left_of(b));
}

static bool straddles(const segment *line, const segment *other) {
    point2 along = point_between(line->from, line->to);
    return point_cross(along, point_between(line->from, other->from)) *
               point_cross(along, point_between(line->from, other->to)) <=
           0;
}

static bool is_same_point(point2 a, point2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool segments_cross(const segment *a, const segment *b) {
    return lesser(a->from.y, a->to.y) <= greater(b->from.y, b->to.y) &&
           lesser(b->from.y, b->to.y) <= greater(a->from.y, a->to.y) &&
           !is_same_point(a->to, b->from) && !is_same_point(a->from, b->to) && straddles(a, b) &&
           straddles(b, a);
}

bool outline_overlaps(const chart *piece) {
    if (!has_sound_loops(piece))
        return true;
    segment_list outline = outline_segments(piece);
    assert(outline.items); /* since it has a loop */
    qsort(outline.items, outline.count, sizeof *outline.items, compare_lefts);
    const segment *end = outline.items + outline.count;
    bool crossed = false;
    for (const segment *a = outline.items; a < end && !crossed; a++) {
        double right = greater(a->from.x, a->to.x);
        for (const segment *b = a + 1; b < end && left_of(b) <= right && !crossed; b++)
            crossed = segments_cross(a, b);
    }
    free(outline.items);
    return crossed;
}

static int compare_points(const void *first, const void *second) {
    const point2 *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/* Andrew's monotone chain, 1979. `hull` has room for twice `count` points, and ends with its first
 * point again. Returns its number of edges. */
static size_t wrap_points(point2 *points, size_t count, point2 *hull) {
    qsort(points, count, sizeof *points, compare_points);
    size_t size = 0, kept = 1;
    for (size_t step = 0; step < 2 * count - 1; step++) {
        point2 next = points[step < count ? step : 2 * count - 2 - step];
        if (step == count)
            kept = size;
        while (size > kept && point_cross(point_between(hull[size - 2], hull[size - 1]),
                                          point_between(hull[size - 2], next)) <= 0)
            size--;
        hull[size++] = next;
    }
    return size - 1;
}

hull_shape outline_hull(const segment_list *outline) {
    point2 *points = memory_take(outline->count, 3 * sizeof *points);
    point2 *hull = points + outline->count;
    for (size_t i = 0; i < outline->count; i++)
        points[i] = outline->items[i].from;
    size_t count = wrap_points(points, outline->count, hull);
    hull_shape shape = {.box_area = INFINITY, .box_direction = {1, 0}};
    /* The smallest rectangle has a side along an edge of the hull. */
    for (size_t edge = 0; edge < count; edge++) {
        point2 along = point_between(hull[edge], hull[edge + 1]), direction = point_unit(along);
        shape.area += point_cross(point_between(hull[0], hull[edge]), along) / 2;
        double left = 0, right = 0, height = 0;
        for (size_t i = 0; i < count; i++) {
            point2 at = point_rotate_back(point_between(hull[edge], hull[i]), direction);
            left = lesser(left, at.x);
            right = greater(right, at.x);
            height = greater(height, at.y);
        }
        if ((right - left) * height < shape.box_area) {
            shape.box_area = (right - left) * height;
            shape.box_direction =
                right - left >= height ? direction : (point2){-direction.y, direction.x};
        }
    }
    free(points);
    return shape;
}
