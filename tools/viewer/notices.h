/* What the viewer tells its user. */
#pragma once

#include "viewer/viewer.h"

/* A line that goes away by itself. */
PRINTF_LIKE(3) void notify(viewer *view, tone shade, const char *format, ...);
/* Something that was asked for did not work: such a line, also on stderr. */
void notify_failure(viewer *view, const veneer_error *error);
/* The picture is not what the files say: this stays in the window, and goes to stderr. */
void notify_fault(viewer *view, const veneer_error *error);
/* `activity` follows the file's name. */
void notify_title(viewer *view, const document *subject, const char *activity);
/* An input's last part, also if it ends with a slash. */
const char *notice_name(arena *pool, const char *input);
