#include "base/file.h"
#include "base/text.h"
#include "base/udim.h"
#include "cli/map_file.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "normalmap/commands/plan.h"

#include <string.h>

static const subject *pick_subject(const subject_list *list, const arguments *given,
                                   veneer_error *error) {
    const char *wanted = argument(given, "image"), *path = given->operands[0];
    const subject *picked = NULL;
    size_t matches = 0;
    text names = {0};
    for (const subject *map = list->subjects.items;
         map < list->subjects.items + list->subjects.count; map++) {
        const char *name = map->origin.image ? map->origin.image : map->origin.file;
        text_add(&names, "%s%s", names.size ? ", " : "", name);
        bool is_tile = map->origin.tiles && !map->from_model;
        if (wanted ? strcmp(wanted, name) == 0
                   : !is_tile || strcmp(path_name(path), path_name(name)) == 0) {
            picked = map;
            matches++;
        }
    }
    if (list->subjects.items[0].from_folder)
        fail(error, "%s: is a folder; maps are converted one at a time", path);
    else if (matches != 1 && !list->subjects.items[0].from_model && !wanted)
        fail(error, "%s: is a UDIM set, so -o needs <UDIM> in its name", path);
    else if (matches != 1)
        fail(error, "%s: pick one of its normal maps with --image: %s", path, text_string(&names));
    else
        error = NULL;
    text_free(&names);
    return error ? NULL : picked;
}

/* One map to convert. A UDIM set has one for each tile. */
typedef struct task {
    const subject *map;
    const char *output;
    bool in_place, staged;
    text summary; /* printed once the file is written */
} task;

/* What the tasks of one command share. */
typedef struct job {
    const arguments *given;
    map_file_options file;
    /* A flat tile does not show its green, so it waits for the others and takes theirs. */
    bool postpones_flat_tiles, found_green[GREEN_DIRECTX + 1];
} job;

static void note_kept_faults(task *one, const opened_map *opened, const recipe *steps) {
    map_encoding found = opened->found.encoding, mended = steps->encoding;
    if ((found.transfer && !mended.transfer) || (found.blue && !mended.blue) ||
        (found.not_unit && !mended.not_unit && !recipe_needs_mesh(steps)))
        text_add(&one->summary, "\n%s: has other faults, which were kept; see `veneer map check`",
                 one->map->texture.file);
}

/* A tile's name is made up, unless the tile is converted in place. */
static bool plan_output(task *one, bool is_tile, veneer_error *error) {
    file_stamp input = file_stamp_of(one->map->texture.file), output = file_stamp_of(one->output);
    one->in_place = input.inode && input.inode == output.inode && input.device == output.device;
    if (one->in_place)
        output_release(one->output);
    return output_plan(one->output, is_tile && !one->in_place ? OUTPUT_MADE_UP : OUTPUT_MAP, error);
}

/* Only a normal map may be converted in place. Any other image would be lost. */
static bool check_in_place(const arguments *given, const task *one, const opened_map *opened,
                           veneer_error *error) {
    const char *from = argument(given, "from");
    if ((opened->found.kind != KIND_TANGENT && opened->found.kind != KIND_OBJECT) ||
        (from && strcmp(from, form_names[FORM_HEIGHT]) == 0))
        output_protect(one->output);
    return output_check(one->output, OUTPUT_MAP, error);
}

static bool change_form(const job *work, task *one, opened_map *opened, veneer_error *error) {
    const char *file = one->map->texture.file;
    recipe steps;
    image result = {0};
    bool done =
        (plan_recipe(work->given, opened, &steps, error) || fail_within(error, "%s", file)) &&
        plan_check_overlap(work->given, one->map, opened, &steps, error) &&
        map_file_deepen(&work->file, one->in_place, &opened->picture, error) &&
        (convert_map(&opened->picture, opened->layout, &steps, &result, error) ||
         fail_within(error, "%s", file));
    if (done) {
        arena pool = {0};
        text_add(&one->summary, "%s: %s", one->output, plan_describe(&pool, &steps));
        arena_free(&pool);
        done = map_file_stage(&work->file, one->output, one->in_place, &result,
                              steps.to.form == FORM_OBJECT ? IMAGE_OBJECT_NORMALS
                                                           : IMAGE_TANGENT_NORMALS,
                              &one->summary, error);
        note_kept_faults(one, opened, &steps);
    }
    image_free(&result);
    return done;
}

