/* Actions that may replace the scene or end the viewer, and so wait until the panels are laid out.
 */
#pragma once

#include "viewer/viewer.h"

/* Queues an action. `name` may be NULL. */
void action_queue(viewer *view, action_kind kind, const char *name);
/* Settles the edit, and carries out the queued action. */
void actions_run(viewer *view);
