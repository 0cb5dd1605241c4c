#include "unwrap/chart.h"

/* A chart with more triangles is collected a second time, from its far end. Breadth-first order
 * from there has narrow fronts, which keeps its matrix narrow (Cuthill and McKee, 1969). */
enum { MOST_COLLECTED_ONCE = 128 };

typedef ARRAY(uint32_t) triangle_list;

/* Lists the triangles breadth first, and sets their `places` counting from 1. */
static void flood(const cut_mesh *cuts, uint32_t seed, triangle_list *found) {
    found->count = 0;
    *ARRAY_PUSH(*found) = seed;
    cuts->places[seed] = 1;
    for (size_t i = 0; i < found->count; i++) {
        for (uint32_t first = 3 * found->items[i], corner = first; corner < first + 3; corner++) {
            uint32_t neighbour = cuts->opposites[corner] / 3;
            if (cuts->joined[corner] && !cuts->places[neighbour]) {
                *ARRAY_PUSH(*found) = neighbour;
                cuts->places[neighbour] = (uint32_t)found->count;
            }
        }
    }
}

static void clear_places(const cut_mesh *cuts, const triangle_list *found) {
    for (size_t i = 0; i < found->count; i++)
        cuts->places[found->items[i]] = 0;
}

/* Corners share a vertex if one can step between them around it without crossing a seam. */
static void number_vertices(chart *piece) {
    uint32_t *indices = piece->indices, corner_count = 3 * piece->triangle_count;
    memset(indices, 0xff, corner_count * sizeof *indices);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        if (indices[corner] != NO_CORNER)
            continue;
        uint32_t vertex = piece->vertex_count++, at = corner;
        for (; at != NO_CORNER && indices[at] != vertex; at = piece->opposites[corner_previous(at)])
            indices[at] = vertex;
        if (at == corner)
            continue;
        for (at = piece->opposites[corner]; at != NO_CORNER; at = piece->opposites[corner_next(at)])
            indices[corner_next(at)] = vertex;
    }
}

chart chart_collect(const cut_mesh *cuts, uint32_t seed) {
    triangle_list found = {0};
    flood(cuts, seed, &found);
    if (found.count > MOST_COLLECTED_ONCE) {
        clear_places(cuts, &found);
        flood(cuts, found.items[found.count - 1], &found);
    }
    chart piece = {.triangle_count = (uint32_t)found.count,
                   .triangles = found.items,
                   .opposites = memory_take(found.count, sizeof(uint32_t[3])),
                   .indices = memory_take(found.count, sizeof(uint32_t[3]))};
    for (uint32_t i = 0; i < found.count; i++) {
        for (uint32_t side = 0; side < 3; side++) {
            uint32_t corner = 3 * found.items[i] + side, opposite = cuts->opposites[corner];
            piece.opposites[3 * i + side] =
                cuts->joined[corner] ? 3 * (cuts->places[opposite / 3] - 1) + opposite % 3
                                     : NO_CORNER;
        }
    }
    clear_places(cuts, &found);
    number_vertices(&piece);
    piece.uvs = memory_take(piece.vertex_count, sizeof *piece.uvs);
    return piece;
}

void chart_free(chart *piece) {
    free(piece->triangles);
    free(piece->opposites);
    free(piece->indices);
    free(piece->uvs);
    *piece = (chart){0};
}

void chart_list_free(chart_list *charts) {
    for (size_t i = 0; i < charts->count; i++)
        chart_free(&charts->items[i]);
    free(charts->items);
    *charts = (chart_list){0};
}

uint32_t chart_next_on_outline(const chart *piece, uint32_t corner) {
    uint32_t next = corner_next(corner);
    while (piece->opposites[next] != NO_CORNER)
        next = corner_next(piece->opposites[next]);
    return next;
}
