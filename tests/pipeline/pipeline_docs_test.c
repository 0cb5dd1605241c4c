/* Runs the examples of the pages on scenes and pipelines, and of two guides. A `jsonc` block that
 * begins with
 * `// NAME` is saved under that name, a `sh` block is run, and a `console` block's command must
 * print the lines below it, figures and warnings apart. */
#include "studio.h"

#include "base/limits.h"
#include "scene/settings.h"

#include <string.h>

static const char *without_digits(const char *lines) {
    char *copy = memory_string(lines), *end = copy;
    for (; *lines; lines++)
        if (*lines < '0' || *lines > '9')
            *end++ = *lines;
    *end = '\0';
    const char *kept = format("%s", copy);
    free(copy);
    return kept;
}

static bool run_block(const char *kind, const char *body) {
    int first_line = (int)strcspn(body, "\n");
    if (strcmp(kind, "jsonc") == 0) {
        assert_memory_equal(body, "// ", 3);
        write_text(format("%.*s", first_line - 3, body + 3), "%s", body);
    } else if (strcmp(kind, "sh") == 0) {
        run_ok("export HOME=$PWD; set -eo pipefail\n%s", body);
    } else if (strcmp(kind, "console") == 0) {
        outcome result = run("%.*s 2>&1 | grep -v ^warning:", first_line - 2, body + 2);
        assert_string_equal(without_digits(result.out), without_digits(body + first_line + 1));
    } else {
        return false;
    }
    return true;
}

/* Returns how many blocks it ran. */
static int run_page(const char *name) {
    run_ok("cp -f %s/* . && cp -f rock_object.png brick.png && cp -f rock_tangent.png brick_n.png",
           shared_data("bakes/rock"));
    int count = 0;
    const char *page = read_text(format(SOURCE_DIR "/docs/%s", name));
    for (const char *fence = strstr(page, "\n```"); fence; fence = strstr(fence + 4, "\n```")) {
        const char *kind = fence + 4, *body = strchr(kind, '\n') + 1;
        fence = strstr(body, "\n```");
        assert_non_null(fence);
        count += run_block(format("%.*s", (int)(body - 1 - kind), kind),
                           format("%.*s", (int)(fence + 1 - body), body));
    }
    return count;
}

TEST(the_examples_of_scenes_and_pipelines_work) {
    assert_true(run_page("scenes.md") >= 4);
    assert_true(run_page("pipelines.md") >= 4);
}

TEST(the_guides_lead_from_a_sculpt_and_from_a_scan_to_an_engine) {
    assert_true(run_page("guides/1-bake-a-normal-map.md") >= 5);
    assert_true(exists("rock_baked.glb") && exists("unreal/rock_orm.png") && exists("rock_n.dds"));
    run_ok("cp %s .", shared_data("scans/boot.obj"));
    assert_true(run_page("guides/2-scan-to-game-asset.md") >= 3);
    assert_true(exists("boot_unity/boot_Normal.png"));
}

TEST(the_page_on_scenes_has_every_key_and_choice) {
    const char *page = read_text(SOURCE_DIR "/docs/scenes.md");
    for (const scene_object *const *object = scene_objects; *object; object++) {
        for (size_t i = 0; scene_object_key(*object, i); i++) {
            const scene_key *key = scene_object_key(*object, i);
            assert_contains(page, format("`%s`", key->name));
            for (const char *const *choice = key->choices; choice && *choice; choice++)
                assert_contains(page, format("`\"%s\"`", *choice));
        }
    }
}

TEST(the_page_on_limits_has_the_limits_in_force) {
    const char *page = run_ok("tr -d , < " SOURCE_DIR "/docs/limits.md").out;
    const char *rows[] = {
        format("| A scene file | %zu MiB |", LIMIT_SCENE_BYTES >> 20),
        format("| A model buffer or image file | %zu GiB |", LIMIT_FILE_BYTES >> 30),
        format("| A shader source | %zu MiB |", LIMIT_SHADER_BYTES >> 20),
        format("| The nesting depth of a scene's nodes | %d |", LIMIT_NESTING),
        format("each use of the model | %d |", LIMIT_NODES),
        format("| Triangles in a model file | %d |", LIMIT_TRIANGLES),
        format("| Lights | %d |", LIMIT_LIGHTS),
        format("| An image's width or height | %d |", LIMIT_IMAGE_SIDE),
        format("| An output's width or height | %d |", LIMIT_OUTPUT_SIDE),
        format("| A plugin's parameters | %d |", LIMIT_PARAMS),
        format("| Textures that one material binds. A normal map counts as two | %d |",
               LIMIT_TEXTURES),
        format("| Items of an array parameter | %d |", LIMIT_ARRAY_ITEMS),
        format("| Passes of a plugin | %d |", LIMIT_PASSES),
        format("| Repeats of a pass | %d |", LIMIT_REPEATS),
        format("callbacks set | %d |", LIMIT_UNIFORMS),
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_contains(page, rows[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_of_scenes_and_pipelines_work),
        cmocka_unit_test(the_guides_lead_from_a_sculpt_and_from_a_scan_to_an_engine),
        cmocka_unit_test(the_page_on_scenes_has_every_key_and_choice),
        cmocka_unit_test(the_page_on_limits_has_the_limits_in_force),
    };
    return RUN_TESTS(tests);
}
