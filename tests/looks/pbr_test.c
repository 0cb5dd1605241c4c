/* The pbr plugin against the glTF specification. */
#include "cards.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>

enum { COLUMNS = 6, CELL = 32, SIDE = COLUMNS * CELL };

static const vector copper = {0.9, 0.45, 0.2};

/* A ball in each cell: roughness rises from `smoothest` to the right, and metalness downward. */
static double roughness_at(int x, double smoothest) {
    int column = x / CELL;
    return smoothest + (1 - smoothest) * column / (COLUMNS - 1);
}

static double metalness_at(int y) {
    int row = y / CELL;
    return row / (COLUMNS - 1.0);
}

static void write_balls(const char *light, vector color, double smoothest) {
    text nodes = {0};
    for (int y = CELL / 2; y < SIDE; y += CELL)
        for (int x = CELL / 2; x < SIDE; x += CELL)
            text_add(&nodes,
                     "{'mesh': 'sphere', 'translation': [%g, %g, 0], 'scale': %g, 'material':"
                     " {'plugin': 'pbr', 'params':"
                     " {'color': [%g, %g, %g], 'roughness': %g, 'metallic': %g}}},",
                     2.0 * x / SIDE - 1, 1 - 2.0 * y / SIDE, 1.0 / COLUMNS, color.x, color.y,
                     color.z, roughness_at(x, smoothest), metalness_at(y));
    write_scene("%s, 'nodes': [%s]", light, text_string(&nodes));
    text_free(&nodes);
}

#define FURNACE "'environment': {'file': 'grey.hdr', 'background': false}, 'lights': []"

TEST(white_balls_vanish_in_an_even_environment) {
    write_hdr("grey.hdr", 8, half_grey);
    write_balls(FURNACE, grey(1), 0);
    image normals = render_scene(SIDE, "--channel normal"), picture = render_scene(SIDE, "");
    int tested = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        if (covered(&normals, i % SIDE, i / SIDE)) {
            assert_pixel(&picture, i % SIDE, i / SIDE, grey(0.5), 1); /* 1.2% */
            tested++;
        }
    assert_true(tested > SIDE * SIDE * 3 / 4);
}

TEST(direct_light_is_the_specifications_brdf_times_pi) {
    const vector lights[] = {{-1, 2, 3}, {3, 1, -2}};
    for (size_t light = 0; light < COUNT_OF(lights); light++) {
        vector l = unit(lights[light]);
        write_balls(format("'lights': [{'type': 'directional', 'direction': [%g, %g, %g],"
                           " 'intensity': 0.8}]",
                           -l.x, -l.y, -l.z),
                    copper, 0.15);
        image normals = render_scene(SIDE, "--channel normal"), picture = render_scene(SIDE, "");
        assert_true(covered(&normals, CELL / 2, CELL / 2));
        for (int i = 0; i < SIDE * SIDE; i++) {
            int x = i % SIDE, y = i / SIDE;
            if (!covered(&normals, x, y))
                continue;
            vector n = normal_at(&normals, x, y);
            double metal = metalness_at(y), rough = roughness_at(x, 0.15);
            vector f = {gltf_brdf(n, l, copper.x, metal, rough),
                        gltf_brdf(n, l, copper.y, metal, rough),
                        gltf_brdf(n, l, copper.z, metal, rough)};
            assert_pixel(&picture, x, y, along(grey(0), f, 0.8 * M_PI * fmax(dot(n, l), 0)), 2);
        }
    }
}

/* What a black dielectric returns of even light: the BRDF's integral over the sphere. */
static double sheen(vector n, double roughness) {
    enum { WIDTH = 256 };
    double sum = 0;
    for (int i = 0; i < WIDTH * WIDTH / 2; i++) {
        vector l = panorama_direction(i % WIDTH, i / WIDTH, WIDTH);
        double solid_angle = sqrt(1 - l.y * l.y) * pow(2 * M_PI / WIDTH, 2);
        sum += gltf_brdf(n, l, 0, 0, roughness) * fmax(dot(n, l), 0) * solid_angle;
    }
    return sum;
}

TEST(the_environments_sheen_is_near_the_brdfs_integral) {
    write_hdr("grey.hdr", 8, half_grey);
    /* Flat cards, since a ball's curvature adds roughness. Each row is turned further away. */
    text nodes = {0};
    for (int y = CELL / 2; y < SIDE; y += CELL)
        for (int x = CELL / 2; x < SIDE; x += CELL)
            text_add(
                &nodes,
                "{'mesh': 'plane', 'translation': [%g, %g, 0], 'rotation': [0, %d, 0], 'scale':"
                " 0.15, 'material': {'plugin': 'pbr', 'params':"
                " {'color': [0, 0, 0], 'roughness': %g}}},",
                2.0 * x / SIDE - 1, 1 - 2.0 * y / SIDE, y / CELL * 16, roughness_at(x, 0.3));
    write_scene(FURNACE ", 'nodes': [%s]", text_string(&nodes));
    text_free(&nodes);
    image normals = render_scene(SIDE, "--channel normal"), picture = render_scene(SIDE, "");
    for (int y = CELL / 2; y < SIDE; y += CELL)
        for (int x = CELL / 2; x < SIDE; x += CELL)
            assert_near(linear_at(&picture, x, y).x / 0.5,
                        sheen(normal_at(&normals, x, y), roughness_at(x, 0.3)), 0.015);
}

