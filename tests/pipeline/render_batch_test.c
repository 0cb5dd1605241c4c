#include "studio.h"

#include <string.h>

#define SMALL "--size 64x48"
#define ON_ONE_PROCESSOR "taskset -c $(taskset -pc $$ | grep -o '[0-9]*$') "

TEST(a_batch_carries_on_past_a_bad_input) {
    write_room("first.json");
    write_room("last.json");
    write_text("bad.json", "{");
    outcome result = run("veneer render first.json bad.json last.json -o new/folder --json " SMALL);
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "bad.json:1:2: the file is cut off");
    assert_contains(result.err, "1 of 3 inputs failed");
    assert_contains(result.out, "{\"input\":\"bad.json\",\"error\":\"bad.json:1:2: ");
    assert_contains(result.out, "{\"input\":\"last.json\",\"output\":\"new/folder/last.png\"}\n");
    assert_string_equal(run_ok("ls new/folder").out, "first.png\nlast.png\n");
    run_ok("veneer render last.json -o - " SMALL " | cmp - new/folder/last.png");
}

/* The first input is the slowest to load, and all share a map that is warned about. */
TEST(a_batch_says_and_writes_the_same_on_any_number_of_processors) {
    write_bumps("slow.png", 512, 8);
    write_bumps("shared.png", 64, 4);
    write_text("in3.json", "{");
    for (int i = 0; i < 7; i += i == 2 ? 2 : 1) {
        write_text(format("m%d.obj", i),
                   "mtllib lost%d.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 %d 0\nf 1 2 3\n", i, i + 1);
        write_json(format("in%d.json", i),
                   "{'nodes': [{'mesh': 'm%d.obj', 'material': 'diffuse'}, {'mesh': 'plane', "
                   "'material': {'plugin': "
                   "'normal_tangent', 'params': {'normal': 'shared.png', 'diffuse': '%s.png'}}}]}",
                   i, i ? "shared" : "slow");
    }
    const char *batch = "veneer render in?.json -o pictures --turntable 3 --json " SMALL " 2>&1";
    const char *all = run("%s; mv pictures on_all", batch).out;
    assert_string_equal(run(ON_ONE_PROCESSOR "%s", batch).out, all);
    run_ok("diff -r pictures on_all");
    assert_contains(strstr(all, "lost4.mtl"), "lost5.mtl");
    assert_contains(strstr(all, "pictures/in4_0002.png"), "pictures/in5_0000.png");
}

TEST(a_batch_checks_every_output_before_it_draws) {
    write_room("poster.json");
    write_room("wall.json");
    run_ok("mkdir -p blocked/wall.png");
    assert_contains(refusal(3, WITHOUT_GL "veneer render poster.json wall.json -o blocked " SMALL),
                    "blocked/wall.png: cannot write: Is a directory");
    assert_string_equal(run_ok("ls -A blocked").out, "wall.png\n");
}

TEST(a_batch_of_large_inputs_takes_the_memory_of_one) {
#ifdef __SANITIZE_ADDRESS__
    skip(); /* ASan keeps freed memory. */
#endif
    image large = {6000, 6000, 1, IMAGE_U8, memory_take(6000, 6000)};
    save_picture("large0.png", &large);
    image_free(&large);
    for (int i = 0; i < 3; i++)
        write_json(format("large%d.json", i),
                   "{'nodes': [{'mesh': 'plane', 'material': {'plugin': 'diffuse', 'params': "
                   "{'diffuse': 'large%d.png'}}}]}",
                   i);
    run_ok("cp large0.png large1.png; cp large0.png large2.png");
    double peaks[2];
    for (int i = 0; i < 2; i++)
        peaks[i] =
            strtod(run_ok(ON_ONE_PROCESSOR "time -f %%M veneer render large%s.json -o large " SMALL,
                          i ? "?" : "0")
                       .err,
                   NULL);
    assert_true(peaks[0] > 100000 && peaks[1] < 1.15 * peaks[0]);
}

TEST(a_batch_stops_once_nothing_can_be_drawn) {
    write_room("first.json");
    write_room("last.json");
    assert_contains(refusal(3, WITHOUT_GL "veneer render first.json last.json -o none"),
                    "stopped with 1 of 2 inputs not tried");
    assert_false(exists("none"));
}

TEST(inputs_of_one_name_get_pictures_of_their_own) {
    run_ok("mkdir a b");
    write_room("a/room.json");
    write_room("b/room.json");
    write_room("a/room.jsonc");
    run_ok("veneer render a/room.json ./b/room.json a/room.jsonc -o names " SMALL);
    assert_string_equal(run_ok("ls names").out,
                        "a_room.json.png\nb_room.json.png\nroom.jsonc.png\n");
}

