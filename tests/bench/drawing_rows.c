#include "drawing_rows.h"

#include "rows.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { COLD_ROUNDS = 3, MATERIAL_COUNT = 59, MAX_DRAW_CALLS = 300 };

/* From 4,000 to 40,000 triangles. */
static const char *const models[] = {"fidelity/Suzanne/Suzanne.gltf",
                                     "models/GlamVelvetSofa/GlamVelvetSofa.glb",
                                     "cases/bakes/upside-down/head.glb", "scans/boot.obj"};

static bool has_data(void) {
    if (!getenv("DATA"))
        fprintf(stderr, "Left out: the rows of real models need DATA, naming the test data.\n");
    return getenv("DATA") != NULL;
}

/* F3D 3 renamed the option that leaves its configuration file out. */
static bool is_f3d_3(void) {
    return measure("sh -c 'f3d --help | grep -q -e --no-config'").succeeded;
}

const char *f3d_command(void) {
    if (!has_program("f3d") || !getenv("DISPLAY")) {
        fprintf(stderr, "Left out: F3D's rows need f3d and a DISPLAY.\n");
        return NULL;
    }
    return is_f3d_3() ? "f3d --no-config --output 1.png --resolution 1024,1024"
                      : "f3d --dry-run --output 1.png --resolution 1024,1024";
}

static void race_model(const char *model, const char *f3d) {
    arena pool = {0};
    const char *ours =
        arena_format(&pool, "veneer render \"$DATA/%s\" -o 0.png --size 1024x1024 2>&1", model);
    const char *work = arena_format(&pool, "%s to PNG", path_name(model));
    double time[2], memory[2];
    if (f3d) {
        const char *theirs = arena_format(&pool, "%s \"$DATA/%s\"", f3d, model);
        race_commands((const char *[]){ours, theirs}, COMMAND_ROUNDS, time, memory);
        compare(work, time[0], "F3D", time[1], "faster", is_f3d_3() ? 2 : 1.3);
        compare(work, memory[0], "F3D", memory[1], "the memory", 0);
    }
    /* Mesa's cache and NVIDIA's each go to a new folder. */
    const char *cold = arena_format(&pool,
                                    "env MESA_SHADER_CACHE_DIR=\"$(mktemp -d -p .)\" "
                                    "__GL_SHADER_DISK_CACHE_PATH=\"$(mktemp -d -p .)\" %s",
                                    ours);
    race_commands((const char *[]){cold, ours}, COLD_ROUNDS, time, memory);
    compare(arena_format(&pool, "%s, with an empty shader cache", work), time[0], "a full cache",
            time[1], "the time", 0);
    arena_free(&pool);
}

void command_rows(void) {
    if (!has_data())
        return;
    const char *f3d = f3d_command();
    for (size_t i = 0; i < COUNT_OF(models); i++)
        race_model(models[i], f3d);
}

/* One of the first numbers in the report of `veneer bench`. */
static double bench_figure(const char *arguments, const char *quoted_key) {
    measured result = checked(measure("veneer bench %s --json 2>/dev/null", arguments));
    const char *found = strstr(result.output, quoted_key);
    went_wrong |= !found;
    return found ? strtod(found + strlen(quoted_key) + 1, NULL) : 0;
}

static void write_herd(const char *path) {
    FILE *file = fopen(path, "w");
    went_wrong |= !file;
    if (!file)
        return;
    fprintf(file,
            "{\"shadows\": true, \"ground\": true, \"environment\": \"studio\", \"nodes\": [");
    for (int i = 0; i < MATERIAL_COUNT; i++)
        fprintf(file,
                "%s{\"mesh\": \"fox.glb\", \"animation\": 0, \"translation\": [%d, 0, %d], "
                "\"material\": {\"plugin\": \"pbr\", \"params\": {\"roughness\": %g}}}",
                i ? ",\n" : "", i % 8 * 60, i / 8 * 160, (i + 1.0) / MATERIAL_COUNT);
    fprintf(file, "]}\n");
    went_wrong |= fclose(file) != 0;
    checked(measure("cp \"$DATA/fidelity/Fox/Fox.glb\" fox.glb"));
}

void model_frame_rows(void) {
    if (!has_data())
        return;
#define HEAD "\"$DATA/cases/bakes/upside-down/head.glb\" --size 1920x1080"
    double with = bench_figure(HEAD, "\"frame_ms\"");
    compare("A head of 17,000 triangles at 1080p", with, "no shadows",
            bench_figure(HEAD " --no-shadows", "\"frame_ms\""), "the time", 0);

    write_herd("herd.json");
    double calls = bench_figure("herd.json --size 256x256 --frames 3", "\"draw_calls\"");
    printf("| %d animated materials, with shadows | %.0f draw calls | | | under %d%s |\n",
           MATERIAL_COUNT, calls, MAX_DRAW_CALLS, calls < MAX_DRAW_CALLS ? "" : ", **missed**");
    fflush(stdout);
}
