#include "model/gltf_writer.h"

#include <locale.h>
#include <math.h>

#define CORNERS "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\n"
#define QUAD CORNERS "f 1/1/1 2/2/1 3/3/1 4/4/1\n"
#define FACING_CAMERA "'camera':{'position':[0,0,5],'target':[0,0,0],'ortho_height':2}"

/* Writes quad.obj, whose one material has these statements. */
static const model_material *material_of(const char *header, const char *statements) {
    write_text("quad.obj", "mtllib quad.mtl\nusemtl Material #1\n" QUAD);
    write_text("quad.mtl", "%snewmtl unused\nKd 0 1 0\nnewmtl Material #1\n%s\n", header,
               statements);
    return load("quad.obj")->materials;
}

static const float *numbers_of(const char *statements, int role) {
    return stated(material_of("", statements), role)->numbers;
}

static const texture_desc *texture_of(const char *statements, int role) {
    return &stated(material_of("", statements), role)->texture;
}

/* The world-space normal in the middle of quad.obj. */
static void rendered_normal(float normal[4]) {
    write_json("scene.json", "{" FACING_CAMERA ",'nodes':[{'mesh':'quad.obj'}]}");
    image picture = render("scene.json --size 8x8 --channel normal");
    image_get(&picture, 4, 4, normal);
    for (int i = 0; i < 3; i++)
        normal[i] = normal[i] * 2 - 1;
}

TEST(one_quad_as_obj_and_as_gltf_gives_the_same_picture) {
    write_picture("color.png", 2, 2, (uint8_t[]){255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0});
    write_picture("bumps.png", 2, 2,
                  (uint8_t[]){204, 128, 230, 128, 204, 230, 51, 128, 230, 128, 51, 230});
    material_of("", "map_Kd color.png\nmap_Bump bumps.png\nPr 0.4");
    add_floats("VEC3", FLOATS(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0));
    add_floats("VEC2", FLOATS(0, 1, 1, 1, 1, 0, 0, 0));
    write_gltf(ONE_PRIMITIVE(
        "'attributes':{'POSITION':0,'TEXCOORD_0':1},'mode':6,'material':0") ",'images':[{'uri':'"
                                                                            "color.png'},{'uri':'"
                                                                            "bumps.png'}],"
                                                                            "'textures':[{'source':"
                                                                            "0},{'source':1}],'"
                                                                            "materials':[{'"
                                                                            "normalTexture':{'"
                                                                            "index':1},"
                                                                            "'pbrMetallicRoughness'"
                                                                            ":{'baseColorTexture':{"
                                                                            "'index':0},'"
                                                                            "metallicFactor':0,"
                                                                            "'roughnessFactor':0.4}"
                                                                            "}]");
    const char *options[] = {"", "--material normal_tangent", "--channel normal"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        image obj = render("quad.obj --size 64x64 %s", options[i]);
        image gltf = render("model.gltf --size 64x64 %s", options[i]);
        assert_near(largest_difference(&obj, &gltf), 0, 1);
    }
    image albedo = render("quad.obj --size 64x64 --channel albedo");
    float upper_left[4];
    image_get(&albedo, 20, 20, upper_left);
    assert_true(upper_left[0] > 0.9f && upper_left[1] < 0.5f && upper_left[2] < 0.5f);
}

TEST(a_bump_map_bends_normals_only_if_it_holds_normals) {
    write_picture("normals.png", 2, 1, (uint8_t[]){204, 128, 230, 204, 128, 230});
    write_picture("heights.png", 2, 1, (uint8_t[]){200, 200, 200, 200, 200, 200});
    const char *keywords[] = {"map_Bump -bm 0.5", "bump", "norm"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        float normal[4];
        material_of("", format("%s normals.png", keywords[i]));
        rendered_normal(normal);
        assert_near(normal[0] / normal[2], i == 0 ? 0.375 : 0.75, 0.01);
        material_of("", format("%s heights.png", keywords[i]));
        rendered_normal(normal);
        assert_near(normal[2], 1, 1e-4);
    }
    const model_material *both = material_of("", "bump -bm 9 heights.png\nnorm normals.png");
    assert_string_equal(stated(both, VENEER_ROLE_NORMAL_MAP)->texture.file, "normals.png");
    assert_string_equal(stated(both, VENEER_ROLE_HEIGHT_MAP)->texture.file, "heights.png");
    assert_false(both->roles[VENEER_ROLE_NORMAL_STRENGTH].stated);
}

