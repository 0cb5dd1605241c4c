#include "viewer/restart.h"

#include "cli/signals.h"

#include <string.h>

/* The state is the orbit's bytes in hexadecimal, then the input. */
void restart_note(const viewer *view) {
    text state = {0};
    for (size_t i = 0; i < sizeof(orbit); i++)
        text_add(&state, "%02x", ((const unsigned char *)&view->shown.orbit)[i]);
    text_add(&state, "%s", view->shown.source.path);
    signals_set_restart(text_string(&state));
    text_free(&state);
}

const char *restart_read(orbit *viewpoint, veneer_error *fault) {
    const char *state = signals_restarted(fault);
    if (!state || strlen(state) <= 2 * sizeof(orbit))
        return NULL;
    for (size_t i = 0; i < sizeof(orbit); i++, state += 2)
        ((unsigned char *)viewpoint)[i] =
            (unsigned char)strtoul((char[]){state[0], state[1], 0}, NULL, 16);
    return state;
}
