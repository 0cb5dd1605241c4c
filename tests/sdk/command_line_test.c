/* Help, the man page, completion, and how the program meets signals and failing output. */
#include "support/support.h"

#include "base/memory.h"

#include <string.h>

static const char *const command_names[] = {
    "view",        "render",      "check",      "bench",         "schema",
    "plugin list", "plugin show", "plugin new", "plugin check",  "bake",
    "map check",   "map convert", "inspect",    "plugin source",
};

/* The command's long options, one a line. */
static const char *options_of(const char *name) {
    return run_ok("veneer %s --help | sed -nE 's/^  (-., )?(--[a-z-]+).*/\\2/p' | sort", name).out;
}

/* What bash offers for the last of the words, one a line. */
static const char *complete(const char *words) {
    return run_ok("source <(veneer --bash-completion); COMP_WORDS=(veneer %s); "
                  "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                  "_veneer veneer \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; "
                  "printf '%%s\\n' \"${COMPREPLY[@]}\" | sort -u",
                  words)
        .out;
}

TEST(every_command_and_group_has_help_with_examples) {
    const char *overview = run_ok("veneer --help").out;
    for (size_t i = 0; i < COUNT_OF(command_names); i++) {
        const char *name = command_names[i], *page = run_ok("veneer %s --help", name).out;
        assert_contains(overview, format("\n  %s  ", name));
        assert_contains(page, format("Usage: veneer %s", name));
        assert_contains(page, format("Examples:\n  veneer %s", name));
        assert_string_equal(run_ok("veneer help %s", name).out, page);
    }
    assert_contains(run_ok("veneer plugin -h").out, "Examples:\n  veneer plugin list");
    assert_null(strstr(run_ok("veneer map --help").out, "plugin new"));
    assert_contains(run_ok("veneer render a.json --size 9 --help").out, "Usage: veneer render");
    assert_contains(run_ok("veneer --version").out, "(plugin ABI 1.2)\n");
}

TEST(examples_use_only_options_that_exist) {
    for (size_t i = 0; i < COUNT_OF(command_names); i++) {
        write_text("known.txt", "%s", options_of(command_names[i]));
        outcome unknown = run("veneer %s --help | grep '^  veneer %s' | grep -oE -- '--[a-z-]+' | "
                              "grep -vxFf known.txt",
                              command_names[i], command_names[i]);
        assert_string_equal(unknown.out, "");
    }
}

TEST(a_wrong_command_gets_a_hint_and_status_2) {
    write_text("room.json", "{}");
    const char *cases[][2] = {
        {"rendr", "rendr: unknown command; did you mean \"render\"?"},
        {"plugin chek", "plugin chek: unknown command; did you mean \"check\"?"},
        {"convert", "did you mean \"map convert\"?"},
        {"map xyzzy", "expected one of: check, convert"},
        {"room.json", "run: veneer view room.json"},
        {"--size 8x8 render", "options go after the command"},
        {"plugin", "Usage: veneer plugin COMMAND"},
        {"", "Usage: veneer COMMAND"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result = run("veneer %s", cases[i][0]);
        assert_int_equal(result.status, 2);
        assert_string_equal(result.out, "");
        assert_contains(result.err, cases[i][1]);
    }
}

TEST(the_man_page_and_the_manual_name_every_option) {
    outcome typeset = run_ok("veneer --man-page | groff -man -ww -Tascii -P-cbou");
    assert_string_equal(typeset.err, "");
    for (size_t i = 0; i < COUNT_OF(command_names); i++) {
        const char *name = command_names[i], *options = options_of(name);
        assert_contains(typeset.out, format("\n   veneer %s", name));
        for (const char *at = options; *at; at = strchr(at, '\n') + 1)
            assert_contains(typeset.out, format("%.*s", (int)strcspn(at, "\n"), at));
        outcome documented = run_ok("(echo --help; grep '^| `veneer %s[ `]' '" SOURCE_DIR
                                    "/docs/commands.md' | grep -oE -- '--[a-z-]+') | sort -u",
                                    name);
        assert_string_equal(documented.out, options);
    }
}

TEST(completion_offers_commands_options_and_values) {
    assert_string_equal(complete("re"), "reduce\nrender\n");
    assert_string_equal(complete("plugin ''"), "check\nlist\nnew\nshow\nsource\n");
    assert_string_equal(complete("plugin show normal_"), "normal_object\nnormal_tangent\n");
    assert_string_equal(complete("render a.glb --channel g"), "geometric_normal\n");
    assert_string_equal(complete("view a.glb --material to"), "toon\n");
    assert_string_equal(complete("render ro"), "\n");
    for (size_t i = 0; i < COUNT_OF(command_names); i++)
        assert_string_equal(complete(format("%s --", command_names[i])),
                            options_of(command_names[i]));
    run_ok("veneer --bash-completion > completion.bash && bash -n completion.bash");
}

TEST(output_that_cannot_be_written_is_status_3) {
    const char *cases[][2] = {
        {"veneer plugin list > /dev/full", "No space left on device"},
        {"veneer --help >&-", "Bad file descriptor"},
        {"exec 5> >(:); wait $!; veneer plugin list --json >&5", "Broken pipe"},
        {"ulimit -f 1; veneer --man-page > page.txt", "File too large"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result = run("%s", cases[i][0]);
        assert_int_equal(result.status, 3);
        assert_string_equal(result.err, format("standard output: cannot write: %s\n", cases[i][1]));
    }
}

TEST(an_interruption_is_a_message_and_leaves_only_whole_files) {
    write_json("spin.json", "{'nodes': [{'mesh': 'cube', 'material': 'diffuse'}]}");
    outcome result =
        run("veneer render spin.json -o frames --turntable 9000 --size 32x32 & "
            "until [[ -e frames/spin_0003.png ]] || ! kill -0 $!; do sleep 0.02; done; "
            "kill -INT $!; wait $!");
    assert_int_equal(result.status, 130);
    assert_contains(result.err, "interrupted by SIGINT");
    assert_string_equal(run("ls -A frames | grep -v '^spin_[0-9]*.png$'").out, "");
    assert_int_equal(
        load_picture(run_ok("printf frames/; ls frames | tail -1 | tr -d '\\n'").out).width, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_and_group_has_help_with_examples),
        cmocka_unit_test(examples_use_only_options_that_exist),
        cmocka_unit_test(a_wrong_command_gets_a_hint_and_status_2),
        cmocka_unit_test(the_man_page_and_the_manual_name_every_option),
        cmocka_unit_test(completion_offers_commands_options_and_values),
        cmocka_unit_test(output_that_cannot_be_written_is_status_3),
        cmocka_unit_test(an_interruption_is_a_message_and_leaves_only_whole_files),
    };
    return RUN_TESTS(tests);
}
