#include "document/recovery.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A recovery file holds these three strings, each ending with a NUL. */
enum { PART_INPUT, PART_BASELINE, PART_VERSION, PART_COUNT };

static const char *absolute_input(arena *pool, const char *input) {
    /* A shape has no file, so it goes by the folder that it would be saved in. */
    char *whole = realpath(input, NULL), *here = getcwd(NULL, 0);
    const char *path =
        whole ? arena_string(pool, whole) : arena_format(pool, "%s/%s", here ? here : "", input);
    free(whole);
    free(here);
    return path;
}

static const char *state_folder(arena *pool) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    return state && *state == '/' ? arena_format(pool, "%s/veneer", state)
                                  : arena_format(pool, "%s/.local/state/veneer", home ? home : "");
}

/* The names of all folders for one input begin with this. */
static const char *folder_prefix(arena *pool, const char *input) {
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */
    for (const char *at = absolute_input(pool, input); *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001b3;
    return arena_format(pool, "%016llx-", (unsigned long long)hash);
}

static const char *file_in(arena *pool, const char *folder) {
    return arena_format(pool, "%s/unsaved", folder);
}

/* The descriptor that holds the lock, or -1 if a running viewer has it. */
static int lock_folder(const char *folder) {
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return lock;
    close(lock);
    return -1;
}

static bool make_folder(arena *pool, document *edited, veneer_error *error) {
    char *folder =
        arena_format(pool, "%s/%sXXXXXX", state_folder(pool), folder_prefix(pool, edited->input));
    for (const char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(arena_format(pool, "%.*s", (int)(slash - folder), folder), 0700);
    int lock = mkdtemp(folder) ? lock_folder(folder) : -1;
    if (lock < 0)
        return fail_system(error, "%s: cannot write: %s", state_folder(pool), strerror(errno));
    edited->recovery_folder = memory_string(folder);
    edited->recovery_lock = lock;
    return true;
}

void recovery_forget(document *edited) {
    if (!edited->recovery_folder)
        return;
    arena pool = {0};
    unlink(file_in(&pool, edited->recovery_folder));
    rmdir(edited->recovery_folder);
    arena_free(&pool);
    close(edited->recovery_lock);
    free(edited->recovery_folder);
    edited->recovery_folder = NULL;
}

bool recovery_keep(document *edited, veneer_error *error) {
    if (!document_is_modified(edited)) {
        recovery_forget(edited);
        return true;
    }
    arena pool = {0};
    const char *parts[PART_COUNT] = {absolute_input(&pool, edited->input), edited->baseline,
                                     document_text(edited)};
    text all = {0};
    for (size_t i = 0; i < PART_COUNT; i++)
        text_add_bytes(&all, parts[i], strlen(parts[i]) + 1);
    bool written = (edited->recovery_folder || make_folder(&pool, edited, error)) &&
                   file_write(file_in(&pool, edited->recovery_folder), all.bytes, all.size, error);
    text_free(&all);
    arena_free(&pool);
    return written;
}

/* Locks the newest folder for this input that no running viewer holds. NULL if there is none. */
static const char *lock_newest_orphan(arena *pool, const char *input, int *lock) {
    const char *parent = state_folder(pool), *prefix = folder_prefix(pool, input), *newest = NULL;
    uint64_t newest_time = 0;
    DIR *listing = opendir(parent);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (strncmp(entry->d_name, prefix, strlen(prefix)) != 0)
            continue;
        const char *folder = arena_format(pool, "%s/%s", parent, entry->d_name);
        uint64_t time = file_stamp_of(file_in(pool, folder)).modified_ns;
        int held = time > newest_time ? lock_folder(folder) : -1;
        if (held < 0)
            continue;
        if (newest)
            close(*lock);
        *lock = held;
        newest = folder;
        newest_time = time;
    }
    if (listing)
        closedir(listing);
    return newest;
}

bool recovery_restore(document *opened, bool *overruled) {
    arena pool = {0};
    int lock = -1;
    const char *folder = lock_newest_orphan(&pool, opened->input, &lock), *parts[PART_COUNT];
    veneer_error error;
    size_t size = 0, count = 0;
    char *all =
        folder ? file_read(file_in(&pool, folder), PART_COUNT * LIMIT_SCENE_BYTES, &size, &error)
               : NULL;
    for (size_t at = 0; all && at < size && count < PART_COUNT; at += strlen(all + at) + 1)
        parts[count++] = all + at;
    bool restored =
        count == PART_COUNT &&
        strcmp(parts[PART_INPUT], absolute_input(&pool, opened->input)) == 0 &&
        document_add_version(opened, parts[PART_BASELINE], parts[PART_VERSION], overruled, &error);
    if (restored) {
        recovery_forget(opened);
        opened->recovery_folder = memory_string(folder);
        opened->recovery_lock = lock;
    } else if (folder) {
        close(lock);
    }
    free(all);
    arena_free(&pool);
    return restored;
}
