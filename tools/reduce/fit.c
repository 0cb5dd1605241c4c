/* Alternates matching the samples with the low-poly and moving its vertices toward them, as in
 * Hoppe and others, "Mesh Optimization", 1993. A simplified mesh has its vertices on the surface
 * and its faces under every bulge. After fitting, the faces pass through the surface instead.
 *
 * Distances are measured along the triangles' normals, so vertices slide freely toward ridges. The
 * least squares are reweighted to minimise the mean distance, which a few stray samples cannot pull
 * far. */
#include "reduce/fit.h"

#include "reduce/flips.h"
#include "reduce/nearest.h"
#include "reduce/quadric.h"

static const int ROUND_COUNT = 8;
static const int SWEEP_COUNT = 2;            /* over the vertices, in a round */
static const double DAMPING = 0.002;         /* holds a vertex where the round found it */
static const double LEAST_TURN_COSINE = 0.8; /* of a triangle, in a round */
static const double LEAST_ROUNDNESS = 0.1;
static const double ROUNDNESS_KEPT = 0.9; /* by a triangle that is thinner than that already */
static const double PRIOR = 0.3; /* the weight of staying put, in samples, for each triangle */

/* A vertex this many mean distances off the surface is pulled back as strongly as by one sample. */
static const double TETHER_SLACK = 4;
static const double TETHER_SPACINGS = 1.2; /* between samples, within which there is no pull */
static const double MOST_PULL = 16;        /* in samples */

/* A triangle's samples, summed into the normal equations for the heights of its corners over its
 * present plane. */
typedef struct plane_fit {
    vector normal;
    double products[3][3], heights[3];
} plane_fit;

/* The sample that is nearest to a vertex, among those of its triangles. */
typedef struct tether {
    const sample *nearest; /* or NULL */
    double square;         /* of its distance */
} tether;

typedef struct fitting {
    mesh *low;
    uint32_t *opposites;
    vertex_fans fans;
    plane_fit *planes;
    tether *tethers;
    double mean_distance, sample_spacing;
    float (*origins)[3]; /* where the round found each vertex */
} fitting;

static double mean_distance(const sample_list *samples) {
    double sum = 0;
    for (uint32_t i = 0; i < samples->count; i++)
        sum += samples->items[i].distance;
    return sum / samples->count;
}

static void tie_tethers(const fitting *work, const sample *own) {
    const uint32_t *vertices = work->low->indices + 3 * (size_t)own->triangle;
    for (int i = 0; i < 3; i++) {
        vector away = vector_between(own->position, work->low->positions[vertices[i]]);
        tether *tied = &work->tethers[vertices[i]];
        if (!tied->nearest || vector_dot(away, away) < tied->square)
            *tied = (tether){own, vector_dot(away, away)};
    }
}

static void sum_samples(fitting *work, const sample_list *samples) {
    const mesh *low = work->low;
    for (uint32_t triangle = 0; triangle < low->index_count / 3; triangle++)
        work->planes[triangle] =
            (plane_fit){.normal = vector_unit(triangle_area_vector(low, triangle)),
                        .products = {{PRIOR / 3}, {0, PRIOR / 3}, {0, 0, PRIOR / 3}}};
    memset(work->tethers, 0, low->vertex_count * sizeof *work->tethers);
    double softening = work->mean_distance = mean_distance(samples) + 1e-7;
    for (const sample *own = samples->items; own < samples->items + samples->count; own++) {
        plane_fit *plane = &work->planes[own->triangle];
        if (vector_dot(plane->normal, vector_load(own->normal)) < 0)
            continue;
        tie_tethers(work, own);
        const float *corner = low->positions[low->indices[3 * (size_t)own->triangle]];
        double height = vector_dot(plane->normal, vector_between(corner, own->position));
        double weight = 2 * softening / (softening + own->distance);
        for (int a = 0; a < 3; a++) {
            plane->heights[a] += weight * own->weights[a] * height;
            for (int b = 0; b < 3; b++)
                plane->products[a][b] += weight * own->weights[a] * own->weights[b];
        }
    }
}

/* What one triangle asks of the vertex at this corner, with its other corners held still. */
static quadric corner_quadric(const fitting *work, uint32_t corner) {
    const plane_fit *plane = &work->planes[corner / 3];
    const mesh *low = work->low;
    uint32_t own = corner % 3;
    double wanted = plane->heights[own];
    for (uint32_t other = corner_next(corner); other != corner; other = corner_next(other)) {
        uint32_t vertex = low->indices[other];
        wanted -= plane->products[own][other % 3] *
                  vector_dot(plane->normal,
                             vector_between(work->origins[vertex], low->positions[vertex]));
    }
    return quadric_of_plane(plane->normal, wanted / plane->products[own][own],
                            plane->products[own][own]);
}

