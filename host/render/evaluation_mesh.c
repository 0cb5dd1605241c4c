#include "render/evaluation_mesh.h"

#include "base/limits.h"
#include "base/memory.h"
#include "mesh/mesh.h"

#include <math.h>

/* The inputs of shaders/host/attributes.glsl, all as floats. */
typedef struct corner {
    float position[3];
    float normal[4];  /* w is the sign of the triangle's area in UV space */
    float tangent[4]; /* w is the handedness */
    float uv[2], uv2[2], color[4];
    float clip_position[2];
    float numbers[2]; /* of the vertex, and of the triangle plus 1 */
    float smooth_normal[3];
} corner;

static bool check(const veneer_evaluation *wanted, veneer_error *error) {
    const veneer_mesh_data *given = wanted->mesh;
    if (!given || !given->positions || !given->normals || !given->tangents ||
        !wanted->pixel_positions)
        return fail(error, "an evaluation needs `pixel_positions`, and a mesh with positions, "
                           "normals and tangents");
    if ((!wanted->points && !given->indices && given->index_count) || given->index_count % 3)
        return fail(error, "the evaluation's mesh needs three indices for each triangle");
    for (uint32_t i = 0; given->indices && i < given->index_count; i++)
        if (given->indices[i] >= given->vertex_count)
            return fail(error, "the evaluation's indices[%u] is %u, and there are %u vertices", i,
                        given->indices[i], given->vertex_count);
    size_t count = wanted->points ? given->vertex_count : given->index_count / 3;
    return count <= LIMIT_TRIANGLES ||
           fail(error, "the evaluation has %zu triangles or points, over the limit of %d", count,
                LIMIT_TRIANGLES);
}

static void copy_attribute(float *to, const float *all, size_t vertex, size_t components) {
    if (all)
        memcpy(to, all + vertex * components, components * sizeof *to);
}

static corner corner_of(const veneer_mesh_data *given, const float *smooth_normals,
                        uint32_t vertex) {
    corner made = {.normal[3] = 1, .color = {1, 1, 1, 1}, .numbers = {(float)vertex, 1}};
    copy_attribute(made.position, given->positions, vertex, 3);
    copy_attribute(made.normal, given->normals, vertex, 3);
    copy_attribute(made.tangent, given->tangents, vertex, 4);
    copy_attribute(made.uv, given->uvs[0], vertex, 2);
    copy_attribute(made.uv2, given->uvs[given->uvs[1] ? 1 : 0], vertex, 2);
    copy_attribute(made.color, given->colors, vertex, 4);
    copy_attribute(made.smooth_normal, smooth_normals ? smooth_normals : given->normals, vertex, 3);
    return made;
}

/* The image's top row becomes GL's first, so that reading it back needs no flip. */
static void place(corner *made, const veneer_evaluation *wanted, float x, float y) {
    made->clip_position[0] = (float)(2.0 * x / wanted->width - 1);
    made->clip_position[1] = (float)(2.0 * y / wanted->height - 1);
}

static void make_point(corner made[3], const veneer_evaluation *wanted, const float *smooth_normals,
                       uint32_t vertex) {
    static const float within_pixel[3][2] = {{0.25f, 0.25f}, {1, 0.25f}, {0.25f, 1}};
    const float *pixel = wanted->pixel_positions + 2 * (size_t)vertex;
    for (int i = 0; i < 3; i++) {
        made[i] = corner_of(wanted->mesh, smooth_normals, vertex);
        place(&made[i], wanted, floorf(pixel[0]) + within_pixel[i][0],
              floorf(pixel[1]) + within_pixel[i][1]);
    }
}

static void make_triangle(corner made[3], const veneer_evaluation *wanted,
                          const float *smooth_normals, uint32_t triangle) {
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = wanted->mesh->indices[3 * (size_t)triangle + i];
        const float *pixel = wanted->pixel_positions + 2 * (size_t)vertex;
        made[i] = corner_of(wanted->mesh, smooth_normals, vertex);
        made[i].numbers[1] = (float)triangle + 1;
        place(&made[i], wanted, pixel[0], pixel[1]);
    }
    const float *a = made[0].uv, *b = made[1].uv, *c = made[2].uv;
    bool mirrored_uv = (b[0] - a[0]) * (c[1] - a[1]) < (c[0] - a[0]) * (b[1] - a[1]);
    for (int i = 0; i < 3; i++)
        made[i].normal[3] = mirrored_uv ? -1 : 1;
}

static bool upload(evaluation_mesh *self, const veneer_evaluation *wanted,
                   const float *smooth_normals, veneer_error *error) {
    enum { BATCH = 256 }; /* triangles */
    uint32_t count = wanted->points ? wanted->mesh->vertex_count : wanted->mesh->index_count / 3;
    self->corner_count = 3 * (int)count;
    if (!gpu_buffer_reserve(&self->corners, (size_t)self->corner_count * sizeof(corner),
                            GPU_RARELY_WRITTEN, "the evaluation's mesh", error))
        return false;
    corner batch[BATCH][3];
    for (uint32_t first = 0; first < count; first += BATCH) {
        uint32_t size = count - first < BATCH ? count - first : BATCH;
        for (uint32_t i = 0; i < size; i++)
            (wanted->points ? make_point : make_triangle)(batch[i], wanted, smooth_normals,
                                                          first + i);
        gpu_buffer_write(&self->corners, first * sizeof *batch, batch, size * sizeof *batch);
    }
    const gpu_stream stream = {&self->corners,
                               sizeof(corner),
                               {{0, 3, GPU_FLOAT, offsetof(corner, position)},
                                {1, 4, GPU_FLOAT, offsetof(corner, normal)},
                                {2, 4, GPU_FLOAT, offsetof(corner, tangent)},
                                {3, 2, GPU_FLOAT, offsetof(corner, uv)},
                                {4, 2, GPU_FLOAT, offsetof(corner, uv2)},
                                {5, 4, GPU_FLOAT, offsetof(corner, color)},
                                {6, 2, GPU_FLOAT, offsetof(corner, clip_position)},
                                {7, 2, GPU_FLOAT, offsetof(corner, numbers)},
                                {8, 3, GPU_FLOAT, offsetof(corner, smooth_normal)}}};
    self->layout = gpu_layout_create(&stream, 1, NULL);
    return true;
}

bool evaluation_mesh_make(evaluation_mesh *self, const veneer_evaluation *wanted,
                          bool with_smooth_normals, veneer_error *error) {
    if (!check(wanted, error))
        return false;
    const veneer_mesh_data *given = wanted->mesh;
    if (!with_smooth_normals || !given->indices || !given->index_count)
        return upload(self, wanted, NULL, error);
    const mesh borrowed = {.vertex_count = given->vertex_count,
                           .index_count = given->index_count,
                           .indices = (uint32_t *)given->indices,
                           .positions = (void *)given->positions,
                           .normals = (void *)given->normals};
    float(*smooth_normals)[3] = mesh_shared_normals(&borrowed, error);
    bool made = smooth_normals && upload(self, wanted, *smooth_normals, error);
    free(smooth_normals);
    return made;
}

void evaluation_mesh_destroy(evaluation_mesh *self) {
    gpu_layout_destroy(&self->layout);
    gpu_buffer_destroy(&self->corners);
}
