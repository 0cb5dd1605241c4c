/* Opening files that change, are half written, crash or hang. */
#include "sdk/plugins.h"

#include "base/file.h"
#include "base/limits.h"
#include "plugin/plugin.h"

#include <string.h>
#include <unistd.h>

static veneer_error error;

static plugin *open_ok(const char *path) {
    plugin *opened = plugin_open(path, &error);
    assert_ok(opened, error);
    return opened;
}

static void assert_refused(const char *path, const char *reason) {
    assert_null(plugin_open(path, &error));
    assert_int_equal(error.cause, VENEER_BAD_INPUT);
    assert_memory_equal(error.message, path, strlen(path));
    assert_contains(error.message, reason);
}

static void make_named(const char *stem, const char *name, const char *flags) {
    compile_plugin(stem,
                   format("#include <veneer/plugin.h>\n"
                          "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {"
                          "VENEER_PLUGIN_HEADER, .name = \"%s\", .fragment = \"%s\"};",
                          name, name),
                   flags);
}

TEST(copying_over_an_open_plugin_leaves_it_whole) {
    make_named("live", "old", "");
    make_named("next", "new", "");
    plugin *old = open_ok("live.so");
    run_ok("cp next.so live.so");
    plugin *new = open_ok("live.so");
    run_ok(": > live.so");
    assert_string_equal(old->descriptor.fragment, "old");
    assert_string_equal(new->descriptor.fragment, "new");
    assert_string_equal(new->name, "live");
    plugin_close(old);
    plugin_close(new);
}

TEST(a_rebuilt_nodelete_plugin_gives_the_new_code) {
    for (int i = 0; i < 3; i++) {
        const char *name = format("build%d", i);
        make_named("sticky", name, "-Wl,-z,nodelete");
        plugin *opened = open_ok("sticky.so");
        assert_string_equal(opened->descriptor.fragment, name);
        plugin_close(opened);
    }
}

TEST(cpp_statics_belong_to_one_copy_of_one_plugin) {
    write_text("unique.cpp", "#include <veneer/plugin.h>\n"
                             "inline char words[] = WORD;\n"
                             "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {\n"
                             "VENEER_PLUGIN_HEADER, .fragment = words};\n");
    const char *names[] = {"old", "new"};
    plugin *opened[2];
    for (int i = 0; i < 2; i++) {
        run_ok("g++ -std=c++20 -shared -fPIC '-DWORD=\"%s\"' -I'" SOURCE_DIR
               "/host/include' unique.cpp -o unique.so && nm -D unique.so | grep ' u words'",
               names[i]);
        opened[i] = open_ok("unique.so");
    }
    for (int i = 0; i < 2; i++) {
        assert_string_equal(opened[i]->descriptor.fragment, names[i]);
        plugin_close(opened[i]);
    }
}

TEST(cut_off_and_zero_tailed_files_are_refused) {
    make_named("whole", "whole", "");
    size_t size;
    char *bytes = file_read("whole.so", LIMIT_FILE_BYTES, &size, &error);
    assert_ok(bytes, error);
    assert_ok(file_write("part.so", bytes, size - 1, &error), error);
    assert_refused("part.so", "cut off");
    for (size_t kept = size - 64; kept > 97; kept -= 97) {
        assert_ok(file_write("part.so", bytes, kept, &error), error);
        assert_refused("part.so", "cut off");
        memset(bytes + kept, 0, size - kept);
        assert_ok(file_write("part.so", bytes, size, &error), error);
        assert_refused("part.so", "ends in zeros");
    }
    free(bytes);
}

TEST(files_that_are_no_plugins_are_told_apart) {
    write_text("notes.so", "not code");
    assert_refused("notes.so", "not a shared library");
    run_ok(": > empty.so; mkfifo pipe.so");
    assert_refused("empty.so", "the file is empty");
    assert_refused("pipe.so", "not a regular file");
    compile_plugin("bare", "int other;", "");
    assert_refused("bare.so", "has no entry symbol");
    compile_plugin("needy", "void glClear(int); void f(void) { glClear(0); }", "");
    assert_refused("needy.so", "needy.so: cannot load: undefined symbol: glClear");
    run_ok("cp bare.so foreign.so && printf '\\x08' | dd of=foreign.so bs=1 seek=18 conv=notrunc");
    assert_refused("foreign.so", "another kind of processor");
}

#define CRASH "*(volatile int *)0 = 1;"
#define CALLBACK "(const veneer_host *host, veneer_material *material, void *state)"

