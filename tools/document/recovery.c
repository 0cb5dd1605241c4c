#include "document/recovery.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The file holds the input's whole path, the baseline and the version, each ending with a NUL. */
typedef struct keeping {
    const char *input, *file;
} keeping;

static keeping keeping_of(arena *pool, const char *input) {
    /* A shape has no file, and is told by the folder that it is saved in. */
    char *whole = realpath(input, NULL), *here = getcwd(NULL, 0);
    keeping kept = {.input = whole ? arena_string(pool, whole)
                                   : arena_format(pool, "%s/%s", here ? here : "", input)};
    free(whole);
    free(here);
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (const char *at = kept.input; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001b3;
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (!state || *state != '/')
        state = arena_format(pool, "%s/.local/state", home ? home : "");
    kept.file = arena_format(pool, "%s/veneer/%016llx.unsaved", state, (unsigned long long)hash);
    return kept;
}

static void make_folders_of(arena *pool, const char *file) {
    for (const char *slash = strchr(file + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(arena_format(pool, "%.*s", (int)(slash - file), file), 0700);
}

void recovery_forget(const char *input) {
    arena pool = {0};
    unlink(keeping_of(&pool, input).file);
    arena_free(&pool);
}

bool recovery_keep(const document *edited, veneer_error *error) {
    if (!document_is_modified(edited)) {
        recovery_forget(edited->input);
        return true;
    }
    arena pool = {0};
    keeping kept = keeping_of(&pool, edited->input);
    const char *parts[] = {kept.input, edited->baseline, document_text(edited)};
    text all = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        text_add_bytes(&all, parts[i], strlen(parts[i]) + 1);
    make_folders_of(&pool, kept.file);
    bool written = file_write(kept.file, all.bytes, all.size, error);
    text_free(&all);
    arena_free(&pool);
    return written;
}

bool recovery_restore(document *opened, bool *overruled) {
    arena pool = {0};
    keeping kept = keeping_of(&pool, opened->input);
    veneer_error error;
    size_t size = 0, count = 0;
    char *all = file_read(kept.file, 3 * LIMIT_SCENE_BYTES, &size, &error);
    const char *parts[3];
    for (size_t at = 0; all && at < size && count < COUNT_OF(parts); at += strlen(all + at) + 1)
        parts[count++] = all + at;
    bool restored = count == COUNT_OF(parts) && strcmp(parts[0], kept.input) == 0 &&
                    document_add_version(opened, parts[1], parts[2], overruled, &error);
    free(all);
    arena_free(&pool);
    return restored;
}
