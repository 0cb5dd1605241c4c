/* Tracks, and choosing clips. Formulas are written as in appendix C of the glTF specification. */
#include "rigs.h"

#include <string.h>

/* The sheet's node, "mover", with one clip whose keys are at 1 and 3 seconds. */
static const char *write_mover(const char *path, const char *kind, int values) {
    const char *sheet = add_sheet(true);
    int times = add_scalars(FLOATS(1, 3));
    return write_gltf("'nodes':[{'name':'mover','mesh':0,'translation':[0,0,0.5]}],"
                      "'meshes':[{'primitives':[{%s}}]}],'animations':[%s,%s]",
                      sheet, clip_json("Rig|Walk", 0, path, kind, times, values),
                      clip_json("0", 0, path, kind, times, values));
}

static const float *matrix_at(veneer_scene *scene, double time) {
    static float matrix[16];
    veneer_pose(scene, time);
    veneer_get_transform(scene, veneer_find_node(scene, "mover"), matrix);
    return matrix;
}

static const char *write_slide(const char *kind) {
    return write_mover("translation", kind, add_floats("VEC3", FLOATS(2, 0, 0, 6, 0, 0)));
}

TEST(linear_keys_blend_hold_before_the_first_and_loop) {
    veneer_scene *scene = stage_model(write_slide("LINEAR"), ",'animation':0");
    const double cases[][2] = {{0, 2}, {1, 2},   {1.5, 3},  {2.75, 5.5},
                               {3, 2}, {5.5, 5}, {-0.5, 5}, {3e9 + 2, 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(matrix_at(scene, cases[i][0])[12], cases[i][1], 1e-6);
    veneer_unload(scene);
}

TEST(step_keys_hold_until_the_next) {
    const char *sheet = add_sheet(true);
    int times = add_scalars(FLOATS(0, 1, 2));
    int values = add_floats("VEC3", FLOATS(1, 1, 1, 3, 1, 1, 9, 1, 1));
    write_gltf("'nodes':[{'name':'mover','mesh':0,'translation':[0,0,0.5]}],"
               "'meshes':[{'primitives':[{%s}}]}],'animations':[%s]",
               sheet, clip_json("", 0, "scale", "STEP", times, values));
    veneer_scene *scene = stage_model("model.gltf", ",'animation':0");
    assert_near(matrix_at(scene, 0.999)[0], 1, 0);
    assert_near(matrix_at(scene, 1)[0], 3, 0);
    assert_near(matrix_at(scene, 1.999)[0], 3, 0);
    assert_near(matrix_at(scene, 1)[14], 0.5, 0); /* what the clip leaves alone */
    veneer_unload(scene);
}

static double hermite(double t, double from, double out, double to, double in) {
    const double duration = 2;
    return (2 * t * t * t - 3 * t * t + 1) * from + duration * (t * t * t - 2 * t * t + t) * out +
           (-2 * t * t * t + 3 * t * t) * to + duration * (t * t * t - t * t) * in;
}

static double angle_at(veneer_scene *scene, double time) {
    const float *matrix = matrix_at(scene, time);
    assert_near(hypotf(matrix[0], matrix[1]), 1, 1e-6);
    return atan2f(matrix[1], matrix[0]);
}

TEST(cubic_keys_use_their_slopes_and_rotations_are_normalised) {
    int values = add_floats("VEC3", FLOATS(9, 0, 0, 2, 0, 0, 5, 0, 0, -3, 0, 0, 6, 0, 0, 9, 0, 0));
    veneer_scene *scene =
        stage_model(write_mover("translation", "CUBICSPLINE", values), ",'animation':0");
    for (int i = 0; i < 8; i++)
        assert_near(matrix_at(scene, 1 + i / 4.0)[12], hermite(i / 8.0, 2, 5, 6, -3), 1e-5);
    veneer_unload(scene);

    values = add_floats("VEC4", FLOATS(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, -0.5f, 0, 0,
                                       0.8f, 0.6f, 0, 0, 0, 0));
    scene = stage_model(write_mover("rotation", "CUBICSPLINE", values), ",'animation':0");
    for (int i = 0; i < 8; i++)
        assert_near(angle_at(scene, 1 + i / 4.0),
                    2 * atan2(hermite(i / 8.0, 0, 1, 0.8, 0), hermite(i / 8.0, 1, 0, 0.6, -0.5)),
                    1e-5);
    veneer_unload(scene);
}

TEST(rotations_turn_evenly_and_the_short_way) {
    /* 120 degrees about Z, negated, in normalised shorts. */
    int values = add_accessor(
        "'bufferView':%d,'componentType':5122,'normalized':true,'type':'VEC4','count':2",
        add_view(SHORTS(0, 0, 0, 32767, 0, 0, (uint16_t)-28377, (uint16_t)-16384), ""));
    veneer_scene *scene = stage_model(write_mover("rotation", "LINEAR", values), ",'animation':0");
    for (int i = 0; i < 8; i++)
        assert_near(angle_at(scene, 1 + i / 4.0), radians(15 * i), 1e-4);
    /* Between its keys, a corner of the sheet passes through each axis. */
    veneer_scene_info info = veneer_describe_scene(scene);
    assert_near(info.bounds[0][0], -sqrt(2), 1e-4);
    assert_near(info.bounds[1][1], sqrt(2), 1e-4);
    veneer_unload(scene);
}

TEST(bounds_and_framing_cover_the_clip_at_any_time) {
    write_slide("LINEAR");
    veneer_camera cameras[2];
    for (int i = 0; i < 2; i++) {
        veneer_scene *scene = stage_load("{'nodes':[{'mesh':'sphere'},"
                                         "{'mesh':'model.gltf','animation':'walk'}]}");
        veneer_pose(scene, 2.5 * i);
        cameras[i] = veneer_get_camera(scene, 1);
        assert_near(veneer_describe_scene(scene).bounds[1][0], 7, 1e-6);
        assert_near(veneer_describe_object(scene, 1).bounds[0][0], 1, 1e-6);
        veneer_unload(scene);
    }
    assert_memory_equal(&cameras[0], &cameras[1], sizeof *cameras);
}

TEST(clips_are_listed_chosen_offset_and_stopped) {
    veneer_scene *scene = stage_model(write_slide("LINEAR"), "");
    assert_int_equal(veneer_describe_node(scene, 0).clip_count, 2);
    assert_int_equal(veneer_describe_node(scene, 0).clip, VENEER_NONE);
    assert_string_equal(veneer_describe_clip(scene, 0, 0).name, "Rig|Walk");
    assert_near(veneer_describe_clip(scene, 0, 0).duration, 3, 0);
    assert_near(veneer_describe_scene(scene).duration, 0, 0);

    veneer_error error;
    assert_ok(veneer_set_animation(scene, 0, 1, 0.5, &error), error);
    assert_int_equal(veneer_describe_node(scene, 0).clip, 1);
    assert_near(veneer_describe_scene(scene).duration, 3, 0);
    assert_near(matrix_at(scene, 1.5)[12], 4, 1e-6);
    stage_capture(scene, (veneer_frame){8, 8, .channel = VENEER_CHANNEL_DEPTH});
    assert_true(veneer_describe_scene(scene).animated);

    assert_false(veneer_set_animation(scene, 0, 2, 0, &error));
    assert_contains(error.message,
                    "model.gltf: no animation \"2\"; it has 0 \"Rig|Walk\", 1 \"0\"");
    assert_false(veneer_set_animation(scene, 1, 0, 0, &error));
    assert_contains(error.message, "node 1 holds no model file");

    assert_ok(veneer_set_animation(scene, 0, VENEER_NONE, 0, &error), error);
    assert_floats(matrix_at(scene, 1.5) + 12, 0, 0, 0.5f);
    assert_near(veneer_describe_scene(scene).bounds[1][0], 1, 0);
    stage_capture(scene, (veneer_frame){8, 8, .channel = VENEER_CHANNEL_DEPTH});
    assert_false(veneer_describe_scene(scene).animated);
    veneer_unload(scene);
}

TEST(a_name_comes_before_a_number_but_a_scenes_number_is_one) {
    write_slide("LINEAR");
    veneer_scene *scene = stage_load("{'nodes':[{'mesh':'model.gltf','animation':'0'},"
                                     "{'name':'b','mesh':'model.gltf','animation':0}]}");
    assert_int_equal(veneer_describe_node(scene, 0).clip, 1);
    assert_int_equal(veneer_describe_node(scene, veneer_find_node(scene, "b")).clip, 0);
    veneer_unload(scene);

    veneer_error error;
    scene = veneer_load(stage_renderer(),
                        &(veneer_scene_desc){.path = "model.gltf", .autoplay = true}, &error);
    assert_ok(scene, error);
    assert_int_equal(veneer_describe_node(scene, 0).clip, 0);
    veneer_unload(scene);
}

TEST(nodes_may_be_attached_and_removed_while_clips_play) {
    write_slide("LINEAR");
    veneer_scene *scene = stage_load("{'nodes':[{'mesh':'model.gltf','animation':0},"
                                     "{'mesh':'model.gltf','animation':0},"
                                     "{'mesh':'model.gltf','animation':0}]}");
    veneer_error error;
    assert_ok(veneer_add_node(scene, 5, &(veneer_node_desc){.mesh = "cube"}, &error) == 6, error);
    veneer_remove_node(scene, 0);
    veneer_remove_node(scene, 3);
    veneer_pose(scene, 2);
    assert_near(veneer_describe_object(scene, 3).bounds[0][0], 3, 1e-6);
    veneer_remove_node(scene, 4);
    veneer_remove_node(scene, 2);
    assert_near(veneer_describe_scene(scene).duration, 0, 0);
    veneer_unload(scene);
}

TEST(a_clip_that_is_not_there_is_named_with_those_that_are) {
    write_slide("LINEAR");
    write_json("scene.json", "{'nodes':[{'mesh':'model.gltf',\n'animation':'Run'}]}");
    outcome result = run("veneer check scene.json");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "scene.json:2:");
    assert_contains(result.err, "model.gltf: no animation \"Run\"; it has 0 \"Rig|Walk\", 1 \"0\"");
    assert_contains(run("veneer render sphere --animation 0 -o a.png").err,
                    "no animation \"0\"; it has none");
    write_json("scene.json", "{'nodes':[{'animation':0}]}");
    assert_contains(run("veneer check scene.json").err, "no \"mesh\" whose animation");
}

static void check_fault(const char *path, const char *fault) {
    assert_contains(warnings_of(load(path)), "animations[0] is faulty, and cannot be played");
    veneer_error error;
    assert_null(veneer_load(stage_renderer(),
                            &(veneer_scene_desc){.path = path, .animation = "walk"}, &error));
    assert_contains(error.message, "model.gltf:");
    assert_contains(error.message, fault);
}

TEST(a_faulty_clip_fails_only_when_it_is_played) {
    check_fault(write_slide("CUBICSPLINE"), "its output has 6 numbers, but its 2 keys need 18");
    check_fault(write_slide("BEZIER"), "interpolation is \"BEZIER\"; expected LINEAR");
    check_fault(write_mover("scale", "STEP", add_floats("VEC3", FLOATS(1, 1, 1, NAN, 1, 1))),
                "key 1 is not a finite number");
    check_fault(write_mover("rotation", "STEP", add_floats("VEC3", FLOATS(1, 1, 1, 1, 1, 1))),
                "expected an accessor of type VEC4, found VEC3");
}

TEST(the_command_line_plays_a_clip_at_a_time) {
    const char *fox = shared_data("fidelity/Fox/Fox.glb");
    const char *usual = format("'%s' --size 48x48 --channel depth --animation", fox);
    image start = render("%s Run", usual), later = render("%s run --time 0.5", usual);
    image by_number = render("%s 2 --time 0.5", usual);
    assert_true(largest_difference(&start, &later) > 100);
    assert_near(largest_difference(&later, &by_number), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_keys_blend_hold_before_the_first_and_loop),
        cmocka_unit_test(step_keys_hold_until_the_next),
        cmocka_unit_test(cubic_keys_use_their_slopes_and_rotations_are_normalised),
        cmocka_unit_test(rotations_turn_evenly_and_the_short_way),
        cmocka_unit_test(bounds_and_framing_cover_the_clip_at_any_time),
        cmocka_unit_test(clips_are_listed_chosen_offset_and_stopped),
        cmocka_unit_test(a_name_comes_before_a_number_but_a_scenes_number_is_one),
        cmocka_unit_test(nodes_may_be_attached_and_removed_while_clips_play),
        cmocka_unit_test(a_clip_that_is_not_there_is_named_with_those_that_are),
        cmocka_unit_test(a_faulty_clip_fails_only_when_it_is_played),
        cmocka_unit_test(the_command_line_plays_a_clip_at_a_time),
    };
    return RUN_STAGED_TESTS(tests);
}
