/* As-rigid-as-possible flattening (Liu, Zhang, Xu, Gotsman and Gortler, "A Local/Global Approach to
 * Mesh Parameterization", 2008). It alternates two steps: find the rotation that best fits each
 * triangle, and solve for the UVs that best fit all those rotations. The first rotations come from
 * unfolding the triangles outward from the chart's middle. */
#include "unwrap/flatten.h"

#include "mesh/vector.h"
#include "unwrap/cholesky.h"
#include "unwrap/outline.h"

enum { MOST_STEPS = 16, STEPS_BEFORE_GIVING_UP = 3 };

static const double PLANAR_COSINE = 0.97;  /* of each triangle's normal with the chart's */
static const double MOST_STRETCH = 3;      /* or shrinkage, of any triangle in any direction */
static const double LEAST_PROGRESS = 0.03; /* the share of the energy that a step must remove */
/* A thin triangle counts as if its area were this share of its squared perimeter. By its true
 * area, flipping it would cost next to nothing. */
static const double LEAST_WEIGHT = 0.02;

typedef struct element {
    point2 gradients[3]; /* of each corner's barycentric weight, in the triangle's own frame */
    double area, weight;
    point2 rotation; /* from that frame to the plane */
} element;

typedef struct stretch {
    double rigid_energy; /* what the steps minimise, as a mean */
    double distortion, uv_area;
} stretch;

static element *make_elements(const surface *whole, chart *piece) {
    element *elements = memory_take(piece->triangle_count, sizeof *elements);
    piece->area = 0;
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        point2 shape[3];
        surface_triangle_shape(whole, piece->triangles[i], shape);
        const double *sides = whole->lengths + 3 * (size_t)piece->triangles[i];
        double area = whole->areas[piece->triangles[i]], perimeter = sides[0] + sides[1] + sides[2];
        for (uint32_t corner = 0; corner < 3; corner++) {
            point2 far_side =
                point_between(shape[corner_next(corner)], shape[corner_previous(corner)]);
            elements[i].gradients[corner] = point_rotate(far_side, (point2){0, 0.5 / area});
        }
        elements[i].area = area;
        elements[i].weight = greater(area, LEAST_WEIGHT * perimeter * perimeter);
        piece->area += area;
    }
    return elements;
}

/* Fits each triangle's rotation to the present UVs, and measures how well they fit. */
static stretch fit_rotations(const chart *piece, element *elements) {
    double rigid = 0, weight = 0, grown = 0, shrunk = 0, uv_area = 0;
    bool acceptable = true;
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        element *own = &elements[i];
        /* The Jacobian is the sum of a scaled rotation and a scaled reflection. */
        point2 turning = {0}, mirroring = {0};
        for (uint32_t corner = 0; corner < 3; corner++) {
            point2 uv = chart_uv(piece, 3 * i + corner);
            turning = point_add(turning, point_rotate_back(uv, own->gradients[corner]), 0.5);
            mirroring = point_add(mirroring, point_rotate(uv, own->gradients[corner]), 0.5);
        }
        double scale = point_length(turning), skew = point_length(mirroring);
        double most = scale + skew, least = scale - skew, determinant = most * least;
        own->rotation = scale > 0 ? point_scale(turning, 1 / scale) : (point2){1, 0};
        acceptable &= most < MOST_STRETCH && least > 1 / MOST_STRETCH;
        rigid += own->weight * ((scale - 1) * (scale - 1) + skew * skew);
        weight += own->weight;
        double squares = own->area * (most * most + least * least) / 2;
        grown += squares;
        shrunk += acceptable ? squares / (determinant * determinant) : 0;
        uv_area += own->area * determinant;
    }
    return (stretch){rigid / weight, acceptable ? sqrt(grown * shrunk) / piece->area - 1 : INFINITY,
                     uv_area};
}

/* Returns false, leaving the UVs alone, unless the chart is nearly flat. */
static bool project(const surface *whole, chart *piece) {
    vector normal = {0};
    for (const uint32_t *at = piece->triangles; at < piece->triangles + piece->triangle_count; at++)
        normal = vector_add(normal, vector_load(whole->normals[*at]), whole->areas[*at]);
    normal = vector_unit(normal);
    for (uint32_t i = 0; i < piece->triangle_count; i++)
        if (vector_dot(normal, vector_load(whole->normals[piece->triangles[i]])) < PLANAR_COSINE)
            return false;
    vector across = fabs(normal.x) < 0.5 ? (vector){1, 0, 0} : (vector){0, 1, 0};
    vector right = vector_unit(vector_across(across, normal)), up = vector_cross(normal, right);
    const mesh *welded = &whole->welded;
    const float *origin = welded->positions[welded->indices[3 * (size_t)piece->triangles[0]]];
    for (uint32_t corner = 0; corner < 3 * piece->triangle_count; corner++) {
        uint32_t vertex = welded->indices[3 * piece->triangles[corner / 3] + corner % 3];
        vector offset = vector_between(origin, welded->positions[vertex]);
        piece->uvs[piece->indices[corner]] =
            (point2){vector_dot(offset, right), vector_dot(offset, up)};
    }
    return true;
}

