#include "atlas/atlas.h"

#include "atlas/tiles.h"
#include "base/parallel.h"

#include <string.h>

/* UVs are tiled if they cover the map more often than this, or lie more repeats away from it. */
enum { MOST_LAYERS = 16, FARTHEST_REPEAT = 1024 };

static int uv_set_of(const atlas_part *part) {
    return part->texture ? part->texture->uv_set : 0;
}

/* Copies the mesh, and applies the texture's transform to the copy's UVs. */
static bool copy_part(const atlas_part *part, mesh *copy, veneer_error *error) {
    if (!mesh_copy(part->triangles, copy, error))
        return false;
    if (!part->texture || !part->texture->transformed)
        return true;
    const float(*rows)[3] = part->texture->image_from_uv;
    for (uint32_t i = 0; i < copy->vertex_count; i++) {
        float *uv = copy->uvs[uv_set_of(part)][i], u = uv[0], v = uv[1];
        for (int axis = 0; axis < 2; axis++) {
            float moved = rows[axis][0] * u + rows[axis][1] * v + rows[axis][2];
            uv[axis] = isfinite(moved) ? moved : 0;
        }
    }
    /* The file's tangents follow the UVs as they were. */
    if (rows[0][0] <= 0 || rows[1][1] <= 0 || rows[0][1] != 0 || rows[1][0] != 0) {
        free(copy->tangents);
        copy->tangents = NULL;
    }
    return true;
}

typedef struct building {
    atlas *layout;
    const atlas_part *parts;
    bool for_bake;
    size_t *firsts;       /* for each part, its first facet */
    bool *has_tangents;   /* for each part, whether its file has them */
    veneer_error *errors; /* for each part; the cause is zero if there is none */
} building;

static void fill_facets(const building *work, uint32_t number, const mesh *copy,
                        tangent_source source) {
    for (uint32_t i = 0; i < copy->index_count; i++) {
        facet *triangle = &work->layout->facets[work->firsts[number] + i / 3];
        uint32_t vertex = copy->indices[i];
        const float *uv = copy->uvs[uv_set_of(&work->parts[number])][vertex];
        memcpy(triangle->tangents[source][i % 3], copy->tangents[vertex], sizeof(float[4]));
        memcpy(triangle->positions[i % 3], copy->positions[vertex], sizeof(float[3]));
        memcpy(triangle->normals[i % 3], copy->normals[vertex], sizeof(float[3]));
        triangle->corners[i % 3][0] = uv[0] * work->layout->width;
        triangle->corners[i % 3][1] = (1 - uv[1]) * work->layout->height;
        triangle->part = number;
        triangle->triangle = i / 3;
    }
}

static void add_part(void *shared, size_t number) {
    const building *work = shared;
    const atlas_part *part = &work->parts[number];
    veneer_error *error = &work->errors[number];
    tangent_source last = work->for_bake ? TANGENTS_AUTO : TANGENTS_LENGYEL;
    bool made = part->triangles->uvs[uv_set_of(part)] != NULL;
    for (tangent_source source = TANGENTS_AUTO; made && source <= last; source++) {
        mesh copy = {0};
        made = copy_part(part, &copy, error);
        work->has_tangents[number] = made && copy.tangents;
        made = made && mesh_make_tangents(&copy, source, uv_set_of(part), error);
        if (made)
            fill_facets(work, (uint32_t)number, &copy, source);
        mesh_free(&copy);
    }
}

/* Keeps the facets that lie in their part's UDIM tile. */
static void keep_tiles(atlas *layout, const atlas_part *parts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const facet *triangle = &layout->facets[i];
        const atlas_part *part = &parts[triangle->part];
        if (!part->udim ||
            part->udim == udim_of_triangle(part->triangles, uv_set_of(part), triangle->triangle))
            layout->facets[layout->facet_count++] = *triangle;
    }
}

