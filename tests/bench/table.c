/* Runs the benchmarks side by side and prints their table: `bench_table [GROUP...]`, with the
 * groups below. Exits with 1 if a program failed or the contenders' pictures differ. */
#include "drawing_rows.h"
#include "field.h"
#include "file_rows.h"
#include "rows.h"
#include "torus.h"

#include "base/file.h"
#include "base/median.h"
#include "base/text.h"
#include "image/image.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Contenders take turns, so that a busy moment does not fall on one of them alone. */
enum { ROUNDS = 3, FRAMES = 21, MOST_ENTRANTS = 5 };

static char renderer[256];

/* In a child, since a program's peak memory starts from that of the process that forked it. */
static void write_scene(const field *wall, int triangles, const char *path) {
    if (fork() == 0) {
        if (triangles)
            field_write_sheet(triangles, path);
        else
            field_write_scene(wall, path);
        _exit(0);
    }
    wait(NULL);
}

/* Rounding moves the odd edge pixel to a neighbouring face, and nothing else may differ. */
static void check_pictures_agree(const char *first, const char *second) {
    image a, b;
    veneer_error error;
    must(image_load(first, &a, &error), &error);
    must(image_load(second, &b, &error), &error);
    size_t differing = 0, lit = 0, count = (size_t)FIELD_WIDTH * FIELD_HEIGHT;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *p = (uint8_t *)a.pixels + 4 * i, *q = (uint8_t *)b.pixels + 4 * i;
        differing += abs(p[0] - q[0]) > 2 || abs(p[1] - q[1]) > 2 || abs(p[2] - q[2]) > 2;
        lit += p[0] || p[1] || p[2];
    }
    if (differing > count / 500 || lit < count / 5) {
        fprintf(stderr, "%s and %s differ in %zu pixels, with %zu lit\n", first, second, differing,
                lit);
        went_wrong = true;
    }
    image_free(&a);
    image_free(&b);
}

typedef struct entrant {
    const char *program, *word;
    field wall;
    double milliseconds;
} entrant;

static void race(entrant *entrants, size_t count) {
    double times[MOST_ENTRANTS][ROUNDS];
    char pictures[MOST_ENTRANTS][16];
    for (size_t i = 0; i < count; i++) {
        text_format(pictures[i], sizeof pictures[i], "%zu.png", i);
        if (strcmp(entrants[i].program, "veneer") == 0)
            write_scene(&entrants[i].wall, 0, entrants[i].word);
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            const field *w = &entrants[i].wall;
            measured result =
                checked(measure("bench_%s " FIELD_FORMAT " %d %s %s", entrants[i].program,
                                w->objects, w->materials, w->meshes, w->moving, w->in_view,
                                w->lights, FRAMES, pictures[i], entrants[i].word));
            char *name;
            times[i][round] = strtod(result.output, &name);
            text_format(renderer, sizeof renderer, "%.*s", (int)strcspn(name, "\n"), name);
        }
    }
    for (size_t i = 0; i < count; i++) {
        entrants[i].milliseconds = median(times[i], ROUNDS);
        if (i && memcmp(&entrants[i].wall, &entrants[0].wall, sizeof(field)) == 0)
            check_pictures_agree(pictures[0], pictures[i]);
    }
}

static bool on_software(void) {
    return strstr(renderer, "llvmpipe") != NULL;
}

static void still_objects(void) {
    const field wall = {.objects = 100000, .materials = 16, .meshes = 1};
    entrant all[] = {{"veneer", "a.json", wall, 0},
                     {"bare", "instanced", wall, 0},
                     {"bare", "fetched", wall, 0},
                     {"bare", "merged", wall, 0},
                     {"osg", "", wall, 0}};
    bool has_osg = has_program("bench_osg");
    race(all, COUNT_OF(all) - !has_osg);
    if (has_osg)
        compare("100,000 objects", all[0].milliseconds, "OpenSceneGraph", all[4].milliseconds,
                "faster", on_software() ? 2 : 20);
    const entrant *best = &all[1];
    for (size_t i = 2; i < 4; i++)
        best = all[i].milliseconds < best->milliseconds ? &all[i] : best;
    char rival[64];
    text_format(rival, sizeof rival, "bare GL at its best (%s)", best->word);
    compare("100,000 objects", all[0].milliseconds, rival, best->milliseconds, "the time", 1.25);
}

