/* Saving changes only what was edited, and loses nothing. */
#include "support/support.h"

#include "base/text.h"
#include "document/document.h"
#include "document/fold.h"
#include "document/patch.h"
#include "document/placement.h"
#include "document/recovery.h"
#include "document/scene_json.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { SCENE_COUNT = 300, MOST_VALUES = 64 };

static document *open_text(const char *source) {
    write_json("scene.json", "%s", source);
    veneer_error error;
    document *opened = document_open("scene.json", &error);
    assert_ok(opened, error);
    return opened;
}

static cJSON *draft_of(document *edited) {
    veneer_error error;
    scene_json *draft = document_draft(edited, &error);
    assert_ok(draft, error);
    return draft->root;
}

static void save(document *edited) {
    veneer_error error;
    document_commit(edited, false);
    assert_ok(document_save(edited, &error), error);
}

static void assert_says(const char *found, const char *wanted) {
    write_json("wanted.json", "%s", wanted);
    assert_string_equal(found, read_text("wanted.json"));
}

/* A scene written twice at once: as it is, and as it should be after the edits. */
typedef struct twin {
    unsigned seed;
    text before, after;
    const char *newline;
    int edit_count;
    struct {
        int material;
        const char *param, *json;
    } edits[MOST_VALUES];
} twin;

static const char *pick(twin *scene, const char *const *choices, size_t count) {
    return choices[(size_t)rand_r(&scene->seed) % count];
}

/* The token, after some space or a comment that looks like JSON. */
static void add(twin *scene, const char *before, const char *after) {
    static const char *const gaps[] = {
        "",     " ",           "\t", "\n", "\n    ", " /* \"p0\": 1, } */ ", " // \"p1\": [2,\n",
        "/**/", " // é */\n  "};
    for (const char *at = pick(scene, gaps, COUNT_OF(gaps)); *at; at++) {
        const char alone[] = {*at, 0}, *letter = *at == '\n' ? scene->newline : alone;
        text_add(&scene->before, "%s", letter);
        text_add(&scene->after, "%s", letter);
    }
    text_add(&scene->before, "%s", before);
    text_add(&scene->after, "%s", after ? after : before);
}

static void add_param(twin *scene, int material, int index) {
    static const char *const olds[] = {"1.50",         "-2e-1",           "true",       "null",
                                       "\"a//b.png\"", "\"q\\\"/*\\\\\"", "\"\\u00e9\""};
    static const char *const news[] = {"0.25", "-7", "false", "\"it's \\\"new\\\".png\"",
                                       "[1, 0.5, 0]"};
    static const char *const keys[] = {"\"p0\"", "\"P1\"", "\"\\u00702\"", "\"p3\""};
    static const char *const names[] = {"p0", "p1", "p2", "p3"};
    const char *json = rand_r(&scene->seed) % 3 ? NULL : pick(scene, news, COUNT_OF(news));
    add(scene, keys[index], NULL);
    add(scene, ":", NULL);
    if (rand_r(&scene->seed) % 4) {
        add(scene, pick(scene, olds, COUNT_OF(olds)), json);
    } else {
        /* Of a list, only the number that differs may change. */
        json = json ? "[1, 0.75, 3]" : NULL;
        const char *const tokens[] = {"[", "1.0", ",", "2", ",", "3e0", "]"};
        for (size_t i = 0; i < COUNT_OF(tokens); i++)
            add(scene, tokens[i], json && i == 3 ? "0.75" : NULL);
    }
    if (json) {
        scene->edits[scene->edit_count].material = material;
        scene->edits[scene->edit_count].param = names[index];
        scene->edits[scene->edit_count++].json = json;
    }
    if (index < 3 || rand_r(&scene->seed) % 2)
        add(scene, ",", NULL);
}

static twin make_twin(unsigned seed) {
    twin scene = {seed, .newline = seed % 2 ? "\n" : "\r\n"};
    text_add(&scene.before, "%s", seed % 3 ? "" : "\xef\xbb\xbf");
    text_add(&scene.after, "%s", seed % 3 ? "" : "\xef\xbb\xbf");
    add(&scene, "{\"nodes\": [], \"Materials\": {", NULL);
    for (int material = 0; material < 4; material++) {
        add(&scene, format("\"m%d\": {\"plugin\": \"pbr\", \"params\":", material), NULL);
        add(&scene, "{", NULL);
        for (int index = 0; index < 4; index++)
            add_param(&scene, material, index);
        add(&scene, "}},", NULL);
    }
    add(&scene, "}}", NULL);
    add(&scene, "", NULL);
    return scene;
}

