#include "plugin/glsl/material.h"

#include "base/limits.h"
#include "plugin/glsl/hints.h"
#include "plugin/glsl/stages.h"
#include "plugin/glsl/uniforms.h"
#include "plugin/vet.h"

#include <math.h>
#include <string.h>

/* What the `#pragma veneer` lines have said so far. */
typedef struct pragmas {
    const glsl_file *file;
    veneer_plugin *descriptor;
    veneer_pass *passes;
    glsl_steps steps[LIMIT_PASSES];
    uint32_t pass_count;
    const char **for_every_pass; /* the `kept_pragmas` that each pass starts with */
    size_t item;                 /* of the file: the line that is being read */
    bool pass_is_open;           /* a hint has been given for the last pass */
} pragmas;

static bool defines_function(const glsl_file *file, const char *name) {
    token declared;
    return glsl_find(file, token_at(name), &declared) && token_is(token_next_code(declared), "(");
}

static void add_pass(pragmas *said) {
    for (glsl_step step = 0; step < STEP_COUNT; step++)
        if (defines_function(said->file, glsl_step_names[step]))
            said->steps[said->pass_count].function[step] = glsl_step_names[step];
    size_t count = said->file->items.count;
    const char **kept = arena_take(said->file->memory, count, sizeof *kept);
    for (size_t i = 0; said->for_every_pass && i < count; i++)
        kept[i] = said->for_every_pass[i];
    said->steps[said->pass_count++].kept_pragmas = kept;
}

static bool read_pass(pragmas *said, const hint *given, veneer_error *error) {
    if (said->pass_is_open && said->pass_count == LIMIT_PASSES)
        return fail(error, "the passes are over the limit of %d", LIMIT_PASSES);
    if (said->pass_is_open)
        add_pass(said);
    said->passes[said->pass_count - 1].name = given->count ? given->arguments[0] : NULL;
    return hint_takes(given, 0, 1, "pass(outline)", error);
}

static bool read_step(pragmas *said, const hint *given, glsl_step step, veneer_error *error) {
    if (!hint_takes(given, 1, 1, "shade(my_function) or vertex(none)", error))
        return false;
    const char *name = given->arguments[0];
    bool none = step != STEP_SHADE && strcmp(name, "none") == 0;
    said->steps[said->pass_count - 1].function[step] = none ? NULL : name;
    return none || defines_function(said->file, name) ||
           fail(error, "%s: the file defines no function \"%s\"", given->name, name);
}

static bool read_one_of(const hint *given, const char *const *names, uint32_t *index,
                        veneer_error *error) {
    char example[64];
    text_format(example, sizeof example, "%s(%s)", given->name, names[1]);
    return hint_takes(given, 1, 1, example, error) && hint_choice(given, 0, names, index, error);
}

static bool read_repeat(const hint *given, veneer_pass *pass, veneer_error *error) {
    float count;
    if (!hint_takes(given, 1, 1, "repeat(16), or repeat(shells) with a uniform's name", error))
        return false;
    if (text_is_identifier(given->arguments[0])) {
        pass->repeat_param = given->arguments[0];
        return true;
    }
    if (!hint_number(given, 0, &count, error))
        return false;
    pass->repeat = (uint32_t)fminf(fmaxf(count, 0), 1e9f);
    return (count >= 1 && count == floorf(count)) ||
           fail(error, "repeat: expected a whole number from 1, found %g", count);
}

static bool read_displacement(const hint *given, veneer_plugin *descriptor, veneer_error *error) {
    if (!hint_takes(given, 1, 1, "displacement(0.5), or displacement(height)", error))
        return false;
    if (text_is_identifier(given->arguments[0])) {
        descriptor->displacement_param = given->arguments[0];
        return true;
    }
    bool read = hint_number(given, 0, &descriptor->displacement, error);
    descriptor->displacement =
        descriptor->displacement != 0 ? descriptor->displacement : VENEER_NO_DISPLACEMENT;
    return read;
}

static bool read_needs(const hint *given, veneer_plugin *descriptor, veneer_error *error) {
    char *end = NULL;
    if (given->count == 1 && strncmp(given->arguments[0], "1.", 2) == 0)
        descriptor->needs_minor = (uint32_t)strtoul(given->arguments[0] + 2, &end, 10);
    return ((end && !*end) || fail(error, "expected a hint such as needs(1.1)")) &&
           vet_version(descriptor, error);
}

