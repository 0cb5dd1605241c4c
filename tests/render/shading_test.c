/* Rendered pixels against docs/shading.md, worked out here on the CPU. */
#include "pictures.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { SIZE = 48 };

typedef struct lamp {
    const char *type, *falloff;
    vec position, direction, color;
    double intensity, linear, quadratic, inner, outer, range;
} lamp;

typedef struct paint {
    const char *plugin, *model;
    bool mapped; /* by the dome, with a colour texture and a mask */
    double tint;
} paint;

static const vec COLOR = {0.8, 0.5, 0.3}, SPECULAR = {0.3, 0.4, 0.5}, AMBIENT = {0.02, 0.03, 0.05};
static const vec EYE = {0, 0, 2}; /* with a field of view that just takes in the plane */
static const double SHININESS = 20, SPREAD = 0.3;
/* sRGB 188, 225, 137 in linear light. */
static const vec TEXEL = {0.502886, 0.752942, 0.250158};

static double mask_at(vec place) {
    return 0.6 + 0.35 * place.x;
}

static void masked_dome(vec place, float rgba[4]) {
    dome_texel(place, rgba);
    rgba[3] = (float)mask_at(place);
}

static double reach_of(const lamp *light, vec place, vec *toward) {
    *toward = unit(scaled(light->direction, -1));
    if (strcmp(light->type, "directional") == 0)
        return light->intensity;
    vec offset = minus(light->position, place);
    double d = sqrt(dot(offset, offset)), cosine = dot(unit(offset), *toward);
    *toward = unit(offset);
    double reach = light->intensity /
                   (light->linear ? 1 + light->linear * d + light->quadratic * d * d : d * d);
    if (light->falloff && strcmp(light->falloff, "clamped") == 0)
        reach = fmin(1, reach);
    if (light->range)
        reach *= fmax(0, 1 - pow(d / light->range, 4));
    double inner = cos(radians(light->inner)), outer = cos(radians(light->outer));
    if (strcmp(light->type, "spot") == 0)
        reach *= inner == outer ? cosine > outer
                                : pow(fmin(fmax((cosine - outer) / (inner - outer), 0), 1), 2);
    return reach;
}

static double lobe_of(const char *model, vec n, vec l, vec v) {
    double n_h = dot(n, unit(add(l, v)));
    if (strcmp(model, "phong") == 0)
        return pow(fmax(dot(minus(scaled(n, 2 * dot(n, l)), l), v), 0), SHININESS);
    if (strcmp(model, "gaussian") == 0)
        return exp(-pow(acos(fmin(n_h, 1)) / SPREAD, 2));
    return pow(fmax(n_h, 0), SHININESS);
}

static vec expected_color(const lamp *lights, size_t count, const paint *surface, vec place,
                          bool ortho) {
    const vec white = {1, 1, 1}, texel = surface->mapped ? TEXEL : white;
    vec n = surface->mapped ? dome_normal(place) : (vec){0, 0, 1};
    vec v = ortho ? (vec){0, 0, 1} : unit(minus(EYE, place));
    vec albedo = times(COLOR, texel), sum = times(AMBIENT, albedo);
    vec tint = add(scaled(white, 1 - surface->tint), scaled(texel, surface->tint));
    vec specular = scaled(times(SPECULAR, tint), surface->mapped ? mask_at(place) : 1);
    for (size_t i = 0; i < count; i++) {
        vec l;
        double reach = reach_of(&lights[i], place, &l);
        vec reflected =
            add(scaled(albedo, dot(n, l)), scaled(specular, lobe_of(surface->model, n, l, v)));
        if (dot(n, l) > 0)
            sum = add(sum, scaled(times(lights[i].color, reflected), reach));
    }
    return sum;
}

static const char *triple(vec v) {
    return format("[%.9g, %.9g, %.9g]", v.x, v.y, v.z);
}

