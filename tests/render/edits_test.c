/* An edited scene is the scene that states the same. */
#include "stage.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>
#include <veneer/plugin.h>

#define UNLIT FACING_CAMERA ", 'lights': [], 'ambient': 1"
#define PAINT(color) "{'plugin': 'diffuse', 'params': {'color': " color "}}"
#define PLACED(x, y, size)                                                                         \
    ((const float[16]){size, 0, 0, 0, 0, size, 0, 0, 0, 0, size, 0, x, y, 0, 1})

static const veneer_frame small = {16, 16, .samples = 1};
static const vec red = {1, 0, 0}, green = {0, 1, 0}, black = {0, 0, 0};
static veneer_error error;

static void assert_same_picture(veneer_scene *edited, veneer_scene *stated, const char *what) {
    uint8_t expected[16 * 16 * 4];
    memcpy(expected, stage_capture(stated, small)->pixels, sizeof expected);
    if (memcmp(expected, stage_capture(edited, small)->pixels, sizeof expected) != 0)
        stop_test("the pictures differ for %s", what);
}

static uint32_t added(veneer_scene *scene, uint32_t parent, veneer_node_desc desc) {
    uint32_t node = veneer_add_node(scene, parent, &desc, &error);
    assert_ok(node != VENEER_NONE, error);
    return node;
}

static float random_number(const veneer_param *param, unsigned *seed) {
    bool has_range = param->minimum != 0 || param->maximum != 0;
    float least = has_range ? fmaxf(param->minimum, -2) : 0;
    float most = has_range ? fminf(param->maximum, fmaxf(least, 0) + 4) : 1;
    float number = least + (most - least) * (float)(rand_r(seed) % 256) / 256;
    return param->type == VENEER_INT ? ceilf(number) : number;
}

/* Sets a random value through the function that suits it, and returns it as a scene would say it.
 */
static const char *set_at_random(veneer_scene *scene, const veneer_param *param, unsigned *seed) {
    static const int counts[] = {
        [VENEER_FLOAT] = 1, [VENEER_INT] = 1,  [VENEER_VEC2] = 2,       [VENEER_VEC3] = 3,
        [VENEER_COLOR] = 3, [VENEER_VEC4] = 4, [VENEER_COLOR_ALPHA] = 4};
    const char *string = param->type == VENEER_TEXT ? "+g-r+b" : "dome.png";
    if (param->type == VENEER_CHOICE)
        for (int i = 0; param->choices[i] && (!i || rand_r(seed) % 3); i++)
            string = param->choices[i];
    if (param->type == VENEER_TEXT || param->type == VENEER_CHOICE ||
        param->type == VENEER_TEXTURE) {
        assert_ok(veneer_set_param_text(scene, "m", param->name, string, &error), error);
        return format("'%s'", string);
    }
    if (param->type == VENEER_BOOL) {
        const char *json = rand_r(seed) % 4 ? "false" : "true";
        assert_ok(veneer_set_param_json(scene, "m", param->name, json, &error), error);
        return json;
    }
    float numbers[4];
    const char *json = "";
    assert_in_range(param->type, 0, COUNT_OF(counts) - 1);
    for (int i = 0; i < counts[param->type]; i++)
        json = format("%s%s%.9g", json, i ? ", " : "", numbers[i] = random_number(param, seed));
    assert_ok(veneer_set_param(scene, "m", param->name, numbers, counts[param->type], &error),
              error);
    return counts[param->type] > 1 ? format("[%s]", json) : json;
}

static veneer_scene *load_with(const char *plugin, const char *params) {
    return stage_load(
        "{'background': 0.2, 'materials': {'m': {'plugin': '%s', 'params': {%s}}}, "
        "'camera': {'position': [1, 2, 4]}, 'nodes': [{'mesh': 'sphere', 'material': 'm'}]}",
        plugin, params);
}

