#include "normalmap/maps.h"

#include "normalmap/convert.h"

#include <string.h>

static image noise(unsigned seed) {
    int layout = (int)(seed % 4), width = 1 + rand_r(&seed) % 40, height = 1 + rand_r(&seed) % 40;
    image picture = blank_map(width, height, 3 + layout % 2, layout / 2 ? IMAGE_U16 : IMAGE_U8);
    uint8_t *bytes = picture.pixels;
    for (size_t i = 0; i < image_texel_bytes(&picture) * width * height; i++)
        bytes[i] = rand_r(&seed) % 4 ? (uint8_t)(rand_r(&seed) >> 8) : 0;
    return picture;
}

static void assert_identical(const image *a, const image *b) {
    assert_true(a->width == b->width && a->height == b->height);
    assert_true(a->channels == b->channels && a->type == b->type);
    assert_memory_equal(a->pixels, b->pixels, image_texel_bytes(a) * a->width * a->height);
}

TEST(a_flip_inverts_green_alone_and_is_lossless_for_any_pixels) {
    for (unsigned seed = 0; seed < 24; seed++) {
        image source = noise(seed), expected = edited(&source, flip_green);
        run_ok("veneer map convert %s -o gl.png --from directx --to opengl",
               save("dx.png", &source));
        run_ok("veneer map convert gl.png -o back.png --from opengl --to directx");
        image flipped = load_picture("gl.png"), back = load_picture("back.png");
        assert_identical(&flipped, &expected);
        assert_identical(&back, &source);
    }
}

TEST(a_flip_is_exact_for_every_16_bit_value) {
    image source = blank_map(256, 256, 3, IMAGE_U16), result;
    uint16_t *values = source.pixels;
    for (int i = 0; i < 65536 * 3; i++)
        values[i] = (uint16_t)(i / 3);
    recipe steps = recipe_for(FORM_DIRECTX);
    steps.to.form = FORM_OPENGL;
    veneer_error error;
    assert_ok(convert_map(&source, NULL, &steps, &result, &error), error);
    for (int i = 0; i < 65536 * 3; i++)
        assert_int_equal(((uint16_t *)result.pixels)[i], i % 3 == 1 ? 65535 - i / 3 : i / 3);
    image_free(&result);
}

TEST(green_is_detected_so_converting_twice_changes_nothing_more) {
    image good = wave_map(96, 1, 0.4, IMAGE_U8), flipped = edited(&good, flip_green);
    save("twice.png", &flipped);
    for (int i = 0; i < 2; i++) {
        outcome done = run_ok("veneer map convert twice.png -o twice.png --to opengl");
        assert_contains(done.err, i ? "opengl to opengl" : "directx to opengl");
        image result = load_picture("twice.png");
        assert_identical(&result, &good);
    }
}

static void flip_red(float rgba[4]) {
    rgba[0] = 1 - rgba[0];
}

TEST(a_flipped_red_looks_like_a_flipped_green_and_is_mended_on_request) {
    image good = wave_map(96, 1, 0.4, IMAGE_U8), red = edited(&good, flip_red);
    image both = edited(&red, flip_green);
    assert_int_equal(diagnosed(&red).green, GREEN_DIRECTX);
    assert_int_equal(diagnosed(&both).green, GREEN_OPENGL);
    for (int i = 0; i < 2; i++) {
        run_ok("veneer map convert %s -o out.png --to opengl --flip-red",
               save("red.png", i ? &both : &red));
        image result = load_picture("out.png");
        assert_identical(&result, &good);
    }
}

TEST(faults_are_repaired_unasked_and_alpha_is_kept) {
    image waves = wave_map(96, 2, 0.5, IMAGE_U16), good = blank_map(96, 96, 4, IMAGE_U16);
    for (int i = 0; i < 96 * 96; i++) {
        ((uint16_t *)good.pixels)[4 * i + 3] = (uint16_t)(i * 7);
        set_normal(&good, i % 96, i / 96, normal_at(&waves, i % 96, i / 96));
    }
    void (*const damages[])(float[4]) = {save_through_srgb, drop_blue, store_z_unsigned, shorten};
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        image spoilt = edited(&good, damages[i]);
        run_ok("veneer map convert %s -o out.png --to opengl", save("in.png", &spoilt));
        image result = load_picture("out.png");
        assert_near(largest_difference(&result, &good), 0, 0.02);
        assert_contains(run_ok("veneer map convert in.png -o out.png --to opengl --no-repair").err,
                        "has other faults");
        result = load_picture("out.png");
        assert_identical(&result, &spoilt);
    }
}

static void assert_refused(const char *words, const char *message) {
    outcome refused = run("veneer map convert %s", words);
    assert_int_equal(refused.status, 2);
    assert_contains(refused.err, message);
    assert_false(exists("never.png"));
}

