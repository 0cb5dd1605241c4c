/* What the viewer tells its user. */
#pragma once

#include "viewer/viewer.h"

/* Shows a message that goes away after a few seconds. */
PRINTF_LIKE(3) void notify(viewer *view, tone shade, const char *format, ...);
/* Reports an action that failed, as such a message and on stderr. */
void notify_failure(viewer *view, const veneer_error *error);
/* Reports that the picture no longer matches the files. The error stays in the window, and also
 * goes to stderr. */
void notify_fault(viewer *view, const veneer_error *error);
/* Sets the window's title to the file's name, followed by `activity`. */
void notify_title(viewer *view, const document *subject, const char *activity);
/* The last component of an input's path, ignoring slashes at its end. */
const char *notice_name(arena *pool, const char *input);