static void harder_scenes(void) {
    const struct {
        const char *work;
        field wall;
    } cases[] = {
        {"100,000 objects, all moving",
         {.objects = 100000, .materials = 16, .meshes = 1, .moving = 1}},
        {"10,000 distinct meshes", {.objects = 10000, .materials = 16, .meshes = 10000}},
        {"1,000 materials on 100,000 objects", {.objects = 100000, .materials = 1000, .meshes = 1}},
        {"1,000 materials on 10,000 objects", {.objects = 10000, .materials = 1000, .meshes = 1}},
    };
    for (size_t i = 0; i < COUNT_OF(cases) && has_program("bench_osg"); i++) {
        entrant all[] = {{"veneer", "a.json", cases[i].wall, 0}, {"osg", "", cases[i].wall, 0}};
        race(all, 2);
        compare(cases[i].work, all[0].milliseconds, "OpenSceneGraph", all[1].milliseconds, "faster",
                on_software() ? 0 : 5);
    }
}

static void culling(void) {
    entrant all[] = {{"veneer",
                      "a.json",
                      {.objects = 1000000, .materials = 16, .meshes = 1, .in_view = 10000},
                      0},
                     {"veneer", "b.json", {.objects = 10000, .materials = 16, .meshes = 1}, 0}};
    race(all, 2);
    compare("1,000,000 objects, 1% in view", all[0].milliseconds, "10,000 alone",
            all[1].milliseconds, "the time", 3);
}

static void lights(void) {
    entrant all[] = {
        {"veneer", "a.json", {.objects = 1000, .materials = 16, .meshes = 1, .lights = 256}, 0},
        {"veneer", "b.json", {.objects = 1000, .materials = 16, .meshes = 1, .lights = 8}, 0}};
    race(all, 2);
    compare("256 small lights", all[0].milliseconds, "8 of them", all[1].milliseconds, "the time",
            3);
    if (on_software()) /* where the next row takes many minutes */
        return;
    for (int i = 0; i < 2; i++) {
        all[i].wall.endless = true;
        all[i].wall.lights = i ? 250 : 300;
    }
    race(all, 2);
    compare("300 lights with no range", all[0].milliseconds, "250 of them", all[1].milliseconds,
            "the time", 1.3);
}

static void beside_a_still_frame(void) {
    const field wall = {.objects = 100000, .materials = 16, .meshes = 1};
    entrant all[] = {{"veneer", "a.json", wall, 0},
                     {"veneer", "b.json", wall, 0},
                     {"veneer", "c.json", wall, 0}};
    all[1].wall.moving = all[2].wall.shadows = true;
    race(all, 3);
    for (int i = 1; i < 3; i++)
        compare(i == 1 ? "100,000 objects, all moving" : "100,000 objects, with shadows",
                all[i].milliseconds, "the plain frame", all[0].milliseconds, "the time",
                on_software() ? 0 : 3);
}

static void shadows(void) {
    const char *models[] = {"bakes/monkey/monkey.glb", "models/GlamVelvetSofa/GlamVelvetSofa.glb"};
    double time[2], memory[2];
    for (size_t i = 0; getenv("DATA") && i < COUNT_OF(models); i++) {
        char with[256], without[256], work[64];
        text_format(with, sizeof with, "veneer render \"$DATA/%s\" -o 0.png 2>&1", models[i]);
        text_format(without, sizeof without, "%s --no-shadows", with);
        text_format(work, sizeof work, "%s to PNG, with shadows", path_name(models[i]));
        race_commands((const char *[]){with, without}, COMMAND_ROUNDS, time, memory);
        compare(work, time[0], "without", time[1], "the time", 2);
    }
    write_scene(&(field){.objects = 50000, .materials = 16, .meshes = 1, .shadows = true}, 0,
                "a.json");
    write_scene(&(field){.objects = 5000, .materials = 16, .meshes = 1, .shadows = true}, 0,
                "b.json");
    race_commands((const char *[]){"veneer render a.json --size 64x64 -o 0.png",
                                   "veneer render b.json --size 64x64 -o 1.png"},
                  1, time, memory);
    compare("50,000 shadow casters to PNG", time[0], "a tenth", time[1], "the time", 12);
    compare("50,000 shadow casters to PNG", memory[0], "a tenth", memory[1], "the memory", 12);
}

static void big_meshes(void) {
    const char *f3d = f3d_command();
    if (!f3d)
        return;
    torus_write_files();
    const char *files[] = {TORUS_FILES};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char ours[128], theirs[128], work[128];
        text_format(ours, sizeof ours,
                    "veneer render %s -o 0.png --size 1024x1024 --samples 1 --no-shadows 2>&1",
                    files[i]);
        text_format(theirs, sizeof theirs, "%s %s", f3d, files[i]);
        text_format(work, sizeof work, "500,000 triangles in %s to PNG, with no shadows or MSAA",
                    files[i]);
        double time[2], memory[2];
        race_commands((const char *[]){ours, theirs}, COMMAND_ROUNDS, time, memory);
        compare(work, time[0], "F3D", time[1], "faster", 2);
    }
}

