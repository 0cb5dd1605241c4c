#include "asset/shader_source.h"

#include "base/limits.h"
#include "host_shaders.h"
#include "plugin/glsl/branches.h"

#include <stdio.h>
#include <string.h>

typedef struct source_file {
    const char *name, *label, *text;
    bool open;
} source_file;

typedef struct read_file {
    const char *path;
    const char *text; /* NULL if there is no such file */
    struct read_file *next;
} read_file;

#define BLANKS " \t\r\f\v"

void source_free(shader_stage *stage) {
    text_free(&stage->code);
    free(stage->lines.items);
    free(stage->included.items);
    free(stage->debug_calls.items);
    arena_free(&stage->memory);
}

/* Sets `*contents`, to NULL if there is no such file. */
static bool read_once(shader_sources *sources, const char *path, const char **contents,
                      veneer_error *error) {
    for (const read_file *known = sources->files; known; known = known->next) {
        if (strcmp(known->path, path) == 0) {
            *contents = known->text;
            return true;
        }
    }
    client_note_file(sources->caller, path);
    *contents = NULL;
    if (file_stamp_of(path).inode) {
        size_t size;
        char *bytes = file_read(path, LIMIT_SHADER_BYTES, &size, error);
        if (!bytes)
            return false;
        *contents = strlen(bytes) == size ? arena_string(sources->memory, bytes) : NULL;
        free(bytes);
        if (!*contents)
            return fail(error, "%s: holds zero bytes, so it is UTF-16 or no text; save it as UTF-8",
                        path);
    }
    read_file *added = arena_take(sources->memory, 1, sizeof *added);
    *added = (read_file){arena_string(sources->memory, path), *contents, sources->files};
    sources->files = added;
    return true;
}

static const char *embedded(const veneer_file *files, const char *name) {
    for (; files && files->name; files++)
        if (strcmp(files->name, name) == 0)
            return files->text;
    return NULL;
}

/* Fills in the file's label and text. The text stays NULL if the file is nowhere. `own` says that
 * it may be one of the plugin's files. */
static bool find(shader_stage *stage, bool own, source_file *file, veneer_error *error) {
    const char *folder = stage->sources->caller->desc.shader_folder;
    own = own && stage->owner;
    for (int attempt = own ? 0 : 1; folder && attempt < 2 && !file->text; attempt++) {
        file->label = arena_format(
            &stage->memory, "%s%s%s%s%s", folder, text_has_suffix(folder, "/") ? "" : "/",
            attempt ? "" : stage->owner->name, attempt ? "" : "/", file->name);
        if (!read_once(stage->sources, file->label, &file->text, error))
            return false;
    }
    if (!file->text) {
        file->label = file->name;
        file->text = own ? embedded(stage->owner->descriptor.files, file->name) : NULL;
    }
    if (!file->text)
        file->text = embedded(host_shaders, file->name);
    return true;
}

static bool not_found(const shader_stage *stage, const char *name, veneer_error *error) {
    ARRAY(const char *) names = {0};
    const veneer_file *own = stage->owner ? stage->owner->descriptor.files : NULL;
    for (; own && own->name; own++)
        *ARRAY_PUSH(names) = own->name;
    for (const veneer_file *file = host_shaders; file->name; file++)
        if (strncmp(file->name, "veneer/", 7) == 0)
            *ARRAY_PUSH(names) = file->name;
    char hint[512];
    text_suggest(hint, name, names.items, names.count);
    free(names.items);
    return fail(error, "no file \"%s\" to include; %s", name, hint);
}

static void add_line(shader_stage *stage, source_line origin, const char *line) {
    origin.offset = stage->code.size;
    *ARRAY_PUSH(stage->lines) = origin;
    text_add_bytes(&stage->code, line, strlen(line));
    text_add_bytes(&stage->code, "\n", 1);
}

static bool expand(shader_stage *stage, const source_file *file, veneer_error *error);

