/* FBX in motion: curves, layers, skins and blend shapes. */
#include "model/fbx_writer.h"

#include <math.h>

#define SECOND "46186158000"
#define TWO_SECONDS "92372316000"

enum {
    CONSTANT = 0x2,
    LINEAR = 0x4,
    CUBIC = 0x8,
    TAKES_NEXT = 0x100,
    AUTOMATIC = 0x100,
    TCB = 0x200,
    USER = 0x400
};
enum { WEIGHTED = 0x3000000 };

/* The largest distance from a point of one list to the nearest of the other. */
static double farthest(point_list from, point_list to) {
    double worst = 0;
    for (size_t i = 0; i < from.count; i++) {
        double nearest = INFINITY;
        for (size_t k = 0; k < to.count; k++) {
            const float *a = from.points[i], *b = to.points[k];
            double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
            nearest = x * x + y * y + z * z < nearest ? x * x + y * y + z * z : nearest;
        }
        worst = fmax(worst, sqrt(nearest));
    }
    return worst;
}

/* NAME.obj is NAME.fbx at rest, and NAME@SECONDS.obj is that far into its first clip. */
TEST(every_vertex_is_where_ufbx_has_it) {
    char *list = (char *)run_ok("ls %s/*.obj", shared_data("fbx")).out;
    int count = 0;
    for (const char *path; (path = strsep(&list, "\n")) && *path; count++) {
        const model *reference = load(path);
        float bounds[2][3];
        world_bounds(reference, bounds);
        point_list expected = posed_points(reference, AT_REST);
        void *kept = memory_take(expected.count, sizeof(float[3]));
        expected.points = memcpy(kept, expected.points, expected.count * sizeof(float[3]));
        const char *at = strrchr(path, '@');
        int length = (int)(at ? at - path : (ptrdiff_t)(strlen(path) - strlen(".obj")));
        point_list actual = posed_points(load(format("%.*s.fbx", length, path)),
                                         at ? strtof(at + 1, NULL) : AT_REST);
        double size = hypot(hypot((double)bounds[1][0] - bounds[0][0], bounds[1][1] - bounds[0][1]),
                            bounds[1][2] - bounds[0][2]);
        double error = fmax(farthest(expected, actual), farthest(actual, expected)) / size;
        free(kept);
        if (!(error < 5e-4))
            stop_test("%s is off by %g of its size", path, error);
    }
    assert_true(count >= 133);
}

static const model *load_case(const char *name) {
    return load(shared_data(format("cases/fbx/%s.fbx", name)));
}

TEST(a_skin_is_bound_by_its_clusters_own_matrix) {
    assert_middle(load_case("bind-pose/bound_at_x1"), AT_REST, 1, 0, 0);
    assert_middle(load_case("bind-pose/moved_after_binding"), AT_REST, 0, 0, 0);
}

TEST(blend_shapes_pass_through_in_betweens_and_have_several_deformers) {
    const model *loaded = load_case("in-between/m");
    assert_middle(loaded, 0.25f, 0.5, 0.25, 0);
    assert_middle(loaded, 0.75f, 0.5, 0.75, 0);
    assert_middle(loaded, 1.5f, 0, 1, 0);
    assert_string_equal(loaded->weight_names.items[1], "blink100");
    assert_middle(load_case("two-blend-shapes/m"), 0.5f, 1, 0.5, 0);
}

TEST(a_clip_plays_its_takes_own_range) {
    assert_middle(load_case("take-range/m"), 0.75f, 0.5, 0, 0);
    const model *loaded = load_case("take-without-keys/m");
    assert_middle(loaded, 0, -1, 0, 0);
    assert_near(loaded->clips.items->duration, 1, 1e-6);
    assert_string_equal(loaded->clips.items->name, "Slide");
}

