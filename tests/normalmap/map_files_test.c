/* The files that `map convert` writes: formats for engines, sizes, depths, sets and conversion in
 * place. */
#include "maps.h"

#include "base/file.h"

#include <string.h>

static const char *refusal(const char *arguments) {
    outcome result = run("veneer map convert %s", arguments);
    assert_int_equal(result.status, 2);
    return result.err;
}

static image filled(int width, int height, int channels, const float even[4], const float odd[4]) {
    image picture = blank_map(width, height, channels, IMAGE_U8);
    for (int i = 0; i < width * height; i++)
        image_set(&picture, i % width, i / width, i % width % 2 ? odd : even);
    return picture;
}

static void assert_texel(const image *picture, float red, float green, float blue,
                         double tolerance) {
    float rgba[4];
    image_get(picture, 0, 0, rgba);
    assert_near(rgba[0], red, tolerance);
    assert_near(rgba[1], green, tolerance);
    assert_near(rgba[2], blue, tolerance);
}

/* Free the result. */
static image_levels levels_of(const char *path) {
    veneer_error error;
    size_t size;
    image_levels decoded;
    char *bytes = file_read(path, 1 << 24, &size, &error);
    assert_ok(bytes && image_decode_levels(bytes, size, path, &decoded, &error), error);
    free(bytes);
    return decoded;
}

static image through_nvdecompress(const char *stem) {
    run_ok("nvdecompress %s.dds && convert %s.tga -alpha off %s_decoded.png", stem, stem, stem);
    return load_picture(format("%s_decoded.png", stem));
}

static void rebuild_z(float rgba[4]) {
    rgba[2] = image_rebuilt_blue(rgba[0], rgba[1]);
}

TEST(bc5_has_less_angular_error_than_nvcompress) {
    static const double slopes[] = {0.03, 0.3, 1};
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        image source = wave_map(128, 7, slopes[i], IMAGE_U8);
        run_ok("veneer map convert %s -o ours.dds && nvcompress -bc5 waves.png theirs.dds",
               save("waves.png", &source));
        image ours = load_picture("ours.dds"), theirs = load_picture("theirs.dds");
        assert_true(mean_degrees(&ours, &source, NULL) < mean_degrees(&theirs, &source, NULL));
        /* Their own decoder drops the fractions that ours rounds. */
        ours = through_nvdecompress("ours");
        theirs = through_nvdecompress("theirs");
        ours = edited(&ours, rebuild_z);
        theirs = edited(&theirs, rebuild_z);
        assert_true(mean_degrees(&ours, &source, NULL) < mean_degrees(&theirs, &source, NULL));
    }
}

