/* The built-in shapes. Seen from outside, each shows its image upright and unmirrored; the round
 * ones turn about Y and have the image's middle at +Z. */
#include "base/memory.h"
#include "mesh/vector.h"
#include "mesh/vertices.h"

#include <assert.h>

enum { AROUND = 96, SPHERE_ROWS = 48, TUBE_ROWS = 32 };
enum { MOST_VERTICES = (AROUND + 1) * (SPHERE_ROWS + 1), MOST_INDICES = 6 * AROUND * SPHERE_ROWS };

static const double tube_radius = 0.3;

const char *const mesh_shape_names[MESH_SHAPE_COUNT] = {"plane", "cube", "sphere", "cylinder",
                                                        "torus"};

static uint32_t add_vertex(mesh *shape, vector position, vector normal, double u, double v) {
    uint32_t vertex = shape->vertex_count++;
    assert(vertex < MOST_VERTICES);
    vector_store(position, shape->positions[vertex]);
    vector_store(normal, shape->normals[vertex]);
    shape->uvs[0][vertex][0] = (float)u;
    shape->uvs[0][vertex][1] = (float)v;
    return vertex;
}

static void add_triangle(mesh *shape, uint32_t a, uint32_t b, uint32_t c) {
    assert(shape->index_count < MOST_INDICES);
    shape->indices[shape->index_count++] = a;
    shape->indices[shape->index_count++] = b;
    shape->indices[shape->index_count++] = c;
}

/* The direction of the image's top on a flat face. */
static vector top_of(vector normal) {
    return normal.y == 0 ? (vector){0, 1, 0} : (vector){0, 0, -normal.y};
}

/* A vertex of a flat face, whose x and y run from -1 to 1. */
static uint32_t add_flat_vertex(mesh *shape, vector normal, double distance, double x, double y) {
    vector top = top_of(normal), right = vector_cross(top, normal);
    vector position = vector_add(vector_add(vector_scale(normal, distance), right, x), top, y);
    return add_vertex(shape, position, normal, (x + 1) / 2, (y + 1) / 2);
}

static void add_square(mesh *shape, vector normal, double distance) {
    uint32_t first = shape->vertex_count;
    for (int i = 0; i < 4; i++)
        add_flat_vertex(shape, normal, distance, i == 1 || i == 2 ? 1 : -1, i < 2 ? -1 : 1);
    add_triangle(shape, first, first + 1, first + 2);
    add_triangle(shape, first, first + 2, first + 3);
}

/* Exact at quarter turns, so that seams close and poles are points. */
static double sine_of_turns(double turns) {
    double sine = sin(2 * M_PI * turns);
    return fabs(sine) < 1e-12 ? 0 : sine;
}

static double cosine_of_turns(double turns) {
    return sine_of_turns(turns + 0.25);
}

static void add_disc(mesh *shape, vector normal) {
    uint32_t center = add_flat_vertex(shape, normal, 1, 0, 0);
    for (uint32_t i = 0; i < AROUND; i++) {
        double turns = (double)i / AROUND;
        add_flat_vertex(shape, normal, 1, cosine_of_turns(turns), sine_of_turns(turns));
        add_triangle(shape, center, center + 1 + i, center + 1 + (i + 1) % AROUND);
    }
}

/* A point of an outline that is swept about Y. The slope is that of its normal, in turns. */
typedef struct outline {
    double radius, height, slope;
} outline;

static void add_ring(mesh *shape, outline point, double v) {
    for (int column = 0; column <= AROUND; column++) {
        /* At a pole each triangle has its own tip, midway between its other two corners. */
        double u = (column + (point.radius == 0 ? 0.5 : 0)) / AROUND;
        vector outward = {sine_of_turns(u - 0.5), 0, cosine_of_turns(u - 0.5)};
        vector position = vector_add((vector){0, point.height, 0}, outward, point.radius);
        vector normal = vector_add((vector){0, sine_of_turns(point.slope), 0}, outward,
                                   cosine_of_turns(point.slope));
        add_vertex(shape, position, normal, u, v);
    }
}

static void sweep(mesh *shape, outline (*outline_at)(double v), int rows) {
    add_ring(shape, outline_at(0), 0);
    for (int row = 1; row <= rows; row++) {
        outline lower = outline_at((row - 1.0) / rows), upper = outline_at((double)row / rows);
        uint32_t above = shape->vertex_count, below = above - (AROUND + 1);
        add_ring(shape, upper, (double)row / rows);
        for (int column = 0; column < AROUND; column++, above++, below++) {
            if (lower.radius > 0)
                add_triangle(shape, below, below + 1, upper.radius > 0 ? above + 1 : above);
            if (upper.radius > 0)
                add_triangle(shape, below, above + 1, above);
        }
    }
}

static outline sphere_outline(double v) {
    double slope = (v - 0.5) / 2;
    return (outline){cosine_of_turns(slope), sine_of_turns(slope), slope};
}

static outline cylinder_outline(double v) {
    return (outline){1, 2 * v - 1, 0};
}

static outline torus_outline(double v) {
    double slope = v - 0.5;
    return (outline){1 + tube_radius * (cosine_of_turns(slope) - 1),
                     tube_radius * sine_of_turns(slope), slope};
}

static void make_plane(mesh *shape) {
    add_square(shape, (vector){0, 0, 1}, 0);
}

static void make_cube(mesh *shape) {
    static const vector normals[] = {{0, 0, 1},  {1, 0, 0}, {0, 0, -1},
                                     {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (size_t i = 0; i < COUNT_OF(normals); i++)
        add_square(shape, normals[i], 1);
}

static void make_sphere(mesh *shape) {
    sweep(shape, sphere_outline, SPHERE_ROWS);
}

static void make_cylinder(mesh *shape) {
    sweep(shape, cylinder_outline, 1);
    add_disc(shape, (vector){0, 1, 0});
    add_disc(shape, (vector){0, -1, 0});
}

static void make_torus(mesh *shape) {
    sweep(shape, torus_outline, TUBE_ROWS);
}

bool mesh_shape(int shape, mesh *triangles, veneer_error *error) {
    static void (*const makers[MESH_SHAPE_COUNT])(mesh *) = {make_plane, make_cube, make_sphere,
                                                             make_cylinder, make_torus};
    assert(shape >= 0 && shape < MESH_SHAPE_COUNT);
    *triangles = (mesh){.indices = memory_take(MOST_INDICES, sizeof(uint32_t)),
                        .positions = memory_take(MOST_VERTICES, sizeof(float[3])),
                        .normals = memory_take(MOST_VERTICES, sizeof(float[3])),
                        .uvs = {memory_take(MOST_VERTICES, sizeof(float[2]))}};
    makers[shape](triangles);
    if (vertices_compact(triangles, error))
        return true;
    mesh_free(triangles);
    return false;
}
