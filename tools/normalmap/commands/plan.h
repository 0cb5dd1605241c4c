/* The recipe for `map convert`: what its options say, and the diagnosis for what they leave out. */
#pragma once

#include "cli/command.h"
#include "normalmap/commands/opened.h"

extern const char *const mirror_names[];

/* Errors do not name the map. */
bool plan_recipe(const arguments *given, const opened_map *opened, recipe *steps,
                 veneer_error *error);
/* Such as "directx to opengl, sRGB undone". */
const char *plan_describe(arena *pool, const recipe *steps);
