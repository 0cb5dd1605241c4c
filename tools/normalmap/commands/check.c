#include "base/parallel.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "normalmap/commands/findings.h"
#include "normalmap/sheet.h"

#include <pthread.h>
#include <string.h>

enum { MAX_SHEETS = 12 };

typedef struct result {
    bool done;
    int status;
    text lines; /* findings, or the error */
    image sheet;
} result;

typedef struct batch {
    subject_list list;
    const char *expected, *report;
    bool json;
    result *results;
    pthread_mutex_t lock;
    size_t finished, printed;
    int bar;
} batch;

static map_expectation expectation(const batch *work, const subject *map) {
    if (!work->expected)
        return map->from_model ? EXPECT_OPENGL : EXPECT_OPENGL_OR_OBJECT;
    if (strcmp(work->expected, "object") == 0)
        return EXPECT_OBJECT;
    return strcmp(work->expected, "directx") == 0 ? EXPECT_DIRECTX : EXPECT_OPENGL;
}

static bool examine(const batch *work, const subject *map, const opened_map *opened,
                    result *outcome, veneer_error *error) {
    arena pool = {0};
    advice given = advise(&pool, &opened->found, expectation(work, map), &map->origin);
    map_kind kind = opened->found.kind;
    /* A folder holds textures of all kinds, and some model formats allow a height map in place of a
     * normal map. Neither is a problem. */
    if ((map->from_folder && kind == KIND_COLOR) ||
        ((map->from_folder || map->texture.condition == USE_IF_NORMALS) && kind == KIND_GREY))
        given.problem_count = 0;
    given.command = given.problem_count ? given.command : NULL;
    sheet_desc desc = {map->texture.file, &opened->picture,
                       opened->layout,    map->high ? &opened->reference : NULL,
                       &opened->found,    &given};
    bool done = !work->report || sheet_draw(&desc, &outcome->sheet, error);
    if (done)
        (work->json ? findings_as_json : findings_as_text)(&outcome->lines, map, opened, &given);
    outcome->status = given.problem_count ? EXIT_FAULT_FOUND : EXIT_DONE;
    arena_free(&pool);
    return done;
}

/* Prints results in the order of the command line, each as soon as those before it are done. */
static void finish(batch *work, result *outcome) {
    size_t count = work->list.subjects.count;
    pthread_mutex_lock(&work->lock);
    outcome->done = true;
    for (; work->printed < count && work->results[work->printed].done; work->printed++) {
        result *next = &work->results[work->printed];
        (next->status > EXIT_FAULT_FOUND ? print_message : print_result)("%s",
                                                                         text_string(&next->lines));
        text_free(&next->lines);
    }
    progress_update(work->bar, ++work->finished, count);
    pthread_mutex_unlock(&work->lock);
}

static void check_one(void *shared, size_t index) {
    batch *work = shared;
    const subject *map = &work->list.subjects.items[index];
    result *outcome = &work->results[index];
    opened_map opened;
    veneer_error error;
    if (!subject_open(map, &opened, &error) || !examine(work, map, &opened, outcome, &error)) {
        outcome->status = (int)error.cause;
        text_add(&outcome->lines, "%s", error.message);
    }
    subject_close(&opened);
    finish(work, outcome);
}

static bool check_report_name(const batch *work, veneer_error *error) {
    size_t count = work->list.subjects.count;
    if (count > MAX_SHEETS)
        return fail(error, "--report: %zu maps are over the limit of %d on one sheet", count,
                    MAX_SHEETS);
    if (strcmp(work->report, "-") == 0)
        return fail(error, "--report: needs a file, as the findings go to standard output");
    return output_check_name("--report", work->report, OUTPUT_MADE_UP, error) &&
           output_plan(work->report, OUTPUT_MADE_UP, error);
}

