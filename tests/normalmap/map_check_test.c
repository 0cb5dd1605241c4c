#include "normalmap/maps.h"

#include "base/text.h"

#include <string.h>

static image good_map(void) {
    return wave_map(128, 7, 0.6, IMAGE_U16);
}

static const char *save_directx(const char *path) {
    image good = good_map(), flipped = edited(&good, flip_green);
    return save(path, &flipped);
}

TEST(a_good_map_has_no_problem) {
    image good = good_map();
    assert_contains(run_ok("veneer map check %s", save("good.png", &good)).out,
                    "good.png: tangent space, OpenGL green (confidence 99.");
    const char *json = run_ok("veneer map check good.png --json").out;
    assert_contains(json, "{\"file\":\"good.png\",\"kind\":\"tangent\",\"green\":\"opengl\"");
    assert_contains(json, "\"problems\":[]}\n");
}

TEST(directx_is_a_problem_unless_it_is_expected) {
    image good = good_map();
    outcome found = run("veneer map check %s", save_directx("dx.png"));
    assert_int_equal(found.status, 1);
    assert_contains(found.out, "problem: green points down (DirectX)");
    assert_contains(found.out,
                    "fix: veneer map convert dx.png -o dx_fixed.png --from directx --to opengl\n");
    run_ok("veneer map check dx.png --expect directx");
    found = run("veneer map check %s --expect directx --json", save("gl.png", &good));
    assert_int_equal(found.status, 1);
    image fixed = apply_fix(found.out, "gl_fixed.png"), directx = load_picture("dx.png");
    assert_true(largest_difference(&fixed, &directx) == 0);
}

TEST(the_name_is_no_evidence) {
    const char *json =
        run("veneer map check %s --json", save_directx("brick_nor_gl_OpenGL.png")).out;
    assert_string_equal(json_string(json, "green"), "directx");
}

static void fill_blue(float rgba[4]) {
    rgba[2] = 1;
}

static void lengthen(float rgba[4]) {
    for (int i = 0; i < 2; i++)
        rgba[i] = 0.5f + (rgba[i] - 0.5f) * 1.8f;
}

static const struct {
    const char *code;
    void (*spoil)(float rgba[4]);
} damages[] = {{"directx_green", flip_green},    {"srgb", save_through_srgb},
               {"darkened", load_through_srgb},  {"two_channel", drop_blue},
               {"unsigned_z", store_z_unsigned}, {"not_unit", shorten}};

static size_t count_of(const char *string, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(string, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

static void assert_named_and_restored(const image *good, const image *spoilt, const char *code,
                                      double degrees) {
    outcome found = run("veneer map check %s --json", save("spoilt.png", spoilt));
    assert_int_equal(found.status, 1);
    assert_string_equal(json_string(found.out, "code"), code);
    assert_int_equal(count_of(found.out, "\"code\""), 1);
    image fixed = apply_fix(found.out, "spoilt_fixed.png");
    assert_int_equal(fixed.type, good->type);
    assert_near(mean_degrees(&fixed, good, NULL), 0, degrees);
    run_ok("veneer map check %s", save("restored.png", &fixed));
}

TEST(each_damage_is_named_and_its_fix_restores_the_map) {
    image deep = good_map(), shallow = wave_map(128, 8, 0.6, IMAGE_U8);
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        image spoilt = edited(&deep, damages[i].spoil);
        assert_named_and_restored(&deep, &spoilt, damages[i].code, 0.01);
        spoilt = edited(&shallow, damages[i].spoil);
        /* One step of 8 bits is 0.45 degrees. */
        assert_named_and_restored(&shallow, &spoilt, damages[i].code, 0.45);
    }
    image filled = edited(&deep, fill_blue);
    assert_named_and_restored(&deep, &filled, "two_channel", 0.01);
}

TEST(each_damage_to_a_bake_is_named_and_restored) {
    image good = load_picture(bake("cube", "_tangent.png"));
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        image spoilt = edited(&good, damages[i].spoil);
        assert_named_and_restored(&good, &spoilt, damages[i].code, 0.01);
    }
    image object = load_picture(bake("rock", "_object.png")),
          spoilt = edited(&object, save_through_srgb);
    assert_named_and_restored(&object, &spoilt, "srgb", 0.01);
}

TEST(overlong_vectors_are_a_problem) {
    image good = good_map(), spoilt = edited(&good, lengthen);
    const char *json = run("veneer map check %s --json", save("long.png", &spoilt)).out;
    assert_string_equal(json_string(json, "code"), "not_unit");
}

