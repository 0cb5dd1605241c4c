#include "atlas/islands.h"

#include "base/forest.h"
#include "base/table.h"

#include <string.h>

/* An edge of one part by its ends' positions, the lesser first. */
typedef struct edge_key {
    float ends[2][3];
    uint32_t part;
} edge_key;

static bool precedes(const float a[3], const float b[3]) {
    return a[0] != b[0] ? a[0] < b[0] : a[1] != b[1] ? a[1] < b[1] : a[2] < b[2];
}

static void order_ends(const facet *triangle, size_t edge, uint8_t ends[2]) {
    bool forward = precedes(triangle->positions[edge], triangle->positions[(edge + 1) % 3]);
    ends[!forward] = (uint8_t)edge;
    ends[forward] = (uint8_t)((edge + 1) % 3);
}

static edge_key key_of(const facet *triangle, const uint8_t ends[2]) {
    edge_key key = {.part = triangle->part};
    for (int end = 0; end < 2; end++)
        for (int i = 0; i < 3; i++)
            key.ends[end][i] = triangle->positions[ends[end]][i] + 0.0f; /* -0 becomes 0 */
    return key;
}

static void classify(const facet *facets, shared_edge *edge) {
    const facet *a = &facets[edge->facets[0]], *b = &facets[edge->facets[1]];
    for (int end = 0; end < 2; end++) {
        int i = edge->ends[0][end], j = edge->ends[1][end];
        edge->cut |= fabsf(a->corners[i][0] - b->corners[j][0]) > 0.01f ||
                     fabsf(a->corners[i][1] - b->corners[j][1]) > 0.01f;
        edge->hard |= vector_dot(vector_load(a->normals[i]), vector_load(b->normals[j])) < 0.9995;
    }
}

/* Numbers the groups of facets that edges join. Returns how many there are. */
static uint32_t number_groups(facet *facets, size_t count, const shared_edges *edges, bool charts) {
    uint32_t *parents = memory_take(count, sizeof *parents),
             *numbers = memory_take(count, sizeof *numbers), groups = 0;
    forest_begin(parents, count);
    for (size_t i = 0; i < edges->count; i++) {
        const shared_edge *edge = &edges->items[i];
        if (!edge->cut && (charts || !edge->hard))
            forest_join(parents, edge->facets[0], edge->facets[1]);
    }
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = parents[i] == i ? groups++ : 0;
    for (uint32_t i = 0; i < count; i++)
        *(charts ? &facets[i].chart : &facets[i].island) = numbers[forest_root(parents, i)];
    free(parents);
    free(numbers);
    return groups;
}

uint32_t islands_find(facet *facets, size_t count, shared_edges *found) {
    table edges = {0};
    for (size_t i = 0; i < count * 3; i++) {
        shared_edge edge = {.facets = {(uint32_t)(i / 3)}};
        order_ends(&facets[i / 3], i % 3, edge.ends[0]);
        edge_key key = key_of(&facets[i / 3], edge.ends[0]);
        size_t other = table_put(&edges, &key, sizeof key, i);
        if (other / 3 == i / 3)
            continue;
        edge.facets[1] = (uint32_t)(other / 3);
        order_ends(&facets[other / 3], other % 3, edge.ends[1]);
        classify(facets, &edge);
        *ARRAY_PUSH(*found) = edge;
    }
    table_free(&edges);
    number_groups(facets, count, found, false);
    return number_groups(facets, count, found, true);
}

double edge_texels(const facet *facets, const shared_edge *edge) {
    const float(*corners)[2] = facets[edge->facets[0]].corners;
    const float *start = corners[edge->ends[0][0]], *end = corners[edge->ends[0][1]];
    return hypotf(end[0] - start[0], end[1] - start[1]);
}
