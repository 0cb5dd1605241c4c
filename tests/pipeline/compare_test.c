#include "studio.h"

#include "base/json.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static json_document *last_report;

/* The --json report of a comparison that must end with this status. Valid until the next. */
static const cJSON *report_of(int status, const char *arguments) {
    outcome result = run("veneer render %s --json", arguments);
    check_refusal(result, status, __FILE__, __LINE__);
    veneer_error error;
    json_free(last_report);
    last_report = json_parse(result.out, strlen(result.out), "out", JSON_STRICT, &error);
    assert_ok(last_report, error);
    return json_root(last_report);
}

static const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    assert_non_null(found);
    return found;
}

/* The list's one entry, which must have this name. */
static const cJSON *only(const cJSON *report, const char *list, const char *name) {
    assert_int_equal(cJSON_GetArraySize(member(report, list)), 1);
    assert_string_equal(member(member(report, list)->child, "name")->valuestring, name);
    return member(report, list)->child;
}

/* Twenty balls that overlap, before a wall, each with a material of its own. */
static void write_twenty(const char *path, int changed, const char *change, double camera_x) {
    text materials = {0}, nodes = {0};
    for (int i = 0; i < 20; i++) {
        const char *usual = format("'color': [%g, 0.4, %g]", 0.1 + i * 0.04, 0.8 - i % 4 * 0.2);
        text_add(&materials, "'paint%d': {'plugin': 'diffuse', 'params': {%s}},", i,
                 i == changed ? format("%s%s", change[0] == ',' ? usual : "", change) : usual);
        text_add(&nodes,
                 "{'name': 'ball%d', 'mesh': 'sphere', 'material': 'paint%d', 'scale': 0.55,"
                 "'translation': [%d, %g, 0]},",
                 i, i, i % 5 - 2, floor(i / 5.0) - 1.5);
    }
    write_json(path,
               "{'camera': {'position': [%g, 0, 7], 'target': [%g, 0, 0]}, 'materials': {%s},"
               "'nodes': [%s {'name': 'wall', 'mesh': 'plane', 'material': 'diffuse',"
               "'translation': [0, 0, -1], 'scale': 2}]}",
               camera_x, camera_x, materials.bytes, nodes.bytes);
    text_free(&materials);
    text_free(&nodes);
}

static void write_reference(void) {
    write_twenty("twenty.json", -1, "", 0);
    run_ok("rm -f new*.png; veneer render twenty.json -o reference.png --size 240x200");
}

TEST(an_unchanged_scene_matches) {
    write_reference();
    assert_string_equal(
        run_ok("veneer render twenty.json -o new.png --compare reference.png --threshold 0").out,
        "twenty.json: matches reference.png\n");
    run_ok("cmp new.png reference.png");
    assert_false(exists("new.diff.png"));
    assert_true(cJSON_IsTrue(member(report_of(0, "twenty.json --compare reference.png"), "match")));
}

TEST(one_changed_material_of_twenty_is_named_and_no_other) {
    write_reference();
    static const struct {
        int ball;
        const char *change;
    } cases[] = {
        {0, "'color': [1, 0, 0]"},
        {7, "'color': [0.38, 0.46, 0.2]"},
        {12, ", 'specular': 1, 'shininess': 60"},
        {19, "'color': 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_twenty("changed.json", cases[i].ball, cases[i].change, 0);
        const cJSON *report = report_of(1, "changed.json --compare reference.png");
        assert_true(cJSON_IsFalse(member(report, "match")));
        assert_true(cJSON_IsNull(member(report, "background")));
        assert_true(
            member(only(report, "objects", format("ball%d", cases[i].ball)), "max")->valuedouble >
            2.3);
        only(report, "materials", format("paint%d", cases[i].ball));
    }
}

TEST(a_mismatch_writes_the_picture_and_marks_the_place) {
    write_reference();
    write_twenty("changed.json", 12, "'color': [1, 0, 0]", 0);
    outcome result = run("veneer render changed.json -o new.png --compare reference.png");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "\n  object \"ball12\" in \"paint12\": ");
    assert_contains(result.out, "\n  difference image: new.diff.png\n");
    image marks = load_picture("new.diff.png");
    float on_ball[4], elsewhere[4];
    image_get(&marks, 120, 83, on_ball);
    image_get(&marks, 50, 150, elsewhere);
    assert_true(on_ball[0] == 1 && on_ball[2] == 0 && elsewhere[0] == elsewhere[2]);
    assert_true(exists("new.png"));

    run_ok("veneer render twenty.json -o new.png --compare reference.png");
    marks = load_picture("new.diff.png");
    image_get(&marks, 120, 83, on_ball);
    assert_true(on_ball[0] == on_ball[2]);
}

