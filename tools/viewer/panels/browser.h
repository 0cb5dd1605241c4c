/* A dialog that picks a file to read, or names a file to write. */
#pragma once

#include "viewer/viewer.h"

/* Opens the dialog in the folder that holds `near`. A file to write starts with that file's name.
 * The question must outlive the dialog. */
void browser_open(viewer *view, const file_question *question, const char *near);
void browser_show(viewer *view);
/* A row with a file's name, which a click or a drop changes. Returns whether its button to clear
 * the file was pressed. It has that button only if it `can_clear`. */
bool browser_row(viewer *view, const char *label, const file_question *question, const char *path,
                 bool can_clear);
