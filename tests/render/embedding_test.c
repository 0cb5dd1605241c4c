/* veneer.h on a context that its caller also uses. */
#include "stage.h"

#include <glad/gl.h>
#include <string.h>
#include <veneer/headless.h>

#define PAINTED                                                                                    \
    "{" FACING_CAMERA ", 'lights': [], 'ambient': 1, 'materials': {'paint': {'plugin':"            \
    " 'normal_object', 'params': {'color': [0.2, 0.4, 0.6]}}}, 'nodes': [{'name': 'top',"          \
    " 'mesh': 'plane', 'material': 'paint', 'translation': [0, 1, 0]}]}"

static const veneer_frame small = {8, 8, .samples = 1};

static GLint integer(GLenum name) {
    GLint values[4];
    glGetIntegerv(name, values);
    return values[0];
}

TEST(drawing_ignores_and_restores_the_callers_state) {
    veneer_scene *scene = stage_load(PAINTED);
    gladLoadGL(veneer_headless_gl_function);
    GLuint texture, framebuffer;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, 8, 8);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_DST_COLOR);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glColorMask(GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    glViewport(3, 2, 1, 1);

    veneer_error error;
    assert_ok(veneer_draw(scene, &(veneer_frame){.width = 8, .height = 8}, framebuffer, &error),
              error);
    const uint8_t tag[] = {255, 0, 0, 255, 0, 0, 0, 0}; /* red above clear */
    assert_ok(veneer_draw_overlay(stage_renderer(),
                                  &(veneer_overlay){tag, 1, 2, .left = 2, .bottom = 5}, framebuffer,
                                  &error),
              error);
    assert_true(glIsEnabled(GL_SCISSOR_TEST) && glIsEnabled(GL_BLEND));
    assert_false(glIsEnabled(GL_DEPTH_TEST) || glIsEnabled(GL_FRAMEBUFFER_SRGB));
    assert_int_equal(integer(GL_BLEND_DST_RGB), GL_DST_COLOR);
    assert_int_equal(integer(GL_POLYGON_MODE), GL_LINE);
    assert_int_equal(integer(GL_COLOR_WRITEMASK), GL_FALSE);
    assert_int_equal(integer(GL_VIEWPORT), 3);
    assert_int_equal(integer(GL_DEPTH_FUNC), GL_LESS);
    assert_int_equal(integer(GL_CLIP_DEPTH_MODE), GL_NEGATIVE_ONE_TO_ONE);
    assert_int_equal(integer(GL_DRAW_FRAMEBUFFER_BINDING) + integer(GL_CURRENT_PROGRAM), 0);

    uint8_t pixels[8 * 8 * 4];
    glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof pixels, pixels);
    const image bottom_first = {8, 8, 4, IMAGE_U8, pixels};
    check_pixel(&bottom_first, 2, 5, (vec){0.2, 0.4, 0.6}, 1);
    check_pixel(&bottom_first, 2, 6, (vec){1, 0, 0}, 0.01);
    check_pixel(&bottom_first, 5, 1, (vec){0, 0, 0}, 0.01);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(1, &texture);
    veneer_unload(scene);
}

TEST(parameters_change_the_next_frame) {
    veneer_scene *scene = stage_load(PAINTED);
    stage_capture(scene, small);
    veneer_error error;
    assert_ok(veneer_set_param(scene, "paint", "color", (float[]){1, 0.5f, 0}, 3, &error), error);
    check_pixel(stage_capture(scene, small), 4, 1, (vec){1, 0.5, 0}, 1);
    write_plain_map("grey.png", IMAGE_U8, (float[]){188 / 255.f, 188 / 255.f, 188 / 255.f, 1});
    assert_ok(veneer_set_param_text(scene, "paint", "diffuse", "grey.png", &error), error);
    assert_ok(veneer_set_param_text(scene, "paint", "color", "#00ffff", &error), error);
    check_pixel(stage_capture(scene, small), 4, 1, (vec){0, 0.5029, 0.5029}, 1);
    assert_string_equal(veneer_describe_param(scene, 0, 0).value, "grey.png");
    veneer_unload(scene);
}

