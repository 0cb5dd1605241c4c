#include "export/sites.h"

#include "export/frames.h"
#include "mesh/vector.h"

#include <float.h>

enum { VALUE_COUNT = sizeof(vertex_values) / sizeof(float) };
/* One call evaluates at most this many points, as rows of an image. */
enum { BATCH_WIDTH = 256, BATCH_SIZE = BATCH_WIDTH * 256 };

typedef union vertex_numbers {
    vertex_values named;
    float all[VALUE_COUNT];
} vertex_numbers;

vertex_values vertex_values_of(const mesh *triangles, uint32_t vertex) {
    vertex_values values = {.color = {1, 1, 1, 1}};
    memcpy(values.position, triangles->positions[vertex], sizeof values.position);
    memcpy(values.normal, triangles->normals[vertex], sizeof values.normal);
    memcpy(values.tangent, triangles->tangents[vertex], sizeof values.tangent);
    for (int set = 0; set < 2; set++) {
        float(*uvs)[2] = triangles->uvs[set] ? triangles->uvs[set] : triangles->uvs[0];
        if (uvs)
            memcpy(values.uvs[set], uvs[vertex], sizeof values.uvs[set]);
    }
    for (int i = 0; triangles->colors && i < 4; i++)
        values.color[i] = fminf(fmaxf(triangles->colors[vertex][i], 0), 1);
    return values;
}

/* base + b * (first - origin) + c * (second - origin) */
static vertex_values combine(const vertex_values *base, const vertex_values corners[3], float b,
                             float c) {
    vertex_numbers sum = {*base};
    const vertex_numbers origin = {corners[0]}, first = {corners[1]}, second = {corners[2]};
    for (int i = 0; i < VALUE_COUNT; i++)
        sum.all[i] += b * (first.all[i] - origin.all[i]) + c * (second.all[i] - origin.all[i]);
    return sum.named;
}

site site_on_triangle(const mesh *triangles, const mesh *shaped, uint32_t triangle,
                      const float weights[3], const float steps[2][3]) {
    const uint32_t *indices = triangles->indices + 3 * (size_t)triangle;
    vertex_values corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = vertex_values_of(triangles, indices[i]);
    site made = {.at = combine(&corners[0], corners, weights[1], weights[2]),
                 .handedness = triangles->tangents[indices[0]][3]};
    const vector first =
        vector_between(shaped->positions[indices[0]], shaped->positions[indices[1]]);
    const vector second =
        vector_between(shaped->positions[indices[0]], shaped->positions[indices[2]]);
    const vector normal = vector_cross(first, second);
    double square = vector_dot(normal, normal), scale = square > 0 ? 1 / square : 0;
    float b[2], c[2];
    for (int i = 0; i < 2; i++) {
        const vector step = vector_load(steps[i]);
        b[i] = (float)(vector_dot(vector_cross(step, second), normal) * scale);
        c[i] = (float)(vector_dot(vector_cross(first, step), normal) * scale);
    }
    /* The site's own triangle must wind as the mesh's does, or its UVs would seem mirrored. */
    float turn = b[0] * c[1] < b[1] * c[0] ? -1 : 1;
    const vertex_values zero = {0};
    made.steps[0] = combine(&zero, corners, b[0], c[0]);
    made.steps[1] = combine(&zero, corners, turn * b[1], turn * c[1]);
    return made;
}

bool field_values_allocate(field_values *values, unsigned fields, size_t count,
                           veneer_error *error) {
    *values = (field_values){0};
    for (int field = 0; field < VENEER_FIELD_COUNT; field++) {
        if (!(fields & FIELD_BIT(field)))
            continue;
        values->of[field] = memory_try(count, sizeof(float[4]), error);
        if (!values->of[field])
            return false;
    }
    return true;
}

void field_values_free(field_values *values) {
    for (int field = 0; field < VENEER_FIELD_COUNT; field++)
        free(values->of[field]);
    *values = (field_values){0};
}

static size_t whole_rows(size_t count) {
    return (count + BATCH_WIDTH - 1) / BATCH_WIDTH * BATCH_WIDTH;
}