TEST(other_edge_samples_and_rounding_are_tolerated) {
    write_reference();
    run_ok("veneer render twenty.json --samples 1 --compare reference.png");
    refusal(1, "veneer render twenty.json --samples 1 --compare reference.png --threshold 0");
    write_twenty("nudged.json", -1, "", 0.008); /* about a quarter of a pixel */
    run_ok("veneer render nudged.json --compare reference.png");

    image noisy = load_picture("reference.png");
    unsigned short seed[3] = {7};
    for (int at = 0; at < noisy.width * noisy.height; at++) {
        float texel[4];
        image_get(&noisy, at % noisy.width, at / noisy.width, texel);
        for (int c = 0; c < 3; c++)
            texel[c] += (float)(nrand48(seed) % 5 - 2) / 255;
        image_set(&noisy, at % noisy.width, at / noisy.width, texel);
    }
    save_picture("noisy.png", &noisy);
    run_ok("veneer render twenty.json --compare noisy.png");
}

TEST(a_missing_object_shows_in_the_background) {
    write_room("room.json");
    run_ok("veneer render room.json -o room.png --size 96x64");
    run_ok("sed 's/\"mesh\": \"cube\", //' room.json > bare.json");
    const cJSON *report = report_of(1, "bare.json --compare room.png");
    assert_null(member(report, "objects")->child);
    assert_true(member(member(report, "background"), "differing_pixels")->valuedouble > 200);
}

/* Two walls, the second of them turned and mirrored. */
static void write_walls(const char *path, const char *rotation, const char *normal_params) {
    write_json(path,
               "{'camera': {'position': [0, 0, 5], 'ortho_height': 2.5}, 'nodes': ["
               "{'name': 'left', 'mesh': 'plane', 'translation': [-1.2, 0, 0], 'rotation': [%s],"
               " 'material': 'diffuse'},"
               "{'name': 'right', 'mesh': 'plane', 'translation': [1.2, 0, 0],"
               " 'rotation': [10, 20, 30], 'scale': [-0.7, 0.8, 1],"
               " 'material': {'plugin': 'normal_tangent', 'params': {%s}}}]}",
               rotation, normal_params);
}

TEST(normals_differ_in_degrees_and_flipped_green_is_told_from_other_faults) {
    write_bumps("bumps.png", 64, 4);
    write_walls("walls.json", "0, 0, 0", "'normal': 'bumps.png'");
    run_ok("veneer render walls.json -o normals.png --channel normal --size 200x100");
    const char *arguments = "walls.json --channel normal --compare normals.png";
    report_of(0, arguments);

    write_walls("walls.json", "0, 7, 0", "'normal': 'bumps.png'");
    const cJSON *report = report_of(1, arguments), *wall = only(report, "objects", "left");
    assert_string_equal(member(report, "unit")->valuestring, "degrees");
    assert_near(member(wall, "mean")->valuedouble, 7, 0.01);
    assert_true(cJSON_IsFalse(member(wall, "flipped_green")));

    write_walls("walls.json", "0, 0, 0", "'normal': 'bumps.png', 'strength': 0.3");
    wall = only(report_of(1, arguments), "objects", "right");
    assert_true(cJSON_IsFalse(member(wall, "flipped_green")));

    write_walls("walls.json", "0, 0, 0", "'normal': {'file': 'bumps.png', 'green': 'directx'}");
    wall = only(report_of(1, arguments), "objects", "right");
    assert_true(cJSON_IsTrue(member(wall, "flipped_green")));
    assert_contains(run("veneer render %s", arguments).out, "a flipped green channel explains");
}

