#include "normalmap/commands/plan.h"

#include "base/text.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "input/map_names.h"

#include <string.h>

/* The first are in the order of map_form. */
const char *const source_names[] = {"opengl", "directx", "object", "height", "color", "data", NULL};
const char *const mirror_names[] = {"none", "x", "y", "z", NULL};

/* The diagnosis gives green's direction after the flips that it advises. Each flip on which the
 * recipe differs from it makes green look the other way. */
static bool reads_as_directx(const diagnosis *found, const recipe *steps) {
    int differences = (found->red_flipped != steps->flip_red) +
                      (found->flipped_vertically != steps->flip_vertical) +
                      (found->flipped_horizontally != steps->flip_horizontal);
    return (found->green == GREEN_DIRECTX) != (differences % 2 == 1);
}

static bool plan_source(const arguments *given, const diagnosis *found, recipe *steps,
                        veneer_error *error) {
    if (argument(given, "from"))
        steps->from.form = (map_form)argument_choice(given, "from", 0);
    else if (found->kind == KIND_COLOR)
        return fail(error, "looks like a colour texture, not a normal map; if it is one, say which "
                           "with --from opengl, "
                           "directx or object, or use its brightness with --from height");
    else if (found->kind != KIND_TANGENT)
        steps->from.form = found->kind == KIND_GREY ? FORM_HEIGHT : FORM_OBJECT;
    else if (found->mix == MIX_CHARTS)
        steps->from.form = FORM_OPENGL;
    else if (found->mix || found->green_is_torn)
        return fail(error, "its green points both ways, so no flip mends it; see `veneer map "
                           "check`, or flip it all the same with --from opengl or --from directx");
    else if (found->green == GREEN_UNDETERMINED)
        return fail(error, "its pixels do not show which way green points; say so with --from "
                           "opengl or --from directx");
    else if (found->green == GREEN_DIRECTX && diagnosis_doubts_red(found) && !steps->flip_red)
        return fail(error, "either its green or its red is flipped, and the mesh does not show "
                           "which; say so with --from directx, or with --flip-red");
    else
        steps->from.form = reads_as_directx(found, steps) ? FORM_DIRECTX : FORM_OPENGL;
    return true;
}

static bool is_tangent(map_form form) {
    return form == FORM_OPENGL || form == FORM_DIRECTX;
}

/* An option that would do nothing is refused, since the user expects something of it. */
static bool check_relevance(const arguments *given, const recipe *steps, veneer_error *error) {
    map_form from = steps->from.form, to = steps->to.form;
    const struct {
        const char *name;
        bool relevant;
    } options[] = {
        {"axes", from == FORM_OBJECT},
        {"to-axes", to == FORM_OBJECT},
        {"from-basis", is_tangent(from)},
        {"to-basis", is_tangent(to)},
        {"mirror", (from == FORM_OBJECT) != (to == FORM_OBJECT)},
        {"depth", from == FORM_HEIGHT},
        {"undo-srgb", from != FORM_HEIGHT},
        {"apply-srgb", from != FORM_HEIGHT},
        {"flip-red", is_tangent(from)},
        {"unswizzle", is_tangent(from)},
        {"unify-green", is_tangent(from)},
        {"rebuild-z", is_tangent(from)},
        {"expand-z", is_tangent(from)},
    };
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (argument(given, options[i].name) && !options[i].relevant)
            return fail(error, "--%s has no meaning from %s to %s", options[i].name,
                        form_names[from], form_names[to]);
    static const char *const exclusive[][2] = {{"undo-srgb", "apply-srgb"},
                                               {"rebuild-z", "expand-z"}};
    for (size_t i = 0; i < COUNT_OF(exclusive); i++)
        if (argument(given, exclusive[i][0]) && argument(given, exclusive[i][1]))
            return fail(error, "--%s and --%s cannot both be given", exclusive[i][0],
                        exclusive[i][1]);
    return true;
}

static void plan_repairs(const arguments *given, const diagnosis *found, recipe *steps) {
    map_encoding *encoding = &steps->encoding;
    bool as_diagnosed =
        found->kind == KIND_OBJECT ? steps->from.form == FORM_OBJECT : is_tangent(steps->from.form);
    if (as_diagnosed && !argument(given, "no-repair"))
        *encoding = found->encoding;
    /* With --from, a flip changes only green, so that it can be undone exactly. An sRGB curve must
     * still be undone first, or the flipped green would not be the opposite of the old one. */
    if (argument(given, "from") && is_tangent(steps->to.form) &&
        steps->from.form != steps->to.form && !recipe_needs_mesh(steps))
        *encoding = (map_encoding){.transfer = encoding->transfer,
                                   .blue = encoding->swizzled ? BLUE_ABSENT : BLUE_SIGNED,
                                   .swizzled = encoding->swizzled,
                                   .divided = encoding->divided};
    if (argument(given, "undo-srgb") || argument(given, "apply-srgb"))
        encoding->transfer = argument(given, "undo-srgb") ? TRANSFER_SRGB : TRANSFER_DARKENED;
    if (argument(given, "rebuild-z") || argument(given, "expand-z"))
        encoding->blue = argument(given, "rebuild-z") ? BLUE_ABSENT : BLUE_UNSIGNED;
    if (argument(given, "unswizzle")) {
        encoding->swizzled = true;
        encoding->divided = found->encoding.divided;
        encoding->blue = BLUE_ABSENT;
    }
    encoding->not_unit |= argument(given, "renormalize") != NULL;
}

