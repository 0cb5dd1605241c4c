/* Ten times the input may take at most twelve times the processor time and the memory.
 *
 * usage: bench_growth [WORDS]
 * Prints the rows whose names contain WORDS, or all rows. The inputs of the last row stay in the
 * folders small/ and large/, for profiling. */
#include "growth_inputs.h"
#include "rows.h"

#include "base/memory.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GROWTH = 10, MOST_RATIO = 12, ROUNDS = 3 };

/* Each of these writes its input at a scale of 1 or GROWTH. */

static void many_targets(int scale) {
    write_face(10000, 100 * scale, 0.1);
}

static void dense_face(int scale) {
    write_face(9700 * scale, 52, 4);
}

static void real_face(int scale) {
    write_face(9700 * scale, 52, 0.25);
}

static void dense_torus(int scale) {
    write_tori(100000 * scale);
}

static void plain_torus(int scale) {
    (void)scale;
    write_tori(100000);
}

static void noisy_plugin(int scale) {
    (void)scale;
    write_text("noisy.glsl",
               "#include <veneer/noise.glsl>\n"
               "void surface(inout Surface s) { s.albedo *= vn_noise(9 * s.position); }\n"
               "vec3 shade(Surface s) { return s.albedo; }\n");
}

static void bake_materials(int scale) {
    write_squares(300 * scale, SQUARES_APART);
}

static void named_parts(int scale) {
    write_squares(300 * scale, SQUARES_NAMED);
}

static void identical_parts(int scale) {
    write_squares(300 * scale, SQUARES_IDENTICAL);
}

static void almost_identical_parts(int scale) {
    write_squares(50 * scale, SQUARES_ALMOST);
}

static void functions(int scale) {
    write_functions(1000 * scale);
}

static void boxes(int scale) {
    write_boxes(1000 * scale, 0);
}

static void effects(int scale) {
    write_boxes(1, scale == 1 ? 1 : 10);
}

static void three_effects(int scale) {
    (void)scale;
    write_boxes(1, 3);
}

static void fbx_nodes(int scale) {
    write_fbx(3000 * scale, 8);
}

static void fbx_triangles(int scale) {
    write_fbx(1, 200000 * scale);
}

static void normal_map(int scale) {
    write_normal_map("map.png", (int)(1296 * sqrt(scale)));
}

#define BAKE "bake --low low.obj --high high.obj -o out/ "

/* In a command, $SIDE is the side of a picture whose area grows with the scale. */
static const struct {
    const char *work;
    void (*write)(int scale);
    const char *command;
} cases[] = {
    {"Drawing 1,000 morph targets", many_targets,
     "render face.gltf --animation 0 --time 1 --no-shadows --size 64 -o o.png"},
    {"Drawing 97,000 triangles, all moved by 52 morph targets", dense_face,
     "render face.gltf --animation 0 --time 1 --no-shadows --size 64 -o o.png"},
    {"Drawing 97,000 triangles, with 52 targets that each move a fifth", real_face,
     "render face.gltf --animation 0 --time 1 --no-shadows --size 64 -o o.png"},
    {"Loading 10,000 GLSL functions", functions, "check scene.json --plugins ."},
    {"Baking from 1,000,000 triangles", dense_torus, BAKE "--size 256"},
    {"Baking 4 million texels of normals", plain_torus, BAKE "--size $((SIDE * 2))"},
    {"Baking a million texels of occlusion", plain_torus, BAKE "--size $SIDE --map occlusion"},
    {"Baking 3,000 materials", bake_materials, BAKE "--size 32 --map color"},
    {"Baking 3,000 coincident parts with names", named_parts, BAKE "--size 256"},
    {"Baking 3,000 identical parts", identical_parts, BAKE "--size 256"},
    {"Baking 500 almost identical parts", almost_identical_parts, BAKE "--size 128"},
    {"Exporting 10,000 materials", boxes, "export scene.json -o o.glb"},
    {"Exporting 1,000,000 triangles", dense_torus, "export high.obj -o o.glb"},
    {"Exporting 1,000 morph targets", many_targets, "export face.gltf -o o.glb"},
    {"Exporting 4 million texels of a plugin", noisy_plugin,
     "export torus --plugins . --material noisy --size $((SIDE * 2)) --no-compare -o o.glb"},
    {"Reducing 1,000,000 triangles", dense_torus, "reduce high.obj --size 256 -o o.glb"},
    {"Drawing 10 effects", effects, "render scene.json --no-shadows -o o.png"},
    {"Drawing effects on 4 million pixels", three_effects,
     "render scene.json --no-shadows --size $((SIDE * 2)) -o o.png"},
    {"Loading an FBX file of 30,000 nodes", fbx_nodes, "check nodes.fbx"},
    {"Loading an FBX file of 2,000,000 triangles", fbx_triangles, "check nodes.fbx"},
    {"Checking a map of 17 million texels", normal_map, "map check map.png"},
};

/* In a child, since a program's peak memory starts from that of the process that forked it. */
static void write_input(void (*write)(int scale), int scale) {
    if (fork() == 0) {
        write(scale);
        _exit(0);
    }
    wait(NULL);
}

/* The least of several runs, the first of which also fills the caches. */
static measured run_case(size_t number, int scale) {
    const char *folder = scale == 1 ? "small" : "large";
    run_ok("rm -rf %s && mkdir %s", folder, folder);
    assert_int_equal(chdir(folder), 0);
    write_input(cases[number].write, scale);
    setenv("SIDE", format("%.0f", 324 * sqrt(scale)), 1);
    measured best = {.processor_seconds = INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        measured result = measure("veneer %s 2>&1", cases[number].command);
        if (!checked(result).succeeded)
            fprintf(stderr, "veneer %s: %s\n", cases[number].command, result.output);
        best = result.processor_seconds < best.processor_seconds ? result : best;
    }
    assert_int_equal(chdir(".."), 0);
    return best;
}

int main(int count, char **words) {
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (count > 1 && !strstr(cases[i].work, words[1]))
            continue;
        measured small = run_case(i, 1), large = run_case(i, GROWTH);
        compare(cases[i].work, 1000 * large.processor_seconds, "a tenth",
                1000 * small.processor_seconds, "the time", MOST_RATIO);
        compare(cases[i].work, large.peak_mebibytes, "a tenth", small.peak_mebibytes, "the memory",
                MOST_RATIO);
    }
    return went_wrong;
}