TEST(random_edits_change_their_values_and_no_other_byte) {
    int edit_count = 0;
    for (unsigned seed = 1; seed <= SCENE_COUNT; seed++) {
        twin scene = make_twin(seed);
        write_text("scene.json", "%s", scene.before.bytes);
        veneer_error error;
        document *edited = document_open("scene.json", &error);
        for (int i = 0; i < scene.edit_count; i++, edit_count++) {
            cJSON *material = json_get(json_get(draft_of(edited), "materials"),
                                       format("m%d", scene.edits[i].material));
            json_put(json_get(material, "params"), scene.edits[i].param,
                     cJSON_Parse(scene.edits[i].json));
            assert_true(document_commit(edited, false));
        }
        save(edited);
        assert_string_equal(read_text("scene.json"), scene.after.bytes);

        /* Members that come and go leave it JSON. */
        for (cJSON *each = json_get(draft_of(edited), "materials")->child; each;
             each = each->next) {
            for (int i = 0; i < 6; i++)
                if (rand_r(&scene.seed) % 2)
                    json_put(json_get(each, "params"), format("p%d", i),
                             i < 4 ? NULL : cJSON_CreateNumber(i));
        }
        cJSON *wanted = cJSON_Duplicate(draft_of(edited), true);
        document_commit(edited, false);
        assert_true(cJSON_Compare(draft_of(edited), wanted, true));
        cJSON_Delete(wanted);

        while (document_undo(edited)) {
        }
        assert_string_equal(document_text(edited), scene.before.bytes);
        document_close(edited);
        text_free(&scene.before);
        text_free(&scene.after);
    }
    assert_in_range(edit_count, 4 * SCENE_COUNT, INT32_MAX);
}

TEST(members_come_and_go_in_the_layout_of_their_neighbours) {
    document *edited = open_text(
        "{\r\n\t// sky\r\n\t'shadows': true,\r\n\t'lights': [\r\n\t\t{'type': 'point'}, // key\r\n"
        "\t\t{'type': 'spot'} // rim\r\n\t],\r\n\t'nodes': [{ 'mesh': 'cube' }] // all\r\n}\r\n");
    cJSON *root = draft_of(edited);
    json_put(root, "shadows", NULL);
    json_put(root, "exposure", cJSON_CreateNumber(2));
    json_put(json_get(root, "nodes")->child, "visible", cJSON_CreateFalse());
    cJSON_DeleteItemFromArray(json_get(root, "lights"), 0);
    save(edited);
    assert_says(
        read_text("scene.json"),
        "{\r\n\t// sky\r\n\t'lights': [\r\n\t\t // key\r\n\t\t{'type': 'spot'} // rim\r\n\t],\r\n"
        "\t'nodes': [{ 'mesh': 'cube', 'visible': false }], // all\r\n\t'exposure': 2\r\n}\r\n");
    document_close(edited);
}

static bool change_on_disk(document *edited, const char *source) {
    write_json("scene.json", "%s", source);
    bool overruled;
    veneer_error error;
    assert_ok(document_refresh(edited, &overruled, &error), error);
    return overruled;
}

TEST(an_edit_follows_its_node_when_the_file_changes_meanwhile) {
    document *edited =
        open_text("{'nodes': [{'name': 'a', 'scale': 1}, {'name': 'b', 'scale': 1}]}");
    json_put(json_get(draft_of(edited), "nodes")->child->next, "scale", cJSON_CreateNumber(5));
    document_commit(edited, false);
    assert_false(change_on_disk(edited, "{'nodes': [{'name': 'b', 'mesh': 'cube', 'scale': 1} /* "
                                        "moved */, {}, {'name': 'a', 'scale': 1}]}"));
    save(edited);
    assert_says(read_text("scene.json"), "{'nodes': [{'name': 'b', 'mesh': 'cube', 'scale': 5} /* "
                                         "moved */, {}, {'name': 'a', 'scale': 1}]}");
    assert_true(document_undo(edited));
    assert_contains(document_text(edited), "1} /* moved */");
    document_close(edited);
}

