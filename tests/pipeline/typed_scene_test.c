/* Scenes as people save them, and a host program in another locale. */
#include "studio.h"

#include <locale.h>
#include <string.h>
#include <veneer/headless.h>

static void write_clean(void) {
    run_ok("mkdir -p maps");
    write_bumps("maps/bumps.png", 32, 2);
    write_json("clean.json",
               "{\n'camera': {'position': [0.5, 0.25, 4.5], 'fov': 37.5},\n"
               "'lights': [{'type': 'point', 'position': [1, 2, 3], 'intensity': 9.5}],\n"
               "'materials': {'crate': {'plugin': 'normal_tangent', 'params': {\n"
               "'specular_model': 'phong', 'color': [0.9, 0.5, 0.25],\n"
               "'normal': {'file': 'maps/bumps.png', 'wrap': 'mirror', 'repeat': 1.5}}}},\n"
               "'nodes': [{'mesh': 'cube', 'material': 'crate', 'rotation': [0, 22.5, 0]}]\n}\n");
    run_ok("veneer render clean.json -o clean.png --size 64x64");
}

TEST(a_scene_as_people_save_it_gives_the_identical_picture) {
    write_clean();
    run_ok("mkdir 'cartes é' && cp maps/bumps.png 'cartes é/ñ ü.png'");
    static const char *const edits[] = {
        "1s/^/\\xef\\xbb\\xbf/",
        "s/$/\\r/",
        "s|$| // \"a\" \\\\|; s|:|: /* b, */|",
        "s/([]\"0-9])([]}])/\\1,\\2/g",
        "s/\"[a-z_]+\":/\\U&/g",
        "s/\"[a-z_./]+\"/\\U&/g",
        "s|maps/bumps|cartes é/ñ ü|",
        "s|maps/bumps|cartes \\\\u00e9/\\\\u00f1 \\\\u00fc|",
        "s|maps/bumps|.\\\\\\\\Maps\\\\\\\\Bumps|",
        "s|maps/bumps|maps\\\\bumps|",
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        run_ok("sed -E '%s' clean.json > 'sc\u00e8ne 1.json' && ! cmp -s clean.json 'sc\u00e8ne "
               "1.json' && veneer render 'sc\u00e8ne 1.json' -o - --size 64x64 | cmp - clean.png",
               edits[i]);
    run_ok("cd / && veneer render \"$OLDPWD/clean.json\" -o - --size 64x64 |"
           "cmp - \"$OLDPWD/clean.png\"");
}

TEST(what_cannot_be_read_gets_its_cause) {
    write_clean();
    static const char *const cases[][2] = {
        {"iconv -t UTF-16", "odd.json:1:1: the file is UTF-16"},
        {"sed -E 's/\"([^\"]*)\"/\u201c\\1\u201d/g'", "odd.json:2:1: curly quotes"},
        {"sed -E 's/([0-9])\\.([0-9])/\\1,\\2/g'", "decimal comma"},
        {"sed 's/22.5/22,5/'", "decimal comma"},
        {"sed 's/0.25, 4/0,25, 4/'", "decimal comma"},
        {"sed 's/0.9, 0.5, 0.25/1, 0,5, 0/'", "decimal comma"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(2, "%s < clean.json > odd.json; veneer render odd.json -o odd.png",
                                cases[i][0]),
                        cases[i][1]);
    assert_false(exists("odd.png"));
}

static void draw_embedded(image *picture) {
    veneer_error error;
    veneer_headless *headless = veneer_headless_create(NULL, &error);
    assert_ok(headless && veneer_headless_make_current(headless, &error), error);
    veneer_renderer *renderer = veneer_create(
        &(veneer_renderer_desc){.get_gl_function = veneer_headless_gl_function}, &error);
    assert_ok(renderer, error);
    veneer_scene *scene = veneer_load(renderer, &(veneer_scene_desc){.path = "clean.json"}, &error);
    assert_ok(scene && image_allocate(picture, &error) &&
                  veneer_capture(scene, &(veneer_frame){.width = 64, .height = 64}, picture->pixels,
                                 &error),
              error);
    const char *bad = "{\"nodes\": [], \"ambient\": -0.5}";
    assert_null(veneer_load(renderer, &(veneer_scene_desc){.path = "x.json", .text = bad}, &error));
    assert_contains(error.message, "found -0.5");
    veneer_destroy(renderer);
    veneer_headless_destroy(headless);
}

TEST(a_german_locale_changes_neither_the_picture_nor_the_json) {
    write_clean();
    const char *schema = run_ok("veneer schema").out;
    run_ok("mkdir locales && localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8");
    setenv("LOCPATH", run_ok("printf %%s \"$PWD/locales\"").out, 1);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
    assert_string_equal(localeconv()->decimal_point, ",");

    image embedded = {.width = 64, .height = 64, .channels = 4}, clean = load_picture("clean.png");
    draw_embedded(&embedded);
    assert_true(largest_difference(&embedded, &clean) == 0);
    image_free(&embedded);
    assert_string_equal(localeconv()->decimal_point, ",");

    assert_string_equal(run_ok("LC_ALL=de_DE.UTF-8 veneer schema").out, schema);
    assert_contains(
        run_ok("LC_ALL=de_DE.UTF-8 veneer render clean.json --compare clean.png --json").out,
        "\"threshold\":2.3,");
    setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_as_people_save_it_gives_the_identical_picture),
        cmocka_unit_test(what_cannot_be_read_gets_its_cause),
        cmocka_unit_test(a_german_locale_changes_neither_the_picture_nor_the_json),
    };
    return RUN_TESTS(tests);
}
