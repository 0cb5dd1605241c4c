/* Which parts of `veneer bake` meet, and which share an image. */
#include "bake/sheets.h"

#include "base/file.h"

#include <string.h>

#define PAIR "--low low.obj --high high.obj --size 16 "

/* The high-poly's first square has a slope of 0.1 and its second, from x = 2, one of 0.2. */
static void write_two(const char *first, const double u[4], const char *second) {
    write_text("low.obj", "%s\n%s%s\n%s", first, sheet_text((sheet){.u = {u[0], u[1]}}), second,
               sheet_text((sheet){.x = 2, .u = {u[2], u[3]}}));
    write_text("high.obj", "%s%s", sheet_text((sheet){.slope = 0.1, .margin = 0.2}),
               sheet_text((sheet){.x = 2, .slope = 0.2, .margin = 0.2}));
}

static double lean_in(const char *path, double u) {
    image map = load_picture(path);
    return lean_at(&map, u);
}

TEST(parts_bake_only_their_namesakes_and_may_share_a_file) {
    const char *lows = format("o Lid_low\n%so box_low.001\n%s", sheet_text((sheet){.u = {0, .5}}),
                              sheet_text((sheet){.height = 0.001, .u = {.5, 1}}));
    const char *highs = format("o lid_high_bolts\n%so box_high\n%s",
                               sheet_text((sheet){.slope = 0.1, .margin = .2}),
                               sheet_text((sheet){.slope = 0.2, .margin = 0.2}));
    write_text("both.obj", "%s%s", lows, highs);
    image map = baked("--low both.obj --high both.obj --size 16 --distance 0.5");
    assert_near(lean_at(&map, 0.25), -0.1, 1e-4);
    assert_near(lean_at(&map, 0.75), -0.2, 1e-4);
}

TEST(each_udim_tile_gets_a_file) {
    write_two("", (double[]){0, 1, 2, 3}, "");
    run_ok("veneer bake " PAIR "-o n.png && veneer bake " PAIR
           "-o 'm_<UDIM>.png' --map normal,height");
    assert_near(lean_in("n.1001.png", 0.5), -0.1, 1e-4);
    assert_near(lean_in("n.1003.png", 0.5), -0.2, 1e-4);
    assert_true(exists("m_height_1003.png") && !exists("n.1002.png") && !exists("n.png"));
}

TEST(materials_get_a_file_each_only_if_they_overlap) {
    write_two("usemtl wood", (double[]){0, 1, 0, 1}, "usemtl ../iron");
    run_ok("veneer bake " PAIR "-o n.png");
    assert_near(lean_in("n_wood.png", 0.5), -0.1, 1e-4);
    assert_near(lean_in("n____iron.png", 0.5), -0.2, 1e-4);
    image map = baked(PAIR "--material ../iron");
    assert_near(lean_at(&map, 0.5), -0.2, 1e-4);
    write_two("usemtl wood", (double[]){0, 0.5, 0.5, 1}, "usemtl iron");
    map = baked(PAIR);
    assert_near(lean_at(&map, 0.75), -0.2, 1e-4);
}

TEST(of_stacked_islands_the_unmirrored_or_unmoved_one_is_baked) {
    static const double layouts[][4] = {{1, 0, 0, 1}, {2, 1, 0, 1}, {-1, 0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        write_two("", layouts[i], "");
        image map = baked(PAIR);
        assert_near(lean_at(&map, 0.5), -0.2, 1e-4);
        run_ok("rm out.png");
    }
}

TEST(unlike_triangles_on_the_same_texels_are_reported_but_copies_are_not) {
    const char *message = "share texels in: \"trim\"";
    write_two("o trim", (double[]){0, 1, 0.5, 0.625}, "");
    assert_contains(run_ok("veneer bake " PAIR "-o n.png").err, message);
    assert_null(strstr(run_ok("veneer bake " PAIR "-o n.glb").err, "share texels"));
    static const double harmless[][4] = {{0, 1, 0, 1}, {0, 1, 1, 0}, {0, 0.875, 0.875, 1}};
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        write_two("o trim", harmless[i], "");
        assert_null(strstr(run_ok("veneer bake " PAIR "-o n.png").err, "share texels"));
    }
}

