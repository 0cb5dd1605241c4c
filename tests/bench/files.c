/* The inputs of the rows that go from file to file, and the time of their slowest stages.
 *
 *     bench_files write                models/00.gltf to 39.gltf, and five.gltf
 *     bench_files decode JPEG...       milliseconds to decode them on all processors
 *     bench_files turn MODEL FRAMES    milliseconds to draw them and read them back, and to encode
 *                                      them on all processors */
#include "base/file.h"
#include "base/parallel.h"
#include "codec/encode.h"
#include "mesh/mesh.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>
#include <veneer/headless.h>

enum { SIDE = 2048, MAP_COUNT = 5, MODEL_COUNT = 40, WIDTH = 1920, HEIGHT = 1080 };

/* Waves with a little grain, which compress about as a photograph does. Map 1 holds normals. */
static void write_map(void *unused, size_t index) {
    (void)unused;
    veneer_error error;
    image map = {SIDE, SIDE, 4, IMAGE_U8, NULL};
    assert_ok(image_allocate(&map, &error), error);
    unsigned short state[3] = {(unsigned short)index, 1, 2};
    float scale = index == 4 ? 0.1f : 0.5f;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float u = 0.3f * sinf(x * 0.05f + index) + 0.03f * (float)erand48(state);
            float v = 0.3f * sinf(y * 0.04f) + 0.03f * (float)erand48(state);
            float w = index == 1 ? sqrtf(1 - u * u - v * v) : u - v;
            image_set(&map, x, y, (float[]){(u + 1) * scale, (v + 1) * scale, (w + 1) * scale, 1});
        }
    }
    image_file encoded;
    char path[] = {(char)('0' + index), '.', 'j', 'p', 'g', '\0'};
    assert_ok(image_encode(&map, IMAGE_JPEG, false, &encoded, &error) &&
                  file_write(path, encoded.bytes, encoded.size, &error),
              error);
    free(encoded.bytes);
    image_free(&map);
}

/* With its own copies of the first three maps, or of all five. */
static void write_model(const char *stem, int shape, int map_count) {
    veneer_error error;
    mesh m;
    assert_ok(mesh_shape(shape, &m, &error), error);
    FILE *buffer = fopen(format("%s.bin", stem), "wb");
    size_t n = m.vertex_count, size = 32 * n + 4 * (size_t)m.index_count;
    assert_true(buffer && fwrite(m.positions, 12, n, buffer) && fwrite(m.normals, 12, n, buffer) &&
                fwrite(m.uvs[0], 8, n, buffer) && fwrite(m.indices, 4, m.index_count, buffer) &&
                fclose(buffer) == 0);
    const char *images = "", *textures = "";
    for (int i = 0; i < map_count; i++) {
        run_ok("cp %d.jpg %s_%d.jpg", i, stem, i);
        images = format("%s%s{'uri':'%s_%d.jpg'}", images, i ? "," : "", path_name(stem), i);
        textures = format("%s%s{'source':%d}", textures, i ? "," : "", i);
    }
    write_json(
        format("%s.gltf", stem),
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
        "'images':[%s],'textures':[%s],'materials':[{'normalTexture':{'index':1},%s"
        "'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index'"
        ":2}}}],"
        "'meshes':[{'primitives':[{'material':0,'indices':3,'attributes':{'POSITION':0,'NORMAL':1,'"
        "TEXCOORD_0':2}}]}],"
        "'buffers':[{'uri':'%s.bin','byteLength':%zu}],'bufferViews':[{'buffer':0,'byteLength':%zu}"
        "],"
        "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':%zu,'min':[-1,-1,-"
        "1],'max':[1,1,1]},"
        "{'bufferView':0,'componentType':5126,'type':'VEC3','count':%zu,'byteOffset':%zu},"
        "{'bufferView':0,'componentType':5126,'type':'VEC2','count':%zu,'byteOffset':%zu},"
        "{'bufferView':0,'componentType':5125,'type':'SCALAR','count':%u,'byteOffset':%zu}]}",
        images, textures,
        map_count < MAP_COUNT ? ""
                              : "'occlusionTexture':{'index':3},'emissiveTexture':{'index':4},'"
                                "emissiveFactor':[1,1,1],",
        path_name(stem), size, size, n, n, 12 * n, n, 24 * n, m.index_count, 32 * n);
    mesh_free(&m);
}

static void write_inputs(void) {
    parallel_for(MAP_COUNT, write_map, NULL);
    run_ok("mkdir -p models");
    for (int i = 0; i < MODEL_COUNT; i++)
        write_model(format("models/%02d", i), 1 + i % (MESH_SHAPE_COUNT - 1),
                    i % 2 ? 3 : MAP_COUNT);
    write_model("five", 2, MAP_COUNT);
}

static void decode(void *paths, size_t index) {
    veneer_error error;
    image picture;
    assert_ok(image_load(((char **)paths)[index], &picture, &error), error);
    image_free(&picture);
}

static void encode(void *picture, size_t index) {
    (void)index;
    veneer_error error;
    image_file encoded;
    assert_ok(image_encode(picture, IMAGE_PNG, true, &encoded, &error), error);
    free(encoded.bytes);
}

static double time_loop(size_t count, void (*job)(void *, size_t), void *shared) {
    double start = clock_seconds();
    parallel_for(count, job, shared);
    return (clock_seconds() - start) * 1000;
}

static void drop_shadows(void *user, veneer_settings *settings) {
    (void)user;
    settings->shadows = settings->ground = false;
}

static void time_frames(const char *path, size_t count) {
    veneer_error error;
    veneer_headless *made = veneer_headless_create(NULL, &error);
    assert_ok(made && veneer_headless_make_current(made, &error), error);
    veneer_renderer *renderer = veneer_create(
        &(veneer_renderer_desc){.get_gl_function = veneer_headless_gl_function}, &error);
    assert_ok(renderer, error);
    veneer_scene *scene = veneer_load(
        renderer, &(veneer_scene_desc){.path = path, .on_settings = drop_shadows}, &error);
    image picture = {WIDTH, HEIGHT, 4, IMAGE_U8, NULL};
    assert_ok(scene && image_allocate(&picture, &error), error);
    double start = 0;
    for (size_t i = 0; i <= count; i++) {
        assert_ok(veneer_capture(scene, &(veneer_frame){.width = WIDTH, .height = HEIGHT},
                                 picture.pixels, &error),
                  error);
        start = i ? start : clock_seconds();
    }
    double drawing = (clock_seconds() - start) * 1000;
    printf("%.2f %.2f\n", drawing, time_loop(count, encode, &picture));
    image_free(&picture);
    veneer_destroy(renderer);
    veneer_headless_destroy(made);
}

int main(int count, char **words) {
    if (count == 2 && strcmp(words[1], "write") == 0)
        write_inputs();
    else if (count > 2 && strcmp(words[1], "decode") == 0)
        printf("%.2f\n", time_loop((size_t)count - 2, decode, words + 2));
    else if (count == 4 && strcmp(words[1], "turn") == 0)
        time_frames(words[2], strtoul(words[3], NULL, 10));
    else
        return 2;
    return 0;
}