TEST(where_both_changed_a_value_the_files_is_taken_and_redo_gives_ours) {
    document *edited = open_text("{'exposure': 0, 'ambient': 0}");
    json_put(draft_of(edited), "exposure", cJSON_CreateNumber(1));
    json_put(draft_of(edited), "ambient", cJSON_CreateNumber(1));
    document_commit(edited, false);
    assert_true(change_on_disk(edited, "{'exposure': 2, 'ambient': 0}"));
    assert_says(document_text(edited), "{'exposure': 2, 'ambient': 1}");
    assert_true(document_redo(edited));
    assert_says(document_text(edited), "{'exposure': 1, 'ambient': 1}");
    assert_true(document_undo(edited) && document_undo(edited));
    assert_says(document_text(edited), "{'exposure': 2, 'ambient': 0}");
    document_close(edited);
}

#define CUBE(x, y) "{'mesh': 'cube', 'translation': [" #x ", " #y ", 0]"

TEST(undo_keeps_what_an_editor_did_to_an_unnamed_node) {
    document *edited = open_text("{'nodes': [" CUBE(0, 0) "}, " CUBE(3, 0) "}, " CUBE(6, 0) "}]}");
    json_put(json_get(draft_of(edited), "nodes")->child->next, "visible", cJSON_CreateFalse());
    document_commit(edited, false);
    const char *theirs =
        "{'nodes': [" CUBE(0, 0) "}, " CUBE(3, 1) "}, " CUBE(9, 9) "}, " CUBE(6, 0) "}]}";
    assert_false(change_on_disk(edited, theirs));
    assert_contains(document_text(edited), "[3, 1, 0], \"visible\": false}");
    assert_true(document_undo(edited));
    save(edited);
    assert_says(read_text("scene.json"), theirs);
    document_close(edited);
}

static cJSON *random_node(unsigned *seed) {
    cJSON *node = cJSON_CreateObject();
    cJSON_AddStringToObject(node, "mesh", rand_r(seed) % 2 ? "cube" : "sphere");
    cJSON_AddNumberToObject(node, "scale", rand_r(seed) % 3);
    return node;
}

/* The viewer and an editor set different keys, as `for_editor` says, and the editor also inserts,
 * removes and reorders nodes. */
static void edit_at_random(cJSON *root, bool for_editor, unsigned *seed) {
    cJSON *nodes = json_get(root, "nodes");
    int count = cJSON_GetArraySize(nodes), index = rand_r(seed) % count;
    int kind = for_editor ? rand_r(seed) % 4 : 0;
    if (kind == 0) {
        json_put(cJSON_GetArrayItem(nodes, index), for_editor ? "scale" : "visible",
                 for_editor ? cJSON_CreateNumber(rand_r(seed) % 9) : cJSON_CreateFalse());
        return;
    }
    cJSON *edited = cJSON_CreateArray(), *moved = NULL;
    if (kind > 1 && count > 1)
        moved = cJSON_DetachItemFromArray(nodes, rand_r(seed) % count);
    for (int i = 0; nodes->child; i++) {
        if (i == index && kind == 1)
            cJSON_AddItemToArray(edited, random_node(seed));
        if (i == index && kind == 2)
            cJSON_AddItemToArray(edited, cJSON_Duplicate(moved, true));
        cJSON_AddItemToArray(edited, cJSON_DetachItemFromArray(nodes, 0));
    }
    cJSON_Delete(moved);
    json_put(root, "nodes", edited);
}

static void assert_only_visibility_differs(document *edited, const cJSON *theirs) {
    cJSON *ours = cJSON_Parse(document_text(edited));
    for (cJSON *node = json_get(ours, "nodes")->child; node; node = node->next)
        json_put(node, "visible", NULL);
    assert_true(cJSON_Compare(ours, theirs, true));
    cJSON_Delete(ours);
}