/* Samples pull faces toward them, but nothing yet stops a vertex from running out into a spike. So
 * a vertex is also pulled to the plane of its nearest sample, and to the sample itself if that is
 * farther away than any point of the surface would be. The pulls grow quickly with distance. */
static quadric tether_quadric(const fitting *work, uint32_t vertex) {
    const sample *nearest = work->tethers[vertex].nearest;
    vector toward = vector_between(work->origins[vertex], nearest->position);
    vector normal = vector_load(nearest->normal);
    double height = vector_dot(toward, normal), slack = TETHER_SLACK * work->mean_distance;
    double reach = greater(slack, work->sample_spacing / 4);
    double excess = greater(vector_length(toward) - TETHER_SPACINGS * work->sample_spacing, 0);
    return quadric_sum(
        quadric_of_plane(normal, height, lesser(height * height / (slack * slack), MOST_PULL)),
        quadric_of_plane(vector_unit(toward), excess,
                         lesser(excess * excess / (reach * reach), MOST_PULL)));
}

static bool keeps_triangles_sound(const fitting *work, uint32_t vertex, vector position) {
    const mesh *low = work->low;
    for (uint32_t i = work->fans.starts[vertex]; i < work->fans.starts[vertex + 1]; i++) {
        uint32_t corner = work->fans.corners[i];
        vector b = corner_position(low, corner_next(corner));
        vector c = corner_position(low, corner_previous(corner));
        vector area = area_vector(position, b, c);
        double roundness = triangle_roundness(position, b, c);
        if (vector_dot(area, work->planes[corner / 3].normal) <
                LEAST_TURN_COSINE * vector_length(area) ||
            (roundness < LEAST_ROUNDNESS &&
             roundness < ROUNDNESS_KEPT * triangle_roundness(corner_position(low, corner), b, c)))
            return false;
    }
    return true;
}

static void move_vertex(const fitting *work, uint32_t vertex) {
    /* Nothing holds an open edge from sliding, so its vertices are damped much more. They have no
     * tether, which would draw the edge inward. */
    static const double BORDER_DAMPING = 1;
    if (!work->tethers[vertex].nearest)
        return;
    quadric sum = {0};
    bool on_border = false;
    for (uint32_t i = work->fans.starts[vertex]; i < work->fans.starts[vertex + 1]; i++) {
        sum = quadric_sum(sum, corner_quadric(work, work->fans.corners[i]));
        on_border |= work->opposites[work->fans.corners[i]] == NO_CORNER;
    }
    if (!on_border)
        sum = quadric_sum(sum, tether_quadric(work, vertex));
    vector step = quadric_minimum(&sum, (vector){0}, on_border ? BORDER_DAMPING : DAMPING);
    for (int halvings = 0; halvings < 3; halvings++, step = vector_scale(step, 0.5)) {
        vector position = vector_add(vector_load(work->origins[vertex]), step, 1);
        if (keeps_triangles_sound(work, vertex, position)) {
            vector_store(position, work->low->positions[vertex]);
            return;
        }
    }
}

static bool follow(fitting *work, sample_list *samples, veneer_error *error) {
    free(work->opposites);
    work->opposites = adjacency_find(work->low, error);
    return work->opposites && nearest_follow(work->low, work->opposites, samples, error);
}

static bool run_round(fitting *work, sample_list *samples, bool flips, veneer_error *error) {
    mesh *low = work->low;
    if (flips &&
        !(flip_edges(low, work->opposites, samples, error) && follow(work, samples, error)))
        return false;
    fans_update(low, &work->fans);
    sum_samples(work, samples);
    memcpy(work->origins, low->positions, low->vertex_count * sizeof *work->origins);
    for (int sweep = 0; sweep < SWEEP_COUNT; sweep++)
        for (uint32_t vertex = 0; vertex < low->vertex_count; vertex++)
            move_vertex(work, vertex);
    return nearest_follow(low, work->opposites, samples, error);
}

bool fit_to_samples(mesh *low, sample_list *samples, veneer_error *error) {
    fitting work = {.low = low,
                    .opposites = adjacency_find(low, error),
                    .planes = memory_try(low->index_count / 3, sizeof *work.planes, error),
                    .tethers = memory_try(low->vertex_count, sizeof *work.tethers, error),
                    .sample_spacing = sqrt(mesh_area(low) / samples->count),
                    .origins = memory_try(low->vertex_count, sizeof *work.origins, error)};
    bool done = work.opposites && work.planes && work.tethers && work.origins &&
                fans_create(low, &work.fans, error) &&
                nearest_search(low, work.opposites, samples, error);
    for (int round = 0; done && round < ROUND_COUNT; round++)
        done = run_round(&work, samples, round % 2 == 0, error);
    done = done && nearest_search(low, work.opposites, samples, error);
    fans_free(&work.fans);
    free(work.opposites);
    free(work.planes);
    free(work.tethers);
    free(work.origins);
    return done;
}
