#include "export/probe.h"

#include "base/color.h"
#include "mesh/vector.h"

/* A site is as wide as a texel of a map of this size that covers the mesh. */
static const double SITE_TEXELS = 8192;
/* One point in this many may lie so near a sharp edge that rounding decides its side. */
enum { POINTS_PER_ROUNDING_ERROR = 2048 };
/* Moving UVs by whole repeats rounds them more coarsely. */
enum { POINTS_PER_FOLDING_ERROR = 200 };

static vector triangle_cross(const mesh *triangles, size_t triangle) {
    const uint32_t *corners = triangles->indices + 3 * triangle;
    const float *origin = triangles->positions[corners[0]];
    return vector_cross(vector_between(origin, triangles->positions[corners[1]]),
                        vector_between(origin, triangles->positions[corners[2]]));
}

static double triangle_area(const mesh *triangles, size_t triangle) {
    const vector cross = triangle_cross(triangles, triangle);
    return sqrt(vector_dot(cross, cross)) / 2;
}

site probe_site(const probe *points, const mesh *triangles, uint32_t triangle,
                const float weights[3]) {
    const uint32_t *corners = triangles->indices + 3 * (size_t)triangle;
    const vector along = vector_unit(
        vector_between(triangles->positions[corners[0]], triangles->positions[corners[1]]));
    const vector across = vector_unit(vector_cross(triangle_cross(triangles, triangle), along));
    float steps[2][3];
    vector_store(vector_scale(along, points->site_size), steps[0]);
    vector_store(vector_scale(across, points->site_size), steps[1]);
    return site_on_triangle(triangles, triangles, triangle, weights, (const float(*)[3])steps);
}

/* The R2 sequence (Roberts, 2018), folded into a triangle. */
static void spread_in_triangle(size_t index, float weights[3]) {
    double b = fmod(0.3 + 0.7548776662466927 * (double)index, 1);
    double c = fmod(0.4 + 0.5698402909980532 * (double)index, 1);
    weights[1] = (float)(b + c > 1 ? 1 - b : b);
    weights[2] = (float)(b + c > 1 ? 1 - c : c);
    weights[0] = 1 - weights[1] - weights[2];
}

bool probe_make(const mesh *triangles, size_t count, probe *made, veneer_error *error) {
    *made = (probe){.count = count};
    if (!(made->sites = memory_try(count, sizeof *made->sites, error)) ||
        !(made->triangles = memory_try(count, sizeof *made->triangles, error)) ||
        !(made->weights = memory_try(count, sizeof *made->weights, error)))
        return false;
    uint32_t triangle_count = triangles->index_count / 3, triangle = 0;
    double total = 0, passed = triangle_area(triangles, 0);
    for (size_t i = 0; i < triangle_count; i++)
        total += triangle_area(triangles, i);
    made->site_size = (float)(sqrt(total) / SITE_TEXELS);
    for (size_t i = 0; i < count; i++) {
        while (passed < total * ((double)i + 0.5) / (double)count && triangle + 1 < triangle_count)
            passed += triangle_area(triangles, ++triangle);
        made->triangles[i] = triangle;
        spread_in_triangle(i, made->weights[i]);
        made->sites[i] = probe_site(made, triangles, triangle, made->weights[i]);
    }
    return true;
}

void probe_free(probe *points) {
    free(points->sites);
    free(points->triangles);
    free(points->weights);
    *points = (probe){0};
}

static site *copy_sites(const site *sites, size_t count, veneer_error *error) {
    site *copy = memory_try(count, sizeof *copy, error);
    return copy ? memcpy(copy, sites, count * sizeof *copy) : NULL;
}

static void whiten(site *point) {
    for (int i = 0; i < 4; i++) {
        point->at.color[i] = 1;
        point->steps[0].color[i] = point->steps[1].color[i] = 0;
    }
}

