/* Arrays, samplers, made textures and what a vertex knows, against pixels computed here. */
#include "plugin_stage.h"

#include "base/memory.h"

/* Square cells of 2 by 2 texels. Red is the cell's number times 17, and green is full in each one's
 * top row. */
static void write_cells(const char *path, int columns, int rows) {
    uint8_t texels[8 * 12][3] = {{0}};
    for (int i = 0; i < 4 * columns * rows; i++) {
        int x = i % (2 * columns), y = i / (2 * columns);
        texels[i][0] = (uint8_t)(17 * (y / 2 * columns + x / 2));
        texels[i][1] = y % 2 ? 0 : 255;
    }
    veneer_error error;
    assert_ok(image_write_png(path, &(image){2 * columns, 2 * rows, 3, IMAGE_U8, texels}, &error),
              error);
}

static const image *draw(const char *plugin, const char *params) {
    return capture_small(load_plane(plugin, params, ""), 0);
}

TEST(arrays_take_lists_of_any_length_up_to_their_own) {
    write_glsl(
        "ramp",
        "uniform vec3 stops[4] = vec3[](vec3(0), vec3(0), vec3(0.5)); // color "
        "define(COUNT)\n"
        "uniform float gains[6] = {1, 1, 1, 1, 1, 1}; // range(0, 1)\n"
        "vec3 shade(Surface s) { int i = int(s.uv.x * 4.0);\n"
        "  return stops[i] * gains[i + 2] + vec3(0, 0, i == 0 ? float(COUNT) / 8.0 : 0.0); }");
    assert_linear(draw("ramp", ""), 4, 4, 0.5, 0.5, 0.5);
    assert_linear(draw("ramp", ""), 0, 4, 0, 0, 3 / 8.0);
    veneer_scene *scene =
        load_plane("ramp", "'stops': [0, '#ff0000', [0, 1, 0]], 'gains': [0, 0, 1, 0.5, 0.25]", "");
    const image *picture = capture_small(scene, 0);
    assert_linear(picture, 0, 4, 0, 0, 3 / 8.0);
    assert_linear(picture, 2, 4, 0.5, 0, 0);
    assert_linear(picture, 4, 4, 0, 0.25, 0);
    assert_linear(picture, 6, 4, 0, 0, 0);
    veneer_error error;
    assert_ok(veneer_set_param(scene, "ramp", "stops", (float[]){0, 0, 0, 0, 1, 1}, 6, &error),
              error);
    assert_linear(capture_small(scene, 0), 2, 4, 0, 0.5, 0.5);
    assert_contains(plane_refusal("ramp", "'stops': [[0], 0, 0, 0, 0]"),
                    "at most 4 items, found 5");
    assert_contains(plane_refusal("ramp", "'gains': [0, 2]"), "item 1: expected 0 to 1, found 2");
}

TEST(a_colour_can_have_alpha) {
    write_glsl("film", "uniform vec4 tint; // color\nvec3 shade(Surface s) { return tint.rba; }");
    assert_linear(draw("film", "'tint': '#ff008033'"), 4, 4, 1, 0.2159, 0.2);
    assert_linear(draw("film", "'tint': [0.5, 0, 0.25]"), 4, 4, 0.5, 0.25, 1);
    assert_linear(draw("film", "'tint': [0.5, 0, 0, 0.75]"), 4, 4, 0.5, 0, 0.75);
}

