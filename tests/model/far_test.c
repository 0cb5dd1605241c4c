/* Geometry far from the origin, where a float's step is larger than its details. */
#include "model/gltf_writer.h"

#include "base/file.h"

#include <string.h>

#define A "512345.01 5412345.02 100.03"
#define B "512345.11 5412345.02 100.03"
#define C "512345.01 5412345.22 100.03"

/* The root's translation and the rest, added in doubles. */
static void assert_corner_at(const model *loaded, size_t corner, const double expected[3]) {
    assert_true(loaded->recentred);
    affine root = loaded->nodes[0].parent_from_local;
    loaded->nodes[0].parent_from_local = AFFINE_IDENTITY;
    float near[3];
    world_corner(loaded, corner, near);
    loaded->nodes[0].parent_from_local = root;
    for (int i = 0; i < 3; i++)
        assert_near((double)root.rows[i][3] + near[i], expected[i], 1e-5);
}

TEST(far_vertices_keep_their_detail_and_their_place) {
    write_text("far.obj", "v " A "\nv " B "\nv " C "\nf 1 2 3\n");
    write_text("far.stl", "solid\nfacet vertex " A " vertex " B " vertex " C " endfacet\nendsolid");
    write_text("far.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\nproperty "
                          "double y\nproperty double z\n"
                          "element face 1\nproperty list uchar int vertex_indices\nend_header\n" A
                          "\n" B "\n" C "\n3 0 1 2\n");
    run_ok("sed 's/count=\"12\">[^<]*/count=\"12\">" A " " B " " C " " C "/' %s > far.dae",
           shared_data("faults/collada-uv-set/set1.dae"));
    run_ok("sed \"s/a: -1,-1,0,.*/a: $(echo " A " " B " " C " " C " | tr ' ' ,)/\" %s > far.fbx",
           shared_data("faults/fbx-max-slot/texmap.fbx"));
    const char *paths[] = {"far.obj", "far.stl", "far.ply", "far.dae", "far.fbx"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const model *loaded = load(paths[i]);
        assert_corner_at(loaded, 1, (const double[3]){512345.11, 5412345.02, 100.03});
        assert_corner_at(loaded, 2, (const double[3]){512345.01, 5412345.22, 100.03});
    }
}

TEST(far_nodes_keep_their_detail_and_their_place) {
    add_floats("VEC3", FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0));
    /* A half turn about Z, above the node that lies far away. */
    write_gltf(
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'rotation':[0,0,1,0],'"
        "children':[1]},"
        "{'translation':[6378137.01,2.02,0],'children':[2]},{'mesh':0,'translation':[0.1,0,0]}]");
    assert_corner_at(load("model.gltf"), 1, (const double[3]){-6378138.11, -2.02, 0});
    run_ok("sed 's|<node>|&<translate>" A "</translate>|' %s > far.dae",
           shared_data("faults/collada-uv-set/set1.dae"));
    run_ok("sed \"/Version: 232/{n; s/$/\\n P: \\\"Lcl Translation\\\", \\\"Lcl Translation\\\", "
           "\\\"\\\", \\\"A\\\",$(echo " A " | tr ' ' ,)/}\" %s > far.fbx",
           shared_data("faults/fbx-max-slot/texmap.fbx"));
    for (int i = 0; i < 2; i++)
        assert_corner_at(load(i ? "far.fbx" : "far.dae"), 1,
                         (const double[3]){512346.01, 5412344.02, 100.03});
}

TEST(a_binary_fbx_keeps_its_shape_far_away) {
    size_t size;
    veneer_error error;
    char *bytes = file_read(shared_data("faults/fbx-z-up/zup.fbx"), 1 << 20, &size, &error),
         *x = NULL;
    assert_ok(bytes, error);
    static const char before[] = "Lcl TranslationS\0\0\0\0S\1\0\0\0AD";
    for (char *at = bytes;
         (at = memmem(at, size - (size_t)(at - bytes), before, sizeof before - 1));)
        x = at += sizeof before - 1;
    if (!x)
        stop_test("it has no translation");
    memcpy(x, &(double){1e9 + 0.25}, sizeof(double));
    write_bytes("far.fbx", bytes, size);
    free(bytes);
    const model *loaded = load("far.fbx");
    assert_true(loaded->recentred);
    loaded->nodes[0].parent_from_local = AFFINE_IDENTITY;
    float bounds[2][3];
    world_bounds(loaded, bounds);
    for (int i = 0; i < 3; i++)
        bounds[1][i] -= bounds[0][i];
    assert_floats(bounds[1], 1, 3, 2);
}

TEST(a_far_model_looks_as_it_does_at_the_origin) {
    const char *near = shared_data("faults/far-from-origin/origin.obj"),
               *far = shared_data("faults/far-from-origin/utm.obj");
    image expected = render("%s --size 64x64 --transparent", near);
    image bare = render("%s --size 64x64 --transparent", far);
    assert_true(coverage(&expected) > 0.5);
    assert_near(coverage(&bare), coverage(&expected), 1e-3);
    assert_near(largest_difference(&bare, &expected), 0, 64); /* one sample of an edge */
    image lit[2];
    for (int i = 0; i < 2; i++) {
        int x = i * 512345, y = i * 5412345;
        write_json("scene.json",
                   "{'camera':{'position':[%d,%d,3],'target':[%d,%d,0]},'nodes':[{'mesh':'%s'}],"
                   "'lights':[{'type':'point','position':[%d,%d,1]}]}",
                   x, y, x, y, i ? far : near, x + 1, y);
        lit[i] = render("scene.json --size 32x32 --samples 1");
    }
    assert_near(largest_difference(&lit[0], &lit[1]), 0, 1);
}

TEST(a_model_near_the_origin_is_left_alone) {
    write_text("near.obj", "v 100 0 0\nv 101 0 0\nv 100 1 0\nf 1 2 3\n");
    const model *loaded = load("near.obj");
    assert_false(loaded->recentred);
    assert_floats(loaded->parts->triangles.positions[0], 100, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(far_vertices_keep_their_detail_and_their_place),
        cmocka_unit_test(far_nodes_keep_their_detail_and_their_place),
        cmocka_unit_test(a_binary_fbx_keeps_its_shape_far_away),
        cmocka_unit_test(a_far_model_looks_as_it_does_at_the_origin),
        cmocka_unit_test(a_model_near_the_origin_is_left_alone),
    };
    return RUN_TESTS(tests);
}