static image render_plane(const char *light, const char *params) {
    write_scene("%s, 'nodes': [{'mesh': 'plane', 'material': {'plugin': 'pbr', 'params': {%s}}}]",
                light, params);
    return render_scene(8, "");
}

#define FRONT_LIGHT "'lights': [{'type': 'directional', 'direction': [-1, 0, -2]}]"

TEST(reflectance_scales_and_tints_a_dielectrics_surface) {
    image picture = render_plane(FRONT_LIGHT,
                                 "'color': 0, 'reflectance': 0.5, 'reflectance_color': [1, 4, 10]");
    vector l = unit((vector){1, 0, 2});
    /* This near the normal, Fresnel's term is its head-on value. */
    double plain = gltf_brdf(TOWARD_EYE, l, 0, 0, 0.5) * M_PI * l.z;
    assert_pixel(&picture, 4, 4, ((vector){0.5 * plain, 2 * plain, 5 * plain}), 1);
}

/* The functions l and lambda of KHR_materials_sheen. */
static double fibre_curve(double x, double alpha) {
    const double rough[] = {21.5473, 3.82987, 0.19823, -1.97760, -4.32054},
                 smooth[] = {25.3245, 3.32435, 0.16801, -1.27393, -4.85967};
    double p[5];
    for (int i = 0; i < 5; i++)
        p[i] = rough[i] + (smooth[i] - rough[i]) * pow(1 - alpha, 2);
    return p[0] / (1 + p[1] * pow(x, p[2])) + p[3] * x + p[4];
}

static double fibre_lambda(double cosine, double alpha) {
    return exp(cosine < 0.5 ? fibre_curve(cosine, alpha)
                            : 2 * fibre_curve(0.5, alpha) - fibre_curve(1 - cosine, alpha));
}

/* Its distribution times its visibility, for a surface that faces the eye. */
static double fibres(vector l, double roughness) {
    double n_h = unit(along(l, TOWARD_EYE, 1)).z, alpha = roughness * roughness;
    return (2 + 1 / alpha) * pow(1 - n_h * n_h, 0.5 / alpha) / (2 * M_PI) /
           ((1 + fibre_lambda(1, alpha) + fibre_lambda(l.z, alpha)) * 4 * l.z);
}

TEST(sheen_is_the_extensions_lobe_and_takes_its_light_from_the_base) {
    const char *cloth = "'color': 0, 'reflectance': 0, 'sheen': [1, 0.5, 0], 'sheen_roughness':";
    image picture = render_plane("'lights': [{'type': 'directional', 'direction': [-2, 0, -1]}]",
                                 format("%s 0.7", cloth));
    vector l = unit((vector){2, 0, 1});
    assert_pixel(&picture, 4, 4, along(grey(0), (vector){1, 0.5, 0}, fibres(l, 0.7) * M_PI * l.z),
                 1);

    write_hdr("grey.hdr", 8, half_grey);
    for (int tenths = 4; tenths <= 10; tenths += 3) {
        double integral = 0;
        for (int i = 0; i < 1000; i++) {
            double z = (i + 0.5) / 1000;
            integral +=
                fibres((vector){sqrt(1 - z * z), 0, z}, tenths / 10.0) * z * 2 * M_PI / 1000;
        }
        picture = render_plane(FURNACE, format("%s %g", cloth, tenths / 10.0));
        assert_near(linear_at(&picture, 4, 4).x / 0.5, integral, 0.1 * integral + 0.001);
    }
    picture = render_plane(FURNACE, "'sheen': 1");
    assert_pixel(&picture, 4, 4, grey(0.5), 1);
}

static vector packed(__attribute__((unused)) double u, __attribute__((unused)) double v) {
    return (vector){0.2, 0.6, 0.8};
}

TEST(maps_are_read_from_gltfs_channels_and_need_no_factor) {
    write_texture("packed.png", 2, 2, packed);
    const char *maps = "'metallic_map': 'packed.png', 'roughness_map': 'packed.png'";
    vector l = unit((vector){1, 0, 2});
    image alone = render_plane(FRONT_LIGHT, maps);
    assert_pixel(&alone, 4, 4, grey(M_PI * l.z * gltf_brdf(TOWARD_EYE, l, 1, 0.8, 0.6)), 1);
    image scaled = render_plane(FRONT_LIGHT, format("%s, 'metallic': 0.5, 'roughness': 0.5", maps));
    assert_pixel(&scaled, 4, 4, grey(M_PI * l.z * gltf_brdf(TOWARD_EYE, l, 1, 0.4, 0.3)), 1);
    image glowing = render_plane("'lights': []", "'emissive_map': 'packed.png'");
    assert_pixel(&glowing, 4, 4, ((vector){0.0331, 0.3185, 0.6038}), 1);
}

