#include "plugin/plugin.h"

#include "base/file.h"
#include "base/table.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static const char *user_folder(arena *pool) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/')
        return arena_format(pool, "%s/veneer/plugins", data);
    if (home && home[0] == '/')
        return arena_format(pool, "%s/.local/share/veneer/plugins", home);
    return NULL;
}

plugin_folders plugin_folders_make(arena *pool, const char *const *first, size_t first_count) {
    const char *variable = getenv("VENEER_PLUGIN_PATH");
    char *entries = arena_string(pool, variable ? variable : "");
    plugin_folders made = {
        .paths = arena_take(pool, first_count + strlen(entries) + 2, sizeof(char *)),
    };
    for (size_t i = 0; i < first_count; i++)
        if (first[i][0])
            made.paths[made.count++] = arena_string(pool, first[i]);
    for (const char *entry = strsep(&entries, ":"); entry; entry = strsep(&entries, ":")) {
        if (entry[0] == '/')
            made.paths[made.count++] = entry;
        else if (entry[0])
            made.ignored = entry;
    }
    const char *users = user_folder(pool);
    if (users)
        made.paths[made.count++] = users;
    made.paths[made.count++] = path_installed(pool, "lib/veneer/plugins");
    return made;
}

const char *const plugin_extensions[] = {".so", ".glsl", NULL};

static bool has_extension(const char *path, const char *wanted) {
    const char *extension = strrchr(path, '.');
    return extension && strcmp(extension, wanted) == 0;
}

bool plugin_has_extension(const char *path) {
    for (const char *const *each = plugin_extensions; *each; each++)
        if (has_extension(path, *each))
            return true;
    return false;
}

typedef struct listing {
    ARRAY(plugin_entry) found;
    table seen;
    arena *pool;
} listing;

/* A link that leads nowhere counts, so that it is reported and not passed over. */
static void add_file(listing *all, const char *path) {
    const char *name = path_stem(all->pool, path);
    if (path_name(path)[0] != '.' && !path_is_folder(path) &&
        table_put(&all->seen, name, strlen(name), all->found.count) == all->found.count)
        *ARRAY_PUSH(all->found) = (plugin_entry){name, path};
}

static void add_folder(listing *all, const char *folder) {
    const char *slash = text_has_suffix(folder, "/") ? "" : "/";
    DIR *files = opendir(folder);
    if (!files && errno == ENOTDIR && plugin_has_extension(folder))
        add_file(all, arena_string(all->pool, folder));
    if (!files)
        return;
    for (const char *const *extension = plugin_extensions; *extension; extension++) {
        for (const struct dirent *file = readdir(files); file; file = readdir(files))
            if (has_extension(file->d_name, *extension))
                add_file(all, arena_format(all->pool, "%s%s%s", folder, slash, file->d_name));
        rewinddir(files);
    }
    closedir(files);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const plugin_entry *)a)->name, ((const plugin_entry *)b)->name);
}

plugin_entry *plugin_list(arena *pool, const plugin_folders *folders, size_t *count) {
    listing all = {.pool = pool};
    for (size_t i = 0; i < folders->count; i++)
        add_folder(&all, folders->paths[i]);
    *count = all.found.count;
    plugin_entry *entries = arena_take(pool, *count + 1, sizeof *entries);
    for (size_t i = 0; i < *count; i++)
        entries[i] = all.found.items[i];
    qsort(entries, *count, sizeof *entries, by_name);
    free(all.found.items);
    table_free(&all.seen);
    return entries;
}

static void explain_unknown(arena *pool, const plugin_folders *folders, const char *name,
                            const plugin_entry *entries, size_t count, veneer_error *error) {
    if (strchr(name, '/') || plugin_has_extension(name)) {
        fail(error,
             "unknown plugin \"%s\": a plugin is named by its file's stem, \"%s\", never by a "
             "path; give its folder with --plugins",
             name, path_stem(pool, name));
        return;
    }
    const char **names = arena_take(pool, count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = entries[i].name;
    char hint[512] = "there are none";
    if (count)
        text_suggest(hint, name, names, count);
    text searched = {0};
    for (size_t i = 0; i < folders->count; i++)
        text_add(&searched, "%s%s", i ? ", " : "", folders->paths[i]);
    if (folders->ignored)
        text_add(&searched, "; not in \"%s\", as VENEER_PLUGIN_PATH takes only absolute folders",
                 folders->ignored);
    fail(error, "unknown plugin \"%s\"; %s (looked in %s)", name, hint, text_string(&searched));
    text_free(&searched);
}

const char *plugin_find(arena *pool, const plugin_folders *folders, const char *name,
                        veneer_error *error) {
    /* The name is only ever compared with those listed, so it cannot lead out of the folders. */
    arena scratch = {0};
    size_t count;
    const plugin_entry *entries = plugin_list(&scratch, folders, &count);
    const plugin_entry *match = NULL, *rival = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!text_same_letters(entries[i].name, name))
            continue;
        bool exact = strcmp(entries[i].name, name) == 0;
        rival = exact ? NULL : match;
        match = &entries[i];
        if (exact)
            break;
    }
    if (rival)
        fail(error, "plugin \"%s\" could be \"%s\" or \"%s\"; write it in the same letter case",
             name, rival->name, match->name);
    else if (!match)
        explain_unknown(&scratch, folders, name, entries, count, error);
    const char *path = match && !rival ? arena_string(pool, match->path) : NULL;
    arena_free(&scratch);
    return path;
}
