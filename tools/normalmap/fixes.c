#include "normalmap/fixes.h"

#include "base/file.h"
#include "base/text.h"
#include "base/udim.h"

#include <string.h>
#include <unistd.h>

static bool is_taken(arena *pool, const char *output) {
    const char *first_tile = udim_path(pool, output, UDIM_FIRST);
    return access(first_tile ? first_tile : output, F_OK) == 0;
}

/* A name that no file has, beside the map if that folder can be written. `tile` goes before the
 * extension. */
static const char *choose_output(arena *pool, const map_origin *origin, const char *word,
                                 const char *tile) {
    char *stem = path_stem(pool, origin->tiles ? origin->tiles : origin->file);
    char *number = origin->tiles ? strstr(stem, "<UDIM>") : NULL;
    if (number)
        number[-(number > stem)] = '\0';
    /* File names are limited to 255 bytes. */
    if (strlen(stem) > 200)
        stem = arena_string(pool, "map");
    if (origin->image)
        stem = arena_format(pool, "%s_%ld", stem,
                            strtol(origin->image + strcspn(origin->image, "0123456789"), NULL, 10));
    if (access(path_beside(pool, origin->file, "."), W_OK) == 0)
        stem = path_beside(pool, origin->file, stem);
    const char *output =
        arena_format(pool, "%s%s_%s%s.png", *stem == '-' ? "./" : "", stem, word, tile);
    for (int copy = 2; is_taken(pool, output); copy++)
        output =
            arena_format(pool, "%s%s_%s%d%s.png", *stem == '-' ? "./" : "", stem, word, copy, tile);
    return output;
}

static void add_word(text *line, const char *before, const char *word) {
    text_add(line, " %s", before);
    text_add_shell(line, word);
}

static void add_repairs(text *line, const recipe *remedy) {
    static const char *const transfers[] = {"", " --undo-srgb", " --apply-srgb"};
    static const char *const blues[] = {"", " --expand-z", " --rebuild-z"};
    map_encoding encoding = remedy->encoding;
    text_add(line, "%s%s", remedy->flip_vertical ? " --flip-vertical" : "",
             remedy->flip_horizontal ? " --flip-horizontal" : "");
    text_add(line, "%s%s%s%s%s%s", transfers[encoding.transfer],
             encoding.swizzled ? " --unswizzle" : blues[encoding.blue],
             encoding.not_unit ? " --renormalize" : "", remedy->flip_red ? " --flip-red" : "",
             remedy->directx_charts ? " --unify-green" : "", remedy->pad ? " --pad" : "");
    char spelled[7];
    if (!axes_are_identity(remedy->from.axes))
        text_add(line, " --axes %s", axes_spell(remedy->from.axes, spelled));
    if (remedy->from.basis != BASIS_FILE)
        text_add(line, " --from-basis %s", basis_names[remedy->from.basis]);
}

static const char *finish(arena *pool, text *line) {
    const char *command = arena_string(pool, text_string(line) + 1);
    text_free(line);
    return command;
}

const char *fix_by_converting(arena *pool, const recipe *remedy, const map_origin *origin) {
    text line = {0};
    add_word(&line, "veneer map convert ",
             arena_format(pool, "%s%s", *origin->file == '-' ? "./" : "", origin->file));
    if (origin->image)
        add_word(&line, "--image ", origin->image);
    const char *tile = origin->tiles ? arena_format(pool, ".%d", origin->udim) : "";
    add_word(&line, "-o ", choose_output(pool, origin, "fixed", tile));
    text_add(&line, " --from %s --to %s", form_names[remedy->from.form],
             form_names[remedy->to.form]);
    add_repairs(&line, remedy);
    if (recipe_needs_mesh(remedy) && (origin->mesh || !origin->image))
        add_word(&line, "--mesh ", origin->mesh ? origin->mesh : "MODEL");
    if (recipe_needs_mesh(remedy) && origin->material)
        add_word(&line, "--material ", origin->material);
    return finish(pool, &line);
}

const char *fix_by_baking(arena *pool, map_form form, int width, int height,
                          const map_origin *origin) {
    static const char *const kinds[] = {"", " --green directx", " --map object"};
    text line = {0};
    add_word(&line, "veneer bake --low ", origin->mesh ? origin->mesh : origin->file);
    add_word(&line, "--high ", origin->high ? origin->high : "HIGH");
    add_word(&line, "-o ", choose_output(pool, origin, "rebaked", origin->tiles ? ".<UDIM>" : ""));
    text_add(&line, " --size %d", width);
    if (height != width)
        text_add(&line, "x%d", height);
    text_add(&line, "%s%s", kinds[form], origin->uv_set ? " --uv-set 1" : "");
    if (origin->material)
        add_word(&line, "--material ", origin->material);
    return finish(pool, &line);
}
