#include "model/gltf_writer.h"

#include <math.h>

#define TEXTURES "'images':[{'uri':'Normal%%20Map.png'}],'textures':[{'source':0}]"

/* The only material of a triangle. `members` are the file's, which must include `materials`. */
static const model_material *material_of(const char *members) {
    add_triangle();
    add_floats("VEC2", FLOATS(0.25f, 0, 0, 0, 0, 0));
    const char *path = write_gltf(
        ONE_PRIMITIVE("'attributes':{'POSITION':0,'TEXCOORD_3':1},'material':0") ",%s", members);
    return &load(path)->materials[0];
}

TEST(transforms_compose_through_parents_in_any_order) {
    add_triangle();
    const model *loaded = load(write_gltf(
        "'nodes':[{'mesh':0,'name':'leaf','translation':[1,0,0],'scale':[2,2,2],"
        "'rotation':[0,0,0.70710678,0.70710678]},"
        "{'children':[0],'matrix':[0,0,-1,0,0,1,0,0,1,0,0,0,10,20,30,1]}]," TRIANGLE_MESH));
    float position[3];
    world_corner(loaded, 1, position);
    assert_floats(position, 10, 22, 29);
    assert_string_equal(loaded->nodes[1].name, "leaf");
    assert_null(loaded->nodes[0].name);
}

TEST(only_the_default_scene_is_shown_and_that_is_said) {
    add_triangle();
    const model *loaded =
        load(write_gltf("'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}],"
                        "'nodes':[{'mesh':0},{'mesh':0,'name':'second'}]," TRIANGLE_MESH));
    assert_int_equal(loaded->node_count, 1);
    assert_string_equal(loaded->nodes[0].name, "second");
    assert_contains(warnings_of(loaded), "model.gltf: of its 2 scenes only the default, scenes[1]");
}

TEST(meshes_with_no_nodes_are_shown) {
    add_triangle();
    assert_int_equal(load(write_gltf(TRIANGLE_MESH))->nodes[0].part_count, 1);
}

TEST(a_very_deep_hierarchy_loads) {
    add_triangle();
    const char *chain = run_ok("seq -f \"{'children':[%%.0f]},\" 100000").out;
    const model *loaded = load(write_gltf("'nodes':[%s{'mesh':0}]," TRIANGLE_MESH, chain));
    assert_int_equal(loaded->nodes[100000].parent, 99999);
}

TEST(instances_share_their_parts_and_lie_within_their_node) {
    add_triangle();
    add_floats("VEC3", FLOATS(0, 0, 0, 0, 5, 0));
    add_floats("VEC3", FLOATS(1, 1, 1, 3, 3, 3));
    add_accessor("'bufferView':%d,'componentType':5122,'normalized':true,'type':'VEC4','count':2",
                 add_view(SHORTS(0, 0, 0, 32767, 0, 32767, 0, 0), ""));
    const model *loaded = load(write_gltf(
        "'nodes':[{'mesh':0,'scale':[2,2,2],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':"
        "{'TRANSLATION':1,'SCALE':2,'ROTATION':3}}}}]," TRIANGLE_MESH));
    float bounds[2][3];
    world_bounds(loaded, bounds);
    assert_floats(bounds[0], -6, 0, 0);
    assert_floats(bounds[1], 2, 16, 0);
    assert_int_equal(loaded->part_count, 1);
    assert_int_equal(loaded->nodes[0].part_count, 0);
}

