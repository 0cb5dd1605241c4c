#include "reduce/scans.h"

#include "support/support.h"

#include "base/memory.h"
#include "mesh/vector.h"

#include <stdio.h>

static mesh with_room(size_t triangle_count) {
    return (mesh){.indices = memory_take(triangle_count, sizeof(uint32_t[3])),
                  .positions = memory_take(triangle_count, sizeof(float[3][3]))};
}

static void add_triangle(mesh *shape, vector a, vector b, vector c) {
    const vector corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        vector_store(corners[i], shape->positions[shape->vertex_count]);
        shape->indices[shape->index_count++] = shape->vertex_count++;
    }
}

static mesh welded(mesh shape) {
    veneer_error error;
    assert_ok(mesh_weld(&shape, &error), error);
    return shape;
}

static vector ball_point(int rows, int row, int column, double bumps) {
    double down = M_PI * row / rows, around = M_PI * (column % (2 * rows)) / rows;
    double radius = row % rows ? sin(down) : 0;
    vector at = {radius * sin(around), cos(down), radius * cos(around)};
    return vector_scale(at, 1 + bumps * sin(7 * at.x + 1) * sin(9 * at.y + 2) * sin(8 * at.z));
}

mesh make_ball(int rows, double bumps) {
    mesh shape = with_room(4 * (size_t)rows * (size_t)rows);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < 2 * rows; column++) {
            vector a = ball_point(rows, row, column, bumps);
            vector c = ball_point(rows, row + 1, column + 1, bumps);
            if (row < rows - 1)
                add_triangle(&shape, a, ball_point(rows, row + 1, column, bumps), c);
            if (row > 0)
                add_triangle(&shape, a, c, ball_point(rows, row, column + 1, bumps));
        }
    }
    return welded(shape);
}

static vector box_point(int cells, int face, int u, int v) {
    float at[3], side = face < 3 ? 1 : -1;
    at[face % 3] = side;
    at[(face + 1) % 3] = side * (float)(2 * u - cells) / (float)cells;
    at[(face + 2) % 3] = (float)(2 * v - cells) / (float)cells;
    return vector_load(at);
}

mesh make_box(int cells) {
    mesh shape = with_room(12 * (size_t)cells * (size_t)cells);
    for (int i = 0; i < 6 * cells * cells; i++) {
        int face = i / (cells * cells), u = i % cells, v = i / cells % cells;
        vector a = box_point(cells, face, u, v), c = box_point(cells, face, u + 1, v + 1);
        add_triangle(&shape, a, box_point(cells, face, u + 1, v), c);
        add_triangle(&shape, a, c, box_point(cells, face, u, v + 1));
    }
    return welded(shape);
}

/* Knuth's MMIX generator. */
double random_share(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (double)(*seed >> 11) * 0x1p-53;
}

static vector random_near(vector centre, double reach, uint64_t *seed) {
    double x = random_share(seed), y = random_share(seed), z = random_share(seed);
    return vector_add(centre, (vector){2 * x - 1, 2 * y - 1, 2 * z - 1}, reach);
}

damage random_damage(uint64_t *seed) {
    double shares[8];
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        shares[i] = random_share(seed) < 0.5 ? 0 : 0.3 * pow(random_share(seed), 3);
    return (damage){shares[0], shares[1], shares[2], shares[3],
                    shares[4], shares[5], shares[6], shares[7]};
}

void damage_mesh(mesh *shape, const damage *kinds, uint64_t *seed) {
    enum { MOST_FROM_ONE = 7 };
    mesh made = with_room(MOST_FROM_ONE * (size_t)shape->index_count / 3);
    for (const uint32_t *at = shape->indices; at < shape->indices + shape->index_count; at += 3) {
        vector a = vector_load(shape->positions[at[0]]), b = vector_load(shape->positions[at[1]]);
        vector c = vector_load(shape->positions[at[2]]), edge = vector_add(b, a, -1);
        double length = sqrt(vector_dot(edge, edge));
        if (random_share(seed) < kinds->unwelded)
            a = random_near(a, 1e-6, seed);
        bool flipped = random_share(seed) < kinds->flips;
        if (random_share(seed) >= kinds->holes)
            add_triangle(&made, a, flipped ? c : b, flipped ? b : c);
        if (random_share(seed) < kinds->duplicates)
            add_triangle(&made, b, c, a);
        if (random_share(seed) < kinds->fins)
            add_triangle(&made, a, b, random_near(a, length, seed));
        if (random_share(seed) < kinds->specks) {
            vector place = random_near(a, 0.2, seed), second = random_near(place, 0.01, seed);
            add_triangle(&made, place, second, random_near(place, 0.01, seed));
        }
        if (random_share(seed) < kinds->slivers) {
            add_triangle(&made, a, a, b);
            add_triangle(&made, b, a, vector_add(a, edge, 0.5));
        }
        if (random_share(seed) < kinds->tangles)
            add_triangle(
                &made, b, a,
                vector_load(shape->positions[(size_t)(random_share(seed) * shape->vertex_count)]));
    }
    mesh_free(shape);
    *shape = welded(made);
}

void save_obj(const char *path, const mesh *shape) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (float(*at)[3] = shape->positions; at < shape->positions + shape->vertex_count; at++)
        fprintf(file, "v %.9g %.9g %.9g\n", (*at)[0], (*at)[1], (*at)[2]);
    fprintf(file, "s 1\n");
    for (const uint32_t *at = shape->indices; at < shape->indices + shape->index_count; at += 3)
        fprintf(file, "f %u %u %u\n", at[0] + 1, at[1] + 1, at[2] + 1);
    assert_int_equal(fclose(file), 0);
}
