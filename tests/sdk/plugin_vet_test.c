/* What a descriptor may hold. The descriptors are this program's own, so nothing is compiled. */
#include "support/support.h"

#include "base/limits.h"
#include "plugin/vet.h"

#include <math.h>
#include <string.h>

#define PLUGIN(...) (&(veneer_plugin){VENEER_PLUGIN_HEADER, .fragment = "shade", __VA_ARGS__})
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static plugin vetted;
static veneer_error error;

static bool vet(const void *entry) {
    arena_free(&vetted.memory);
    vetted = (plugin){.name = "stem"};
    return vet_descriptor(entry, &vetted, &error);
}

static void assert_refused(const void *entry, const char *reason) {
    if (vet(entry))
        stop_test("accepted, but expected \"%s\"", reason);
    assert_contains(error.message, reason);
}

TEST(only_the_same_major_version_loads) {
    veneer_plugin entry = *PLUGIN(.name = NULL);
    entry.abi_minor = 9;
    assert_ok(vet(&entry), error);
    assert_string_equal(vetted.descriptor.name, "stem");
    entry.abi_major = 2;
    assert_refused(&entry, "built for plugin ABI version 2.9, but this Veneer loads 1.x");
    assert_refused(&(veneer_plugin){.fragment = "shade"}, "VENEER_PLUGIN_HEADER");
}

TEST(a_plugin_can_need_a_minor_version) {
    assert_ok(vet(PLUGIN(.needs_minor = 2)), error);
    assert_refused(PLUGIN(.needs_minor = 3),
                   "needs plugin ABI version 1.3, but this Veneer has 1.2");
}

TEST(passes_are_completed_from_the_plugin) {
    assert_ok(vet(PLUGIN(.vertex = "move")), error);
    assert_int_equal(vetted.descriptor.pass_count, 1);
    assert_string_equal(vetted.descriptor.passes[0].fragment, "shade");
    assert_string_equal(vetted.descriptor.passes[0].vertex, "move");
    const veneer_pass two[] = {{.vertex = ""}, {.fragment = "ink"}};
    assert_ok(vet(PLUGIN(.vertex = "move", VENEER_PASSES(two))), error);
    assert_null(vetted.descriptor.passes[0].vertex);
    assert_string_equal(vetted.descriptor.passes[1].fragment, "ink");
    assert_string_equal(vetted.descriptor.passes[1].vertex, "move");
}