TEST(random_values_of_every_parameter_give_the_picture_of_a_scene_that_states_them) {
    write_map("dome.png", 8, IMAGE_U8, dome_texel);
    char *names = (char *)run_ok("cd '" BUILD_DIR
                                 "/lib/veneer/plugins'; grep -L '^vec4 effect' * | cut -d. -f1")
                      .out;
    unsigned seed = 11;
    int plugins = 0;
    for (const char *plugin = strsep(&names, "\n"); names;
         plugin = strsep(&names, "\n"), plugins++) {
        veneer_scene *edited = load_with(plugin, "");
        const char *params = "";
        for (uint32_t i = 0; i < veneer_describe_material(edited, 0).param_count; i++) {
            const veneer_param *param = veneer_describe_param(edited, 0, i).declared;
            /* With every other map set too, pbr would be over the limit on textures. */
            if (strcmp(plugin, "pbr") == 0 && strcmp(param->name, "detail_normal") == 0)
                continue;
            params =
                format("%s'%s': %s, ", params, param->name, set_at_random(edited, param, &seed));
        }
        veneer_scene *stated = load_with(plugin, params);
        assert_same_picture(edited, stated, format("%s with %s", plugin, params));
        veneer_unload(stated);
        veneer_unload(edited);
    }
    assert_in_range(plugins, 13, 100);
}

TEST(an_opacity_that_is_set_blends_until_it_is_unset) {
    veneer_scene *scene =
        stage_load("{" UNLIT ", 'background': [0, 0, 1], 'nodes': [{'mesh': 'plane', "
                   "'material': " PAINT("[1, 0, 0]") "}]}");
    check_pixel(stage_capture(scene, small), 8, 8, red, 1);
    assert_ok(veneer_set_param(scene, "diffuse", "opacity", &(float){0.25f}, 1, &error), error);
    check_pixel(stage_capture(scene, small), 8, 8, (vec){0.25, 0, 0.75}, 1);
    assert_ok(veneer_set_param_json(scene, "diffuse", "opacity", "null", &error), error);
    check_pixel(stage_capture(scene, small), 8, 8, red, 1);
    veneer_unload(scene);
}

TEST(null_unsets_what_the_model_gives) {
    write_text("red.mtl", "newmtl red\nKd 1 0 0\n");
    write_text("red.obj", "mtllib red.mtl\nusemtl red\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n");
    veneer_scene *scene =
        stage_load("{" UNLIT ", 'nodes': [{'mesh': 'red.obj', 'material': " PAINT("null") "}]}");
    check_pixel(stage_capture(scene, small), 8, 8, (vec){1, 1, 1}, 1);
    veneer_unload(scene);
}

TEST(inline_materials_have_names_of_their_own) {
    veneer_scene *scene = stage_load(
        "{" UNLIT ", 'nodes': [{'mesh': 'plane', 'translation': [-1, 0, 0], 'material': " PAINT(
            "[1, 0, 0]") "},"
                         " {'mesh': 'plane', 'translation': [1, 0, 0], 'material': " PAINT(
                             "[0, 0, 1]") "}]}");
    assert_string_equal(veneer_describe_material(scene, 0).name, "diffuse#1");
    assert_string_equal(veneer_describe_material(scene, 1).name, "diffuse#2");
    assert_ok(veneer_set_param_text(scene, "diffuse#2", "color", "#00ff00", &error), error);
    check_pixel(stage_capture(scene, small), 2, 8, red, 1);
    check_pixel(stage_capture(scene, small), 12, 8, green, 1);
    assert_ok(veneer_set_param(scene, "diffuse", "color", &(float){0}, 1, &error), error);
    check_pixel(stage_capture(scene, small), 2, 8, black, 1);
    check_pixel(stage_capture(scene, small), 12, 8, black, 1);
    veneer_unload(scene);
}

TEST(a_parameter_is_described_well_enough_for_a_control) {
    veneer_scene *scene = load_with("diffuse", "'specular_model': 'gaussian', 'opacity': 0.25");
    int found = 0;
    for (uint32_t i = 0; i < veneer_describe_material(scene, 0).param_count; i++) {
        veneer_param_info info = veneer_describe_param(scene, 0, i);
        assert_true(strlen(info.declared->description) > 0);
        if (strcmp(info.name, "opacity") == 0)
            found += info.declared->type == VENEER_FLOAT && info.declared->maximum == 1 &&
                     info.declared->initial[0] == 1 && info.numbers[0] == 0.25f;
        if (strcmp(info.name, "specular_model") == 0)
            found += strcmp(info.declared->choices[(int)info.numbers[0]], "gaussian") == 0 &&
                     strcmp(info.text, "gaussian") == 0;
    }
    assert_int_equal(found, 2);
    veneer_unload(scene);
}

