/* What FBX and Collada share, the worker programs, and Debian's collection of test models. */
#include "model/models.h"

#include "base/file.h"
#include "base/limits.h"

#include <string.h>

static const char *write_fbx(const char *creator, const char *settings, const char *material) {
    write_json(
        "made.fbx",
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\nCreator: '%s'\n}\n"
        "GlobalSettings: {\nProperties70: {\n%s\n}\n}\nObjects: {\n"
        "Geometry: 1, 'Geometry::', 'Mesh' {\nVertices: *9 {\na: 0,0,0,100,0,0,0,200,300\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\nLayerElementMaterial: 0 {\n"
        "MappingInformationType: 'AllSame'\nReferenceInformationType: 'IndexToDirect'\n"
        "Materials: *1 {\na: 0\n}\n}\nLayer: 0 {\nLayerElement: {\nType: 'LayerElementMaterial'\n"
        "TypedIndex: 0\n}\n}\n}\nModel: 2, 'Model::sail', 'Mesh' {\nVersion: 232\n}\n"
        "Material: 3, 'Material::cloth', '' {\nShadingModel: 'phong'\nProperties70: "
        "{\n%s\n}\n}\n}\n"
        "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',3,2\n}\n",
        creator, settings, material);
    return "made.fbx";
}

static const char *write_collada(const char *asset, const char *technique) {
    write_json("made.dae",
               "<COLLADA version='1.4.1'><asset>%s</asset><library_effects><effect id='e'>"
               "<profile_COMMON><technique sid='t'>%s</technique></profile_COMMON></effect>"
               "</library_effects><library_materials><material id='m' name='cloth'>"
               "<instance_effect url='#e'/></material></library_materials><library_geometries>"
               "<geometry id='g'><mesh><source id='s'><float_array id='a' count='9'>\n"
               "0 0 0 100 0 0 0 200 300</float_array><technique_common>"
               "<accessor source='#a' count='3' stride='3'><param name='X'/><param name='Y'/>"
               "<param name='Z'/></accessor></technique_common></source><vertices id='v'>"
               "<input semantic='POSITION' source='#s'/></vertices><triangles count='1' "
               "material='x'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"
               "</triangles></mesh></geometry></library_geometries><library_visual_scenes>"
               "<visual_scene id='w'><node name='sail'><instance_geometry url='#g'><bind_material>"
               "<technique_common><instance_material symbol='x' target='#m'/></technique_common>"
               "</bind_material></instance_geometry></node></visual_scene></library_visual_scenes>"
               "<scene><instance_visual_scene url='#w'/></scene></COLLADA>",
               asset, technique);
    return "made.dae";
}

TEST(the_bakes_are_the_same_mesh_in_every_format) {
    const char *names[] = {"cube", "monkey", "rock"}, *formats[] = {"obj", "fbx"};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        const char *stem = shared_data(format("bakes/%s/%s", names[i / 2], names[i / 2]));
        mesh glb;
        veneer_error error;
        assert_ok(mesh_copy(&load(format("%s.glb", stem))->parts->triangles, &glb, &error), error);
        const model *loaded = load(format("%s.%s", stem, formats[i % 2]));
        const mesh *other = &loaded->parts->triangles;
        assert_string_equal(warnings_of(loaded), "");
        assert_int_equal(other->index_count, glb.index_count);
        for (size_t corner = 0; corner < glb.index_count; corner++) {
            uint32_t a = glb.indices[corner], b = other->indices[corner];
            float world[3];
            world_corner(loaded, corner, world);
            check_floats(world, glb.positions[a], 3, __FILE__, __LINE__);
            check_floats(other->positions[b], glb.positions[a], 3, __FILE__, __LINE__);
            check_floats(other->uvs[0][b], glb.uvs[0][a], 2, __FILE__, __LINE__);
            /* OBJ has four decimals. */
            for (int axis = 0; axis < 3; axis++)
                assert_near(other->normals[b][axis], glb.normals[a][axis], 2e-4);
        }
        for (int role = 0; role < ROLE_COUNT; role++)
            assert_false(loaded->materials->roles[role].stated);
        mesh_free(&glb);
    }
}