/* Writes all the sheets as one picture, one under another. */
static bool write_report(const batch *work, veneer_error *error) {
    image all = work->results[0].sheet;
    for (size_t i = 1; i < work->list.subjects.count; i++)
        all.height += work->results[i].sheet.height;
    if (!image_allocate(&all, error))
        return false;
    char *next = all.pixels;
    for (size_t i = 0; i < work->list.subjects.count; i++) {
        const image *sheet = &work->results[i].sheet;
        next =
            mempcpy(next, sheet->pixels, image_texel_bytes(sheet) * sheet->width * sheet->height);
    }
    bool written = output_stage(work->report, &all, IMAGE_COLOR, error) && output_commit(error);
    image_free(&all);
    return written;
}

static int check_all(batch *work, int status) {
    size_t count = work->list.subjects.count, faulty = 0, unread = 0;
    work->results = memory_take(count, sizeof *work->results);
    work->bar = progress_begin("checking");
    progress_update(work->bar, 0, count);
    parallel_for(count, check_one, work);
    progress_end(work->bar);
    for (size_t i = 0; i < count; i++) {
        faulty += work->results[i].status == EXIT_FAULT_FOUND;
        unread += work->results[i].status > EXIT_FAULT_FOUND;
        status = work->results[i].status > status ? work->results[i].status : status;
    }
    if (count > 1 && !work->json)
        print_message("%zu checked, %zu with problems", count - unread, faulty);
    veneer_error error;
    if (work->report && status <= EXIT_FAULT_FOUND && !write_report(work, &error))
        status = print_error(&error);
    for (size_t i = 0; i < count; i++)
        image_free(&work->results[i].sheet);
    free(work->results);
    return status;
}

static int run(const arguments *given) {
    batch work = {.expected = argument(given, "expect"),
                  .report = argument(given, "report"),
                  .json = argument(given, "json") != NULL,
                  .lock = PTHREAD_MUTEX_INITIALIZER};
    veneer_error error;
    int status = EXIT_DONE;
    bool ready =
        subjects_begin(&work.list, argument(given, "mesh"), argument(given, "material"), &error);
    work.list.report = work.report;
    for (size_t i = 0; ready && i < given->operand_count; i++)
        if (!subjects_add(&work.list, given->operands[i], &error))
            status = print_error(&error);
    const char *high = argument(given, "high");
    ready = ready && (!high || subjects_add_high(&work.list, high, &error)) &&
            (!work.report || check_report_name(&work, &error));
    status = ready ? check_all(&work, status) : print_error(&error);
    subjects_free(&work.list);
    return status;
}

const command map_check_command = {
    .name = "map check",
    .operands = "MAP...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Say what is wrong with normal maps, and how to fix them",
    .details =
        "MAP is an image, a folder of images, or a model, whose maps are each checked on their "
        "own meshes. Only the pixels are evidence, never the name. Each fix is tried in memory "
        "before it is offered. The exit status is 1 if any map has a problem; a fault that spoils "
        "only a small share of the surface is a note, and does not count.",
    .options =
        (const option[]){
            {.name = "mesh",
             .value = "MODEL",
             .help = "look only inside its UV islands, and measure its seams"},
            {.name = "high",
             .value = "MODEL",
             .help = "compare it with a new bake of this high-poly"},
            {.name = "material", .value = "NAME", .help = "use only the parts with this material"},
            {.name = "expect",
             .value = "KIND",
             .help = "what the maps should be (default: opengl or object)",
             .choices = (const char *const[]){"opengl", "directx", "object", NULL}},
            {.name = "report",
             .value = "OUT.png",
             .help = "draw the map lit as it is and as fixed, with the evidence"},
            {.name = "json", .help = "print one JSON object for each map"},
            OPTION_FORCE,
            {0},
        },
    .examples = "veneer map check brick_normal.png --report sheet.png\n"
                "veneer map check textures/ --expect directx --json\n"
                "veneer map check rock_normal.png --mesh rock.glb --high rock_sculpt.obj\n"
                "veneer map check sofa.glb",
    .run = run,
};