TEST(cameras_and_lights_look_down_minus_z) {
    add_triangle();
    const model *loaded = load(write_gltf(
        "'cameras':[{'type':'perspective','perspective':{'yfov':0.5235988,'znear':1}},"
        "{'type':'orthographic','orthographic':{'xmag':1,'ymag':3,'znear':0,'zfar':9}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'},{'type':'spot',"
        "'intensity':6.2831853,'color':[1,0.5,0],'range':7,'spot':{'innerConeAngle':0.25}}]}},"
        "'nodes':[{'mesh':0,'camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}},"
        "{'camera':1,'extensions':{'KHR_lights_punctual':{'light':1}}}]," TRIANGLE_MESH));
    assert_near(loaded->nodes[0].camera->fov_y_degrees, 30, 1e-4);
    assert_floats(loaded->nodes[0].camera->target, 0, 0, -1);
    assert_near(loaded->nodes[1].camera->ortho_height, 6, 0);
    assert_near(loaded->nodes[0].light->intensity, 1 / M_PI, 1e-6);
    const light_desc *spot = loaded->nodes[1].light;
    assert_int_equal(spot->type, LIGHT_SPOT);
    assert_floats(spot->direction, 0, 0, -1);
    assert_floats(spot->color, 1, 0.5f, 0);
    assert_floats(
        ((float[]){spot->intensity, spot->range, spot->inner_radians, spot->outer_radians}), 2, 7,
        0.25f, (float)M_PI_4);
}

TEST(what_is_ignored_is_said_once) {
    add_triangle();
    const model *loaded = load(
        write_gltf("'extensionsUsed':['KHR_materials_unlit','EXT_materials_fluff']," ONE_PRIMITIVE(
            "'attributes':{'POSITION':0}},{'attributes':{'POSITION':0},'mode':0},"
            "{'attributes':{'POSITION':0},'mode':3")));
    assert_string_equal(warnings_of(loaded),
                        "model.gltf: optional extensions are ignored: EXT_materials_fluff\n"
                        "model.gltf: points and lines are not drawn\n");
}

TEST(no_material_means_the_specifications_default) {
    add_triangle();
    const model_material *material = load(write_gltf(TRIANGLE_MESH))->materials;
    assert_floats(stated(material, VENEER_ROLE_BASE_COLOR)->numbers, 1, 1, 1);
    assert_floats(stated(material, VENEER_ROLE_METALLIC)->numbers, 1);
    assert_floats(stated(material, VENEER_ROLE_ROUGHNESS)->numbers, 1);
    assert_false(material->roles[VENEER_ROLE_SHININESS].stated);
    assert_true(material->state.has_double_sided && !material->state.double_sided);
}

TEST(every_member_of_a_material_reaches_its_role) {
    const model_material *material = material_of(format(
        TEXTURES ",'materials':[{'name':'paint','doubleSided':true,'alphaMode':'MASK',"
                 "'alphaCutoff':0.25,'emissiveFactor':[1,0.5,0],'emissiveTexture':{'index':0},"
                 "'normalTexture':{'index':0,'scale':-2},'occlusionTexture':{'index':0,"
                 "'strength':0.75,'texCoord':1},'pbrMetallicRoughness':{'baseColorFactor':"
                 "[0.1,0.2,0.3,0.4],'metallicFactor':0.5,'roughnessFactor':0.6,"
                 "'metallicRoughnessTexture':{'index':0}},'extensions':{'KHR_materials_unlit':{},"
                 "'KHR_materials_emissive_strength':{'emissiveStrength':4}}}]"));
    assert_string_equal(material->name, "paint");
    assert_floats(stated(material, VENEER_ROLE_BASE_COLOR)->numbers, 0.1f, 0.2f, 0.3f);
    assert_floats(stated(material, VENEER_ROLE_OPACITY)->numbers, 0.4f);
    assert_floats(stated(material, VENEER_ROLE_METALLIC)->numbers, 0.5f);
    assert_floats(stated(material, VENEER_ROLE_ROUGHNESS)->numbers, 0.6f);
    assert_floats(stated(material, VENEER_ROLE_EMISSIVE)->numbers, 4, 2, 0);
    assert_floats(stated(material, VENEER_ROLE_NORMAL_STRENGTH)->numbers, -2);
    assert_floats(stated(material, VENEER_ROLE_OCCLUSION_STRENGTH)->numbers, 0.75f);
    assert_floats(stated(material, VENEER_ROLE_UNLIT)->numbers, 1);
    assert_int_equal(stated(material, VENEER_ROLE_OCCLUSION_MAP)->texture.uv_set, 1);
    const int maps[] = {VENEER_ROLE_NORMAL_MAP, VENEER_ROLE_METALLIC_MAP, VENEER_ROLE_ROUGHNESS_MAP,
                        VENEER_ROLE_EMISSIVE_MAP};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        assert_string_equal(stated(material, maps[i])->texture.file, "Normal Map.png");
    assert_true(material->state.double_sided);
    assert_int_equal(material->state.alpha_mode, VENEER_ALPHA_MASK);
    assert_near(material->state.alpha_cutoff, 0.25, 0);
}

