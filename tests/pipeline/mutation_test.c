/* 2,000 cut-off or mutated scenes, models and images, each under a cap of 4 GiB and 10 s. The
 * mutations are seeded, and a case that fails is kept in the scratch folder. */
#include "studio.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/process.h"
#include "base/text.h"

#include <stb_image_write.h>
#include <string.h>

#define ASSIMP_MODELS "/usr/share/assimp/models/"

/* One case in this many is also drawn, if it loads. */
enum { DRAWN_EVERY = 5 };

typedef struct trial {
    const char *mutant, *input; /* the same, unless a scene has to name the mutant */
    int status;
    char fault[512];
} trial;

typedef enum mutant_use { AS_INPUT, AS_IMAGE, AS_ANIMATION } mutant_use;

static unsigned short seed[3];

static size_t below(size_t count) {
    return (size_t)nrand48(seed) % count;
}

static void splice(text *data, size_t at, size_t removed, const char *bytes, size_t added) {
    text made = {0};
    text_add_bytes(&made, data->bytes, at);
    text_add_bytes(&made, bytes, added);
    text_add_bytes(&made, data->bytes + at + removed, data->size - at - removed);
    text_free(data);
    *data = made;
}

/* Keeps the syntax, so that the checks behind the parser get their turn. */
static void replace_number(text *data, size_t at, bool keep_length) {
    static const char *const numbers[] = {"0",    "-1",    "3",          "7",          "65536",
                                          "1e38", "1e-40", "4294967295", "2147483648", "0.5"};
    while (at < data->size && (data->bytes[at] < '0' || data->bytes[at] > '9'))
        at++;
    size_t length = at < data->size ? strspn(data->bytes + at, "0123456789.") : 0;
    const char *number = numbers[below(COUNT_OF(numbers))];
    if (keep_length && length)
        number = format("%-*.*s", (int)length, (int)length, below(2) ? number : "999999999");
    if (length)
        splice(data, at, length, number, strlen(number));
}

static void mutate(text *data, bool is_text) {
    /* Binary files keep most of their structure at the front. */
    size_t at = below(is_text || below(2) ? data->size : (data->size + 9) / 10);
    size_t length = 1 + below(data->size - at < 64 ? data->size - at : 64);
    static const char *const words[] = {"\0\0\0\0", "\xff\xff\xff\xff", "\xff\xff\xff\x7f",
                                        "\0\0\xc0\x7f", "\0\0\x3f\xff"};
    size_t kind = below(is_text ? 10 : 8);
    if (kind == 0)
        splice(data, at, data->size - at, "", 0);
    else if (kind == 1)
        splice(data, at, length, "", 0);
    else if (kind == 2)
        splice(data, below(data->size), 0, data->bytes + at, length);
    else if (kind == 3)
        data->bytes[at] = (char)(data->bytes[at] ^ 1 << below(8));
    else if (kind < 6 && !is_text)
        memcpy(data->bytes + at, words[below(COUNT_OF(words))], length < 4 ? length : 4);
    else
        replace_number(data, at, !is_text);
}

static bool survives(trial *one, const char *arguments) {
    char line[512];
#ifdef __SANITIZE_ADDRESS__
    /* ASan reserves terabytes of addresses, so the cap is on its allocator. */
    const char *cap = "export UBSAN_OPTIONS=exitcode=99 ASAN_OPTIONS=$ASAN_OPTIONS:exitcode=99:"
                      "allocator_may_return_null=1:max_allocation_size_mb=4096";
    /* Its allocator also escapes a worker's memory limit, so a worker may use up all of its 5
     * seconds of processor time, on a processor that other tests share. */
    const double seconds = 40;
#else
    const char *cap = "ulimit -v 4194304";
    const double seconds = 10;
#endif
    text_format(line, sizeof line, "%s; exec veneer %s %s", cap, arguments, one->input);
    process_result result;
    veneer_error error;
    process_desc desc = {(const char *[]){"/bin/sh", "-c", line, NULL},
                         .time_limit_seconds = seconds};
    if (!process_run(&desc, &result, &error))
        text_format(one->fault, sizeof one->fault, "%s", error.message);
    else if (result.status < 0 || result.status > 3)
        text_format(one->fault, sizeof one->fault, "%s %s: %s", arguments, result.ending,
                    result.messages);
    else if (result.status && !strstr(result.messages, one->input))
        text_format(one->fault, sizeof one->fault, "its error names no file: %s", result.messages);
    one->status = result.status;
    process_result_free(&result);
    return !*one->fault;
}

