/* Edges are put in buckets by their lower vertex, and each bucket is sorted by the higher one. */
#include "unwrap/adjacency.h"

#include "base/memory.h"
#include "base/sort.h"

enum { LONGEST_INSERTION_SORT = 32 };

typedef struct edge_buckets {
    uint32_t *ends;   /* of each vertex's bucket */
    sort_item *edges; /* the key is the higher vertex, and the value is the corner */
    uint32_t *opposites;
} edge_buckets;

static void sort_bucket(sort_item *edges, uint32_t count) {
    if (count > LONGEST_INSERTION_SORT) {
        sort_item *spare = memory_take(count, sizeof *spare);
        sort_items(edges, spare, count);
        free(spare);
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        sort_item edge = edges[i];
        uint32_t place = i;
        for (; place > 0 && edges[place - 1].key > edge.key; place--)
            edges[place] = edges[place - 1];
        edges[place] = edge;
    }
}

static void pair_edges(void *shared, size_t first_vertex, size_t end_vertex) {
    const edge_buckets *buckets = shared;
    sort_item *edges = buckets->edges;
    for (size_t vertex = first_vertex; vertex < end_vertex; vertex++) {
        uint32_t first = vertex ? buckets->ends[vertex - 1] : 0, end = buckets->ends[vertex];
        sort_bucket(edges + first, end - first);
        for (uint32_t next = first; first < end; first = next) {
            while (next < end && edges[next].key == edges[first].key)
                next++;
            if (next - first == 2) {
                buckets->opposites[edges[first].value] = edges[first + 1].value;
                buckets->opposites[edges[first + 1].value] = edges[first].value;
            }
        }
    }
}

/* Advances each edge's bucket by one, and stores the edge there if `edges` is not NULL. */
static void deal_edges(const mesh *triangles, uint32_t *places, sort_item *edges) {
    for (uint32_t first = 0; first < triangles->index_count; first += 3) {
        const uint32_t *vertices = triangles->indices + first;
        for (uint32_t i = 0; i < 3 && !triangle_is_collapsed(vertices); i++) {
            uint32_t from = vertices[i], to = vertices[corner_next(i)];
            uint32_t place = places[from < to ? from : to]++;
            if (edges)
                edges[place] = (sort_item){from < to ? to : from, first + i};
        }
    }
}

uint32_t *adjacency_find(const mesh *triangles, veneer_error *error) {
    edge_buckets buckets = {
        .ends = memory_try((size_t)triangles->vertex_count + 1, sizeof *buckets.ends, error),
        .edges = memory_try(triangles->index_count, sizeof *buckets.edges, error)};
    if (buckets.ends && buckets.edges)
        buckets.opposites = memory_try(triangles->index_count, sizeof(uint32_t), error);
    if (buckets.opposites) {
        memset(buckets.opposites, 0xff, triangles->index_count * sizeof(uint32_t));
        deal_edges(triangles, buckets.ends + 1, NULL);
        for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++)
            buckets.ends[vertex + 1] += buckets.ends[vertex];
        deal_edges(triangles, buckets.ends, buckets.edges);
        mesh_for_ranges(triangles->vertex_count, pair_edges, &buckets);
    }
    free(buckets.ends);
    free(buckets.edges);
    return buckets.opposites;
}
