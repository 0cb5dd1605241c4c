/* The scenes, textures and plugins that Veneer ships. */
#include "looks.h"

#include "base/file.h"

#include <glob.h>
#include <string.h>

#define SCENES SOURCE_DIR "/scenes"

static const char *const plugins[] = {"pbr", "toon", "matcap", "parallax", "wave", "classic"};

/* Calls `check` with the stem of each file that matches, of which there must be some. */
static void for_each_stem(const char *pattern, void (*check)(const char *stem)) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    arena pool = {0};
    for (size_t i = 0; i < found.gl_pathc; i++)
        check(path_stem(&pool, found.gl_pathv[i]));
    arena_free(&pool);
    globfree(&found);
}

static void check_texture(const char *stem) {
    image committed = load_picture(format(SCENES "/textures/%s.png", stem));
    image made = load_picture(format("made/%s.png", stem));
    /* Maths libraries may round differently. */
    if (largest_difference(&committed, &made) > 1.5)
        stop_test("%s.png is not what the generator makes; build the target scene_textures", stem);
    run_ok("grep -q 'textures/%s.png' '" SCENES "'/*.json", stem);
}

TEST(the_textures_are_the_generators_and_each_is_used) {
    run_ok("mkdir made && '" BUILD_DIR "/bin/make_textures' made");
    assert_string_equal(run_ok("ls made").out, run_ok("ls '" SCENES "/textures'").out);
    for_each_stem("made/*.png", check_texture);
}

static void check_scene(const char *stem) {
    outcome result = run_ok("veneer render '" SCENES "/%s.json' --size 96x54 -o shown.png", stem);
    assert_string_equal(result.err, "");
    image picture = load_picture("shown.png");
    double darkest = 1, brightest = 0;
    for (int i = 0; i < 96 * 54; i++) {
        vector color = stored_at(&picture, i % 96, i / 96);
        darkest = fmin(darkest, color.y);
        brightest = fmax(brightest, color.y);
    }
    if (brightest - darkest < 0.4)
        stop_test("%s.json shows next to nothing", stem);
}

TEST(every_scene_renders_with_no_warning) {
    for_each_stem(SCENES "/*.json", check_scene);
}

static void check_mentions(const char *plugin) {
    assert_contains(read_text(format(SCENES "/%s.json", plugin)),
                    format("\"plugin\": \"%s\"", plugin));
    assert_contains(run_ok("cd '" SOURCE_DIR "/docs'; cat materials.md effects.md").out,
                    format("`%s`", plugin));
}

TEST(every_plugin_has_a_scene_and_is_in_the_manual) {
    for_each_stem(SOURCE_DIR "/plugins/*.c", check_mentions);
    for_each_stem(SOURCE_DIR "/plugins/*.glsl", check_mentions);
}

/* The map was computed for the sphere's UVs, and its bumps lean every way alike. */
TEST(the_mosaics_object_map_fits_the_built_in_sphere) {
    write_scene("'nodes': [{'mesh': 'sphere', 'material': {'plugin': 'normal_object',"
                " 'params': {'normal': '" SCENES "/textures/mosaic_object.png'}}}]");
    image mapped = render_scene(128, "--channel normal");
    image smooth = render_scene(128, "--channel geometric_normal");
    for (int quarter = 0; quarter < 4; quarter++) {
        vector sums[2] = {0};
        for (int i = 0; i < 44 * 44; i++) {
            int x = 20 + quarter % 2 * 44 + i % 44, y = 20 + quarter / 2 * 44 + i / 44;
            sums[0] = along(sums[0], normal_at(&mapped, x, y), 1);
            sums[1] = along(sums[1], normal_at(&smooth, x, y), 1);
        }
        assert_near(degrees_between(sums[0], sums[1]), 0, 3);
    }
}

static vector orange(__attribute__((unused)) double u, __attribute__((unused)) double v) {
    return (vector){0.8, 0.4, 0.2};
}

static vector left_half(double u, __attribute__((unused)) double v) {
    return grey(u < 0.5);
}

static vector leaning(__attribute__((unused)) double u, __attribute__((unused)) double v) {
    return (vector){0.5, 0.8, 0.9};
}

TEST(each_plugin_shows_a_models_own_colour_opacity_and_normal_map) {
    write_texture("orange.png", 4, 4, orange);
    write_texture("left.png", 64, 4, left_half);
    write_texture("leaning.png", 4, 4, leaning);
    write_text("card.mtl", "newmtl card\nKd 1 1 1\nmap_Kd orange.png\nmap_d left.png\n"
                           "norm leaning.png\n");
    write_text("card.obj", "mtllib card.mtl\nusemtl card\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                           "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    for (size_t i = 0; i < COUNT_OF(plugins); i++) {
        bool moves = strcmp(plugins[i], "wave") == 0;
        write_scene("'nodes': [{'mesh': 'card.obj', 'material': {'plugin': '%s', 'params': {%s}}}]",
                    plugins[i], moves ? "'amplitude': 0" : "");
        image albedo = render_scene(8, "--channel albedo");
        assert_pixel(&albedo, 1, 4, ((vector){0.6038, 0.1329, 0.0331}), 1);
        assert_false(covered(&albedo, 6, 4));
        image normals = render_scene(8, "--channel normal");
        assert_near(degrees_between(normal_at(&normals, 1, 4), (vector){0, 0.6, 0.8}), 0, 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_textures_are_the_generators_and_each_is_used),
        cmocka_unit_test(every_scene_renders_with_no_warning),
        cmocka_unit_test(every_plugin_has_a_scene_and_is_in_the_manual),
        cmocka_unit_test(the_mosaics_object_map_fits_the_built_in_sphere),
        cmocka_unit_test(each_plugin_shows_a_models_own_colour_opacity_and_normal_map),
    };
    return RUN_TESTS(tests);
}