TEST(another_program_reads_each_file_and_a_ktx2_holds_what_a_dds_does) {
    static const struct {
        const char *from, *packing;
        int channels, vulkan_format;
        float texel[4];
    } cases[] = {
        {"color", "BC1", 3, 132, {1, 0.4f, 0.2f, 1}},
        {"color", "BC3", 4, 138, {1, 0.4f, 0.2f, 0.6f}},
        {"data", "BC1", 3, 131, {1, 0.4f, 0.2f, 1}},
        {"data", "BC4", 1, 139, {0.4f, 0.4f, 0.4f, 1}},
        {"opengl", "BC5", 3, 141, {0.8f, 0.5f, 0.9f, 1}},
        {"object", "RGBA8", 3, 37, {0.8f, 0.5f, 0.1f, 1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        image source = filled(22, 9, cases[i].channels, cases[i].texel, cases[i].texel);
        image_set(&source, 21, 8, (const float[]){0.5f, 0.5f, 1, 1});
        assert_contains(run_ok("for end in dds ktx2 tga; do veneer map convert %s -o m.$end --from "
                               "%s || exit; done;"
                               "ffmpeg -v error -y -i m.dds -i m.tga -map 0 dds.png -map 1 tga.png",
                               save("m.png", &source), cases[i].from)
                            .err,
                        format("%s with mip levels", cases[i].packing));
        image from_tga = load_picture("tga.png"), from_dds = load_picture("dds.png");
        assert_near(largest_difference(&from_tga, &source), 0, 0);
        if (strcmp(cases[i].packing, "BC5") == 0) /* ffmpeg makes up a blue that is not Z */
            from_dds = edited(&from_dds, rebuild_z);
        assert_texel(&from_dds, cases[i].texel[0], cases[i].texel[1], cases[i].texel[2], 0.01);
        image_levels dds = levels_of("m.dds"), ktx2 = levels_of("m.ktx2");
        assert_true(dds.count == 5 && ktx2.count == 5);
        assert_near(largest_difference(dds.levels, &from_dds), 0, 2);
        for (int level = 0; level < 5; level++)
            assert_near(largest_difference(&dds.levels[level], &ktx2.levels[level]), 0, 0);
        assert_int_equal((uint8_t)read_text("m.ktx2")[12], cases[i].vulkan_format);
        image_levels_free(&dds);
        image_levels_free(&ktx2);
    }
}

TEST(mip_levels_and_smaller_sizes_are_filtered_by_content) {
    static const struct {
        const char *name;
        float even[4], odd[4], mean[3];
    } cases[] = {
        /* Half of the light is 0.735 in sRGB. */
        {"wall_color.png", {1, 0, 1, 1}, {0, 0, 1, 1}, {0.735f, 0, 1}},
        {"leaf_color.png", {1, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 0}},
        {"wall_orm.png", {1, 0, 1, 1}, {0, 0, 1, 1}, {0.5f, 0, 1}},
        /* (0.8, 0.36, 0.48) and its mirror image have the mean direction (0, 0.6, 0.8). */
        {"wall_normal.png --from opengl",
         {0.9f, 0.68f, 0.74f, 1},
         {0.1f, 0.68f, 0.74f, 1},
         {0.5f, 0.8f, 0.9f}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        image source = filled(16, 8, 4, cases[i].even, cases[i].odd);
        save(format("%.*s", (int)strcspn(cases[i].name, " "), cases[i].name), &source);
        run_ok(
            "veneer map convert %s -o levels.ktx2 && veneer map convert %s -o small.png --size 4",
            cases[i].name, cases[i].name);
        image small = load_picture("small.png");
        image_levels all = levels_of("levels.ktx2");
        const float *mean = cases[i].mean;
        assert_true(small.width == 4 && small.height == 2);
        assert_texel(&small, mean[0], mean[1], mean[2], 0.006);
        assert_texel(&all.levels[2], mean[0], mean[1], mean[2], 0.008);
        image_levels_free(&all);
    }
}

TEST(bits_and_size_are_as_asked) {
    image source = wave_map(32, 1, 0.3, IMAGE_U16);
    save("deep.png", &source);
    static const struct {
        const char *output, *bits;
        image_type type;
        double tolerance; /* half a step, out of 255 */
    } cases[] = {{"8.png", "8", IMAGE_U8, 0.501},
                 {"8.tif", "8", IMAGE_U8, 0.501},
                 {"32.tif", "32", IMAGE_F32, 1e-4},
                 {"16.exr", "16", IMAGE_F32, 255.0 / 4096}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_ok("veneer map convert deep.png -o %s --bits %s", cases[i].output, cases[i].bits);
        image result = load_picture(cases[i].output);
        assert_int_equal(result.type, cases[i].type);
        assert_near(largest_difference(&result, &source), 0, cases[i].tolerance);
    }
    run_ok("veneer map convert 8.png -o wide.png --bits 16 --size 48x8 --from opengl --to directx");
    image wide = load_picture("wide.png");
    assert_true(wide.width == 48 && wide.height == 8 && wide.type == IMAGE_U16);
    assert_contains(refusal("deep.png -o a.dds --bits 16"), "a.dds cannot have that depth");
    assert_contains(refusal("deep.png -o a.dds --flip-red"), "--flip-red needs --to");
}

TEST(a_set_is_converted_whole_and_a_flat_tile_follows_the_others) {
    image opengl = wave_map(128, 2, 0.4, IMAGE_U8), directx = edited(&opengl, flip_green);
    const float tilted[] = {0.5f, 0.2f, 0.9f, 1};
    image flat = filled(16, 16, 3, tilted, tilted);
    save("n.1001.png", &flat);
    save("n.1002.png", &directx);
    save("painted.1002.png", &flat);
    assert_contains(refusal("'n.<UDIM>.png' -o 'painted.<UDIM>.png' --to opengl"),
                    "painted.1002.png: is not a picture that Veneer drew");
    assert_false(exists("painted.1001.png"));
    run_ok("for end in png png tga tga dds dds ktx2 ktx2; do veneer map convert 'n.<UDIM>.png' -o "
           "\"again.<UDIM>.$end\" --to opengl || exit; done");
    write_text("n.1003.png", "damaged");
    assert_contains(refusal("'n.<UDIM>.png' -o 'n.<UDIM>.png' --to opengl"),
                    "n.1003.png: not an image");
    run_ok("rm n.1003.png; veneer map convert 'n.<UDIM>.png' -o 'n.<UDIM>.png' --to opengl");
    image first = load_picture("n.1001.png"), second = load_picture("n.1002.png");
    assert_texel(&first, 0.5f, 0.8f, 0.9f, 0.003);
    assert_near(largest_difference(&second, &opengl), 0, 0);
}

#define FLIP " --from opengl --to directx"

TEST(converting_in_place_keeps_metadata) {
    image source = wave_map(32, 3, 0.4, IMAGE_U8);
    run_ok("for end in png tif; do convert %s -set comment 'by Ada' -units PixelsPerInch "
           "-density 300 noted.$end; done",
           save("plain.png", &source));
    /* A TGA's ID follows its 18 bytes of header, the first of which is the ID's length. */
    run_ok("veneer map convert plain.png -o plain.tga && { printf '\\6'; head -c 18 plain.tga | "
           "tail -c 17;"
           "printf 'by Ada'; tail -c +19 plain.tga; } > noted.tga");
    static const char *const names[] = {"noted.png", "noted.tif", "noted.tga"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        image original = load_picture(names[i]), expected = edited(&original, flip_green);
        const char *describe = format("identify -format '%%c %%x %%z' %s", names[i]);
        const char *before = run_ok("%s", describe).out;
        run_ok("veneer map convert %s -o %s" FLIP, names[i], names[i]);
        run_ok("grep -q 'by Ada' %s", names[i]);
        assert_string_equal(run_ok("%s", describe).out, before);
        image result = load_picture(names[i]);
        assert_near(largest_difference(&result, &expected), 0, 0);
    }
    /* A name of the same length makes a standard attribute one of the artist's own. */
    run_ok("veneer map convert plain.png -o noted.exr && sed -i "
           "'s/screenWindowWidth/ownAttribute_1234/' noted.exr &&"
           "veneer map convert noted.exr -o noted.exr" FLIP
           " && grep -q ownAttribute_1234 noted.exr");
}

TEST(converting_in_place_refuses_to_lose_layers_and_pages) {
    image source = wave_map(32, 3, 0.4, IMAGE_U8);
    run_ok("cp %s layers.exr; chmod u+w layers.exr; convert %s one.png pages.tif;"
           "convert one.png -alpha set -define tiff:alpha=unspecified mask.tif; convert one.png "
           "jpg:false.png;"
           "ffmpeg -v error -loop 1 -i one.png -frames:v 2 -f apng frames.png; veneer map convert "
           "one.png -o packed.dds;"
           "md5sum layers.exr pages.tif mask.tif false.png frames.png packed.dds > sums",
           shared_data("cases/files/layers-lost/layers.exr"), save("one.png", &source));
    static const char *const cases[][2] = {
        {"layers.exr", "its channels AO.Y, color.B, color.G, color.R, height.Z"},
        {"pages.tif", "its other pages"},
        {"mask.tif", "its extra channels"},
        {"false.png", "its format, which is not PNG"},
        {"frames.png", "the other frames"},
        {"packed.dds", "its own mip levels"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(format("%s -o ./%s" FLIP, cases[i][0], cases[i][0])),
                        format("converting it in place would lose %s", cases[i][1]));
    run_ok("md5sum -c sums && veneer map convert pages.tif -o pages.tif --force" FLIP);
}

TEST(mirroring_moves_texels_and_keeps_their_values) {
    image source = wave_map(32, 4, 0.4, IMAGE_U8);
    run_ok("convert %s -flip -write v.png -flop vh.png; for name in v vh; do veneer map convert "
           "$name.png -o $name.png --from opengl --to opengl --flip-vertical || exit; done;"
           "veneer map convert vh.png -o vh.png --from opengl --to opengl --flip-horizontal",
           save("upright.png", &source));
    image once = load_picture("v.png"), twice = load_picture("vh.png");
    assert_near(largest_difference(&once, &source), 0, 0);
    assert_near(largest_difference(&twice, &source), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bc5_has_less_angular_error_than_nvcompress),
        cmocka_unit_test(another_program_reads_each_file_and_a_ktx2_holds_what_a_dds_does),
        cmocka_unit_test(mip_levels_and_smaller_sizes_are_filtered_by_content),
        cmocka_unit_test(bits_and_size_are_as_asked),
        cmocka_unit_test(a_set_is_converted_whole_and_a_flat_tile_follows_the_others),
        cmocka_unit_test(converting_in_place_keeps_metadata),
        cmocka_unit_test(converting_in_place_refuses_to_lose_layers_and_pages),
        cmocka_unit_test(mirroring_moves_texels_and_keeps_their_values),
    };
    return RUN_TESTS(tests);
}