static bool add_parts(atlas *layout, const atlas_part *parts, size_t count, bool for_bake,
                      veneer_error *error) {
    building work = {layout,
                     parts,
                     for_bake,
                     memory_take(count, sizeof(size_t)),
                     memory_take(count, sizeof(bool)),
                     memory_take(count, sizeof(veneer_error))};
    size_t facets = 0;
    for (size_t i = 0; i < count; i++) {
        work.firsts[i] = facets;
        if (parts[i].triangles->uvs[uv_set_of(&parts[i])])
            facets += parts[i].triangles->index_count / 3;
    }
    bool added = facets ? (layout->facets = memory_try(facets, sizeof(facet), error)) != NULL
                        : fail(error, "has no UVs, so a map cannot be laid on it");
    parallel_for(added ? count : 0, add_part, &work);
    for (size_t i = 0; added && i < count; i++) {
        layout->has_file_tangents |= work.has_tangents[i];
        added = !work.errors[i].cause;
        if (!added)
            *error = work.errors[i];
    }
    if (added)
        keep_tiles(layout, parts, facets);
    free(work.firsts);
    free(work.has_tangents);
    free(work.errors);
    return added;
}

static bool lies_far_away(const atlas *layout, const facet *triangle) {
    return facet_least(triangle, 0) < -(double)FARTHEST_REPEAT * layout->width ||
           facet_most(triangle, 0) > (double)FARTHEST_REPEAT * layout->width ||
           facet_least(triangle, 1) < -(double)FARTHEST_REPEAT * layout->height ||
           facet_most(triangle, 1) > (double)FARTHEST_REPEAT * layout->height;
}

static bool lay_out(atlas *layout, bool for_bake, veneer_error *error) {
    size_t texels = (size_t)layout->width * (size_t)layout->height;
    double area = 0;
    for (size_t i = 0; i < layout->facet_count; i++) {
        facet *triangle = &layout->facets[i];
        double twice = facet_double_area(triangle);
        triangle->mirrored = twice < 0;
        area += fabs(twice) / 2;
        layout->tiled |=
            lies_far_away(layout, triangle) ||
            facet_most(triangle, 1) - facet_least(triangle, 1) > MOST_LAYERS * layout->height;
    }
    layout->tiled |= area > (double)texels * MOST_LAYERS;
    if (layout->tiled)
        return true;
    if (area == 0)
        return fail(error, "its UVs have no area, so they cover none of the map");
    layout->chart_count = islands_find(layout->facets, layout->facet_count, &layout->edges);
    return raster_fill(layout, for_bake, error);
}

bool atlas_build(const atlas_part *parts, size_t count, int width, int height, atlas *layout,
                 veneer_error *error) {
    *layout = (atlas){.width = width, .height = height};
    return add_parts(layout, parts, count, false, error) && lay_out(layout, false, error);
}

bool atlas_build_for_bake(const atlas_part *parts, size_t count, int width, int height,
                          atlas *layout, veneer_error *error) {
    *layout = (atlas){.width = width, .height = height};
    return add_parts(layout, parts, count, true, error) && lay_out(layout, true, error);
}

void atlas_free(atlas *layout) {
    free(layout->facets);
    free(layout->edges.items);
    free(layout->owners);
    free(layout->inside);
    *layout = (atlas){0};
}

void atlas_place(const atlas *layout, const facet *triangle, int x, int y, double place[2]) {
    const int texel[2] = {x, y}, sizes[2] = {layout->width, layout->height};
    for (int axis = 0; axis < 2; axis++) {
        place[axis] = texel[axis] + 0.5;
        double away = (facet_least(triangle, axis) + facet_most(triangle, axis)) / 2 - place[axis];
        if (2 * fabs(away) > sizes[axis])
            place[axis] += round(away / sizes[axis]) * sizes[axis];
    }
}

void atlas_weights(const atlas *layout, const facet *triangle, int x, int y, double weights[3]) {
    double place[2];
    atlas_place(layout, triangle, x, y, place);
    facet_weights(triangle, place[0], place[1], weights);
    weights_limit(weights, 0);
}

frame atlas_frame(const atlas *layout, const facet *triangle, int x, int y, map_basis basis) {
    double weights[3];
    atlas_weights(layout, triangle, x, y, weights);
    return facet_frame(triangle, weights, basis);
}