/* Leaves a hint in the source of the last pass, where asset/shader_traits.c finds it. A hint that
 * comes before every pass is for all of them. */
static bool keep_hint(pragmas *said, const char *words) {
    const char **line = &said->steps[said->pass_count - 1].kept_pragmas[said->item];
    *line = arena_format(said->file->memory, "%s %s", *line ? *line : "#pragma veneer", words);
    if (!said->for_every_pass)
        said->for_every_pass =
            arena_take(said->file->memory, said->file->items.count, sizeof *line);
    if (!said->pass_is_open)
        said->for_every_pass[said->item] = *line;
    return true;
}

static bool read_casts_shadow(pragmas *said, const hint *given, veneer_error *error) {
    static const char *const choices[] = {"on", "off", NULL};
    uint32_t is_off;
    return read_one_of(given, choices, &is_off, error) &&
           keep_hint(said, is_off ? "casts_shadow(off)" : "casts_shadow(on)");
}

/* The hints of the whole material, then those of a pass, and last those that may be either. */
static const char *const hint_names[] = {
    "double_sided", "alpha_mode",     "alpha_cutoff", "displacement", "needs",
    "pass",         "vertex",         "surface",      "shade",        "cull",
    "blend",        "depth_test",     "depth_write",  "depth_offset", "repeat",
    "reads_scene",  "moves_position", "casts_shadow", "tessellate"};
enum {
    DOUBLE_SIDED,
    ALPHA_MODE,
    ALPHA_CUTOFF,
    DISPLACEMENT,
    NEEDS,
    PASS,
    VERTEX,
    SURFACE,
    SHADE,
    CULL,
    BLEND,
    DEPTH_TEST,
    DEPTH_WRITE,
    DEPTH_OFFSET,
    REPEAT,
    READS_SCENE,
    MOVES_POSITION,
    CASTS_SHADOW,
    TESSELLATE
};

static bool apply_hint(pragmas *said, size_t which, const hint *given, veneer_error *error) {
    veneer_plugin *descriptor = said->descriptor;
    veneer_pass *pass = &said->passes[said->pass_count - 1];
    char nearest[512];
    switch (which) {
    case DOUBLE_SIDED:
        descriptor->double_sided = true;
        return hint_takes(given, 0, 0, "double_sided, with no parentheses", error);
    case ALPHA_MODE:
        return read_one_of(given, plugin_alpha_mode_names, &descriptor->alpha_mode, error);
    case ALPHA_CUTOFF:
        descriptor->alpha_mode =
            descriptor->alpha_mode ? descriptor->alpha_mode : VENEER_ALPHA_MASK;
        return hint_takes(given, 1, 1, "alpha_cutoff(0.3)", error) &&
               hint_number(given, 0, &descriptor->alpha_cutoff, error);
    case DISPLACEMENT:
        return read_displacement(given, descriptor, error);
    case NEEDS:
        return read_needs(given, descriptor, error);
    case PASS:
        return read_pass(said, given, error);
    case VERTEX:
    case SURFACE:
    case SHADE:
        return read_step(said, given, (glsl_step)(which - VERTEX), error);
    case CULL:
        return read_one_of(given, plugin_cull_names, &pass->cull, error);
    case BLEND:
        return read_one_of(given, plugin_blend_names, &pass->blend, error);
    case DEPTH_TEST:
        return read_one_of(given, plugin_depth_test_names, &pass->depth_test, error);
    case DEPTH_WRITE:
        return read_one_of(given, plugin_depth_write_names, &pass->depth_write, error);
    case DEPTH_OFFSET:
        return hint_takes(given, 1, 2, "depth_offset(2), or (2, 1) with a slope", error) &&
               hint_number(given, 0, &pass->depth_offset, error) &&
               (given->count == 1 || hint_number(given, 1, &pass->depth_offset_slope, error));
    case REPEAT:
        return read_repeat(given, pass, error);
    case READS_SCENE:
        pass->reads = VENEER_READS_COLOR | VENEER_READS_DEPTH;
        return hint_takes(given, 0, 0, "reads_scene, with no parentheses", error);
    case MOVES_POSITION:
        return hint_takes(given, 0, 0, "moves_position, with no parentheses", error) &&
               keep_hint(said, given->name);
    case TESSELLATE:
        return hint_takes(given, 0, 0, "tessellate, with no parentheses", error) &&
               keep_hint(said, given->name);
    case CASTS_SHADOW:
        return read_casts_shadow(said, given, error);
    default:
        if (strcmp(given->name, "buffer") == 0)
            return fail(error, "buffer() must begin a `#pragma veneer` line of its own");
        return fail(error, "unknown hint \"%s\"; %s", given->name,
                    text_suggest(nearest, given->name, hint_names, COUNT_OF(hint_names)));
    }
}

