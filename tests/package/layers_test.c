/* Dependencies point one way, and each outside library has one user. */
#include "support/support.h"

#include "base/memory.h"

#include <fnmatch.h>
#include <string.h>

/* The rows of the tables in docs/architecture.md: a folder, and the other folders whose headers it
 * may include. Every folder may also use base/ and include/. */
typedef struct layer_row {
    const char *name, *may_use;
} layer_row;
static ARRAY(layer_row) layers;

static void read_layers(void) {
    char *rows =
        (char *)run_ok(
            "sed -nE 's/^\\| `([a-z_]+)\\/` \\|.*\\|([a-z_, ]*)\\|$/\\1:\\2/p' '" SOURCE_DIR
            "/docs/architecture.md' | tr -d ,")
            .out;
    layers.count = 0;
    for (char *row = strsep(&rows, "\n"); rows; row = strsep(&rows, "\n")) {
        ARRAY_PUSH(layers)->name = strsep(&row, ":");
        layers.items[layers.count - 1].may_use = format("base include %s", row);
    }
}

static const struct {
    const char *header, *only_user;
} libraries[] = {
    {"*stb_*", "image codec"},
    {"jpeglib.h", "codec"},
    {"zstd.h", "codec"},
    {"zlib.h", "codec"},
    {"libdeflate.h", "codec fbx worker"},
    {"meshoptimizer.h", "mesh gltf reduce"},
    {"dlfcn.h", "plugin bake"},
    {"embree3/*", "bake"},
    {"glad/*", "gpu ui"},
    {"imgui*", "ui"},
    {"GL/*", "gpu"},
    {"EGL/*", "headless"},
    {"GLFW/*", "ui"},
    {"assimp/*", "worker"},
    {"draco/*", "worker"},
    {"Imf*", "worker"},
    {"tiffio.h", "worker"},
    {"webp/*", "worker"},
    {"avif/*", "worker"},
};

static const char *first_part(const char *path) {
    return format("%.*s", (int)strcspn(path, "/"), path);
}

/* NULL if it is no layer. */
static const char *uses_of(const char *layer) {
    for (size_t i = 0; i < layers.count; i++)
        if (strcmp(layers.items[i].name, layer) == 0)
            return layers.items[i].may_use;
    return NULL;
}

/* Whether a file, given by its path within host/, formats/ or tools/, may include the header. */
static bool may_include(const char *file, const char *header) {
    const char *layer = first_part(file), *used = first_part(header), *uses = uses_of(layer);
    if (!uses || strstr(header, ".."))
        return false;
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (fnmatch(libraries[i].header, header, 0) == 0)
            return strstr(format(" %s ", libraries[i].only_user), format(" %s ", layer));
    return !uses_of(used) || strstr(format(" %s %s ", layer, uses), format(" %s ", used));
}

TEST(the_table_forbids_what_it_should) {
    read_layers();
    assert_true(may_include("render/frame.c", "gpu/texture.h"));
    assert_false(may_include("viewer/view.c", "gpu/texture.h"));
    assert_false(may_include("cli/bench.c", "../render/frame.h"));
    assert_false(may_include("mesh/shapes.c", "model/model.h"));
    assert_false(may_include("model/load.c", "gltf/gltf.h"));
    assert_false(may_include("render/frame.c", "glad/gl.h"));
    assert_false(may_include("unlisted/new.c", "stdio.h"));
}

TEST(includes_follow_the_table) {
    read_layers();
    char *pairs =
        (char *)run_ok("cd '" SOURCE_DIR "' && grep -rE --include='*.[ch]' "
                       "--include='*.cpp' '^\\s*#\\s*include' host formats tools | cut -d/ -f2- | "
                       "sed -E 's/:[^<\"]*[<\"]([^>\"]*).*/ \\1/'")
            .out;
    const char *strays = "";
    size_t count = 0;
    for (char *header = strsep(&pairs, "\n"); pairs; header = strsep(&pairs, "\n"), count++) {
        const char *file = strsep(&header, " ");
        if (!may_include(file, header))
            strays = format("%s%s includes %s\n", strays, file, header);
    }
    assert_in_range(count, 100, SIZE_MAX);
    assert_string_equal(strays, "");
}

TEST(no_files_depend_on_each_other_in_a_circle) {
    run_ok("'" SOURCE_DIR "/tests/package/dependencies.sh' '" SOURCE_DIR "' '" BUILD_DIR
           "' > pairs");
    assert_contains(read_text("pairs"),
                    "host/world/nodes host/world/edit_materials\n");                 /* a call */
    assert_contains(read_text("pairs"), "host/render/frame host/shader/bindings\n"); /* a header */
    assert_string_equal(run("tsort pairs > /dev/null").err, "");
}

TEST(the_library_links_no_window_system_and_exports_only_its_interface) {
    const char *needed = run_ok("readelf -d '" BUILD_DIR "/lib/libveneer.so' | grep NEEDED").out;
    const char *forbidden[] = {"glfw", "EGL", "libGL", "assimp", "draco"};
    for (size_t i = 0; i < COUNT_OF(forbidden); i++)
        assert_null(strstr(needed, forbidden[i]));
    assert_string_equal(
        run_ok("nm -D --defined-only -j '" BUILD_DIR "/lib/libveneer.so' | sort").out,
        run_ok("grep ^VENEER_API '" SOURCE_DIR "/host/include/veneer/'{veneer,guard}.h "
               "'" SOURCE_DIR "/host/world/contents.h' | "
               "grep -ohE 'veneer_[a-z_]+\\(' | tr -d '(' | sort")
            .out);
}

TEST(plugins_use_only_the_public_header_and_export_one_symbol) {
    assert_string_equal(run("grep -rE '#include .(veneer/veneer|[a-z]+/[a-z_]+).h' '" SOURCE_DIR
                            "/plugins' | "
                            "grep -v veneer/plugin.h")
                            .out,
                        "");
    assert_string_equal(run_ok("for each in '" BUILD_DIR "'/lib/veneer/plugins/*.so; do "
                               "nm -D --defined-only -j \"$each\"; readelf -d \"$each\" | "
                               "grep NEEDED | grep -vE 'lib(c|m|asan|ubsan)\\.so'; done | sort -u")
                            .out,
                        "veneer_plugin_entry\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_forbids_what_it_should),
        cmocka_unit_test(includes_follow_the_table),
        cmocka_unit_test(no_files_depend_on_each_other_in_a_circle),
        cmocka_unit_test(the_library_links_no_window_system_and_exports_only_its_interface),
        cmocka_unit_test(plugins_use_only_the_public_header_and_export_one_symbol),
    };
    return RUN_TESTS(tests);
}
