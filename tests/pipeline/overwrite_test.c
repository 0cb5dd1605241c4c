/* What a command may replace. */
#include "studio.h"

#define TINY "--size 16x16"
#define AN_INPUT "is one of the inputs, so it is not overwritten"
#define NOT_OURS "is not a picture that Veneer drew, so it is not overwritten"

static void write_grey(const char *path) {
    uint8_t pixels[32 * 32];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(i * 7);
    save_picture(path, &(image){32, 32, 1, IMAGE_U8, pixels});
}

/* An artist's folder, with a record of its files beside it. */
static void write_folder(const char *folder) {
    run_ok("mkdir -p %s/maps", folder);
    static const char *const normals[] = {"rock_n", "maps/a", "maps/b", "unused"};
    static const char *const greys[] = {"rock",      "rock_s", "roughness", "rock_0001",
                                        "rock_1003", "rock_a", "shot.diff", "room"};
    for (size_t i = 0; i < COUNT_OF(normals); i++)
        write_bumps(format("%s/%s.png", folder, normals[i]), 32, 2);
    for (size_t i = 0; i < COUNT_OF(greys); i++)
        write_grey(format("%s/%s.png", folder, greys[i]));
    write_text(
        format("%s/rock.mtl", folder),
        "newmtl m\nmap_Kd rock.png\nmap_Ka rock_a.png\nmap_Ks rock_s.png\nnorm rock_n.png\n");
    write_text(format("%s/rock.obj", folder), "mtllib rock.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\n"
                                              "v 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
    write_json(format("%s/rock.gltf", folder),
               "{'asset': {'version': '2.0'}, 'images': [{'uri': 'unused.png'}],"
               "'buffers': [{'byteLength': 36, 'uri': 'data:;base64,"
               "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}],"
               "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'accessors': [{'bufferView': 0,"
               "'componentType': 5126, 'count': 3, 'type': 'VEC3'}], 'nodes': [{'mesh': 0}],"
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]}");
    write_room(format("%s/room.json", folder));
    write_json(format("%s/spare.json", folder),
               "{'environment': 'room.png', 'nodes': [{'mesh': 'cube'}], 'materials': {'a': "
               "{'plugin': 'normal_tangent', 'params': {'diffuse': 'rock.png', 'normal': {'file': "
               "'rock_<UDIM>.png'}}}}}");
    run_ok("cd %s && ln -s rock_s.png soft.png && ln rock_s.png hard.png && "
           "md5sum *.* maps/* > ../%s.md5",
           folder, folder);
}

