#include "normalmap/advice.h"

#include <assert.h>
#include <string.h>

/* One that the remedy mends, unless it is given another fix. */
static map_problem *add_problem(advice *given, const char *code, const char *message) {
    assert(given->problem_count < MOST_PROBLEMS);
    given->problems[given->problem_count] = (map_problem){code, message, NULL};
    return &given->problems[given->problem_count++];
}

static void advise_on_encoding(arena *pool, const diagnosis *found, advice *given) {
    map_encoding encoding = given->remedy.encoding = found->encoding;
    if (encoding.transfer == TRANSFER_SRGB)
        add_problem(given, "srgb", "saved through sRGB: zero is stored near 188, not 128");
    if (encoding.transfer == TRANSFER_DARKENED)
        add_problem(given, "darkened",
                    "loaded as a colour and saved as data: zero is stored near 55, not 128");
    if (encoding.divided)
        add_problem(given, "swizzled",
                    "packed as DXT5nm, with X in alpha, and then saved as if alpha were opacity, "
                    "which cut off upward slopes; the fix restores the rest, but export it again "
                    "with alpha as data if you can");
    else if (encoding.swizzled)
        add_problem(given, "swizzled", "packed as DXT5nm: X is in alpha, and Z is left out");
    else if (encoding.blue == BLUE_ABSENT)
        add_problem(given, "two_channel", "two-channel: blue does not hold Z");
    if (encoding.blue == BLUE_UNSIGNED)
        add_problem(given, "unsigned_z",
                    "Z is stored as 0..1, not as -1..1, so slopes read too steep");
    if (encoding.not_unit)
        add_problem(given, "not_unit",
                    arena_format(pool, "many vectors are far from unit length (the median is %.2f)",
                                 found->length));
}

static void advise_on_object(arena *pool, const diagnosis *found, advice *given) {
    given->remedy.from.form = FORM_OBJECT;
    if (given->remedy.to.form != FORM_OBJECT)
        add_problem(given, "object_space",
                    "an object-space map where a tangent-space one is expected");
    if (!found->axes.sure || axes_are_identity(found->axes.axes))
        return;
    char spelled[7];
    given->remedy.from.axes = found->axes.axes;
    add_problem(given, "axes",
                arena_format(pool, "its axes are %s, not +r+g+b; in a scene, set \"axes\": \"%s\"",
                             axes_spell(found->axes.axes, spelled), spelled));
}

static void advise_on_mixed_green(const diagnosis *found, advice *given) {
    if (found->mix == MIX_CHARTS) {
        given->remedy.directx_charts = found->directx_charts;
        add_problem(given, "mixed_green",
                    "green points up (OpenGL) in some UV islands and down (DirectX) in others");
    } else if (found->mix == MIX_REGIONS) {
        add_problem(given, "mixed_green",
                    "green points up (OpenGL) in some regions and down (DirectX) in others, so no "
                    "flip of the whole mends it")
            ->fix =
            found->seams.count
                ? "give its parts one green where the map is put together, and export it again"
                : "check it with --mesh MODEL, which can mend it island by island";
    } else {
        add_problem(given, "mixed_green",
                    "its fine detail has the opposite green from the forms under it, so no flip of "
                    "the whole mends it")
            ->fix = "flip the green of one layer where they are blended, and export the map again";
    }
}

static void advise_on_channels(arena *pool, const diagnosis *found, advice *given) {
    bool directx = given->remedy.from.form == FORM_DIRECTX,
         wrong_green = given->remedy.from.form != given->remedy.to.form;
    given->remedy.flip_red = found->red_flipped;
    if (given->remedy.to.form == FORM_OBJECT) {
        add_problem(given, "tangent_space",
                    "a tangent-space map where an object-space one is expected");
        wrong_green = false;
    }
    if (found->red_flipped && wrong_green)
        add_problem(given, "inverted", "red and green are both flipped, so bumps read as dents");
    else if (found->red_flipped)
        add_problem(given, "red_flipped", "red points left where right is expected");
    else if (wrong_green)
        add_problem(
            given, directx ? "directx_green" : "opengl_green",
            arena_format(pool, "%s%s",
                         directx ? "green points down (DirectX) where up (OpenGL) is expected"
                                 : "green points up (OpenGL) where down (DirectX) is expected",
                         found->red_known ? ""
                                          : "; a flipped red is rarer, and would look the same"));
}

static void advise_on_tangent(arena *pool, const diagnosis *found, advice *given) {
    recipe *remedy = &given->remedy;
    /* Green that cannot be told is left as it is. */
    bool directx = found->green == GREEN_UNDETERMINED
                       ? remedy->to.form == FORM_DIRECTX && found->mix != MIX_CHARTS
                       : found->green == GREEN_DIRECTX;
    remedy->from.form = directx ? FORM_DIRECTX : FORM_OPENGL;
    if (found->mix)
        advise_on_mixed_green(found, given);
    if (!found->mix || remedy->to.form == FORM_OBJECT)
        advise_on_channels(pool, found, given);
    remedy->from.basis = found->basis;
    chart_flips flips = diagnosis_flips(found);
    if (found->basis != BASIS_FILE)
        add_problem(given, "tangent_basis",
                    arena_format(pool,
                                 "baked for the tangent basis %s: seams differ by %.2f degrees "
                                 "with it, and by %.2f as drawn",
                                 basis_names[found->basis],
                                 seams_error(&found->seams, found->basis, flips).mean,
                                 seams_error(&found->seams, BASIS_FILE, flips).mean));
}

