#include "shader/source.h"

#include "base/limits.h"
#include "host_shaders.h"

#include <stdio.h>
#include <string.h>

/* Where a line of the whole text came from. #line cannot say, since Mesa drops its source number.
 */
typedef struct source_line {
    const char *label;
    int number;
    size_t offset; /* in the whole text */
} source_line;

typedef struct source_file {
    const char *name, *label, *text;
    bool open;
} source_file;

#define BLANKS " \t\r\f\v"

void source_files_free(source_files *files) {
    for (size_t i = 0; i < files->texts.count; i++)
        free(files->texts.items[i]);
    free(files->texts.items);
    table_free(&files->by_path);
}

void source_free(source *stage) {
    text_free(&stage->code);
    free(stage->lines.items);
    free(stage->included.items);
    arena_free(&stage->memory);
}

/* Sets `*contents`, to NULL if there is no such file. */
static bool read_once(source_files *files, const char *path, const char **contents,
                      veneer_error *error) {
    const size_t *known = table_find(&files->by_path, path, strlen(path));
    if (known) {
        *contents = files->texts.items[*known];
        return true;
    }
    client_note_file(files->caller, path);
    char *read = NULL;
    if (file_stamp_of(path).inode) {
        size_t size;
        read = file_read(path, LIMIT_SHADER_BYTES, &size, error);
        if (!read)
            return false;
        if (strlen(read) != size) {
            free(read);
            return fail(error, "%s: holds zero bytes, so it is UTF-16 or no text; save it as UTF-8",
                        path);
        }
    }
    table_put(&files->by_path, path, strlen(path), files->texts.count);
    *contents = *ARRAY_PUSH(files->texts) = read;
    return true;
}

static const char *embedded(const veneer_file *files, const char *name) {
    for (; files && files->name; files++)
        if (strcmp(files->name, name) == 0)
            return files->text;
    return NULL;
}

/* Fills in the file's label and text; the text stays NULL if it is nowhere. */
static bool find(source *stage, bool own, source_file *file, veneer_error *error) {
    const char *folder = stage->files->caller->desc.shader_folder;
    own = own && stage->owner;
    for (int attempt = own ? 0 : 1; folder && attempt < 2 && !file->text; attempt++) {
        file->label = arena_format(
            &stage->memory, "%s%s%s%s%s", folder, text_has_suffix(folder, "/") ? "" : "/",
            attempt ? "" : stage->owner->name, attempt ? "" : "/", file->name);
        if (!read_once(stage->files, file->label, &file->text, error))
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

static bool not_found(const source *stage, const char *name, veneer_error *error) {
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

static void add_line(source *stage, source_line origin, const char *line) {
    origin.offset = stage->code.size;
    *ARRAY_PUSH(stage->lines) = origin;
    text_add_bytes(&stage->code, line, strlen(line));
    text_add_bytes(&stage->code, "\n", 1);
}

static bool expand(source *stage, const source_file *file, veneer_error *error);

/* Finds the file that follows "#include", beside the including one first. */
static bool resolve(source *stage, const char *from, const char *operand, source_file *file,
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

/* A guard, rather than leaving a repeat out, keeps "read once" true inside #if. */
static bool include(source *stage, const source_file *from, source_line origin, const char *operand,
                    veneer_error *error) {
    source_file file;
    if (!resolve(stage, from->name, operand, &file, error))
        return fail_within(error, "%s:%d", origin.label, origin.number);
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
static void follow_line_directive(source *stage, const char *operand, source_line *origin) {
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
static void hoist_extension(source *stage, source_line origin, const char *operand) {
    const char *name =
        arena_format(&stage->memory, "%.*s", (int)strcspn(operand, BLANKS ":"), operand);
    if (strstr(operand, "require")) {
        add_line(stage, origin, arena_format(&stage->memory, "#ifndef %s", name));
        add_line(stage, origin,
                 arena_format(&stage->memory, "#error this driver lacks the extension %s", name));
        add_line(stage, origin, "#endif");
    }
    source old = *stage;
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

/* Whether it has dealt with a line of a plugin's. */
static bool take_own_line(source *stage, source_line *origin, const char *line) {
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

static bool expand(source *stage, const source_file *file, veneer_error *error) {
    static const char *const steps[][2] = {
        {"void", "vertex"}, {"void", "surface"}, {"vec3", "shade"}, {"vec4", "shade"}};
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
        if (operand || (!is_hosts && take_own_line(stage, &origin, line)) ||
            (stage->lines.count && after(directive, "version")))
            continue;
        for (size_t i = 0; !is_hosts && !directive && i < COUNT_OF(steps); i++)
            if (defines_step(line, steps[i][0], steps[i][1]))
                add_line(stage, origin,
                         arena_format(&stage->memory, "#define VN_DEFINES_%s", steps[i][1]));
        if (rest || *line)
            add_line(stage, origin, line);
    }
    return true;
}

bool source_add(source *stage, const char *label, const char *glsl, veneer_error *error) {
    const source_file file = {
        .name = "", .label = arena_string(&stage->memory, label), .text = glsl};
    return expand(stage, &file, error);
}

bool source_explain(const source *stage, const char *log_line, text *message) {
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
