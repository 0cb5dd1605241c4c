#include "support/support.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/text.h"

#include <string.h>

static json_document *parse(const char *source, json_dialect dialect) {
    veneer_error error;
    json_document *document = json_parse(source, strlen(source), "f.json", dialect, &error);
    assert_ok(document, error);
    return document;
}

static const char *refusal_of(const char *bytes, size_t size, json_dialect dialect) {
    veneer_error error;
    if (json_parse(bytes, size, "f.json", dialect, &error))
        stop_test("accepted: %s", bytes);
    assert_int_equal(error.cause, VENEER_BAD_INPUT);
    return format("%s", error.message);
}

static const char *locate(const json_document *document, json_place place) {
    veneer_error error = {.message = "here"};
    json_locate(document, place, &error);
    return format("%s", error.message);
}

TEST(comments_trailing_commas_and_pasted_spaces_change_nothing) {
    json_document *clean = parse("{\"a\":[1,2],\"b\":\"//x/*y*/,]\"}", JSON_STRICT);
    json_document *typed = parse("\ufeff// top\r\n{/* \"no\" */\"a\":\u00a0[1, 2, /*,*/ ], // x\r"
                                 "\"b\" : \"//x/*y*/,]\",\n} /* end */",
                                 JSON_TYPED);
    assert_true(cJSON_Compare(json_root(clean), json_root(typed), true));
    json_free(clean);
    json_free(typed);
}

