#include "unwrap/unwrap.h"

#include "unwrap/pack.h"
#include "unwrap/segment.h"

enum { DEFAULT_SIZE = 1024, LEAST_GAP_TEXELS = 4, SIZE_PER_GAP_TEXEL = 256 };

/* The UV of every corner of the surface. A triangle that repeats a vertex is in no chart. It gets
 * one UV for all its corners, from a chart at its first vertex if there is one. */
static float (*list_corner_uvs(const surface *whole, const chart_list *charts,
                               veneer_error *error))[2] {
    const mesh *welded = &whole->welded;
    float(*at_vertex)[2] = memory_try(welded->vertex_count, sizeof *at_vertex, error);
    float(*uvs)[2] = at_vertex ? memory_try(welded->index_count, sizeof *uvs, error) : NULL;
    for (size_t i = 0; uvs && i < charts->count; i++) {
        const chart *piece = &charts->items[i];
        for (uint32_t own = 0; own < 3 * piece->triangle_count; own++) {
            uint32_t corner = 3 * piece->triangles[own / 3] + own % 3;
            uvs[corner][0] = (float)chart_uv(piece, own).x;
            uvs[corner][1] = (float)chart_uv(piece, own).y;
            memcpy(at_vertex[welded->indices[corner]], uvs[corner], sizeof *uvs);
        }
    }
    for (uint32_t corner = 0; uvs && corner < welded->index_count; corner++)
        if (whole->areas[corner / 3] == 0)
            memcpy(uvs[corner], at_vertex[welded->indices[corner - corner % 3]], sizeof *uvs);
    free(at_vertex);
    return uvs;
}

/* A quad whose diagonal became a seam is two triangles from now on. */
static void forget_cut_quads(mesh *triangles) {
    for (size_t i = 0; triangles->quads && i < triangles->index_count / 3; i++) {
        const uint32_t *corners = triangles->indices + 3 * i;
        if (triangles->quads[i] && (corners[0] != corners[3] || corners[2] != corners[4]))
            triangles->quads[i] = false;
    }
}

/* Gives each pair of an old vertex and a UV a vertex of its own. */
static bool apply_uvs(unwrap_part *part, float (*corner_uvs)[2], int uv_set, veneer_error *error) {
    mesh *own = part->triangles;
    mesh corners = {.vertex_count = own->index_count, .uvs = {corner_uvs}, .rows = own->indices};
    uint32_t *numbers = vertices_find_twins(&corners, error), count = 0;
    float(*uvs)[2] = memory_try(own->index_count, sizeof *uvs, error);
    part->sources = memory_try(own->index_count, sizeof *part->sources, error);
    bool ready = numbers && uvs && part->sources;
    for (uint32_t corner = 0; ready && corner < own->index_count; corner++) {
        if (numbers[corner] < corner) {
            numbers[corner] = numbers[numbers[corner]];
            continue;
        }
        part->sources[count] = own->indices[corner];
        memcpy(uvs[count], corner_uvs[corner], sizeof *uvs);
        numbers[corner] = count++;
    }
    if (!ready || !vertices_gather(own, part->sources, count, error)) {
        free(numbers);
        free(uvs);
        return false;
    }
    free(own->indices);
    free(own->uvs[uv_set]);
    free(own->tangents);
    free(own->uv_signs);
    own->indices = numbers;
    own->uvs[uv_set] = uvs;
    own->tangents = NULL;
    own->uv_signs = NULL;
    forget_cut_quads(own);
    return true;
}

static double measure_coverage(float (*uvs)[2], uint32_t corner_count) {
    double area = 0;
    for (float(*at)[2] = uvs; at < uvs + corner_count; at += 3)
        area += point_cross((point2){at[1][0] - at[0][0], at[1][1] - at[0][1]},
                            (point2){at[2][0] - at[0][0], at[2][1] - at[0][1]});
    return area / 2;
}

bool unwrap_meshes(unwrap_part *parts, size_t count, const unwrap_desc *desc, unwrap_report *report,
                   veneer_error *error) {
    for (size_t i = 0; i < count; i++)
        parts[i].sources = NULL;
    double size = desc->size ? desc->size : DEFAULT_SIZE;
    double gap = lesser(greater(LEAST_GAP_TEXELS / size, 1.0 / SIZE_PER_GAP_TEXEL), 0.125);
    surface whole;
    chart_list charts = {0};
    float(*uvs)[2] = NULL;
    if (surface_create(parts, count, &whole, error) && segment_surface(&whole, &charts, error) &&
        pack_charts(&whole, &charts, &gap, error))
        uvs = list_corner_uvs(&whole, &charts, error);
    bool done = uvs != NULL;
    if (done && report)
        *report = (unwrap_report){(uint32_t)charts.count,
                                  measure_coverage(uvs, whole.welded.index_count), gap * size};
    for (size_t i = 0, first = 0; done && i < count; first += parts[i++].triangles->index_count)
        done = apply_uvs(&parts[i], uvs + first, desc->uv_set, error);
    free(uvs);
    chart_list_free(&charts);
    surface_free(&whole);
    return done;
}