TEST(each_kind_of_sampler_takes_its_slices_from_files) {
    write_cells("one.png", 1, 1);
    write_cells("row.png", 6, 1);
    write_cells("column.png", 1, 3);
    write_cells("cross.png", 4, 3);
    const struct {
        const char *type, *at, *value;
        double cell, green;
    } cases[] = {
        {"sampler2D", "vec2(0.75, 0.75)", "'row.png'", 4, 1},
        {"sampler2DArray", "vec3(0.5, 0.25, 2)", "'column.png'", 2, 0},
        {"sampler2DArray", "vec3(0.5, 0.9, 1)", "['column.png', 'column.png']", 0, 0.9},
        {"sampler2DArray", "vec3(0.25, 0.75, 1)", "['one.png', 'row.png']", 1, 1},
        {"sampler3D", "vec3(0.5, 0.75, 0.5)", "'row.png'", 2.5, 1},
        {"sampler3D", "vec3(0.5, 0.75, 0)", "{'file': 'row.png', 'wrap': 'clamp'}", 0, 1},
        {"samplerCube", "vec3(-1, 0.5, 0)", "'row.png'", 1, 1},
        {"samplerCube", "vec3(0, -0.5, 1)", "'cross.png'", 5, 0},
        {"samplerCube", "vec3(0, -1, 0)", "'cross.png'", 9, 0.5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_glsl(cases[i].type,
                   format("uniform %s map; // data default(0.5, 0, 0)\n"
                          "uniform vec3 at;\nuniform Texture other;\n"
                          "vec3 shade(Surface s) { return textureLod(map, %s, 0.0).rgb\n"
                          "  + vec3(0, 0, vn_sample_lod(other, vec2(0.75), 0.0).g); }",
                          cases[i].type, cases[i].at));
        assert_linear(draw(cases[i].type, format("'other': 'one.png', 'map': %s", cases[i].value)),
                      4, 4, cases[i].cell / 15, cases[i].green, 1);
    }
    assert_linear(draw("samplerCube", ""), 4, 4, 0.5, 0, 1);
    assert_contains(plane_refusal("samplerCube", "'map': 'column.png'"),
                    "column.png: it is 2x6; a cube is");
}

TEST(callbacks_make_and_update_textures) {
    build_plugin(
        "maker",
        "static bool create(const veneer_host *h, veneer_material *m, void **s) {\n"
        "  h->set_texture(m, 0, &(veneer_texels){sizeof(veneer_texels), .depth = 2, .channels = "
        "1,\n"
        "    .bytes = (uint8_t[]){0, 102}});\n"
        "  h->set_texture(m, 1, &(veneer_texels){sizeof(veneer_texels), .depth = 6, .channels = "
        "3,\n"
        "    .flags = VENEER_TEXELS_SRGB, .bytes = (uint8_t[18]){[13] = 188}}); return true; }\n"
        "static void bind(const veneer_host *h, veneer_material *m, void *s) {\n"
        "  float t = (float)h->time(m), rows[] = {0, t, 1};\n"
        "  h->set_texture(m, 2, &(veneer_texels){sizeof(veneer_texels), .height = t > 0.7f ? 3 : "
        "2,\n"
        "    .channels = 1, .flags = VENEER_TEXELS_NEAREST, .floats = rows});\n"
        "  if (t > 1) h->set_uniform(m, 2, rows, 1); }\n"
        "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {VENEER_PLUGIN_HEADER,\n"
        "  .fragment = VENEER_NEEDS_MINOR(1) `uniform sampler3D a; uniform samplerCube b;`\n"
        "    `uniform sampler2D c; vec3 shade(Surface s) { return vec3(texture(a, vec3(0.5)).r,`\n"
        "    `texture(b, vec3(0, 0, 1)).g, texture(c, s.uv).r); }`,\n"
        "  .uniforms = (const char *const[]){`a`, `b`, `c`, NULL}, .create = create, .bind = "
        "bind};");
    veneer_scene *scene = load_plane("maker", "", "");
    assert_linear(capture_small(scene, 0.25), 4, 7, 0.2, 0.503, 0);
    assert_linear(capture_small(scene, 0.5), 4, 0, 0.2, 0.503, 0.5);
    assert_linear(capture_small(scene, 0.75), 4, 0, 0.2, 0.503, 1);
    veneer_error error;
    assert_false(veneer_capture(scene, &(veneer_frame){8, 8, .time = 2}, NULL, &error));
    assert_contains(error.message, "\"c\" is a sampler2D, which takes `set_texture`");
}

TEST(a_texture_that_needs_no_uvs_can_repeat_or_clamp) {
    write_cells("row.png", 6, 1);
    write_text("bare.obj", "v -1 -1 0\nv 3 -1 0\nv -1 3 0\nf 1 2 3\n");
    const char *hints[] = {"no_uvs", "lookup"};
    for (int i = 0; i < 2; i++) {
        write_glsl(
            hints[i],
            format(
                "uniform Texture map; // data %s\n"
                "vec3 shade(Surface s) { return vn_sample_lod(map, vec2(1.25, 0.25), 0.0).rgb; }",
                hints[i]));
        veneer_scene *scene =
            stage_load("{" FLAT_VIEW ", 'nodes': [{'mesh': 'bare.obj', 'material':"
                       " {'plugin': '%s', 'params': {'map': 'row.png'}}}]}",
                       hints[i]);
        assert_linear(capture_small(scene, 0), 4, 4, (i ? 5 : 1) / 15.0, 0, 0);
    }
}

TEST(a_vertex_knows_its_number_and_a_pixel_its_place_in_the_triangle) {
    write_text("half.obj", "v -1 -1 0\nv 1 -1 0\nv -1 1 0\nf 1 2 3\n");
    write_glsl("weights",
               "varying float number;\n"
               "void vertex(inout Vertex v) { number = float(vn_vertex_index()); }\n"
               "vec3 shade(Surface s) { return vec3(vn_barycentric().yz, number / 2.0); }");
    /* The cube comes first in the buffers, and is out of sight. */
    veneer_scene *scene =
        stage_load("{" FLAT_VIEW ", 'nodes': [{'material': 'weights', 'children': ["
                   "{'mesh': 'cube', 'translation': [9, 0, 0]}, {'mesh': 'half.obj'}]}]}");
    assert_linear(capture_small(scene, 0), 1, 5, 1.5 / 8, 2.5 / 8, (1.5 + 2 * 2.5) / 16);
}

TEST(a_cubes_corners_share_a_smooth_normal) {
    write_glsl("puffed", "varying vec3 along;\n"
                         "void vertex(inout Vertex v) { along = vn_smooth_normal(v); }\n"
                         "vec3 shade(Surface s) { return abs(along); }");
    veneer_scene *scene =
        stage_load("{" FLAT_VIEW ", 'nodes': [{'mesh': 'cube', 'material': 'puffed'}]}");
    assert_linear(capture_small(scene, 0), 0, 2, 0.875 / sqrt(3), 0.375 / sqrt(3), 1 / sqrt(3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_take_lists_of_any_length_up_to_their_own),
        cmocka_unit_test(a_colour_can_have_alpha),
        cmocka_unit_test(each_kind_of_sampler_takes_its_slices_from_files),
        cmocka_unit_test(callbacks_make_and_update_textures),
        cmocka_unit_test(a_texture_that_needs_no_uvs_can_repeat_or_clamp),
        cmocka_unit_test(a_vertex_knows_its_number_and_a_pixel_its_place_in_the_triangle),
        cmocka_unit_test(a_cubes_corners_share_a_smooth_normal),
    };
    return RUN_STAGED_TESTS(tests);
}