TEST(each_slip_is_named_at_its_position) {
    static const char *const cases[][2] = {
        {"", "1:1: the file is empty"},
        {"{\"a\": 1\n \"b\": 2}", "2:2: a comma is missing"},
        {"[1 2]", "1:4: a comma is missing"},
        {"[{} {}]", "1:5: a comma is missing"},
        {"{\"a\": 1,, \"b\": 2}", "1:9: one comma too many"},
        {"{'a': 1}", "1:2: single quotes"},
        {"{\"a\": \u201cb\u201d}", "1:7: curly quotes"},
        {"{\"a\": \"b\u201d,\n\"c\": 1}", "1:7: curly quotes"},
        {"{\"a\u201d: \"b\"}", "curly quotes"},
        {"{\x93"
         "a\x94: 1}",
         "1:2: curly quotes"},
        {"{\"fov\": 45,5}", "1:12: a decimal comma"},
        {"{\"a\": \"b,\n\"c\": 1}", "1:7: this string has no closing quote"},
        {"{\"a\": \"b, \"c\": 1}", "a closing quote is missing"},
        {"{\"a\": \"C:\\maps\\wood.png\"}", "1:10: a single backslash"},
        {"{\"a\": \"x\\users\"}", "1:9: a single backslash"},
        {"{\"a\": \"\\\"\n}", "a backslash takes away this string's closing quote"},
        {"{\"a\": [1,\n2", "2:2: the file is cut off, or the \"[\" of line 1 is never closed"},
        {"{\"a\": \"bc", "the file is cut off inside this string"},
        {"{\"a\": tr", "the file is cut off"},
        {"{\"a\": [1}", "expected \"]\" to close the \"[\" of line 1, found \"}\""},
        {"{a: 1}", "1:2: expected a key in double quotes, found a"},
        {"{\"a\" = 1}", "expected \":\" after the key, found ="},
        {"{\"a\": cube}", "found cube; text needs double quotes"},
        {"{\"a\": #ff0000}", "found #ff0000; text needs double quotes"},
        {"{\"a\": }", "a value is missing"},
        {"{\"a\": True}", "lower case"},
        {"[NaN]", "NaN is not a finite number"},
        {"[1e999]", "1e999 is too large"},
        {"[.5]", ".5 is not a JSON number"},
        {"[1.0f]", "1.0f is not a JSON number"},
        {"[\u22121]", "a typographic dash"},
        {"{} }", "1:4: found } after the end"},
        {"{ # note\n}", "a comment starts with //"},
        {"{ /* note }", "1:3: this comment is never closed"},
        {"[\"caf\xe9\"]", "1:6: this text is not UTF-8"},
        {"[\"a\\u0000b\"]", "\\u0000 is not a character"},
        {"[\"\\ud83d\"]", "\\ud83d is not a character"},
        {"```json\n{}\n```", "1:1: a Markdown code fence"},
        {"{\n<<<<<<< HEAD\n}", "merge conflict"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of(cases[i][0], strlen(cases[i][0]), JSON_TYPED), cases[i][1]);
}

TEST(wide_and_binary_files_are_named) {
    assert_contains(refusal_of("\xff\xfe{\0}\0", 6, JSON_TYPED), "UTF-16");
    assert_contains(refusal_of("\xfe\xff\0{\0}", 6, JSON_TYPED), "UTF-16");
    assert_contains(refusal_of("{\0}\0", 4, JSON_TYPED), "UTF-16");
    assert_contains(refusal_of("\0{\0}", 4, JSON_TYPED), "UTF-16");
    assert_contains(refusal_of("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16, JSON_TYPED), "binary data");
}

TEST(the_strict_dialect_refuses_what_only_people_type) {
    assert_contains(refusal_of("[1,]", 4, JSON_STRICT), "1:3: a trailing comma is not allowed");
    assert_contains(refusal_of("[1]//", 5, JSON_STRICT), "comments are not allowed");
    json_free(parse("\ufeff[\"caf\xe9\"]", JSON_STRICT));
}

TEST(nesting_and_number_length_are_limited_by_name) {
    const char *deep = run_ok("printf '[%%.0s' {1..100000}").out;
    assert_contains(refusal_of(deep, strlen(deep), JSON_STRICT), "over the nesting limit");
    const char *digits = format("[1%070d]", 0);
    assert_contains(refusal_of(digits, strlen(digits), JSON_STRICT), "limit of 63 characters");
}

TEST(a_place_gives_line_column_and_path_after_the_tree_is_gone) {
    json_document *document =
        parse("{\r\n \"\u00e9\": [0, /* a\n b */ {\"x y\": 1, \"z\": 2}]\r}", JSON_TYPED);
    const cJSON *list = json_root(document)->child, *object = list->child->next;
    json_place places[] = {json_place_of(list), json_place_of(list->child),
                           json_place_of(object->child), json_place_of(object->child->next)};
    json_drop_tree(document);
    assert_string_equal(locate(document, 0), "f.json:1:1: here");
    assert_string_equal(locate(document, places[0]), "f.json:2:2: \u00e9: here");
    assert_string_equal(locate(document, places[1]), "f.json:2:8: \u00e9[0]: here");
    assert_string_equal(locate(document, places[2]), "f.json:3:8: \u00e9[1][\"x y\"]: here");
    assert_string_equal(locate(document, places[3]), "f.json:3:18: \u00e9[1].z: here");
    json_free(document);
}

/* An item a line from line 2, every hundredth with a long list of its own. */
static const char *long_document(int count) {
    text source = {0};
    text_add(&source, "{\"items\": [");
    for (int i = 0; i < count; i++) {
        text_add(&source, "\n{\"list\": [");
        for (int j = 0; j < (i % 100 ? 2 : 300); j++)
            text_add(&source, "%d.5, ", j);
        text_add(&source, "],\t\"id\": %d},", i);
    }
    const char *whole = format("%s], \"last\": true}", source.bytes);
    text_free(&source);
    return whole;
}

static void assert_same_values(const json_document *lazy, const cJSON *ours, const cJSON *whole) {
    assert_int_equal(ours->type, whole->type);
    assert_int_equal(json_place_of(ours), json_place_of(whole));
    assert_true(ours->valuedouble == whole->valuedouble);
    const cJSON *expected = whole->child;
    if (cJSON_IsArray(ours)) {
        assert_int_equal(json_length(lazy, ours), cJSON_GetArraySize(whole));
        for (json_cursor each = json_items(lazy, ours); json_next(&each); expected = expected->next)
            assert_same_values(lazy, each.item, expected);
    } else {
        for (const cJSON *member = ours->child; member; member = member->next) {
            assert_string_equal(member->string, expected->string);
            assert_same_values(lazy, member, expected);
            expected = expected->next;
        }
    }
    assert_null(expected);
}

TEST(a_lazy_document_gives_the_same_values_and_places) {
    const char *source = long_document(1000);
    veneer_error error;
    json_document *lazy = json_parse_lazily(source, strlen(source), "f.json", JSON_TYPED, &error);
    assert_ok(lazy, error);
    json_document *whole = parse(source, JSON_TYPED);
    assert_null(json_root(lazy)->child->child);
    assert_same_values(lazy, json_root(lazy), json_root(whole));
    json_free(lazy);
    json_free(whole);
}

TEST(every_item_of_a_long_file_is_located) {
    json_document *document = parse(long_document(5000), JSON_TYPED);
    int index = 0;
    for (const cJSON *item = json_root(document)->child->child; item; item = item->next, index++)
        assert_string_equal(locate(document, json_place_of(item->child)),
                            format("f.json:%d:2: items[%d].list: here", index + 2, index));
    assert_int_equal(index, 5000);
    json_free(document);
}

static void parse_own_number(void *results, size_t index) {
    char source[32];
    size_t size = (size_t)text_format(source, sizeof source, "[%zu.25]", index);
    veneer_error error;
    json_document *document = json_parse(source, size, "f.json", JSON_STRICT, &error);
    ((double *)results)[index] = document ? json_root(document)->child->valuedouble : -1;
    json_free(document);
}

TEST(threads_parse_at_once) {
    static double results[20000];
    parallel_for(COUNT_OF(results), parse_own_number, results);
    for (size_t i = 0; i < COUNT_OF(results); i++)
        assert_true(results[i] == (double)i + 0.25);
}

static int blocks_held;

static void *counted_malloc(size_t size) {
    blocks_held++;
    return malloc(size);
}

static void counted_free(void *block) {
    blocks_held--;
    free(block);
}

TEST(a_host_program_keeps_its_own_cjson_hooks) {
    cJSON_InitHooks(&(cJSON_Hooks){counted_malloc, counted_free});
    cJSON *before = cJSON_CreateNull();
    json_free(parse("{\"a\": [1, \"b\"]}", JSON_STRICT));
    cJSON *after = cJSON_CreateNull();
    assert_int_equal(blocks_held, 2);
    cJSON_Delete(before);
    cJSON_Delete(after);
    assert_int_equal(blocks_held, 0);
    cJSON_InitHooks(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_trailing_commas_and_pasted_spaces_change_nothing),
        cmocka_unit_test(each_slip_is_named_at_its_position),
        cmocka_unit_test(wide_and_binary_files_are_named),
        cmocka_unit_test(the_strict_dialect_refuses_what_only_people_type),
        cmocka_unit_test(nesting_and_number_length_are_limited_by_name),
        cmocka_unit_test(a_place_gives_line_column_and_path_after_the_tree_is_gone),
        cmocka_unit_test(a_lazy_document_gives_the_same_values_and_places),
        cmocka_unit_test(every_item_of_a_long_file_is_located),
        cmocka_unit_test(threads_parse_at_once),
        cmocka_unit_test(a_host_program_keeps_its_own_cjson_hooks),
    };
    return RUN_TESTS(tests);
}
