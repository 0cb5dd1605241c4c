/* Skins and morph targets on the GPU: tangent frames, and all that follows the surface. */
#include "rigs.h"

#include "base/text.h"

/* The sheet, whose top edge follows a joint that turns about X. Node 2 holds the rest. */
static const char *write_hinge(bool with_normals, const char *root_members) {
    const char *sheet = add_sheet(with_normals);
    int joints = add_accessor("'bufferView':%d,'componentType':5121,'type':'VEC4','count':6",
                              add_view((const uint8_t[24]){[16] = 1, [20] = 1}, 24, ""));
    const float ones[24] = {[0] = 1, [4] = 1, [8] = 1, [12] = 1, [16] = 1, [20] = 1};
    int weights = add_floats("VEC4", ones, sizeof ones);
    return write_gltf("'nodes':[{'mesh':0,'skin':0},{'name':'hinge'},{'children':[1]%s}],"
                      "'skins':[{'joints':[2,1]}],'animations':[%s],"
                      "'meshes':[{'primitives':[{%s,'JOINTS_0':%d,'WEIGHTS_0':%d}}]}]",
                      root_members, turning_clip((vec){1, 0, 0}), sheet, joints, weights);
}

/* At the pixel that holds X, Y. */
static vec direction_at(veneer_scene *scene, veneer_channel channel, double time, double x,
                        double y) {
    const image *picture =
        stage_capture(scene, (veneer_frame){SIDE, SIDE, .channel = channel, .time = time});
    int column = (int)((2 + x) * SIDE / 4), row = (int)((2 - y) * SIDE / 4);
    assert_true(is_drawn(picture, column, row));
    return normal_at(picture, column, row);
}

/* The centre of a pixel. */
static const double UP = 0.53125;

TEST(a_mesh_with_no_normals_has_its_bent_faces_own) {
    veneer_scene *scene = stage_model(write_hinge(false, ""), ",'animation':0");
    assert_near(z_at(scene, 0.5, 0, UP), UP, 1e-3);
    vec bent = direction_at(scene, VENEER_CHANNEL_NORMAL, 0.5, 0, 0.1);
    assert_near(degrees_between(bent, (vec){0, -1, 1}), 0, 0.02);
    vec still = direction_at(scene, VENEER_CHANNEL_NORMAL, 0.5, 0, -0.1);
    assert_near(degrees_between(still, (vec){0, 0, 1}), 0, 0.02);
    veneer_unload(scene);
}

TEST(a_mirrored_skeleton_draws_as_it_does_with_no_clip) {
    for (int with_normals = 0; with_normals < 2; with_normals++) {
        write_hinge(with_normals, ",'scale':[-1,1,1]");
        const char *members[] = {"", ",'animation':0"};
        for (size_t i = 0; i < COUNT_OF(members); i++) {
            veneer_scene *scene = stage_model("model.gltf", members[i]);
            vec normal = direction_at(scene, VENEER_CHANNEL_NORMAL, 0, 0, UP);
            vec tangent = direction_at(scene, VENEER_CHANNEL_TANGENT, 0, 0, UP);
            assert_near(degrees_between(normal, (vec){0, 0, 1}), 0, 0.02);
            assert_near(degrees_between(tangent, (vec){-1, 0, 0}), 0, 0.02);
            const image *sides = stage_capture(
                scene, (veneer_frame){SIDE, SIDE, .channel = VENEER_CHANNEL_HANDEDNESS});
            vec side = bytes_at(sides, SIDE / 2, SIDE / 2);
            assert_true(side.x > side.y);
            veneer_unload(scene);
        }
    }
}

TEST(a_vertex_step_picking_and_the_guides_see_the_bent_surface) {
    run_ok("mkdir -p plugins");
    write_text("plugins/halved.glsl", "void vertex(inout Vertex v) { v.position.z *= 0.5; }\n"
                                      "vec3 shade(Surface s) { return vec3(1); }\n");
    veneer_scene *scene = stage_model(write_hinge(true, ""), ",'animation':0,'material':'halved'");
    assert_near(z_at(scene, 0.5, 0, UP), UP / 2, 1e-3);
    veneer_unload(scene);

    scene = stage_model("model.gltf", ",'animation':0,'material':'diffuse'");
    for (int late = 0; late < 2; late++) {
        /* The top edge comes down from Y = 1 to 0.16. */
        veneer_frame frame = {SIDE, SIDE, .samples = 1, .time = 0.9 * late, .transparent = true};
        uint32_t found;
        veneer_error error;
        assert_ok(veneer_pick(scene, &frame, SIDE / 2, SIDE * 5 / 16, &found, &error), error);
        assert_int_equal(found, late ? VENEER_NONE : 0);
        frame.tangent_frames = frame.wireframe = true;
        const image *picture = stage_capture(scene, frame);
        int drawn = 0;
        for (int i = 0; i < SIDE * SIDE * 5 / 16; i++)
            drawn += is_drawn(picture, i % SIDE, i / SIDE);
        assert_int_equal(drawn > 0, !late);
    }
    veneer_unload(scene);
}