static bool read_axes(const arguments *given, const char *name, map_axes *axes,
                      veneer_error *error) {
    const char *spelling = argument(given, name);
    return !spelling || axes_parse(spelling, axes, error) || fail_within(error, "--%s", name);
}

static bool plan_spaces(const arguments *given, const opened_map *opened, recipe *steps,
                        veneer_error *error) {
    const diagnosis *found = &opened->found;
    /* A basis is changed only on request, but it must be known to leave tangent space. */
    bool leaves_basis = is_tangent(steps->from.form) &&
                        (steps->to.form == FORM_OBJECT || argument(given, "to-basis"));
    steps->from.basis =
        (map_basis)argument_choice(given, "from-basis", leaves_basis ? found->basis : BASIS_FILE);
    steps->to.basis = (map_basis)argument_choice(given, "to-basis", BASIS_FILE);
    steps->mirror = (map_mirror)argument_choice(given, "mirror", MIRROR_NONE);
    if (steps->from.form == FORM_OBJECT && opened->layout && !opened->layout->tiled &&
        !argument(given, "axes")) {
        if (!found->axes.sure)
            return fail(error, "the mesh's normals do not settle its axes; if this is its mesh, "
                               "give them with --axes, such as +r+g+b");
        steps->from.axes = found->axes.axes;
    }
    return read_axes(given, "axes", &steps->from.axes, error) &&
           read_axes(given, "to-axes", &steps->to.axes, error);
}

bool plan_recipe(const arguments *given, const opened_map *opened, recipe *steps,
                 veneer_error *error) {
    /* The last choice is "tangent", which means OpenGL. */
    int to = argument_choice(given, "to", FORM_OPENGL);
    *steps = recipe_for(to > FORM_OBJECT ? FORM_OPENGL : (map_form)to);
    const diagnosis *found = &opened->found;
    bool detects = !argument(given, "from") && !argument(given, "no-repair");
    steps->flip_red = argument(given, "flip-red") || (detects && found->red_flipped);
    steps->flip_vertical =
        argument(given, "flip-vertical") || (detects && found->flipped_vertically);
    steps->flip_horizontal =
        argument(given, "flip-horizontal") || (detects && found->flipped_horizontally);
    steps->pad = argument(given, "pad") != NULL;
    if (!argument(given, "from") || argument(given, "unify-green"))
        steps->directx_charts = found->directx_charts;
    if (!opened->layout && (steps->pad || argument(given, "unify-green")))
        return fail(error, "--%s needs the map's islands; give its mesh with --mesh MODEL",
                    steps->pad ? "pad" : "unify-green");
    if (argument(given, "unify-green") && !found->directx_charts)
        return fail(error, "--unify-green: the mesh's islands are not found to differ in green");
    if (argument(given, "unswizzle") && opened->picture.channels % 2)
        return fail(error, "--unswizzle: it has no alpha to take X from");
    if (!plan_source(given, found, steps, error) || !check_relevance(given, steps, error) ||
        !plan_spaces(given, opened, steps, error) ||
        !argument_number(given, "depth", &steps->depth, error))
        return false;
    if (steps->depth == 0 || fabs(steps->depth) > 100)
        return fail(error, "--depth: expected a share of the map's width, such as 0.03, found %g",
                    steps->depth);
    if (steps->directx_charts)
        steps->from.form = FORM_OPENGL;
    plan_repairs(given, found, steps);
    if (recipe_needs_mesh(steps) && !opened->layout)
        return fail(error, "%s needs the mesh that it was baked for; give it with --mesh MODEL",
                    is_tangent(steps->from.form) && is_tangent(steps->to.form)
                        ? "a change of basis"
                        : "a change between object and tangent space");
    return true;
}

