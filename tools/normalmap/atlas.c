#include "normalmap/atlas.h"

#include "normalmap/islands.h"

#include <string.h>

enum { MOST_LAYERS = 16, FARTHEST_REPEAT = 1024 };

const char *const basis_names[BASIS_COUNT + 1] = {"file", "mikktspace", "mikktspace_vertex",
                                                  "mikktspace_orthogonal", "lengyel"};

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

/* Twice the area in texels; positive when the corners run counter-clockwise with V up. */
static double double_area(const float a[2], const float b[2], const float c[2]) {
    return ((double)c[0] - a[0]) * ((double)b[1] - a[1]) -
           ((double)b[0] - a[0]) * ((double)c[1] - a[1]);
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
            layout->tiled |= fabsf(uv[0]) > FARTHEST_REPEAT || fabsf(uv[1]) > FARTHEST_REPEAT;
        }
        mesh_free(&copy);
        if (!made)
            return false;
    }
    layout->facet_count += part->triangles->index_count / 3;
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
    return fminf(corners[0][axis], fminf(corners[1][axis], corners[2][axis]));
}

static float most(const facet *triangle, int axis) {
    const float(*corners)[2] = triangle->corners;
    return fmaxf(corners[0][axis], fmaxf(corners[1][axis], corners[2][axis]));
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

/* Of two facets on one texel, an unmirrored one owns it: that is the half that gets baked. */
static void claim(void *user, uint32_t index, int x, int y) {
    atlas *layout = user;
    uint32_t *owner = &layout->owners[(size_t)y * (size_t)layout->width + (size_t)x];
    layout->overlaps |= *owner != 0;
    layout->covered += *owner == 0;
    if (!*owner || (layout->facets[*owner - 1].mirrored && !layout->facets[index].mirrored))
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
        double twice =
            double_area(triangle->corners[0], triangle->corners[1], triangle->corners[2]);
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
    islands_find(layout);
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
    free(layout->seams.items);
    free(layout->owners);
    free(layout->inside);
    *layout = (atlas){0};
}

const facet *atlas_owner(const atlas *layout, int x, int y) {
    size_t row = (size_t)wrap_around(y, layout->height) * (size_t)layout->width;
    uint32_t owner = layout->owners[row + (size_t)wrap_around(x, layout->width)];
    return owner ? &layout->facets[owner - 1] : NULL;
}

/* Barycentric, for the repeat of the texel that is nearest, and moved into the facet if outside. */
static void weigh_corners(const atlas *layout, const facet *triangle, int x, int y,
                          double weights[3]) {
    float point[2] = {x + 0.5f, y + 0.5f}, sizes[2] = {layout->width, layout->height};
    for (int axis = 0; axis < 2; axis++) {
        float middle = (least(triangle, axis) + most(triangle, axis)) / 2;
        if (fabsf(middle - point[axis]) > sizes[axis] / 2)
            point[axis] += roundf((middle - point[axis]) / sizes[axis]) * sizes[axis];
    }
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double part =
            double_area(point, triangle->corners[(i + 1) % 3], triangle->corners[(i + 2) % 3]);
        part = triangle->mirrored ? -part : part;
        weights[i] = part > 0 ? part : 0;
        sum += weights[i];
    }
    for (int i = 0; i < 3; i++)
        weights[i] = sum > 0 ? weights[i] / sum : 1.0 / 3;
}

frame atlas_frame(const atlas *layout, const facet *triangle, int x, int y, map_basis basis) {
    tangent_source source = basis == BASIS_FILE      ? TANGENTS_AUTO
                            : basis == BASIS_LENGYEL ? TANGENTS_LENGYEL
                                                     : TANGENTS_MIKKTSPACE;
    double weights[3], sign = 0;
    weigh_corners(layout, triangle, x, y, weights);
    frame made = {0};
    for (int i = 0; i < 3; i++) {
        const float *tangent = triangle->tangents[source][i];
        vector along = vector_load(tangent), normal = vector_load(triangle->normals[i]);
        made.tangent = vector_add(made.tangent, along, weights[i]);
        made.normal = vector_add(made.normal, normal, weights[i]);
        made.bitangent =
            vector_add(made.bitangent, vector_cross(normal, along), weights[i] * tangent[3]);
        sign += weights[i] * tangent[3];
    }
    if (basis == BASIS_MIKKTSPACE_ORTHOGONAL) {
        made.normal = vector_unit(made.normal);
        made.tangent = vector_unit(vector_across(made.tangent, made.normal));
    }
    if (basis != BASIS_MIKKTSPACE_VERTEX)
        made.bitangent = vector_scale(vector_cross(made.normal, made.tangent), sign < 0 ? -1 : 1);
    return made;
}

vector frame_to_object(const frame *axes, vector in_tangent_space) {
    vector sum = vector_scale(axes->tangent, in_tangent_space.x);
    sum = vector_add(sum, axes->bitangent, in_tangent_space.y);
    return vector_unit(vector_add(sum, axes->normal, in_tangent_space.z));
}

/* An interpolated frame is not orthonormal, so this is its inverse and not its transpose. */
vector frame_to_tangent(const frame *axes, vector in_object_space) {
    vector first_row = vector_cross(axes->bitangent, axes->normal);
    vector solved = {vector_dot(first_row, in_object_space),
                     vector_dot(vector_cross(axes->normal, axes->tangent), in_object_space),
                     vector_dot(vector_cross(axes->tangent, axes->bitangent), in_object_space)};
    return vector_unit(vector_scale(solved, vector_dot(first_row, axes->tangent)));
}