TEST(wrong_passes_are_refused) {
    const veneer_param count = {.name = "count", .type = VENEER_INT};
    const struct {
        veneer_pass pass[1];
        const char *reason;
    } cases[] = {{{{.blend = 6}}, "passes[0]: unknown `blend` 6"},
                 {{{.reads = 4}}, "unknown `reads` 4"},
                 {{{.depth_offset = NAN}}, "not finite"},
                 {{{.repeat = 257}}, "over the limit of 256"},
                 {{{.repeat_param = "shells"}}, "\"shells\", which is no parameter"},
                 {{{.repeat_param = "count"}}, "an int with a range within 0 to 256"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(PLUGIN(.params = &count, .param_count = 1, VENEER_PASSES(cases[i].pass)),
                       cases[i].reason);
    assert_refused(PLUGIN(.passes = cases[0].pass, .pass_count = 1), "use VENEER_PASSES");
}

TEST(impossible_sizes_are_refused) {
    const uint32_t sizes[] = {0, 8, 101, 1 << 20};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        veneer_plugin whole = *PLUGIN(.name = NULL), part = whole;
        whole.size = part.param_size = sizes[i];
        assert_refused(&whole, format("`size` is %u", sizes[i]));
        assert_refused(&part, format("`param_size` is %u", sizes[i]));
    }
}

TEST(larger_structs_load_without_what_is_unknown) {
    struct {
        veneer_param known;
        uint64_t later[3];
    } params[] = {{{.name = "a", .role = 999, .flags = 64}, {1, 2, 3}},
                  {{.name = "b", .initial = {7}}, {4, 5, 6}}};
    struct {
        veneer_plugin known;
        uint64_t later[2];
    } entry = {*PLUGIN(.params = &params[0].known, .param_count = 2), {8, 9}};
    entry.known.size = sizeof entry;
    entry.known.param_size = sizeof *params;
    assert_ok(vet(&entry), error);
    assert_int_equal(vetted.descriptor.params[0].role, VENEER_ROLE_NONE);
    assert_string_equal(vetted.descriptor.params[1].name, "b");
    assert_near(vetted.descriptor.params[1].initial[0], 7, 0);
}

TEST(smaller_structs_get_defaults_for_what_they_lack) {
    struct {
        const char *name, *description;
        uint32_t type, role;
    } params[] = {{"a", "first", VENEER_VEC2, 0}, {"b", NULL, VENEER_INT, 0}};
    veneer_plugin entry = *PLUGIN(.params = (const veneer_param *)params, .param_count = 2);
    entry.size = offsetof(veneer_plugin, vertex);
    entry.param_size = sizeof *params;
    memset((char *)&entry + entry.size, 0xff, sizeof entry - entry.size);
    assert_ok(vet(&entry), error);
    assert_null(vetted.descriptor.vertex);
    assert_null(vetted.descriptor.bind);
    assert_int_equal(vetted.descriptor.params[0].flags, 0);
    assert_int_equal(vetted.descriptor.params[1].type, VENEER_INT);
    assert_string_equal(vetted.descriptor.params[1].description, "");
}

TEST(names_must_be_usable_in_glsl) {
    const char *refused[][2] = {
        {"", "ASCII letters"},       {"2tone", "no digit first"},   {"a; b", "ASCII letters"},
        {"flat", "GLSL reserves"},   {"ivec3", "GLSL reserves"},    {"gl_Tint", "GLSL reserves"},
        {"a__b", "GLSL reserves"},   {"texture", "hide GLSL's"},    {"vn_x", "prelude reserves"},
        {"VnX", "prelude reserves"}, {"Light", "prelude reserves"}, {"shade", "prelude reserves"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_refused(PLUGIN(.params = &(veneer_param){.name = refused[i][0]}, .param_count = 1),
                       refused[i][1]);
        assert_refused(PLUGIN(.uniforms = NAMES(refused[i][0])), refused[i][1]);
    }
    const veneer_param allowed[] = {{.name = "light"},
                                    {.name = "normal"},
                                    {.name = "image"},
                                    {.name = "filter", .type = VENEER_TEXT}};
    assert_ok(vet(PLUGIN(.params = allowed, .param_count = COUNT_OF(allowed))), error);
}

TEST(each_faulty_parameter_is_named_with_its_fault) {
    const struct {
        veneer_param param;
        const char *reason;
    } cases[] = {
        {{.type = 77}, "unknown type 77"},
        {{.type = VENEER_TEXTURE, .content = 9}, "unknown content 9"},
        {{.content = VENEER_CONTENT_DATA}, "its type is not VENEER_TEXTURE"},
        {{.initial = {NAN}}, "not finite"},
        {{.type = VENEER_INT, .initial = {1.5f}}, "expected a whole number"},
        {{.type = VENEER_BOOL, .initial = {2}}, "expected 0 or 1"},
        {{.initial = {2}, .minimum = 1}, "VENEER_UNBOUNDED"},
        {{.type = VENEER_VEC2, .initial = {1, 3}, .maximum = 2}, "3, outside its own range"},
        {{.type = VENEER_CHOICE}, "expected 1 to 256 `choices`"},
        {{.choices = NAMES("a")}, "its type is not VENEER_CHOICE"},
        {{.type = VENEER_CHOICE, .choices = NAMES("a", "A")}, "the choice \"A\" repeats \"a\""},
        {{.type = VENEER_CHOICE, .choices = NAMES("a"), .initial = {1}}, "run from 0 to 0"},
        {{.role = VENEER_ROLE_BASE_COLOR}, "needs the type color, found float"},
        {{.type = VENEER_TEXTURE, .role = VENEER_ROLE_NORMAL_MAP}, "`content` tangent_normals"},
        {{.define = "GAIN"}, "only an array, an int, a bool or a choice"},
        {{.type = VENEER_INT, .define = "A B"}, "define \"A B\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        veneer_param param = cases[i].param;
        param.name = "gain";
        assert_refused(PLUGIN(.params = &param, .param_count = 1), cases[i].reason);
        assert_contains(error.message, "parameter \"gain\": ");
    }
}

TEST(repeats_are_refused) {
    const veneer_param cased[] = {{.name = "tint"}, {.name = "Tint"}};
    assert_refused(PLUGIN(.params = cased, .param_count = 2), "repeats the name \"tint\"");
    const veneer_param macros[] = {{.name = "a", .type = VENEER_INT, .define = "N"},
                                   {.name = "b", .type = VENEER_INT, .define = "N"}};
    assert_refused(PLUGIN(.params = macros, .param_count = 2), "\"a\" also defines N");
    assert_refused(PLUGIN(.uniforms = NAMES("phase", "phase")), "listed twice");
    const veneer_file files[] = {{"a.glsl", ""}, {"a.glsl", ""}, {0}};
    assert_refused(PLUGIN(.files = files), "holds \"a.glsl\" twice");
}

TEST(limits_are_refused_by_name) {
    veneer_param params[LIMIT_PARAMS + 1];
    const char *uniforms[LIMIT_UNIFORMS + 2] = {0};
    for (int i = 0; i <= LIMIT_PARAMS; i++)
        params[i] = (veneer_param){.name = format("p%d", i), .type = VENEER_TEXTURE};
    for (int i = 0; i <= LIMIT_UNIFORMS; i++)
        uniforms[i] = format("u%d", i);
    assert_ok(vet(PLUGIN(.params = params, .param_count = LIMIT_PARAMS)), error);
    assert_refused(PLUGIN(.params = params, .param_count = LIMIT_PARAMS + 1),
                   "parameters are over the limit");
    assert_refused(PLUGIN(.uniforms = uniforms), "uniforms are over the limit");
}

TEST(sources_and_state_are_checked) {
    assert_refused(&(veneer_plugin){VENEER_PLUGIN_HEADER}, "has no `fragment` source");
    assert_refused(PLUGIN(.param_count = 1), "`params` is NULL");
    assert_refused(PLUGIN(.alpha_mode = 3), "unknown `alpha_mode` 3");
    assert_refused(PLUGIN(.alpha_cutoff = 2), "`alpha_cutoff` is 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_same_major_version_loads),
        cmocka_unit_test(a_plugin_can_need_a_minor_version),
        cmocka_unit_test(passes_are_completed_from_the_plugin),
        cmocka_unit_test(wrong_passes_are_refused),
        cmocka_unit_test(impossible_sizes_are_refused),
        cmocka_unit_test(larger_structs_load_without_what_is_unknown),
        cmocka_unit_test(smaller_structs_get_defaults_for_what_they_lack),
        cmocka_unit_test(names_must_be_usable_in_glsl),
        cmocka_unit_test(each_faulty_parameter_is_named_with_its_fault),
        cmocka_unit_test(repeats_are_refused),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(sources_and_state_are_checked),
    };
    return RUN_TESTS(tests);
}