static void add_light(text *json, const lamp *light) {
    text_add(json, "{'type': '%s', 'color': %s, 'intensity': %.9g", light->type,
             triple(light->color), light->intensity);
    if (strcmp(light->type, "point") != 0)
        text_add(json, ", 'direction': %s", triple(light->direction));
    if (strcmp(light->type, "directional") != 0)
        text_add(json, ", 'position': %s", triple(light->position));
    if (light->outer)
        text_add(json, ", 'inner_angle': %g, 'outer_angle': %g", light->inner, light->outer);
    if (light->falloff)
        text_add(json, ", 'falloff': '%s'", light->falloff);
    if (light->linear)
        text_add(json, ", 'falloff': {'linear': %g, 'quadratic': %g}", light->linear,
                 light->quadratic);
    if (light->range)
        text_add(json, ", 'range': %.9g", light->range);
    text_add(json, "},");
}

static void check_scene(const lamp *lights, size_t count, const paint *surface, bool ortho) {
    /* As many texels as pixels, so that each pixel reads one exactly. */
    write_map("dome.png", SIZE, IMAGE_U16, masked_dome);
    write_plain_map("paint.png", IMAGE_U8, (float[]){188 / 255.f, 225 / 255.f, 137 / 255.f, 1});
    text list = {0};
    for (size_t i = 0; i < count; i++)
        add_light(&list, &lights[i]);
    write_json(
        "lit.json",
        "{'camera': {'position': %s, 'target': [0, 0, 0], %s}, 'ambient': %s, 'lights': [%s],"
        " 'nodes': [{'mesh': 'plane', 'material': {'plugin': '%s', 'params': {'color': %s,"
        " 'specular': %s, 'shininess': %g, 'spread': %g, 'specular_model': '%s',"
        " 'specular_tint': %g, %s}}}]}",
        triple(EYE), ortho ? "'ortho_height': 2" : format("'fov': %.9f", atan(0.5) * 360 / M_PI),
        triple(AMBIENT), text_string(&list), surface->plugin, triple(COLOR), triple(SPECULAR),
        SHININESS, SPREAD, surface->model, surface->tint,
        surface->mapped ? "'diffuse': 'paint.png', 'normal': 'dome.png'" : "");
    text_free(&list);
    image picture = render("lit.json --size %dx%d", SIZE, SIZE);
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            check_pixel(&picture, x, y,
                        expected_color(lights, count, surface, pixel_place(&picture, x, y), ortho),
                        2);
}

#define WARM .color = {1, 0.9, 0.7}
#define NEAR .position = {0.3, -0.2, 0.8}, WARM
#define AIMED .direction = {-0.2, 0.3, -1}, .inner = 20, .outer = 45

static const lamp lamps[] = {
    {"directional", .direction = {-1, -0.5, -1.5}, WARM, .intensity = 0.8},
    {"point", NEAR, .intensity = 0.5},
    {"point", "clamped", NEAR, .intensity = 1.1},
    {"point", NEAR, .intensity = 1.2, .linear = 0.7, .quadratic = 0.4},
    {"spot", "inverse_square", NEAR, AIMED, .intensity = 0.5},
    {"spot", "clamped", NEAR, AIMED, .intensity = 0.8},
    {"spot", NEAR, AIMED, .intensity = 1.2, .linear = 0.7, .quadratic = 0.4},
};

TEST(every_light_falloff_and_lobe_matches_the_formula) {
    const char *models[] = {"blinn", "phong", "gaussian"};
    for (size_t i = 0; i < COUNT_OF(lamps) * COUNT_OF(models); i++)
        check_scene(&lamps[i / 3], 1, &(paint){"diffuse", models[i % 3], false, 0}, false);
}

