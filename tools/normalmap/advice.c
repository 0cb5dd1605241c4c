#include "normalmap/advice.h"

#include "base/file.h"
#include "base/text.h"

#include <assert.h>
#include <string.h>
#include <unistd.h>

static void add_problem(advice *given, const char *code, const char *message) {
    assert(given->problem_count < MOST_PROBLEMS);
    given->problems[given->problem_count++] = (map_problem){code, message};
}

static void advise_on_encoding(arena *pool, const diagnosis *found, advice *given) {
    map_encoding encoding = given->remedy.encoding = found->encoding;
    if (encoding.transfer == TRANSFER_SRGB)
        add_problem(given, "srgb", "saved through sRGB: zero is stored near 188, not 128");
    if (encoding.transfer == TRANSFER_DARKENED)
        add_problem(given, "darkened",
                    "loaded as a colour and saved as data: zero is stored near 55, not 128");
    if (encoding.blue == BLUE_ABSENT)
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

static void advise_on_tangent(arena *pool, const diagnosis *found, advice *given) {
    recipe *remedy = &given->remedy;
    /* Green that cannot be told is left as it is. */
    bool directx = found->green == GREEN_UNDETERMINED ? remedy->to.form == FORM_DIRECTX
                                                      : found->green == GREEN_DIRECTX;
    remedy->from.form = directx ? FORM_DIRECTX : FORM_OPENGL;
    if (remedy->to.form == FORM_OBJECT)
        add_problem(given, "tangent_space",
                    "a tangent-space map where an object-space one is expected");
    else if (remedy->from.form != remedy->to.form)
        add_problem(given, directx ? "directx_green" : "opengl_green",
                    directx ? "green points down (DirectX) where up (OpenGL) is expected"
                            : "green points up (OpenGL) where down (DirectX) is expected");
    const seam_fit *seams = &found->seams;
    remedy->from.basis = seams->basis;
    if (seams->basis != BASIS_FILE)
        add_problem(given, "tangent_basis",
                    arena_format(pool,
                                 "baked for the tangent basis %s: seams differ by %.2f degrees "
                                 "with it, and by %.2f as drawn",
                                 basis_names[seams->basis], seams->degrees[seams->basis],
                                 seams->degrees[BASIS_FILE]));
}

/* Beside the file if its folder can be written, and never over anything. */
static const char *choose_output(arena *pool, const map_origin *origin) {
    char *stem = path_stem(pool, origin->file);
    if (strlen(stem) > 200)
        stem = arena_string(pool, "map");
    if (origin->image)
        stem = arena_format(pool, "%s_%ld", stem,
                            strtol(origin->image + strcspn(origin->image, "0123456789"), NULL, 10));
    if (access(path_beside(pool, origin->file, "."), W_OK) == 0)
        stem = path_beside(pool, origin->file, stem);
    const char *output = arena_format(pool, "%s_fixed.png", stem);
    for (int number = 2; access(output, F_OK) == 0; number++)
        output = arena_format(pool, "%s_fixed%d.png", stem, number);
    return output;
}

static void add_word(text *line, const char *before, const char *word) {
    text_add(line, " %s", before);
    text_add_shell(line, word);
}

static void add_repairs(text *line, const recipe *remedy) {
    static const char *const transfers[] = {"", " --undo-srgb", " --apply-srgb"};
    static const char *const blues[] = {"", " --expand-z", " --rebuild-z"};
    text_add(line, "%s%s%s", transfers[remedy->encoding.transfer], blues[remedy->encoding.blue],
             remedy->encoding.not_unit ? " --renormalize" : "");
    char spelled[7];
    if (!axes_are_identity(remedy->from.axes))
        text_add(line, " --axes %s", axes_spell(remedy->from.axes, spelled));
    if (remedy->from.basis != BASIS_FILE)
        text_add(line, " --from-basis %s", basis_names[remedy->from.basis]);
}

static const char *write_command(arena *pool, const recipe *remedy, const map_origin *given) {
    map_origin origin = *given;
    if (origin.file[0] == '-')
        origin.file = arena_format(pool, "./%s", origin.file);
    text line = {0};
    add_word(&line, "veneer map convert ", origin.file);
    if (origin.image)
        add_word(&line, "--image ", origin.image);
    add_word(&line, "-o ", choose_output(pool, &origin));
    text_add(&line, " --from %s --to %s", form_names[remedy->from.form],
             form_names[remedy->to.form]);
    add_repairs(&line, remedy);
    if (recipe_needs_mesh(remedy) && (origin.mesh || !origin.image))
        add_word(&line, "--mesh ", origin.mesh ? origin.mesh : "MODEL");
    if (recipe_needs_mesh(remedy) && origin.material)
        add_word(&line, "--material ", origin.material);
    const char *command = arena_string(pool, text_string(&line) + 1);
    text_free(&line);
    return command;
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
    if (recipe_needs_mesh(&given.remedy) && !origin->mesh && !origin->image)
        given.problems[0].message = arena_format(pool, "%s; in the fix, MODEL stands for its mesh",
                                                 given.problems[0].message);
    if (given.problem_count)
        given.command = write_command(pool, &given.remedy, origin);
    return given;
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
        return "tangent space, green undetermined";
    return arena_format(pool, "tangent space, %s green (confidence %.1f%%)",
                        found->green == GREEN_OPENGL ? "OpenGL" : "DirectX",
                        floor(found->confidence * 1000) / 10);
}