TEST(occlusion_dims_the_environment_and_not_the_lights) {
    write_hdr("grey.hdr", 8, half_grey);
    write_texture("packed.png", 2, 2, packed);
    const char *params = "'occlusion': 'packed.png', 'occlusion_strength': 0.5";
    image dimmed = render_plane(FURNACE, params);
    assert_pixel(&dimmed, 4, 4, grey(0.5 * 0.6), 1);
    image lit = render_plane(FRONT_LIGHT, params);
    vector l = unit((vector){1, 0, 2});
    assert_pixel(&lit, 4, 4, grey(M_PI * l.z * gltf_brdf(TOWARD_EYE, l, 1, 0, 0.5)), 1);
}

TEST(unlit_shows_the_base_colour) {
    image picture = render_plane(FRONT_LIGHT, "'unlit': true, 'color': [0.9, 0.45, 0.2]");
    assert_pixel(&picture, 4, 4, copper, 1);
}

static vector dimples(double u, double v) {
    vector n = unit((vector){0.3 * sin(2 * M_PI * u), 0.3 * sin(2 * M_PI * v), 1});
    return along(grey(0.5), n, 0.5);
}

enum { FAR_SIDE = 64, SUPERSAMPLES = 16 };

/* The root mean square difference, in linear light, from a larger picture's averages. */
static double error_against(const image *picture, const image *large) {
    double squares = 0;
    for (int i = 0; i < FAR_SIDE * FAR_SIDE; i++) {
        int x = i % FAR_SIDE, y = i / FAR_SIDE;
        double sum = 0;
        for (int j = 0; j < SUPERSAMPLES * SUPERSAMPLES; j++)
            sum += linear_at(large, x * SUPERSAMPLES + j % SUPERSAMPLES,
                             y * SUPERSAMPLES + j / SUPERSAMPLES)
                       .y;
        squares += pow(linear_at(picture, x, y).y - sum / (SUPERSAMPLES * SUPERSAMPLES), 2);
    }
    return sqrt(squares) / FAR_SIDE;
}

/* The reference is the unfiltered shader too, with several pixels to each dimple. */
static void check_far_plane(const char *plugin, const char *params, double intensity) {
    write_texture("dimples.png", 32, 32, dimples);
    write_json("scene.json",
               "{'camera': {'position': [0, 10, 10], 'target': [0, 0, 0], 'fov': 40},"
               " 'lights': [{'type': 'directional', 'direction': [0, -1, 1], 'intensity': %g}],"
               " 'nodes': [{'mesh': 'plane', 'rotation': [-90, 0, 0], 'scale': 16, 'material':"
               " {'plugin': '%s', 'params': {'color': [0, 0, 0], %s,"
               " 'normal': {'file': 'dimples.png', 'repeat': [150, 150]}}}}]}",
               intensity, plugin, params);
    run_ok("mkdir -p plain && cp '" SOURCE_DIR "'/shaders/*.* plain &&"
           " sed -i 's/^vec3 shade(Surface s) {/& s.normal_variance = 0.0;/' plain/*");
    image large = render_scene(FAR_SIDE * SUPERSAMPLES, "--shaders plain");
    image with = render_scene(FAR_SIDE, ""), without = render_scene(FAR_SIDE, "--shaders plain");
    double filtered = error_against(&with, &large), plain = error_against(&without, &large);
    printf("%s: error %.4f with the filter, %.4f without\n", plugin, filtered, plain);
    assert_true(filtered < plain / 2);
}

TEST(a_far_pbr_plane_is_nearer_its_supersampled_self_with_the_filter) {
    check_far_plane("pbr", "'roughness': 0.25", 0.15);
}

TEST(a_far_normal_tangent_plane_is_nearer_its_supersampled_self_with_the_filter) {
    check_far_plane("normal_tangent", "'specular': [1, 1, 1], 'shininess': 400", 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_balls_vanish_in_an_even_environment),
        cmocka_unit_test(direct_light_is_the_specifications_brdf_times_pi),
        cmocka_unit_test(the_environments_sheen_is_near_the_brdfs_integral),
        cmocka_unit_test(reflectance_scales_and_tints_a_dielectrics_surface),
        cmocka_unit_test(sheen_is_the_extensions_lobe_and_takes_its_light_from_the_base),
        cmocka_unit_test(maps_are_read_from_gltfs_channels_and_need_no_factor),
        cmocka_unit_test(occlusion_dims_the_environment_and_not_the_lights),
        cmocka_unit_test(unlit_shows_the_base_colour),
        cmocka_unit_test(a_far_pbr_plane_is_nearer_its_supersampled_self_with_the_filter),
        cmocka_unit_test(
            a_far_normal_tangent_plane_is_nearer_its_supersampled_self_with_the_filter),
    };
    return RUN_TESTS(tests);
}
