/* Actions that may replace the scene or end the viewer, and so wait until the panels are laid out.
 */
#pragma once

#include "viewer/viewer.h"

/* Queues an action. `name` may be NULL. */
void action_queue(viewer *view, action_kind kind, const char *name);
/* Queues a call of a function that may replace the scene. `name` may be NULL. */
void action_call(viewer *view, action_function *call, const char *name);
/* Settles the edit, and carries out the queued action. */
void actions_run(viewer *view);
