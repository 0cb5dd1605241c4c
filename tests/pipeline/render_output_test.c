/* What `veneer render` writes, and what it leaves alone. */
#include "studio.h"

#include <string.h>

#define SMALL "--size 64x48"

TEST(the_same_scene_gives_the_same_bytes_in_a_file_or_a_pipe) {
    write_room("room.json");
    run_ok("veneer render room.json -o a.png " SMALL " && veneer render room.json -o b.png " SMALL
           " && cmp a.png b.png && veneer render room.json -o - " SMALL " | cmp - a.png");
}

TEST(every_channel_of_the_library_is_offered_at_its_depth) {
    write_room("room.json");
    for (int i = 0; i < VENEER_CHANNEL_COUNT; i++) {
        image picture = render("room.json " SMALL " --channel %s", veneer_channel_name(i));
        assert_true(picture.width == 64 && picture.height == 48 && picture.channels == 4);
        assert_int_equal(picture.type, veneer_channel_bits(i) > 8 ? IMAGE_U16 : IMAGE_U8);
    }
}

TEST(a_transparent_picture_has_coverage_as_alpha) {
    write_room("room.json");
    image opaque = render("room.json " SMALL), clear = render("room.json --transparent " SMALL);
    float corner[4], ball[4], expected[4];
    image_get(&opaque, 0, 0, corner);
    assert_true(corner[3] == 1);
    image_get(&clear, 0, 0, corner);
    assert_true(corner[3] == 0);
    image_get(&clear, 20, 24, ball);
    image_get(&opaque, 20, 24, expected);
    assert_true(ball[3] == 1 && ball[0] > 0.5f);
    assert_near(ball[0], expected[0], 1.01 / 255);
}

TEST(an_exr_holds_linear_light_and_other_formats_the_picture) {
    write_json("lamp.json", "{'background': [0.25, 0.25, 0.25], 'ambient': 8, 'lights': [], "
                            "'tonemap': 'neutral', 'nodes': [{'mesh': 'sphere', 'material': "
                            "{'plugin': 'diffuse', 'params': {'color': [1, 0.5, 0]}}}]}");
    run_ok("for e in png exr jpg webp; do veneer render lamp.json -o lamp.$e " SMALL
           " || exit; done;"
           "veneer render lamp.json --compare lamp.exr --threshold 0 -o again.png; cmp again.png "
           "lamp.png &&"
           "veneer render lamp.json -o albedo.exr --channel albedo " SMALL);
    image light = load_picture("lamp.exr"), albedo = load_picture("albedo.exr");
    float ball[4], corner[4], color[4];
    image_get(&light, 32, 24, ball);
    image_get(&light, 0, 0, corner);
    image_get(&albedo, 32, 24, color);
    assert_near(ball[0], 8, 0.01);
    assert_near(ball[1], 4, 0.01);
    assert_near(corner[0], 0.25, 0.001);
    assert_near(color[1], 0.5, 0.005);
    image png = load_picture("lamp.png"), jpeg = load_picture("lamp.jpg"),
          webp = load_picture("lamp.webp");
    assert_near(largest_difference(&png, &webp), 0, 0);
    assert_near(largest_difference(&png, &jpeg), 0, 20);
    run_ok("veneer render lamp.json --compare lamp.exr --threshold 0");
}

TEST(a_failed_render_leaves_the_earlier_output) {
    write_room("room.json");
    write_json("bad.json", "{'nodes': [{'mesh': 'missing.glb'}]}");
    run_ok("mkdir kept && echo earlier > kept/out.png");
    assert_contains(refusal(2, "veneer render bad.json -o kept/out.png"), "missing.glb");
    assert_contains(refusal(3, WITHOUT_GL "veneer render room.json -o kept/out.png"), "OpenGL");
    assert_contains(
        refusal(3, "ulimit -f 100; veneer render room.json --channel normal -o kept/out.png"),
        "kept/out.png: cannot write: File too large");
    assert_string_equal(run_ok("ls -A kept; cat kept/out.png").out, "out.png\nearlier\n");
}

TEST(bad_input_is_reported_before_a_missing_context) {
    write_json("bad.json", "{'nodes': [{'msh': 'cube'}]}");
    assert_contains(refusal(2, WITHOUT_GL "veneer render bad.json -o none.png"), "did you mean");
    assert_false(exists("none.png"));
}

TEST(a_full_disk_a_closed_pipe_and_a_missing_folder_are_named) {
    write_room("room.json");
    assert_contains(refusal(3, "veneer render room.json " SMALL " -o /dev/full"), "No space left");
    assert_contains(refusal(3, "veneer render room.json " SMALL " -o - >/dev/full"),
                    "standard output: cannot write: No space left");
    assert_contains(refusal(3, "set -o pipefail; veneer render room.json " SMALL
                               " --turntable 9999 -o - | true"),
                    "standard output: cannot write: Broken pipe");
    assert_contains(refusal(3, "veneer render room.json " SMALL " -o absent/out.png"),
                    "absent/out.png: cannot write: No such file");
}

