/* Polygons to triangles, and tangents on quads. */
#include "mesh/meshes.h"

#include "model/model.h"

#include <string.h>

static veneer_error error;

/* The triangles must all face as the outline does, and add up to its area by the shoelace formula:
 * together, that means that they tile it. `axis` is the one that it faces along. */
static void assert_tiled(float (*outline)[2], uint32_t size, int axis, float side) {
    mesh made = blank_mesh(size, size);
    double area = 0;
    for (uint32_t i = 0; i < size; i++) {
        const float *a = outline[i], *b = outline[(i + 1) % size];
        area += (double)a[0] * b[1] - (double)a[1] * b[0];
        made.indices[i] = i;
        made.positions[i][(axis + 1) % 3] = a[0] * side;
        made.positions[i][(axis + 2) % 3] = a[1];
    }
    assert_ok(mesh_cut_polygons(&made, &size, 1, &error), error);
    assert_int_equal(made.index_count, 3 * (size - 2));
    double sum = 0;
    for (size_t i = 0; i < size - 2; i++) {
        vector normal = face_normal(&made, i);
        double own = (const double[3]){normal.x, normal.y, normal.z}[axis] * side;
        assert_true(own >= 0);
        sum += own;
    }
    assert_near(sum / area, 1, 1e-9);
    mesh_free(&made);
}

/* From each of its corners, facing each way. */
static void assert_always_tiled(const float (*outline)[2], uint32_t size) {
    float turned[32][2];
    for (uint32_t first = 0; first < size; first++) {
        for (uint32_t i = 0; i < size; i++)
            memcpy(turned[i], outline[(first + i) % size], sizeof *turned);
        for (int way = 0; way < 6; way++)
            assert_tiled(turned, size, way / 2, way % 2 ? -1 : 1);
    }
}

#define OUTLINE(...)                                                                               \
    (const float[][2]){__VA_ARGS__}, sizeof((const float[][2]){__VA_ARGS__}) / sizeof(float[2])

TEST(concave_faces_holes_and_repeated_corners_are_tiled) {
    assert_always_tiled(OUTLINE({0, 0}, {2, 1}, {4, 0}, {2, 3}));
    assert_always_tiled(OUTLINE({0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}));
    assert_always_tiled(OUTLINE({0, 0}, {3, 0}, {3, 0}, {3, 3}, {1, 1}, {1, 1}, {0, 3}));
    assert_always_tiled(
        OUTLINE({0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}));
}

TEST(random_stars_are_tiled) {
    for (unsigned short round = 0; round < 500; round++) {
        unsigned short seed[3] = {round, 7, 7};
        float outline[64][2];
        uint32_t size = 4 + round % 60;
        for (uint32_t i = 0; i < size; i++) {
            double radius = 0.05 + erand48(seed), angle = 2 * M_PI * i / size;
            outline[i][0] = (float)(radius * cos(angle));
            outline[i][1] = (float)(radius * sin(angle));
        }
        assert_tiled(outline, size, round % 3, 1);
    }
}

TEST(faces_of_40000_corners_are_tiled) {
    enum { SIZE = 40000 };
    static float gear[SIZE][2], comb[SIZE][2], spiral[SIZE][2];
    for (int i = 0; i < SIZE; i++) {
        double angle = 2 * M_PI * i / SIZE, radius = i % 2 ? 1 : 0.5;
        gear[i][0] = (float)(radius * cos(angle));
        gear[i][1] = (float)(radius * sin(angle));
        comb[i][0] = (float)(-(i >> 1));
        comb[i][1] = i == 0 || i == SIZE - 1 ? -1 : (i + 1) & 2 ? 500 : 0;
        angle = (i < SIZE / 2 ? i : SIZE - 1 - i) * 0.01;
        radius = 5 + angle + (i < SIZE / 2 ? 3 : 0);
        spiral[i][0] = (float)(radius * cos(angle));
        spiral[i][1] = (float)(radius * sin(angle));
    }
    assert_tiled(gear, SIZE, 2, 1);
    assert_tiled(comb, SIZE, 2, 1);
    assert_tiled(spiral, SIZE, 2, 1);
}

static mesh load_monkey(const char *ending) {
    model *loaded = model_load(shared_data(format("faults/quads/monkey%s", ending)), &error);
    assert_ok(loaded, error);
    mesh made;
    assert_ok(mesh_copy(&loaded->parts[0].triangles, &made, &error), error);
    /* The FBX has Z up, and its node turns it. */
    for (size_t i = 0; strcmp(ending, ".fbx") == 0 && i < made.vertex_count; i++) {
        static const affine y_up = {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}};
        affine_apply(&y_up, made.positions[i], 0, made.positions[i]);
        affine_apply(&y_up, made.normals[i], 0, made.normals[i]);
    }
    model_free(loaded);
    return made;
}

/* Against Blender's vertex with that position and UV, in the same face. */
static double degrees_from(const mesh *expected, const mesh *made, uint32_t corner) {
    const float *uv = made->uvs[0][made->indices[corner]];
    uint32_t triangle = corner / 3;
    uint32_t first = 3 * (triangle - (triangle && made->quads[triangle - 1]));
    for (uint32_t other = first; other < first + 6 && other < expected->index_count; other++) {
        const float *other_uv = expected->uvs[0][expected->indices[other]];
        if (fabsf(uv[0] - other_uv[0]) + fabsf(uv[1] - other_uv[1]) > 1e-5f)
            continue;
        assert_near(sign_at(made, corner), sign_at(expected, other), 0);
        return degrees_between(tangent_at(made, corner), tangent_at(expected, other));
    }
    stop_test("corner %u is not among Blender's", corner);
}

TEST(tangents_on_quads_are_blenders) {
    mesh expected = load_monkey("_tangents.glb");
    for (int i = 0; i < 2; i++) {
        mesh made = load_monkey(i ? ".fbx" : ".obj");
        assert_non_null(made.quads);
        assert_ok(mesh_make_tangents(&made, TANGENTS_AUTO, 0, &error), error);
        assert_int_equal(made.index_count, expected.index_count);
        double worst = 0;
        for (uint32_t corner = 0; corner < made.index_count; corner++)
            worst = fmax(worst, degrees_from(&expected, &made, corner));
        print_message("at most %.4f degrees\n", worst);
        assert_near(worst, 0, 0.1);
        mesh_free(&made);
    }
    mesh_free(&expected);
}

TEST(a_bent_quad_with_no_normals_has_one_normal) {
    write_text("bent.obj", "v 0 0 0\nv 1 0 1\nv 1 1 0\nv 0 1 1\nf 1 2 3 4\n");
    model *loaded = model_load("bent.obj", &error);
    assert_ok(loaded, error);
    assert_int_equal(loaded->parts->triangles.vertex_count, 4);
    for (int i = 0; i < 4; i++)
        assert_near(loaded->parts->triangles.normals[i][2], 1, 1e-6);
    model_free(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concave_faces_holes_and_repeated_corners_are_tiled),
        cmocka_unit_test(random_stars_are_tiled),
        cmocka_unit_test(faces_of_40000_corners_are_tiled),
        cmocka_unit_test(tangents_on_quads_are_blenders),
        cmocka_unit_test(a_bent_quad_with_no_normals_has_one_normal),
    };
    return RUN_TESTS(tests);
}