look *looks_at_sites(const look_reader *reader, uint32_t object, const site *sites, size_t count,
                     float (*world_normals)[3], veneer_error *error) {
    unsigned fields = look_fields(reader) | FIELD_BIT(VENEER_FIELD_GEOMETRIC_NORMAL) |
                      FIELD_BIT(VENEER_FIELD_TANGENT);
    site *given = copy_sites(sites, count, error);
    for (size_t i = 0; given && reader->keeps_vertex_colors && i < count; i++)
        whiten(&given[i]);
    field_values values = {0};
    look *looks =
        given && sites_evaluate(reader->list, object, given, count, fields, &values, error)
            ? memory_try(count, sizeof *looks, error)
            : NULL;
    for (size_t i = 0; looks && i < count; i++) {
        tangent_frame frame = {.handedness = values.of[VENEER_FIELD_TANGENT][i][3]};
        glm_vec3_copy(values.of[VENEER_FIELD_GEOMETRIC_NORMAL][i], frame.normal);
        glm_vec3_copy(values.of[VENEER_FIELD_TANGENT][i], frame.tangent);
        looks[i] = look_read(reader, &values, i, &frame);
        if (world_normals)
            glm_vec3_copy(values.of[VENEER_FIELD_NORMAL][i], world_normals[i]);
    }
    field_values_free(&values);
    free(given);
    return looks;
}

static bool colors_differ(float a, float b, float tolerance) {
    return a != b && fabsf(srgb_from_linear(a) - srgb_from_linear(b)) > tolerance;
}

bool looks_differ(const look *a, const look *b, float steps) {
    float tolerance = steps / 255;
    bool differ = a->discarded != b->discarded || fabsf(a->alpha - b->alpha) > tolerance;
    for (int i = 0; i < 3; i++) {
        float brightest = fmaxf(fmaxf(a->emissive[i], b->emissive[i]), 1);
        differ = differ || colors_differ(a->color[i], b->color[i], tolerance) ||
                 fabsf(a->normal[i] - b->normal[i]) > 2 * tolerance ||
                 fabsf(a->orm[i] - b->orm[i]) > tolerance ||
                 colors_differ(a->emissive[i] / brightest, b->emissive[i] / brightest, tolerance);
    }
    return differ;
}

static bool match_but_for(const look *a, const look *b, size_t count, size_t allowed) {
    size_t different = 0;
    for (size_t i = 0; i < count && different <= allowed; i++)
        different += looks_differ(&a[i], &b[i], 1);
    return different <= allowed;
}

bool looks_match(const look *a, const look *b, size_t count) {
    return match_but_for(a, b, count, count / POINTS_PER_ROUNDING_ERROR);
}

bool looks_are_constant(const look *looks, size_t count) {
    look flat = looks[0];
    glm_vec3_copy(GLM_ZUP, flat.normal);
    for (size_t i = 0; i < count; i++)
        if (looks_differ(&looks[i], &flat, 0.5f))
            return false;
    return true;
}

bool probe_vertex_colors(const look_reader *reader, uint32_t object, const probe *points,
                         bool *multiplies, veneer_error *error) {
    look_reader with = *reader, without = *reader;
    with.keeps_vertex_colors = false;
    without.keeps_vertex_colors = true;
    look *colored = looks_at_sites(&with, object, points->sites, points->count, NULL, error);
    look *white = colored
                      ? looks_at_sites(&without, object, points->sites, points->count, NULL, error)
                      : NULL;
    for (size_t i = 0; white && i < points->count; i++) {
        float *color = points->sites[i].at.color;
        glm_vec3_mul(white[i].color, color, white[i].color);
        white[i].alpha *= reader->uses_alpha ? color[3] : 1;
    }
    bool done = white != NULL;
    *multiplies = done && looks_match(colored, white, points->count);
    free(colored);
    free(white);
    return done;
}

static float placement_scale(const texture_desc *placement, int axis) {
    return placement->transformed ? placement->image_from_uv[axis][axis] : 1;
}

