/* A distance for one part, and the rays that --json describes. */
#include "bake/sheets.h"

#include <cjson/cJSON.h>

#define PAIR "--low low.obj --high high.obj --size 32 --map height --height-range 1 "

/* Two squares side by side, under a high-poly that is 0.05 above them. Each has half the map. */
static void write_pair(void) {
    write_text("low.obj", "o left\n%so right\n%s", sheet_text((sheet){.u = {0, 0.5}}),
               sheet_text((sheet){.x = 2, .u = {0.5, 1}}));
    write_text("high.obj", "%s%s", sheet_text((sheet){.height = 0.05, .margin = 0.1}),
               sheet_text((sheet){.x = 2, .height = 0.05, .margin = 0.1}));
}

static double height_at(const image *map, double u) {
    return 2 * grey_at(map, u) - 1;
}

TEST(a_part_with_its_own_distance_leaves_the_others_as_they_were) {
    write_pair();
    /* Rays that start below the high-poly miss it, and leave a height of zero. */
    image map = baked(PAIR "--distance left=0.01");
    assert_near(height_at(&map, 0.25), 0, 1e-3);
    assert_near(height_at(&map, 0.75), 0.05, 1e-3);
    map = baked(PAIR "--distance 0.01 --distance LEFT=0.2");
    assert_near(height_at(&map, 0.25), 0.05, 1e-3);
    assert_near(height_at(&map, 0.75), 0, 1e-3);
}

TEST(a_distance_for_no_part_or_of_no_number_is_refused) {
    write_pair();
    outcome result = run("veneer bake -o out.png " PAIR "--distance rihgt=0.1");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "no part \"rihgt\"; did you mean \"right\"?");
    assert_contains(run("veneer bake -o out.png " PAIR "--distance left=far").err,
                    "--distance: expected a number");
}

static double coordinate(const cJSON *item, const char *key, int axis) {
    return cJSON_GetArrayItem(cJSON_GetObjectItem(item, key), axis)->valuedouble;
}

TEST(json_tells_where_rays_start_and_which_missed) {
    write_pair();
    const char *printed =
        run_ok("veneer bake -o out.png --json " PAIR "--distance 0.2 --distance left=0.01").out;
    assert_contains(printed, "\"files\":[{\"path\":\"out.png\",\"map\":\"height\"}]");
    assert_contains(printed, "\"parts\":[\"left\",\"right\"]");
    cJSON *report = cJSON_Parse(printed);
    const cJSON *rays = cJSON_GetObjectItem(report, "rays");
    assert_int_equal(cJSON_GetArraySize(rays), 32 * 32);
    for (const cJSON *each = rays->child; each; each = each->next) {
        bool is_left = coordinate(each, "surface", 0) < 1.5;
        assert_int_equal(cJSON_IsTrue(cJSON_GetObjectItem(each, "missed")), is_left);
        assert_near(coordinate(each, "start", 2), is_left ? 0.01 : 0.2, 1e-3);
        assert_near(coordinate(each, "surface", 2), 0, 1e-6);
    }
    cJSON_Delete(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_with_its_own_distance_leaves_the_others_as_they_were),
        cmocka_unit_test(a_distance_for_no_part_or_of_no_number_is_refused),
        cmocka_unit_test(json_tells_where_rays_start_and_which_missed),
    };
    return RUN_TESTS(tests);
}