TEST(no_undo_or_redo_takes_back_an_editors_random_changes) {
    for (unsigned round = 1; round <= SCENE_COUNT; round++) {
        unsigned seed = round;
        cJSON *theirs = cJSON_CreateObject(), *nodes = cJSON_AddArrayToObject(theirs, "nodes");
        for (int i = 0; i < 5; i++)
            cJSON_AddItemToArray(nodes, random_node(&seed));
        char *json = cJSON_Print(theirs);
        document *edited = open_text(json);
        for (int step = 0; step < 8; step++) {
            if (rand_r(&seed) % 2) {
                edit_at_random(draft_of(edited), false, &seed);
                document_commit(edited, false);
                continue;
            }
            for (int i = rand_r(&seed) % 3; i >= 0; i--)
                edit_at_random(theirs, true, &seed);
            cJSON_free(json);
            json = cJSON_Print(theirs);
            change_on_disk(edited, json);
        }
        while (document_redo(edited)) {
        }
        do
            assert_only_visibility_differs(edited, theirs);
        while (document_undo(edited));
        assert_string_equal(document_text(edited), json);
        document_close(edited);
        cJSON_free(json);
        cJSON_Delete(theirs);
    }
}

TEST(undo_after_a_save_keeps_what_an_editor_added_beside_our_change) {
    document *edited =
        open_text("{'lights': [{'type': 'spot'}], 'materials': {'m': {'plugin': 'pbr'}}}");
    cJSON *root = draft_of(edited);
    json_put(json_open(json_get(json_get(root, "materials"), "m"), "params", NULL), "ours",
             cJSON_CreateNumber(1));
    cJSON_AddItemToArray(json_get(root, "lights"), cJSON_Parse("{\"type\": \"point\"}"));
    save(edited);
    change_on_disk(edited,
                   "{'lights': [{'type': 'spot', 'range': 2}, {'type': 'point'}], "
                   "'materials': {'m': {'plugin': 'pbr', 'params': {'theirs': 2, 'ours': 1}}}}");
    assert_true(document_undo(edited));
    assert_says(document_text(edited),
                "{'lights': [{'type': 'spot', 'range': 2}], "
                "'materials': {'m': {'plugin': 'pbr', 'params': {'theirs': 2}}}}");
    document_close(edited);
}

TEST(a_file_that_is_half_typed_is_not_saved_over) {
    document *edited = open_text("{'exposure': 0}");
    json_put(draft_of(edited), "exposure", cJSON_CreateNumber(1));
    document_commit(edited, false);
    write_json("scene.json", "{'exposure': 0, 'amb");
    bool overruled;
    veneer_error error;
    assert_false(document_refresh(edited, &overruled, &error));
    assert_false(document_save(edited, &error));
    assert_contains(error.message, "scene.json: not saved, since it has changed on disk");
    assert_says(read_text("scene.json"), "{'exposure': 0, 'amb");
    assert_says(document_text(edited), "{'exposure': 1}");
    document_close(edited);
}

TEST(unsaved_edits_come_back_on_top_of_what_the_file_has_become) {
    char here[4096];
    setenv("XDG_STATE_HOME", format("%s/state", getcwd(here, sizeof here)), 1);
    document *edited = open_text("{'exposure': 0}");
    json_put(draft_of(edited), "exposure", cJSON_CreateNumber(1));
    document_commit(edited, false);
    veneer_error error;
    assert_ok(recovery_keep(edited, &error), error);
    document_close(edited);
    edited = open_text("{'shadows': true, 'exposure': 0}");
    bool overruled;
    assert_true(recovery_restore(edited, &overruled));
    assert_says(document_text(edited), "{'shadows': true, 'exposure': 1}");
    recovery_forget(edited);
    assert_false(recovery_restore(edited, &overruled));
    document_close(edited);
}

static document *open_and_expose(int exposure) {
    document *edited = open_text("{'exposure': 0}");
    bool overruled;
    assert_false(recovery_restore(edited, &overruled));
    json_put(draft_of(edited), "exposure", cJSON_CreateNumber(exposure));
    document_commit(edited, false);
    veneer_error error;
    assert_ok(recovery_keep(edited, &error), error);
    return edited;
}

TEST(two_viewers_of_one_scene_keep_their_own_unsaved_edits) {
    char here[4096];
    setenv("XDG_STATE_HOME", format("%s/state", getcwd(here, sizeof here)), 1);
    document *viewers[] = {open_and_expose(1), open_and_expose(2), open_and_expose(3)};
    recovery_forget(viewers[2]);
    for (size_t i = 0; i < COUNT_OF(viewers); i++)
        document_close(viewers[i]);
    double found[COUNT_OF(viewers)];
    for (size_t i = 0; i < COUNT_OF(viewers); i++) {
        viewers[i] = open_text("{'exposure': 0}");
        bool overruled;
        assert_int_equal(recovery_restore(viewers[i], &overruled), i < 2);
        found[i] = json_get(draft_of(viewers[i]), "exposure")->valuedouble;
    }
    assert_true(found[0] * found[1] == 2 && found[2] == 0);
    for (size_t i = 0; i < COUNT_OF(viewers); i++) {
        recovery_forget(viewers[i]);
        document_close(viewers[i]);
    }
    assert_string_equal(run_ok("ls state/veneer").out, "");
}

