/* How UDIM sets, a file's own mip levels and premultiplied alpha are drawn. */
#include "gpu_files.h"

#include "base/file.h"
#include "codec/encode.h"

#include <string.h>

static void save(const char *path, const void *bytes, size_t size) {
    veneer_error error;
    assert_ok(file_write(path, bytes, size, &error), error);
}

/* Its upper half has the colour, and its lower half is white. */
static void write_tile(const char *path, int side, image_type type, float red, float green,
                       float blue) {
    image tile = {side, side, 3, type, NULL};
    veneer_error error;
    assert_ok(image_allocate(&tile, &error), error);
    for (int i = 0; i < side * side; i++)
        image_set(&tile, i % side, i / side,
                  i / side < side / 2 ? (float[]){red, green, blue, 1} : (float[]){1, 1, 1, 1});
    assert_ok(image_write_png(path, &tile, &error), error);
    image_free(&tile);
}

/* A square that fills the picture, with UVs from 0 to `reach`. */
static const char *write_scene(int reach, const char *plugin, const char *params) {
    write_text("square.obj",
               "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt %d 0\nvt %d %d\nvt 0 %d\nf 1/1 "
               "2/2 3/3 4/4\n",
               reach, reach, reach, reach);
    write_json("scene.json",
               "{'camera': {'position': [0, 0, 3], 'ortho_height': 2}, 'lights': [], 'ambient': 1,"
               "'nodes': [{'mesh': 'square.obj', 'material': {'plugin': '%s', 'params': {%s}}}]}",
               plugin, params);
    return "scene.json";
}

static void assert_color(const image *picture, int x, int y, float red, float green, float blue) {
    float texel[4];
    image_get(picture, x, y, texel);
    assert_near(texel[0], red, 0.01);
    assert_near(texel[1], green, 0.01);
    assert_near(texel[2], blue, 0.01);
}

TEST(each_tile_covers_its_square_to_the_edge_whatever_its_size) {
    write_tile("c.1001.png", 16, IMAGE_U8, 1, 0, 0);
    write_tile("c.1002.png", 8, IMAGE_U16, 0, 1, 0);
    write_tile("c.1012.png", 12, IMAGE_U8, 0, 0.4f, 1);
    static const char *const names[] = {"c.<UDIM>.png", "c.1002.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        image picture = render("%s --size 64x64",
                               write_scene(2, "diffuse", format("'diffuse': '%s'", names[i])));
        assert_color(&picture, 31, 32, 1, 0, 0);
        assert_color(&picture, 32, 32, 0, 1, 0);
        assert_color(&picture, 63, 0, 0, 0.4f, 1);
        assert_color(&picture, 32, 31, 1, 1, 1);
        assert_color(&picture, 8, 8, 1, 1, 1); /* no tile, so as with no texture */
    }
    assert_contains(run_ok("veneer check scene.json").err,
                    "c.<UDIM>.png: the mesh has UVs on tile 1011, which is missing");
    /* UVs that stay in one square mean the very file. */
    image picture = render("%s --size 8x8", write_scene(1, "diffuse", "'diffuse': 'c.1002.png'"));
    assert_color(&picture, 4, 1, 0, 1, 0);
    assert_contains(
        run("veneer check %s", write_scene(2, "diffuse", "'diffuse': 'x.<UDIM>.png'")).err,
        "x.<UDIM>.png: there is no tile of that name");
}

/* Each small tile has neighbours of other colours in its layer. */
TEST(small_tiles_share_a_layer_and_do_not_bleed_at_any_distance) {
    static const int sides[] = {256, 16, 64, 13};
    static const float colors[][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}};
    for (int i = 0; i < 4; i++) {
        const float *rgb = colors[i];
        run_ok("convert -size %dx%d 'xc:rgb(%g,%g,%g)' m.10%d%d.png", sides[i], sides[i],
               rgb[0] * 255, rgb[1] * 255, rgb[2] * 255, i / 2, 1 + i % 2);
    }
    for (int side = 2; side <= 128; side *= 4) {
        image picture = render("%s --size %d --channel albedo",
                               write_scene(2, "diffuse", "'diffuse': 'm.<UDIM>.png'"), side);
        for (int i = 0; i < side * side; i++) {
            const float *rgb = colors[(i % side >= side / 2) + 2 * (i / side < side / 2)];
            assert_color(&picture, i % side, i / side, rgb[0], rgb[1], rgb[2]);
        }
    }
    write_tile("m.1002.png", 16, IMAGE_U8, 0, 1, 0);
    image picture = render("scene.json --size 32 --channel albedo");
    assert_color(&picture, 24, 23, 0, 1, 0);
    assert_color(&picture, 24, 24, 1, 1, 1);
}

/* Were each tile stored like the largest, these would take 560 MB, and as much again on the GPU. */
TEST(the_memory_of_a_set_follows_its_texels) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip(); /* The sanitizers take memory of their own. */
#endif
    write_tile("big.1001.png", 1024, IMAGE_U8, 1, 0, 0);
    for (int number = 1002; number <= 1100; number++)
        write_tile(format("big.%d.png", number), 16, IMAGE_U8, 0, 1, 0);
    long peaks[2];
    for (int i = 0; i < 2; i++) {
        run_ok("/usr/bin/time -o peak -f %%M veneer render %s -o big.png --size 20",
               write_scene(10, "diffuse", i ? "'diffuse': 'big.<UDIM>.png'" : ""));
        peaks[i] = strtol(read_text("peak"), NULL, 10);
    }
    assert_true(peaks[1] - peaks[0] < 100000);
}

