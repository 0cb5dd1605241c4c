#include "plugin/library.h"

#include <dlfcn.h>
#include <string.h>

const void *library_load(const char *file, plugin *opened, veneer_error *error) {
    opened->library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!opened->library) {
        /* The copy's name would mean nothing to the reader. */
        const char *reason = dlerror();
        size_t length = strlen(file);
        bool named = strncmp(reason, file, length) == 0 && reason[length] == ':';
        fail(error, "cannot load: %s", named ? reason + length + 2 : reason);
        return NULL;
    }
    const void *entry = dlsym(opened->library, "veneer_plugin_entry");
    if (!entry)
        fail(error, "has no entry symbol; a plugin defines `VENEER_EXPORT const veneer_plugin "
                    "veneer_plugin_entry`");
    return entry;
}

void library_unload(plugin *opened) {
    if (opened->library)
        dlclose(opened->library);
    opened->library = NULL;
}
