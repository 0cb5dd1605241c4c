/* `veneer check` and `veneer schema`. */
#include "studio.h"

#include <string.h>

#define SEED SOURCE_DIR "/tests/fuzz/scene_seed.json"

TEST(check_reports_every_error_with_no_gl) {
    write_text("cut.png", "\x89PNG\r\n");
    write_json("bad.json",
               "{'materials': {\n"
               "'a': {'plugin': 'difuse'},\n"
               "'b': {'plugin': 'diffuse', 'params': {'colour': 1, 'shininess': 'high'}},\n"
               "'c': {'plugin': 'diffuse', 'params': {'diffuse': 'absent.png'}},\n"
               "'d': {'plugin': 'diffuse', 'params': {'diffuse': 'cut.png'}}},\n"
               "'nodes': [{'mesh': 'cube', 'material': 'a', 'scale': []},\n"
               "{'mesh': 'absent.glb'}, {'mesh': 'cube', 'material': 'b'},\n"
               "{'mesh': 'cube', 'material': 'c'}, {'mesh': 'cube', 'material': 'd'}]}");
    outcome result = run(WITHOUT_GL "veneer check bad.json");
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "bad.json: 7 errors\n");
    static const char *const places[] = {
        "2:7: materials.a.plugin: ",
        "3:39: materials.b.params.colour: ",
        "3:52: materials.b.params.shininess: ",
        "4:39: materials.c.params.diffuse: ",
        "5:39: materials.d.params.diffuse: ",
        "6:45: nodes[0].scale: ",
        "7:2: nodes[1].mesh: ",
    };
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_contains(result.err, format("bad.json:%s", places[i]));
}

TEST(check_tells_sound_faulty_and_missing_scenes_apart) {
    write_room("room.json");
    write_json("typo.json", "{'nodes': [], '\\u001b[2J': 1}");
    assert_contains(run_ok(WITHOUT_GL "veneer check room.json").out, "room.json: ok (objects 2,");
    outcome result = run("veneer check room.json typo.json --json");
    assert_int_equal(result.status, 1);
    assert_contains(result.out,
                    "{\"file\":\"room.json\",\"ok\":true,\"errors\":[]}\n"
                    "{\"file\":\"typo.json\",\"ok\":false,\"errors\":[\"typo.json:1:15");
    assert_contains(refusal(2, "veneer check none.json"), "none.json: cannot open");
    assert_contains(refusal(2, "veneer check ."), ".: is a folder, but holds no texture set");
}

TEST(names_in_messages_cannot_drive_the_terminal) {
    write_json("escape.json", "{'nodes': [{'mesh': '\\u001b]0;x\\u0007%%s.glb'}]}");
    const char *message = refusal(1, "veneer check escape.json");
    assert_contains(message, "\\x1b]0;x\\x07%s.glb");
    assert_null(strchr(message, '\033'));
}

TEST(each_of_many_errors_has_its_own_line) {
    run_ok("{ echo '{\"nodes\": ['; yes '{\"msh\": 1},' | head -20000; echo ']}'; } > many.json");
    outcome result = run("veneer check many.json");
    assert_string_equal(result.out, "many.json: 20000 errors\n");
    assert_contains(result.err, "\nmany.json:20001:2: nodes[19999].msh: unknown key");
}

static int validate(const char *instance) {
    if (!exists("schema.json"))
        run_ok("veneer schema > schema.json");
    outcome result = run("/usr/bin/jsonschema -i %s schema.json", instance);
    assert_null(strstr(result.err, "Traceback"));
    return result.status;
}

TEST(the_schema_accepts_every_key_of_the_format) {
    run_ok("sed -z 's|^//[^\\n]*||; s|/\\*[^*]*\\*/||; s|,\\s*]|]|g' " SEED " > plain.json");
    write_bumps("normal.png", 16, 1);
    run_ok("veneer check plain.json");
    assert_int_equal(validate("plain.json"), 0);
}

TEST(the_schema_and_the_loader_refuse_the_same_slips) {
    static const char *const nodes[] = {
        "'matrial': 'diffuse'",
        "'rotation': [1, 2]",
        "'children': [{'camera': {'fov': 180}}]",
        "'light': {'intensity': 1}",
        "'material': {'plugin': 'diffuse', 'params': {'normal': 'normal.png'}}",
        "'material': {'plugin': 'diffuse', 'params': {'specular_model': 'ward'}}",
        "'material': {'plugin': 'pbr', 'params': {'roughness': 2}}",
        "'material': {'plugin': 'diffuse', 'params': {'diffuse': {'wrap': 'clamp'}}}",
    };
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        write_json("slip.json", "{'nodes': [{'mesh': 'cube', %s}]}", nodes[i]);
        assert_int_equal(validate("slip.json"), 1);
        refusal(1, "veneer check slip.json");
    }
}

TEST(the_schema_has_added_plugins_and_skips_broken_ones) {
    run_ok("mkdir extra && cp " BUILD_DIR "/lib/veneer/plugins/diffuse.so 'extra/my\"own.so' && "
           "echo junk > extra/broken.so");
    outcome result = run_ok("veneer schema --plugins extra");
    assert_contains(result.out, "{\"const\":\"my\\\"own\"}");
    assert_contains(result.err, "broken.so");
    assert_null(strstr(result.out, "broken"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_reports_every_error_with_no_gl),
        cmocka_unit_test(check_tells_sound_faulty_and_missing_scenes_apart),
        cmocka_unit_test(names_in_messages_cannot_drive_the_terminal),
        cmocka_unit_test(each_of_many_errors_has_its_own_line),
        cmocka_unit_test(the_schema_accepts_every_key_of_the_format),
        cmocka_unit_test(the_schema_and_the_loader_refuse_the_same_slips),
        cmocka_unit_test(the_schema_has_added_plugins_and_skips_broken_ones),
    };
    return RUN_TESTS(tests);
}