TEST(a_file_that_an_input_names_or_that_veneer_did_not_draw_is_kept) {
    write_folder("kept");
    static const char *const cases[][3] = {
        {"map check --report maps/*.png", "maps/a.png", NOT_OURS},
        {"map check maps --report maps/b.png", "maps/b.png", AN_INPUT},
        {"map check rock.obj --report rock.png", "rock.png", AN_INPUT},
        {"render rock.gltf -o . " TINY, "./rock.png", NOT_OURS},
        {"render rock.gltf -o . --turntable 2 " TINY, "./rock_0001.png", NOT_OURS},
        {"render rock.gltf -o unused.png " TINY, "unused.png", AN_INPUT},
        {"render rock.obj -o rock_n.png --material diffuse " TINY, "rock_n.png", AN_INPUT},
        {"render rock.obj -o maps/../soft.png " TINY, "maps/../soft.png", AN_INPUT},
        {"render rock.obj -o rock_a.png " TINY, "rock_a.png", AN_INPUT},
        {"render spare.json -o rock.png " TINY, "rock.png", AN_INPUT},
        {"render spare.json -o rock_1003.png " TINY, "rock_1003.png", AN_INPUT},
        {"render rock.obj -o hard.png " TINY, "hard.png", AN_INPUT},
        {"render room.json -o shot.png --compare rock.png", "shot.diff.png", NOT_OURS},
        {"map convert rock.obj -o rock.png --to directx", "rock.png", AN_INPUT},
        {"map convert maps/a.png --mesh rock.obj -o rock_n.png --to directx", "rock_n.png",
         AN_INPUT},
        {"map convert roughness.png -o roughness.png --to directx", "roughness.png", AN_INPUT},
        {"map convert rock.png -o rock.png --from opengl --to directx", "rock.png", AN_INPUT},
        {"map convert rock_n.png -o rock_n.png --from height --to opengl", "rock_n.png", AN_INPUT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(2, "cd kept; veneer %s", cases[i][0]),
                        format("%s: %s", cases[i][1], cases[i][2]));
    run_ok("cd kept; md5sum -c ../kept.md5");
}

TEST(a_second_run_replaces_the_pictures_of_the_first) {
    write_folder("again");
    for (int i = 0; i < 2; i++) {
        run_ok("cd again; veneer render rock.obj -o out --turntable 2 " TINY);
        refusal(1, "cd again; veneer render room.json -o new.png --compare rock.png");
        run_ok("cd again; veneer map check maps --report maps/report.png");
    }
}

TEST(a_normal_map_is_converted_in_place_and_stays_the_users) {
    write_folder("flip");
    run_ok("cd flip; veneer map convert maps/a.png -o maps/a.png --from opengl --to directx &&"
           "veneer map convert rock.obj -o rock_n.png --from opengl --to directx &&"
           "cmp maps/a.png rock_n.png && ! cmp maps/a.png maps/b.png");
    assert_contains(refusal(2, "cd flip; veneer map check --report maps/*.png"), NOT_OURS);
}

TEST(force_replaces_anything) {
    write_folder("forced");
    run_ok("cd forced; veneer render rock.obj -o . --force " TINY " &&"
           "veneer map check maps/a.png --report rock_s.png --force &&"
           "veneer map convert roughness.png -o roughness.png --to opengl --force");
    assert_int_equal(load_picture("forced/rock.png").width, 16);
    assert_true(load_picture("forced/rock_s.png").width > 32);
    assert_int_equal(load_picture("forced/roughness.png").channels, 3);
}

static const char *pick(unsigned *seed, const char *const *words, size_t count) {
    return words[(size_t)rand_r(seed) % count];
}

/* Each command is aimed at a file that its input names, or left to make up names. */
TEST(no_command_changes_a_folder_of_textures) {
    write_folder("seeded");
    static const char *const commands[] = {
        "render rock.obj " TINY " --material toon -o ",
        "render rock.obj --size 64x64 --sheet diffuse -o ",
        "render room.json --compare room.png --diff ",
        "map check unused.png --report ",
        "map convert unused.png --mesh rock.obj --from opengl --to directx -o ",
        "render room.json rock.obj rock.gltf " TINY " -o . # ",
        "render rock.obj " TINY " --turntable 3 -o . # ",
    };
    static const char *const ways[] = {"", "./", "maps/../", "$PWD/"};
    static const char *const names[] = {"rock", "rock_n", "rock_s", "soft", "hard"};
    unsigned seed = 1;
    for (size_t i = 0; i < 2 * COUNT_OF(commands); i++) {
        const char *way = pick(&seed, ways, COUNT_OF(ways));
        assert_contains(refusal(2, "cd seeded; veneer %s%s%s.png", commands[i % COUNT_OF(commands)],
                                way, pick(&seed, names, COUNT_OF(names))),
                        "so it is not overwritten");
    }
    run_ok("cd seeded; md5sum -c ../seeded.md5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_an_input_names_or_that_veneer_did_not_draw_is_kept),
        cmocka_unit_test(a_second_run_replaces_the_pictures_of_the_first),
        cmocka_unit_test(a_normal_map_is_converted_in_place_and_stays_the_users),
        cmocka_unit_test(force_replaces_anything),
        cmocka_unit_test(no_command_changes_a_folder_of_textures),
    };
    return RUN_TESTS(tests);
}