static void store_pixel_centre(size_t index, size_t width, float centre[2]) {
    size_t row = index / width;
    centre[0] = (float)(index % width) + 0.5f;
    centre[1] = (float)row + 0.5f;
}

bool field_values_evaluate(const surface_list *list, veneer_evaluation wanted,
                           const field_values *values, size_t first, veneer_error *error) {
    wanted.time = list->time;
    for (int field = 0; field < VENEER_FIELD_COUNT; field++)
        wanted.fields[field] = values->of[field] ? values->of[field][first] : NULL;
    return veneer_evaluate(list->scene, &wanted, error);
}

bool corners_allocate(mesh *corners, size_t count, veneer_error *error) {
    *corners = (mesh){.vertex_count = (uint32_t)count, .index_count = (uint32_t)count};
    return (corners->indices = memory_try(count, sizeof *corners->indices, error)) &&
           (corners->positions = memory_try(count, sizeof *corners->positions, error)) &&
           (corners->normals = memory_try(count, sizeof *corners->normals, error)) &&
           (corners->tangents = memory_try(count, sizeof *corners->tangents, error)) &&
           (corners->uvs[0] = memory_try(count, sizeof *corners->uvs[0], error)) &&
           (corners->uvs[1] = memory_try(count, sizeof *corners->uvs[1], error)) &&
           (corners->colors = memory_try(count, sizeof *corners->colors, error));
}

void corners_set(mesh *corners, size_t index, const vertex_values *values, float handedness) {
    corners->indices[index] = (uint32_t)index;
    memcpy(corners->positions[index], values->position, sizeof values->position);
    memcpy(corners->normals[index], values->normal, sizeof values->normal);
    memcpy(corners->tangents[index], values->tangent, sizeof values->tangent);
    corners->tangents[index][3] = handedness;
    memcpy(corners->uvs[0][index], values->uvs[0], sizeof values->uvs[0]);
    memcpy(corners->uvs[1][index], values->uvs[1], sizeof values->uvs[1]);
    memcpy(corners->colors[index], values->color, sizeof values->color);
}

/* Each site is drawn as a triangle that covers the centre of one pixel. */
static void store_site(const site *given, size_t index, mesh *corners, float (*pixels)[2]) {
    static const float offsets[3][2] = {{-0.25f, -0.25f}, {0.5f, -0.25f}, {-0.25f, 0.5f}};
    const vertex_values sides[3] = {[1] = given->steps[0], given->steps[1]};
    for (size_t i = 0, vertex = 3 * index; i < 3; i++, vertex++) {
        const vertex_values values = combine(&given->at, sides, offsets[i][0], offsets[i][1]);
        corners_set(corners, vertex, &values, given->handedness);
        store_pixel_centre(index, BATCH_WIDTH, pixels[vertex]);
        pixels[vertex][0] += offsets[i][0];
        pixels[vertex][1] += offsets[i][1];
    }
}

bool sites_evaluate(const surface_list *list, uint32_t object, const site *sites, size_t count,
                    unsigned fields, field_values *values, veneer_error *error) {
    size_t corner_count = 3 * (count < BATCH_SIZE ? count : BATCH_SIZE);
    mesh corners = {0};
    bool done = field_values_allocate(values, fields, whole_rows(count), error) &&
                corners_allocate(&corners, corner_count, error);
    float(*pixels)[2] = done ? memory_try(corner_count, sizeof *pixels, error) : NULL;
    done = pixels != NULL;
    for (size_t first = 0; done && first < count; first += BATCH_SIZE) {
        size_t batch = count - first < BATCH_SIZE ? count - first : BATCH_SIZE;
        for (size_t i = 0; i < batch; i++)
            store_site(&sites[first + i], i, &corners, pixels);
        corners.vertex_count = corners.index_count = (uint32_t)(3 * batch);
        const veneer_mesh_data lent = mesh_lend(&corners);
        const veneer_evaluation wanted = {object, &lent, pixels[0], .width = BATCH_WIDTH,
                                          .height = (int)(whole_rows(batch) / BATCH_WIDTH)};
        done = field_values_evaluate(list, wanted, values, first, error);
    }
    mesh_free(&corners);
    free(pixels);
    return done;
}

