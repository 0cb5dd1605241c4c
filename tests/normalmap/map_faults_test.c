/* What `map check` says of bakes that went wrong, and of their good twins. */
#include "normalmap/maps.h"

#include <string.h>

static const char *crate(const char *name) {
    return shared_data(format("crate/%s", name));
}

/* Its JSON, which must have just this problem, or none if the code is NULL. */
static const char *finding(const char *map, const char *options, const char *code) {
    outcome found = run("veneer map check %s %s --json", map, options);
    const char *first = strstr(found.out, "\"code\"");
    if (found.status != (code != NULL) || (first && strstr(first + 1, "\"code\"")) ||
        (code && strcmp(json_string(found.out, "code"), code) != 0))
        stop_test("%s %s: expected %s, found %s%s", map, options, code ? code : "no problem",
                  found.out, found.err);
    return found.out;
}

static const char *on_crate(const char *mesh_name, bool high) {
    return format("--mesh %s%s", crate(format("%s.obj", mesh_name)),
                  high ? format(" --high %s", crate("high.glb")) : "");
}

static void assert_fix_gives(const char *json, const char *output, const char *twin,
                             const char *mesh_path, double degrees) {
    image fixed = apply_fix(json, output), good = load_picture(twin);
    image mask = island_mask(mesh_path, good.width);
    assert_near(mean_degrees(&fixed, &good, &mask), 0, degrees);
}

TEST(good_bakes_are_not_accused) {
    static const char *const names[] = {"hard", "soft", "mirrored"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *map = crate(format("%s_n.png", names[i]));
        finding(map, "", NULL);
        finding(map, on_crate(names[i], false), NULL);
    }
    const char *json = finding(crate("soft_n.png"), on_crate("soft", true), NULL);
    assert_near(json_number(json, "high_error_degrees"), 0, 0.02);
    finding(bake("monkey", "_tangent.png"),
            format("--mesh %s --high %s", bake("monkey", ".obj"), bake("monkey", "_high.glb")),
            NULL);
}

