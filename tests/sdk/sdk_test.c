/* The SDK as an author meets it: installed, moved, and not on PATH. */
#include "sdk/plugins.h"

#include "base/memory.h"

#define PREFIX                                                                                     \
    "\"$PWD/moved pr\xc3\xa9"                                                                      \
    "fix\""
#define VENEER PREFIX "/bin/veneer"
/* With no veneer on PATH. */
#define ALONE "PATH=${PATH#*:}; "

#ifdef __SANITIZE_ADDRESS__
#define LINK_FLAGS "-fsanitize=address,undefined"
#else
#define LINK_FLAGS ""
#endif

static void install(void) {
    static bool done;
    if (!done)
        run_ok("cmake --install '" BUILD_DIR "' --prefix \"$PWD/first\" && mv first " PREFIX);
    done = true;
}

/* Writes out each of the page's code blocks that is headed by a file's name. */
static void extract_files(const char *page) {
    run_ok("awk '/^```/ { file = $2; next } file { print > file }' '" SOURCE_DIR "/docs/%s'", page);
}

TEST(a_new_plugin_builds_passes_its_check_and_renders_once_dropped) {
    install();
    assert_contains(run_ok(ALONE VENEER " plugin new velvet").out,
                    "cmake -S velvet -B velvet/build && cmake --build velvet/build\n");
    outcome built = run_ok(ALONE "cmake -S velvet -B velvet/build -DCMAKE_C_FLAGS='-Wall -Wextra' "
                                 "&& cmake --build velvet/build");
    assert_string_equal(built.err, "");
    assert_contains(read_text("velvet/build/CMakeCache.txt"), "fix/lib/cmake/veneer");
    assert_string_equal(run_ok("nm -D --defined-only -j velvet/build/velvet.so").out,
                        "veneer_plugin_entry\n");
    assert_contains(run_ok(VENEER " plugin check velvet/build/velvet.so").out, "velvet.so: passed");

    run_ok("install -Dt \"$XDG_DATA_HOME/veneer/plugins\" velvet/build/velvet.so && "
           "mv velvet/scene.json . && rm -r velvet && " VENEER " render scene.json -o scene.png "
           "--size 64x36");
    /* Lit head on with intensity 1 and seen head on, it shows its colour. */
    write_plane_scene("plane.json", "velvet", "'color': '#c08040'");
    run_ok(VENEER " render plane.json -o plane.png --size 16x16");
    image picture = load_picture("plane.png");
    assert_middle_pixel(&picture, 0xc0, 0x80, 0x40);
}

TEST(the_printed_commands_work_from_the_build_tree) {
    const char *steps =
        run_ok("mkdir \"it's here\"; veneer plugin new \"it's here/wet-stone/\"").out;
    write_text("steps.txt", "%s", steps);
    run_ok(ALONE "sed -n '/ view \\| check /d; s|^  veneer|" BUILD_DIR "/bin/veneer|p; s/^  //p' "
                 "steps.txt | bash -e");
    assert_true(exists("wet-stone.png"));
    assert_contains(run_ok("veneer plugin list").out, "/veneer/plugins/wet-stone.so)");
}

TEST(a_cpp_plugin_keeps_state_in_its_own_objects) {
    install();
    run_ok("mkdir cpp");
    write_text("cpp/CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.20)\nproject(halved CXX)\n"
               "set(CMAKE_CXX_STANDARD 20)\nfind_package(veneer 1.0 REQUIRED)\n"
               "veneer_add_plugin(halved SOURCES halved.cpp SHADERS halved.frag)\n");
    write_text("cpp/halved.frag", "uniform vec3 halved;\nvec3 shade(Surface s) { return halved; }");
    write_text("cpp/halved.cpp",
               "#include \"veneer_shaders.h\"\n#include <veneer/veneer.h>\n#include <vector>\n"
               "using Values = std::vector<float>;\n"
               "static const veneer_param params[] = {{.name = \"color\", .type = VENEER_COLOR}};\n"
               "static const char *const uniforms[] = {\"halved\", nullptr};\n"
               "static bool create(const veneer_host *host, veneer_material *m, void **state) {\n"
               "  const float *c = host->numbers(m, 0);\n"
               "  *state = new Values{c[0] / 2, c[1] / 2, c[2] / 2}; return true; }\n"
               "static void bind(const veneer_host *host, veneer_material *m, void *state) {\n"
               "  host->set_uniform(m, 0, static_cast<Values *>(state)->data(), 3); }\n"
               "static void destroy(const veneer_host *, veneer_material *, void *state) {\n"
               "  delete static_cast<Values *>(state); }\n"
               "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {VENEER_PLUGIN_HEADER,\n"
               "  .params = params, .param_count = 1, .fragment = VENEER_FILE(\"halved.frag\"),\n"
               "  .files = veneer_shaders, .uniforms = uniforms,\n"
               "  .create = create, .bind = bind, .destroy = destroy};\n");
    run_ok(ALONE "cmake -S cpp -B cpp/build -DCMAKE_CXX_FLAGS='-Wall -Wpedantic -Werror' "
                 "-Dveneer_ROOT=" PREFIX " && cmake --build cpp/build");
    assert_string_equal(run_ok("nm -D --defined-only -j cpp/build/halved.so").out,
                        "veneer_plugin_entry\n");
    run_ok("veneer plugin check cpp/build/halved.so");
    write_plane_scene("plane.json", "halved", "'color': [2, 1, 0]");
    image picture = render("plane.json --plugins cpp/build --size 16x16");
    assert_middle_pixel(&picture, 255, 188, 0);
}

