/* A dialog that picks a file. */
#pragma once

#include "viewer/viewer.h"

/* Opens the dialog in the folder that holds `near`. For BROWSE_TEXTURE, `param` is the parameter to
 * set. */
void browser_open(viewer *view, browsing purpose, uint32_t param, const char *near);
void browser_show(viewer *view);
