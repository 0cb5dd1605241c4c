#include "support/support.h"

#include "base/udim.h"

static const char *tiles_of(const char *path) {
    arena pool = {0};
    udim_set set = udim_find(&pool, path);
    const char *said = format("%s", set.pattern ? set.pattern : "none");
    for (size_t i = 0; i < set.count; i++)
        said = format("%s %d=%s", said, set.tiles[i].number, set.tiles[i].path);
    arena_free(&pool);
    return said;
}

TEST(a_pattern_or_any_tile_names_the_set) {
    run_ok("mkdir t; touch t/a.1001.png t/a.1012.png t/a.1002.jpg b_1003_n.png b_1004_n.png");
    const char *set = "t/a.<UDIM>.png 1001=t/a.1001.png 1012=t/a.1012.png";
    assert_string_equal(tiles_of("t/a.<UDIM>.png"), set);
    assert_string_equal(tiles_of("t/a.1012.png"), set);
    assert_string_equal(tiles_of("b_1004_n.png"),
                        "b_<UDIM>_n.png 1003=b_1003_n.png 1004=b_1004_n.png");
    assert_string_equal(tiles_of("absent.<UDIM>.png"), "absent.<UDIM>.png");
}

TEST(other_numbers_are_no_tiles) {
    run_ok("touch alone.1001.png wood_{1024,2048}.png IMG_{1000,1001,1002}.jpg x{1001,1002}.png");
    const char *const names[] = {"alone.1001.png", "wood_1024.png", "IMG_1001.jpg", "x1001.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(tiles_of(names[i]), "none");
}

TEST(tiles_run_in_rows_of_ten) {
    assert_int_equal(udim_number_at(0.5f, 0.5f), 1001);
    assert_int_equal(udim_number_at(9.5f, 2.5f), 1030);
    assert_int_equal(udim_number_at(10.5f, 0), 0);
    assert_int_equal(udim_number_at(0.5f, -0.5f), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pattern_or_any_tile_names_the_set),
        cmocka_unit_test(other_numbers_are_no_tiles),
        cmocka_unit_test(tiles_run_in_rows_of_ten),
    };
    return RUN_TESTS(tests);
}
