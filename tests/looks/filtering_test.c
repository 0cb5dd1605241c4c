/* Textures at grazing angles, and highlights on surfaces that curve within a pixel. */
#include "looks.h"

#include "base/memory.h"

static vector stripes(double u, __attribute__((unused)) double v) {
    return grey((int)(u * 8) % 2);
}

/* Each stripe is 4 pixels wide, and a pixel covers 12 times as many texels along it as across it. A
 * round filter would leave an even grey. */
TEST(stripes_along_a_slanted_floor_stay_sharp_at_the_best_quality) {
    write_texture("stripes.png", 128, 128, stripes);
    write_scene("'lights': [], 'nodes': [{'mesh': 'plane', 'rotation': [-85.2, 0, 0], 'material':"
                " {'plugin': 'pbr', 'params': {'unlit': true, 'diffuse': 'stripes.png'"
                "}}}]");
    image picture = render("scene.json --size 32 --quality best");
    for (int x = 1; x < 32; x += 4)
        assert_near(linear_at(&picture, x, 16).y, x / 4 % 2, 0.03);
}

/* How much the light of one row of pixels differs from the mean of all rows, at most. */
static double unevenness(const image *picture) {
    double darkest = INFINITY, brightest = 0, mean = 0;
    for (int y = 0; y < picture->height; y++) {
        double sum = 0;
        for (int x = 0; x < picture->width; x++)
            sum += linear_at(picture, x, y).y;
        darkest = fmin(darkest, sum);
        brightest = fmax(brightest, sum);
        mean += sum / picture->height;
    }
    return fmax(brightest - mean, mean - darkest) / mean;
}

/* A rod 3 pixels wide that leans a little is the same in every row, but for where its highlight
 * falls between the pixels' centres. */
TEST(the_highlight_along_a_thin_metal_rod_is_unbroken) {
    write_scene(
        "'background': [0, 0, 0], 'lights': [{'type': 'directional', 'direction': [0.5, 0, -1],"
        " 'intensity': 0.02}], 'nodes': [{'mesh': 'cylinder', 'scale': [0.094, 2, 0.094],"
        " 'rotation': [0, 0, 2], 'material': {'plugin': 'pbr', 'params': {'metallic': 1, "
        "'roughness': 0.2}}}]");
    image filtered = render("scene.json --size 32"),
          point_sampled = render("scene.json --size 32 --samples 1");
    print_message("rows differ by %.2f with the filter, and %.2f without\n", unevenness(&filtered),
                  unevenness(&point_sampled));
    assert_true(unevenness(&point_sampled) > 2);
    assert_true(unevenness(&filtered) < 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stripes_along_a_slanted_floor_stay_sharp_at_the_best_quality),
        cmocka_unit_test(the_highlight_along_a_thin_metal_rod_is_unbroken),
    };
    return RUN_TESTS(tests);
}
