/* Collada's morph controllers, alone and with skins. In the shared files, the morph's one target
 * raises a square by 1, and the skin's one joint moves it right by 1. */
#include "model/poses.h"

/* One of those files, after a sed script. */
static const model *load_edited(const char *name, const char *script) {
    run_ok("sed '%s' %s > edited.dae", script,
           shared_data(format("cases/files/collada-skin-and-morph/%s.dae", name)));
    return load("edited.dae");
}

#define WEIGHT(number) "s|id=\"mw-a\" count=\"1\">0|id=\"mw-a\" count=\"1\">" number "|;"

TEST(a_skin_may_name_the_morph_or_the_geometry) {
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "chained" : "beside";
        assert_middle(load_edited(name, ""), AT_REST, 1, 0, 0);
        const model *loaded = load_edited(name, WEIGHT("1"));
        assert_middle(loaded, AT_REST, 1, 1, 0);
        assert_string_equal(loaded->weight_names.items[0], "raised");
        assert_null(loaded->parts->triangles.colors);
        assert_string_equal(warnings_of(loaded), "");
    }
}

TEST(a_morph_needs_no_skin) {
    assert_middle(load_edited("beside", WEIGHT("0.5") "s|url=\"#skin\"|url=\"#morph\"|"), AT_REST,
                  0, 0.5, 0);
}

TEST(a_relative_target_is_added_whole) {
    const model *loaded = load_edited("chained", WEIGHT("1") "s/NORMALIZED/RELATIVE/");
    assert_floats(posed_points(loaded, AT_REST).points[0], 0.6f, 0.6f, 0);
}

static const char *source(const char *id, const char *numbers) {
    return format("<source id=\"%s\"><float_array id=\"%s-a\" count=\"2\">%s</float_array>"
                  "<technique_common><accessor source=\"#%s-a\" count=\"2\" stride=\"1\"><param "
                  "name=\"X\" type=\"float\"/></accessor></technique_common></source>",
                  id, id, numbers, id);
}

TEST(a_weight_is_animated) {
    const model *loaded = load_edited(
        "chained",
        format(
            "s|<library_visual_scenes>|<library_animations><animation>%s%s<sampler id=\"k\">"
            "<input semantic=\"INPUT\" source=\"#in\"/><input semantic=\"OUTPUT\" source=\"#out\"/>"
            "</sampler><channel source=\"#k\" "
            "target=\"mw(0)\"/></animation></library_animations>&|",
            source("in", "0 2"), source("out", "0 1")));
    assert_middle(loaded, 1.5f, 1, 0.75, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skin_may_name_the_morph_or_the_geometry),
        cmocka_unit_test(a_morph_needs_no_skin),
        cmocka_unit_test(a_relative_target_is_added_whole),
        cmocka_unit_test(a_weight_is_animated),
    };
    return RUN_TESTS(tests);
}
