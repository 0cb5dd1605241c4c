/* Turntables and stretches of time as video, read back by ffprobe and ffmpeg. */
#include "studio.h"

#define ODD "--size 65x47"

static const char *probe(const char *path) {
    return run_ok("ffprobe -v error -count_frames -of csv=p=0 -show_entries "
                  "stream=codec_name,width,height,r_frame_rate,nb_read_frames %s",
                  path)
        .out;
}

static void assert_pixel(const image *picture, int x, int y, const int expected[4]) {
    float texel[4];
    image_get(picture, x, y, texel);
    for (int c = 0; c < 4; c++)
        assert_near(texel[c] * 255, expected[c], 4);
}

TEST(each_kind_has_every_frame_and_the_right_colours_at_an_odd_size) {
    write_room("room.json");
    run_ok("sed -i s/204060/20c060/ room.json");
    static const char *const kinds[][2] = {{"mp4", "h264,66,48,10/1,4\n"},
                                           {"webm", "vp9,65,47,10/1,4\n"},
                                           {"gif", "gif,65,47,10/1,4\n"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *name = format("'./-a: $(b).%s'", kinds[i][0]);
        run_ok("veneer render room.json -o %s --turntable 4 --fps 10 " ODD, name);
        assert_string_equal(probe(name), kinds[i][1]);
        run_ok("ffmpeg -y -i %s -sws_flags accurate_rnd+full_chroma_int f%%d.png", name);
        image first = load_picture("f1.png"), third = load_picture("f3.png");
        assert_pixel(&first, first.width - 1, first.height - 1, (int[]){0x20, 0xc0, 0x60, 255});
        /* The red ball has gone from left to right. */
        float left[4], right[4];
        image_get(&first, 20, 23, left);
        image_get(&third, 44, 23, right);
        assert_true(left[0] > left[1] + 0.3f && right[0] > right[1] + 0.3f);
    }
}

TEST(a_video_with_no_length_is_one_turn_and_can_be_transparent) {
    write_room("room.json");
    assert_string_equal(
        run_ok("veneer render room.json -o clear.webm --fps 2 --transparent --json " ODD).out,
        "{\"input\":\"room.json\",\"output\":\"clear.webm\"}\n");
    assert_string_equal(probe("clear.webm"), "vp9,65,47,2/1,8\n");
    run_ok("ffmpeg -c:v libvpx-vp9 -i clear.webm -frames 1 clear.png");
    image picture = load_picture("clear.png");
    float corner[4], ball[4];
    image_get(&picture, 0, 0, corner);
    image_get(&picture, 20, 23, ball);
    assert_true(corner[3] < 0.02f && ball[3] > 0.98f);
}

TEST(time_passes_over_a_duration) {
    write_json("wave.json", "{'nodes': [{'mesh': 'sphere', 'material': 'wave'}]}");
    run_ok("veneer render wave.json -o waves --time 1 --duration 0.75 --fps 4 " ODD);
    assert_string_equal(run_ok("ls waves").out, "wave_0000.png\nwave_0001.png\nwave_0002.png\n");
    run_ok("veneer render wave.json -o - --time 1.25 " ODD " | cmp - waves/wave_0001.png");
    refusal(1, "cmp waves/wave_0000.png waves/wave_0001.png");
}

TEST(a_clip_gives_the_length) {
    /* Its one clip lasts 4.2 seconds. */
    const char *cube = format("veneer render %s --no-shadows --animation 0 --size 16x16",
                              shared_data("animated/AnimatedMorphCube/AnimatedMorphCube.glb"));
    run_ok("%s -o clip.gif --fps 5", cube);
    assert_string_equal(probe("clip.gif"), "gif,16,16,5/1,21\n");
    run_ok("%s -o clip --frames 125 && %s -o still --time 1", cube, cube);
    assert_string_equal(run_ok("ls clip/* still/*").out,
                        "clip/AnimatedMorphCube_0125.png\nstill/AnimatedMorphCube.png\n");
    run_ok("mkdir take.2 && %s -o take.2 --frames 125 && test -e take.2/*_0125.png", cube);
    assert_contains(refusal(2, "%s -o clip --frames 126", cube), "there are frames 0-125");
}

TEST(a_missing_or_failing_ffmpeg_is_named_and_the_earlier_video_stays) {
    write_room("room.json");
    run_ok("mkdir kept broken; echo earlier > kept/t.mp4; printf '#!/bin/sh\\necho no codec >&2; "
           "exit 1' > broken/ffmpeg; chmod +x broken/ffmpeg");
    static const char *const cases[][2] = {{"none", "apt install ffmpeg"},
                                           {"broken", "kept/t.mp4: ffmpeg failed: no codec"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(3,
                                "v=$(command -v veneer); PATH=%s $v render room.json -o kept/t.mp4 "
                                "--turntable 2 " ODD,
                                cases[i][0]),
                        cases[i][1]);
    assert_string_equal(run_ok("ls -A kept; cat kept/t.mp4").out, "t.mp4\nearlier\n");
}

TEST(what_a_video_cannot_do_is_refused) {
    write_room("room.json");
    static const char *const cases[][2] = {
        {"-o t.mp4 --transparent", "t.mp4 can have no alpha; write .webm or .gif"},
        {"-o t.mp4 other.json", "a video shows one input"},
        {"-o t.gif --compare .", "--compare: cannot be used with a video"},
        {"-o t.gif --fps 0", "--fps: expected 1 to 240"},
        {"-o t.gif --duration 0", "--duration: expected seconds above 0"},
        {"-o t.png --fps 25", "--fps: needs --duration"},
        {"-o t.mov --turntable 4", "give a folder, or an .mp4, .webm or .gif"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(2, "veneer render room.json %s", cases[i][0]), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_has_every_frame_and_the_right_colours_at_an_odd_size),
        cmocka_unit_test(a_video_with_no_length_is_one_turn_and_can_be_transparent),
        cmocka_unit_test(time_passes_over_a_duration),
        cmocka_unit_test(a_clip_gives_the_length),
        cmocka_unit_test(a_missing_or_failing_ffmpeg_is_named_and_the_earlier_video_stays),
        cmocka_unit_test(what_a_video_cannot_do_is_refused),
    };
    return RUN_TESTS(tests);
}
