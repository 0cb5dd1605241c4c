#include "atlas/atlas.h"

#include "atlas/islands.h"
#include "atlas/smooth.h"
#include "atlas/tiles.h"

#include <string.h>

enum { MOST_LAYERS = 16, FARTHEST_REPEAT = 1024 };

static int uv_set_of(const atlas_part *part) {
    return part->texture ? part->texture->uv_set : 0;
}

/* A copy whose UVs are the map's own. */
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

static bool add_smoothed(facet *facets, const mesh *triangles, veneer_error *error) {
    uint32_t count = triangles->index_count / 3;
    float(*corners)[3] = memory_try(count, sizeof facets->positions, error);
    for (size_t i = 0; corners && i < count; i++)
        memcpy(corners[3 * i], facets[i].positions, sizeof facets->positions);
    bool made = corners && smooth_normals(corners, 3 * count, triangles->quads, corners, error);
    for (size_t i = 0; made && i < count; i++)
        memcpy(facets[i].smoothed, corners[3 * i], sizeof facets->smoothed);
    free(corners);
    return made;
}

static bool add_part(atlas *layout, const atlas_part *part, uint32_t number, veneer_error *error) {
    facet *added = &layout->facets[layout->facet_count];
    for (tangent_source source = TANGENTS_AUTO; source <= TANGENTS_LENGYEL; source++) {
        mesh copy = {0};
        bool made = copy_part(part, &copy, error);
        layout->has_file_tangents |= made && copy.tangents;
        made = made && mesh_make_tangents(&copy, source, uv_set_of(part), error);
        for (uint32_t i = 0; made && i < copy.index_count; i++) {
            facet *triangle = &added[i / 3];
            uint32_t vertex = copy.indices[i];
            const float *uv = copy.uvs[uv_set_of(part)][vertex];
            memcpy(triangle->tangents[source][i % 3], copy.tangents[vertex], sizeof(float[4]));
            memcpy(triangle->positions[i % 3], copy.positions[vertex], sizeof(float[3]));
            memcpy(triangle->normals[i % 3], copy.normals[vertex], sizeof(float[3]));
            triangle->corners[i % 3][0] = uv[0] * layout->width;
            triangle->corners[i % 3][1] = (1 - uv[1]) * layout->height;
            triangle->part = number;
            triangle->triangle = i / 3;
            layout->tiled |= fabsf(uv[0]) > FARTHEST_REPEAT || fabsf(uv[1]) > FARTHEST_REPEAT;
        }
        mesh_free(&copy);
        if (!made)
            return false;
    }
    if (!add_smoothed(added, part->triangles, error))
        return false;
    for (uint32_t i = 0; i < part->triangles->index_count / 3; i++)
        if (!part->udim || part->udim == udim_of_triangle(part->triangles, uv_set_of(part), i))
            layout->facets[layout->facet_count++] = added[i];
    return true;
}

/* Where an edge meets a row, or NaN. Both facets of an edge get the very same number. */
static double crossing(const float a[2], const float b[2], double y) {
    const float *top = a[1] < b[1] ? a : b, *bottom = a[1] < b[1] ? b : a;
    if (y < top[1] || y >= bottom[1])
        return NAN;
    return top[0] + (y - top[1]) * ((double)bottom[0] - top[0]) / ((double)bottom[1] - top[1]);
}

static float least(const facet *triangle, int axis) {
    const float(*corners)[2] = triangle->corners;
    float lesser = corners[0][axis] < corners[1][axis] ? corners[0][axis] : corners[1][axis];
    return lesser < corners[2][axis] ? lesser : corners[2][axis];
}

static float most(const facet *triangle, int axis) {
    const float(*corners)[2] = triangle->corners;
    float greater = corners[0][axis] > corners[1][axis] ? corners[0][axis] : corners[1][axis];
    return greater > corners[2][axis] ? greater : corners[2][axis];
}

void atlas_scan(const atlas *layout, uint32_t index,
                void (*visit)(void *user, uint32_t index, int x, int y), void *user) {
    const facet *triangle = &layout->facets[index];
    double bottom = most(triangle, 1);
    for (int y = (int)ceil(least(triangle, 1) - 0.5); y + 0.5 < bottom; y++) {
        double left = INFINITY, right = -INFINITY;
        for (int i = 0; i < 3; i++) {
            double x = crossing(triangle->corners[i], triangle->corners[(i + 1) % 3], y + 0.5);
            left = fmin(left, x);
            right = fmax(right, x);
        }
        int row = wrap_around(y, layout->height);
        for (int x = left < right ? (int)ceil(left - 0.5) : INT32_MAX; x + 0.5 < right; x++)
            visit(user, index, wrap_around(x, layout->width), row);
    }
}

/* Which of the facets on one texel owns it, and so gets baked. Artists move the copies that must
 * not be baked out of the first square; else the unmirrored one is the original. */