TEST(a_turntable_moves_the_camera_around_its_target) {
    write_room("room.json");
    run_ok("veneer render room.json -o turn --turntable 4 " SMALL);
    static const char *const positions[] = {"0, 0, 6", "-6, 0, 0", "0, 0, -6", "6, 0, 0"};
    for (int i = 0; i < 4; i++) {
        run_ok("sed 's/0, 0, 6/%s/' room.json > moved.json", positions[i]);
        run_ok("veneer render moved.json --compare turn/room_%04d.png", i);
    }
    refusal(1, "veneer render room.json --compare turn/room_0002.png");
}

TEST(a_framed_subject_stays_whole_through_the_turn) {
    write_json("plank.json", "{'nodes': [{'mesh': 'cube', 'scale': [0.1, 0.1, 3]}]}");
    run_ok("veneer render plank.json -o plank --turntable 8 --transparent --size 48x64");
    for (int i = 0; i < 8; i++) {
        image picture = load_picture(format("plank/plank_%04d.png", i));
        double at_border = 0, inside = 0;
        for (int at = 0; at < 48 * 64; at++) {
            int x = at % 48, y = at / 48;
            float texel[4];
            image_get(&picture, x, y, texel);
            *(x % 47 && y % 63 ? &inside : &at_border) += texel[3];
        }
        assert_true(inside > 0 && at_border == 0);
    }
}

TEST(shares_run_by_gnu_parallel_equal_one_run) {
    write_room("room.json");
    run_ok("veneer render room.json -o whole --turntable 7 " SMALL);
    run_ok("HOME=$PWD parallel --will-cite veneer render room.json -o shared/frames " SMALL
           " --turntable 7 --frames {} ::: 0-2 3 4-6");
    assert_string_equal(run_ok("diff -r whole shared/frames && ls whole | wc -l").out, "7\n");
}

static int count_bright(const image *picture, int left, int top, int width, int height, int which) {
    int count = 0;
    for (int at = 0; at < width * height; at++) {
        float texel[4];
        image_get(picture, left + at % width, top + at / width, texel);
        count += texel[which] > 0.55f;
    }
    return count;
}

TEST(a_sheet_shows_each_material_above_its_name) {
    write_room("room.json");
    image sheet = render("room.json --sheet 'red, green' --size 256x128");
    assert_true(sheet.width == 256 && sheet.height == 128);
    enum { RED, GREEN, BLUE };
    assert_true(count_bright(&sheet, 0, 0, 128, 100, RED) > 1000);
    assert_int_equal(count_bright(&sheet, 0, 0, 128, 100, GREEN), 0);
    assert_true(count_bright(&sheet, 128, 0, 128, 100, GREEN) > 1000);
    assert_int_equal(count_bright(&sheet, 128, 0, 128, 100, RED), 0);
    int short_name = count_bright(&sheet, 0, 100, 128, 28, BLUE);
    assert_true(short_name > 10 && count_bright(&sheet, 128, 100, 128, 28, BLUE) > short_name);
    assert_contains(refusal(2, "veneer render room.json -o s.png --sheet red,gren"), "gren");
    assert_false(exists("s.png"));
}

TEST(a_long_batch_shows_progress_only_on_a_terminal) {
    write_room("room.json");
    const char *endless =
        "timeout --foreground 3 veneer render room.json -o /dev/null " SMALL " --turntable 100000";
    assert_contains(run("script -qc '%s' /dev/null", endless).out, "rendering [");
    assert_null(strstr(run("%s", endless).err, "rendering"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_carries_on_past_a_bad_input),
        cmocka_unit_test(a_batch_says_and_writes_the_same_on_any_number_of_processors),
        cmocka_unit_test(a_batch_checks_every_output_before_it_draws),
        cmocka_unit_test(a_batch_of_large_inputs_takes_the_memory_of_one),
        cmocka_unit_test(a_batch_stops_once_nothing_can_be_drawn),
        cmocka_unit_test(inputs_of_one_name_get_pictures_of_their_own),
        cmocka_unit_test(a_turntable_moves_the_camera_around_its_target),
        cmocka_unit_test(a_framed_subject_stays_whole_through_the_turn),
        cmocka_unit_test(shares_run_by_gnu_parallel_equal_one_run),
        cmocka_unit_test(a_sheet_shows_each_material_above_its_name),
        cmocka_unit_test(a_long_batch_shows_progress_only_on_a_terminal),
    };
    return RUN_TESTS(tests);
}
