/* MikkTSpace (Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008).
 *
 * A group never reaches beyond the corners of one welded vertex, its fan. So fans are solved apart,
 * on any thread, and triangles' neighbours are found within each fan and not over the whole mesh.
 */
#include "base/memory.h"
#include "mesh/generators.h"

#include <stdatomic.h>
#include <string.h>

#define NO_BLADE UINT32_MAX

enum { SHORT_SORT = 24 };

typedef struct face {
    float tangent[3]; /* unit dP/du */
    int8_t sign;      /* of its UV area; with 0 it joins any group and adds nothing */
    bool collapsed;   /* so it is in no fan */
} face;

/* One corner of a fan. */
typedef struct blade {
    uint32_t corner;
    uint32_t neighbors[2]; /* the blades across its two edges */
    bool grouped;
} blade;

typedef struct fan {
    uint32_t count;
    blade *blades;
    uint64_t *edges[2]; /* for each side: the edge's far vertex above the blade's number */
    uint32_t *members;  /* the corners of one group */
} fan;

typedef struct generator {
    mesh *triangles;
    int uv_set;
    uint32_t *twins;
    face *faces;
    uint32_t *fan_starts, *fan_corners; /* the corners at each welded vertex, in order */
    /* A vertex keeps its first group's tangent. In each later group, one corner leads the others
     * to a copy. Leaders are counted from 1. */
    uint32_t *leader_of_corner, *last_leader_of_vertex;
    float (*tangent_of_leader)[4];
    atomic_size_t copy_count;
    atomic_bool out_of_memory;
} generator;

static uint32_t twin_at(const generator *work, uint32_t corner) {
    return work->twins[work->triangles->indices[corner]];
}

static void measure_faces(void *shared, size_t first, size_t end) {
    const generator *work = shared;
    const mesh *triangles = work->triangles;
    for (size_t i = first; i < end; i++) {
        const uint32_t *vertices = triangles->indices + 3 * i;
        face *made = &work->faces[i];
        made->collapsed = is_collapsed(triangles, vertices);
        double area = uv_area(triangles->uvs[work->uv_set], vertices);
        vector along_u = vector_unit(uv_slope(triangles, work->uv_set, vertices, 0));
        if (area == 0 || vector_is_zero(along_u) ||
            vector_is_zero(uv_slope(triangles, work->uv_set, vertices, 1)))
            continue;
        made->sign = area < 0 ? -1 : 1;
        vector_store(vector_scale(along_u, made->sign), made->tangent);
    }
}

/* A quad that folds over in UV space has the sign of its larger half. */
static void agree_in_quads(const generator *work) {
    const mesh *triangles = work->triangles;
    for (size_t i = 0; triangles->quads && i < triangles->index_count / 3; i++) {
        face *halves = &work->faces[i];
        if (!triangles->quads[i] || halves[0].sign * halves[1].sign >= 0)
            continue;
        float(*uvs)[2] = triangles->uvs[work->uv_set];
        const uint32_t *vertices = triangles->indices + 3 * i;
        int larger = fabs(uv_area(uvs, vertices + 3)) > fabs(uv_area(uvs, vertices));
        halves[!larger].sign = halves[larger].sign;
    }
}

