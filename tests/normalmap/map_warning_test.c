/* What `veneer render` says about the maps that a scene loads. */
#include "normalmap/maps.h"

#include "base/file.h"

#include <string.h>

/* Renders to out.png and returns the messages. */
static const char *messages(const char *mesh_name, const char *plugin, const char *texture) {
    write_json(
        "scene.json",
        "{'nodes': [{'mesh': '%s', 'material': {'plugin': '%s', 'params': {'normal': %s}}}]}",
        mesh_name, plugin, texture);
    return run_ok("veneer render scene.json -o out.png --size 64x64 --channel normal").err;
}

static void run_its_command(const char *warning) {
    assert_contains(warning, "run: veneer map convert ");
    run_ok("%s", strstr(warning, "veneer map convert "));
}

static image waves(void) {
    return wave_map(128, 9, 0.4, IMAGE_U16);
}

TEST(good_maps_load_in_silence) {
    image good = waves(), flat = wave_map(8, 1, 0, IMAGE_U8);
    image flipped = edited(&good, flip_green), two_channel = edited(&good, drop_blue);
    save("good.png", &good);
    save("flat.png", &flat);
    save("dx.png", &flipped);
    save("two.png", &two_channel);
    assert_string_equal(messages("sphere", "normal_tangent", "'good.png'"), "");
    assert_string_equal(messages("sphere", "normal_tangent", "'flat.png'"), "");
    assert_string_equal(messages("sphere", "normal_tangent", "'two.png'"), "");
    assert_string_equal(
        messages("sphere", "normal_tangent", "{'file': 'dx.png', 'green': 'directx'}"), "");
    assert_string_equal(messages("plane", "normal_object", "'good.png'"), "");
}

TEST(a_wrong_green_is_named_and_its_command_gives_the_right_picture) {
    image good = waves(), flipped = edited(&good, flip_green);
    save("good.png", &good);
    save("my wall.png", &flipped);
    messages("plane", "normal_tangent", "'good.png'");
    image expected = load_picture("out.png");
    const char *warning = messages("plane", "normal_tangent", "'my wall.png'");
    image unflipped = load_picture("out.png");
    assert_contains(warning, "my wall.png: green points down (DirectX)");
    assert_true(largest_difference(&unflipped, &expected) > 50);
    run_its_command(warning);
    assert_string_equal(messages("plane", "normal_tangent", "'my wall_fixed.png'"), "");
    image fixed = load_picture("out.png");
    assert_true(largest_difference(&fixed, &expected) == 0);
    assert_contains(messages("plane", "normal_tangent", "{'file': 'good.png', 'green': 'directx'}"),
                    "take \"green\": \"directx\" off its texture");
}

TEST(a_map_of_the_other_space_is_named_and_its_command_gives_the_same_normals) {
    image good = wave_map(256, 2, 0.2, IMAGE_U16);
    save("bumps.png", &good);
    const char *warning = messages("torus", "normal_object", "'bumps.png'");
    assert_contains(warning, "a tangent-space map where an object-space one is expected");
    run_its_command(warning);
    assert_string_equal(messages("torus", "normal_object", "'bumps_fixed.png'"), "");
    warning = messages("torus", "normal_tangent", "'bumps_fixed.png'");
    assert_contains(warning, "an object-space map where a tangent-space one is expected");
    run_its_command(warning);
    image back = load_picture("bumps_fixed_fixed.png");
    assert_near(mean_degrees(&back, &good, NULL), 0, 0.01);
}

TEST(the_command_for_a_z_up_bake_on_a_model_finds_its_axes) {
    run_ok("cp %s rock.png", bake("rock", "_object_zup.png"));
    run_its_command(messages(bake("rock", ".glb"), "normal_tangent", "'rock.png'"));
    image fixed = load_picture("rock_fixed.png"),
          expected = load_picture(bake("rock", "_tangent.png"));
    image mask = island_mask(bake("rock", ".glb"), 512);
    assert_true(mean_degrees(&fixed, &expected, &mask) < 0.1);
    assert_string_equal(messages(bake("rock", ".glb"), "normal_object", "{'file': 'rock.png'}"),
                        "");
}

