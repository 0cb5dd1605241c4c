/* Taking a material through its whole life, with no scene and no GL. */
#pragma once

#include "base/limits.h"
#include "plugin/plugin.h"

typedef struct rehearsal {
    /* Given; zero means every parameter unset. */
    void (*announce)(void *user, const char *callback); /* before each is called, or NULL */
    void *user;
    bool is_set[LIMIT_PARAMS];
    float numbers[LIMIT_PARAMS][4]; /* of those that are set */

    /* Marked as the callbacks run, and never cleared. */
    bool param_read[LIMIT_PARAMS], uniform_set[LIMIT_UNIFORMS];
} rehearsal;

/* Whether defaults can stand in for a scene: they cannot for a required number or text. */
bool rehearsal_possible(const veneer_plugin *descriptor);
/* Runs `create`, `bind` and `destroy` once. False if `create` refused. A misuse of the host's
 * functions is left for a real load to report. */
bool rehearsal_run(const plugin *opened, rehearsal *run);