static float placement_offset(const texture_desc *placement, int axis) {
    return placement->transformed ? placement->image_from_uv[axis][2] : 0;
}

/* The UV that the material is given at a place in the square. */
static float uv_in_square(const uv_square *square, int axis, float place) {
    return (place - placement_offset(&square->placement, axis)) /
               placement_scale(&square->placement, axis) +
           square->tile_origin[axis];
}

bool uv_square_mesh(const uv_square *square, bool as_layout, mesh *made, veneer_error *error) {
    float positions[4][3] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    float normals[4][3], tangents[4][4], uvs[4][2];
    uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 4; i++) {
        glm_vec3_copy(GLM_ZUP, normals[i]);
        glm_vec4(GLM_XUP, 1, tangents[i]);
        for (int axis = 0; axis < 2; axis++)
            uvs[i][axis] =
                as_layout ? positions[i][axis] : uv_in_square(square, axis, positions[i][axis]);
    }
    const mesh corners = {4, 6, indices, positions, normals, tangents, .uvs = {uvs}};
    return mesh_copy(&corners, made, error);
}

static float fold(float place, texture_wrap wrap) {
    if (wrap == WRAP_CLAMP)
        return clamp_to(place, 1);
    if (wrap == WRAP_MIRROR)
        return 1 - fabsf(place - 2 * floorf(place / 2) - 1);
    return place - floorf(place);
}

/* The site with the same UVs on the square or, if `folded`, with those that a map is read at. */
static site site_on_square(const uv_square *square, const site *given, bool folded) {
    const texture_desc *placement = &square->placement;
    const int set = placement->uv_set;
    const float *first = given->steps[0].uvs[set], *second = given->steps[1].uvs[set];
    const float turn[2] = {1, first[0] * second[1] < first[1] * second[0] ? -1 : 1};
    site made = {.at = {.normal = {0, 0, 1}, .tangent = {1, 0, 0}}, .handedness = 1};
    whiten(&made);
    for (int axis = 0; axis < 2; axis++) {
        float uv = given->at.uvs[set][axis], scale = placement_scale(placement, axis);
        float place = fold(uv * scale + placement_offset(placement, axis), placement->wrap[axis]);
        made.at.position[axis] = place;
        made.at.uvs[0][axis] = made.at.uvs[1][axis] =
            folded ? uv_in_square(square, axis, place) : uv;
        for (int i = 0; i < 2; i++) {
            float step = turn[i] * given->steps[i].uvs[set][axis];
            made.steps[i].uvs[0][axis] = made.steps[i].uvs[1][axis] = step;
            made.steps[i].position[axis] = step * scale;
        }
    }
    return made;
}

/* First with the same UVs, to find any dependence on the mesh. Then with folded UVs, to find out
 * whether the material repeats as a texture does. */
bool probe_square(const look_reader *reader, const uv_square *square, const probe *points,
                  const look *looks, bool *matches, veneer_error *error) {
    size_t count = points->count;
    site *sites = memory_try(count, sizeof *sites, error);
    bool done = sites != NULL;
    *matches = true;
    for (int folded = 0; done && *matches && folded < 2; folded++) {
        bool changed = !folded;
        for (size_t i = 0; i < count; i++) {
            const site next = site_on_square(square, &points->sites[i], folded);
            for (int axis = 0; axis < 2; axis++)
                changed |= next.at.uvs[0][axis] != sites[i].at.uvs[0][axis];
            sites[i] = next;
        }
        if (!changed)
            break;
        look *found = looks_at_sites(reader, square->object, sites, count, NULL, error);
        done = found != NULL;
        size_t allowed = count / (folded ? POINTS_PER_FOLDING_ERROR : POINTS_PER_ROUNDING_ERROR);
        *matches = done && match_but_for(looks, found, count, allowed);
        free(found);
    }
    free(sites);
    return done;
}