TEST(samplers_and_embedded_images_are_passed_on) {
    const model_material *material = material_of(
        "'images':[{'uri':'data:image/png;base64,YWJjZA=='}],'textures':[{'source':0,'sampler':0},"
        "{'source':0}],'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9985}]"
        ","
        "'materials':[{'normalTexture':{'index':0},'emissiveTexture':{'index':1}}]");
    const texture_desc *texture = &stated(material, VENEER_ROLE_NORMAL_MAP)->texture;
    assert_string_equal(texture->file, "model.gltf: images[0]");
    assert_int_equal(texture->size, 4);
    assert_memory_equal(texture->bytes, "abcd", 4);
    assert_ptr_equal(texture->bytes, stated(material, VENEER_ROLE_EMISSIVE_MAP)->texture.bytes);
    assert_true(texture->wrap[0] == WRAP_CLAMP && texture->wrap[1] == WRAP_MIRROR);
    assert_true(texture->magnify_nearest && !texture->minify_nearest);
    assert_int_equal(texture->mips, MIPS_NEAREST);
}

TEST(a_texture_transform_lands_where_the_extension_says) {
    const model_material *material = material_of(
        format(TEXTURES ",'materials':[{'normalTexture':{'index':0,'extensions':{"
                        "'KHR_texture_transform':{'offset':[0.1,0.2],'scale':[2,3],'rotation':0.5,"
                        "'texCoord':1}}}}]"));
    const texture_desc *texture = &stated(material, VENEER_ROLE_NORMAL_MAP)->texture;
    assert_int_equal(texture->uv_set, 1);
    const float(*rows)[3] = texture->image_from_uv;
    const double points[3][2] = {{0, 0}, {0.7, 0}, {0, 0.4}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        double u = points[i][0], v = points[i][1];
        assert_near(rows[0][0] * u + rows[0][1] * (1 - v) + rows[0][2],
                    0.1 + cos(0.5) * 2 * u + sin(0.5) * 3 * v, 1e-6);
        assert_near(1 - (rows[1][0] * u + rows[1][1] * (1 - v) + rows[1][2]),
                    0.2 - sin(0.5) * 2 * u + cos(0.5) * 3 * v, 1e-6);
    }
}

TEST(a_high_uv_set_takes_the_place_of_an_unused_one) {
    const model_material *material =
        material_of(format(TEXTURES ",'materials':[{'normalTexture':{'index':0,'texCoord':3},"
                                    "'occlusionTexture':{'index':0}}]"));
    assert_int_equal(stated(material, VENEER_ROLE_NORMAL_MAP)->texture.uv_set, 1);
    assert_floats(load("model.gltf")->parts[0].triangles.uvs[1][0], 0.25f, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_compose_through_parents_in_any_order),
        cmocka_unit_test(only_the_default_scene_is_shown_and_that_is_said),
        cmocka_unit_test(meshes_with_no_nodes_are_shown),
        cmocka_unit_test(a_very_deep_hierarchy_loads),
        cmocka_unit_test(instances_share_their_parts_and_lie_within_their_node),
        cmocka_unit_test(cameras_and_lights_look_down_minus_z),
        cmocka_unit_test(what_is_ignored_is_said_once),
        cmocka_unit_test(no_material_means_the_specifications_default),
        cmocka_unit_test(every_member_of_a_material_reaches_its_role),
        cmocka_unit_test(samplers_and_embedded_images_are_passed_on),
        cmocka_unit_test(a_texture_transform_lands_where_the_extension_says),
        cmocka_unit_test(a_high_uv_set_takes_the_place_of_an_unused_one),
    };
    return RUN_TESTS(tests);
}
