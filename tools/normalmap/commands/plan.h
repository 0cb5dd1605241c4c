/* The recipe for `map convert`: what its options say, and the diagnosis for what they leave out. */
#pragma once

#include "cli/command.h"
#include "codec/encoding.h"
#include "normalmap/commands/opened.h"

/* The choices of --from and of --mirror. */
extern const char *const source_names[], *const mirror_names[];

/* Refuses the options that make no sense together, whatever the map is. */
bool plan_check_usage(const arguments *given, veneer_error *error);
/* Errors do not name the map. */
bool plan_recipe(const arguments *given, const opened_map *opened, recipe *steps,
                 veneer_error *error);
/* Refuses a recipe that overlapping UVs would spoil, or warns if they spoil only a little. */
bool plan_check_overlap(const arguments *given, const subject *map, const opened_map *opened,
                        const recipe *steps, veneer_error *error);
/* What a file holds, for when there is no --to and only its format changes. */
image_content plan_content(const arguments *given, const char *file, const diagnosis *found);
/* Such as "directx to opengl, sRGB undone". */
const char *plan_describe(arena *pool, const recipe *steps);
