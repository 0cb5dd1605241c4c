/* `veneer reduce`, judged by drawing its result beside its source. */
#include "support/support.h"

#include "model/model.h"
#include "reduce/scans.h"

#include <stdio.h>
#include <string.h>

#define SMALL "--triangles 400 --size 256"

static void write_ball(const char *path, int rows, double bumps) {
    mesh ball = make_ball(rows, bumps);
    save_obj(path, &ball);
    mesh_free(&ball);
}

static model *load(const char *path) {
    veneer_error error;
    model *loaded = model_load(path, &error);
    assert_ok(loaded, error);
    return loaded;
}

/* Of a channel, out of 255, over the pixels that both inputs cover. The nodes are JSON. */
static double mean_difference(const char *source_nodes, const char *result, const char *channel) {
    static const char scene[] = "{'camera': {'position': [3, 2, 6], 'target': [0, 0, 0], "
                                "'ortho_height': 3}, 'nodes': [%s]}";
    write_json("a.json", scene, source_nodes);
    write_json("b.json", scene, format("{'mesh': '%s'}", result));
    image a = render("a.json --size 128 --channel %s", channel);
    image b = render("b.json --size 128 --channel %s", channel);
    double sum = 0, both = 0, either = 0;
    for (int i = 0; i < a.width * a.height; i++) {
        float p[4], q[4];
        image_get(&a, i % a.width, i / a.width, p);
        image_get(&b, i % a.width, i / a.width, q);
        either += p[3] > 0.5f || q[3] > 0.5f;
        both += p[3] > 0.5f && q[3] > 0.5f;
        for (int c = 0; c < 3 && p[3] > 0.5f && q[3] > 0.5f; c++)
            sum += 255.0 * fabsf(p[c] - q[c]) / 3;
    }
    assert_true(both > 1000 && both > 0.95 * either);
    return sum / both;
}

TEST(the_normal_map_restores_the_bumps) {
    write_ball("ball.obj", 60, 0.04);
    outcome made = run_ok("veneer reduce ball.obj -o ball.glb " SMALL);
    assert_contains(made.out, "wrote ball.glb: 400 triangles from 14160");
    assert_contains(made.out, "distance from the source");
    assert_contains(made.out, "maps of 256x256: normal, occlusion\n");
    assert_string_equal(made.err, "");
    run_ok("veneer map check ball.glb");
    assert_contains(run_ok("veneer reduce ball.obj -o bare.glb --map ao " SMALL).out,
                    "maps of 256x256: occlusion\n");
    double mapped = mean_difference("{'mesh': 'ball.obj'}", "ball.glb", "normal");
    assert_true(mapped < mean_difference("{'mesh': 'ball.obj'}", "bare.glb", "normal") / 3);
}

TEST(one_processor_gives_the_same_file) {
    write_ball("ball.obj", 30, 0.1);
    run_ok("veneer reduce ball.obj -o all.glb " SMALL " && taskset -c \"$(taskset -cp $$ | grep -o "
           "'[0-9]*$')\" veneer reduce ball.obj -o one.glb " SMALL " && cmp all.glb one.glb");
}

TEST(vertex_colours_become_a_map) {
    mesh ball = make_ball(40, 0.02);
    FILE *file = fopen("painted.ply", "w");
    fprintf(file,
            "ply\nformat ascii 1.0\nelement vertex %u\nproperty float x\nproperty float y\n"
            "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
            "element face %u\nproperty list uchar int vertex_indices\nend_header\n",
            ball.vertex_count, ball.index_count / 3);
    for (float(*at)[3] = ball.positions; at < ball.positions + ball.vertex_count; at++)
        fprintf(file, "%g %g %g %d %d 30\n", (*at)[0], (*at)[1], (*at)[2],
                (int)(128 + 100 * sinf(6 * (*at)[0])), (int)(128 + 100 * sinf(5 * (*at)[1])));
    for (const uint32_t *at = ball.indices; at < ball.indices + ball.index_count; at += 3)
        fprintf(file, "3 %u %u %u\n", at[0], at[1], at[2]);
    fclose(file);
    mesh_free(&ball);
    assert_contains(run_ok("veneer reduce painted.ply -o painted.glb " SMALL).out, "color");
    assert_true(mean_difference("{'mesh': 'painted.ply'}", "painted.glb", "base_color") < 3);
}