TEST(islands_are_padded_as_far_as_asked) {
    write_two("", (double[]){0, 0.125, 0.125, 0.25}, "");
    image all = baked(PAIR), two = baked(PAIR "--padding 2");
    assert_near(lean_at(&all, 0.99), -0.2, 1e-4);
    assert_near(lean_at(&two, 5.5 / 16), -0.2, 1e-4);
    assert_near(lean_at(&two, 6.5 / 16), 0, 1e-4);
}

/* The node mirrors the triangle onto the second square, whose slope is then the other way. */
TEST(nodes_place_the_models_and_object_space_is_the_meshs_own) {
    write_two("", (double[]){0, 1, 0, 1}, "");
    float numbers[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0};
    veneer_error error;
    assert_ok(file_write("low.bin", numbers, sizeof numbers, &error), error);
    write_json("low.gltf",
               "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, "
               "'translation': [3, 0, 0], 'scale': [-1, 1, 1]}], 'meshes': [{'primitives': "
               "[{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}]}], 'buffers': [{'uri': "
               "'low.bin', 'byteLength': 60}], 'bufferViews': [{'buffer': 0, 'byteLength': 60}], "
               "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
               "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': "
               "'VEC2'}]}");
    image map = baked("--low low.gltf --high high.obj --size 16 --map object");
    assert_near(lean_at(&map, 0.2), 0.2, 1e-4);
}

TEST(models_far_from_the_origin_line_up) {
    write_text("low.obj", "%s", sheet_text((sheet){.x = 4e7 + 0.3, .u = {0, 1}}));
    write_text("high.obj", "%s%s", sheet_text((sheet){.x = 4e7 - 0.2, .slope = 0.1}),
               sheet_text((sheet){.x = 4e7 + 0.8, .slope = 0.2}));
    image map = baked(PAIR);
    assert_near(lean_at(&map, 7.5 / 16), -0.1, 1e-4);
    assert_near(lean_at(&map, 8.5 / 16), -0.2, 1e-4);
}

TEST(bad_requests_are_refused_by_name) {
    write_two("", (double[]){0, 1, 0, 1}, "");
    write_text("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_text("tiled.obj", "%s", sheet_text((sheet){.u = {0, 40}}));
    image texture = blank_map(2, 2, 3, IMAGE_U8);
    save("mine_normal.png", &texture);
    write_text("old_normal.exr", "an earlier bake");
    static const char *const cases[][2] = {
        {"--low low.obj -o x.png", "needs --high MODEL"},
        {"--low bare.obj --high high.obj -o x.png", "bare.obj: has no UVs"},
        {"--low tiled.obj --high high.obj -o x.png", "tiled.obj: its UVs repeat the map"},
        {"--low tiled.obj --high high.obj -o 'x.<UDIM>.png'", "cross the border of a UDIM tile"},
        {"--low low.obj --high gone.obj -o x.png", "gone.obj: cannot open"},
        {PAIR "-o x.png --map normol", "did you mean \"normal\"?"},
        {PAIR "-o x.png --distance -1", "--distance: expected a length"},
        {PAIR "-o x.png --distance 1 --cage low.obj", "cannot both be given"},
        {PAIR "-o x.png --material wood", "has no material \"wood\""},
        {PAIR "-o x.doc", "-o x.doc"},
        {PAIR "-o x.exr --bits 8", "--bits 8: x.exr cannot hold that"},
        {PAIR "-o old.exr --map normal,height", "old_normal.exr: exists, and only a PNG can show"},
        {PAIR "-o - --map normal,height", "takes one image"},
        {PAIR "-o mine.png --map normal,height", "mine_normal.png: is not a picture that Veneer"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome refused = run("veneer bake %s", cases[i][0]);
        assert_int_equal(refused.status, 2);
        assert_contains(refused.err, cases[i][1]);
    }
    assert_false(exists("x.png") || exists("mine_height.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_bake_only_their_namesakes_and_may_share_a_file),
        cmocka_unit_test(each_udim_tile_gets_a_file),
        cmocka_unit_test(materials_get_a_file_each_only_if_they_overlap),
        cmocka_unit_test(of_stacked_islands_the_unmirrored_or_unmoved_one_is_baked),
        cmocka_unit_test(unlike_triangles_on_the_same_texels_are_reported_but_copies_are_not),
        cmocka_unit_test(islands_are_padded_as_far_as_asked),
        cmocka_unit_test(nodes_place_the_models_and_object_space_is_the_meshs_own),
        cmocka_unit_test(models_far_from_the_origin_line_up),
        cmocka_unit_test(bad_requests_are_refused_by_name),
    };
    return RUN_TESTS(tests);
}