TEST(a_refused_value_leaves_the_material_as_it_was) {
    veneer_scene *scene = stage_load(PAINTED);
    veneer_error error;
    assert_false(veneer_set_param(scene, "pain", "color", (float[]){1}, 1, &error));
    assert_contains(error.message, "no object has the material \"pain\"; did you mean \"paint\"?");
    assert_false(veneer_set_param(scene, "paint", "color", (float[]){1, 1}, 2, &error));
    assert_contains(error.message, "paint.color: expected a colour");
    assert_false(veneer_set_param(scene, "paint", "shininess", (float[]){NAN}, 1, &error));
    assert_contains(error.message, "expected a finite number");
    assert_false(veneer_set_param_text(scene, "paint", "axes", "+r+r+b", &error));
    assert_contains(error.message, "expected r, g and b once each");
    assert_false(veneer_set_param_text(scene, "paint", "diffuse", "gone.png", &error));
    assert_contains(error.message, "gone.png: cannot open");
    check_pixel(stage_capture(scene, small), 4, 1, (vec){0.2, 0.4, 0.6}, 1);
    veneer_unload(scene);
}

TEST(picking_counts_from_the_top_left) {
    veneer_scene *scene = stage_load(PAINTED);
    veneer_error error;
    uint32_t found;
    assert_ok(veneer_pick(scene, &small, 1, 3, &found, &error), error);
    assert_string_equal(veneer_describe_object(scene, found).name, "top");
    assert_ok(veneer_pick(scene, &small, 1, 4, &found, &error), error);
    assert_int_equal(found, VENEER_NONE);
    assert_ok(veneer_pick(scene, &small, 8, -1, &found, &error), error);
    assert_int_equal(found, VENEER_NONE);
    veneer_unload(scene);
}

TEST(a_bad_frame_is_an_error) {
    veneer_scene *scene = stage_load(PAINTED);
    veneer_error error;
    assert_false(veneer_capture(scene, &(veneer_frame){0}, NULL, &error));
    assert_contains(error.message, "the frame is 0x0");
    assert_false(veneer_capture(
        scene, &(veneer_frame){4, 4, .camera = &(veneer_camera){.up[1] = 1}}, NULL, &error));
    assert_contains(error.message, "apart from its target");
    veneer_unload(scene);
}

TEST(light_rotation_turns_the_lights_and_maps_can_be_switched_off) {
    write_map("dome.png", 8, IMAGE_U16, dome_texel);
    veneer_scene *scene = stage_load(
        "{" FACING_CAMERA
        ", 'ambient': 0, 'lights': [{'type': 'directional', 'direction': [0, 0, -1]}], 'nodes':"
        " [{'mesh': 'plane', 'material': {'plugin': 'normal_tangent', 'params': {'normal': "
        "'dome.png', 'specular': 0}}}]}");
    veneer_frame frame = {8, 8,
                          .light_rotation = {0, 0.5f, 0, 0.8660254f}}; /* 60 degrees about Y */
    const image *picture = stage_capture(scene, frame);
    double lit = dot(dome_normal(pixel_place(picture, 5, 4)), (vec){0.8660254, 0, 0.5});
    check_pixel(picture, 5, 4, (vec){lit, lit, lit}, 1);
    frame.no_normal_maps = true;
    check_pixel(stage_capture(scene, frame), 5, 4, (vec){0.5, 0.5, 0.5}, 1);
    veneer_unload(scene);
}

