#include "export/layout.h"

/* A fault is ignored if it touches less of the surface than this. */
static const double MAX_FAULTY_SHARE = 0.002;
/* A face has collapsed if one of a probe's sites spans less of the UV square than this. A map of
 * 8192 texels would give the whole mesh under 128 by 128 of them at that density. */
static const double MIN_SITE_UV_AREA = 1.0 / (8192.0 * 64 * 8192 * 64);
/* How far outside the unit square a UV may lie, and how far inside a triangle it must, as weights.
 */
static const float UV_TOLERANCE = 1e-3f, MIN_INSIDE_WEIGHT = 1e-3f;

enum { GRID_SIDE = 64, NO_POINT = -1 };

/* One of the probes' points in UV space, and another triangle that lies there too. */
typedef struct uv_point {
    uint32_t member, index;
    float place[2];
    int next; /* in its cell, while it has no other triangle */
    bool has_other;
    uint32_t other_member, other_triangle;
    float other_weights[3];
} uv_point;

typedef struct point_grid {
    ARRAY(uv_point) points;
    int first[GRID_SIDE][GRID_SIDE];
    size_t unmatched_count;
} point_grid;

static int cell_of(float place) {
    return (int)clamp_to(place * GRID_SIDE, GRID_SIDE - 1);
}

static layout_fault add_points(point_grid *grid, const layout_member *members, uint32_t member) {
    const probe *points = members[member].points;
    size_t collapsed = 0, outside = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        uv_point *point = ARRAY_PUSH(grid->points);
        *point = (uv_point){.member = member, .index = i};
        layout_place(members[member].triangles, points->triangles[i], points->weights[i],
                     point->place);
        const vertex_values *steps = points->sites[i].steps;
        collapsed +=
            fabs(layout_cross((float[2]){0}, steps[0].uvs[0], steps[1].uvs[0])) < MIN_SITE_UV_AREA;
        outside += fmaxf(fabsf(point->place[0] - 0.5f), fabsf(point->place[1] - 0.5f)) >
                   0.5f + UV_TOLERANCE;
        int *first = &grid->first[cell_of(point->place[1])][cell_of(point->place[0])];
        point->next = *first;
        *first = (int)grid->points.count - 1;
        grid->unmatched_count++;
    }
    double allowed = MAX_FAULTY_SHARE * (double)points->count;
    return (double)outside > allowed     ? LAYOUT_TILING
           : (double)collapsed > allowed ? LAYOUT_COLLAPSED
                                         : LAYOUT_SOUND;
}

static bool find_weights(float corners[3][2], const float place[2], float weights[3]) {
    double whole = layout_cross(corners[0], corners[1], corners[2]);
    for (int i = 0; i < 3; i++) {
        weights[i] =
            (float)(layout_cross(place, corners[(i + 1) % 3], corners[(i + 2) % 3]) / whole);
        if (weights[i] < MIN_INSIDE_WEIGHT)
            return false;
    }
    return true;
}

static void cover_points(point_grid *grid, const layout_member *members, uint32_t member,
                         uint32_t triangle) {
    float corners[3][2];
    layout_corners(members[member].triangles, triangle, corners);
    if (layout_cross(corners[0], corners[1], corners[2]) == 0)
        return;
    int low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = cell_of(fminf(corners[0][axis], fminf(corners[1][axis], corners[2][axis])));
        high[axis] = cell_of(fmaxf(corners[0][axis], fmaxf(corners[1][axis], corners[2][axis])));
    }
    for (int y = low[1]; y <= high[1]; y++) {
        for (int x = low[0]; x <= high[0]; x++) {
            for (int *link = &grid->first[y][x]; *link != NO_POINT;) {
                uv_point *point = &grid->points.items[*link];
                bool is_own = point->member == member &&
                              members[member].points->triangles[point->index] == triangle;
                if (is_own || !find_weights(corners, point->place, point->other_weights)) {
                    link = &point->next;
                    continue;
                }
                point->has_other = true;
                point->other_member = member;
                point->other_triangle = triangle;
                *link = point->next;
                grid->unmatched_count--;
            }
        }
    }
}

/* Adds to each member's count the points where this member's triangles look different. */
static bool count_conflicts(const look_reader *reader, const point_grid *grid,
                            const layout_member *members, uint32_t other, size_t *conflicts,
                            veneer_error *error) {
    ARRAY(site) sites = {0};
    ARRAY(const uv_point *) covered = {0};
    for (const uv_point *point = grid->points.items;
         point < grid->points.items + grid->points.count; point++) {
        if (!point->has_other || point->other_member != other)
            continue;
        *ARRAY_PUSH(covered) = point;
        *ARRAY_PUSH(sites) = probe_site(members[other].points, members[other].triangles,
                                        point->other_triangle, point->other_weights);
    }
    look *looks = sites.count ? looks_at_sites(reader, members[other].object, sites.items,
                                               sites.count, NULL, error)
                              : NULL;
    for (size_t i = 0; looks && i < covered.count; i++) {
        const uv_point *point = covered.items[i];
        conflicts[point->member] +=
            looks_differ(&looks[i], &members[point->member].looks[point->index], 2);
    }
    bool done = looks || !sites.count;
    free(looks);
    free(sites.items);
    free((void *)covered.items);
    return done;
}

bool layout_check(const look_reader *reader, const layout_member *members, size_t count,
                  layout_fault *fault, veneer_error *error) {
    point_grid *grid = memory_take(1, sizeof *grid);
    memset(grid->first, NO_POINT, sizeof grid->first);
    *fault = LAYOUT_SOUND;
    for (uint32_t i = 0; i < count && !*fault; i++)
        *fault = members[i].triangles->uvs[0] ? add_points(grid, members, i) : LAYOUT_MISSING;
    for (uint32_t i = 0; i < count && !*fault; i++)
        for (uint32_t k = 0; k < members[i].triangles->index_count / 3 && grid->unmatched_count;
             k++)
            cover_points(grid, members, i, k);

    size_t *conflicts = memory_take(count, sizeof *conflicts);
    bool done = true;
    for (uint32_t i = 0; done && i < count && !*fault; i++) {
        done = count_conflicts(reader, grid, members, i, conflicts, error);
        for (size_t k = 0; k < count; k++)
            if ((double)conflicts[k] > MAX_FAULTY_SHARE * (double)members[k].points->count)
                *fault = LAYOUT_OVERLAPPING;
    }
    free(conflicts);
    free(grid->points.items);
    free(grid);
    return done;
}