/* A colour texture and packed data look alike, so the file's name decides between them. */
static image_content content_by_name(const char *file, image_content otherwise) {
    arena pool = {0};
    named_map map = {.file = file};
    map_names_read(&pool, &map, 1);
    arena_free(&pool);
    if (!map.meaning || !map.meaning->rank)
        return otherwise;
    const char *fills = map.meaning->fills;
    return fills[SLOT_COLOR] || fills[SLOT_EMISSIVE] ? IMAGE_COLOR
           : fills[SLOT_NORMAL]                      ? IMAGE_TANGENT_NORMALS
                                                     : IMAGE_DATA;
}

image_content plan_content(const arguments *given, const char *file, const diagnosis *found) {
    static const image_content by_source[] = {IMAGE_TANGENT_NORMALS, IMAGE_TANGENT_NORMALS,
                                              IMAGE_OBJECT_NORMALS,  IMAGE_DATA,
                                              IMAGE_COLOR,           IMAGE_DATA};
    if (argument(given, "from"))
        return by_source[argument_choice(given, "from", 0)];
    if (found->kind == KIND_TANGENT || found->kind == KIND_OBJECT)
        return found->kind == KIND_TANGENT ? IMAGE_TANGENT_NORMALS : IMAGE_OBJECT_NORMALS;
    return content_by_name(file, found->kind == KIND_GREY ? IMAGE_DATA : IMAGE_COLOR);
}

static const char *describe_space(arena *pool, const map_space *space) {
    char spelled[7];
    if (!axes_are_identity(space->axes))
        return arena_format(pool, "object (%s)", axes_spell(space->axes, spelled));
    if (space->basis != BASIS_FILE)
        return arena_format(pool, "%s (%s)", form_names[space->form], basis_names[space->basis]);
    return form_names[space->form];
}

const char *plan_describe(arena *pool, const recipe *steps) {
    static const char *const transfers[] = {"", ", sRGB undone", ", sRGB applied"};
    static const char *const blues[] = {"", ", Z expanded", ", Z rebuilt"};
    return arena_format(
        pool, "%s to %s%s%s%s%s%s%s%s%s%s", describe_space(pool, &steps->from),
        describe_space(pool, &steps->to), transfers[steps->encoding.transfer],
        steps->encoding.swizzled ? ", X taken from alpha" : "", blues[steps->encoding.blue],
        steps->encoding.not_unit ? ", renormalised" : "", steps->flip_red ? ", red flipped" : "",
        steps->flip_vertical ? ", flipped vertically" : "",
        steps->flip_horizontal ? ", flipped horizontally" : "",
        steps->directx_charts ? ", green unified" : "", steps->pad ? ", padded" : "");
}

/* Unwrappers leave a few texels of overlap in most layouts. */
static const double TOLERATED_OVERLAP = 0.005;

/* Refuses overlapping UVs, and names the option that would make them work, if there is one. */
static bool refuse_overlap(const subject *map, const opened_map *opened, recipe steps, double share,
                           veneer_error *error) {
    char remedy[80] = "unwrap it without overlaps, or pick one --material";
    bool changes_space = (steps.from.form == FORM_OBJECT) != (steps.to.form == FORM_OBJECT);
    for (steps.mirror = MIRROR_X; changes_space && steps.mirror <= MIRROR_Z; steps.mirror++) {
        double left;
        if (!convert_conflicts(&opened->picture, opened->layout, &steps, &left, error))
            return false;
        if (left <= TOLERATED_OVERLAP)
            text_format(remedy, sizeof remedy, "its halves are mirror images, so add --mirror %s",
                        mirror_names[steps.mirror]);
    }
    return fail(error,
                "%s: its UVs overlap on %.1f%% of the islands, where one map cannot serve every "
                "triangle; %s "
                "(--allow-overlap serves only the first)",
                map->mesh_label, share * 100, remedy);
}

bool plan_check_overlap(const arguments *given, const subject *map, const opened_map *opened,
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

static bool works_without_to(const char *name) {
    static const char *const names[] = {"output", "from",     "bits",      "size", "image",
                                        "mesh",   "material", "no-repair", "force"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

bool plan_check_usage(const arguments *given, veneer_error *error) {
    const char *output = argument(given, "output");
    if (!output)
        return fail(error, "`veneer map convert` needs -o OUT.png");
    if (!output_check_name("-o", output, OUTPUT_MAP, error))
        return false;
    if (argument(given, "to"))
        return argument_choice(given, "from", 0) < FORM_COUNT ||
               fail(error, "--to: makes a normal map, which cannot be made --from %s",
                    argument(given, "from"));
    for (size_t i = 0; i < given->option_count; i++)
        if (!works_without_to(given->names[i]))
            return fail(error, "--%s needs --to opengl, directx, object or tangent",
                        given->names[i]);
    return argument(given, "bits") || argument(given, "size") ||
           output_format(output) != image_format_of(given->operands[0]) ||
           fail(error, "`veneer map convert` needs --to opengl, directx, object or tangent, or "
                       "else --size, --bits or another format");
}