/* It shows how often `bind` has run for its material, the camera's height and the time. */
static const char counter[] =
    "#include <stdlib.h>\n"
    "static bool create(const veneer_host *h, veneer_material *m, void **s) { return (*s = "
    "calloc(1, 4)); }\n"
    "static void bind(const veneer_host *h, veneer_material *m, void *s) {\n"
    "    float seen[] = {++*(int *)s / 10.f, h->view(m)->position[2] / 10, h->time(m)};\n"
    "    h->set_uniform(m, 0, seen, 3);\n}\n"
    "static void destroy(const veneer_host *h, veneer_material *m, void *s) { free(s); }\n"
    "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {VENEER_PLUGIN_HEADER, .name = "
    "`counter`,"
    " .fragment = `uniform float seen[3]; vec3 shade(Surface s) { return vec3(seen[0], seen[1], "
    "seen[2]) + s.data.xyz; }`,"
    " .uniforms = (const char *const[]){`seen`, 0}, .create = create, .bind = bind, .destroy = "
    "destroy};";

TEST(bind_runs_once_a_material_a_frame_and_data_varies_by_object) {
    build_plugin("counter", counter);
    veneer_scene *scene =
        stage_load("{" FACING_CAMERA ", 'nodes': [{'material': 'counter', 'children': [{'mesh': "
                   "'plane', 'translation': [-1, 0, 0]},"
                   " {'mesh': 'cube', 'scale': [-1, 1, 1], 'translation': [1, 0, 0], 'data': [0, "
                   "0, 0.5, 0]}]}]}");
    for (int i = 1; i <= 3; i++) {
        const image *picture = stage_capture(scene, (veneer_frame){8, 8, .time = 0.25});
        check_pixel(picture, 1, 4, (vec){i / 10.0, 0.5, 0.25}, 1);
        check_pixel(picture, 6, 4, (vec){i / 10.0, 0.5, 0.75}, 1);
    }
    assert_true(veneer_describe_scene(scene).animated);
    veneer_unload(scene);
}

TEST(the_nodes_transform_reaches_both_stages_both_ways) {
    build_plugin("local", "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = "
                          "{VENEER_PLUGIN_HEADER, .name = `local`,"
                          " .vertex = `out vec3 eye; void vertex(inout Vertex v) { eye = "
                          "(vn_local_from_world() * vec4(vn_camera_position(), 1)).xyz; }`,"
                          " .fragment = `in vec3 eye; vec3 shade(Surface s) { vec4 p = "
                          "vn_local_from_world() * vec4(s.position, 1);"
                          " return vec3(p.xy * 0.5 + 0.5, eye.z / 20) + abs(vn_world_from_local() "
                          "* p - vec4(s.position, 1)).xyz; }`};");
    veneer_scene *scene =
        stage_load("{" FACING_CAMERA ", 'nodes': [{'mesh': 'plane', 'material': 'local',"
                   " 'translation': [0.5, 0, 1], 'rotation': [0, 0, 90], 'scale': [2, -4, 0.5]}]}");
    /* Pixel 1, 1 is at (-0.625, 0.625): back through the translation, the turn and the scale. */
    check_pixel(stage_capture(scene, small), 1, 1,
                (vec){0.625 / 2 * 0.5 + 0.5, 1.125 / -4 * 0.5 + 0.5, 8 / 20.0}, 1);
    assert_false(veneer_describe_scene(scene).animated);
    veneer_unload(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_ignores_and_restores_the_callers_state),
        cmocka_unit_test(parameters_change_the_next_frame),
        cmocka_unit_test(a_refused_value_leaves_the_material_as_it_was),
        cmocka_unit_test(picking_counts_from_the_top_left),
        cmocka_unit_test(a_bad_frame_is_an_error),
        cmocka_unit_test(light_rotation_turns_the_lights_and_maps_can_be_switched_off),
        cmocka_unit_test(bind_runs_once_a_material_a_frame_and_data_varies_by_object),
        cmocka_unit_test(the_nodes_transform_reaches_both_stages_both_ways),
    };
    return RUN_STAGED_TESTS(tests);
}