/* The material has two instances, and the second one's mesh has no UVs. */
TEST(a_refused_edit_changes_nothing) {
    write_text("bare.obj", "v 0 0 1\nv 1 0 1\nv 0 1 1\nf 1 2 3\n");
    write_text("bare.mtl", "newmtl own\nKd 1 0 0\n");
    run_ok("sed -i '1i mtllib bare.mtl\\nusemtl own' bare.obj");
    write_map("dome.png", 8, IMAGE_U8, dome_texel);
    const char *json = "{" UNLIT ", 'materials': {'m': {'plugin': 'diffuse'}}, 'nodes': [{'mesh': "
                       "'plane', 'material': 'm'}, {'mesh': 'bare.obj', 'material': 'm'}]}";
    veneer_scene *scene = stage_load("%s", json), *untouched = stage_load("%s", json);
    veneer_scene_info before = veneer_describe_scene(scene);
    assert_int_equal(before.material_count, 2);
    assert_false(veneer_set_param_text(scene, "m", "diffuse", "dome.png", &error));
    assert_contains(error.message, "the mesh has no UVs");
    assert_false(veneer_set_param_json(scene, "m", "color", "[1, 0,", &error));
    assert_contains(error.message, "m.color: the value:1:");
    assert_true(veneer_add_node(scene, 0, &(veneer_node_desc){.mesh = "gone.glb"}, &error) ==
                VENEER_NONE);
    assert_contains(error.message, "gone.glb: cannot open");
    assert_true(veneer_add_node(scene, 0, &(veneer_node_desc){.mesh = "cube", .material = "tooon"},
                                &error) == VENEER_NONE);
    assert_contains(error.message, "did you mean \"toon\"?");
    assert_false(veneer_set_material(scene, 0, "tooon", &error));
    assert_false(veneer_add_material(scene, "new", "tooon", &error));
    assert_false(veneer_add_material(scene, "m", "toon", &error));
    assert_false(veneer_set_parent(scene, 1, 2, &error));
    assert_contains(error.message, "node 1 cannot go under node 2");
    assert_false(veneer_set_lights(scene, &(veneer_light){.intensity = 1}, 1, &error));
    assert_contains(error.message, "light 0: its direction is zero");
    veneer_settings settings = veneer_get_settings(scene);
    settings.exposure = -3;
    settings.environment = "gone.hdr";
    assert_false(veneer_set_settings(scene, &settings, &error));
    assert_false(veneer_set_mesh(
        scene, "plane",
        &(veneer_mesh_data){1, 3, (uint32_t[]){0, 0, 7}, (float[3]){0}, .normals = NULL}, &error));
    assert_contains(error.message, "plane: indices[2] is 7, and there are 1 vertices");

    veneer_scene_info after = veneer_describe_scene(scene);
    assert_memory_equal(&before.node_count, &after.node_count, 4 * sizeof(uint32_t));
    assert_int_equal(after.material_name_count, 1);
    assert_same_picture(scene, untouched, "refused edits");
    added(scene, 0, (veneer_node_desc){.mesh = "cube", .material = "toon"});
    veneer_unload(untouched);
    veneer_unload(scene);
}

