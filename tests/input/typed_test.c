/* Sizes, counts, choices and lists, as people type them. */
#include "support/support.h"

#include "base/text.h"
#include "cli/command.h"
#include "input/typed.h"

TEST(sizes_are_read_as_meant) {
    static const struct {
        const char *typed;
        double width, height;
    } cases[] = {
        {"512", 512, 512},     {"2k", 2048, 2048},    {"4K", 4096, 4096},    {"0.5k", 512, 512},
        {"4kx2k", 4096, 2048}, {"640X480", 640, 480}, {"64 x 48", 64, 48},   {"64\u00d748", 64, 48},
        {"64*48", 64, 48},     {"640,480", 640, 480}, {"640 480", 640, 480}, {"512px", 512, 512},
        {"1080p", 1920, 1080}, {"480p", 854, 480},
    };
    double width, height;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(typed_size(cases[i].typed, &width, &height));
        assert_true(width == cases[i].width && height == cases[i].height);
    }
    static const char *const refused[] = {"",     "0",   "-5",    "0x10", "12x",   "x12",
                                          "16:9", "1.5", "2,048", "big",  "1x2x3", "2kk"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(typed_size(refused[i], &width, &height));
}

TEST(counts_may_be_grouped_or_abbreviated) {
    double count;
    assert_true(typed_count("3,000", &count) && count == 3000);
    assert_true(typed_count("2.3k", &count) && count == 2300);
    assert_true(typed_count("1.5M", &count) && count == 1500000);
    assert_true(typed_count("-4", &count) && count == -4);
    assert_false(typed_count("1,5", &count));
    assert_false(typed_count("3.000", &count));
    assert_false(typed_count("1.2345k", &count));
}

TEST(a_choice_has_any_case_and_its_usual_synonyms) {
    const char *const channels[] = {"color", "albedo", "material_id", "occlusion", NULL};
    assert_int_equal(typed_choice("Material ID", channels), 2);
    assert_int_equal(typed_choice("AO", channels), 3);
    assert_int_equal(typed_choice("colour", channels), 0);
    assert_int_equal(typed_choice("BaseColor", channels), 1);
    assert_int_equal(typed_choice("dx", channels), -1);
    const char *const greens[] = {"opengl", "directx", NULL};
    assert_int_equal(typed_choice("Y-", greens), 1);
    assert_int_equal(typed_choice("y+", greens), 0);
    assert_int_equal(typed_choice("-y", (const char *const[]){"x", "y", NULL}), -1);
}

TEST(numbers_have_commas_or_spaces_between_them) {
    static const char *const same[] = {"1,-2,.5", "1, -2, 0.5", "1 -2 .5", "[1,-2,0.5]",
                                       "vec3( 1, -2, .5 )"};
    double numbers[3];
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_int_equal(typed_numbers(same[i], numbers, 3), 3);
        assert_true(numbers[0] == 1 && numbers[1] == -2 && numbers[2] == 0.5);
    }
    static const char *const refused[] = {"",     "1,",   "1,,2", "1-2",
                                          "[1,2", "1,2)", "nan",  "1 2 3 4"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(typed_numbers(refused[i], numbers, 3), 0);
}

/* The options and operands that these words give, each followed by "|". */
static const char *parsed(char **words) {
    static const char *const maps[] = {"normal", "occlusion", "height", NULL};
    static const option options[] = {{"map", 0, "LIST", .choices = maps, .is_list = true},
                                     {"sheet", 0, "LIST", .is_list = true},
                                     {"set", 0, "VALUE", .repeatable = true},
                                     {0}};
    size_t count = 0;
    while (words[count])
        count++;
    const command chosen = {.name = "test", .most_operands = 9, .options = options};
    arguments given;
    veneer_error error;
    bool worked = arguments_parse(&chosen, words, count, &given, &error);
    const char *result = worked ? "" : format("%s", error.message);
    for (size_t i = 0; worked && i < given.option_count; i++)
        result = format("%s%s=%s|", result, given.names[i], given.values[i]);
    for (size_t i = 0; worked && i < given.operand_count; i++)
        result = format("%s%s|", result, given.operands[i]);
    arguments_free(&given);
    return result;
}
#define PARSED(...) parsed((char *[]){__VA_ARGS__, NULL})

TEST(a_list_may_have_spaces_with_or_without_quotes) {
    const char *both = "map=normal|map=occlusion|a.glb|";
    assert_string_equal(PARSED("--map", "Normal, AO", "a.glb"), both);
    assert_string_equal(PARSED("--map", "normal ao", "a.glb"), both);
    assert_string_equal(PARSED("--map=normal,", "ambient occlusion", "a.glb"), both);
    assert_string_equal(PARSED("--map", "normal", "ao", "a.glb"), both);
    assert_string_equal(PARSED("--sheet", "pbr , Foot Plate"), "sheet=pbr|sheet=Foot Plate|");
    assert_string_equal(PARSED("--set", "v=1,", "-2,", "3", "cube"), "set=v=1, -2, 3|cube|");
    assert_string_equal(PARSED("--map", "normal, hieght"),
                        "--map: unknown value \"hieght\"; did you mean \"height\"?");
    write_text("height", "a file comes before a choice");
    assert_string_equal(PARSED("--map", "normal", "height"), "map=normal|height|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_read_as_meant),
        cmocka_unit_test(counts_may_be_grouped_or_abbreviated),
        cmocka_unit_test(a_choice_has_any_case_and_its_usual_synonyms),
        cmocka_unit_test(numbers_have_commas_or_spaces_between_them),
        cmocka_unit_test(a_list_may_have_spaces_with_or_without_quotes),
    };
    return RUN_TESTS(tests);
}