TEST(a_tint_shows_through_a_fine_texture) {
    write_bumps("fine.png", 96, 32);
    write_json("fine.json", "{'camera': {'position': [0, 0, 5], 'ortho_height': 2}, 'ambient': 1,"
                            "'lights': [], 'nodes': [{'name': 'cloth', 'mesh': 'plane', 'material':"
                            "{'plugin': 'diffuse', 'params': {'diffuse': 'fine.png', 'color': "
                            "[1, 1, 1]}}}]}");
    run_ok("veneer render fine.json -o cloth.png --size 96x96");
    run_ok("sed -i 's/1, 1, 1/1, 0.9, 1/' fine.json");
    only(report_of(1, "fine.json --compare cloth.png"), "objects", "cloth");
}

/* On llvmpipe, this setting picks and blends mip levels as coarsely as GPUs may. */
TEST(coarser_texture_filtering_is_tolerated) {
    write_bumps("bumps.png", 256, 32);
    write_json("floor.json", "{'camera': {'position': [0, 1, 3]}, 'nodes': [{'mesh': 'plane',"
                             "'rotation': [-90, 0, 30], 'scale': 3, 'material': {'plugin':"
                             "'normal_tangent', 'params': {'normal': 'bumps.png', 'diffuse':"
                             "'bumps.png'}}}]}");
    for (int i = 0; i < 2; i++) {
        const char *common =
            format("floor.json --size 240x160 --gpu llvmpipe --channel %s", i ? "normal" : "color");
        run_ok("GALLIVM_PERF=brilinear,rho_approx veneer render %s -o coarse.png", common);
        run_ok("veneer render %s --compare coarse.png", common);
        refusal(1, "veneer render %s --compare coarse.png --threshold 0", common);
    }
}

TEST(a_batch_is_compared_with_a_folder) {
    write_room("one.json");
    write_room("two.json");
    run_ok("veneer render one.json two.json -o references --size 64x48");
    run_ok("sed -i 's/1, 0, 0/0, 0, 1/' two.json");
    outcome result = run("veneer render one.json two.json -o today --compare references");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "one.json: matches references/one.png\ntwo.json: differs");
    assert_string_equal(run_ok("ls today").out, "one.png\ntwo.diff.png\ntwo.png\n");
}

TEST(a_bad_reference_is_bad_input) {
    write_reference();
    assert_contains(refusal(2, "veneer render twenty.json -o new.png --compare none.png"),
                    "none.png: cannot open");
    assert_contains(refusal(2, "veneer render twenty.json --compare reference.png --size 64x64"),
                    "its size is 240x200, but --size is 64x64");
    assert_false(exists("new.png"));
}

TEST(a_reference_of_another_channel_is_suspected) {
    write_reference();
    assert_contains(run("veneer render twenty.json --channel normal --compare reference.png").out,
                    "was it made with this --channel?");
}

TEST(names_stay_text_in_reports) {
    write_room("room.json");
    run_ok("veneer render room.json -o room.png --size 64x48");
    write_text("hostile.sed", "s/1, 0, 0/0, 0, 1/; s/\"ball\"/\"%s\"/",
               "a\\\\\"}\\\\n%s\\\\u001b[2J\\\\\\\\");
    run_ok("sed -f hostile.sed room.json > 'ho\"st ile.json'");
    const cJSON *report = report_of(1, "'ho\"st ile.json' --compare room.png");
    assert_string_equal(member(report, "input")->valuestring, "ho\"st ile.json");
    only(report, "objects", "a\"}\n%s\033[2J\\");
    assert_contains(run("veneer render 'ho\"st ile.json' --compare room.png").out,
                    "object \"a\\\"}\\u000a%s\\u001b[2J\\\\\" in");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unchanged_scene_matches),
        cmocka_unit_test(one_changed_material_of_twenty_is_named_and_no_other),
        cmocka_unit_test(a_mismatch_writes_the_picture_and_marks_the_place),
        cmocka_unit_test(other_edge_samples_and_rounding_are_tolerated),
        cmocka_unit_test(a_missing_object_shows_in_the_background),
        cmocka_unit_test(normals_differ_in_degrees_and_flipped_green_is_told_from_other_faults),
        cmocka_unit_test(a_tint_shows_through_a_fine_texture),
        cmocka_unit_test(coarser_texture_filtering_is_tolerated),
        cmocka_unit_test(a_batch_is_compared_with_a_folder),
        cmocka_unit_test(a_bad_reference_is_bad_input),
        cmocka_unit_test(a_reference_of_another_channel_is_suspected),
        cmocka_unit_test(names_stay_text_in_reports),
    };
    return RUN_TESTS(tests);
}