static int precedence(const atlas *layout, const facet *triangle) {
    bool moved = most(triangle, 0) <= 0 || least(triangle, 0) >= layout->width ||
                 most(triangle, 1) <= 0 || least(triangle, 1) >= layout->height;
    return 2 * !moved + !triangle->mirrored;
}

static void claim(void *user, uint32_t index, int x, int y) {
    atlas *layout = user;
    uint32_t *owner = &layout->owners[(size_t)y * (size_t)layout->width + (size_t)x];
    layout->overlaps |= *owner != 0;
    layout->covered += *owner == 0;
    if (!*owner || precedence(layout, &layout->facets[index]) >
                       precedence(layout, &layout->facets[*owner - 1]))
        *owner = index + 1;
}

/* A facet that holds no texel's centre still shows the texel that it lies in. */
static void claim_nearest(atlas *layout, uint32_t index) {
    const facet *triangle = &layout->facets[index];
    int at[2];
    for (int axis = 0; axis < 2; axis++)
        at[axis] = (int)floorf(
            (triangle->corners[0][axis] + triangle->corners[1][axis] + triangle->corners[2][axis]) /
            3);
    if (!atlas_owner(layout, at[0], at[1]))
        claim(layout, index, wrap_around(at[0], layout->width), wrap_around(at[1], layout->height));
}

static void mark_inside(atlas *layout) {
    size_t width = (size_t)layout->width, count = width * (size_t)layout->height;
    for (size_t i = 0; i < count; i++) {
        uint32_t owner = layout->owners[i];
        uint32_t beside[] = {(i + 1) % width ? layout->owners[i + 1] : 0,
                             i + width < count ? layout->owners[i + width] : 0};
        layout->inside[i] = owner != 0;
        for (int side = 0; owner && side < 2; side++)
            if (beside[side] && beside[side] != owner &&
                layout->facets[beside[side] - 1].island != layout->facets[owner - 1].island)
                layout->inside[i] = false;
    }
}

static bool lay_out(atlas *layout, veneer_error *error) {
    size_t texels = (size_t)layout->width * (size_t)layout->height;
    double area = 0;
    for (size_t i = 0; i < layout->facet_count; i++) {
        facet *triangle = &layout->facets[i];
        double twice = facet_double_area(triangle);
        triangle->mirrored = twice < 0;
        area += fabs(twice) / 2;
        layout->tiled |= most(triangle, 1) - least(triangle, 1) > MOST_LAYERS * layout->height;
    }
    layout->tiled |= area > (double)texels * MOST_LAYERS;
    if (layout->tiled)
        return true;
    if (area == 0)
        return fail(error, "its UVs have no area, so they cover none of the map");
    layout->owners = memory_try(texels, sizeof(uint32_t), error);
    layout->inside = memory_try(texels, 1, error);
    if (!layout->owners || !layout->inside)
        return false;
    layout->chart_count = islands_find(layout->facets, layout->facet_count, &layout->edges);
    for (uint32_t i = 0; i < layout->facet_count; i++)
        atlas_scan(layout, i, claim, layout);
    mark_inside(layout);
    for (uint32_t i = 0; i < layout->facet_count; i++)
        claim_nearest(layout, i);
    return true;
}

bool atlas_build(const atlas_part *parts, size_t count, int width, int height, atlas *layout,
                 veneer_error *error) {
    *layout = (atlas){.width = width, .height = height};
    size_t facets = 0;
    for (size_t i = 0; i < count; i++)
        if (parts[i].triangles->uvs[uv_set_of(&parts[i])])
            facets += parts[i].triangles->index_count / 3;
    if (!facets)
        return fail(error, "has no UVs, so a map cannot be laid on it");
    layout->facets = memory_try(facets, sizeof(facet), error);
    if (!layout->facets)
        return false;
    for (size_t i = 0; i < count; i++)
        if (parts[i].triangles->uvs[uv_set_of(&parts[i])] &&
            !add_part(layout, &parts[i], (uint32_t)i, error))
            return false;
    return lay_out(layout, error);
}

void atlas_free(atlas *layout) {
    free(layout->facets);
    free(layout->edges.items);
    free(layout->owners);
    free(layout->inside);
    *layout = (atlas){0};
}

const facet *atlas_owner(const atlas *layout, int x, int y) {
    size_t row = (size_t)wrap_around(y, layout->height) * (size_t)layout->width;
    uint32_t owner = layout->owners[row + (size_t)wrap_around(x, layout->width)];
    return owner ? &layout->facets[owner - 1] : NULL;
}

void atlas_place(const atlas *layout, const facet *triangle, int x, int y, double place[2]) {
    const int texel[2] = {x, y}, sizes[2] = {layout->width, layout->height};
    for (int axis = 0; axis < 2; axis++) {
        place[axis] = texel[axis] + 0.5;
        double away = (least(triangle, axis) + most(triangle, axis)) / 2 - place[axis];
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