static void run_trial(void *trials, size_t index) {
    trial *one = (trial *)trials + index;
    if (survives(one, "check") && one->status == 0 && index % DRAWN_EVERY == 0)
        survives(one, "render --size 32x32 -o /dev/null");
}

/* Case 0 is the file as it is. */
static trial write_trial(const char *path, const text *original, size_t index, mutant_use use) {
    text data = {0};
    text_add_bytes(&data, original->bytes, original->size);
    for (size_t left = index ? 1 + below(2) : 0; left && data.size; left--)
        mutate(&data, strlen(original->bytes) == original->size);
    trial one = {.mutant = format("case%zu_%s", index, path_name(path))};
    veneer_error error;
    assert_ok(file_write(one.mutant, text_string(&data), data.size, &error), error);
    text_free(&data);
    one.input = use != AS_INPUT ? format("%s.json", one.mutant) : one.mutant;
    if (use == AS_ANIMATION)
        write_json(one.input, "{'nodes': [{'mesh': '%s', 'animation': 0}]}", one.mutant);
    if (use == AS_IMAGE)
        write_json(one.input,
                   text_has_suffix(path, ".hdr")
                       ? "{'environment': '%s', 'nodes': [{'mesh': 'sphere'}]}"
                       : "{'nodes': [{'mesh': 'plane', 'material': {'plugin': 'normal_tangent',"
                         "'params': {'normal': '%s'}}}]}",
                   one.mutant);
    return one;
}

static void try_mutants(const char *path, size_t count, mutant_use use) {
    veneer_error error;
    text original = {0};
    original.bytes = file_read(path, LIMIT_FILE_BYTES, &original.size, &error);
    assert_ok(original.bytes, error);
    memcpy(seed, (unsigned short[]){(unsigned short)original.size, 1, 2}, sizeof seed);
    trial *trials = memory_take(count + 1, sizeof *trials);
    for (size_t i = 0; i <= count; i++)
        trials[i] = write_trial(path, &original, i, use);
    text_free(&original);
    parallel_for(count + 1, run_trial, trials);
    size_t refused = 0;
    const char *failures = trials[0].status ? format("%s itself does not load\n", path) : "";
    for (size_t i = 0; i <= count; i++) {
        refused += trials[i].status != 0;
        if (*trials[i].fault)
            failures = format("%s%s: %s\n", failures, trials[i].mutant, trials[i].fault);
    }
    free(trials);
    if (*failures)
        stop_test("%s", failures);
    assert_true(refused > 0);
}

TEST(six_hundred_scenes) {
    write_bumps("normal.png", 16, 1);
    try_mutants(SOURCE_DIR "/tests/fuzz/scene_seed.json", 600, AS_INPUT);
}

TEST(six_hundred_gltf_files) {
    try_mutants(ASSIMP_MODELS "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf", 200, AS_INPUT);
    try_mutants(ASSIMP_MODELS "glTF2/simple_skin/simple_skin.gltf", 100, AS_INPUT);
    try_mutants(shared_data("bakes/cube/cube_tangents.glb"), 200, AS_INPUT);
    try_mutants(shared_data("models/TextureCoordinateTest/TextureCoordinateTest.glb"), 100,
                AS_INPUT);
}

