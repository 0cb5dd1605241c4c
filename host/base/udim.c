#include "base/udim.h"

#include "base/file.h"

#include <dirent.h>
#include <string.h>

#define TOKEN "<UDIM>"
#define DIGITS "0123456789"

static const char *token_in(const char *path) {
    const char *token = strstr(path_name(path), TOKEN);
    return token ? token : strstr(path_name(path), "<udim>");
}

static bool is_tile(long number) {
    return number >= UDIM_FIRST && number < UDIM_FIRST + UDIM_COUNT;
}

/* The last tile number that stands between separators, or NULL. */
static const char *number_in(const char *path) {
    const char *name = path_name(path), *found = NULL;
    for (const char *at = name; *at; at++)
        if ((at == name || strchr("._-", at[-1])) && strspn(at, DIGITS) == 4 && at[4] &&
            strchr("._-", at[4]) && is_tile(strtol(at, NULL, 10)))
            found = at;
    return found;
}

const char *udim_path(arena *pool, const char *pattern, int number) {
    const char *token = token_in(pattern);
    return token ? arena_format(pool, "%.*s%d%s", (int)(token - pattern), pattern, number,
                                token + strlen(TOKEN))
                 : NULL;
}

/* Marks the tiles that exist. Returns whether a file also matches the pattern with a number outside
 * 1001 to 1100. */
static bool scan_folder(arena *pool, const char *pattern, bool present[UDIM_COUNT]) {
    const char *name = path_name(pattern), *token = token_in(pattern);
    size_t before = (size_t)(token - name);
    bool strays = false;
    DIR *folder = opendir(path_beside(pool, pattern, "."));
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *other = entry->d_name;
        if (strncmp(other, name, before) != 0 || strspn(other + before, DIGITS) != 4 ||
            strcmp(other + before + 4, token + strlen(TOKEN)) != 0)
            continue;
        long number = strtol(other + before, NULL, 10);
        if (is_tile(number))
            present[number - UDIM_FIRST] = true;
        else
            strays = true;
    }
    closedir(folder);
    return strays;
}

udim_set udim_find(arena *pool, const char *path) {
    const char *number = token_in(path) ? NULL : number_in(path);
    if (!number && !token_in(path))
        return (udim_set){0};
    udim_set set = {
        .pattern =
            number ? arena_format(pool, "%.*s" TOKEN "%s", (int)(number - path), path, number + 4)
                   : path,
        .tiles = arena_take(pool, UDIM_COUNT, sizeof(udim_tile)),
    };
    bool present[UDIM_COUNT] = {0}, strays = scan_folder(pool, set.pattern, present);
    for (int i = 0; i < UDIM_COUNT; i++)
        if (present[i])
            set.tiles[set.count++] =
                (udim_tile){UDIM_FIRST + i, udim_path(pool, set.pattern, UDIM_FIRST + i)};
    return number && (strays || set.count < 2) ? (udim_set){0} : set;
}

int udim_number_at(float u, float v) {
    bool inside = u >= 0 && u < UDIM_COLUMNS && v >= 0 && v < UDIM_ROWS;
    return inside ? UDIM_FIRST + (int)u + UDIM_COLUMNS * (int)v : 0;
}