TEST(units_and_up_axes_become_metres_with_y_up) {
    float position[3];
    const model *loaded = load(write_fbx("", "", ""));
    world_corner(loaded, 2, position);
    assert_floats(position, 0, 2, 3);
    assert_string_equal(loaded->nodes[1].name, "sail");
    const char *inches_z_up = "P: 'UpAxis', 'int', 'Integer', '',2\n"
                              "P: 'FrontAxis', 'int', 'Integer', '',1\n"
                              "P: 'FrontAxisSign', 'int', 'Integer', '',-1\n"
                              "P: 'UnitScaleFactor', 'double', 'Number', '',2.54";
    world_corner(load(write_fbx("", inches_z_up, "")), 2, position);
    assert_floats(position, 0, 7.62f, -5.08f);
    loaded = load(write_collada("<unit meter='0.01'/><up_axis>Z_UP</up_axis>", "<phong/>"));
    world_corner(loaded, 2, position);
    assert_floats(position, 0, 3, -2);
}

TEST(fbx_materials_mean_what_their_exporter_meant) {
    const char *given = "P: 'DiffuseColor', 'Color', '', 'A',1,0.5,0\n"
                        "P: 'ShininessExponent', 'Number', '', 'A',30\n"
                        "P: 'ReflectionFactor', 'Number', '', 'A',0.75\n"
                        "P: 'Opacity', 'double', 'Number', '',0.25";
    const model_material *material = load(write_fbx("FBX SDK", "", given))->materials;
    assert_string_equal(material->name, "cloth");
    assert_floats(stated(material, VENEER_ROLE_BASE_COLOR)->numbers, 1, 0.5f, 0);
    assert_floats(stated(material, VENEER_ROLE_ROUGHNESS)->numbers, 0.5f);
    assert_floats(stated(material, VENEER_ROLE_OPACITY)->numbers, 0.25f);
    assert_int_equal(material->state.alpha_mode, VENEER_ALPHA_BLEND);
    assert_false(material->roles[VENEER_ROLE_METALLIC].stated);
    material = load(write_fbx("Blender (stable FBX IO)", "", given))->materials;
    assert_floats(stated(material, VENEER_ROLE_ROUGHNESS)->numbers, 0.452277f);
    assert_floats(stated(material, VENEER_ROLE_METALLIC)->numbers, 0.75f);
}

/* Adds a texture of the file NAME.png to a property of made.fbx's material. */
static void connect_texture(int id, const char *property) {
    run_ok(
        "sed -i -e '/^Objects/a Texture: %d, \"Texture::\", \"\" {\\nRelativeFilename: "
        "\"%s.png\"\\nModelUVScaling: 2,3\\n}' -e '/^Connections/a C: \"OP\",%d,3,\"%s\"' made.fbx",
        id, property, id, property);
}

TEST(fbx_textures_reach_their_roles) {
    static const struct {
        const char *property;
        int role;
        bool only_blenders;
    } maps[] = {{"DiffuseColor", VENEER_ROLE_BASE_COLOR_MAP, false},
                {"NormalMap", VENEER_ROLE_NORMAL_MAP, false},
                {"Bump", VENEER_ROLE_HEIGHT_MAP, false},
                {"EmissiveColor", VENEER_ROLE_EMISSIVE_MAP, false},
                {"TransparencyFactor", VENEER_ROLE_OPACITY_MAP, false},
                {"ShininessExponent", VENEER_ROLE_ROUGHNESS_MAP, true},
                {"ReflectionFactor", VENEER_ROLE_METALLIC_MAP, true}};
    for (int by_blender = 0; by_blender < 2; by_blender++) {
        write_fbx(by_blender ? "Blender" : "FBX SDK", "", "");
        for (size_t i = 0; i < COUNT_OF(maps); i++)
            connect_texture(10 + (int)i, maps[i].property);
        const model_material *material = load("made.fbx")->materials;
        for (size_t i = 0; i < COUNT_OF(maps); i++) {
            if (maps[i].only_blenders && !by_blender) {
                assert_false(material->roles[maps[i].role].stated);
                continue;
            }
            const texture_desc *texture = &stated(material, maps[i].role)->texture;
            assert_string_equal(texture->file, format("%s.png", maps[i].property));
            assert_floats(texture->image_from_uv[1], 0, 3, 0);
        }
    }
}

TEST(the_importers_own_defaults_are_never_stated) {
    const char *paths[] = {write_fbx("", "", ""), write_collada("", "<phong/>")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const model_material *material = load(paths[i])->materials;
        for (int role = 0; role < ROLE_COUNT; role++)
            assert_false(material->roles[role].stated);
    }
    const model_material *material =
        load(write_collada("",
                           "<lambert><diffuse><color> 0.6 0.6 0.6 1 </color></diffuse></lambert>"))
            ->materials;
    assert_floats(stated(material, VENEER_ROLE_BASE_COLOR)->numbers, 0.6f, 0.6f, 0.6f);
    assert_floats(stated(material, VENEER_ROLE_ROUGHNESS)->numbers, 1);
}