TEST(an_interrupt_leaves_no_frame_and_no_folder) {
    write_room("room.json");
    /* Job control, or a shell's background job would ignore SIGINT. */
    outcome result =
        run("set -m; veneer render room.json " SMALL " --turntable 9999 -o stopped &\n"
            "while kill -0 $! && ! find stopped -size +0 -type f | grep -q .; do sleep 0.05; done\n"
            "kill -INT $!; wait $!; echo $?");
    assert_string_equal(result.out, "130\n");
    assert_contains(result.err, "interrupted by SIGINT");
    assert_false(exists("stopped"));
}

TEST(an_input_is_never_overwritten) {
    write_bumps("wall.png", 16, 1);
    write_room("room.json");
    write_json("wall.json", "{'nodes': [{'mesh': 'plane', 'material': {'plugin': 'diffuse',"
                            "'params': {'diffuse': 'wall.png'}}}]}");
    run_ok("cp wall.png before.png; ln -s wall.png link.png; mkdir other; cp room.json "
           "other/wall.json; sed s/wall.png/before.png/ wall.json > later.json; cp room.json "
           "before.json");
    static const char *const commands[] = {
        "wall.json -o ./wall.png",
        "wall.json -o link.png",
        "wall.json room.json -o .",
        "before.json later.json -o .",
        "room.json -o wall.png --compare wall.png",
        "room.json --diff wall.png --compare wall.png",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_contains(refusal(2, "veneer render %s --size 16x16", commands[i]),
                        ".png: is one of the inputs, so it is not overwritten");
    run_ok("cmp wall.png before.png");
    assert_contains(refusal(2, "veneer render -o room.json wall.json"), "expected a name that");
}

TEST(bad_usage_says_what_to_do) {
    write_room("room.json");
    static const char *const cases[][2] = {
        {"", "needs -o OUT.png"},
        {"-o out.xyz", "expected a name that ends in .png"},
        {"-o out.png --size 20000x10", "output size limit of 16384"},
        {"-o out.jpg --transparent", "out.jpg can have no alpha"},
        {"-o out.png --samples 0", "--samples: expected a whole number from 1"},
        {"-o out.png --channel nromal", "did you mean \"normal\"?"},
        {"-o out.png --turntable 4", "one file cannot hold 4 pictures"},
        {"-o out --frames 0-1", "needs --turntable"},
        {"-o out --turntable 4 --frames 1-4", "there are frames 0-3"},
        {"-o out --turntable 4 --frames 2-", "expected FIRST-LAST"},
        {"-o out.png --sheet red,green --size 40x20", "too small for a sheet"},
        {"-o out.png --threshold 1", "needs --compare"},
        {"-o - --json", "cannot share standard output"},
        {"room.json -o out", "is it given twice?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(2, "veneer render room.json %s", cases[i][0]), cases[i][1]);
    assert_false(exists("out") || exists("out.png") || exists("out.jpg"));
}

TEST(a_picture_too_large_for_memory_is_refused) {
#ifdef __SANITIZE_ADDRESS__
    skip(); /* ASan cannot run under a cap on addresses. */
#endif
    write_room("room.json");
    assert_contains(refusal(3, "ulimit -v 4194304; veneer render room.json -o huge.png --gpu "
                               "llvmpipe --size 16384x16384"),
                    "out of memory");
    assert_false(exists("huge.png"));
}

TEST(an_unknown_gpu_is_named) {
    write_room("room.json");
    outcome result = run("veneer render room.json -o gpu.png --gpu no-such-card");
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, "no-such-card");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_scene_gives_the_same_bytes_in_a_file_or_a_pipe),
        cmocka_unit_test(every_channel_of_the_library_is_offered_at_its_depth),
        cmocka_unit_test(a_transparent_picture_has_coverage_as_alpha),
        cmocka_unit_test(an_exr_holds_linear_light_and_other_formats_the_picture),
        cmocka_unit_test(a_failed_render_leaves_the_earlier_output),
        cmocka_unit_test(bad_input_is_reported_before_a_missing_context),
        cmocka_unit_test(a_full_disk_a_closed_pipe_and_a_missing_folder_are_named),
        cmocka_unit_test(an_interrupt_leaves_no_frame_and_no_folder),
        cmocka_unit_test(an_input_is_never_overwritten),
        cmocka_unit_test(bad_usage_says_what_to_do),
        cmocka_unit_test(a_picture_too_large_for_memory_is_refused),
        cmocka_unit_test(an_unknown_gpu_is_named),
    };
    return RUN_TESTS(tests);
}
