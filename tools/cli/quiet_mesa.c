#include "base/text.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

static bool can_write_cache(void) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const struct passwd *user = cache ? NULL : getpwuid(getuid());
    char path[PATH_MAX];
    text_format(path, sizeof path, "%s%s",
                cache  ? cache
                : user ? user->pw_dir
                       : "",
                cache ? "" : "/.cache");
    return access(path, W_OK) == 0 || (errno == ENOENT && access(dirname(path), W_OK) == 0);
}

/* Mesa complains on stderr of devices that we merely try, and of a shader cache that it cannot
 * make. Only variables quieten it, and those are safe to set only before any thread starts. */
__attribute__((constructor)) static void quieten_mesa(void) {
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    if (!getenv("MESA_SHADER_CACHE_DIR") && !can_write_cache())
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
}