TEST(embedded_fbx_textures_are_decodable) {
    const char *paths[] = {"FBX/embedded_ascii/box.FBX", "FBX/box_orphant_embedded_texture.fbx"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const model_material *material = load(test_model(paths[i]))->materials;
        const texture_desc *texture = &stated(material, VENEER_ROLE_BASE_COLOR_MAP)->texture;
        image picture;
        veneer_error error;
        assert_ok(image_decode(texture->bytes, texture->size, texture->file, &picture, &error),
                  error);
        assert_true(picture.width > 1);
        assert_floats(stated(material, VENEER_ROLE_BASE_COLOR)->numbers, 1, 1, 1);
        image_free(&picture);
    }
}

TEST(fbx_textures_are_found_despite_the_exporters_path) {
    run_ok("cp %s . && cp %s spidertex.JPG", test_model("FBX/spider.fbx"),
           test_model("OBJ/SpiderTex.jpg"));
    const model *loaded = load("spider.fbx");
    int found = 0;
    for (uint32_t i = 0; i < loaded->material_count; i++)
        found += exists(stated(&loaded->materials[i], VENEER_ROLE_BASE_COLOR_MAP)->texture.file);
    assert_int_equal(found, 1);
}

TEST(cut_off_files_are_refused) {
    const char *paths[] = {"FBX/phong_cube.fbx", "FBX/cubes_with_names.fbx", "STL/Spider_ascii.stl",
                           "STL/Spider_binary.stl", "Collada/duck.dae"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        size_t size;
        veneer_error error;
        char *bytes = file_read(test_model(paths[i]), LIMIT_FILE_BYTES, &size, &error);
        assert_ok(bytes, error);
        for (size_t tenths = 1; tenths < 10; tenths += 2) {
            write_bytes(path_name(paths[i]), bytes, size * tenths / 10);
            refusal(path_name(paths[i]));
        }
        free(bytes);
    }
}

/* Renders a model with an installation whose worker is this shell script. */
static outcome with_worker(const char *script, const char *path) {
    run_ok("rm -rf copy && mkdir -p copy/bin copy/lib/veneer && cp %s/bin/veneer copy/bin && "
           "cp -P %s/lib/libveneer*.so* copy/lib && cp %s/lib/veneer/veneer-probe copy/lib/veneer",
           BUILD_DIR, BUILD_DIR, BUILD_DIR);
    write_text("copy/lib/veneer/veneer-collada", "#!/bin/sh\n%s\n", script);
    write_text("copy/lib/veneer/veneer-draco", "#!/bin/sh\n%s\n", script);
    return run("chmod +x copy/lib/veneer/* && LD_LIBRARY_PATH=copy/lib copy/bin/veneer render "
               "%s -o made.png --plugins %s/lib/veneer/plugins",
               path, BUILD_DIR);
}