TEST(numbered_photographs_are_not_tiles) {
    static const char *const pairs[][2] = {{"IMG_1041.png", "IMG_1042.png"},
                                           {"DSC_1001.png", "DSC_1002.png"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        write_tile(pairs[i][0], 8, IMAGE_U8, 1, 0, 0);
        write_tile(pairs[i][1], 8, IMAGE_U8, 0, 1, 0);
        image picture = render("%s --size 32",
                               write_scene(4, "diffuse", format("'diffuse': '%s'", pairs[i][0])));
        for (int square = 0; square < 16; square++)
            assert_color(&picture, square % 4 * 8 + 4, square / 4 * 8 + 2, 1, 0, 0);
    }
}

TEST(normals_stored_from_minus_one_are_drawn_as_they_are) {
    float texels[] = {-0.6f, 0, 0.8f};
    image_file encoded;
    veneer_error error;
    assert_ok(
        image_encode(&(image){1, 1, 3, IMAGE_F32, texels}, IMAGE_EXR, false, &encoded, &error),
        error);
    save("signed.exr", encoded.bytes, encoded.size);
    free(encoded.bytes);
    image picture = render("%s --size 8 --channel normal",
                           write_scene(1, "normal_tangent", "'normal': 'signed.exr'"));
    assert_color(&picture, 4, 4, 0.2f, 0.5f, 0.9f);
}

TEST(a_model_has_tiles_of_normals_beside_a_plain_texture) {
    write_tile("n_1001.png", 8, IMAGE_U16, 0.8f, 0.5f, 0.9f);
    write_tile("n_1002.png", 8, IMAGE_U16, 0.5f, 0.2f, 0.9f);
    write_tile("plain.png", 8, IMAGE_U8, 1, 0, 0);
    write_scene(2, "pbr", "");
    run_ok("sed -i '1i mtllib m.mtl\\nusemtl m' square.obj");
    write_text("m.mtl", "newmtl m\nmap_Kd plain.png\nnorm C:\\job\\n_<UDIM>.png\n");
    image normals = render("scene.json --size 32x32 --channel normal --material normal_tangent");
    assert_color(&normals, 8, 18, 0.8f, 0.5f, 0.9f);
    assert_color(&normals, 24, 18, 0.5f, 0.2f, 0.9f);
    image shaded = render("scene.json --size 32x32 --material pbr");
    float texel[4];
    image_get(&shaded, 8, 18, texel);
    assert_true(texel[0] > 0.9f && texel[1] < 0.5f);
}

TEST(a_file_is_drawn_with_its_own_mip_levels) {
    uint32_t red[16 * 16], green[8 * 8];
    for (size_t i = 0; i < COUNT_OF(red); i++) {
        red[i] = 0xff0000ff;
        green[i / 4] = 0xff00ff00;
    }
    text file =
        dds_file(&(gpu_file){28, 16, 16, {red, green}, .sizes = {sizeof red, sizeof green}});
    save("levels.dds", file.bytes, file.size);
    text_free(&file);
    write_scene(1, "diffuse", "'diffuse': 'levels.dds'");
    image near = render("scene.json --size 16x16"), far = render("scene.json --size 8x8");
    assert_color(&near, 4, 4, 1, 0, 0);
    assert_color(&far, 4, 4, 0, 1, 0);
}

TEST(an_exr_is_premultiplied_linear_light_and_8_bits_are_srgb) {
    float texels[] = {0.25f, 0.125f, 0, 0.25f, 0.25f, 0.125f, 0, 0.25f};
    image_file encoded;
    veneer_error error;
    assert_ok(
        image_encode(&(image){2, 1, 4, IMAGE_F32, texels}, IMAGE_EXR, false, &encoded, &error),
        error);
    save("orange.exr", encoded.bytes, encoded.size);
    free(encoded.bytes);
    image picture = render("%s --size 8x8 --channel albedo",
                           write_scene(1, "diffuse", "'diffuse': 'orange.exr'"));
    assert_color(&picture, 4, 4, 1, 0.735f, 0);
    /* A white ball in an even environment looks as that does. */
    save("orange.ppm", "P6 2 1 255 \x89\x63\0\x89\x63\0", 17);
    run_ok("convert orange.ppm -define webp:lossless=true orange.webp");
    static const char *const skies[] = {"orange.exr", "orange.webp"};
    for (size_t i = 0; i < COUNT_OF(skies); i++) {
        write_json("ball.json",
                   "{'environment': '%s', 'lights': [], 'nodes': [{'mesh': 'sphere', 'material': "
                   "{'plugin': 'diffuse', 'params': {'color': [1, 1, 1]}}}]}",
                   skies[i]);
        picture = render("ball.json --size 16x16");
        assert_color(&picture, 8, 8, 0.537f, 0.389f, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tile_covers_its_square_to_the_edge_whatever_its_size),
        cmocka_unit_test(small_tiles_share_a_layer_and_do_not_bleed_at_any_distance),
        cmocka_unit_test(the_memory_of_a_set_follows_its_texels),
        cmocka_unit_test(numbered_photographs_are_not_tiles),
        cmocka_unit_test(normals_stored_from_minus_one_are_drawn_as_they_are),
        cmocka_unit_test(a_model_has_tiles_of_normals_beside_a_plain_texture),
        cmocka_unit_test(a_file_is_drawn_with_its_own_mip_levels),
        cmocka_unit_test(an_exr_is_premultiplied_linear_light_and_8_bits_are_srgb),
    };
    return RUN_TESTS(tests);
}