TEST(two_hundred_imported_models) {
    try_mutants(ASSIMP_MODELS "STL/triangle_with_two_solids.stl", 20, AS_INPUT);
    try_mutants(ASSIMP_MODELS "STL/Spider_binary.stl", 10, AS_INPUT);
    try_mutants(ASSIMP_MODELS "PLY/cube_uv.ply", 20, AS_INPUT);
    try_mutants(ASSIMP_MODELS "PLY/cube_binary.ply", 20, AS_INPUT);
    try_mutants(ASSIMP_MODELS "Collada/cube_triangulate.dae", 40, AS_INPUT);
    try_mutants(shared_data("bakes/cube/cube.obj"), 40, AS_INPUT);
    try_mutants(shared_data("bakes/cube/cube.fbx"), 50, AS_INPUT);
}

TEST(two_hundred_animations) {
    try_mutants(shared_data("animated/RiggedSimple/RiggedSimple.glb"), 80, AS_ANIMATION);
    try_mutants(shared_data("animated/AnimatedMorphCube/AnimatedMorphCube.glb"), 70, AS_ANIMATION);
    try_mutants(SOURCE_DIR "/tests/animation/arm.fbx", 25, AS_ANIMATION);
    try_mutants(SOURCE_DIR "/tests/animation/arm.dae", 25, AS_ANIMATION);
}

TEST(a_hundred_fbx_files) {
    try_mutants(shared_data("cases/fbx/in-between/m.fbx"), 30, AS_ANIMATION);
    try_mutants(shared_data("fbx/maya_anim_layer_anim_7700_ascii.fbx"), 25, AS_ANIMATION);
    try_mutants(shared_data("fbx/max_transformed_skin_7500_binary.fbx"), 25, AS_ANIMATION);
    try_mutants(shared_data("fbx/maya_textured_cube_7500_binary.fbx"), 20, AS_INPUT);
}

TEST(six_hundred_images) {
    write_bumps("map.png", 24, 2);
    image map = load_picture("map.png");
    float radiance[24 * 24 * 3];
    for (size_t i = 0; i < COUNT_OF(radiance); i++)
        radiance[i] = (float)((const uint8_t *)map.pixels)[i] / 64;
    assert_true(stbi_write_jpg("map.jpg", 24, 24, 3, map.pixels, 90) &&
                stbi_write_tga("map.tga", 24, 24, 3, map.pixels) &&
                stbi_write_bmp("map.bmp", 24, 24, 3, map.pixels) &&
                stbi_write_hdr("map.hdr", 32, 16, 3, radiance));
    try_mutants("map.png", 150, AS_IMAGE);
    try_mutants("map.jpg", 200, AS_IMAGE);
    try_mutants("map.tga", 100, AS_IMAGE);
    try_mutants("map.bmp", 100, AS_IMAGE);
    try_mutants("map.hdr", 50, AS_IMAGE);
}

TEST(a_hundred_images_of_other_programs) {
    write_bumps("other.png", 24, 2);
    run_ok("for e in tif psd webp; do convert other.png -compress rle other.$e; done;"
           "nvcompress -bc5 other.png other.dds; ffmpeg -i other.png other.exr other.avif");
    /* Of 2x2 red and green texels. */
    static const uint32_t ktx2[] = {0x58544bab, 0xbb303220, 0x0a1a0a0d, 16, 1, 2, 2,       [9] = 1,
                                    1,          [20] = 104, 0,          8,  0, 8, [27] = 1};
    veneer_error error;
    assert_ok(file_write("other.ktx2", ktx2, sizeof ktx2, &error), error);
    static const char *const extensions[] = {"tif", "psd", "webp", "dds", "exr", "avif", "ktx2"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        try_mutants(format("other.%s", extensions[i]), 15, AS_IMAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(six_hundred_scenes),
        cmocka_unit_test(six_hundred_gltf_files),
        cmocka_unit_test(two_hundred_imported_models),
        cmocka_unit_test(two_hundred_animations),
        cmocka_unit_test(a_hundred_fbx_files),
        cmocka_unit_test(six_hundred_images),
        cmocka_unit_test(a_hundred_images_of_other_programs),
    };
    return RUN_TESTS(tests);
}
