#include "plugin/library.h"

#include "base/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <string.h>
#include <sys/stat.h>

/* dlopen returns the old code for any name that it still knows, and descriptors' numbers are
 * reused. So the name spells out the copy's inode number, which no other mapped copy has, in steps
 * that lead nowhere. It goes by the process's number, for to a debugger /proc/self is itself. */
static bool name_copy(int copy, text *name, veneer_error *error) {
    char process[PATH_MAX];
    struct stat status;
    if (!realpath("/proc/self", process) || fstat(copy, &status))
        return fail_system(error, "cannot name a private copy: /proc/self: %s", strerror(errno));
    text_add(name, "%s/fd", process);
    for (ino_t bits = status.st_ino; bits; bits >>= 1)
        text_add(name, "%s", bits & 1 ? "/." : "/");
    text_add(name, "/%d", copy);
    return true;
}

static const void *load_named(const char *file, plugin *opened, veneer_error *error) {
    opened->library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!opened->library) {
        /* The copy's name would mean nothing to the reader. */
        const char *reason = dlerror();
        size_t length = strlen(file);
        bool named = strncmp(reason, file, length) == 0 && reason[length] == ':';
        fail(error, "cannot load: %s", named ? reason + length + 2 : reason);
        return NULL;
    }
    dlinfo(opened->library, RTLD_DI_LINKMAP, (void *)&opened->mapping);
    const void *entry = dlsym(opened->library, "veneer_plugin_entry");
    if (!entry)
        fail(error, "has no entry symbol; a plugin defines `VENEER_EXPORT const veneer_plugin "
                    "veneer_plugin_entry`");
    return entry;
}

const void *library_load(int copy, plugin *opened, veneer_error *error) {
    text name = {0};
    const void *entry =
        name_copy(copy, &name, error) ? load_named(text_string(&name), opened, error) : NULL;
    text_free(&name);
    return entry;
}

/* Linkers put the code before the dynamic section. */
bool library_holds(const plugin *opened, uintptr_t code) {
    return opened->mapping && code >= opened->mapping->l_addr &&
           code < (uintptr_t)opened->mapping->l_ld;
}

void library_unload(plugin *opened) {
    if (opened->library)
        dlclose(opened->library);
    opened->library = NULL;
}
