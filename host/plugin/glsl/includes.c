#include "plugin/glsl/includes.h"

#include "base/file.h"
#include "base/limits.h"
#include "plugin/glsl/branches.h"
#include "plugin/glsl/hints.h"

typedef struct includer {
    plugin *opened;
    text *code;
    glsl_branches branches;
    table file_numbers; /* by file_stamp */
    /* The macros of `define(NAME)` hints. Their values follow parameters, so they are undecided. */
    ARRAY(const char *) hinted;
    table hinted_by_name;
} includer;

/* With no byte order mark, and \n for every line ending. */
static char *read_text(const char *path, veneer_error *error) {
    size_t size, kept = 0;
    char *bytes = file_read(path, LIMIT_SHADER_BYTES, &size, error);
    if (bytes && strlen(bytes) != size) {
        fail(error, "%s: holds zero bytes, so it is UTF-16 or no text; save it as UTF-8", path);
        free(bytes);
        return NULL;
    }
    if (!bytes)
        return NULL;
    for (size_t i = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i <= size; i++)
        if (bytes[i] != '\r' || bytes[i + 1] != '\n')
            bytes[kept++] = (char)(bytes[i] == '\r' ? '\n' : bytes[i]);
    return bytes;
}

static void note_hinted_macros(includer *in, token comment) {
    arena *pool = &in->opened->memory;
    if (!memmem(comment.start, comment.length, "define", strlen("define")))
        return;
    const char *words = arena_format(pool, "%.*s", (int)comment.length, comment.start);
    for (; (words = strstr(words, "define")); words++) {
        hint given;
        if (!hint_read(pool, words, &given) || given.count != 1 ||
            !text_is_identifier(given.arguments[0]))
            continue;
        const char *name = given.arguments[0];
        size_t count = in->hinted.count;
        if (table_put(&in->hinted_by_name, name, strlen(name), count) == count)
            *ARRAY_PUSH(in->hinted) = name;
    }
}

/* The path that a directive includes, if that is a file. */
static const char *included_path(const includer *in, const char *from, token directive) {
    token keyword = token_in_directive(directive), quote = token_after(keyword);
    if (!token_is(keyword, "include") || !token_is(quote, "\""))
        return NULL;
    arena *pool = &in->opened->memory;
    const char *name = token_end(quote);
    const char *path =
        path_beside(pool, from, arena_format(pool, "%.*s", (int)strcspn(name, "\"\n"), name));
    *ARRAY_PUSH(in->opened->includes) = path;
    return file_stamp_of(path).inode ? path : NULL;
}

static bool add_file(includer *in, const char *path, bool is_included, veneer_error *error);

static bool add_source(includer *in, const char *path, const char *source, veneer_error *error) {
    const char *copied = source, *counted = source;
    int line = 1;
    text_add(in->code, "#line 1 \"%s\"\n", path);
    for (token at = token_at(source); at.kind; at = token_after(at)) {
        bool is_kept = glsl_branches_are_live(&in->branches);
        if (is_kept && at.kind == TOKEN_COMMENT)
            note_hinted_macros(in, at);
        const char *other = NULL;
        if (at.kind == TOKEN_DIRECTIVE) {
            other = is_kept ? included_path(in, path, at) : NULL;
            is_kept |= glsl_branches_follow(&in->branches, at);
        }
        token_copy(in->code, &copied, at, is_kept && !other);
        if (!other)
            continue;
        for (; counted < copied; counted++)
            line += *counted == '\n';
        text_add(in->code, "\n");
        if (!add_file(in, other, true, error))
            return false;
        text_add(in->code, "#line %d \"%s\"\n", line, path);
        if (in->code->size > LIMIT_SHADER_BYTES)
            return fail(error, "%s:%d: with its includes, the shader is over the limit of %zu MiB",
                        path, line, LIMIT_SHADER_BYTES >> 20);
    }
    text_add(in->code, "\n");
    return true;
}

static void add_directive(includer *in, const char *keyword, const char *operand, bool is_written) {
    const char *directive = arena_format(&in->opened->memory, "#%s %s\n", keyword, operand);
    glsl_branches_follow(&in->branches, token_at(directive));
    text_add(in->code, "%s", is_written ? directive : "");
}

/* Each included file gets an include guard, since a file that was first included in an undecided
 * branch may be needed again after it. */
static bool add_file(includer *in, const char *path, bool is_included, veneer_error *error) {
    file_stamp stamp = file_stamp_of(path);
    size_t count = in->file_numbers.count;
    size_t number = table_put(&in->file_numbers, &stamp, sizeof stamp, count);
    const char *guard = arena_format(&in->opened->memory, "VENEER_INCLUDED_%zu", number);
    if (glsl_macros_is_defined(&in->branches.macros, token_at(guard)) == GLSL_TRUE)
        return true;
    char *source = read_text(path, error);
    if (!source)
        return false;
    add_directive(in, "ifndef", guard, is_included);
    add_directive(in, "define", guard, is_included);
    bool added = add_source(in, path, source, error);
    free(source);
    add_directive(in, "endif", "", is_included);
    /* Whichever way the guard went, the file has now been compiled. */
    add_directive(in, "define", guard, false);
    return added;
}

/* A hint may stand below the #if that tests its macro, so reading repeats until it finds no more.
 */
bool glsl_read_with_includes(plugin *opened, text *code, veneer_error *error) {
    includer in = {.opened = opened, .code = code};
    bool read;
    size_t known;
    do {
        known = in.hinted.count;
        text_free(code);
        opened->includes.count = 0;
        in.branches = (glsl_branches){0};
        for (size_t i = 0; i < known; i++)
            glsl_macros_leave_undecided(&in.branches.macros, in.hinted.items[i]);
        read = add_file(&in, opened->path, false, error);
        glsl_branches_free(&in.branches);
    } while (read && in.hinted.count > known && known < LIMIT_PARAMS);
    table_free(&in.file_numbers);
    table_free(&in.hinted_by_name);
    free((void *)in.hinted.items);
    return read;
}