TEST(a_new_scene_takes_a_free_name_and_names_files_from_its_folder) {
    write_text("sphere.json", "precious");
    veneer_error error;
    document *edited = document_open("sphere", &error);
    save(edited);
    assert_string_equal(edited->input, "sphere-2.json");
    assert_string_equal(read_text("sphere.json"), "precious");
    run_ok("veneer check sphere-2.json && mkdir -p art/scenes art/maps && ln -s art/scenes link");
    cJSON *path = json_path("link/a.json", "art/maps/b.png");
    assert_string_equal(path->valuestring, "../maps/b.png");
    cJSON_Delete(path);
    document_close(edited);
}

/* Over 64 KiB, so that its nodes are folded. One in every hundred is a group. */
static const char *large_scene(void) {
    text source = {0};
    text_add(&source, "{'Nodes': [\n");
    for (int i = 0; i < 2000; i++)
        text_add(&source,
                 i % 100 ? "  {'name': 'n%d ]}', /* { */ 'scale': 1.50}, // ] %d\n"
                         : "  {'name': 'g%d', 'CHILDREN': [{'name': 'c%d'}, {'children': []},]},\n",
                 i, i);
    const char *whole = format("%s]}\n", source.bytes);
    text_free(&source);
    return whole;
}

static void edit_large_scene(scene_json *draft) {
    /* Each group takes three places. */
    assert_int_equal(draft->nodes.count, 2040);
    assert_string_equal(json_get(scene_json_node(draft, 103), "name")->valuestring, "c100");
    json_put(scene_json_node(draft, 103), "scale", cJSON_CreateNumber(2));
    json_put(scene_json_node(draft, 50), "visible", cJSON_CreateFalse());
    cJSON_AddItemToArray(scene_json_siblings(draft, 205),
                         cJSON_Duplicate(scene_json_node(draft, 102), true));
}

static void delete_from_large_scene(scene_json *draft) {
    scene_json_node(draft,
                    20); /* a node that was only read must not be taken for the deleted one */
    cJSON_Delete(
        cJSON_DetachItemViaPointer(scene_json_siblings(draft, 700), scene_json_node(draft, 700)));
}

/* What an edit makes of a text when no node is folded. */
static const char *edited_whole(const char *source, void (*edit)(scene_json *)) {
    veneer_error error;
    cJSON *old = fold_parse(source, "", false, &error);
    scene_json draft = scene_json_index(cJSON_Duplicate(old, true), source);
    edit(&draft);
    text patched = {0};
    patch_text(source, old, draft.root, &patched);
    const char *result = format("%s", patched.bytes);
    text_free(&patched);
    free(draft.nodes.items);
    cJSON_Delete(draft.root);
    cJSON_Delete(old);
    return result;
}

TEST(a_scene_with_folded_nodes_is_edited_exactly_as_a_whole_one_is) {
    document *folded = open_text(large_scene());
    void (*const edits[])(scene_json *) = {edit_large_scene, delete_from_large_scene};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        write_text("whole.json", "%s", edited_whole(document_text(folded), edits[i]));
        scene_json *draft = document_draft(folded, &(veneer_error){0});
        assert_true(fold_is_folded(draft->nodes.items[5].json));
        edits[i](draft);
        assert_true(document_commit(folded, false));
        write_text("folded.json", "%s", document_text(folded));
        assert_string_equal(run("diff folded.json whole.json | head").out, "");
    }
    assert_contains(document_text(folded), "{\"name\": \"c100\", \"scale\": 2}");
    assert_null(strstr(document_text(folded), "n683"));
    assert_contains(document_text(folded), "\"n684 ]}\", /* { */ \"scale\": 1.50}, // ] 684\n");
    document_close(folded);
}