TEST(shadows_follow_the_pose_from_frame_to_frame) {
    write_hinge(true, "");
    veneer_scene *scene = stage_load(
        "{'camera':{'position':[0,0,9],'ortho_height':4},'shadows':true,'ambient':0,"
        "'lights':[{'type':'directional','direction':[1,0,-1]}],'nodes':["
        "{'mesh':'model.gltf','animation':0,'material':'diffuse','translation':[-1,0,0]},"
        "{'mesh':'plane','material':'diffuse','scale':2,'translation':[0,0,-1]}]}");
    /* At first, the sheet's top half shades the wall at (0.5, 0.75). */
    for (int i = 0; i < 3; i++) {
        const image *picture =
            stage_capture(scene, (veneer_frame){SIDE, SIDE, .time = i % 2 * 0.9});
        double red = bytes_at(picture, SIDE * 5 / 8, SIDE * 5 / 16).x;
        assert_true(i % 2 ? red > 100 : red < 20);
    }
    veneer_unload(scene);
}

TEST(a_joint_that_the_caller_moves_takes_the_skin_along) {
    veneer_scene *scene =
        stage_model(write_hinge(true, ",'name':'root'"), ",'animation':0,'material':'diffuse'");
    assert_true(isnan(z_at(scene, 0.5, 1.5, UP)));
    veneer_set_transform(scene, veneer_find_node(scene, "root"),
                         (const float[16]){[0] = 1, [5] = 1, [10] = 1, [12] = 1});
    assert_near(z_at(scene, 0.5, 1.5, UP), UP, 1e-3);
    veneer_error error;
    assert_ok(veneer_set_material(scene, 0, "toon", &error), error);
    assert_near(z_at(scene, 0.5, 1.5, UP), UP, 1e-3);
    veneer_unload(scene);
}

TEST(a_part_that_outlives_its_model_is_in_its_bind_pose) {
    write_hinge(true, "");
    veneer_scene *scene = stage_load("{'camera':{'position':[0,0,9],'ortho_height':4},'nodes':["
                                     "{'mesh':'model.gltf','animation':0},"
                                     "{'mesh':'model.gltf','animation':0,'translation':[9,0,0]}]}");
    veneer_error error;
    assert_ok(veneer_set_parent(scene, veneer_describe_object(scene, 0).node, VENEER_NONE, &error),
              error);
    veneer_remove_node(scene, 0);
    assert_near(z_at(scene, 0.5, 0, UP), 0, 1e-3);
    veneer_unload(scene);
}

TEST(eight_joints_hold_a_vertex_and_the_weakest_of_more_are_dropped) {
    const char *sheet = add_sheet(true), *sets = "", *nodes = "";
    for (int set = 0; set < 3; set++) {
        float joints[4 * SHEET_VERTICES], weights[4 * SHEET_VERTICES];
        for (int i = 0; i < 4 * SHEET_VERTICES; i++) {
            joints[i] = (float)(4 * set + i % 4);
            weights[i] = joints[i] + 1;
        }
        int first = add_floats("VEC4", joints, sizeof joints);
        sets = format("%s,'JOINTS_%d':%d,'WEIGHTS_%d':%d", sets, set, first, set,
                      add_floats("VEC4", weights, sizeof weights));
    }
    double sum = 0, total = 0;
    for (int joint = 0; joint < 12; joint++) {
        nodes = format("%s,{'translation':[0,0,%g]}", nodes, joint * joint / 100.0);
        sum += joint < 4 ? 0 : (joint + 1) * joint * joint / 100.0;
        total += joint < 4 ? 0 : joint + 1;
    }
    write_gltf("'nodes':[{'mesh':0,'skin':0}%s],'skins':[{'joints':[1,2,3,4,5,6,7,8,9,10,11,12]}],"
               "'animations':[%s],'meshes':[{'primitives':[{%s%s}}]}]",
               nodes, turning_clip((vec){1, 0, 0}), sheet, sets);
    assert_contains(warnings_of(load("model.gltf")), "only the 8 strongest of its joints");
    veneer_scene *scene = stage_load("{'camera':{'position':[0,0,9],'ortho_height':4},'nodes':["
                                     "{'mesh':'model.gltf','animation':0},"
                                     "{'mesh':'plane','scale':0.1}]}");
    assert_near(z_at(scene, 0.5, 0, UP), sum / total, 1e-3);
    veneer_unload(scene);
}

static int add_alike(const char *type, const float value[4]) {
    float all[4 * SHEET_VERTICES];
    size_t width = (size_t)(type[3] - '0');
    for (size_t i = 0; i < width * SHEET_VERTICES; i++)
        all[i] = value[i % width];
    return add_floats(type, all, width * SHEET_VERTICES * sizeof *all);
}

/* The sheet's second morph target has these members, and its weight goes from 0 to 1 in a second.
 */
