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

/* A link that leads nowhere counts, so that it is reported and not passed over. */
static bool is_plugin_file(const char *path) {
    const char *name = path_name(path), *extension = strrchr(name, '.');
    struct stat status;
    return name[0] != '.' && extension && strcmp(extension, ".so") == 0 &&
           (stat(path, &status) || !S_ISDIR(status.st_mode));
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const plugin_entry *)a)->name, ((const plugin_entry *)b)->name);
}

plugin_entry *plugin_list(arena *pool, const plugin_folders *folders, size_t *count) {
    ARRAY(plugin_entry) found = {0};
    table seen = {0};
    for (size_t i = 0; i < folders->count; i++) {
        const char *folder = folders->paths[i];
        const char *slash = text_has_suffix(folder, "/") ? "" : "/";
        DIR *listing = opendir(folder);
        if (!listing && errno == ENOTDIR && is_plugin_file(folder)) {
            const char *name = path_stem(pool, folder);
            if (table_put(&seen, name, strlen(name), found.count) == found.count)
                *ARRAY_PUSH(found) = (plugin_entry){name, arena_string(pool, folder)};
        }
        if (!listing)
            continue;
        for (const struct dirent *file = readdir(listing); file; file = readdir(listing)) {
            const char *path = arena_format(pool, "%s%s%s", folder, slash, file->d_name);
            const char *name = path_stem(pool, path);
            if (is_plugin_file(path) &&
                table_put(&seen, name, strlen(name), found.count) == found.count)
                *ARRAY_PUSH(found) = (plugin_entry){name, path};
        }
        closedir(listing);
    }
    plugin_entry *entries = arena_take(pool, found.count + 1, sizeof *entries);
    for (size_t i = 0; i < found.count; i++)
        entries[i] = found.items[i];
    qsort(entries, found.count, sizeof *entries, by_name);
    *count = found.count;
    free(found.items);
    table_free(&seen);
    return entries;
}

static void explain_unknown(arena *pool, const plugin_folders *folders, const char *name,
                            const plugin_entry *entries, size_t count, veneer_error *error) {
    if (strchr(name, '/') || text_has_suffix(name, ".so")) {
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