TEST(post_rotation_and_scale_compensation_hold_in_a_clip) {
    assert_middle(load_case("post-rotation/m"), 1.0f / 3, 1.3, 0, 0);
    const model *loaded = load_case("scale-compensate/m");
    assert_middle(loaded, 0.5f, 1, 0, 0);
    assert_floats(posed_points(loaded, 0.5f).points[0], 0.8f, -0.2f, 0.2f);
}

static uint32_t bits_of(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* The body of a curve with keys at 0 s, 1 s and, if there are three values, 2 s. */
static const char *keys(const char *values, unsigned flags, float first, float second,
                        uint32_t third) {
    return format("KeyTime: *3 {a: 0," SECOND
                  "%s} KeyValueFloat: *3 {a: %s} KeyAttrFlags: *1 {a: %u} "
                  "KeyAttrDataFloat: *4 {a: %u,%u,%u,0} KeyAttrRefCount: *1 {a: 3} ",
                  strchr(values, ',') != strrchr(values, ',') ? "," TWO_SECONDS : "", values, flags,
                  bits_of(first), bits_of(second), third);
}

/* A clip of 2 s in which the curve drives one number of the marker, which is 1 along its own X. If
 * `upper` is not NULL, it has the properties of a second layer that holds `upper_values`. */
static const model *load_clip(const char *name, char axis, const char *curve, const char *upper,
                              const char *upper_values) {
    const char *objects = format("AnimationStack: 3, 'AnimStack::Take', '' {Properties70: {%s}} "
                                 "AnimationLayer: 4, '', '' {} "
                                 "AnimationCurveNode: 5, '', '' {} AnimationCurve: 6, '', '' {%s} "
                                 "AnimationLayer: 7, '', '' {Properties70: {%s}} "
                                 "AnimationCurveNode: 8, '', '' {Properties70: {%s}}",
                                 property("LocalStop", TWO_SECONDS), curve, upper ? upper : "",
                                 upper ? upper_values : "");
    const char *connections = format("C: 'OO',4,3 C: 'OO',5,4 C: 'OP',5,2,'%s' C: 'OP',6,5,'d|%c' "
                                     "C: 'OO',8,7 C: 'OP',8,2,'%s' %s",
                                     name, axis, name, upper ? "C: 'OO',7,3" : "");
    return load(
        write_marker(FBX_SQUARE, property("GeometricTranslation", "1,0,0"), objects, connections));
}

static const model *load_rising(const char *curve) {
    return load_clip("Lcl Translation", 'Y', curve, NULL, NULL);
}

TEST(stepped_keys_change_at_the_key_or_just_after_it) {
    const model *loaded = load_rising(keys("1,2,3", CONSTANT, 0, 0, 0));
    assert_middle(loaded, 0.999f, 1, 1, 0);
    assert_middle(loaded, 1, 1, 2, 0);
    loaded = load_rising(keys("1,2,3", CONSTANT | TAKES_NEXT, 0, 0, 0));
    assert_middle(loaded, 1, 1, 2, 0);
    assert_middle(loaded, 1.001f, 1, 3, 0);
}

TEST(cubic_keys_follow_their_slopes_and_weights) {
    /* Slopes of 0 and 3 make it t^3. */
    assert_middle(load_rising(keys("0,1", CUBIC | USER, 0, 3, 0)), 0.7f, 1, 0.343, 0);
    /* Handles of 0.9 and 0.1 put the middle of the Bézier curve at (0.8, 0.5). */
    assert_middle(load_rising(keys("0,1", CUBIC | USER | WEIGHTED, 0, 0, 1000 << 16 | 9000)), 0.8f,
                  1, 0.5, 0);
    /* The slopes are 1 and 2, and the middle of a Hermite curve is off by their difference over 8.
     */
    assert_middle(load_rising(keys("0,1,4", CUBIC | AUTOMATIC, 0, 0, 0)), 0.5f, 1, 0.375, 0);
    /* A tension of 1 makes every slope 0. */
    assert_middle(load_rising(keys("0,1,4", CUBIC | TCB, 1, 0, 0)), 0.25f, 1, 0.15625, 0);
}

TEST(a_curve_carries_on_after_its_last_key) {
    static const struct {
        char type;
        double height;
    } cases[] = {{'C', 1}, {'R', 0.25}, {'A', 1.25}, {'M', 0.75}, {'K', 1.25}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_middle(load_rising(format("%s Post-Extrapolation: {Type: %c Repetition: -1}",
                                         keys("0,1", LINEAR, 0, 0, 0), cases[i].type)),
                      1.25f, 1, cases[i].height, 0);
}

TEST(many_turns_between_two_keys_are_all_played) {
    const model *loaded =
        load_clip("Lcl Rotation", 'Z', keys("0,7200", LINEAR, 0, 0, 0), NULL, NULL);
    assert_middle(loaded, 0.5125f, 0, 1, 0);
}

TEST(layers_add_override_and_blend) {
    const char *two = keys("2,2", LINEAR, 0, 0, 0), *half = property("Weight", "50");
    const double heights[] = {2 + 3, 6, 1 + 3};
    for (int mode = 0; mode < 3; mode++)
        assert_middle(load_clip("Lcl Translation", 'Y', two,
                                format("%s%s", half, property("BlendMode", format("%d", mode))),
                                property("d|Y", "6")),
                      0.5f, 1, heights[mode], 0);
    assert_middle(
        load_clip("Lcl Translation", 'Y', two, property("Mute", "1"), property("d|Y", "6")), 0.5f,
        1, 2, 0);
    assert_middle(load_clip("Lcl Scaling", 'X', two, half, property("d|X", "9")), 0.5f, 2 * 3, 0,
                  0);
    /* The upper layer's turn about Z comes first, where adding the angles would put it last. */
    assert_middle(load_clip("Lcl Rotation", 'X', keys("90,90", LINEAR, 0, 0, 0), half,
                            property("d|Z", "120")),
                  0.5f, 0.5, 0, sqrt(0.75));
}

TEST(a_faulty_clip_leaves_the_model_whole) {
    const model *loaded = load_rising("KeyTime: *2 {a: " SECOND ",0} KeyValueFloat: *2 {a: 0,1}");
    assert_string_equal(loaded->clips.items->fault,
                        "made.fbx: animation 0: key 1, at 0 s, comes before the one at 1 s");
    assert_middle(loaded, AT_REST, 1, 0, 0);
}

TEST(a_dual_quaternion_skin_gets_a_warning) {
    assert_contains(warnings_of(load(write_marker(FBX_SQUARE, "",
                                                  "Deformer: 3, '', 'Skin' {SkinningType: "
                                                  "'DualQuaternion'} Deformer: 4, '', 'Cluster' {}",
                                                  "C: 'OO',3,1 C: 'OO',4,3"))),
                    "dual-quaternion skins are drawn with linear blend skinning");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_vertex_is_where_ufbx_has_it),
        cmocka_unit_test(a_skin_is_bound_by_its_clusters_own_matrix),
        cmocka_unit_test(blend_shapes_pass_through_in_betweens_and_have_several_deformers),
        cmocka_unit_test(a_clip_plays_its_takes_own_range),
        cmocka_unit_test(post_rotation_and_scale_compensation_hold_in_a_clip),
        cmocka_unit_test(stepped_keys_change_at_the_key_or_just_after_it),
        cmocka_unit_test(cubic_keys_follow_their_slopes_and_weights),
        cmocka_unit_test(a_curve_carries_on_after_its_last_key),
        cmocka_unit_test(many_turns_between_two_keys_are_all_played),
        cmocka_unit_test(layers_add_override_and_blend),
        cmocka_unit_test(a_faulty_clip_leaves_the_model_whole),
        cmocka_unit_test(a_dual_quaternion_skin_gets_a_warning),
    };
    return RUN_TESTS(tests);
}