static veneer_scene *stage_morph(const char *attributes, const char *target) {
    const char *sheet = add_sheet(true);
    int times = add_scalars(FLOATS(0, 1)), weights = add_scalars(FLOATS(0, 0, 0, 1));
    write_gltf("'nodes':[{'mesh':0}],'animations':[%s],"
               "'meshes':[{'primitives':[{%s%s},'targets':[{'POSITION':%d},{%s}]}]}]",
               clip_json("", 0, "weights", "LINEAR", times, weights), sheet, attributes,
               add_alike("VEC3", (const float[4]){9, 9, 9}), target);
    return stage_model("model.gltf", ",'animation':0");
}

TEST(morph_targets_move_normals_and_tangents) {
    int tangents = add_alike("VEC4", (const float[4]){1, 0, 0, 1});
    int moves[] = {add_alike("VEC3", (const float[4]){0, 0, 1}),
                   add_alike("VEC3", (const float[4]){1, 0, 0}),
                   add_alike("VEC3", (const float[4]){0, 2, -1})};
    veneer_scene *scene =
        stage_morph(format(",'TANGENT':%d", tangents),
                    format("'POSITION':%d,'NORMAL':%d,'TANGENT':%d", moves[0], moves[1], moves[2]));
    assert_near(z_at(scene, 0.25, 0, 0), 0.25, 1e-4);
    vec normal = direction_at(scene, VENEER_CHANNEL_NORMAL, 0.25, 0, 0);
    vec tangent = direction_at(scene, VENEER_CHANNEL_TANGENT, 0.25, 0, 0);
    assert_near(degrees_between(normal, (vec){0.25, 0, 1}), 0, 0.02);
    assert_near(degrees_between(tangent, (vec){1, 0.5, -0.25}), 0, 0.02);
    veneer_unload(scene);
}

TEST(generated_tangents_follow_a_morph_target) {
    /* It shears the sheet, so that U runs along (1, 1, 0). */
    int shear = add_floats("VEC3", FLOATS(0, -1, 0, 0, 1, 0, 0, -1, 0, 0, 1, 0, 0, -1, 0, 0, 1, 0));
    veneer_scene *scene = stage_morph("", format("'POSITION':%d", shear));
    vec tangent = direction_at(scene, VENEER_CHANNEL_TANGENT, 0.9999, 0, 0);
    assert_near(degrees_between(tangent, (vec){1, 1, 0}), 0, 0.02);
    veneer_unload(scene);
}

TEST(a_thousand_characters_each_in_its_own_pose_take_one_draw_call) {
    write_hinge(true, "");
    text nodes = {0};
    for (int i = 0; i < 1000; i++)
        text_add(&nodes, "%s{'name':'%d','mesh':'model.gltf','translation':[%d,%d,0]}",
                 i ? "," : "", i, i % 40 * 4, i / 40 * 4);
    veneer_scene *scene = stage_load("{'nodes':[%s]}", nodes.bytes);
    text_free(&nodes);
    veneer_error error;
    for (int i = 0; i < 1000; i++)
        assert_ok(veneer_set_animation(scene, veneer_find_node(scene, format("%d", i)), 0,
                                       i / 2000.0, &error),
                  error);
    veneer_frame frame = {SIDE, SIDE, .channel = VENEER_CHANNEL_DEPTH, .time = 0.1};
    stage_capture(scene, frame);
    assert_int_equal(veneer_describe_scene(scene).objects_drawn, 1000);
    assert_int_equal(veneer_describe_scene(scene).draw_calls, 1);
    for (int i = 0; i < 1000; i += 333) {
        int column = i % 40, row = i / 40;
        float x = (float)column * 4, y = (float)row * 4;
        frame.camera = &(veneer_camera){{x, y, 9}, {x, y, 0}, .ortho_height = 4};
        assert_near(height_at(scene, frame.camera, stage_capture(scene, frame), SIDE / 2, 23),
                    UP * tan(radians(90 * (0.1 + i / 2000.0))), 1e-3);
        assert_in_range(veneer_describe_scene(scene).objects_drawn, 1, 9);
    }
    veneer_unload(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_with_no_normals_has_its_bent_faces_own),
        cmocka_unit_test(a_mirrored_skeleton_draws_as_it_does_with_no_clip),
        cmocka_unit_test(a_vertex_step_picking_and_the_guides_see_the_bent_surface),
        cmocka_unit_test(shadows_follow_the_pose_from_frame_to_frame),
        cmocka_unit_test(a_joint_that_the_caller_moves_takes_the_skin_along),
        cmocka_unit_test(a_part_that_outlives_its_model_is_in_its_bind_pose),
        cmocka_unit_test(eight_joints_hold_a_vertex_and_the_weakest_of_more_are_dropped),
        cmocka_unit_test(morph_targets_move_normals_and_tangents),
        cmocka_unit_test(generated_tangents_follow_a_morph_target),
        cmocka_unit_test(a_thousand_characters_each_in_its_own_pose_take_one_draw_call),
    };
    return RUN_STAGED_TESTS(tests);
}