TEST(a_crash_is_named_with_its_place) {
    const char *cases[][3] = {
        {"__attribute__((constructor)) void f(void) {" CRASH "}", "",
         "crashed (Segmentation fault) while loading, in a constructor"},
        {"void exit(int); __attribute__((constructor)) void f(void) { exit(0); }", "",
         "exited with status 0 while loading"},
        {"bool f(const veneer_host *h, veneer_material *m, void **s) {" CRASH "return true;}",
         ".create = f", "crashed (Segmentation fault) in `create`"},
        {"void f" CALLBACK "{" CRASH "}", ".bind = f", "in `bind`"},
        {"#include <assert.h>\nvoid f" CALLBACK "{ assert(state); }", ".destroy = f",
         "Assertion `state' failed"},
        {"__attribute__((destructor)) void f(void) {" CRASH "}", "", "in a destructor"},
        {"", ".description = (const char *)8", "a pointer in it is wild"},
        {"", ".params = (const veneer_param *)8, .param_count = 1", "a pointer in it is wild"},
        {"", ".files = (const veneer_file[]){{\"a\", (const char *)8}, {0}}", "is wild"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        make_plugin("faulty", cases[i][0], format(PLAIN_FRAGMENT "%s", cases[i][1]));
        assert_refused("faulty.so", cases[i][2]);
    }
}

TEST(a_refusing_or_talkative_plugin_opens) {
    make_plugin("fussy",
                "#include <stdio.h>\n"
                "bool f(const veneer_host *h, veneer_material *m, void **s) {"
                "  puts(\"Refused\"); return h->refuse(m, 0, \"never\"); }"
                "void g" CALLBACK "{" CRASH "}",
                PLAIN_FRAGMENT ".create = f, .bind = g, .destroy = g");
    plugin_close(open_ok("fussy.so"));
}

static const char *holdings(void) {
    return format("%zu descriptors, mappings: %s", count_descriptors(),
                  run_ok("grep -c 'memfd:tidy' /proc/%d/maps; true", getpid()).out);
}

TEST(closing_leaves_no_descriptor_or_mapping) {
    make_named("tidy", "tidy", "");
    compile_plugin("bare", "int other;", "");
    const char *before = holdings();
    for (int i = 0; i < 20; i++) {
        plugin_close(open_ok("tidy.so"));
        assert_refused("bare.so", "entry");
    }
    assert_string_equal(holdings(), before);
}

TEST(opening_needs_no_writable_folder) {
    make_named("folder/lean", "lean", "");
    outcome shown = run_ok("HOME=/proc TMPDIR=/proc XDG_RUNTIME_DIR=/proc XDG_CACHE_HOME=/proc "
                           "veneer plugin show lean --plugins folder");
    assert_contains(shown.out, "folder/lean.so");
}

TEST(a_debugger_stops_in_a_plugins_code) {
    compile_plugin("debugged/traced",
                   "#include <veneer/plugin.h>\n"
                   "__attribute__((destructor)) static void farewell(void) {}\n"
                   "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {"
                   "VENEER_PLUGIN_HEADER, " PLAIN_FRAGMENT "};",
                   "-g");
    outcome traced =
        run_ok("timeout 100 gdb -nx -batch -ex 'set breakpoint pending on' -ex 'break "
               "farewell' -ex run --args veneer plugin show traced --plugins debugged");
    assert_contains(traced.out, "farewell () at plugin-source.c:2");
    outcome probed = run_ok("timeout 100 gdb -nx -batch -ex 'set breakpoint pending on' -ex 'break "
                            "farewell' -ex 'run < debugged/traced.so > /dev/null' '" BUILD_DIR
                            "/lib/veneer/veneer-probe'");
    assert_contains(probed.out, "farewell () at plugin-source.c:2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copying_over_an_open_plugin_leaves_it_whole),
        cmocka_unit_test(a_rebuilt_nodelete_plugin_gives_the_new_code),
        cmocka_unit_test(cpp_statics_belong_to_one_copy_of_one_plugin),
        cmocka_unit_test(cut_off_and_zero_tailed_files_are_refused),
        cmocka_unit_test(files_that_are_no_plugins_are_told_apart),
        cmocka_unit_test(a_crash_is_named_with_its_place),
        cmocka_unit_test(a_refusing_or_talkative_plugin_opens),
        cmocka_unit_test(closing_leaves_no_descriptor_or_mapping),
        cmocka_unit_test(opening_needs_no_writable_folder),
        cmocka_unit_test(a_debugger_stops_in_a_plugins_code),
    };
    return RUN_TESTS(tests);
}
