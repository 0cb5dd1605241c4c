/* `veneer map blend`. */
#include "normalmap/blend.h"

#include "base/parallel.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "normalmap/commands/opened.h"

enum { MAX_REPEAT = 4096, MAX_STRENGTH = 100 };

/* BASE or DETAIL. */
typedef struct blend_input {
    const char *path;
    opened_map opened;
    map_green green;
    bool loaded;
    veneer_error error;
} blend_input;

static const char *const green_choices[] = {"opengl", "directx", NULL};

static const char *green_name(map_green green) {
    return green == GREEN_DIRECTX ? "DirectX" : "OpenGL";
}

static bool check_is_tangent_space(const blend_input *input, veneer_error *error) {
    map_kind kind = input->opened.found.kind;
    if (kind == KIND_TANGENT)
        return true;
    return fail(error,
                "%s: is %s, but only tangent-space normal maps can be blended; `veneer map check` "
                "prints the command that converts it",
                input->path,
                kind == KIND_OBJECT ? "an object-space map"
                : kind == KIND_GREY ? "a height map"
                                    : "a colour texture");
}

static void load_input(void *inputs, size_t index) {
    blend_input *input = (blend_input *)inputs + index;
    const subject map = {.texture.file = input->path};
    input->loaded = subject_open(&map, &input->opened, &input->error) &&
                    check_is_tangent_space(input, &input->error);
}

static map_green green_of(const arguments *given, const char *flag, const blend_input *input) {
    if (!argument(given, flag))
        return input->opened.found.green;
    return argument_choice(given, flag, 0) ? GREEN_DIRECTX : GREEN_OPENGL;
}

/* Repairs a wrong encoding in memory, and flips green if asked. */
static bool standardize(blend_input *input, bool flip_green, veneer_error *error) {
    recipe steps = recipe_for(FORM_OPENGL);
    steps.encoding = input->opened.found.encoding;
    steps.from.form = flip_green ? FORM_DIRECTX : FORM_OPENGL;
    /* Blending renormalises by itself. */
    steps.encoding.not_unit = false;
    if (!encoding_is_sound(steps.encoding))
        print_message("%s: its encoding was repaired for the blend; see `veneer map check`",
                      input->path);
    else if (!flip_green)
        return true;
    image repaired;
    if (!convert_map(&input->opened.picture, NULL, &steps, &repaired, error))
        return fail_within(error, "%s", input->path);
    image_free(&input->opened.picture);
    input->opened.picture = repaired;
    return true;
}

/* Layers of opposite green cannot be separated once they are blended, so they are matched first. */
static bool match_inputs(const arguments *given, blend_input *base, blend_input *detail,
                         veneer_error *error) {
    base->green = green_of(given, "base-green", base);
    detail->green = green_of(given, "detail-green", detail);
    bool differ = base->green && detail->green && base->green != detail->green;
    if (differ)
        print_message("%s: has %s green, so it was flipped to match the base's %s green",
                      detail->path, green_name(detail->green), green_name(base->green));
    else if (!base->green && detail->green == GREEN_DIRECTX)
        print_message("%s: has DirectX green, and the base is assumed to have it too; if it does "
                      "not, add --base-green opengl",
                      detail->path);
    return standardize(base, false, error) && standardize(detail, differ, error);
}

static bool read_numbers(const arguments *given, blend_desc *desc, veneer_error *error) {
    if (!argument_number(given, "repeat", &desc->repeat, error) ||
        !argument_number(given, "strength", &desc->strength, error))
        return false;
    if (desc->repeat <= 0 || desc->repeat > MAX_REPEAT)
        return fail(error, "--repeat: expected a number above 0 and up to %d, found %g", MAX_REPEAT,
                    desc->repeat);
    if (fabs(desc->strength) > MAX_STRENGTH)
        return fail(error, "--strength: expected a number from -%d to %d, found %g", MAX_STRENGTH,
                    MAX_STRENGTH, desc->strength);
    return true;
}

/* The base's size and alpha, and as many bits as the deeper input has or the file holds. */
static image describe_result(const blend_desc *desc, const char *output) {
    image_type type = desc->base->type > desc->detail->type ? desc->base->type : desc->detail->type;
    if (output_format(output) == IMAGE_EXR)
        type = IMAGE_F32;
    return (image){.width = desc->base->width,
                   .height = desc->base->height,
                   .channels = desc->base->channels == 4 ? 4 : 3,
                   .type = type};
}

static bool blend(const arguments *given, blend_input inputs[2], veneer_error *error) {
    const char *output = argument(given, "output");
    blend_desc desc = {&inputs[0].opened.picture, &inputs[1].opened.picture, .repeat = 1,
                       .strength = 1};
    if (!output)
        return fail(error, "`veneer map blend` needs -o OUT.png");
    if (!read_numbers(given, &desc, error) || !output_check_name("-o", output, OUTPUT_MAP, error) ||
        !output_plan(output, OUTPUT_MAP, error))
        return false;
    parallel_for(2, load_input, inputs);
    for (int i = 0; i < 2; i++) {
        if (!inputs[i].loaded) {
            *error = inputs[i].error;
            return false;
        }
    }
    if (!match_inputs(given, &inputs[0], &inputs[1], error))
        return false;
    image result = describe_result(&desc, output);
    bool done = argument_size(given, "size", &result.width, &result.height, error) &&
                blend_maps(&desc, &result, error) &&
                output_stage(output, &result, IMAGE_TANGENT_NORMALS, error) && output_commit(error);
    if (done)
        print_message("%s: %dx%d", output, result.width, result.height);
    image_free(&result);
    return done;
}

static int run(const arguments *given) {
    blend_input inputs[2] = {{.path = given->operands[0]}, {.path = given->operands[1]}};
    veneer_error error;
    bool done = blend(given, inputs, &error);
    subject_close(&inputs[0].opened);
    subject_close(&inputs[1].opened);
    return done ? EXIT_DONE : print_error(&error);
}

const command map_blend_command = {
    .name = "map blend",
    .operands = "BASE DETAIL",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Lay a tiling detail normal map over a base normal map",
    .details = "Both are tangent-space maps. They are combined by reoriented normal mapping, so "
               "the detail follows the base's slopes. The result has the base's size, alpha and "
               "green convention. A detail map of the other convention is flipped to match.",
    .options =
        (const option[]){
            {.name = "output", .letter = 'o', .value = "OUT.png", .help = "the file to write"},
            {.name = "repeat",
             .value = "N",
             .help = "how many times the detail repeats across the base (default: 1)"},
            {.name = "strength", .value = "S", .help = "scales the detail's X and Y (default: 1)"},
            {.name = "size", .value = "SIZE", .help = "of the result (default: the base's)"},
            {.name = "base-green",
             .value = "GREEN",
             .help = "the base's convention (default: detected)",
             .choices = green_choices},
            {.name = "detail-green",
             .value = "GREEN",
             .help = "the detail's convention (default: detected)",
             .choices = green_choices},
            OPTION_FORCE,
            {0},
        },
    .examples =
        "veneer map blend rock_n.png grain_n.png -o rock_detailed.png --repeat 8\n"
        "veneer map blend sofa_n.png weave_n.png -o n.png --repeat 20 --strength 0.5 --size 4k",
    .run = run,
};
