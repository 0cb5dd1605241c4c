/* FBX at rest: its syntax, geometry, transforms, textures, cameras and lights. */
#include "model/fbx_writer.h"

#include "base/text.h"

#include <math.h>

/* Two squares that meet at a right angle along the Y axis. They face +Z and +X. */
#define FOLD                                                                                       \
    "Vertices: *18 {a: 0,0,0,0,1,0,-1,1,0,-1,0,0,0,0,-1,0,1,-1} "                                  \
    "PolygonVertexIndex: *8 {a: 0,1,2,-4,0,4,5,-2} "

static const mesh *load_mesh(const char *geometry) {
    return &load(write_marker(geometry, "", "", ""))->parts->triangles;
}

/* Corner 0 begins the first square of FOLD and corner 6 the second, both at the origin. */
static const float *normal_at(const mesh *made, size_t corner) {
    return made->normals[made->indices[corner]];
}

TEST(normals_follow_every_mapping_and_reference_mode) {
    static const char *const cases[][2] = {
        {"ByPolygon", "Normals: *6 {a: 0,1,0,0,0,-1}"},
        {"ByPolygon", "Normals: *6 {a: 0,0,-1,0,1,0} NormalsIndex: *2 {a: 1,0}"},
        {"ByPolygonVertex", "Normals: *6 {a: 0,1,0,0,0,-1} NormalsIndex: *8 {a: 0,1,1,1,1,0,0,0}"},
        {"ByVertice", "Normals: *6 {a: 1,0,0,0,1,0} NormalsIndex: *6 {a: 1,0,0,0,0,0}"},
        {"AllSame", "Normals: *3 {a: 0,2,0}"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mesh *made =
            load_mesh(format(FOLD "%s", element("Normal", cases[i][0], cases[i][1])));
        assert_floats(normal_at(made, 0), 0, 1, 0);
        assert_floats(normal_at(made, 6), 0, i < 3 ? 0 : 1, i < 3 ? -1 : 0);
        assert_true(made->quads[0] && made->quads[2]);
    }
}

TEST(without_normals_smoothing_groups_and_soft_edges_decide) {
    static const struct {
        const char *mapping, *values;
        bool is_soft;
    } cases[] = {{"ByPolygon", "1,2", false},       {"ByPolygon", "3,6", true},
                 {"ByPolygon", "0,0", false},       {"ByPolygon", "2147483648,-2147483648", true},
                 {"ByEdge", "0,1,0,0,0,0,0", true}, {"ByEdge", "1,0,1,1,1,1,1", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mesh *made =
            load_mesh(format(FOLD "Edges: *7 {a: 1,0,2,3,4,5,6} %s",
                             element("Smoothing", cases[i].mapping,
                                     format("Smoothing: *2 {a: %s}", cases[i].values))));
        float along = cases[i].is_soft ? (float)M_SQRT1_2 : 1,
              across = cases[i].is_soft ? along : 0;
        assert_floats(normal_at(made, 0), across, 0, along);
        assert_floats(normal_at(made, 6), along, 0, across);
    }
}

TEST(the_files_tangents_keep_their_handedness) {
    for (int sign = -1; sign <= 1; sign += 2) {
        const mesh *made = load_mesh(
            format(FBX_SQUARE "%s%s%s", element("Normal", "AllSame", "Normals: *3 {a: 0,0,1}"),
                   element("Tangent", "AllSame", "Tangents: *3 {a: 0,1,0}"),
                   element("Binormal", "AllSame", format("Binormals: *3 {a: %d,0,0}", -sign))));
        assert_floats(made->tangents[0], 0, 1, 0, (float)sign);
    }
}

static const char *uv_set(const char *name, int u) {
    return element("UV", "AllSame", format("Name: '%s' UV: *2 {a: %d,0}", name, u));
}

static const model *load_textured(const char *geometry, const char *texture_properties) {
    return load(
        write_marker(geometry, "",
                     format("Material: 3, 'Material::paint', '' {} Texture: 4, 'Texture::', '' "
                            "{FileName: 'a.png' Properties70: {%s}}",
                            texture_properties),
                     "C: 'OO',3,2 C: 'OP',4,3,'DiffuseColor'"));
}

TEST(a_texture_finds_its_uv_set_by_name) {
    const model *loaded = load_textured(
        format(FBX_SQUARE "%s%s%s", uv_set("map1", 1), uv_set("light", 2), uv_set("decal", 3)),
        property("UVSet", "'decal'"));
    assert_int_equal(stated(loaded->materials, VENEER_ROLE_BASE_COLOR_MAP)->texture.uv_set, 1);
    assert_floats(loaded->parts->triangles.uvs[0][0], 1, 0);
    assert_floats(loaded->parts->triangles.uvs[1][0], 3, 0);
    assert_contains(warnings_of(loaded), "these vertex attributes are ignored: UV set \"light\"");
}

TEST(a_texture_is_scaled_rotated_and_clamped) {
    const model *loaded = load_textured(
        FBX_SQUARE, format("%s%s%s%s", property("Scaling", "2,3,1"), property("Rotation", "0,0,90"),
                           property("Translation", "0.5,0,0"), property("WrapModeV", "1")));
    const texture_desc *texture = &stated(loaded->materials, VENEER_ROLE_BASE_COLOR_MAP)->texture;
    assert_floats(texture->image_from_uv[0], 0, -3, 0.5f);
    assert_floats(texture->image_from_uv[1], 2, 0, 0);
    assert_int_equal(texture->wrap[0], WRAP_REPEAT);
    assert_int_equal(texture->wrap[1], WRAP_CLAMP);
}

TEST(the_exporters_own_material_parameters_come_first) {
    const model_material *material =
        load(shared_data("fbx/max_physical_material_inverted_7500_ascii.fbx"))->materials;
    assert_floats(stated(material, VENEER_ROLE_ROUGHNESS)->numbers, 0.9f);
    material = load(shared_data("fbx/maya_osl_properties_7500_binary.fbx"))->materials;
    assert_floats(stated(material, VENEER_ROLE_ROUGHNESS)->numbers, 0.11f);
    assert_floats(stated(material, VENEER_ROLE_METALLIC)->numbers, 0.06f);
    material = load(shared_data("fbx/max_pbr_spec_gloss_material_7700_ascii.fbx"))->materials;
    assert_near(stated(material, VENEER_ROLE_ROUGHNESS_MAP)->texture.remap.gain_over_one, -2, 0);
}

TEST(instances_share_parts_unless_their_materials_differ) {
    const model *loaded =
        load(write_marker(FBX_SQUARE, "",
                          "Model: 3, 'Model::marker', 'Mesh' {} Model: 4, 'Model::red', 'Mesh' {} "
                          "Material: 5, 'Material::red', '' {}",
                          "C: 'OO',3,0 C: 'OO',4,0 C: 'OO',1,3 C: 'OO',1,4 C: 'OO',5,4"));
    assert_int_equal(loaded->part_count, 2);
    assert_int_equal(loaded->nodes[2].first_part, loaded->nodes[1].first_part);
    assert_string_equal(loaded->nodes[2].name, "marker");
    assert_string_equal(model_part_material(loaded, loaded->nodes[3].first_part, VENEER_NONE)->name,
                        "red");
}

TEST(each_rotation_order_turns_about_its_first_axis_first) {
    /* Where quarter turns about all three axes take (1, 2, 3), for XYZ, XZY, YZX, YXZ, ZXY, ZYX. */
    static const double expected[6][3] = {{3, 2, -1}, {2, 1, -3}, {-2, 1, 3},
                                          {-1, 3, 2}, {1, -3, 2}, {3, -2, 1}};
    for (int order = 0; order < 6; order++) {
        const char *properties = format("%s%s%s", property("Lcl Rotation", "90,90,90"),
                                        property("RotationOrder", format("%d", order)),
                                        property("GeometricTranslation", "1,2,3"));
        assert_middle(load(write_marker(FBX_SQUARE, properties, "", "")), AT_REST,
                      expected[order][0], expected[order][1], expected[order][2]);
    }
}

TEST(a_far_mesh_turned_about_a_far_pivot_stays_in_place) {
    const char *properties =
        format("%s%s", property("Lcl Rotation", "0,0,33"), property("RotationPivot", "7e6,5e6,0"));
    const model *loaded =
        load(write_marker("Vertices: *9 {a: 7e6,5e6,0,7000001,5e6,0,7e6,5000001,0} "
                          "PolygonVertexIndex: *3 {a: 0,1,-3}",
                          properties, "", ""));
    assert_true(loaded->recentred);
    affine root = loaded->nodes[0].parent_from_local;
    loaded->nodes[0].parent_from_local = AFFINE_IDENTITY;
    float near[3];
    world_corner(loaded, 1, near);
    assert_near((double)root.rows[0][3] + near[0], 7e6 + cos(33 * M_PI / 180), 1e-5);
    assert_near((double)root.rows[1][3] + near[1], 5e6 + sin(33 * M_PI / 180), 1e-5);
}

static const model *load_with_attribute(const char *kind, const char *properties) {
    return load(write_marker(FBX_SQUARE, "",
                             format("Model: 3, 'Model::own', '%s' {} NodeAttribute: 4, "
                                    "'NodeAttribute::', '%s' {Properties70: {%s}}",
                                    kind, kind, properties),
                             "C: 'OO',3,0 C: 'OO',4,3"));
}

TEST(a_camera_looks_along_x_through_its_film_gate) {
    const model *loaded = load_with_attribute(
        "Camera", format("%s%s%s%s", property("ApertureMode", "3"), property("FocalLength", "12.7"),
                         property("FilmWidth", "2"), property("FilmHeight", "1")));
    const model_node *node = &loaded->nodes[loaded->node_count - 1];
    assert_string_equal(node->name, "own");
    assert_near(node->camera->fov_y_degrees, 90, 1e-4);
    assert_near(node->frustum.aspect, 2, 1e-6);
    affine world = world_from_node(loaded, loaded->node_count - 1);
    float ahead[3];
    affine_apply(&world, node->camera->target, 1, ahead);
    assert_floats(ahead, 1, 0, 0);
}

TEST(a_spot_light_shines_down_with_no_decay) {
    const light_desc *light =
        load_with_attribute("Light",
                            format("%s%s%s", property("LightType", "2"),
                                   property("Intensity", "250"), property("OuterAngle", "60")))
            ->nodes[2]
            .light;
    assert_int_equal(light->type, LIGHT_SPOT);
    assert_floats(light->direction, 0, -1, 0);
    assert_near(light->outer_radians, M_PI / 6, 1e-6);
    assert_near(light->intensity, 2.5, 0);
    assert_true(light->falloff == FALLOFF_POLYNOMIAL && light->linear == 0 &&
                light->quadratic == 0);
}

TEST(errors_name_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {"Vertices: *3 {a: 0,0,0}\nPolygonVertexIndex: *3 {a: 0,0,-8}",
         "made.fbx:5: PolygonVertexIndex: index 7 is out of range: there are 1 vertices"},
        {"Vertices: *3 {a: 0,\n1.#QNAN,0} PolygonVertexIndex: *1 {a: -1}",
         "is not a finite number"},
        {"Vertices: *3 {a: 0,\n1x,0}",
         "made.fbx:5: Vertices: expected numbers with commas between, found \"1x\""},
        {"Vertices: *3 {a: 0,0,0", "the file is cut off"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(write_marker(cases[i][0], "", "", "")), cases[i][1]);
    assert_contains(refusal(write_marker(FBX_SQUARE, "", "Model: 3, 'Model::', 'Null' {}",
                                         "C: 'OO',2,3 C: 'OO',3,2")),
                    "a cycle of nodes");
    write_text("page.fbx", "<!DOCTYPE html>");
    assert_contains(refusal("page.fbx"), "not an FBX file");
}

TEST(older_versions_are_refused_by_name) {
    write_text("old.fbx", "; FBX 6.1.0 project file\nFBXHeaderExtension: {FBXVersion: 6100}");
    assert_contains(refusal("old.fbx"), "FBX 6.1 is not supported; export it again as FBX 7");
    write_bytes("old.fbx", "Kaydara FBX Binary  \0\x1a\0\xd4\x17\0\0", 27);
    assert_contains(refusal("old.fbx"), "FBX 6.1 is not supported");
}

TEST(a_small_file_cannot_ask_for_endless_work) {
    /* One channel, connected 1,000 times, that has one shape connected 1,000 times. */
    text objects = {0}, connections = {0};
    text_add(&objects, "Deformer: 3, '', 'BlendShape' {} Deformer: 4, '', 'BlendShapeChannel' {} "
                       "Geometry: 5, '', 'Shape' {}");
    text_add(&connections, "C: 'OO',3,1 ");
    for (int i = 0; i < 1000; i++)
        text_add(&connections, "C: 'OO',4,3 C: 'OO',5,4 ");
    assert_contains(refusal(write_marker(FBX_SQUARE, "", objects.bytes, connections.bytes)),
                    "it expands to more than the limit");
    text_free(&objects);
    text_free(&connections);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_follow_every_mapping_and_reference_mode),
        cmocka_unit_test(without_normals_smoothing_groups_and_soft_edges_decide),
        cmocka_unit_test(the_files_tangents_keep_their_handedness),
        cmocka_unit_test(a_texture_finds_its_uv_set_by_name),
        cmocka_unit_test(a_texture_is_scaled_rotated_and_clamped),
        cmocka_unit_test(the_exporters_own_material_parameters_come_first),
        cmocka_unit_test(instances_share_parts_unless_their_materials_differ),
        cmocka_unit_test(each_rotation_order_turns_about_its_first_axis_first),
        cmocka_unit_test(a_far_mesh_turned_about_a_far_pivot_stays_in_place),
        cmocka_unit_test(a_camera_looks_along_x_through_its_film_gate),
        cmocka_unit_test(a_spot_light_shines_down_with_no_decay),
        cmocka_unit_test(errors_name_the_place_and_the_cause),
        cmocka_unit_test(older_versions_are_refused_by_name),
        cmocka_unit_test(a_small_file_cannot_ask_for_endless_work),
    };
    return RUN_TESTS(tests);
}
