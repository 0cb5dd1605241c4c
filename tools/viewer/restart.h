/* Coming back as it was, after a plugin has damaged the program's memory. */
#pragma once

#include "viewer/viewer.h"

/* Says what a new start would need. */
void restart_note(const viewer *view);
/* In such a start: the input that was open, its camera and light, and the fault. Else NULL. */
const char *restart_read(orbit *rig, veneer_error *fault);
