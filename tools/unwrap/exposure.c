/* Draws the mesh into small depth buffers from all around, and counts the views in which each
 * vertex is in front (Sheffer and Hart, "Seamster: Inconspicuous Low-Distortion Texture Seam
 * Layout", 2002). */
#include "unwrap/exposure.h"

#include "base/box.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "mesh/vector.h"
#include "unwrap/point.h"

#include <stdatomic.h>

enum { VIEW_COUNT = 24, SIDE = 128, VOTES_FROM_ABOVE = 3, VOTES_FROM_BELOW = 2 };

static const double GOLDEN_ANGLE = 2.399963229728653;
static const double DEPTH_BIAS_PIXELS = 1.5;

typedef struct survey {
    const mesh *triangles;
    vector centre;
    double pixels_per_unit;
    _Atomic uint8_t *votes; /* for each vertex */
} survey;

typedef struct depth_view {
    vector axes[3];           /* right, up and toward the eye, scaled to pixels */
    float depths[SIDE][SIDE]; /* larger is nearer, and 0 is empty */
} depth_view;

static vector to_pixels(const survey *work, const depth_view *view, uint32_t vertex) {
    vector offset = vector_minus(vector_load(work->triangles->positions[vertex]), work->centre);
    return (vector){vector_dot(offset, view->axes[0]) + SIDE / 2.0,
                    vector_dot(offset, view->axes[1]) + SIDE / 2.0,
                    vector_dot(offset, view->axes[2]) + SIDE / 2.0};
}

/* Pixels are sampled at whole coordinates. */
static void draw_triangle(depth_view *view, vector a, vector b, vector c) {
    int left = (int)lesser(a.x, lesser(b.x, c.x)) + 1, right = (int)greater(a.x, greater(b.x, c.x));
    int low = (int)lesser(a.y, lesser(b.y, c.y)) + 1, high = (int)greater(a.y, greater(b.y, c.y));
    point2 to_b = {b.x - a.x, b.y - a.y}, to_c = {c.x - a.x, c.y - a.y};
    double area = point_cross(to_b, to_c);
    if (left > right || low > high || area == 0)
        return;
    to_b = point_scale(to_b, 1 / area);
    to_c = point_scale(to_c, 1 / area);
    for (int y = low; y <= high; y++) {
        for (int x = left; x <= right; x++) {
            point2 offset = {x - a.x, y - a.y};
            double of_b = point_cross(offset, to_c), of_c = point_cross(to_b, offset);
            if (lesser(lesser(of_b, of_c), 1 - of_b - of_c) >= 0)
                view->depths[y][x] = (float)greater(view->depths[y][x],
                                                    a.z + of_b * (b.z - a.z) + of_c * (c.z - a.z));
        }
    }
}

static void look(void *shared, size_t index) {
    const survey *work = shared;
    const mesh *triangles = work->triangles;
    double height = 1 - (2.0 * (double)index + 1) / VIEW_COUNT, turn = GOLDEN_ANGLE * (double)index;
    double radius = sqrt(1 - height * height);
    vector toward_eye = {radius * cos(turn), height, radius * sin(turn)};
    vector right = {-sin(turn), 0, cos(turn)};
    depth_view *view = memory_take(1, sizeof *view);
    view->axes[0] = vector_scale(right, work->pixels_per_unit);
    view->axes[1] = vector_cross(toward_eye, view->axes[0]);
    view->axes[2] = vector_scale(toward_eye, work->pixels_per_unit);
    float(*pixels)[3] = memory_take(triangles->vertex_count, sizeof *pixels);
    for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++)
        vector_store(to_pixels(work, view, vertex), pixels[vertex]);
    for (const uint32_t *corners = triangles->indices;
         corners < triangles->indices + triangles->index_count; corners += 3)
        draw_triangle(view, vector_load(pixels[corners[0]]), vector_load(pixels[corners[1]]),
                      vector_load(pixels[corners[2]]));
    for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++) {
        vector at = vector_load(pixels[vertex]);
        if (at.z + DEPTH_BIAS_PIXELS >= view->depths[(int)(at.y + 0.5)][(int)(at.x + 0.5)])
            work->votes[vertex] += height > 0 ? VOTES_FROM_ABOVE : VOTES_FROM_BELOW;
    }
    free(pixels);
    free(view);
}

float *exposure_measure(const mesh *triangles, veneer_error *error) {
    box bounds = BOX_EMPTY;
    for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++)
        box_include(&bounds, triangles->positions[vertex], triangles->positions[vertex]);
    vector diagonal = vector_between(bounds.low, bounds.high);
    double length = vector_length(diagonal);
    survey work = {.triangles = triangles,
                   .centre = vector_add(vector_load(bounds.low), diagonal, 0.5),
                   .pixels_per_unit = length > 0 ? (SIDE - 2) / length : 0,
                   .votes = memory_try(triangles->vertex_count, sizeof *work.votes, error)};
    float *exposures =
        work.votes ? memory_try(triangles->vertex_count, sizeof *exposures, error) : NULL;
    parallel_for(exposures ? VIEW_COUNT : 0, look, &work);
    /* An open surface is seen by half of the views. */
    float open_votes = VIEW_COUNT * (VOTES_FROM_ABOVE + VOTES_FROM_BELOW) / 4.0f;
    for (uint32_t vertex = 0; exposures && vertex < triangles->vertex_count; vertex++)
        exposures[vertex] = (float)work.votes[vertex] / open_votes;
    free((void *)work.votes);
    return exposures;
}