static map_problem misfit_problem(arena *pool, const diagnosis *found) {
    switch (found->misfit) {
    case MISFIT_WANTS_HARD:
        return (map_problem){
            "smoothing",
            "baked for hard edges where this mesh is smooth; export the mesh with the normals or "
            "smoothing groups that it was baked with, or bake again",
            NULL};
    case MISFIT_WANTS_SMOOTH:
        return (map_problem){
            "smoothing",
            "baked for smooth normals where this mesh has hard edges; export the mesh with the "
            "normals or smoothing groups that it was baked with, or bake again",
            NULL};
    case MISFIT_TRIANGULATION:
        return (map_problem){"triangulation",
                             "baked with quads cut along their other diagonals; triangulate the "
                             "mesh once, before both baking and export, or bake again",
                             NULL};
    case MISFIT_WRONG_MESH:
        return (map_problem){
            "wrong_mesh",
            "its islands are not this mesh's: it was baked for another mesh, or for other UVs",
            NULL};
    case MISFIT_SEAMS:
        return (map_problem){
            "seams",
            arena_format(pool, "its seams differ by %.1f degrees, and no known fault explains that",
                         seams_error(&found->seams, BASIS_FILE, diagnosis_flips(found)).mean),
            NULL};
    default:
        return (map_problem){
            "differs_from_high",
            arena_format(
                pool,
                "%.0f%% of it leans away from the high-poly, and no known fault explains that",
                100 * found->fresh.astray),
            NULL};
    }
}

static void advise_on_bake(arena *pool, const diagnosis *found, const map_origin *origin,
                           advice *given) {
    given->remedy.pad = found->unpadded;
    if (found->unpadded)
        add_problem(
            given, "padding",
            "its islands are not padded, so filtering blends the background into their seams");
    size_t first = given->problem_count;
    if (found->missed)
        add_problem(given, "missed_rays",
                    arena_format(pool,
                                 "the bake's rays missed on %.2g%% of the islands, which is blank, "
                                 "flat or backward; its cage or ray distance was too short",
                                 100 * found->missed));
    if (found->misfit) {
        map_problem problem = misfit_problem(pool, found);
        add_problem(given, problem.code, problem.message);
    }
    for (size_t i = first; i < given->problem_count; i++) {
        map_problem *problem = &given->problems[i];
        problem->fix =
            fix_by_baking(pool, given->remedy.to.form, found->width, found->height, origin);
        if (!origin->high)
            problem->message = arena_format(pool, "%s; in the fix, HIGH stands for the high-poly",
                                            problem->message);
    }
}

advice advise(arena *pool, const diagnosis *found, map_expectation expected,
              const map_origin *origin) {
    if (expected == EXPECT_OPENGL_OR_OBJECT)
        expected = found->kind == KIND_OBJECT ? EXPECT_OBJECT : EXPECT_OPENGL;
    static const map_form forms[] = {FORM_OPENGL, FORM_DIRECTX, FORM_OBJECT};
    advice given = {.remedy = recipe_for(forms[expected])};
    if (found->kind == KIND_TANGENT) {
        advise_on_tangent(pool, found, &given);
    } else if (found->kind == KIND_OBJECT) {
        advise_on_object(pool, found, &given);
    } else {
        given.remedy.from.form = FORM_HEIGHT;
        if (found->kind == KIND_GREY)
            add_problem(&given, "height_map",
                        "grey, so a height map or a mask and not a normal map");
        else
            add_problem(&given, "color_texture",
                        "a colour texture and not a normal map; only a relief of its brightness "
                        "can be made from it");
    }
    advise_on_encoding(pool, found, &given);
    advise_on_bake(pool, found, origin, &given);
    for (map_problem *problem = given.problems; problem < given.problems + given.problem_count;
         problem++) {
        if (problem->fix)
            continue;
        if (!given.command && recipe_needs_mesh(&given.remedy) && !origin->mesh && !origin->image)
            problem->message =
                arena_format(pool, "%s; in the fix, MODEL stands for its mesh", problem->message);
        given.command =
            given.command ? given.command : fix_by_converting(pool, &given.remedy, origin);
        problem->fix = given.command;
    }
    return given;
}

bool advice_fix_is_new(const advice *given, size_t problem) {
    for (size_t i = 0; i < problem; i++)
        if (strcmp(given->problems[i].fix, given->problems[problem].fix) == 0)
            return false;
    return true;
}

const char *advice_summary(arena *pool, const diagnosis *found) {
    char spelled[7];
    if (found->kind == KIND_GREY || found->kind == KIND_COLOR)
        return "not a normal map";
    if (found->kind == KIND_OBJECT && found->axes.sure)
        return arena_format(pool, "object space, axes %s", axes_spell(found->axes.axes, spelled));
    if (found->kind == KIND_OBJECT)
        return found->axes.agreement != 0 ? "object space, with axes that this mesh does not settle"
                                          : "object space";
    if (found->green == GREEN_UNDETERMINED)
        return found->mix ? "tangent space, mixed green" : "tangent space, green undetermined";
    return arena_format(pool, "tangent space, %s green%s (confidence %.1f%%)",
                        found->green == GREEN_OPENGL ? "OpenGL" : "DirectX",
                        found->red_flipped ? ", red flipped" : "",
                        floor(found->confidence * 1000) / 10);
}
