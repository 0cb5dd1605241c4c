#include "stage.h"

TEST(setting_an_image_updates_whichever_face_of_a_cube_reads_it) {
    run_ok(
        "mkdir -p plugins; for face in 0 1 2 3 4 5; do convert -size 2x2 xc:black $face.png; done");
    write_text("plugins/sky.glsl",
               "uniform samplerCube map;\nuniform vec3 direction;\n"
               "vec3 shade(Surface s) { return texture(map, direction).rgb; }\n");
    static const char *const directions[] = {"1, 0, 0",  "-1, 0, 0", "0, 1, 0",
                                             "0, -1, 0", "0, 0, 1",  "0, 0, -1"};
    for (int face = 0; face < 6; face++) {
        veneer_scene *scene = stage_load(
            "{'camera': {'position': [0, 0, 3], 'ortho_height': 0.5}, 'nodes': [{'mesh': 'sphere', "
            "'material': {'plugin': 'sky', 'params': {'direction': [%s], 'map': ['0.png', '1.png', "
            "'2.png', '3.png', '4.png', '5.png']}}}]}",
            directions[face]);
        const uint8_t green[2 * 2][3] = {{0, 255, 0}, {0, 255, 0}, {0, 255, 0}, {0, 255, 0}};
        veneer_error error;
        assert_ok(veneer_set_image(scene, format("%d.png", face),
                                   &(veneer_image){2, 2, 3, VENEER_U8, green}, &error),
                  error);
        float texel[4];
        image_get(stage_capture(scene, (veneer_frame){.width = 8, .height = 8}), 4, 4, texel);
        assert_near(texel[1], 1, 0.005);
        veneer_unload(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(setting_an_image_updates_whichever_face_of_a_cube_reads_it)};
    return RUN_STAGED_TESTS(tests);
}
