#include "image/label.h"
#include "support/support.h"

static const label_color white = {255, 255, 255, 255};

TEST(text_is_measured_in_characters_and_lines) {
    /* The font's advance is 1233 of its 2048 units to the em. */
    label_extent cell = label_cell(20), extent = label_measure("größe 90°\n\xff", 20);
    assert_int_equal(cell.width, 12);
    assert_int_equal(extent.width, 9 * cell.width);
    assert_int_equal(extent.height, 2 * cell.height);
}

TEST(text_is_antialiased_and_stays_within_its_measure) {
    static uint8_t pixels[80][80][4];
    label_draw(&(image){80, 80, 4, IMAGE_U8, pixels}, 10, 12, "Og\nß|", 20, white);
    label_extent extent = label_measure("Og\nß|", 20);
    int solid = 0, partial = 0;
    for (int i = 0; i < 80 * 80; i++) {
        int x = i % 80, y = i / 80, alpha = pixels[y][x][3];
        solid += alpha == 255;
        partial += alpha > 0 && alpha < 255;
        if (alpha) {
            assert_in_range(x, 10, 10 + extent.width - 1);
            assert_in_range(y, 12, 12 + extent.height - 1);
            assert_int_equal(pixels[y][x][0], 255);
        }
    }
    assert_true(solid > 20 && partial > 20);
}

TEST(what_falls_outside_the_picture_is_left_out) {
    static uint8_t whole[40][40][3], part[8][8][3];
    label_draw(&(image){40, 40, 3, IMAGE_U8, whole}, 6, 2, "WW", 20, white);
    label_draw(&(image){8, 8, 3, IMAGE_U8, part}, -4, -8, "WW", 20, white);
    for (int y = 0; y < 8; y++)
        assert_memory_equal(part[y], whole[10 + y][10], sizeof part[y]);
}

TEST(a_rectangle_blends_over_what_is_there) {
    uint8_t pixels[] = {0, 0, 255, 255, 9, 9, 9, 0, 1, 2, 3, 4};
    label_fill(&(image){3, 1, 4, IMAGE_U8, pixels}, -5, -5, 7, 9, (label_color){255, 0, 0, 51});
    assert_memory_equal(pixels, ((uint8_t[]){51, 0, 204, 255, 255, 0, 0, 51, 1, 2, 3, 4}), 12);
}

TEST(lines_break_at_spaces_or_else_between_characters) {
    text wrapped = {0};
    label_wrap(&wrapped, "one two six\nääääääääää\n\nend", 20, 7 * label_cell(20).width);
    assert_string_equal(text_string(&wrapped), "one two\nsix\näääääää\näää\n\nend");
    text_free(&wrapped);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_measured_in_characters_and_lines),
        cmocka_unit_test(text_is_antialiased_and_stays_within_its_measure),
        cmocka_unit_test(what_falls_outside_the_picture_is_left_out),
        cmocka_unit_test(a_rectangle_blends_over_what_is_there),
        cmocka_unit_test(lines_break_at_spaces_or_else_between_characters),
    };
    return RUN_TESTS(tests);
}
