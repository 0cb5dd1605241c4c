/* Veneer's bakes beside Blender's. The figures in docs/baking.md are those printed here. */
#include "bake/sheets.h"

#include <string.h>

static const char *crate(const char *name) {
    return shared_data(format("crate/%s", name));
}

static void assert_matches(const char *low, const char *high, const char *options,
                           const char *reference, double degrees) {
    image ours = baked("--low %s --high %s --size 512 %s", low, high, options);
    image theirs = load_picture(reference), mask = island_mask(low, 512);
    double error = mean_degrees(&ours, &theirs, &mask);
    print_message("%s %s: %.3f degrees\n", strrchr(reference, '/') + 1, options, error);
    assert_near(error, 0, degrees);
}

TEST(normals_in_both_spaces_and_with_either_green) {
    static const char *const cases[][2] = {{"cube", "0.15"}, {"monkey", "0.03"}, {"rock", "0.1"}};
    static const char *const kinds[][2] = {{"_object.png", "--map object"},
                                           {"_tangent.png", "--map normal"},
                                           {"_tangent_dx.png", "--green directx"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_matches(bake(cases[i][0], ".glb"), bake(cases[i][0], "_high.glb"),
                       format("--samples 1 --distance %s %s", cases[i][1], kinds[i][1]),
                       bake(cases[i][0], kinds[i][0]), 0.1);
}

TEST(hard_soft_and_mirrored_meshes) {
    static const char *const names[] = {"hard", "soft", "mirrored"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_matches(crate(format("%s.obj", names[i])), crate("high.glb"),
                       "--samples 1 --distance 0.06", crate(format("%s_n.png", names[i])), 0.02);
}

TEST(occlusion) {
    image ours = baked("--low %s --high %s --size 512 --map occlusion --samples 1 --rays 16",
                       crate("hard.obj"), crate("high.glb"));
    image theirs = load_picture(crate("hard_ao.png")), mask = island_mask(crate("hard.obj"), 512);
    double error = 0, shade[2] = {0}, count = 0;
    for (int i = 0; i < 512 * 512; i++) {
        float a[4], b[4], inside[4];
        image_get(&ours, i % 512, i / 512, a);
        image_get(&theirs, i % 512, i / 512, b);
        image_get(&mask, i % 512, i / 512, inside);
        error += inside[0] * fabsf(a[0] - b[0]);
        shade[0] += inside[0] * (1 - a[0]);
        shade[1] += inside[0] * (1 - b[0]);
        count += inside[0];
    }
    print_message("hard_ao.png: %.4f\n", error / count);
    assert_near(error / count, 0, 0.02);
    /* A white map would pass that too. */
    assert_near(shade[0] / shade[1], 1, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_in_both_spaces_and_with_either_green),
        cmocka_unit_test(hard_soft_and_mirrored_meshes),
        cmocka_unit_test(occlusion),
    };
    return RUN_TESTS(tests);
}