TEST(faults_of_the_pixels_are_named_and_repaired) {
    static const char *const cases[][3] = {{"unpadded", "hard", "padding"},
                                           {"red_flipped", "soft", "red_flipped"},
                                           {"both_flipped", "soft", "inverted"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_ok("cp -f %s map.png", crate(format("%s_n.png", cases[i][0])));
        const char *json = finding("map.png", on_crate(cases[i][1], false), cases[i][2]);
        assert_contains(json_string(json, "fix"), "veneer map convert");
        assert_fix_gives(json, "map_fixed.png", crate(format("%s_n.png", cases[i][1])),
                         crate(format("%s.obj", cases[i][1])), 0.01);
    }
    run_ok("veneer map convert %s -o padded.png --from opengl --to opengl --pad %s",
           crate("unpadded_n.png"), on_crate("hard", false));
    finding("padded.png", on_crate("hard", false), NULL);
    finding(crate("dxt5nm_n.png"), "", "swizzled");
}

TEST(faults_of_the_bake_are_named_and_baked_again) {
    static const char *const cases[][3] = {{"hard", "soft", "smoothing"},
                                           {"soft", "hard", "smoothing"},
                                           {"missed_rays", "hard", "missed_rays"},
                                           {"mirrored", "hard", "wrong_mesh"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(finding(crate(format("%s_n.png", cases[i][0])),
                                on_crate(cases[i][1], false), cases[i][2]),
                        "--high HIGH");
    run_ok("cp -f %s map.png", crate("soft_n.png"));
    apply_fix(finding("map.png", on_crate("soft_recut", true), "triangulation"), "map_rebaked.png");
    /* Blender's bake is skewed and Veneer's is not, so the two are not compared. */
    run_ok("%s", json_string(finding("map.png", on_crate("hard", true), "smoothing"), "fix"));
    finding("map_rebaked.png", on_crate("hard", true), NULL);
}

TEST(layers_of_opposite_green_get_no_flip) {
    for (int with_mesh = 0; with_mesh < 2; with_mesh++) {
        const char *json = finding(crate("mixed_green_n.png"),
                                   with_mesh ? on_crate("soft", false) : "", "mixed_green");
        assert_string_equal(json_string(json, "green"), "undetermined");
        assert_null(strstr(json, "map convert"));
    }
    assert_contains(
        run("veneer map convert %s -o o.png --to opengl", crate("mixed_green_n.png")).err,
        "its green points both ways");
}

/* The two islands in the crate's lower left. */
TEST(islands_of_opposite_green_are_mended_apart) {
    image map = load_picture(crate("soft_n.png"));
    for (int y = 254; y < 512; y++) {
        for (int x = 0; x < 266; x++) {
            vector normal = normal_at(&map, x, y);
            set_normal(&map, x, y, (vector){normal.x, -normal.y, normal.z});
        }
    }
    assert_fix_gives(finding(save("two.png", &map), on_crate("soft", false), "mixed_green"),
                     "two_fixed.png", crate("soft_n.png"), crate("soft.obj"), 0.01);
}

static void flip_red(float rgba[4]) {
    rgba[0] = 1 - rgba[0];
}

TEST(red_is_told_from_green_on_other_shapes) {
    static const char *const names[] = {"cube", "monkey", "rock"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        image good = load_picture(bake(names[i], "_tangent.png")), red = edited(&good, flip_red);
        const char *options = format("--mesh %s", bake(names[i], ".glb"));
        finding(save("red.png", &red), options, "red_flipped");
        finding(bake(names[i], "_tangent_dx.png"), options, "directx_green");
    }
}

static void face_away(float rgba[4]) {
    rgba[2] = 1 - rgba[2];
}

TEST(a_bake_from_inside_the_high_poly_has_missed_its_rays) {
    image good = load_picture(bake("rock", "_tangent.png")), backward = edited(&good, face_away);
    finding(save("backward.png", &backward), format("--mesh %s", bake("rock", ".glb")),
            "missed_rays");
}

TEST(a_tiling_map_need_not_close_seams_and_a_bake_must) {
    image waves = wave_map(128, 3, 0.5, IMAGE_U8), map = load_picture(crate("soft_n.png"));
    finding(save("waves.png", &waves), on_crate("soft", false), NULL);
    for (int i = 0; i < 512 * 512; i++) {
        vector normal = normal_at(&map, i % 512, i / 512);
        set_normal(&map, i % 512, i / 512,
                   vector_unit((vector){normal.x + 0.3, normal.y, normal.z}));
    }
    finding(save("skewed.png", &map), on_crate("soft", false), "seams");
}

/* Their detail was painted or tiled, so their seams do not close. */
TEST(published_models_are_not_accused) {
    static const char *const models[] = {"models/AlphaBlendModeTest/AlphaBlendModeTest.glb",
                                         "fidelity/ClearCoatTest/ClearCoatTest.glb",
                                         "fidelity/SheenCloth/SheenCloth.gltf"};
    for (size_t i = 0; i < COUNT_OF(models); i++)
        finding(shared_data(models[i]), "", NULL);
}

TEST(the_sheet_marks_where_rays_missed) {
    run("veneer map check %s %s --report sheet.png", crate("missed_rays_n.png"),
        on_crate("hard", false));
    image sheet = load_picture("sheet.png");
    vector yellow = normal_at(&sheet, 848 + 50, sheet.height - 416 + 230);
    assert_true(yellow.x > 0.9 && yellow.y > 0.7 && yellow.z < -0.7);
}

TEST(each_udim_tile_is_judged_on_its_own_triangles) {
    write_text("tiles.obj",
               "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 -1\nvt 0 0\nvt 1 0\nvt 0 1\nvt 2 0\n"
               "vt 1 1\nvn 0 0 1\nvn 1 0 0\nf 1/1/1 2/2/1 3/3/1\nf 1/2/2 4/4/2 3/5/2\n");
    image good = wave_map(96, 6, 0.3, IMAGE_U16), flipped = edited(&good, flip_green);
    save("n.1001.png", &good);
    save("n.1002.png", &flipped);
    outcome found = run("veneer map check n.1001.png n.1002.png --mesh tiles.obj");
    assert_contains(found.err, "2 checked, 1 with problems");
    assert_contains(found.out, "fix: veneer map convert n.1002.png -o n_fixed.1002.png");
    run_ok("%s", strstr(found.out, "fix: ") + 5);
    run_ok("veneer map convert 'n.<UDIM>.png' -o 'o.<UDIM>.exr' --to object --mesh tiles.obj");
    image first = load_picture("o.1001.exr"), second = load_picture("o.1002.exr");
    vector expected = normal_at(&good, 20, 70);
    assert_near(normal_at(&first, 20, 70).z, expected.z, 1e-3);
    assert_near(normal_at(&second, 20, 70).x, expected.z, 1e-3);
    assert_contains(run("veneer map convert 'n.<UDIM>.png' -o o.png --to opengl").err,
                    "-o needs <UDIM>");
}

TEST(a_map_that_is_upside_down_is_turned_back) {
    static const char *const names[] = {"cube", "monkey", "rock"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (int object_space = 0; object_space < 2; object_space++) {
            const char *good = bake(names[i], object_space ? "_object.png" : "_tangent.png");
            image map = load_picture(good);
            map = mirrored(&map, true, false);
            const char *mesh_path = bake(names[i], ".glb");
            assert_fix_gives(
                finding(save("n.png", &map), format("--mesh %s", mesh_path), "upside_down"),
                "n_fixed.png", good, mesh_path, 0.001);
        }
    }
}

/* This map was made for UVs whose V runs the other way, so its green is flipped as well. */
TEST(a_scan_whose_v_runs_the_other_way_is_turned_back) {
    const char *options = format("--mesh %s", shared_data("cases/bakes/upside-down/head.glb"));
    run_ok("cp -f %s head.jpg", shared_data("cases/bakes/upside-down/upside_down.jpg"));
    const char *json = run("veneer map check head.jpg %s --json", options).out;
    assert_string_equal(json_string(json, "code"), "upside_down");
    assert_contains(json_string(json, "fix"), "--from directx --to opengl --flip-vertical");
    run_ok("%s", json_string(json, "fix"));
    run_ok("veneer map check head_fixed.png %s", options);
}

/* The toy car's lamps have DirectX green, but they are about 1% of it. */
TEST(a_small_fault_is_a_note_that_states_its_share) {
    const char *car = shared_data("fidelity/ToyCar/ToyCar.gltf");
    const char *json = strstr(run_ok("veneer map check %s --json", car).out, "\"notes\"");
    assert_non_null(json);
    assert_string_equal(json_string(json, "code"), "mixed_green");
    assert_contains(json_string(json, "message"), "% of the surface");
    assert_true(json_number(json, "share") < 0.03);
}

static const char *prop_case(const char *name) {
    return shared_data(format("cases/bakes/prop/%s.fbx", name));
}

/* Rays that start this near to the low-poly pass under the screws that float above it. */
TEST(details_that_a_bake_lost_are_found_and_baked_again) {
    const char *bake_prop =
        format("veneer bake --low %s --high %s --size 512", prop_case("low"), prop_case("high"));
    const char *options = format("--mesh %s --high %s", prop_case("low"), prop_case("high"));
    run_ok("%s -o short.png --distance 0.012", bake_prop);
    const char *json = finding("short.png", options, "missing_detail");
    run_ok("%s", json_string(json, "fix"));
    finding("short_rebaked.png", options, NULL);
}

/* The low-poly is a square. Over it floats a pyramid, which is too high for the baker to take it
 * for a detail. */
TEST(a_detail_that_the_baker_leaves_out_too_is_still_found) {
    const char *square =
        "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt .1 .1\nvt .9 .1\nvt .9 .9\nvt .1 .9\n"
        "f 1/1 2/2 3/3 4/4\n";
    write_text("square.obj", "%s", square);
    write_text("floater.obj",
               "%sv -.2 -.2 .5\nv .2 -.2 .5\nv .2 .2 .5\nv -.2 .2 .5\nv 0 0 .6\n"
               "f 5/1 6/1 9/1\nf 6/1 7/1 9/1\nf 7/1 8/1 9/1\nf 8/1 5/1 9/1\n",
               square);
    run_ok("veneer bake --low square.obj --high floater.obj -o lacking.png --size 128");
    const char *json =
        finding("lacking.png", "--mesh square.obj --high floater.obj", "missing_detail");
    assert_contains(json_string(json, "fix"), "a bake with default settings lacks it too");
    run_ok("veneer bake --low square.obj --high floater.obj -o whole.png --size 128 --distance 1");
    finding("whole.png", "--mesh square.obj --high floater.obj", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(good_bakes_are_not_accused),
        cmocka_unit_test(faults_of_the_pixels_are_named_and_repaired),
        cmocka_unit_test(faults_of_the_bake_are_named_and_baked_again),
        cmocka_unit_test(layers_of_opposite_green_get_no_flip),
        cmocka_unit_test(islands_of_opposite_green_are_mended_apart),
        cmocka_unit_test(red_is_told_from_green_on_other_shapes),
        cmocka_unit_test(a_bake_from_inside_the_high_poly_has_missed_its_rays),
        cmocka_unit_test(a_tiling_map_need_not_close_seams_and_a_bake_must),
        cmocka_unit_test(published_models_are_not_accused),
        cmocka_unit_test(a_map_that_is_upside_down_is_turned_back),
        cmocka_unit_test(a_scan_whose_v_runs_the_other_way_is_turned_back),
        cmocka_unit_test(a_small_fault_is_a_note_that_states_its_share),
        cmocka_unit_test(details_that_a_bake_lost_are_found_and_baked_again),
        cmocka_unit_test(a_detail_that_the_baker_leaves_out_too_is_still_found),
        cmocka_unit_test(the_sheet_marks_where_rays_missed),
        cmocka_unit_test(each_udim_tile_is_judged_on_its_own_triangles),
    };
    return RUN_TESTS(tests);
}