TEST(one_command_mends_several_faults) {
    image good = good_map(), flipped = edited(&good, flip_green);
    image flattened = edited(&flipped, drop_blue), spoilt = edited(&flattened, save_through_srgb);
    const char *json = run("veneer map check %s --json", save("three.png", &spoilt)).out;
    assert_int_equal(count_of(json, "\"fix\":\"veneer map convert three.png"), 3);
    image fixed = apply_fix(json, "three_fixed.png");
    assert_near(mean_degrees(&fixed, &good, NULL), 0, 0.01);
}

TEST(a_flat_map_saved_through_srgb_is_mended_without_touching_green) {
    image flat = wave_map(16, 1, 0, IMAGE_U8), spoilt = edited(&flat, save_through_srgb);
    assert_named_and_restored(&flat, &spoilt, "srgb", 0.01);
}

static void make_grey(float rgba[4]) {
    rgba[1] = rgba[2] = rgba[0];
}

static void make_wood(float rgba[4]) {
    rgba[1] = rgba[0] * 0.6f;
    rgba[2] = rgba[0] * 0.3f;
}

TEST(height_maps_and_colour_textures_are_not_normal_maps) {
    image good = good_map(), pictures[] = {edited(&good, make_grey), edited(&good, make_wood)};
    for (int i = 0; i < 2; i++) {
        outcome found = run("veneer map check %s --json", save("other.png", &pictures[i]));
        assert_int_equal(found.status, 1);
        assert_contains(found.out, "\"kind\":\"not_normal\",\"green\":\"undetermined\"");
        assert_string_equal(json_string(found.out, "code"), i ? "color_texture" : "height_map");
        image fixed = apply_fix(found.out, "other_fixed.png");
        assert_int_equal(diagnosed(&fixed).green, GREEN_OPENGL);
    }
}

TEST(the_printed_fix_runs_whatever_the_name) {
    static const char *const stems[] = {"two words",   "it's \"$HOME\" `id`;*", "-dash",
                                        "back\\slash", "\xc3\xa9t\xc3\xa9",     "new\nline",
                                        "latin\xe9"};
    image good = good_map();
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        text word = {0};
        text_add_shell(&word, save_directx(format("%s.png", stems[i])));
        run_ok("%s", strstr(run("veneer map check -- %s", text_string(&word)).out, "fix: ") + 5);
        image fixed = load_picture(format("%s_fixed.png", stems[i]));
        assert_true(largest_difference(&fixed, &good) == 0);
        apply_fix(run("veneer map check --json -- %s", text_string(&word)).out,
                  format("%s_fixed2.png", stems[i]));
        text_free(&word);
    }
}

TEST(other_textures_in_a_folder_are_no_problem) {
    image good = good_map(), rough = edited(&good, make_grey), wood = edited(&good, make_wood);
    run_ok("mkdir oak");
    save("oak/normal.png", &good);
    save("oak/roughness.png", &rough);
    save("oak/color.png", &wood);
    assert_contains(run_ok("veneer map check oak").out, "oak/color.png: not a normal map");
}

/* A corrugated sheet whose flat parts are near 160, 163, 255. */
static void lean(float rgba[4]) {
    rgba[0] = 0.627f + (rgba[0] - 0.5f) * 0.4f;
    rgba[1] = 0.639f + (rgba[1] - 0.5f) * 0.1f;
    rgba[2] = 1;
}

TEST(a_map_that_leans_as_a_whole_is_a_normal_map) {
    image good = good_map(), leaning = edited(&good, lean);
    assert_int_equal(diagnosed(&leaning).kind, KIND_TANGENT);
}

TEST(filtering_is_not_taken_for_unsigned_z) {
    for (unsigned i = 0; i < 12; i++) {
        image fine = wave_map(192, i, 0.3 * (1 + i % 4), IMAGE_U8),
              small = shrunk(&fine, 3 + (int)i / 4 * 2);
        assert_int_equal(diagnosed(&small).encoding.blue, BLUE_SIGNED);
    }
    image gentle = wave_map(128, 3, 0.18, IMAGE_U8), harmless = edited(&gentle, store_z_unsigned);
    assert_int_equal(diagnosed(&harmless).encoding.blue, BLUE_SIGNED);
}

static void pack_dxt5nm(float rgba[4]) {
    rgba[3] = rgba[0];
    rgba[0] = 1;
    rgba[2] = rgba[1];
}

