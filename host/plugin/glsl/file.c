#include "plugin/glsl/file.h"

#include "plugin/glsl/includes.h"

#include <string.h>

enum { DEEPEST_IF = 32 };

const char *glsl_spelling(const glsl_file *file, token word) {
    return arena_format(file->memory, "%.*s", (int)word.length, word.start);
}

bool glsl_fail_at(const glsl_file *file, const char *place, veneer_error *error) {
    const char *path = "";
    long number = 0;
    for (const char *line = file->code.bytes; line && line <= place; number++) {
        char *end;
        const char *marker_end = strchrnul(line, '\n');
        long stated = strncmp(line, "#line ", 6) == 0 ? strtol(line + 6, &end, 10) : 0;
        if (stated && strncmp(end, " \"", 2) == 0 && marker_end > end + 2) {
            path = arena_format(file->memory, "%.*s", (int)(marker_end - end - 3), end + 2);
            number = stated - 2;
        }
        line = *marker_end ? marker_end + 1 : NULL;
    }
    return fail_within(error, "%s:%ld", path, number);
}

bool glsl_expected(const glsl_file *file, const char *wanted, token found, veneer_error *error) {
    if (found.kind == TOKEN_END)
        fail(error, "expected %s, found the end of the file", wanted);
    else
        fail(error, "expected %s, found \"%.*s\"", wanted, (int)found.length, found.start);
    return glsl_fail_at(file, found.start, error);
}

/* ---- Cutting ---- */

/* How many braces are open. Each branch of an #if starts from the same count. */
typedef struct nesting {
    int braces, at_if[DEEPEST_IF], ifs;
} nesting;

static void follow_directive(nesting *open, token directive) {
    token word = token_in_directive(directive);
    if (strncmp(word.start, "if", 2) == 0)
        open->at_if[open->ifs++ % DEEPEST_IF] = open->braces;
    else if (open->ifs && (token_is(word, "else") || token_is(word, "elif")))
        open->braces = open->at_if[(open->ifs - 1) % DEEPEST_IF];
    else if (open->ifs && token_is(word, "endif"))
        open->ifs--;
}

/* Finds the item's `last`: a ";", or the "}" of a function. */
static bool finish_item(const glsl_file *file, glsl_item *item, nesting *open,
                        veneer_error *error) {
    token before = {0}, brace = {0};
    for (token at = item->first; at.kind; at = token_after(at)) {
        if (at.kind == TOKEN_DIRECTIVE)
            follow_directive(open, at);
        if (at.kind == TOKEN_DIRECTIVE || at.kind == TOKEN_COMMENT)
            continue;
        if (token_is(at, "{") && open->braces++ == 0) {
            brace = at;
            item->is_function = token_is(before, ")");
        }
        if (token_is(at, "}") && open->braces-- == 0)
            return fail(error, "this } closes nothing") || glsl_fail_at(file, at.start, error);
        item->last = before = at;
        if (!open->braces && token_is(at, item->is_function ? "}" : ";"))
            return true;
    }
    return !open->braces || fail(error, "this { is never closed") ||
           glsl_fail_at(file, brace.start, error);
}

static bool on_adjacent_lines(token above, token below) {
    const char *newline = strchr(token_end(above), '\n');
    return newline && newline < below.start &&
           !memchr(newline + 1, '\n', (size_t)(below.start - newline - 1));
}

static bool cut_items(glsl_file *file, veneer_error *error) {
    nesting open = {0};
    token comment = {0}, before = {.start = file->code.bytes};
    for (token at = token_after(before); at.kind; at = token_after(before)) {
        if (!on_adjacent_lines(before, at))
            comment = (token){0};
        if (at.kind == TOKEN_COMMENT) {
            comment = comment.kind || at.start[-1] != '\n' ? comment : at;
            before = at;
            continue;
        }
        glsl_item item = {at, at, .comment = comment};
        if (at.kind == TOKEN_DIRECTIVE)
            follow_directive(&open, at);
        else if (!finish_item(file, &item, &open, error))
            return false;
        *ARRAY_PUSH(file->items) = item;
        before = item.last;
        comment = (token){0};
    }
    return true;
}

bool glsl_file_read(glsl_file *file, plugin *opened, veneer_error *error) {
    *file = (glsl_file){.memory = &opened->memory};
    if (!glsl_read_with_includes(opened, &file->code, error))
        return false;
    file->definitions = glsl_definitions_find(file->code.bytes);
    return cut_items(file, error);
}

glsl_file glsl_file_of_source(plugin *opened, const char *part, const char *source) {
    glsl_file file = {.memory = &opened->memory};
    text_add(&file.code, "#line 1 \"%s (%s)\"\n%s", opened->path, part, source);
    file.definitions = glsl_definitions_find(file.code.bytes);
    return file;
}

void glsl_file_free(glsl_file *file) {
    text_free(&file->code);
    free(file->items.items);
    glsl_definitions_free(&file->definitions);
}

/* ---- Names ---- */

token glsl_next_declared(const glsl_item *item, token last) {
    if (item->first.kind == TOKEN_DIRECTIVE) {
        token word = token_in_directive(item->first);
        bool defines = last.start == item->first.start && token_is(word, "define");
        return defines ? token_after(word) : (token){0};
    }
    int depth = 0;
    bool in_value = false;
    for (token at = token_next_code(last); at.kind && at.start < item->last.start;
         at = token_next_code(at)) {
        char mark = (char)(at.kind == TOKEN_MARK ? *at.start : ' ');
        depth += (strchr("([{", mark) != NULL) - (strchr(")]}", mark) != NULL);
        if (depth)
            continue;
        in_value = mark == '=' || (in_value && mark != ',');
        token next = token_next_code(at);
        /* In `float[3] weights`, the word before the bracket is the type. */
        token past = next;
        while (token_is(next, "[") && past.kind && !token_is(past, "]"))
            past = token_next_code(past);
        bool is_type = token_is(next, "[") && token_next_code(past).kind == TOKEN_WORD;
        if (at.kind == TOKEN_WORD && !in_value && !is_type && next.kind == TOKEN_MARK)
            return at;
    }
    return (token){0};
}

const glsl_item *glsl_find(const glsl_file *file, token name, token *declared) {
    for (size_t i = 0; i < file->items.count; i++) {
        const glsl_item *item = &file->items.items[i];
        for (*declared = glsl_next_declared(item, item->first); declared->kind;
             *declared = glsl_next_declared(item, *declared))
            if (token_same(*declared, name))
                return item;
    }
    return NULL;
}