TEST(map_options_are_read_on_either_side_of_the_name) {
    const char *lines[] = {"map_Kd -s 2 3 -o 0.5 0.25 0 -clamp on -mm 0 1 -blendu off my wood.png",
                           "MAP_KD -clamp on my wood.png -s 2 3 1 -o .5 0,25  # oak",
                           "map_Kd -imfchan r -o 0.5 0.25 -s 2 3 -clamp on \"my wood.png\""};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const texture_desc *texture = texture_of(lines[i], VENEER_ROLE_BASE_COLOR_MAP);
        assert_string_equal(texture->file, "my wood.png");
        assert_true(texture->transformed);
        assert_floats(texture->image_from_uv[0], 2, 0, 0.5f);
        assert_floats(texture->image_from_uv[1], 0, 3, 0.25f);
        assert_int_equal(texture->wrap[1], WRAP_CLAMP);
    }
    assert_string_equal(texture_of("map_Kd -s 2 2 1.png", VENEER_ROLE_BASE_COLOR_MAP)->file,
                        "1.png");
}

TEST(textures_are_found_as_other_computers_name_them) {
    run_ok("mkdir maps Textures && touch maps/wood.png Textures/stone.png beside.png");
    static const char *const cases[][2] = {
        {"maps\\Wood.PNG", "maps/wood.png"},
        {".\\MAPS\\\\wood.png", "./maps//wood.png"},
        {"C:\\Users\\ann\\job\\Maps\\wood.png", "maps/wood.png"},
        {"/nowhere/ann/Beside.png", "beside.png"},
        {"D:/art/stone.png", "Textures/stone.png"},
        {"maps\\gone.png", "maps\\gone.png"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            texture_of(format("map_Kd %s", cases[i][0]), VENEER_ROLE_BASE_COLOR_MAP)->file,
            cases[i][1]);
    outcome missing = run("veneer render quad.obj -o out.png");
    assert_int_equal(missing.status, 2);
    assert_contains(missing.err, "gone.png");
}

TEST(nothing_is_stated_that_the_library_does_not_say) {
    const model_material *material = material_of("", "Kd 0.5");
    assert_string_equal(material->name, "Material #1");
    for (int role = 0; role < ROLE_COUNT; role++)
        assert_int_equal(material->roles[role].stated, role == VENEER_ROLE_BASE_COLOR);
    assert_floats(material->roles[VENEER_ROLE_BASE_COLOR].numbers, 0.5f, 0.5f, 0.5f);
    assert_false(material->state.has_alpha_mode);
}

TEST(kd_tints_its_map_unless_its_author_saw_otherwise) {
    assert_floats(numbers_of("Kd 1 0.5 0\nmap_Kd a.png", VENEER_ROLE_BASE_COLOR), 1, 0.5f, 0);
    assert_floats(numbers_of("Kd 0 0 0\nmap_Kd a.png", VENEER_ROLE_BASE_COLOR), 1, 1, 1);
    const model_material *material =
        material_of("# Blender MTL File\n", "Kd .8 .8 .8\nmap_Kd a.png");
    assert_floats(stated(material, VENEER_ROLE_BASE_COLOR)->numbers, 1, 1, 1);
}

TEST(shininess_gives_a_roughness) {
    assert_floats(numbers_of("Ns 30", VENEER_ROLE_SHININESS), 30);
    assert_floats(numbers_of("Ns 30", VENEER_ROLE_ROUGHNESS), 0.5f);
    assert_floats(numbers_of("Ns 30\nKs 0 0 0", VENEER_ROLE_ROUGHNESS), 1);
    assert_floats(numbers_of("Ns 30\nillum 1", VENEER_ROLE_ROUGHNESS), 1);
    assert_floats(numbers_of("Ns 30\nPr 0.1", VENEER_ROLE_ROUGHNESS), 0.1f);
    const model_material *blender =
        material_of("# Blender 3.4.1\n", "Ns 250\nKa .7 .7 .7\nillum 3");
    assert_floats(stated(blender, VENEER_ROLE_ROUGHNESS)->numbers, 0.5f);
    assert_floats(stated(blender, VENEER_ROLE_METALLIC)->numbers, 0.7f);
}

TEST(dissolve_transparency_and_their_map_blend) {
    const char *blended[] = {"d 0.25", "Tr 0.75", "Tr 0\nd 0.25", "d 0.25\nmap_d mask.png"};
    for (size_t i = 0; i < COUNT_OF(blended); i++) {
        const model_material *material = material_of("", blended[i]);
        assert_floats(stated(material, VENEER_ROLE_OPACITY)->numbers, 0.25f);
        assert_int_equal(material->state.alpha_mode, VENEER_ALPHA_BLEND);
        assert_int_equal(material->roles[VENEER_ROLE_OPACITY_MAP].stated, i == 3);
    }
    assert_false(material_of("", "d 1\nTr 1")->state.has_alpha_mode);
    const model_material *leaf = material_of("", "map_Kd leaf.png\nmap_d leaf.png");
    assert_int_equal(leaf->state.alpha_mode, VENEER_ALPHA_BLEND);
    assert_false(leaf->roles[VENEER_ROLE_OPACITY_MAP].stated);
}

TEST(a_missing_library_or_material_is_said) {
    write_text("lost.obj", "mtllib old name.mtl\nusemtl red\n" QUAD);
    const model *loaded = load("lost.obj");
    assert_contains(warnings_of(loaded),
                    "lost.obj: the material library \"old name.mtl\" is missing");
    assert_string_equal(loaded->files[0], "old name.mtl");
    write_text("lost.mtl", "newmtl red\nKd 1 0 0\n");
    loaded = load("lost.obj");
    assert_contains(warnings_of(loaded), "so \"lost.mtl\" is used");
    assert_floats(stated(loaded->materials, VENEER_ROLE_BASE_COLOR)->numbers, 1, 0, 0);
    write_text("blue.mtl", "newmtl blue\n");
    write_text("two.obj", "mtllib blue.mtl LOST.MTL\nusemtl red\n" QUAD "usemtl green\nf 1 2 3\n");
    assert_string_equal(warnings_of(load("two.obj")),
                        "two.obj: no material library defines \"green\"\n");
}

TEST(a_file_as_people_save_it_gives_the_same_mesh) {
    write_text("clean.obj", QUAD);
    mesh clean;
    veneer_error error;
    assert_ok(mesh_copy(&load("clean.obj")->parts[0].triangles, &clean, &error), error);
    const char *edits[] = {"sed '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/'",
                           "tr '\\n' '\\r'",
                           "head -c -1",
                           "sed 's/^/ \\t/; s/ /\\t /g; s/$/  # note/'",
                           "tr a-z A-Z",
                           "sed '/^v/s/ 1/ +.1e1/g; /^v/s/-1/-1,0/g'",
                           "sed 's| 3/| \\\\\\n3/|'",
                           "sed 's|^f.*|f -4/-4/-1 -3/-3/-1 -2/-2/-1 -1/-1/-1|'",
                           "sed '/^vt/s/$/ 0/; /^v /s/$/ 1/'",
                           "sort -s -k1,1"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        run_ok("%s < clean.obj > typed.obj", edits[i]);
        const model *loaded = load("typed.obj");
        const mesh *typed = &loaded->parts[0].triangles;
        assert_string_equal(warnings_of(loaded), "");
        assert_int_equal(typed->index_count, 6);
        assert_memory_equal(typed->indices, clean.indices, sizeof(uint32_t[6]));
        for (size_t k = 0; k < 4; k++) {
            check_floats(typed->positions[k], clean.positions[k], 3, __FILE__, __LINE__);
            check_floats(typed->uvs[0][k], clean.uvs[0][k], 2, __FILE__, __LINE__);
        }
    }
    mesh_free(&clean);
}

TEST(faces_are_gathered_by_object_and_material) {
    write_text("parts.obj", CORNERS "o door\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nusemtl a\n"
                                    "f 1 3 4\no lid\nf 1 2 3\nl 1 2\n");
    const model *loaded = load("parts.obj");
    assert_int_equal(loaded->part_count, 3);
    assert_int_equal(loaded->parts[0].triangles.index_count, 6);
    assert_string_equal(loaded->nodes[2].name, "lid");
    assert_string_equal(loaded->materials[loaded->parts[2].material].name, "a");
    assert_contains(warnings_of(loaded), "points and lines are not drawn");
}

TEST(smoothing_groups_settle_missing_normals) {
    for (int smooth = 0; smooth < 2; smooth++) {
        write_text("roof.obj", "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns %s\nf 1 2 3\nf 1 4 2\n",
                   smooth ? "1" : "off");
        const mesh *roof = &load("roof.obj")->parts[0].triangles;
        float slope = smooth ? 0 : (float)M_SQRT1_2;
        assert_floats(roof->normals[roof->indices[0]], slope, smooth ? 1 : slope, 0);
    }
}

TEST(vertex_colours_are_srgb_and_white_where_missing) {
    write_text("colors.obj", "v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0 0 0 1 1\nf 1 2 3\n");
    const mesh *made = &load("colors.obj")->parts[0].triangles;
    assert_floats(made->colors[made->indices[0]], 1, 1, 1, 1);
    assert_floats(made->colors[made->indices[1]], 1, 0.214041f, 0, 1);
    assert_floats(made->colors[made->indices[2]], 0, 0, 1, 1);
}

TEST(faults_name_their_line) {
    static const char *const cases[][2] = {
        {"f 1 2 5", "bad.obj:10: vertex 5 is out of range: there are 4"},
        {"f 0 1 2", "bad.obj:10: vertex 0 is out of range"},
        {"f 1 2 -5", "bad.obj:10: vertex -5 is out of range"},
        {"f 1//1 2//1 3//2", "bad.obj:10: normal 2 is out of range: there are 1"},
        {"f 1/1 2/2 3/99999999999999999999", "bad.obj:10: texture coordinate"},
        {"f 1/1/1 2/2/1 3/3", "bad.obj:10: the corner \"3/3\" is not like the face's first"},
        {"f 1 2", "bad.obj:10: a face needs 3 corners, found 2"},
        {"f 1 2 x", "bad.obj:10: expected a corner such as 1/2/3, found \"x\""},
        {"v 1 2", "bad.obj:10: expected 3 numbers for a vertex, found 2"},
        {"v 1 2 nan", "bad.obj:10: expected a number, found \"nan\""},
        {"v 1 2 1e60\nf 1 2 5", "a vertex's position is not a finite number"},
        {"", "it has no triangles to show"},
        {"mtllib bad.mtl\nusemtl a\nf 1 2 3", "bad.mtl:2: Kd: expected 1 or 3 numbers"},
    };
    write_text("bad.mtl", "newmtl a\nKd 1 0\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("bad.obj", CORNERS "%s", cases[i][0]);
        assert_contains(refusal("bad.obj"), cases[i][1]);
    }
    write_bytes("wide.obj", "\xff\xfev\0", 4);
    assert_contains(refusal("wide.obj"), "the text is UTF-16");
}

TEST(a_locale_with_decimal_commas_changes_nothing) {
    run_ok("localedef -i de_DE -f ISO-8859-1 ./de_DE");
    setenv("LOCPATH", ".", 1);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    float red = numbers_of("Kd 0.25 0 0", VENEER_ROLE_BASE_COLOR)[0];
    setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
    assert_near(red, 0.25, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_quad_as_obj_and_as_gltf_gives_the_same_picture),
        cmocka_unit_test(a_bump_map_bends_normals_only_if_it_holds_normals),
        cmocka_unit_test(map_options_are_read_on_either_side_of_the_name),
        cmocka_unit_test(textures_are_found_as_other_computers_name_them),
        cmocka_unit_test(nothing_is_stated_that_the_library_does_not_say),
        cmocka_unit_test(kd_tints_its_map_unless_its_author_saw_otherwise),
        cmocka_unit_test(shininess_gives_a_roughness),
        cmocka_unit_test(dissolve_transparency_and_their_map_blend),
        cmocka_unit_test(a_missing_library_or_material_is_said),
        cmocka_unit_test(a_file_as_people_save_it_gives_the_same_mesh),
        cmocka_unit_test(faces_are_gathered_by_object_and_material),
        cmocka_unit_test(smoothing_groups_settle_missing_normals),
        cmocka_unit_test(vertex_colours_are_srgb_and_white_where_missing),
        cmocka_unit_test(faults_name_their_line),
        cmocka_unit_test(a_locale_with_decimal_commas_changes_nothing),
    };
    return RUN_TESTS(tests);
}