TEST(height_and_srgb_maps_are_named) {
    image good = waves(), pale = edited(&good, save_through_srgb),
          grey = blank_map(128, 128, 1, IMAGE_U8);
    for (int i = 0; i < 128 * 128; i++)
        set_normal(&grey, i % 128, i / 128, normal_at(&good, i % 128, i / 128));
    save("pale.png", &pale);
    save("grey.png", &grey);
    for (int i = 0; i < 2; i++) {
        const char *stem = i ? "grey" : "pale";
        const char *warning = messages("plane", "normal_tangent", format("'%s.png'", stem));
        assert_contains(warning, i ? "a height map" : "saved through sRGB");
        run_its_command(warning);
        assert_string_equal(messages("plane", "normal_tangent", format("'%s_fixed.png'", stem)),
                            "");
    }
}

/* Curl alone takes both for DirectX maps. */
TEST(the_mesh_is_consulted_before_a_flip_is_advised) {
    const char *crate = shared_data("crate/soft.obj");
    run_ok("cp %s red.png", shared_data("crate/red_flipped_n.png"));
    const char *warning = messages(crate, "normal_tangent", "'red.png'");
    assert_contains(warning, "red points left");
    run_its_command(warning);
    image fixed = load_picture("red_fixed.png"),
          twin = load_picture(shared_data("crate/soft_n.png"));
    assert_near(mean_degrees(&fixed, &twin, NULL), 0, 0.01);
    warning =
        messages(crate, "normal_tangent", format("'%s'", shared_data("crate/mixed_green_n.png")));
    assert_contains(warning, "opposite green");
    assert_null(strstr(warning, "map convert"));
}

TEST(an_upside_down_map_is_not_called_directx) {
    image map = load_picture(bake("rock", "_tangent.png"));
    map = mirrored(&map, true, false);
    save("turned.png", &map);
    const char *warning = messages(bake("rock", ".glb"), "normal_tangent", "'turned.png'");
    assert_contains(warning, "upside down");
    assert_contains(warning, "% of the surface");
    run_its_command(warning);
    image fixed = load_picture("turned_fixed.png"),
          good = load_picture(bake("rock", "_tangent.png"));
    assert_true(largest_difference(&fixed, &good) == 0);
}

TEST(one_option_silences_the_warnings) {
    image good = waves(), flipped = edited(&good, flip_green);
    save("dx.png", &flipped);
    assert_contains(messages("plane", "normal_tangent", "'dx.png'"), "DirectX");
    assert_string_equal(
        run_ok("veneer render scene.json -o out.png --size 16 --no-map-warnings").err, "");
}

TEST(a_map_stored_from_minus_one_to_one_is_named_drawn_and_converted) {
    image good = waves(), floats = blank_map(good.width, good.height, 3, IMAGE_F32);
    for (int i = 0; i < good.width * good.height; i++)
        vector_store(normal_at(&good, i % good.width, i / good.width),
                     (float *)floats.pixels + 3 * i);
    image_file encoded;
    veneer_error error;
    assert_ok(image_encode_as(&floats, &(image_encoding){.format = IMAGE_EXR}, &encoded, &error),
              error);
    assert_ok(file_write("signed.exr", encoded.bytes, encoded.size, &error), error);
    free(encoded.bytes);
    save("good.png", &good);
    messages("plane", "normal_tangent", "'good.png'");
    image expected = load_picture("out.png");
    assert_string_equal(messages("plane", "normal_tangent", "'signed.exr'"), "");
    image drawn = load_picture("out.png");
    assert_true(largest_difference(&drawn, &expected) < 1);

    const char *json = run("veneer map check signed.exr --json").out;
    assert_string_equal(json_string(json, "green"), "opengl");
    assert_string_equal(json_string(json, "code"), "signed");
    image fixed = apply_fix(json, "signed_fixed.png");
    assert_near(mean_degrees(&fixed, &good, NULL), 0, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(good_maps_load_in_silence),
        cmocka_unit_test(a_wrong_green_is_named_and_its_command_gives_the_right_picture),
        cmocka_unit_test(a_map_of_the_other_space_is_named_and_its_command_gives_the_same_normals),
        cmocka_unit_test(the_command_for_a_z_up_bake_on_a_model_finds_its_axes),
        cmocka_unit_test(the_mesh_is_consulted_before_a_flip_is_advised),
        cmocka_unit_test(an_upside_down_map_is_not_called_directx),
        cmocka_unit_test(one_option_silences_the_warnings),
        cmocka_unit_test(a_map_stored_from_minus_one_to_one_is_named_drawn_and_converted),
        cmocka_unit_test(height_and_srgb_maps_are_named),
    };
    return RUN_TESTS(tests);
}
