#include "torus.h"

#include "mesh/vector.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 500, SIDE = STEPS + 1, TRIANGLES = 2 * STEPS * STEPS };

static vector point_at(double column, double row) {
    double around = 2 * M_PI * column / STEPS, across = 2 * M_PI * row / STEPS;
    double tube = 0.3 + 0.01 * sin(30 * around) * sin(12 * across), ring = 1 + tube * cos(across);
    return (vector){ring * cos(around), ring * sin(around), tube * sin(across)};
}

static vector position_of(int vertex) {
    int row = vertex / SIDE;
    return point_at(vertex % SIDE, row);
}

static vector normal_of(int vertex) {
    int column = vertex % SIDE, row = vertex / SIDE;
    vector here = point_at(column, row);
    return vector_unit(vector_cross(vector_add(point_at(column + 0.01, row), here, -1),
                                    vector_add(point_at(column, row + 0.01), here, -1)));
}

static int vertex_at(int triangle, int corner) {
    static const int offsets[2][3] = {{0, 1, SIDE + 1}, {0, SIDE + 1, SIDE}};
    return triangle / 2 + triangle / 2 / STEPS + offsets[triangle % 2][corner];
}

static void print_vector(FILE *file, const char *keyword, vector v) {
    fprintf(file, "%s %.6f %.6f %.6f\n", keyword, v.x, v.y, v.z);
}

static void write_obj(FILE *file, bool is_scan) {
    for (int i = 0; i < SIDE * SIDE; i++)
        print_vector(file, "v", position_of(i));
    for (int i = 0; !is_scan && i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        fprintf(file, "vt %.6f %.6f\n", (double)(i % SIDE) / STEPS, (double)row / STEPS);
    }
    for (int i = 0; !is_scan && i < SIDE * SIDE; i++)
        print_vector(file, "vn", normal_of(i));
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        int index = vertex_at(i / 3, i % 3) + 1;
        fprintf(file, "%s %d", i % 3 ? "" : "f", index);
        if (!is_scan)
            fprintf(file, "/%d/%d", index, index);
        fputs(i % 3 == 2 ? "\n" : "", file);
    }
}

static void write_stl(FILE *file, bool is_text) {
    if (is_text)
        fputs("solid torus\n", file);
    else
        fwrite((uint32_t[21]){[20] = TRIANGLES}, sizeof(uint32_t), 21, file);
    for (int i = 0; i < TRIANGLES; i++) {
        float numbers[13] = {0};
        for (size_t k = 0; k < 4; k++) {
            vector v = k ? position_of(vertex_at(i, (int)k - 1)) : normal_of(vertex_at(i, 0));
            vector_store(v, numbers + 3 * k);
            if (is_text)
                print_vector(file,
                             k == 0   ? "facet normal"
                             : k == 1 ? "outer loop\nvertex"
                                      : "vertex",
                             v);
        }
        if (is_text)
            fputs("endloop\nendfacet\n", file);
        else
            fwrite(numbers, 50, 1, file);
    }
    fputs(is_text ? "endsolid torus\n" : "", file);
}

void torus_write_files(void) {
    const char *paths[] = {TORUS_FILES};
    for (int i = 0; i < 4; i++) {
        FILE *file = fopen(paths[i], "w");
        if (file)
            (i < 2 ? write_obj : write_stl)(file, i % 2);
        if (!file || fclose(file)) {
            perror(paths[i]);
            exit(1);
        }
    }
}
