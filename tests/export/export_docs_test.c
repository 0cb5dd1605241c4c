/* Runs the guide in docs/guides that exports a material. Each `console` block must print the lines
 * below its command, figures apart. */
#include "exports.h"

TEST(the_guide_leads_from_a_material_to_a_glb_and_an_unreal_texture_set) {
    const char *page = SOURCE_DIR "/docs/guides/3-write-and-export-a-material.md";
    run_ok("sed -n '/^```glsl/,/^```$/{/^```/!p}' '%s' > rust.glsl", page);
    run_ok("sed -n '/^```console/,/^```$/{/^```/!p}' '%s' > session", page);
    /* Smaller maps keep the test quick. */
    const char *printed =
        run_ok("sed -n 's/^\\$ //p' session | sed 's/ --size 1024//; s/$/ --size 768/' | "
               "bash -e | tr -d 0-9")
            .out;
    assert_string_equal(printed, run_ok("grep -v '^\\$' session | tr -d 0-9").out);
    assert_true(exists("unreal/T_rust_ORM.png"));
    assert_true(load_export("ring.glb")->materials->roles[VENEER_ROLE_NORMAL_MAP].stated);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guide_leads_from_a_material_to_a_glb_and_an_unreal_texture_set),
    };
    return RUN_TESTS(tests);
}