TEST(x_in_alpha_is_named_and_restored) {
    image good = good_map(), with_alpha = blank_map(128, 128, 4, IMAGE_U16);
    for (int i = 0; i < 128 * 128; i++)
        set_normal(&with_alpha, i % 128, i / 128, normal_at(&good, i % 128, i / 128));
    image packed = edited(&with_alpha, pack_dxt5nm);
    assert_named_and_restored(&good, &packed, "swizzled", 0.01);
}

TEST(a_folder_is_checked_in_order_and_one_bad_file_stops_nothing) {
    image good = good_map();
    run_ok("mkdir -p set/deeper set/.hidden empty && echo notes > set/notes.txt");
    save("set/a.PNG", &good);
    save_directx("set/deeper/b.png");
    save_directx("set/.hidden/c.png");
    outcome found = run("veneer map check set");
    assert_int_equal(found.status, 1);
    assert_contains(strstr(found.out, "set/a.PNG: tangent space, OpenGL"),
                    "set/deeper/b.png: tangent space, DirectX");
    assert_contains(found.err, "2 checked, 1 with problems");
    found =
        run("head -c 500 set/a.PNG > set/cut.png; veneer map check set empty absent.png --json");
    assert_int_equal(found.status, 2);
    assert_int_equal(count_of(found.out, "\n"), 2);
    assert_contains(found.err, "set/cut.png: the PNG is cut off");
    assert_contains(found.err, "empty: holds no image");
    assert_contains(found.err, "absent.png: cannot open");
}

static vector mean_color(const image *sheet, int left, int top) {
    vector sum = {0};
    for (int i = 0; i < 100 * 100; i++)
        sum = vector_add(sum, normal_at(sheet, left + i % 100, top + i / 100), 1e-4);
    return sum;
}

TEST(the_report_shows_the_evidence_and_lights_both_greens) {
    image good = good_map();
    assert_int_equal(run("veneer map check %s --report bad.png", save_directx("d.png")).status, 1);
    run_ok("veneer map check %s --report fine.png", save("g.png", &good));
    image bad = load_picture("bad.png"), fine = load_picture("fine.png");
    vector orange = mean_color(&bad, 1000, 200), blue = mean_color(&fine, 1000, 200);
    assert_true(orange.x > orange.z + 0.5 && blue.z > blue.x + 0.5);
    /* The middle column: a panel of 400 in each of two rows, from the bottom. */
    image fixed = cropped(&bad, 432, bad.height - 416, 400),
          as_it_is = cropped(&bad, 432, bad.height - 800, 300);
    image flipped = cropped(&fine, 432, fine.height - 416, 400),
          right = cropped(&fine, 432, fine.height - 800, 300);
    assert_true(largest_difference(&fixed, &flipped) > 100);
    assert_true(largest_difference(&as_it_is, &right) > 100);
    run("veneer map check d.png g.png --report both.png");
    assert_int_equal(load_picture("both.png").height, bad.height + fine.height);
}

TEST(the_report_never_replaces_a_map) {
    outcome refused = run("veneer map check %s --report ./keep.png", save_directx("keep.png"));
    assert_int_equal(refused.status, 2);
    assert_contains(refused.err, "is one of the inputs");
    assert_int_equal(load_picture("keep.png").width, 128);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_good_map_has_no_problem),
        cmocka_unit_test(directx_is_a_problem_unless_it_is_expected),
        cmocka_unit_test(the_name_is_no_evidence),
        cmocka_unit_test(each_damage_is_named_and_its_fix_restores_the_map),
        cmocka_unit_test(each_damage_to_a_bake_is_named_and_restored),
        cmocka_unit_test(overlong_vectors_are_a_problem),
        cmocka_unit_test(one_command_mends_several_faults),
        cmocka_unit_test(a_flat_map_saved_through_srgb_is_mended_without_touching_green),
        cmocka_unit_test(height_maps_and_colour_textures_are_not_normal_maps),
        cmocka_unit_test(the_printed_fix_runs_whatever_the_name),
        cmocka_unit_test(other_textures_in_a_folder_are_no_problem),
        cmocka_unit_test(a_map_that_leans_as_a_whole_is_a_normal_map),
        cmocka_unit_test(filtering_is_not_taken_for_unsigned_z),
        cmocka_unit_test(x_in_alpha_is_named_and_restored),
        cmocka_unit_test(a_folder_is_checked_in_order_and_one_bad_file_stops_nothing),
        cmocka_unit_test(the_report_shows_the_evidence_and_lights_both_greens),
        cmocka_unit_test(the_report_never_replaces_a_map),
    };
    return RUN_TESTS(tests);
}
