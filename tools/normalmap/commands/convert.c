#include "base/file.h"
#include "base/text.h"
#include "base/udim.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "normalmap/commands/plan.h"

#include <string.h>

/* Unwrappers leave a few texels of overlap in most layouts. */
static const double TOLERATED_OVERLAP = 0.005;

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

/* Says what would let the overlapping triangles share their texels. */
static bool refuse_overlap(const subject *map, const opened_map *opened, recipe steps, double share,
                           veneer_error *error) {
    char cure[80] = "unwrap it without overlaps, or pick one --material";
    bool changes_space = (steps.from.form == FORM_OBJECT) != (steps.to.form == FORM_OBJECT);
    for (steps.mirror = MIRROR_X; changes_space && steps.mirror <= MIRROR_Z; steps.mirror++) {
        double left;
        if (!convert_conflicts(&opened->picture, opened->layout, &steps, &left, error))
            return false;
        if (left <= TOLERATED_OVERLAP)
            text_format(cure, sizeof cure, "its halves are mirror images, so add --mirror %s",
                        mirror_names[steps.mirror]);
    }
    return fail(error,
                "%s: its UVs overlap on %.1f%% of the islands, where one map cannot serve every "
                "triangle; %s "
                "(--allow-overlap serves only the first)",
                map->mesh_label, share * 100, cure);
}

static bool check_overlap(const arguments *given, const subject *map, const opened_map *opened,
                          const recipe *steps, veneer_error *error) {
    if (recipe_needs_mesh(steps) && opened->layout->tiled)
        return fail(error,
                    "%s: its UVs overlap, repeating the map many times, so one map cannot serve "
                    "every triangle",
                    map->mesh_label);
    double share;
    if (!convert_conflicts(&opened->picture, opened->layout, steps, &share, error))
        return false;
    if (share > TOLERATED_OVERLAP && !argument(given, "allow-overlap"))
        return refuse_overlap(map, opened, *steps, share, error);
    if (share > 0)
        print_message(
            "%s: its UVs overlap on %.3g%% of the islands, where the map serves only one triangle",
            map->mesh_label, share * 100);
    return true;
}

/* One map to convert. A UDIM set has one for each tile. */
typedef struct task {
    const subject *map;
    const char *output;
    bool in_place;
    text summary; /* printed once the file is written */
} task;

static void summarize(task *one, const opened_map *opened, const recipe *steps) {
    arena pool = {0};
    text_add(&one->summary, "%s: %s", one->output, plan_describe(&pool, steps));
    arena_free(&pool);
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

/* Only a normal map may be converted in place: of any other image, nothing would be left. */
static bool check_in_place(const arguments *given, const task *one, const opened_map *opened,
                           veneer_error *error) {
    const char *from = argument(given, "from");
    if ((opened->found.kind != KIND_TANGENT && opened->found.kind != KIND_OBJECT) ||
        (from && strcmp(from, form_names[FORM_HEIGHT]) == 0))
        output_protect(one->output);
    return output_check(one->output, OUTPUT_MAP, error);
}

/* So that the result is rounded no more than its file needs. */
static bool deepen(image *picture, image_format format, veneer_error *error) {
    return format == IMAGE_PNG || picture->type == IMAGE_F32 ||
           image_change_type(picture, format == IMAGE_EXR ? IMAGE_F32 : IMAGE_U16, error);
}

static bool convert(const arguments *given, task *one, veneer_error *error) {
    const subject *map = one->map;
    opened_map opened;
    recipe steps;
    image result = {0};
    bool done =
        subject_open(map, &opened, error) &&
        (!one->in_place || check_in_place(given, one, &opened, error)) &&
        (plan_recipe(given, &opened, &steps, error) ||
         fail_within(error, "%s", map->texture.file)) &&
        check_overlap(given, map, &opened, &steps, error) &&
        deepen(&opened.picture, output_format(one->output), error) &&
        (convert_map(&opened.picture, opened.layout, &steps, &result, error) ||
         fail_within(error, "%s", map->texture.file)) &&
        output_stage(one->output, &result,
                     steps.to.form == FORM_OBJECT ? IMAGE_OBJECT_NORMALS : IMAGE_TANGENT_NORMALS,
                     error);
    if (done)
        summarize(one, &opened, &steps);
    image_free(&result);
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

static bool convert_all(const arguments *given, subject_list *list, veneer_error *error) {
    task *tasks = arena_take(&list->memory, list->subjects.count, sizeof *tasks);
    size_t count = list_tasks(given, list, tasks, error);
    bool done = count > 0;
    for (size_t i = 0; done && i < count; i++)
        done = convert(given, &tasks[i], error);
    done = done && output_commit(error);
    for (size_t i = 0; i < count; i++) {
        if (done)
            print_message("%s", text_string(&tasks[i].summary));
        text_free(&tasks[i].summary);
    }
    return done;
}

static bool check_usage(const arguments *given, veneer_error *error) {
    if (!argument(given, "output"))
        return fail(error, "`veneer map convert` needs -o OUT.png");
    if (!argument(given, "to"))
        return fail(error, "`veneer map convert` needs --to opengl, directx, object or tangent");
    return output_check_name("-o", argument(given, "output"), OUTPUT_MAP, error);
}

static int run(const arguments *given) {
    subject_list list = {0};
    veneer_error error;
    bool done =
        check_usage(given, &error) &&
        subjects_begin(&list, argument(given, "mesh"), argument(given, "material"), &error) &&
        subjects_add(&list, given->operands[0], &error);
    int bar = progress_begin("converting");
    done = done && convert_all(given, &list, &error);
    progress_end(bar);
    subjects_free(&list);
    return done ? EXIT_DONE : print_error(&error);
}

const command map_convert_command = {
    .name = "map convert",
    .operands = "IN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Repair a normal map, or change its green, space or tangent basis",
    .details =
        "IN is an image, or a model whose normal map is to be taken. What it is and what is wrong "
        "with it are detected, except that a flip with --from given touches only green. Bit depth "
        "and alpha are kept. A normal map may be converted in place.",
    .options =
        (const option[]){
            {.name = "output",
             .letter = 'o',
             .value = "OUT.png",
             .help = "the file to write: .png, .exr or 16-bit .tif"},
            {.name = "to",
             .value = "KIND",
             .help = "what to make; tangent is opengl",
             .choices = (const char *const[]){"opengl", "directx", "object", "tangent", NULL}},
            {.name = "from",
             .value = "KIND",
             .help = "what IN is (default: detected)",
             .choices = form_names},
            {.name = "mesh", .value = "MODEL", .help = "needed to change the space or the basis"},
            {.name = "material", .value = "NAME", .help = "use only the parts with this material"},
            {.name = "image", .value = "NAME", .help = "which of a model's normal maps to take"},
            {.name = "undo-srgb", .help = "for a map whose zero is stored near 188"},
            {.name = "apply-srgb", .help = "for a map whose zero is stored near 55"},
            {.name = "rebuild-z", .help = "compute Z from X and Y"},
            {.name = "expand-z", .help = "read blue as Z from 0 to 1"},
            {.name = "renormalize", .help = "give every vector unit length"},
            {.name = "flip-red", .help = "for a map whose red points left"},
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
                "veneer map convert height.png -o normal.png --to opengl --depth 0.05\n"
                "veneer map convert rock_n.png -o rock_object.png --to object --mesh rock.glb\n"
                "veneer map convert n.png -o n.png --to tangent --from-basis lengyel --mesh a.obj",
    .run = run,
};
