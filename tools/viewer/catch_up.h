/* Making a large scene on screen match an edited text, without loading all its nodes again. */
#pragma once

#include "viewer/viewer.h"

/* Whether the scene is so large that a reload would keep the user waiting. A smaller scene is
 * always reloaded, which is exact for every kind of edit. */
bool catch_up_is_needed(const viewer *view);
/* `before` is the text that the scene on screen stands for. Applies the differences between it and
 * the document's text. Returns false if the library has no call for one of them: the scene may then
 * be half changed, and must be reloaded. */
bool catch_up(viewer *view, const char *before);