TEST(maps_masks_and_tints_match_the_formula) {
    const lamp mixed[] = {
        lamps[4],
        {"directional", .direction = {3, 0, -1}, .color = {0.2, 0.3, 0.6}, .intensity = 1}};
    check_scene(mixed, 2, &(paint){"normal_tangent", "blinn", true, 0}, false);
    check_scene(mixed, 2, &(paint){"normal_tangent", "gaussian", true, 1}, false);
    check_scene(mixed, 2, &(paint){"normal_object", "phong", true, 0.4}, false);
}

TEST(an_orthographic_camera_has_one_view_direction) {
    check_scene(&lamps[1], 1, &(paint){"normal_tangent", "blinn", true, 0}, true);
}

TEST(equal_cone_angles_give_a_hard_edge) {
    const lamp hard = {"spot",      NEAR,        .direction = {0, 0, -1},
                       .inner = 30, .outer = 30, .intensity = 0.5};
    check_scene(&hard, 1, &(paint){"diffuse", "blinn", false, 0}, false);
}

TEST(no_lights_leave_the_ambient_and_one_behind_adds_no_highlight) {
    const lamp behind = {"directional", .direction = {1, 0, 0.05}, WARM, .intensity = 50};
    check_scene(NULL, 0, &(paint){"diffuse", "gaussian", false, 0}, false);
    check_scene(&behind, 1, &(paint){"diffuse", "gaussian", false, 0}, false);
}

/* 300 are more than a uniform block holds. */
TEST(many_lights_with_ranges_match_the_sum_over_all_of_them) {
    static lamp many[300];
    for (size_t i = 0; i < COUNT_OF(many); i++) {
        double k = (double)i, range = i % 37 == 5 ? 3 : 0.15 + 0.3 * fmod(k * 0.414, 1);
        many[i] = (lamp){
            i % 3 ? "point" : "spot",
            .position = {fmod(k * 0.618034, 1) * 2.4 - 1.2, fmod(k * 0.7549, 1) * 2.4 - 1.2, 0.12},
            .direction = {0.5, 0, -1},
            .color = {fmod(k * 0.3, 1), 0.5, fmod(k * 0.17, 1)},
            .intensity = 0.004,
            .inner = i % 3 ? 0 : 30,
            .outer = i % 3 ? 0 : 80,
            .range = range};
    }
    many[7] = (lamp){"directional", .direction = {0, 1, -1}, WARM, .intensity = 0.1};
    many[11].range = 0;
    check_scene(many, 40, &(paint){"normal_tangent", "blinn", true, 0}, false);
    check_scene(many, COUNT_OF(many), &(paint){"diffuse", "blinn", false, 0}, false);
}

TEST(a_light_and_a_camera_follow_their_nodes) {
    write_json(
        "carried.json",
        "{'ambient': 0, 'nodes': [{'mesh': 'plane', 'material': 'diffuse', 'rotation': [0, 90, 0]},"
        " {'rotation': [0, 90, 0], 'children': [{'translation': [0, 0, 2],"
        "  'camera': {'ortho_height': 2}, 'light': {'type': 'point', 'intensity': 2}}]}]}");
    image picture = render("carried.json --size 16x16");
    for (int x = 0; x < 16; x++) {
        vec offset = minus((vec){0, 0, 2}, pixel_place(&picture, x, 3));
        double lit = 2 / dot(offset, offset) * unit(offset).z;
        check_pixel(&picture, x, 3, (vec){lit, lit, lit}, 2);
    }
}

static void checker(vec place, float rgba[4]) {
    rgba[0] = rgba[1] = rgba[2] =
        (float)(((int)((place.x + 1) * 32) + (int)((place.y + 1) * 32)) % 2);
}

#define UNLIT FACING_CAMERA ", 'lights': [], 'ambient': 1"

TEST(mipmaps_average_in_linear_light) {
    write_map("checker.png", 64, IMAGE_U8, checker);
    write_json("far.json",
               "{" UNLIT ", 'nodes': [{'mesh': 'plane', 'material': {'plugin': 'diffuse',"
               " 'params': {'diffuse': {'file': 'checker.png', 'repeat': 3}}}}]}");
    image picture = render("far.json --size 16x16");
    for (int i = 0; i < 16; i++)
        check_pixel(&picture, i, i, (vec){0.5, 0.5, 0.5}, 2);
}