static void scaling(void) {
    const struct {
        const char *work;
        field wall;
        int triangles;
    } cases[] = {
        {"Loading 1,000,000 nodes", {.objects = 1000000, .materials = 16, .meshes = 1}, 0},
        {"Loading 10,000 materials", {.objects = 10000, .materials = 10000, .meshes = 1}, 0},
        {"Loading 2,000,000 triangles", {0}, 2000000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        field tenth = cases[i].wall;
        tenth.objects /= 10;
        tenth.materials = tenth.materials > 16 ? tenth.objects : 16;
        write_scene(&cases[i].wall, cases[i].triangles, "a.json");
        write_scene(&tenth, cases[i].triangles / 10, "b.json");
        /* With no GL, whose fixed start-up cost would flatter the ratio. */
        double time[2], memory[2];
        race_commands((const char *[]){"veneer check a.json", "veneer check b.json"}, ROUNDS, time,
                      memory);
        compare(cases[i].work, time[0], "a tenth", time[1], "the time", 12);
        compare(cases[i].work, memory[0], "a tenth", memory[1], "the memory", 12);
    }
}

/* A program that prints our figure and the rival's. */
typedef struct contest {
    const char *program, *work, *rival, *sense;
    double target;
} contest;

static void hold(const contest *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        measured result = checked(measure("bench_%s", cases[i].program));
        char *rest;
        double ours = strtod(result.output, &rest);
        compare(cases[i].work, ours, cases[i].rival, strtod(rest, NULL), cases[i].sense,
                cases[i].target);
    }
}

static void parts(void) {
    const contest cases[] = {
        {"tangents", "Tangents for 1,000,000 triangles", "assimp", "faster", 3},
        {"map_check", "Checking a 2048x2048 map, at worst", "decoding it", "the time", 1.5},
        {"edits", "Adding 1,000 nodes to 100,000", "to 1,000", "the time", 1.5},
        {"reload", "A shader edit to a finished frame", "the cold load", "the time", 0.2},
        {"save", "A saved shader shown in the viewer", "--quality normal", "the time", 1.2},
    };
    hold(cases, COUNT_OF(cases));
}

static void bakes(void) {
    const contest cases[] = {
        {"bake time", "Baking 10,000,000 texels", "a tenth", "the time", 12},
        {"bake memory", "Baking 10,000,000 texels", "a tenth", "the memory", 12},
        {"bake normal", "Baking 2048x2048 normals", "Blender", "faster", 3},
        {"bake occlusion", "Baking 1024x1024 occlusion", "Blender", "faster", 3},
    };
    hold(cases, has_program("blender") ? COUNT_OF(cases) : 2);
}

static void crowds(void) {
    const contest cases[] = {
        {"crowd motion", "1,000 characters in motion", "standing still", "the time", 0},
        {"crowd time", "10,000 characters in motion", "a tenth", "the time", 12},
        {"crowd memory", "10,000 characters in motion", "a tenth", "the memory", 12},
    };
    hold(cases, getenv("DATA") ? COUNT_OF(cases) : 0);
}

/* That program prints its own rows. */
static void growth(void) {
    went_wrong |= system("bench_growth") != 0; /* NOLINT(cert-env33-c): the command is fixed */
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*run)(void);
    } groups[] = {{"command", command_rows}, {"model", model_frame_rows},
                  {"meshes", big_meshes},    {"scaling", scaling},
                  {"growth", growth},        {"still", still_objects},
                  {"harder", harder_scenes}, {"culling", culling},
                  {"lights", lights},        {"parts", parts},
                  {"bake", bakes},           {"changes", beside_a_still_frame},
                  {"shadows", shadows},      {"batches", batch_rows},
                  {"jpegs", jpeg_rows},      {"bc5", bc5_rows},
                  {"crowd", crowds}};
    arena pool = {0};
    char scratch[] = "/tmp/veneer-bench-XXXXXX";
    if (!mkdtemp(scratch) || chdir(scratch))
        return 1;
    setenv("PATH", arena_format(&pool, "%s:%s", path_installed(&pool, "bin"), getenv("PATH")), 1);
    arena_free(&pool);
    printf("| Work | Veneer | Beside | Ratio | Target |\n|---|---|---|---|---|\n");
    fflush(stdout);
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        bool wanted = count == 1;
        for (int word = 1; word < count; word++)
            wanted |= strcmp(words[word], groups[i].name) == 0;
        if (wanted)
            groups[i].run();
    }
    if (*renderer)
        printf("\nRenderer:%s\n", renderer);
    measure("rm -rf %s", scratch);
    return went_wrong;
}