static bool read_pragma(pragmas *said, const char *words, bool only_needs, veneer_error *error) {
    while (token_at(words).kind && token_at(words).kind != TOKEN_COMMENT) {
        hint given;
        const char *rest = hint_read(said->file->memory, words, &given);
        if (!rest)
            return fail(error, "expected a hint such as blend(add), found \"%s\"", words);
        size_t which = 0;
        while (which < COUNT_OF(hint_names) && strcmp(hint_names[which], given.name) != 0)
            which++;
        words = rest;
        if (only_needs != (which == NEEDS))
            continue;
        if (!apply_hint(said, which, &given, error) || !vet_state(said->descriptor, error))
            return false;
        said->pass_is_open |= which >= PASS && which < MOVES_POSITION;
    }
    return vet_pass(said->descriptor, &said->passes[said->pass_count - 1], error);
}

/* With `only_needs`, for a first look: the rest of a newer file may make no sense to this host. */
static bool read_pragmas(pragmas *said, bool only_needs, veneer_error *error) {
    const glsl_file *file = said->file;
    for (size_t i = 0; i < file->items.count; i++) {
        token line = file->items.items[i].first;
        const char *words = hints_of_pragma(file->memory, line);
        said->item = i;
        /* Buffers are read later, as a library's are: see declarations.h. */
        if (words && !token_is(token_at(words), "buffer") &&
            !read_pragma(said, words, only_needs, error))
            return glsl_fail_at(file, line.start, error);
    }
    return true;
}

static bool check_steps(const pragmas *said, const char *path, veneer_error *error) {
    token declared;
    if (glsl_find(said->file, token_at("main"), &declared))
        return fail(error, "Veneer has its own main(); define `vec3 shade(Surface s)` instead") ||
               glsl_fail_at(said->file, declared.start, error);
    for (uint32_t i = 0; i < said->pass_count; i++)
        if (!said->steps[i].function[STEP_SHADE] && !defines_function(said->file, "effect"))
            return fail(error,
                        "%s: does not define `vec3 shade(Surface s)`. A file that is only for "
                        "including belongs in a subfolder",
                        path);
    return true;
}

static bool describe(const glsl_file *file, const char *path, veneer_plugin *descriptor,
                     veneer_error *error) {
    const char *header_end = file->code.bytes;
    token opening = token_after(token_at(file->code.bytes));
    if (opening.kind == TOKEN_COMMENT)
        descriptor->description = glsl_comment_text(file, opening, &header_end);
    pragmas said = {file, descriptor,
                    .passes = arena_take(file->memory, LIMIT_PASSES, sizeof(veneer_pass))};
    add_pass(&said);
    if (!read_pragmas(&said, true, error) ||
        !glsl_read_params(file, header_end, descriptor, error) ||
        !read_pragmas(&said, false, error) || !check_steps(&said, path, error))
        return false;
    glsl_cut_stages(file, said.steps, said.passes, said.pass_count);
    descriptor->passes = said.passes;
    descriptor->pass_count = said.pass_count;
    descriptor->pass_size = sizeof(veneer_pass);
    return true;
}

bool glsl_read_material(plugin *opened, veneer_plugin *descriptor, veneer_error *error) {
    *descriptor = (veneer_plugin){VENEER_PLUGIN_HEADER};
    glsl_file file;
    bool read =
        glsl_file_read(&file, opened, error) && describe(&file, opened->path, descriptor, error);
    glsl_file_free(&file);
    return read;
}
