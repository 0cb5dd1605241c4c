#include "growth_inputs.h"

#include "normalmap/maps.h"

#include "base/text.h"

#include <stdio.h>

static FILE *create(const char *path) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    return file;
}

static void finish(FILE *file) {
    assert_int_equal(fclose(file), 0);
}

static void put_floats(FILE *file, size_t count, const float *values) {
    assert_int_equal(fwrite(values, sizeof *values, count, file), count);
}

void write_normal_map(const char *path, int side) {
    image map = wave_map(side, 1, 0.4, IMAGE_U8);
    save(path, &map);
}

/* ---- A sheet with morph targets ---- */

typedef struct gltf_buffer {
    FILE *file;
    text accessors;
    int count;
} gltf_buffer;

/* Describes what is written next, and returns its accessor's number. */
static int add_accessor(gltf_buffer *buffer, const char *type, int component, int count,
                        const char *more) {
    text_add(&buffer->accessors,
             "%s{'bufferView':0,'byteOffset':%ld,'type':'%s','componentType':%d,'count':%d%s}",
             buffer->count ? "," : "", ftell(buffer->file), type, component, count, more);
    return buffer->count++;
}

enum { GLTF_UINT = 5125, GLTF_FLOAT = 5126, KEY_COUNT = 8 };

static void add_sheet(gltf_buffer *buffer, int cells) {
    int side = cells + 1;
    add_accessor(buffer, "VEC3", GLTF_FLOAT, side * side, ",'min':[0,0,0],'max':[1,1,0]");
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            put_floats(buffer->file, 3, (float[]){(float)x / cells, (float)y / cells, 0});
    add_accessor(buffer, "VEC3", GLTF_FLOAT, side * side, "");
    for (int i = 0; i < side * side; i++)
        put_floats(buffer->file, 3, (float[]){0, 0, 1});
    add_accessor(buffer, "VEC2", GLTF_FLOAT, side * side, "");
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            put_floats(buffer->file, 2, (float[]){(float)x / cells, 1 - (float)y / cells});
    add_accessor(buffer, "SCALAR", GLTF_UINT, 6 * cells * cells, "");
    for (int i = 0; i < cells * cells; i++) {
        uint32_t at = (uint32_t)(i + i / cells), up = at + (uint32_t)side;
        const uint32_t indices[] = {at, at + 1, up + 1, at, up + 1, up};
        assert_int_equal(fwrite(indices, sizeof indices, 1, buffer->file), 1);
    }
}

/* Returns the accessor of its positions. That of its normals comes next. */
static int add_target(gltf_buffer *buffer, int cells, int number, double moved_share) {
    double centre_x = fmod(number * 0.7548776662, 1), centre_y = fmod(number * 0.5698402910, 1);
    int side = cells + 1, first = buffer->count;
    for (int normals = 0; normals < 2; normals++) {
        add_accessor(buffer, "VEC3", GLTF_FLOAT, side * side, ",'min':[-1,-1,-1],'max':[1,1,1]");
        for (int row = 0; row < side; row++) {
            for (int column = 0; column < side; column++) {
                double x = (double)column / cells - centre_x, y = (double)row / cells - centre_y;
                double inside = fmax(1 - M_PI * (x * x + y * y) / moved_share, 0);
                vector move = normals ? vector_scale((vector){x, y, 0}, inside)
                                      : vector_scale((vector){-y, x, 0.5}, 0.1 * inside * inside);
                put_floats(buffer->file, 3, (float[]){(float)move.x, (float)move.y, (float)move.z});
            }
        }
    }
    return first;
}