static int compare_edges(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static void sort_edges(uint64_t *edges, size_t count) {
    if (count > SHORT_SORT) {
        qsort(edges, count, sizeof *edges, compare_edges);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        uint64_t edge = edges[i];
        size_t to = i;
        for (; to > 0 && edges[to - 1] > edge; to--)
            edges[to] = edges[to - 1];
        edges[to] = edge;
    }
}

/* Pairs each edge that leaves the vertex with one that comes back along it. */
static void link_blades(const generator *work, const uint32_t *corners, const fan *around) {
    for (uint32_t i = 0; i < around->count; i++) {
        around->blades[i] = (blade){corners[i], {NO_BLADE, NO_BLADE}, false};
        around->edges[0][i] = (uint64_t)twin_at(work, corner_next(corners[i])) << 32 | i;
        around->edges[1][i] = (uint64_t)twin_at(work, corner_previous(corners[i])) << 32 | i;
    }
    sort_edges(around->edges[0], around->count);
    sort_edges(around->edges[1], around->count);
    for (uint32_t i = 0, k = 0; i < around->count && k < around->count;) {
        uint64_t out = around->edges[0][i], back = around->edges[1][k];
        if (out >> 32 == back >> 32) {
            around->blades[(uint32_t)out].neighbors[0] = (uint32_t)back;
            around->blades[(uint32_t)back].neighbors[1] = (uint32_t)out;
        }
        i += out >> 32 <= back >> 32;
        k += back >> 32 <= out >> 32;
    }
}

/* Walks both ways from a blade while triangles agree in sign. Returns how many members it found. */
static uint32_t find_group(const generator *work, const fan *around, uint32_t seed, int8_t sign) {
    uint32_t count = 0;
    for (int side = 0; side < 2; side++) {
        uint32_t at = side ? around->blades[seed].neighbors[1] : seed;
        for (; at != NO_BLADE; at = around->blades[at].neighbors[side]) {
            blade *member = &around->blades[at];
            if (member->grouped || work->faces[member->corner / 3].sign == -sign)
                break;
            member->grouped = true;
            around->members[count++] = member->corner;
        }
    }
    return count;
}

static vector mean_tangent(const generator *work, uint32_t vertex, const uint32_t *corners,
                           uint32_t count) {
    const uint32_t *indices = work->triangles->indices;
    float(*at)[3] = work->triangles->positions;
    vector normal = vector_load(work->triangles->normals[vertex]), sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        vector out = vector_between(at[vertex], at[indices[corner_next(corners[i])]]);
        vector back = vector_between(at[vertex], at[indices[corner_previous(corners[i])]]);
        vector along_u = vector_load(work->faces[corners[i] / 3].tangent);
        sum = vector_add(sum, mikktspace_corner_tangent(along_u, normal, out, back), 1);
    }
    return vector_unit(sum);
}

static bool same_tangent(const float a[4], const float b[4]) {
    return same_point(a, b) && a[3] == b[3];
}

static void assign(generator *work, uint32_t corner, const float tangent[4]) {
    uint32_t vertex = work->triangles->indices[corner];
    float *kept = work->triangles->tangents[vertex];
    if (kept[3] == 0)
        memcpy(kept, tangent, sizeof(float[4]));
    if (same_tangent(kept, tangent))
        return;
    uint32_t *leader = &work->last_leader_of_vertex[vertex];
    if (!*leader || !same_tangent(work->tangent_of_leader[*leader - 1], tangent)) {
        memcpy(work->tangent_of_leader[corner], tangent, sizeof(float[4]));
        *leader = corner + 1;
        work->copy_count++;
    }
    work->leader_of_corner[corner] = *leader;
}

static void solve_fan(generator *work, uint32_t vertex, const fan *around) {
    link_blades(work, work->fan_corners + work->fan_starts[vertex], around);
    for (uint32_t seed = 0; seed < around->count; seed++) {
        int8_t sign = work->faces[around->blades[seed].corner / 3].sign;
        if (around->blades[seed].grouped || sign == 0)
            continue;
        uint32_t count = find_group(work, around, seed, sign);
        float tangent[4] = {[3] = sign};
        vector_store(mean_tangent(work, vertex, around->members, count), tangent);
        for (uint32_t i = 0; i < count; i++)
            assign(work, around->members[i], tangent);
        /* Kept for the vertices that only degenerate triangles use. */
        if (work->triangles->tangents[vertex][3] == 0)
            memcpy(work->triangles->tangents[vertex], tangent, sizeof tangent);
    }
}

/* Returns how many corners are left. */
static uint32_t drop_collapsed(const generator *work, uint32_t *corners, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!work->faces[corners[i] / 3].collapsed)
            corners[kept++] = corners[i];
    return kept;
}