/* With no --to, values stay as they are. But mip levels, BC5 and resizing all work on vectors, so a
 * normal map that stores them wrongly is repaired first. */
static bool change_format(const job *work, task *one, opened_map *opened, veneer_error *error) {
    static const char *const names[] = {"colour", "data", "tangent-space normals",
                                        "object-space normals"};
    image_content content = plan_content(work->given, one->map->texture.file, &opened->found);
    recipe steps = recipe_for(content == IMAGE_OBJECT_NORMALS ? FORM_OBJECT : FORM_OPENGL);
    text_add(&one->summary, "%s: %s", one->output, names[content]);
    bool is_normals = content >= IMAGE_TANGENT_NORMALS;
    if (is_normals && map_file_renormalises(&work->file) && !argument(work->given, "no-repair"))
        steps.encoding = opened->found.encoding;
    image repaired = {0};
    bool repairs = steps.encoding.transfer || steps.encoding.blue;
    text_add(&one->summary, "%s", repairs ? ", repaired" : "");
    bool done =
        (!repairs || convert_map(&opened->picture, NULL, &steps, &repaired, error)) &&
        map_file_stage(&work->file, one->output, one->in_place,
                       repairs ? &repaired : &opened->picture, content, &one->summary, error);
    if (is_normals)
        note_kept_faults(one, opened, &steps);
    image_free(&repaired);
    return done;
}

/* Returns false if the tile must wait until the others have shown their green. */
static bool settle_green(job *work, diagnosis *found) {
    if (found->kind != KIND_TANGENT || found->mix)
        return true;
    work->found_green[found->green] = true;
    if (found->green != GREEN_UNDETERMINED)
        return true;
    if (work->postpones_flat_tiles)
        return false;
    if (work->found_green[GREEN_OPENGL] != work->found_green[GREEN_DIRECTX])
        found->green = work->found_green[GREEN_OPENGL] ? GREEN_OPENGL : GREEN_DIRECTX;
    return true;
}

static bool convert(job *work, task *one, veneer_error *error) {
    opened_map opened;
    bool done = subject_open(one->map, &opened, error) &&
                (!one->in_place || check_in_place(work->given, one, &opened, error));
    if (done && settle_green(work, &opened.found))
        one->staged = done =
            (argument(work->given, "to") ? change_form : change_format)(work, one, &opened, error);
    subject_close(&opened);
    return done;
}

/* Returns their number, or 0 after an error. */
static size_t list_tasks(const arguments *given, subject_list *list, task *tasks,
                         veneer_error *error) {
    const char *output = argument(given, "output");
    if (!udim_path(&list->memory, output, UDIM_FIRST)) {
        *tasks = (task){.map = pick_subject(list, given, error), .output = output};
        return tasks->map && plan_output(tasks, false, error);
    }
    const subject *maps = list->subjects.items;
    for (size_t i = 0; i < list->subjects.count; i++) {
        if (!maps[i].origin.tiles || strcmp(maps[i].origin.tiles, maps[0].origin.tiles) != 0)
            return fail(error, "-o %s: has <UDIM>, but %s is not one UDIM set", output,
                        given->operands[0]);
        tasks[i] =
            (task){&maps[i], .output = udim_path(&list->memory, output, maps[i].origin.udim)};
        if (!plan_output(&tasks[i], true, error))
            return 0;
    }
    return list->subjects.count;
}

static bool convert_all(job *work, subject_list *list, veneer_error *error) {
    task *tasks = arena_take(&list->memory, list->subjects.count, sizeof *tasks);
    size_t count = list_tasks(work->given, list, tasks, error);
    bool done = count > 0;
    bool detects_green = argument(work->given, "to") && !argument(work->given, "from");
    for (int pass = 0; pass < 2; pass++) {
        work->postpones_flat_tiles = pass == 0 && count > 1 && detects_green;
        for (size_t i = 0; done && i < count; i++)
            done = tasks[i].staged || convert(work, &tasks[i], error);
    }
    done = done && output_commit(error);
    for (size_t i = 0; i < count; i++) {
        if (done)
            print_message("%s", text_string(&tasks[i].summary));
        text_free(&tasks[i].summary);
    }
    return done;
}

