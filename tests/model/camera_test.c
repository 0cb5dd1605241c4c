/* A model's own camera. */
#include "model/models.h"

static const char *fault(const char *name) {
    return shared_data(format("faults/cameras/%s.gltf", name));
}

TEST(all_of_an_orthographic_cameras_width_is_in_view) {
    /* 8 by 2 units of a view that is 10 wide. */
    image picture = render("%s --size 40x40 --transparent", fault("xmag"));
    assert_near(coverage(&picture), 0.16, 1e-3);
    picture = render("%s --size 80x10 --transparent", fault("xmag"));
    assert_near(coverage(&picture), 16 / (20 * 2.5), 1e-3);
}

TEST(near_and_far_planes_cut) {
    float rgba[4];
    image picture = render("%s --size 16x16 --channel albedo", fault("znear"));
    image_get(&picture, 8, 8, rgba);
    assert_floats(rgba, 1, 1, 1);
    const char *names[] = {"znear", "xmag"};
    for (int i = 0; i < 2; i++) {
        run_ok("sed 's/\"zfar\": 10/\"zfar\": 2.9/' %s > short.gltf", fault(names[i]));
        picture = render("short.gltf --size 16x16 --transparent --no-shadows");
        assert_near(coverage(&picture), 0, 0);
    }
}

TEST(the_scale_of_a_cameras_node_changes_nothing) {
    image tiny = render("%s --size 32x32 --transparent", fault("scale-tiny"));
    image unit = render("%s --size 32x32 --transparent", fault("scale-unit"));
    assert_true(coverage(&unit) > 0.03);
    assert_near(largest_difference(&tiny, &unit), 0, 0);
}

TEST(a_turntable_circles_what_a_files_camera_looks_at) {
    write_json("far.json",
               "{'nodes':[{'mesh':'sphere'},{'translation':[0,0,9],'camera':{'fov':20}}]}");
    /* Without its near wall, and with two sides to the other. */
    run_ok("sed 's/\"nodes\": .0, 1, 2./\"nodes\": [0, 2]/; s/\"extensions\"/\"doubleSided\": "
           "true, &/' %s > wall.gltf",
           fault("znear"));
    const char *inputs[] = {"far.json", "wall.gltf"};
    for (int i = 0; i < 2; i++) {
        run_ok("veneer render %s --turntable 2 --size 16x16 --transparent --no-shadows -o turn%d/",
               inputs[i], i);
        image front = load_picture(run_ok("ls turn%d/* | head -1 | tr -d '\\n'", i).out);
        image back = load_picture(run_ok("ls turn%d/* | tail -1 | tr -d '\\n'", i).out);
        assert_true(coverage(&front) > 0.1);
        assert_near(coverage(&back), coverage(&front), 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_of_an_orthographic_cameras_width_is_in_view),
        cmocka_unit_test(near_and_far_planes_cut),
        cmocka_unit_test(the_scale_of_a_cameras_node_changes_nothing),
        cmocka_unit_test(a_turntable_circles_what_a_files_camera_looks_at),
    };
    return RUN_TESTS(tests);
}
