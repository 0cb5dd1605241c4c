/* Restarting the viewer with the same view, after a plugin has corrupted the program's memory. */
#pragma once

#include "viewer/viewer.h"

/* Records the state that a restart would need. */
void restart_note(const viewer *view);
/* After such a restart, returns the input that was open, and fills in its view and the error.
 * Otherwise returns NULL. */
const char *restart_read(orbit *viewpoint, veneer_error *fault);
