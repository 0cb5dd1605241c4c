/* Where plugins are looked for. Finding opens no file, so these are empty. */
#include "support/support.h"

#include "plugin/plugin.h"

#include <unistd.h>

static arena pool;
static veneer_error error;

static const char *absolute(const char *relative) {
    char here[512];
    assert_non_null(getcwd(here, sizeof here));
    return format("%s/%s", here, relative);
}

static const char *find_from(const char *first, const char *name) {
    plugin_folders folders = plugin_folders_make(&pool, &first, first != NULL);
    return plugin_find(&pool, &folders, name, &error);
}

static int reset(void **state) {
    (void)state;
    arena_free(&pool);
    return unsetenv("VENEER_PLUGIN_PATH") || setenv("XDG_DATA_HOME", absolute("data"), 1);
}

TEST(the_first_folder_with_a_name_wins) {
    run_ok("mkdir -p given one two data/veneer/plugins && touch given/a.so one/{a,b}.so "
           "two/{a,b,c}.so data/veneer/plugins/{a,b,c,d,diffuse}.so");
    setenv("VENEER_PLUGIN_PATH", format("%s:%s", absolute("one"), absolute("two/")), 1);
    assert_string_equal(find_from("given", "a"), "given/a.so");
    assert_string_equal(find_from("given", "b"), absolute("one/b.so"));
    assert_string_equal(find_from("given", "c"), absolute("two/c.so"));
    assert_string_equal(find_from("given", "diffuse"), absolute("data/veneer/plugins/diffuse.so"));
    assert_contains(find_from("given", "toon"), "/lib/veneer/plugins/toon.so");
}

TEST(the_environment_never_leads_to_the_current_folder) {
    run_ok("mkdir -p near veneer/plugins .local/share/veneer/plugins && "
           "touch {.,near,veneer/plugins,.local/share/veneer/plugins}/stray.so");
    const char *home = format("%s", getenv("HOME") ? getenv("HOME") : "/");
    const char *values[] = {"", ".", ":", "/nowhere:", "::/nowhere", "near"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        setenv("VENEER_PLUGIN_PATH", values[i], 1);
        setenv("XDG_DATA_HOME", values[i], 1);
        setenv("HOME", values[i], 1);
        assert_null(find_from(NULL, "stray"));
    }
    assert_contains(error.message, "not in \"near\", as VENEER_PLUGIN_PATH takes only absolute");
    setenv("HOME", absolute(""), 1);
    assert_contains(find_from(NULL, "stray"), "/.local/share/veneer/plugins/stray.so");
    setenv("HOME", home, 1);
}

TEST(the_programs_take_no_library_from_the_current_folder) {
    run_ok("mkdir planted && cd planted && for name in libveneer.so.1 libEGL.so.1 libm.so.6; do "
           "echo decoy > $name; done; veneer plugin show pbr");
}

TEST(another_letter_case_is_found_unless_it_is_ambiguous) {
    run_ok("mkdir cased && touch cased/{Velvet,Silk,silk}.so");
    assert_string_equal(find_from("cased", "VELVET"), "cased/Velvet.so");
    assert_string_equal(find_from("cased", "silk"), "cased/silk.so");
    assert_string_equal(find_from("cased", "Silk"), "cased/Silk.so");
    assert_null(find_from("cased", "SILK"));
    assert_contains(error.message, "could be \"Silk\" or \"silk\"");
}

TEST(a_name_is_never_a_path) {
    run_ok("mkdir -p top/below && touch top/below/deep.so outside.so");
    const char *names[] = {"below/deep", "../outside", absolute("outside"), "outside.so"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_null(find_from("top", names[i]));
        assert_contains(error.message, "never by a path");
    }
}

TEST(an_unknown_name_gets_the_nearest_and_the_folders) {
    run_ok("mkdir cloth && touch cloth/velvet.so");
    assert_null(find_from("cloth", "velvit"));
    assert_contains(error.message, "unknown plugin \"velvit\"; did you mean \"velvet\"?");
    assert_contains(error.message, "looked in cloth, ");
}

TEST(listing_is_sorted_and_passes_over_other_files) {
    run_ok("mkdir -p mixed/folder.so && touch mixed/{b.so,a.so,.hidden.so,c.so.tmp,d.c}");
    plugin_folders folders = {(const char *[]){"mixed", "missing", "mixed"}, .count = 3};
    size_t count;
    const plugin_entry *entries = plugin_list(&pool, &folders, &count);
    assert_int_equal(count, 2);
    assert_string_equal(entries[0].name, "a");
    assert_string_equal(entries[1].path, "mixed/b.so");
}

#define FRESH(test) cmocka_unit_test_setup_teardown(test, reset, reset)

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(the_first_folder_with_a_name_wins),
        FRESH(the_environment_never_leads_to_the_current_folder),
        FRESH(the_programs_take_no_library_from_the_current_folder),
        FRESH(another_letter_case_is_found_unless_it_is_ambiguous),
        FRESH(a_name_is_never_a_path),
        FRESH(an_unknown_name_gets_the_nearest_and_the_folders),
        FRESH(listing_is_sorted_and_passes_over_other_files),
    };
    return RUN_TESTS(tests);
}