TEST(samples_average_in_linear_light) {
    /* The plane's edge runs down the middle of column 8. */
    write_json(
        "edge.json",
        "{" UNLIT
        ", 'nodes': [{'mesh': 'plane', 'material': 'diffuse', 'translation': [-0.9375, 0, 0]}]}");
    image picture = render("edge.json --size 16x16 --samples 4");
    check_pixel(&picture, 7, 8, (vec){1, 1, 1}, 0.5);
    check_pixel(&picture, 8, 8, (vec){0.5, 0.5, 0.5}, 2);
    check_pixel(&picture, 9, 8, (vec){0, 0, 0}, 0.5);
    picture = render("edge.json --size 16x16 --samples 4 --transparent");
    float rgba[4];
    image_get(&picture, 8, 8, rgba);
    assert_near(rgba[0], 1, 0.005);
    assert_near(rgba[3], 0.5, 0.005);
}

#define PANE(z, color, opacity)                                                                    \
    "{'mesh': 'plane', 'translation': [0, 0, " #z "], 'material': {'plugin': 'diffuse', 'params':" \
    " {'color': " color ", 'opacity': " #opacity "}}},"

TEST(blending_is_sorted_and_keeps_light_above_one) {
    write_json("glass.json",
               "{" UNLIT ", 'background': [0, 0, 0.8], 'nodes': [" PANE(0, "[0, 1, 0]", 0.5)
                   PANE(1, "[0.1, 0, 0]", 0.75) PANE(-1, "[6, 0, 0]", 0.5) "]}");
    image picture = render("glass.json --size 8x8");
    check_pixel(&picture, 4, 4, (vec){0.075 + 0.25 * 0.5 * 3, 0.25 * 0.5, 0.25 * 0.5 * 0.4}, 1);
}

static void alpha_ramp(vec place, float rgba[4]) {
    rgba[0] = rgba[1] = rgba[2] = 1;
    rgba[3] = (float)(place.x + 1) / 2;
}

TEST(a_mask_cuts_out_at_its_cutoff_in_every_channel) {
    write_map("ramp.png", 16, IMAGE_U8, alpha_ramp);
    write_json(
        "cut.json",
        "{" UNLIT ", 'nodes': [{'mesh': 'plane', 'material': {'plugin': 'diffuse',"
        " 'alpha_mode': 'mask', 'alpha_cutoff': 0.25, 'params': {'diffuse': 'ramp.png'}}}]}");
    image color = render("cut.json --size 16x16"),
          normals = render("cut.json --size 16x16 --channel normal");
    for (int x = 0; x < 16; x++) {
        check_pixel(&color, x, 8, x < 4 ? (vec){0, 0, 0} : (vec){1, 1, 1}, 0.5);
        assert_int_equal(is_drawn(&normals, x, 8), x >= 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_light_falloff_and_lobe_matches_the_formula),
        cmocka_unit_test(maps_masks_and_tints_match_the_formula),
        cmocka_unit_test(an_orthographic_camera_has_one_view_direction),
        cmocka_unit_test(equal_cone_angles_give_a_hard_edge),
        cmocka_unit_test(no_lights_leave_the_ambient_and_one_behind_adds_no_highlight),
        cmocka_unit_test(many_lights_with_ranges_match_the_sum_over_all_of_them),
        cmocka_unit_test(a_light_and_a_camera_follow_their_nodes),
        cmocka_unit_test(mipmaps_average_in_linear_light),
        cmocka_unit_test(samples_average_in_linear_light),
        cmocka_unit_test(blending_is_sorted_and_keeps_light_above_one),
        cmocka_unit_test(a_mask_cuts_out_at_its_cutoff_in_every_channel),
    };
    return RUN_TESTS(tests);
}
