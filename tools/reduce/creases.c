/* Smooth normals across a sharp corner bend far from both faces. The normal map must then undo that
 * with steep gradients, which compress and mipmap badly. A hard edge avoids them, but costs
 * vertices and a UV seam. So an edge is hard only where the source really has a long corner between
 * faces that are flat, and not where a thin, round part was given few triangles. */
#include "reduce/creases.h"

#include "base/forest.h"

static const double CORNER_COSINE = 0.6;    /* between the faces at a hard edge: 53 degrees */
static const double SEAM_FOLD_COSINE = 0.7; /* the same, at a UV seam: 45 degrees */
static const double FLAT_COSINE = 0.985; /* between a face and the source's normals over it: 10 */
static const double FLAT_MAJORITY = 4;   /* of the samples that agree so, to each that does not */
static const double LEAST_CREASE_LENGTH =
    0.1; /* of a chain of hard edges, as a share of the model */

typedef struct shading {
    mesh *low;
    uint32_t *opposites;
    vector *normals; /* of the triangles */
    bool *flat;      /* for each triangle */
    bool *hard;      /* for each corner's edge */
} shading;

static bool find_flat_faces(const shading *work, const sample_list *samples, veneer_error *error) {
    uint32_t count = work->low->index_count / 3;
    double *margins = memory_try(count, sizeof *margins, error);
    if (!margins)
        return false;
    for (uint32_t triangle = 0; triangle < count; triangle++)
        work->normals[triangle] = vector_unit(triangle_area_vector(work->low, triangle));
    for (const sample *own = samples->items; own < samples->items + samples->count; own++)
        margins[own->triangle] +=
            vector_dot(work->normals[own->triangle], vector_load(own->normal)) > FLAT_COSINE
                ? 1
                : -FLAT_MAJORITY;
    for (uint32_t triangle = 0; triangle < count; triangle++)
        work->flat[triangle] = margins[triangle] >= 0;
    free(margins);
    return true;
}

static bool is_corner_edge(const shading *work, uint32_t corner) {
    uint32_t opposite = work->opposites[corner];
    return opposite != NO_CORNER &&
           vector_dot(work->normals[corner / 3], work->normals[opposite / 3]) < CORNER_COSINE;
}

/* Sharp edges that meet form a chain. The whole chain is hard if most of its length, and enough,
 * lies between flat faces. */
static bool choose_hard_edges(const shading *work, veneer_error *error) {
    const mesh *low = work->low;
    uint32_t *chains = memory_try(low->vertex_count, sizeof *chains, error);
    double(*lengths)[2] = memory_try(low->vertex_count, sizeof *lengths, error); /* round, flat */
    bool ready = chains && lengths;
    if (ready)
        forest_begin(chains, low->vertex_count);
    for (uint32_t corner = 0; ready && corner < low->index_count; corner++)
        if (is_corner_edge(work, corner))
            forest_join(chains, low->indices[corner], low->indices[corner_next(corner)]);
    for (uint32_t corner = 0; ready && corner < low->index_count; corner++) {
        vector edge =
            vector_minus(corner_position(low, corner_next(corner)), corner_position(low, corner));
        if (is_corner_edge(work, corner))
            lengths[forest_root(chains, low->indices[corner])][work->flat[corner / 3]] +=
                vector_length(edge) / 2;
    }
    for (uint32_t corner = 0; ready && corner < low->index_count; corner++) {
        const double *chain = lengths[forest_root(chains, low->indices[corner])];
        work->hard[corner] =
            is_corner_edge(work, corner) && chain[1] > greater(chain[0], LEAST_CREASE_LENGTH);
    }
    free(chains);
    free(lengths);
    return ready;
}

/* Corners that meet across soft edges share a normal. Weighting by area keeps the normals of large
 * faces close to those faces, and weighting by angle makes the triangulation not matter. */
static void blend_normals(const shading *work, uint32_t *groups, vector *sums) {
    const mesh *low = work->low;
    forest_begin(groups, low->index_count);
    for (uint32_t corner = 0; corner < low->index_count; corner++) {
        uint32_t opposite = work->opposites[corner];
        if (opposite != NO_CORNER && !work->hard[corner])
            forest_join(groups, corner, corner_next(opposite));
    }
    for (uint32_t corner = 0; corner < low->index_count; corner++) {
        vector tip = corner_position(low, corner);
        double angle =
            vector_angle(vector_minus(corner_position(low, corner_next(corner)), tip),
                         vector_minus(corner_position(low, corner_previous(corner)), tip));
        vector *sum = &sums[forest_root(groups, corner)];
        *sum = vector_add(*sum, triangle_area_vector(low, corner / 3), angle);
    }
}

static bool apply_normals(const shading *work, veneer_error *error) {
    mesh *low = work->low;
    uint32_t *groups = memory_try(low->index_count, sizeof *groups, error);
    vector *sums = memory_try(low->index_count, sizeof *sums, error);
    bool done = groups && sums;
    if (done)
        blend_normals(work, groups, sums);
    free(low->normals);
    low->normals = NULL;
    done = done && mesh_separate(low, error) &&
           (low->normals = memory_try(low->index_count, sizeof *low->normals, error));
    for (uint32_t corner = 0; done && corner < low->index_count; corner++) {
        vector normal = vector_unit(sums[forest_root(groups, corner)]);
        vector_store(vector_is_zero(normal) ? (vector){0, 1, 0} : normal, low->normals[corner]);
    }
    free(groups);
    free(sums);
    return done && mesh_weld(low, error);
}

/* A seam has split the vertices already, so a hard edge there costs nothing more. */
static void harden_folded_seams(const shading *work) {
    const mesh *low = work->low;
    for (uint32_t corner = 0; corner < low->index_count; corner++) {
        uint32_t opposite = work->opposites[corner];
        if (opposite == NO_CORNER)
            continue;
        bool on_seam = low->indices[corner] != low->indices[corner_next(opposite)] ||
                       low->indices[corner_next(corner)] != low->indices[opposite];
        work->hard[corner] |= on_seam && vector_dot(work->normals[corner / 3],
                                                    work->normals[opposite / 3]) < SEAM_FOLD_COSINE;
    }
}

static bool unwrap(mesh *low, int size, unwrap_report *report, veneer_error *error) {
    unwrap_part part = {.triangles = low};
    bool done = unwrap_meshes(&part, 1, &(unwrap_desc){.size = size}, report, error);
    free(part.sources);
    return done;
}

bool shade_and_unwrap(mesh *low, const sample_list *samples, int size, unwrap_report *report,
                      veneer_error *error) {
    shading work = {.low = low,
                    .opposites = adjacency_find(low, error),
                    .normals = memory_try(low->index_count / 3, sizeof *work.normals, error),
                    .flat = memory_try(low->index_count / 3, sizeof *work.flat, error),
                    .hard = memory_try(low->index_count, sizeof *work.hard, error)};
    bool done = work.opposites && work.normals && work.flat && work.hard;
    /* Two triangles that are wound against each other can share no normal. */
    for (uint32_t corner = 0; done && corner < low->index_count; corner++)
        if (work.opposites[corner] != NO_CORNER &&
            low->indices[work.opposites[corner]] == low->indices[corner])
            work.opposites[corner] = NO_CORNER;
    done = done && find_flat_faces(&work, samples, error) && choose_hard_edges(&work, error) &&
           apply_normals(&work, error) && unwrap(low, size, report, error);
    if (done)
        harden_folded_seams(&work);
    done = done && apply_normals(&work, error);
    free(work.opposites);
    free(work.normals);
    free(work.flat);
    free(work.hard);
    return done;
}
