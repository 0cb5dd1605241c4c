#include "normalmap/commands/plan.h"

#include <string.h>

const char *const mirror_names[] = {"none", "x", "y", "z", NULL};

/* The place of an option's value among `names`, or `otherwise`. */
static int chosen(const arguments *given, const char *name, const char *const *names,
                  int otherwise) {
    const char *value = argument(given, name);
    for (int i = 0; value && names[i]; i++)
        if (strcmp(value, names[i]) == 0)
            return i;
    return otherwise;
}

static bool plan_source(const arguments *given, const diagnosis *found, recipe *steps,
                        veneer_error *error) {
    if (argument(given, "from"))
        steps->from.form = (map_form)chosen(given, "from", form_names, 0);
    else if (found->kind == KIND_COLOR)
        return fail(error, "looks like a colour texture, not a normal map; if it is one, say which "
                           "with --from opengl, "
                           "directx or object, or use its brightness with --from height");
    else if (found->kind != KIND_TANGENT)
        steps->from.form = found->kind == KIND_GREY ? FORM_HEIGHT : FORM_OBJECT;
    else if (found->mix == MIX_CHARTS)
        steps->from.form = FORM_OPENGL;
    else if (found->mix)
        return fail(error, "its green points both ways, so no flip mends it; see `veneer map "
                           "check`, or flip it all the same with --from opengl or --from directx");
    else if (found->green == GREEN_UNDETERMINED)
        return fail(error, "its pixels do not show which way green points; say so with --from "
                           "opengl or --from directx");
    else
        /* A flipped red makes green look the other way. */
        steps->from.form =
            ((found->green == GREEN_DIRECTX) != found->red_flipped) != steps->flip_red
                ? FORM_DIRECTX
                : FORM_OPENGL;
    return true;
}

static bool is_tangent(map_form form) {
    return form == FORM_OPENGL || form == FORM_DIRECTX;
}

/* An option that would do nothing is a misunderstanding. */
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
    static const char *const rivals[][2] = {{"undo-srgb", "apply-srgb"}, {"rebuild-z", "expand-z"}};
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        if (argument(given, rivals[i][0]) && argument(given, rivals[i][1]))
            return fail(error, "--%s and --%s cannot both be given", rivals[i][0], rivals[i][1]);
    return true;
}

static void plan_repairs(const arguments *given, const diagnosis *found, recipe *steps) {
    map_encoding *encoding = &steps->encoding;
    bool as_diagnosed =
        found->kind == KIND_OBJECT ? steps->from.form == FORM_OBJECT : is_tangent(steps->from.form);
    if (as_diagnosed && !argument(given, "no-repair"))
        *encoding = found->encoding;
    /* A flip that was spelled out touches only green, so it can be undone exactly. Green has no
     * opposite until sRGB is undone, though. */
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
    steps->from.basis = (map_basis)chosen(given, "from-basis", basis_names,
                                          leaves_basis ? found->basis : BASIS_FILE);
    steps->to.basis = (map_basis)chosen(given, "to-basis", basis_names, BASIS_FILE);
    steps->mirror = (map_mirror)chosen(given, "mirror", mirror_names, MIRROR_NONE);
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
    /* "tangent" is not among the forms, and means OpenGL. */
    *steps = recipe_for((map_form)chosen(given, "to", form_names, FORM_OPENGL));
    const diagnosis *found = &opened->found;
    bool detects = !argument(given, "from") && !argument(given, "no-repair");
    steps->flip_red = argument(given, "flip-red") || (detects && found->red_flipped);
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
        pool, "%s to %s%s%s%s%s%s%s%s", describe_space(pool, &steps->from),
        describe_space(pool, &steps->to), transfers[steps->encoding.transfer],
        steps->encoding.swizzled ? ", X taken from alpha" : "", blues[steps->encoding.blue],
        steps->encoding.not_unit ? ", renormalised" : "", steps->flip_red ? ", red flipped" : "",
        steps->directx_charts ? ", green unified" : "", steps->pad ? ", padded" : "");
}