static void solve_fans(void *shared, size_t first, size_t end) {
    generator *work = shared;
    size_t most = 1;
    for (size_t vertex = first; vertex < end; vertex++) {
        size_t count = work->fan_starts[vertex + 1] - work->fan_starts[vertex];
        most = count > most ? count : most;
    }
    fan around = {.blades = calloc(most, sizeof(blade)),
                  .edges = {calloc(most, sizeof(uint64_t)), calloc(most, sizeof(uint64_t))},
                  .members = calloc(most, sizeof(uint32_t))};
    bool ready = around.blades && around.edges[0] && around.edges[1] && around.members;
    if (!ready)
        work->out_of_memory = true;
    for (size_t vertex = first; ready && vertex < end; vertex++) {
        around.count = drop_collapsed(work, work->fan_corners + work->fan_starts[vertex],
                                      work->fan_starts[vertex + 1] - work->fan_starts[vertex]);
        if (around.count)
            solve_fan(work, (uint32_t)vertex, &around);
    }
    free(around.blades);
    free(around.edges[0]);
    free(around.edges[1]);
    free(around.members);
}

static void borrow_from_twins(void *shared, size_t first, size_t end) {
    const generator *work = shared;
    float(*tangents)[4] = work->triangles->tangents;
    for (size_t vertex = first; vertex < end; vertex++)
        if (work->twins[vertex] != vertex && tangents[vertex][3] == 0)
            memcpy(tangents[vertex], tangents[work->twins[vertex]], sizeof *tangents);
}

static bool split_vertices(const generator *work, veneer_error *error) {
    mesh *triangles = work->triangles;
    if (!work->copy_count)
        return true;
    if (!vertices_reserve(triangles, work->copy_count, error))
        return false;
    for (uint32_t corner = 0; corner < triangles->index_count; corner++) {
        if (work->leader_of_corner[corner] != corner + 1)
            continue;
        uint32_t copy = vertices_append(triangles, triangles->indices[corner]);
        memcpy(triangles->tangents[copy], work->tangent_of_leader[corner], sizeof(float[4]));
        triangles->indices[corner] = copy;
    }
    for (uint32_t corner = 0; corner < triangles->index_count; corner++)
        if (work->leader_of_corner[corner])
            triangles->indices[corner] = triangles->indices[work->leader_of_corner[corner] - 1];
    return true;
}

static bool generate(generator *work, veneer_error *error) {
    mesh_for_ranges(work->triangles->index_count / 3, measure_faces, work);
    agree_in_quads(work);
    vertices_list_fans(work->triangles, work->twins, work->fan_starts, work->fan_corners);
    mesh_for_ranges(work->triangles->vertex_count, solve_fans, work);
    if (work->out_of_memory)
        return fail_system(error, "out of memory for tangents");
    mesh_for_ranges(work->triangles->vertex_count, borrow_from_twins, work);
    return split_vertices(work, error);
}

bool tangents_mikktspace(mesh *triangles, int uv_set, veneer_error *error) {
    size_t vertices = triangles->vertex_count, corners = triangles->index_count;
    mesh keys = {.vertex_count = triangles->vertex_count,
                 .positions = triangles->positions,
                 .normals = triangles->normals,
                 .uvs = {triangles->uvs[uv_set]}};
    generator work = {
        .triangles = triangles,
        .uv_set = uv_set,
        .twins = vertices_find_twins(&keys, error),
        .faces = memory_try(corners / 3, sizeof(face), error),
        .fan_starts = memory_try(vertices + 1, sizeof(uint32_t), error),
        .fan_corners = memory_try(corners, sizeof(uint32_t), error),
        .leader_of_corner = memory_try(corners, sizeof(uint32_t), error),
        .last_leader_of_vertex = memory_try(vertices, sizeof(uint32_t), error),
        .tangent_of_leader = memory_try(corners, sizeof(float[4]), error),
    };
    bool done = work.twins && work.faces && work.fan_starts && work.fan_corners &&
                work.leader_of_corner && work.last_leader_of_vertex && work.tangent_of_leader &&
                generate(&work, error);
    free(work.twins);
    free(work.faces);
    free(work.fan_starts);
    free(work.fan_corners);
    free(work.leader_of_corner);
    free(work.last_leader_of_vertex);
    free(work.tangent_of_leader);
    return done;
}
