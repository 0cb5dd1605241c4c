/* Loading a plugin's code into this process, with no protection from it. */
#pragma once

#include "plugin/plugin.h"

/* Loads an open file into `opened->library`, and returns its exported entry, not yet vetted. */
const void *library_load(int copy, plugin *opened, veneer_error *error);
void library_unload(plugin *opened);
/* Whether the code at an address is the library's own. Safe in a signal handler. */
bool library_holds(const plugin *opened, uintptr_t code);

/* How long a plugin may take to load, and then for each callback. */
enum { PLUGIN_SECONDS = 5 };

/* The probe reads a library on its standard input. On its standard output it writes records that
 * end with a NUL, of which the last tells how far it came. Each begins with one of these. */
enum {
    PROBE_STAGE = 'S',   /* followed by such words as "in `bind`" */
    PROBE_REFUSED = 'R', /* followed by the reason */
    PROBE_PASSED = 'P'
};
