#include "base/loose_path.h"

#include "base/file.h"
#include "base/text.h"

#include <dirent.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

/* In one normal form, and if `fold` in one letter case. NULL if it is not UTF-8; else free it. */
static char *canonical(const char *name, bool fold) {
    utf8proc_uint8_t *made = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &made,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | (fold ? UTF8PROC_CASEFOLD : 0));
    return (char *)made;
}

/* The one name in the folder that is spelled like `name`, or NULL. */
static const char *only_match(arena *pool, DIR *folder, const char *name, bool fold) {
    char *wanted = canonical(name, fold);
    const char *found = NULL;
    int matches = 0;
    rewinddir(folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        char *other = wanted ? canonical(entry->d_name, fold) : NULL;
        if ((other ? strcmp(other, wanted) == 0 : fold && text_same_letters(entry->d_name, name)) &&
            matches++ == 0)
            found = arena_string(pool, entry->d_name);
        free(other);
    }
    free(wanted);
    return matches == 1 ? found : NULL;
}

/* Respells the last name of `path`, which does not exist as it is. */
static char *respell(arena *pool, const char *path) {
    const char *name = path_name(path);
    DIR *folder = opendir(path_beside(pool, path, "."));
    if (!folder)
        return NULL;
    const char *found = only_match(pool, folder, name, false);
    if (!found)
        found = only_match(pool, folder, name, true);
    closedir(folder);
    return found ? arena_format(pool, "%.*s%s", (int)(name - path), path, found) : NULL;
}

char *path_find_loosely(arena *pool, const char *file, const char *typed) {
    char *whole = path_beside(pool, file, typed);
    if (access(whole, F_OK) == 0)
        return whole;
    if (strlen(whole) >= PATH_MAX)
        return NULL;
    const char *rest = whole + strlen(whole) - strlen(typed);
    char *path = arena_format(pool, "%.*s", (int)(rest - whole), whole);
    while (path && *rest) {
        bool separated = *rest == '/' || *rest == '\\';
        size_t length = strcspn(rest + separated, "/\\");
        path = arena_format(pool, "%s%s%.*s", path, separated ? "/" : "", (int)length,
                            rest + separated);
        rest += separated + length;
        if (access(path, F_OK) != 0)
            path = respell(pool, path);
    }
    return path;
}

const char *loose_path_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}