TEST(a_scene_built_by_edits_is_the_scene_that_states_it) {
    veneer_scene *built = stage_load("{'nodes': []}");
    assert_ok(veneer_add_material(built, "m", "diffuse", &error) &&
                  veneer_set_param_text(built, "m", "color", "#e08020", &error),
              error);
    uint32_t top = added(
        built, VENEER_NONE,
        (veneer_node_desc){.name = "top", .material = "m", .parent_from_local = PLACED(1, 0, 2)});
    added(built, top, (veneer_node_desc){.mesh = "torus"});
    added(built, top,
          (veneer_node_desc){
              .mesh = "cube", .material = "toon", .parent_from_local = PLACED(0, 1, 0.5f)});
    veneer_settings settings = veneer_get_settings(built);
    settings.environment = "studio";
    settings.tonemap = VENEER_TONEMAP_AGX;
    assert_ok(veneer_set_settings(built, &settings, &error), error);
    veneer_scene *stated = stage_load(
        "{'environment': 'studio', 'ambient': 0.03, 'tonemap': 'agx', 'materials': {'m': " PAINT(
            "'#e08020'") "}, 'nodes': [{'material': 'm', 'translation': [1, 0, 0], 'scale': 2, "
                         "'children': ["
                         "{'mesh': 'torus'}, {'mesh': 'cube', 'material': 'toon', 'translation': "
                         "[0, 1, 0], 'scale': 0.5}]}]}");
    assert_same_picture(built, stated, "a built scene");
    assert_int_equal(veneer_find_node(built, "top"), top);
    veneer_unload(stated);
    veneer_unload(built);
}

TEST(nodes_take_their_children_and_lights_with_them) {
    veneer_scene *scene =
        stage_load("{" FACING_CAMERA
                   ", 'ambient': 0, 'materials': {'red': " PAINT("[1, 0, 0]") ", 'green': " PAINT(
                       "[0, 1, 0]") "}, 'nodes': ["
                                    "{'name': 'lamp', 'light': {'type': 'directional'}}, {'name': "
                                    "'right', 'translation': [1, 0, 0]},"
                                    " {'name': 'left', 'translation': [-1, 0, 0], 'material': "
                                    "'red', 'children': [{'name': 'tile', 'mesh': 'plane'}]}]}");
    uint32_t lamp = veneer_find_node(scene, "lamp"), left = veneer_find_node(scene, "left");
    check_pixel(stage_capture(scene, small), 2, 8, red, 1);
    veneer_set_visible(scene, left, false);
    check_pixel(stage_capture(scene, small), 2, 8, black, 1);
    assert_int_equal(veneer_describe_scene(scene).triangle_count, 0);
    veneer_set_visible(scene, left, true);
    assert_ok(veneer_set_material(scene, left, "green", &error), error);
    check_pixel(stage_capture(scene, small), 2, 8, green, 1);
    assert_ok(veneer_set_parent(scene, veneer_find_node(scene, "tile"),
                                veneer_find_node(scene, "right"), &error),
              error);
    veneer_remove_node(scene, left);
    assert_int_equal(veneer_find_node(scene, "left"), VENEER_NONE);
    check_pixel(stage_capture(scene, small), 2, 8, black, 1);
    check_pixel(stage_capture(scene, small), 12, 8, green, 1);

    veneer_light light = veneer_describe_light(scene, 0);
    light.intensity = 0.5f;
    assert_ok(veneer_set_lights(scene, &light, 1, &error), error);
    check_pixel(stage_capture(scene, small), 12, 8, scaled(green, 0.5), 1);
    veneer_set_visible(scene, lamp, false);
    check_pixel(stage_capture(scene, small), 12, 8, black, 1);
    veneer_remove_node(scene, lamp);
    assert_int_equal(veneer_describe_scene(scene).light_count, 0);
    veneer_unload(scene);
}

