/* A dialog that picks a file. */
#pragma once

#include "viewer/viewer.h"

/* In the folder of `near`. `param` is that of a texture. */
void browser_open(viewer *view, browsing purpose, uint32_t param, const char *near);
void browser_show(viewer *view);