static bool evaluate_vertices(const surface_list *list, uint32_t object, const mesh *triangles,
                              field_values *values, veneer_error *error) {
    /* The whole mesh is drawn in one call, since its step may use its smooth normals. */
    size_t count = triangles->vertex_count;
    int width = (int)ceil(sqrt((double)count));
    const veneer_mesh_data lent = mesh_lend(triangles);
    float(*pixels)[2] = memory_try(count, sizeof *pixels, error);
    bool done = pixels && field_values_allocate(values,
                                                FIELD_BIT(VENEER_FIELD_POSITION) |
                                                    FIELD_BIT(VENEER_FIELD_GEOMETRIC_NORMAL) |
                                                    FIELD_BIT(VENEER_FIELD_TANGENT),
                                                (size_t)width * width, error);
    if (done) {
        for (size_t i = 0; i < count; i++)
            store_pixel_centre(i, (size_t)width, pixels[i]);
        const veneer_evaluation wanted = {object, &lent,          pixels[0],
                                          true,   .width = width, .height = width};
        done = field_values_evaluate(list, wanted, values, 0, error);
    }
    free(pixels);
    return done;
}

/* Keeps a direction that the step has left alone, which it got with only 16 bits. */
static void take_direction(mat3 local_from_world, float *world, float direction[3]) {
    vec3 local;
    glm_mat3_mulv(local_from_world, world, local);
    make_unit(local);
    if (glm_vec3_norm2(local) > 0.5f && glm_vec3_distance(local, direction) > 2e-4f)
        glm_vec3_copy(local, direction);
}

/* Returns how far the rounding of floats in the world may have moved a vertex of the mesh. */
static float take_vertices(const node_space *space, const field_values *values, mesh *moved) {
    mat3 normal_from_world;
    glm_mat3_transpose_to((vec3 *)space->linear, normal_from_world);
    float magnitude = 0, scale = 0;
    for (int i = 0; i < 3; i++)
        scale += glm_vec3_norm((float *)space->inverse[i]);
    for (size_t i = 0; i < moved->vertex_count; i++) {
        vec3 unmoved, shift;
        affine_apply(&space->world_from_local, moved->positions[i], 1, unmoved);
        glm_vec3_sub(values->of[VENEER_FIELD_POSITION][i], unmoved, shift);
        magnitude = fmaxf(magnitude, glm_vec3_norm(unmoved));
        glm_mat3_mulv((vec3 *)space->inverse, shift, shift);
        if (isfinite(glm_vec3_norm2(shift)))
            glm_vec3_add(moved->positions[i], shift, moved->positions[i]);
        take_direction(normal_from_world, values->of[VENEER_FIELD_GEOMETRIC_NORMAL][i],
                       moved->normals[i]);
        take_direction((vec3 *)space->inverse, values->of[VENEER_FIELD_TANGENT][i],
                       moved->tangents[i]);
    }
    return 8 * FLT_EPSILON * magnitude * scale;
}

static bool is_same_shape(const mesh *a, const mesh *b, float tolerance) {
    for (size_t i = 0; i < a->vertex_count; i++)
        if (glm_vec3_distance(a->positions[i], b->positions[i]) > tolerance ||
            glm_vec3_distance(a->normals[i], b->normals[i]) > 1e-3f)
            return false;
    return true;
}

const mesh *apply_vertex_step(surface_list *list, const surface *shown, const mesh *triangles,
                              const mesh *alike, veneer_error *error) {
    if (!list->contents.materials[surface_scene_material(list, shown)].has_vertex_step)
        return triangles;
    field_values values = {0};
    mesh *moved = surfaces_add_mesh(list);
    const mesh *result = NULL;
    if (evaluate_vertices(list, shown->object, triangles, &values, error) &&
        mesh_copy(triangles, moved, error)) {
        const node_space space = node_space_of(&surface_node(list, shown)->world_from_local);
        float tolerance = take_vertices(&space, &values, moved);
        result = is_same_shape(moved, triangles, tolerance)        ? triangles
                 : alike && is_same_shape(moved, alike, tolerance) ? alike
                                                                   : moved;
    }
    if (result != moved)
        mesh_free(moved);
    field_values_free(&values);
    return result;
}