/* One tile for each pixel, which a plain array follows. */
TEST(random_additions_and_removals_always_show_what_is_there) {
    veneer_scene *scene = stage_load("{" UNLIT ", 'nodes': []}");
    uint32_t nodes[16 * 16];
    bool hidden[16 * 16] = {0};
    memset(nodes, 0xff, sizeof nodes);
    unsigned seed = 5;
    for (int round = 0; round < 60; round++) {
        for (int n = round % 10 ? rand_r(&seed) % 12 : 150; n > 0; n--) {
            int i = rand_r(&seed) % 256, row = i / 16;
            if (nodes[i] == VENEER_NONE) {
                nodes[i] =
                    added(scene, VENEER_NONE,
                          (veneer_node_desc){.mesh = i % 3 ? "plane" : "cube",
                                             .material = i % 2 ? "diffuse" : "normal_tangent",
                                             .parent_from_local = PLACED((i % 16 - 7.5f) / 8,
                                                                         (7.5f - row) / 8, 0.04f),
                                             .hidden = hidden[i]});
            } else if (rand_r(&seed) % 2) {
                veneer_set_visible(scene, nodes[i], !(hidden[i] = !hidden[i]));
            } else {
                veneer_remove_node(scene, nodes[i]);
                nodes[i] = VENEER_NONE;
            }
        }
        const image *picture =
            stage_capture(scene, (veneer_frame){16, 16, .channel = VENEER_CHANNEL_OBJECT_ID});
        uint32_t shown = 0;
        for (int i = 0; i < 256; i++) {
            uint32_t found = object_at(picture, i % 16, i / 16);
            assert_int_equal(found == VENEER_NONE ? found
                                                  : veneer_describe_object(scene, found).node,
                             hidden[i] ? VENEER_NONE : nodes[i]);
            shown += found != VENEER_NONE;
        }
        assert_int_equal(veneer_describe_scene(scene).objects_drawn, shown);
        assert_in_range(veneer_describe_scene(scene).draw_calls, 1, 2);
    }
    assert_in_range(veneer_describe_scene(scene).node_count, 1, 256);
    veneer_unload(scene);
}

TEST(meshes_and_images_come_from_memory_and_can_be_replaced) {
    veneer_scene *scene =
        stage_load("{" UNLIT ", 'materials': {'m': {'plugin': 'diffuse'}}, 'nodes': []}");
    float positions[] = {-1, -1, 0, 0, -1, 0, 0, 1, 0, -1, 1, 0};
    const veneer_mesh_data quad = {4, 6, (const uint32_t[]){0, 1, 2, 0, 2, 3}, positions,
                                   .uvs = {(const float[]){0, 0, 1, 0, 1, 1, 0, 1}}};
    uint8_t texels[] = {255, 0, 0, 0, 255, 0}; /* red above green */
    const veneer_image picture = {1, 2, 3, VENEER_U8, texels};
    assert_ok(veneer_set_mesh(scene, "half", &quad, &error) &&
                  veneer_set_image(scene, "flag", &picture, &error) &&
                  veneer_set_param_json(scene, "m", "diffuse",
                                        "{\"file\": \"flag\", \"filter\": \"nearest\"}", &error),
              error);
    added(scene, VENEER_NONE, (veneer_node_desc){.mesh = "half", .material = "m"});
    check_pixel(stage_capture(scene, small), 2, 2, red, 1);
    check_pixel(stage_capture(scene, small), 2, 12, green, 1);
    check_pixel(stage_capture(scene, small), 12, 2, black, 1);

    positions[3] = positions[6] = 1;
    texels[1] = 255;
    assert_ok(veneer_set_mesh(scene, "half", &quad, &error) &&
                  veneer_set_image(scene, "flag", &picture, &error),
              error);
    check_pixel(stage_capture(scene, small), 12, 2, (vec){1, 1, 0}, 1);
    assert_near(veneer_describe_scene(scene).bounds[1][0], 1, 0);
    veneer_unload(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            random_values_of_every_parameter_give_the_picture_of_a_scene_that_states_them),
        cmocka_unit_test(an_opacity_that_is_set_blends_until_it_is_unset),
        cmocka_unit_test(null_unsets_what_the_model_gives),
        cmocka_unit_test(inline_materials_have_names_of_their_own),
        cmocka_unit_test(a_parameter_is_described_well_enough_for_a_control),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(a_scene_built_by_edits_is_the_scene_that_states_it),
        cmocka_unit_test(nodes_take_their_children_and_lights_with_them),
        cmocka_unit_test(random_additions_and_removals_always_show_what_is_there),
        cmocka_unit_test(meshes_and_images_come_from_memory_and_can_be_replaced),
    };
    return RUN_STAGED_TESTS(tests);
}