void write_face(int triangles, int targets, double moved_share) {
    int cells = (int)lround(sqrt(triangles / 2.0));
    gltf_buffer buffer = {.file = create("face.bin")};
    add_sheet(&buffer, cells);
    text list = {0};
    for (int i = 0; i < targets; i++) {
        int first = add_target(&buffer, cells, i, moved_share);
        text_add(&list, "%s{'POSITION':%d,'NORMAL':%d}", i ? "," : "", first, first + 1);
    }
    int times = add_accessor(&buffer, "SCALAR", GLTF_FLOAT, KEY_COUNT,
                             format(",'min':[0],'max':[%d]", KEY_COUNT - 1));
    for (int i = 0; i < KEY_COUNT; i++)
        put_floats(buffer.file, 1, &(float){(float)i});
    add_accessor(&buffer, "SCALAR", GLTF_FLOAT, KEY_COUNT * targets, "");
    for (int i = 0; i < KEY_COUNT * targets; i++)
        put_floats(buffer.file, 1, &(float){i % targets % KEY_COUNT == i / targets ? 0.5f : 0});
    long size = ftell(buffer.file);
    finish(buffer.file);
    image map = wave_map(256, 1, 0.4, IMAGE_U8);
    write_json("face.gltf",
               "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
               "'images':[{'uri':'%s'}],'textures':[{'source':0}],"
               "'materials':[{'normalTexture':{'index':0}}],"
               "'meshes':[{'primitives':[{'material':0,'indices':3,'targets':[%s],"
               "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2}}]}],"
               "'animations':[{'samplers':[{'input':%d,'output':%d}],"
               "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}],"
               "'buffers':[{'uri':'face.bin','byteLength':%ld}],"
               "'bufferViews':[{'buffer':0,'byteLength':%ld}],'accessors':[%s]}",
               save("face.png", &map), text_string(&list), times, times + 1, size, size,
               text_string(&buffer.accessors));
    text_free(&list);
    text_free(&buffer.accessors);
}

/* ---- Models to bake ---- */

static void write_torus(const char *path, int across, double bumps) {
    FILE *file = create(path);
    int around = 2 * across;
    for (int row = 0; row < across; row++) {
        for (int column = 0; column < around; column++) {
            double u = 2 * M_PI * column / around, v = 2 * M_PI * row / across;
            double tube = 0.3 + bumps * (sin(15 * u) * sin(8 * v) + 0.3 * sin(41 * u + 23 * v));
            double ring = 1 + tube * cos(v);
            fprintf(file, "v %f %f %f\n", ring * cos(u), ring * sin(u), tube * sin(v));
        }
    }
    for (int row = 0; row <= across; row++)
        for (int column = 0; column <= around; column++)
            fprintf(file, "vt %f %f\n", 0.02 + 0.96 * column / around, 0.1 + 0.8 * row / across);
    fprintf(file, "s 1\n");
    for (int i = 0; i < around * across; i++) {
        fprintf(file, "f");
        for (int corner = 0; corner < 4; corner++) {
            int column = i % around + (corner == 1 || corner == 2), row = i / around + corner / 2;
            fprintf(file, " %d/%d", row % across * around + column % around + 1,
                    row * (around + 1) + column + 1);
        }
        fprintf(file, "\n");
    }
    finish(file);
}

void write_tori(int high_triangles) {
    write_torus("low.obj", 24, 0);
    write_torus("high.obj", (int)lround(sqrt(high_triangles / 4.0)), 0.015);
}

static void write_square_model(const char *which, int count, square_layout layout, double lift) {
    FILE *file = create(format("%s.obj", which)), *library = create("squares.mtl");
    bool apart = layout == SQUARES_APART;
    int columns = (int)ceil(sqrt(count));
    fprintf(file, "mtllib squares.mtl\n");
    for (int i = 0; i < count; i++) {
        int column = i % columns, row = i / columns;
        fprintf(library, "newmtl m%d\nKd %f 0.5 0.5\n", i, (double)i / count);
        fprintf(file, "o part%d%s%s\nusemtl m%d\n", i, layout == SQUARES_NAMED ? "_" : "of", which,
                apart ? i : 0);
        for (int corner = 0; corner < 4; corner++) {
            double x = corner == 1 || corner == 2 ? 0.9 : 0, y = corner < 2 ? 0 : 0.9;
            fprintf(file, "v %f %f %.7f\nvt %f %f\n", x + apart * column, y + apart * row,
                    lift + (layout == SQUARES_ALMOST ? i * 1e-6 : 0),
                    apart ? x : (column + x) / columns, apart ? y : (row + y) / columns);
        }
        fprintf(file, "f -4/-4 -3/-3 -2/-2 -1/-1\n");
    }
    finish(file);
    finish(library);
}