TEST(save_as_moves_every_kind_of_path_and_nothing_else) {
    run_ok("mkdir -p maps deep/down && touch maps/a.png");
#define SCENE_WITH(up)                                                                             \
    "{'environment': {'file': '" up                                                                \
    "sky.hdr'}, 'effects': [{'plugin': 'grade', 'params': {'table': ['" up "1.png']}}],\n"         \
    " 'materials': {'m': {'plugin': 'x.y', 'params': {'a': '" up "maps/a.png', 'b': {'file': '" up \
    "n.<UDIM>.png'}, 'c': '#ffffff', 'd': 'v1.2'}}},\n"                                            \
    " 'nodes': [{'name': 'a.png', 'mesh': 'cube', 'children': [{'mesh': '" up                      \
    "Art\\\\rock.obj', // kept\n"                                                                  \
    "  'parts': {'p': {'params': {'e': '/abs/e.png', 'f': '" up "f.jpg'}}}}]}]}"
    document *edited = open_text(SCENE_WITH(""));
    veneer_error error;
    assert_false(document_save_as(edited, "absent/new.json", &error));
    assert_says(document_text(edited), SCENE_WITH(""));
    assert_ok(document_save_as(edited, "deep/down/new.json", &error), error);
    assert_says(read_text("deep/down/new.json"), SCENE_WITH("../../"));
    assert_says(read_text("scene.json"), SCENE_WITH(""));
    document_close(edited);
}

static const char *turned_and_moved(const char *node_json, const float axis[3], float degrees) {
    cJSON *node = cJSON_Parse(node_json);
    placement placed = placement_read(node);
    placement_turn(&placed, axis, degrees * (float)M_PI / 180);
    placed.translation[1] += 1;
    placement_write(node, &placed);
    char *printed = cJSON_PrintUnformatted(node);
    const char *result = format("%s", printed);
    cJSON_free(printed);
    cJSON_Delete(node);
    return result;
}

TEST(a_transform_is_changed_however_it_is_stated) {
    const float y[] = {0, 1, 0}, z[] = {0, 0, 1};
    assert_says(turned_and_moved(
                    "{\"rotation\": [0, 80, 0], \"translation\": [4500000.123, -1, 0]}", y, 30),
                "{'rotation':[0,110,0],'translation':[4500000.123,0,0]}");
    assert_says(turned_and_moved("{\"rotation\": [0, 0, 0.70710678, 0.70710678]}", z, -90),
                "{'translation':[0,1,0]}");
    assert_says(turned_and_moved("{\"matrix\": [0,-2,0,0, -2,0,0,0, 0,0,2,0, 5,0,0,1]}", z, 0),
                "{'translation':[5,1,0],'rotation':[0,0,90],'scale':[-2,2,2]}");
    assert_says(turned_and_moved("{\"matrix\": [1,0,0,0, 0.5,1,0,0, 0,0,1,0, 0,0,0,1]}", z, 0),
                "{'matrix':[1,0,0,0,0.5,1,0,0,0,0,1,0,0,1,0,1]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_change_their_values_and_no_other_byte),
        cmocka_unit_test(members_come_and_go_in_the_layout_of_their_neighbours),
        cmocka_unit_test(an_edit_follows_its_node_when_the_file_changes_meanwhile),
        cmocka_unit_test(where_both_changed_a_value_the_files_is_taken_and_redo_gives_ours),
        cmocka_unit_test(undo_keeps_what_an_editor_did_to_an_unnamed_node),
        cmocka_unit_test(no_undo_or_redo_takes_back_an_editors_random_changes),
        cmocka_unit_test(undo_after_a_save_keeps_what_an_editor_added_beside_our_change),
        cmocka_unit_test(two_viewers_of_one_scene_keep_their_own_unsaved_edits),
        cmocka_unit_test(a_file_that_is_half_typed_is_not_saved_over),
        cmocka_unit_test(unsaved_edits_come_back_on_top_of_what_the_file_has_become),
        cmocka_unit_test(a_new_scene_takes_a_free_name_and_names_files_from_its_folder),
        cmocka_unit_test(a_scene_with_folded_nodes_is_edited_exactly_as_a_whole_one_is),
        cmocka_unit_test(save_as_moves_every_kind_of_path_and_nothing_else),
        cmocka_unit_test(a_transform_is_changed_however_it_is_stated),
    };
    return RUN_TESTS(tests);
}