/* Appends the other triangles, breadth first, to the `count` that `order` begins with. */
static void spread(const chart *piece, uint32_t *order, uint32_t count) {
    bool *listed = memory_take(piece->triangle_count, sizeof *listed);
    for (uint32_t i = 0; i < count; i++)
        listed[order[i]] = true;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t corner = 3 * order[i]; corner < 3 * order[i] + 3; corner++) {
            uint32_t opposite = piece->opposites[corner];
            if (opposite != NO_CORNER && !listed[opposite / 3])
                listed[order[count++] = opposite / 3] = true;
        }
    }
    free(listed);
}

/* At right angles to a corner's edge, into its triangle, and in the triangle's own frame. */
static point2 inward(const element *elements, uint32_t corner) {
    return elements[corner / 3].gradients[corner_previous(corner) % 3];
}

/* Sets each triangle's rotation from those of its neighbours that are nearer to the middle. Returns
 * false if the chart is closed, and so has no outline. */
static bool unfold(const chart *piece, element *elements) {
    uint32_t *order = memory_take(piece->triangle_count, sizeof *order), count = 0;
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        const uint32_t *opposites = piece->opposites + 3 * (size_t)i;
        if (opposites[0] == NO_CORNER || opposites[1] == NO_CORNER || opposites[2] == NO_CORNER)
            order[count++] = i;
        elements[i].rotation = (point2){0, 0};
    }
    spread(piece, order, count);
    order[0] = order[piece->triangle_count - 1];
    spread(piece, order, 1);
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        point2 sum = {0};
        for (uint32_t corner = 3 * order[i]; corner < 3 * order[i] + 3; corner++) {
            uint32_t opposite = piece->opposites[corner];
            if (opposite == NO_CORNER)
                continue;
            point2 turn =
                point_unit(point_rotate_back(inward(elements, opposite), inward(elements, corner)));
            sum = point_add(sum, point_rotate(elements[opposite / 3].rotation, turn), -1);
        }
        elements[order[i]].rotation = point_unit(sum);
    }
    free(order);
    return count > 0;
}

static envelope_matrix make_laplacian(const chart *piece, const element *elements) {
    envelope_matrix matrix =
        envelope_create(piece->vertex_count, piece->indices, piece->triangle_count);
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        const uint32_t *vertices = piece->indices + 3 * (size_t)i;
        const point2 *gradients = elements[i].gradients;
        for (int a = 0; a < 3; a++)
            for (int b = 0; b < 3; b++)
                if (vertices[b] <= vertices[a])
                    *envelope_at(&matrix, vertices[a], vertices[b]) +=
                        elements[i].weight * point_dot(gradients[a], gradients[b]);
    }
    *envelope_at(&matrix, 0, 0) += 1; /* holds the first vertex at the origin */
    return matrix;
}

static void solve_uvs(chart *piece, const element *elements, const envelope_matrix *factor) {
    memset(piece->uvs, 0, piece->vertex_count * sizeof *piece->uvs);
    for (uint32_t i = 0; i < piece->triangle_count; i++) {
        const element *own = &elements[i];
        for (uint32_t corner = 0; corner < 3; corner++) {
            point2 *sum = &piece->uvs[piece->indices[3 * i + corner]];
            *sum =
                point_add(*sum, point_rotate(own->gradients[corner], own->rotation), own->weight);
        }
    }
    cholesky_solve(factor, piece->uvs);
}

static stretch relax(chart *piece, element *elements, double limit) {
    stretch now = {.rigid_energy = INFINITY, .distortion = INFINITY};
    if (!unfold(piece, elements))
        return now;
    envelope_matrix matrix = make_laplacian(piece, elements);
    bool improving = cholesky_factor(&matrix);
    for (int step = 1; improving && step <= MOST_STEPS; step++) {
        double before = now.rigid_energy;
        solve_uvs(piece, elements, &matrix);
        now = fit_rotations(piece, elements);
        /* The distortion is about twice the rigid energy. */
        bool hopeless = step >= STEPS_BEFORE_GIVING_UP && now.rigid_energy > 2 * limit;
        improving = !hopeless && now.rigid_energy < (1 - LEAST_PROGRESS) * before - 1e-6;
    }
    envelope_free(&matrix);
    return now;
}

flattening chart_flatten(const surface *whole, chart *piece, double limit) {
    if (piece->triangle_count == 1) {
        surface_triangle_shape(whole, piece->triangles[0], piece->uvs);
        piece->area = whole->areas[piece->triangles[0]];
        return (flattening){.planar = true};
    }
    element *elements = make_elements(whole, piece);
    bool planar = project(whole, piece);
    stretch found = planar ? fit_rotations(piece, elements) : (stretch){.distortion = INFINITY};
    if (found.distortion > limit)
        found = relax(piece, elements, limit);
    free(elements);
    if (!(found.distortion <= limit) || outline_overlaps(piece))
        return (flattening){.distortion = INFINITY};
    double scale = sqrt(piece->area / found.uv_area);
    for (uint32_t vertex = 0; vertex < piece->vertex_count; vertex++)
        piece->uvs[vertex] = point_scale(piece->uvs[vertex], scale);
    return (flattening){found.distortion, planar};
}