TEST(materials_share_the_maps_and_keep_their_finishes) {
    static const char nodes[] =
        "{'mesh': 'sphere', 'translation': [-0.7, 0, 0], 'scale': [-0.6, 0.6, 0.6], 'material': "
        "{'plugin': 'pbr', 'params': {'color': [0.8, 0.1, 0.1], 'roughness': 0.2, "
        "'clearcoat': 0.5}}},"
        "{'mesh': 'cube', 'translation': [0.7, 0, 0], 'scale': 0.5, 'material': "
        "{'plugin': 'pbr', 'params': {'color': [0.1, 0.1, 0.8], 'roughness': 0.9}}}";
    write_json("pair.json", "{'nodes': [%s]}", nodes);
    run_ok("veneer reduce pair.json -o pair.glb " SMALL);
    assert_true(mean_difference(nodes, "pair.glb", "base_color") < 1);
    assert_true(mean_difference(nodes, "pair.glb", "roughness") < 1);
    assert_true(mean_difference(nodes, "pair.glb", "normal") < 2);
    model *pair = load("pair.glb");
    assert_int_equal(pair->part_count, 2);
    for (const model_part *part = pair->parts; part < pair->parts + 2; part++)
        assert_near(pair->materials[part->material].roles[VENEER_ROLE_CLEARCOAT].numbers[0],
                    part->triangles.positions[0][0] < 0 ? 0.5 : 0, 1e-6);
    model_free(pair);
}

TEST(a_plugin_is_baked) {
    static const char nodes[] = "{'mesh': 'sphere', 'material': {'plugin': 'diffuse', 'params': "
                                "{'color': [0.1, 0.6, 0.2]}}}";
    write_json("green.json", "{'nodes': [%s]}", nodes);
    run_ok("veneer reduce green.json -o green.glb --triangles 300 --size 64");
    assert_true(mean_difference(nodes, "green.glb", "base_color") < 1);
}

TEST(up_turns_the_result_as_it_turns_a_render_even_far_from_the_origin) {
    write_text("wedge.obj", "v 1e7 0 0\nv 10000001 0 0\nv 1e7 2 0\nv 1e7 0 3\n"
                            "f 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
    run_ok("veneer reduce wedge.obj -o wedge.glb --size 32 --up z");
    model *wedge = load("wedge.glb");
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    const mesh *shape = &wedge->parts[0].triangles;
    for (uint32_t i = 0; i < 3 * shape->vertex_count; i++) {
        double at = shape->positions[i / 3][i % 3];
        for (uint32_t node = 0; node < wedge->node_count; node++)
            at += wedge->nodes[node].parent_from_local.rows[i % 3][3];
        low[i % 3] = fmin(low[i % 3], at);
        high[i % 3] = fmax(high[i % 3], at);
    }
    /* Z becomes Y, and Y becomes -Z. */
    static const double expected[2][3] = {{1e7, 0, -2}, {1e7 + 1, 3, 0}};
    for (int axis = 0; axis < 3; axis++) {
        assert_near(low[axis], expected[0][axis], 1e-3);
        assert_near(high[axis], expected[1][axis], 1e-3);
    }
    model_free(wedge);
}

TEST(only_an_open_scan_is_double_sided) {
    write_ball("closed.obj", 10, 0);
    run_ok("head -n -100 closed.obj > open.obj && for name in closed open; do "
           "veneer reduce $name.obj -o $name.gltf --triangles 100 --size 64; done");
    assert_null(strstr(read_text("closed.gltf"), "doubleSided"));
    assert_contains(read_text("open.gltf"), "doubleSided");
}

TEST(skins_and_clips_are_said_to_be_left_out) {
    outcome made =
        run_ok("veneer reduce " SOURCE_DIR "/tests/animation/arm.fbx -o arm.glb --size 32");
    assert_contains(made.err, "without the skins, morph targets and clips");
}

TEST(bad_input_is_refused_and_nothing_is_written) {
    write_ball("ball.obj", 4, 0);
    write_text("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
    static const char *const cases[][2] = {
        {"ball.obj", "needs -o"},
        {"ball.obj -o out.png", "expected a .glb or .gltf file"},
        {"ball.obj -o out.glb --triangles 2", "--triangles"},
        {"ball.obj -o out.glb --size 8", "expected 32 or more"},
        {"ball.obj -o out.glb --map height", "height"},
        {"missing.obj -o out.glb", "missing.obj"},
        {"line.obj -o out.glb", "line.obj: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome refused = run("veneer reduce %s", cases[i][0]);
        assert_int_equal(refused.status, 2);
        assert_contains(refused.err, cases[i][1]);
        assert_false(exists("out.glb"));
    }
    run_ok("veneer reduce ball.obj -o own.glb --size 32 && cp own.glb before.glb");
    assert_int_equal(run("veneer reduce own.glb -o own.glb").status, 2);
    run_ok("cmp own.glb before.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_normal_map_restores_the_bumps),
        cmocka_unit_test(one_processor_gives_the_same_file),
        cmocka_unit_test(vertex_colours_become_a_map),
        cmocka_unit_test(materials_share_the_maps_and_keep_their_finishes),
        cmocka_unit_test(a_plugin_is_baked),
        cmocka_unit_test(up_turns_the_result_as_it_turns_a_render_even_far_from_the_origin),
        cmocka_unit_test(only_an_open_scan_is_double_sided),
        cmocka_unit_test(skins_and_clips_are_said_to_be_left_out),
        cmocka_unit_test(bad_input_is_refused_and_nothing_is_written),
    };
    return RUN_TESTS(tests);
}
