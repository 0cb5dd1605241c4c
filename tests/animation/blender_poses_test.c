/* Models in motion are drawn where Blender has them. See blender_poses.txt. */
#include "rigs.h"

#include <string.h>

/* Of the view's height, which is the model's diagonal: a fiftieth of a pixel. */
static const double TOLERANCE = 3e-4;

static const char *path_of(const char *file) {
    const char *rest = strchr(file, '/') + 1;
    return strncmp(file, "shared", 6) == 0 ? shared_data(rest)
           : strncmp(file, "own", 3) == 0  ? format(SOURCE_DIR "/tests/animation/%s", rest)
                                           : test_model(rest);
}

/* Returns the largest error. */
static double check_pose(veneer_scene *scene, char *numbers) {
    double time = strtod(numbers, &numbers);
    veneer_camera camera = {0};
    for (int i = 0; i < 3; i++)
        camera.target[i] = strtof(numbers, &numbers);
    float height = camera.ortho_height = strtof(numbers, &numbers);
    for (int i = 0; i < 3; i++)
        camera.position[i] = camera.target[i] + 9 * height * (const float[]){0.5f, 0.35f, 0.8f}[i];
    const image *depths =
        stage_capture(scene, (veneer_frame){SIDE, SIDE, .camera = &camera,
                                            .channel = VENEER_CHANNEL_DEPTH, .time = time});
    double worst = 0;
    long count = strtol(numbers, &numbers, 10);
    assert_in_range(count, 10, 100);
    while (count--) {
        int x = (int)strtol(numbers, &numbers, 10), y = (int)strtol(numbers, &numbers, 10);
        double off = height_at(scene, &camera, depths, x, y) / height - strtod(numbers, &numbers);
        worst = isnan(off) ? INFINITY : fmax(worst, fabs(off));
    }
    return worst;
}

static void check_file(const char *file, int pose_count) {
    veneer_scene *scene = stage_model(path_of(file), ",'material':'diffuse'");
    char *lines = (char *)read_text(SOURCE_DIR "/tests/animation/blender_poses.txt");
    double worst = 0;
    for (char *line; (line = strsep(&lines, "\n"));) {
        if (strcmp(strsep(&line, " "), file) != 0)
            continue;
        const char *clip = strsep(&line, " ");
        veneer_error error;
        assert_ok(
            veneer_set_animation(
                scene, 0, *clip == '-' ? VENEER_NONE : (uint32_t)strtol(clip, NULL, 10), 0, &error),
            error);
        double off = check_pose(scene, line);
        if (off > TOLERANCE)
            stop_test("%s, clip %s at %.8s: off by %g of its size", file, clip, line, off);
        worst = fmax(worst, off);
        pose_count--;
    }
    print_message("%s: within %.1e of its size\n", file, worst);
    assert_int_equal(pose_count, 0);
    veneer_unload(scene);
}

TEST(gltf_skins) {
    check_file("shared/fidelity/Fox/Fox.glb", 9);
    check_file("shared/animated/RiggedSimple/RiggedSimple.glb", 3);
}

TEST(gltf_morph_targets) {
    check_file("shared/animated/AnimatedMorphCube/AnimatedMorphCube.glb", 3);
    check_file("shared/animated/MorphStressTest/MorphStressTest.glb", 9);
}

TEST(gltf_node_tracks) {
    check_file("shared/animated/InterpolationTest/InterpolationTest.glb", 18);
}

TEST(fbx_in_its_files_pose_and_in_a_clip_with_a_blend_shape) {
    check_file("own/arm.fbx", 4);
}

TEST(fbx_of_other_authors) {
    check_file("assimp/FBX/huesitos.fbx", 3);
}

TEST(collada_in_its_files_pose_and_in_a_clip) {
    check_file("own/arm.dae", 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_skins),
        cmocka_unit_test(gltf_morph_targets),
        cmocka_unit_test(gltf_node_tracks),
        cmocka_unit_test(fbx_in_its_files_pose_and_in_a_clip_with_a_blend_shape),
        cmocka_unit_test(fbx_of_other_authors),
        cmocka_unit_test(collada_in_its_files_pose_and_in_a_clip),
    };
    return RUN_STAGED_TESTS(tests);
}