TEST(what_cannot_be_told_or_done_is_asked_for) {
    image flat = wave_map(32, 1, 0, IMAGE_U8), brown = blank_map(8, 8, 3, IMAGE_U8);
    for (int i = 0; i < 64; i++)
        set_normal(&brown, i % 8, i / 8, (vector){0.1, -0.3, -0.5});
    save("flat.png", &flat);
    save("brown.png", &brown);
    assert_refused("flat.png -o never.png --to opengl",
                   "flat.png: its pixels do not show which way green points; say so with --from");
    assert_refused("brown.png -o never.png --to opengl", "brown.png: looks like a colour texture");
    assert_refused("flat.png -o never.png --from opengl --to object", "give it with --mesh MODEL");
    assert_refused("flat.png -o never.png --from opengl --to opengl --to-basis lengyel",
                   "a change of basis needs the mesh");
    assert_refused("flat.png -o never.png --from opengl --to directx --depth 1",
                   "--depth has no meaning from opengl to directx");
    assert_refused("flat.png -o never.png --from object --to object --axes +r+r+b",
                   "--axes: expected r, g and b once each");
    assert_refused("flat.png -o never.png --from height --to opengl --depth 0",
                   "--depth: expected a share");
    assert_refused("flat.png -o never.png --from opengl --to opengl --rebuild-z --expand-z",
                   "cannot both be given");
    assert_refused("flat.png -o flat.jpg --from opengl --to directx",
                   "expected a name that ends in .png");
    assert_refused("flat.png -o never.png", "needs --to");
    assert_refused("flat.png --to opengl", "needs -o");
    assert_refused(". -o never.png --to opengl", "is a folder");
}

TEST(a_failure_leaves_the_input_whole_even_when_it_is_the_output) {
    image good = wave_map(96, 3, 0.4, IMAGE_U16);
    save("own.png", &good);
    assert_refused("own.png -o own.png --to object", "--mesh");
    outcome starved =
        run("ulimit -f 4; trap '' XFSZ; veneer map convert own.png -o own.png --to directx");
    assert_int_equal(starved.status, 3);
    assert_contains(starved.err, "own.png: cannot write");
    image kept = load_picture("own.png");
    assert_identical(&kept, &good);
}

/* h = 1/2 + (sin(2 pi u) + cos(4 pi v)) / 4, with v upward. */
TEST(height_becomes_the_normals_of_its_formula_right_to_a_tiling_edge) {
    enum { SIDE = 256 };
    image height = blank_map(SIDE, SIDE, 2, IMAGE_U16),
          expected = blank_map(SIDE, SIDE, 4, IMAGE_U16);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double u = 2 * M_PI * (x + 0.5) / SIDE, v = 4 * M_PI * (1 - (y + 0.5) / SIDE);
            float texel[4] = {(float)(0.5 + (sin(u) + cos(v)) / 4), 0, 0, x / 255.0f};
            image_set(&height, x, y, texel);
            image_set(&expected, x, y, texel);
            set_normal(&expected, x, y,
                       vector_unit((vector){-0.2 * M_PI / 2 * cos(u), 0.2 * M_PI * sin(v), 1}));
        }
    }
    run_ok("veneer map convert %s -o n.png --to opengl --depth 0.2", save("h.png", &height));
    image result = load_picture("n.png");
    assert_int_equal(result.type, IMAGE_U16);
    assert_near(largest_difference(&result, &expected), 0, 0.1);
}

TEST(a_ramp_that_does_not_tile_keeps_its_slope_at_the_edges) {
    image ramp = blank_map(16, 4, 1, IMAGE_U8);
    for (int i = 0; i < 64; i++)
        ((uint8_t *)ramp.pixels)[i] = (uint8_t)(i % 16 * 17);
    run_ok("veneer map convert %s -o n.png --to directx --depth 0.9375", save("ramp.png", &ramp));
    image result = load_picture("n.png");
    for (int i = 0; i < 64; i++)
        assert_near(vector_angle(normal_at(&result, i % 16, i / 16), (vector){-1, 0, 1}), 0, 0.01);
}

TEST(axes_are_applied_as_a_scene_reads_them) {
    image map = blank_map(1, 1, 3, IMAGE_U8);
    memcpy(map.pixels, (uint8_t[]){10, 100, 200}, 3);
    run_ok("veneer map convert %s -o y.png --from object --to object --axes +r+b-g --no-repair",
           save("z.png", &map));
    assert_memory_equal(load_picture("y.png").pixels, ((uint8_t[]){10, 200, 155}), 3);
    run_ok(
        "veneer map convert y.png -o z.png --from object --to object --to-axes +r+b-g --no-repair");
    assert_memory_equal(load_picture("z.png").pixels, map.pixels, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flip_inverts_green_alone_and_is_lossless_for_any_pixels),
        cmocka_unit_test(a_flip_is_exact_for_every_16_bit_value),
        cmocka_unit_test(green_is_detected_so_converting_twice_changes_nothing_more),
        cmocka_unit_test(a_flipped_red_looks_like_a_flipped_green_and_is_mended_on_request),
        cmocka_unit_test(faults_are_repaired_unasked_and_alpha_is_kept),
        cmocka_unit_test(what_cannot_be_told_or_done_is_asked_for),
        cmocka_unit_test(a_failure_leaves_the_input_whole_even_when_it_is_the_output),
        cmocka_unit_test(height_becomes_the_normals_of_its_formula_right_to_a_tiling_edge),
        cmocka_unit_test(a_ramp_that_does_not_tile_keeps_its_slope_at_the_edges),
        cmocka_unit_test(axes_are_applied_as_a_scene_reads_them),
    };
    return RUN_TESTS(tests);
}