TEST(a_worker_that_crashes_hangs_or_babbles_gives_an_error) {
    static const char *const cases[][2] = {
        {"kill -SEGV $$",
         "the file seems to be damaged: its importer crashed (Segmentation fault)"},
        {"exec sleep 60", "its importer did not finish in 5 s, the limit for a file of this size"},
        {"yes | head -c 4000", "the file seems to be damaged: its importer gave nonsense"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result = with_worker(cases[i][0], write_collada("", "<phong/>"));
        assert_int_equal(result.status, 2);
        assert_contains(result.err, format("made.dae: %s", cases[i][1]));
    }
}

TEST(the_workers_limits_grow_with_what_draco_decodes) {
    write_json("grid.gltf",
               "{'asset':{'version':'2.0'},'buffers':[{'uri':'data:;base64,AAAA','byteLength':3}],"
               "'bufferViews':[{'buffer':0,'byteLength':3}],'accessors':[{'componentType':5126,'"
               "type':'VEC3','count':16777216},"
               "{'componentType':5125,'type':'SCALAR','count':100663296}],'meshes':[{'primitives':["
               "{'attributes':{'POSITION':0},"
               "'indices':1,'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes'"
               ":{'POSITION':0}}}}]}]}");
    /* 1 GiB, and 256 MiB for each 8 of its 640. */
    assert_contains(with_worker("echo $1 MiB >&2; exit 2", "grid.gltf").err, "21504 MiB");
}

/* The first that is part of a file's path gives the cause. */
static const char *const refused_test_models[][2] = {
    {"Collada/cameras", "no triangles"},
    {"Collada/lights", "no triangles"},
    {"Collada/regr01", "default.png: cannot open"},
    {"UTF16", "UTF-16"},
    {"FBX/maxPbr", "cannot open"},
    {"FBX/spider", "cannot open"},
    {"FBX/transparentTest", "its header is damaged"},
    {"OBJ/number_formats", "expected a number, found \"3.1+e2\""},
    {"OBJ/point_cloud", "no triangles"},
    {"OBJ/testline", "points and lines"},
    {"OBJ/testpoints", "points and lines"},
    {"PLY/issue623", "no faces"},
    {"PLY/points", "no faces"},
    {"PLY/pond", "no faces"},
    {"glTF/BoxTextured-glTF-Binary", "GLB version 1"},
    {"models/glTF/", "glTF version 1"},
    {"techniqueWebGL", "KHR_technique_webgl"},
    {"BoxWithInfinites", "not a finite number"},
    {"IncorrectVertexArrays", "do not make whole triangles"},
    {"IndexOutOfRange", "out of range"},
    {"MissingBin", "cannot open"},
    {"texcoord_crash", "the mesh has no UVs"},
    {"RecursiveNodes", "a cycle of nodes"},
    {"SchemaFailures", "expected a number"},
    {"NoScene", "out of range"},
    {"SceneWithoutNodes", "no triangles"},
    {"badNumber", "\"index\" is missing"},
    {"badArray", "expected an array"},
    {"badExtension", "expected an object"},
    {"badObject", "expected an object"},
    {"badUint", "expected a whole number"},
};

static const char *cause_of_refusal(const char *path) {
    const char *mode = strstr(path, "Mesh_PrimitiveMode_");
    long number = mode ? strtol(mode + strlen("Mesh_PrimitiveMode_"), NULL, 10) : -1;
    if (mode && number <= 10 && (number < 4 || number > 6))
        return "points and lines";
    for (size_t i = 0; i < COUNT_OF(refused_test_models); i++)
        if (strstr(path, refused_test_models[i][0]))
            return refused_test_models[i][1];
    return NULL;
}

static bool shows_something(const image *picture) {
    float texel[4] = {0};
    for (int i = 0; i < picture->width * picture->height && texel[3] == 0; i++)
        image_get(picture, i % picture->width, i / picture->width, texel);
    return texel[3] > 0;
}

TEST(each_of_debians_test_models_renders_or_is_refused_with_its_cause) {
    char *list = (char *)run_ok("find %s -type f | grep -iE '\\.(obj|fbx|stl|ply|dae|gltf|glb)$' | "
                                "grep -vE '/(invalid|fuzzer)' | sort",
                                test_model(""))
                     .out;
    int count = 0;
    for (const char *path; (path = strsep(&list, "\n")) && *path; count++) {
        const char *cause = cause_of_refusal(path);
        if (cause) {
            outcome result = run("veneer render '%s' -o refused.png", path);
            assert_int_equal(result.status, 2);
            assert_contains(result.err, cause);
            continue;
        }
        image picture = render("'%s' --size 48x48 --samples 1 --transparent --camera fit", path);
        if (!shows_something(&picture))
            stop_test("%s shows nothing", path);
    }
    assert_true(count > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bakes_are_the_same_mesh_in_every_format),
        cmocka_unit_test(units_and_up_axes_become_metres_with_y_up),
        cmocka_unit_test(fbx_materials_mean_what_their_exporter_meant),
        cmocka_unit_test(fbx_textures_reach_their_roles),
        cmocka_unit_test(the_importers_own_defaults_are_never_stated),
        cmocka_unit_test(embedded_fbx_textures_are_decodable),
        cmocka_unit_test(fbx_textures_are_found_despite_the_exporters_path),
        cmocka_unit_test(cut_off_files_are_refused),
        cmocka_unit_test(a_worker_that_crashes_hangs_or_babbles_gives_an_error),
        cmocka_unit_test(the_workers_limits_grow_with_what_draco_decodes),
        cmocka_unit_test(each_of_debians_test_models_renders_or_is_refused_with_its_cause),
    };
    return RUN_TESTS(tests);
}