/* Finds the file that follows "#include", beside the including one first. */
static bool resolve(shader_stage *stage, const char *from, const char *operand, source_file *file,
                    veneer_error *error) {
    const char *end = *operand == '"'   ? strchr(operand + 1, '"')
                      : *operand == '<' ? strchr(operand, '>')
                                        : NULL;
    if (!end || end == operand + 1)
        return fail(error, "expected #include \"name\" or #include <veneer/name>");
    const char *name = arena_format(&stage->memory, "%.*s", (int)(end - operand - 1), operand + 1);
    bool own = *operand == '"';
    *file = (source_file){.name = own ? path_beside(&stage->memory, from, name) : name};
    if (!find(stage, own, file, error))
        return false;
    file->name = file->text ? file->name : name;
    return file->text ||
           (find(stage, own, file, error) && (file->text || not_found(stage, name, error)));
}

/* Whether the text so far ends inside a branch of an #if that cannot be compiled. */
static bool ends_in_dead_branch(shader_stage *stage) {
    const char *marked = arena_format(&stage->memory, "%s;", text_string(&stage->code));
    return !text_has_suffix(glsl_without_dead_branches(&stage->memory, marked, NULL), ";");
}

/* Each file is compiled once. A repeated file gets an include guard and is not simply left out,
 * since its first use may have been inside an #if. */
static bool include(shader_stage *stage, const source_file *from, source_line origin,
                    const char *operand, veneer_error *error) {
    source_file file;
    if (!resolve(stage, from->name, operand, &file, error))
        return ends_in_dead_branch(stage) ||
               fail_within(error, "%s:%d", origin.label, origin.number);
    size_t index = 0;
    while (index < stage->included.count && stage->included.items[index].text != file.text)
        index++;
    if (index == stage->included.count)
        *ARRAY_PUSH(stage->included) = file;
    if (stage->included.items[index].open)
        return true;
    add_line(stage, origin, arena_format(&stage->memory, "#ifndef VN_FILE_%zu", index));
    add_line(stage, origin, arena_format(&stage->memory, "#define VN_FILE_%zu", index));
    stage->included.items[index].open = true;
    bool expanded = expand(stage, &file, error);
    stage->included.items[index].open = false;
    add_line(stage, origin, "#endif");
    return expanded;
}

/* Drivers differ on what they allow in comments, and includes inside them must not count. */
static void blank_comments(char *glsl) {
    while ((glsl = strpbrk(glsl, "/\""))) {
        if (*glsl == '"') { /* a file's name */
            glsl += 1 + strcspn(glsl + 1, "\"\n");
            glsl += *glsl == '"';
            continue;
        }
        const char *end = glsl[1] == '/'   ? strchrnul(glsl, '\n')
                          : glsl[1] == '*' ? strstr(glsl + 2, "*/")
                                           : NULL;
        if (!end) {
            glsl++;
            continue;
        }
        for (end += *end == '*' ? 2 : 0; glsl < end; glsl++)
            *glsl = *glsl == '\n' ? '\n' : ' ';
    }
}

/* What follows `word` and blanks at the start of `line`, or NULL. */
static const char *after(const char *line, const char *word) {
    line = line ? line + strspn(line, BLANKS) : "";
    size_t length = strlen(word);
    return strncmp(line, word, length) == 0 ? line + length + strspn(line + length, BLANKS) : NULL;
}

/* Whether the line holds "TYPE NAME(", or begins with "NAME(" after a line with the type. */
static bool defines_step(const char *line, const char *type, const char *name) {
    for (const char *at = strstr(line, type); at; at = strstr(at + 1, type))
        if (after(after(at + strlen(type), name), "("))
            return true;
    const char *arguments = after(after(line, name), "(");
    return after(arguments, "inout") || (strcmp(type, "void") != 0 && after(arguments, "Surface"));
}

/* Only the form with a file's name counts: `#line 12 "glow.glsl"`. */
static void follow_line_directive(shader_stage *stage, const char *operand, source_line *origin) {
    char *end;
    long number = strtol(operand, &end, 10);
    const char *name = after(end, "\""), *closing = name ? strrchr(name, '"') : NULL;
    if (!closing)
        return;
    origin->label = arena_format(&stage->memory, "%.*s", (int)(closing - name), name);
    origin->number = (int)number - 1;
}

/* #extension must come before all code, and so before the prelude. It may stand in an #if, so what
 * is left in its place only complains of one that is required and missing. */