static int run(const arguments *given) {
    subject_list list = {0};
    veneer_error error;
    job work = {.given = given};
    bool done =
        plan_check_usage(given, &error) && map_file_read_options(given, &work.file, &error) &&
        subjects_begin(&list, argument(given, "mesh"), argument(given, "material"), &error) &&
        subjects_add(&list, given->operands[0], &error);
    int bar = progress_begin("converting");
    done = done && convert_all(&work, &list, &error);
    progress_end(bar);
    subjects_free(&list);
    return done ? EXIT_DONE : print_error(&error);
}

const command map_convert_command = {
    .name = "map convert",
    .operands = "IN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Repair a normal map, or change its green, space, size or format",
    .details =
        "IN is an image, or a model whose normal map is to be taken. Veneer detects what the map "
        "is and repairs what is wrong with it. With --from, a flip changes only green. Without "
        "--to, any texture gets a new format, size or bit depth. DDS and KTX2 get mip levels and "
        "block compression: BC5 for normals. A normal map may be converted in place.",
    .options =
        (const option[]){
            {.name = "output",
             .letter = 'o',
             .value = "OUT.png",
             .help = "the file to write: .png, .exr, .tif, .tga, .dds or .ktx2"},
            {.name = "to",
             .value = "KIND",
             .help = "what to make; tangent is opengl",
             .choices = (const char *const[]){"opengl", "directx", "object", "tangent", NULL}},
            {.name = "from",
             .value = "KIND",
             .help = "what IN is (default: detected)",
             .choices = source_names},
            OPTIONS_MAP_FILE,
            {.name = "mesh", .value = "MODEL", .help = "needed to change the space or the basis"},
            {.name = "material", .value = "NAME", .help = "use only the parts with this material"},
            {.name = "image", .value = "NAME", .help = "which of a model's normal maps to take"},
            {.name = "undo-srgb", .help = "for a map whose zero is stored near 188"},
            {.name = "apply-srgb", .help = "for a map whose zero is stored near 55"},
            {.name = "rebuild-z", .help = "compute Z from X and Y"},
            {.name = "expand-z", .help = "read blue as Z from 0 to 1"},
            {.name = "renormalize", .help = "give every vector unit length"},
            {.name = "flip-red", .help = "for a map whose red points left"},
            {.name = "flip-vertical", .help = "for a map that is upside down on its mesh"},
            {.name = "flip-horizontal", .help = "for a map that is mirrored left to right"},
            {.name = "unswizzle", .help = "take X from alpha, as in DXT5nm, and compute Z"},
            {.name = "unify-green", .help = "flip green in the islands that differ; needs --mesh"},
            {.name = "pad", .help = "spread the islands over the background; needs --mesh"},
            {.name = "no-repair", .help = "make only the repairs that are named"},
            {.name = "depth",
             .value = "SHARE",
             .help = "a height map's white over black, in map widths (default: 0.03)"},
            {.name = "axes",
             .value = "AXES",
             .help = "of an object-space IN, such as +r+b-g (default: detected)"},
            {.name = "to-axes",
             .value = "AXES",
             .help = "of an object-space result (default: +r+g+b)"},
            {.name = "from-basis",
             .value = "BASIS",
             .help = "the tangents that IN was baked for (default: the best fit)",
             .choices = basis_names},
            {.name = "to-basis",
             .value = "BASIS",
             .help = "the tangents for the result (default: file)",
             .choices = basis_names},
            {.name = "mirror",
             .value = "AXIS",
             .help = "for a symmetric mesh whose halves share their UVs",
             .choices = mirror_names},
            {.name = "allow-overlap",
             .help = "convert even if overlapping UVs cannot all be served"},
            OPTION_FORCE,
            {0},
        },
    .examples = "veneer map convert brick_dx.png -o brick.png --to opengl\n"
                "veneer map convert brick.png -o brick.dds --size 1k\n"
                "veneer map convert height.png -o normal.png --to opengl --depth 0.05\n"
                "veneer map convert rock_n.png -o rock_object.png --to object --mesh rock.glb\n"
                "veneer map convert n.png -o n.png --to tangent --from-basis lengyel --mesh a.obj",
    .run = run,
};