TEST(the_smallest_plugin_needs_only_its_header) {
    extract_files("abi.md");
    run_ok("mkdir -p alone/veneer dropped && cp '" SOURCE_DIR "/host/include/veneer/plugin.h' "
           "alone/veneer && gcc -std=c11 -Wall -Wextra -Wpedantic -Werror -shared -fPIC -Ialone "
           "flat.c -o flat.so && cp flat.so dropped");
    write_plane_scene("plane.json", "flat", "'color': '#10e080'");
    image picture = render("plane.json --plugins dropped --size 16x16");
    assert_middle_pixel(&picture, 0x10, 0xe0, 0x80);
    run_ok("veneer plugin check dropped/flat.so");
}

TEST(pkg_config_serves_plugins_and_programs) {
    install();
    extract_files("abi.md");
    write_text("version.c", "#include <veneer/veneer.h>\n#include <stdio.h>\n"
                            "int main(void) { printf(\"veneer %%s \", veneer_version()); }\n");
    outcome printed =
        run_ok("ln -s " PREFIX " linked && export PKG_CONFIG_PATH=$PWD/linked/lib/pkgconfig && "
               "gcc -shared -fPIC $(pkg-config --cflags --libs veneer-plugin) flat.c -o flat.so && "
               "gcc " LINK_FLAGS " version.c $(pkg-config --cflags --libs veneer) -o version && "
               "LD_LIBRARY_PATH=$(pkg-config --variable=libdir veneer) ./version");
    assert_contains(run_ok("veneer --version").out, printed.out);
    assert_contains(run_ok("veneer plugin show flat --plugins .").out, "default [1, 1, 1]");
}

/* The window is open throughout, so after each block the scene must draw with no message. */
TEST(the_tutorial_works_as_written) {
    write_text(
        "replay.awk",
        "/^```/ && !on { on = 1; file = $2\n"
        "  if (file) print \"cat \" ($3 ? \">>\" : \">\") file \" <<'END'\"; next }\n"
        "/^```/ { on = 0; if (file) print \"END\"; print look \" 2>>messages\"; next }\n"
        "on && sub(/^veneer view/, \"veneer render --size 8x8 -o seen.png\") { look = $0; next }\n"
        "on { print }\n");
    outcome replayed = run_ok("awk -f replay.awk '" SOURCE_DIR
                              "/docs/plugins.md' > replay.sh && bash -e replay.sh");
    assert_contains(replayed.out, "stripes.glsl: passed");
    assert_contains(replayed.out, "ember.so: passed");
    assert_string_equal(read_text("messages"), "");
    assert_true(exists("stripes.png"));
    /* The middle of one stripe is paint; half a stripe later it is ground. */
    write_plane_scene("plane.json", "stripes",
                      "'count': 1, 'speed': 1, 'color': [0, 0, 0.3], 'ground': [0.3, 0, 0]");
    /* With the highlight of 0.2, sRGB makes 188 of 0.5 and 124 of 0.2. */
    image still = render("plane.json --size 16x16");
    assert_middle_pixel(&still, 124, 124, 188);
    image later = render("plane.json --size 16x16 --time 0.5");
    assert_middle_pixel(&later, 188, 124, 124);
}

TEST(new_refuses_unsafe_names_and_spares_what_exists) {
    run_ok("mkdir -p refusals/taken && echo mine > refusals/taken/taken.c");
    const char *cases[][2] = {
        {"taken", "taken: already exists"},
        {"'a\"b'", "a plugin's name is up to 64 ASCII letters"},
        {"'wet stone'", "such as wet_stone"},
        {"..", "a plugin's name is"},
        {"install", "CMake reserves that name"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result = run("cd refusals && veneer plugin new %s", cases[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, cases[i][1]);
    }
    outcome full = run("cd refusals && (ulimit -f 1; veneer plugin new big) 2>&1 | cat");
    assert_contains(full.out, "File too large");
    assert_string_equal(run_ok("find refusals -mindepth 1; cat refusals/taken/*").out,
                        "refusals/taken\nrefusals/taken/taken.c\nmine\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_plugin_builds_passes_its_check_and_renders_once_dropped),
        cmocka_unit_test(the_printed_commands_work_from_the_build_tree),
        cmocka_unit_test(a_cpp_plugin_keeps_state_in_its_own_objects),
        cmocka_unit_test(the_smallest_plugin_needs_only_its_header),
        cmocka_unit_test(pkg_config_serves_plugins_and_programs),
        cmocka_unit_test(the_tutorial_works_as_written),
        cmocka_unit_test(new_refuses_unsafe_names_and_spares_what_exists),
    };
    return RUN_TESTS(tests);
}