static void hoist_extension(shader_stage *stage, source_line origin, const char *operand) {
    const char *name =
        arena_format(&stage->memory, "%.*s", (int)strcspn(operand, BLANKS ":"), operand);
    if (strstr(operand, "require")) {
        add_line(stage, origin, arena_format(&stage->memory, "#ifndef %s", name));
        add_line(stage, origin,
                 arena_format(&stage->memory, "#error this driver lacks the extension %s", name));
        add_line(stage, origin, "#endif");
    }
    shader_stage old = *stage;
    stage->code = (text){0};
    memset(&stage->lines, 0, sizeof stage->lines);
    char *rest = old.code.bytes;
    for (size_t i = 0; i < old.lines.count; i++) {
        add_line(stage, old.lines.items[i], strsep(&rest, "\n"));
        if (i > 0)
            continue;
        add_line(stage, origin, arena_format(&stage->memory, "#ifdef %s", name));
        add_line(stage, origin, arena_format(&stage->memory, "#extension %s", operand));
        add_line(stage, origin, "#endif");
    }
    text_free(&old.code);
    free(old.lines.items);
}

/* Returns true for a line of a plugin's source that must not be copied as it is. */
static bool handle_plugin_line(shader_stage *stage, source_line *origin, const char *line) {
    const char *directive = after(line, "#");
    if (after(directive, "line"))
        follow_line_directive(stage, after(directive, "line"), origin);
    else if (after(directive, "extension"))
        hoist_extension(stage, *origin, after(directive, "extension"));
    else if (strstr(line, "gl_Position"))
        add_line(stage, *origin,
                 "#error Veneer sets gl_Position after the vertex step: move v.position instead");
    else
        return false;
    return true;
}

/* `surface` is optional. A macro beside its definition, and so under the same #if, tells the host's
 * `main` to call it. */
static void mark_steps(shader_stage *stage, source_line origin, const char *line) {
    bool vertex = defines_step(line, "void", "vertex");
    bool shade = defines_step(line, "vec3", "shade") || defines_step(line, "vec4", "shade");
    stage->defines_vertex |= vertex;
    stage->defines_shade |= shade;
    if (defines_step(line, "void", "surface"))
        add_line(stage, origin, "#define VN_DEFINES_surface");
}

static bool expand(shader_stage *stage, const source_file *file, veneer_error *error) {
    char *rest = arena_string(&stage->memory, file->text);
    rest += strncmp(rest, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    blank_comments(rest);
    source_line origin = {.label = file->label};
    bool is_hosts = strncmp(file->name, "host/", 5) == 0;
    while (rest) {
        char *line = strsep(&rest, "\n");
        line[strcspn(line, "\r")] = '\0';
        origin.number++;
        if (stage->code.size > LIMIT_SHADER_BYTES)
            return fail(error, "%s:%d: with its includes, the shader is over the limit of %zu MiB",
                        origin.label, origin.number, LIMIT_SHADER_BYTES >> 20);
        const char *directive = after(line, "#"), *operand = after(directive, "include");
        if (operand && !include(stage, file, origin, operand, error))
            return false;
        if (operand || (!is_hosts && handle_plugin_line(stage, &origin, line)) ||
            (stage->lines.count && after(directive, "version")))
            continue;
        if (!is_hosts && !directive)
            mark_steps(stage, origin, line);
        if (rest || *line)
            add_line(stage, origin, line);
    }
    return true;
}

bool source_add(shader_stage *stage, const char *label, const char *glsl, veneer_error *error) {
    const source_file file = {
        .name = "", .label = arena_string(&stage->memory, label), .text = glsl};
    return expand(stage, &file, error);
}

bool source_explain(const shader_stage *stage, const char *log_line, text *message) {
    /* Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error ...", others "ERROR: 0:12: ...". */
    const char *at = after(log_line, "ERROR:") ? after(log_line, "ERROR:") : log_line;
    at = after(at, "0:") ? after(at, "0:") : after(at, "0(");
    char *end = NULL;
    size_t number = at ? strtoul(at, &end, 10) : 0;
    const char *words = number ? strchr(end, ':') : NULL;
    if (!words || !stage->lines.count)
        return false;
    number = number < stage->lines.count ? number : stage->lines.count;
    const source_line *origin = &stage->lines.items[number - 1];
    const char *code = after(text_string(&stage->code) + origin->offset, "");
    int length = (int)strcspn(code, "\n");
    while (length && code[length - 1] == ' ')
        length--;
    text_add(message, "%s:%d:%s\n    %.*s", origin->label, origin->number, words + 1,
             length < 160 ? length : 160, code);
    return true;
}
