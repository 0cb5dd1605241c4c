/* Finding the files that a model names, which were often named on another computer. */
#include "base/file.h"
#include "base/loose_path.h"
#include "base/text.h"
#include "base/udim.h"
#include "model/builder.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_TAIL_FOLDERS = 8 };

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Finds `relative` in the folder of `beside`, in any letter case. Returns NULL if there is no such
 * file. */
static const char *in_any_case(arena *pool, const char *beside, const char *relative) {
    if (udim_path(pool, relative, UDIM_FIRST)) {
        const char *folder = path_find_loosely(pool, beside, path_beside(pool, relative, "."));
        const char *pattern = folder ? path_beside(pool, folder, path_name(relative)) : NULL;
        return pattern && udim_find(pool, pattern).count ? pattern : NULL;
    }
    const char *path = path_find_loosely(pool, beside, relative);
    return path && is_file(path) ? path : NULL;
}

static const char *search(arena *pool, const char *beside, const char *name) {
    const char *found = in_any_case(pool, beside, name);
    size_t slashes = 0;
    for (const char *at = name; *at; at++)
        slashes += *at == '/';
    /* Drop one leading folder at a time, until only the file's name is left. */
    for (const char *at = name; !found && (at = strchr(at, '/'));) {
        at++;
        if (slashes-- <= MAX_TAIL_FOLDERS)
            found = in_any_case(pool, beside, at);
    }
    const char *folders[] = {"textures", arena_format(pool, "%s.fbm", path_stem(pool, beside)),
                             "../textures"};
    for (size_t i = 0; !found && i < COUNT_OF(folders); i++)
        found = in_any_case(pool, beside, arena_format(pool, "%s/%s", folders[i], path_name(name)));
    return found;
}

static const char *locate(arena *pool, const char *beside, const char *name) {
    const char *as_given = path_beside(pool, beside, name);
    if (strlen(name) >= PATH_MAX || is_file(as_given))
        return as_given;
    char *slashed = arena_string(pool, name);
    for (char *at = slashed; (at = strchr(at, '\\'));)
        *at = '/';
    const char *found = search(pool, beside, slashed);
    return found ? found : as_given;
}

const char *builder_find_file(builder *build, const char *beside, const char *name) {
    arena scratch = {0};
    const char *key = path_beside(&scratch, beside, name);
    size_t index = table_put(&build->found_files, key, strlen(key), build->found_paths.count);
    if (index == build->found_paths.count) {
        const char *path = locate(&scratch, beside, name);
        *ARRAY_PUSH(build->found_paths) = arena_string(&build->made->memory, path);
        if (!text_is_utf8(name) && !is_file(path))
            builder_warn(build, "%s is not UTF-8, so \"%s\" is not found; save it as UTF-8",
                         path_name(beside), name);
    }
    arena_free(&scratch);
    return build->found_paths.items[index];
}
