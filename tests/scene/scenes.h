/* Parsing scenes that are written with ' for ". */
#pragma once

#include "support/support.h"

#include "scene/scene.h"

/* The scene is "room.json" in the current folder. Free the result. */
PRINTF_LIKE(1) scene_graph *parse_scene(const char *pattern, ...);
/* The first error, or the test fails. */
PRINTF_LIKE(1) const char *scene_refusal(const char *pattern, ...);
/* `count` copies of a piece of text. */
const char *repeated(const char *piece, size_t count);
