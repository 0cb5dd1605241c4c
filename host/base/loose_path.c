#include "base/loose_path.h"

#include "base/file.h"
#include "base/text.h"

#include <dirent.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

/* Respells the last name of `path`, which does not exist as it is. */
static bool respell(char *path) {
    char *name = path + (path_name(path) - path);
    char folder[PATH_MAX], found[NAME_MAX + 1];
    text_format(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    int matches = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (text_same_letters(entry->d_name, name) && matches++ == 0)
            text_format(found, sizeof found, "%s", entry->d_name);
    closedir(listing);
    if (matches == 1)
        memcpy(name, found, strlen(name) + 1);
    return matches == 1;
}

char *path_find_loosely(arena *pool, const char *file, const char *typed) {
    char *path = path_beside(pool, file, typed);
    if (access(path, F_OK) == 0)
        return path;
    char *own = path + strlen(path) - strlen(typed);
    for (char *slash = strchr(own, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    for (char *end = own; *end;) {
        end = strchrnul(end + 1, '/');
        char separator = *end;
        *end = '\0';
        if (access(path, F_OK) != 0 && !respell(path))
            return NULL;
        *end = separator;
    }
    return path;
}