void write_squares(int count, square_layout layout) {
    write_square_model("low", count, layout, 0);
    write_square_model("high", count, layout, 0.01);
}

/* ---- Text ---- */

void write_functions(int count) {
    FILE *file = create("long.glsl");
    for (int i = 0; i < count; i++)
        fprintf(file, "float f%d(float x);\n", i);
    fprintf(file, "vec3 shade(Surface s) { return vec3(f0(s.uv.x)); }\n");
    for (int i = 0; i + 1 < count; i++)
        fprintf(file, "float f%d(float x) { return f%d(x * 0.5 + %d.0); }\n", i, i + 1, i % 7);
    fprintf(file, "float f%d(float x) { return x; }\n", count - 1);
    finish(file);
    write_json("scene.json", "{'nodes':[{'mesh':'plane','material':{'plugin':'long'}}]}");
}

void write_boxes(int count, int effects) {
    static const char *const names[] = {"bloom", "outline", "depth_of_field"};
    text nodes = {0}, list = {0};
    for (int i = 0; i < count; i++)
        text_add(&nodes,
                 "%s{'mesh':'cube','translation':[%d,%d,0],"
                 "'material':{'plugin':'pbr','params':{'roughness':%f}}}",
                 i ? "," : "", i % 100 * 3, i / 100 * 3, (i + 1.0) / count);
    for (int i = 0; i < effects; i++)
        text_add(&list, "%s'%s'", i ? "," : "", names[i % COUNT_OF(names)]);
    write_json("scene.json", "{'effects':[%s],'nodes':[%s]}", text_string(&list),
               text_string(&nodes));
    text_free(&nodes);
    text_free(&list);
}

static void write_fbx_sheet(FILE *file, int id, int cells) {
    int side = cells + 1;
    fprintf(file, "Geometry: %d, \"Geometry::\", \"Mesh\" {\nVertices: *%d {\na: ", id,
            3 * side * side);
    for (int i = 0; i < side * side; i++)
        fprintf(file, "%s%d,%d,%f", i ? "," : "", i % side, i / side, sin(i + id));
    fprintf(file, "\n}\nPolygonVertexIndex: *%d {\na: ", 4 * cells * cells);
    for (int i = 0; i < cells * cells; i++) {
        int at = i + i / cells;
        fprintf(file, "%s%d,%d,%d,%d", i ? "," : "", at, at + 1, at + side + 1, ~(at + side));
    }
    fprintf(file, "\n}\n}\n");
}

void write_fbx(int nodes, int triangles_each) {
    FILE *file = create("nodes.fbx");
    fprintf(file, "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                  "Objects: {\n");
    for (int id = 1; id < 3 * nodes; id += 3) {
        fprintf(file, "Model: %d, \"Model::n%d\", \"Mesh\" {\n}\n", id, id);
        fprintf(file, "Material: %d, \"Material::m%d\", \"\" {\n}\n", id + 1, id);
        write_fbx_sheet(file, id + 2, (int)lround(sqrt(triangles_each / 2.0)));
    }
    fprintf(file, "}\nConnections: {\n");
    for (int id = 1; id < 3 * nodes; id += 3)
        fprintf(file, "C: \"OO\",%d,0\nC: \"OO\",%d,%d\nC: \"OO\",%d,%d\n", id, id + 1, id, id + 2,
                id);
    fprintf(file, "}\n");
    finish(file);
}
