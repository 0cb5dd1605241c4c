/* What a plugin's GLSL does, found from its text before anything is compiled.
 *
 * The text is taken as the compiler will get it: with its includes, with the files that override
 * them, and without comments. A name counts wherever it stands, so a helper that is never called
 * can raise a false alarm. That costs only time. */
#pragma once

#include "asset/shader_source.h"

typedef enum shader_trait {
    SHADER_DISCARDS = 1 << 0,
    SHADER_WRITES_DEPTH = 1 << 1,
    SHADER_USES_LIGHT = 1 << 2,
    SHADER_READS_NORMALS = 1 << 3,
    SHADER_USES_BARYCENTRICS = 1 << 4,
    SHADER_USES_SMOOTH_NORMALS = 1 << 5,
    SHADER_USES_CORNERS = 1 << 6,
    SHADER_DECLARES_ATTRIBUTES = 1 << 7,
    SHADER_HAS_CODE = 1 << 8, /* more than directives */
    /* These come from `#pragma veneer` lines. */
    SHADER_MOVES_POSITION = 1 << 9,
    SHADER_CASTS_SHADOW = 1 << 10,
    SHADER_CASTS_NO_SHADOW = 1 << 11,
    SHADER_TESSELLATES = 1 << 12,
    /* These come from names again. */
    SHADER_REFLECTS = 1 << 13,
    SHADER_USES_VIEW = 1 << 14,       /* in a way that the linked program does not show */
    SHADER_NEEDS_RASTERISER = 1 << 15 /* so it cannot run where a ray hits */
} shader_trait;

/* The traits of a pass's vertex or fragment source, which may be NULL. `defines` holds lines of
 * GLSL that come before it, and branches that those rule out do not count.
 * Answers are remembered. */
unsigned shader_traits_find(shader_sources *sources, const plugin *owner, const char *glsl,
                            const char *defines);
/* That source as the compiler will get it, without its dead branches. NULL if an include fails,
 * which is left for compiling to report. */
const char *shader_live_code(shader_sources *sources, const plugin *owner, const char *glsl,
                             const char *defines, arena *memory);
/* The traits of all passes and stages, for a material that defines no macros. */
unsigned shader_traits_of_plugin(shader_sources *sources, const plugin *owner);
/* Call this when a plugin is closed before its scene is. */
void shader_traits_forget(shader_sources *sources);
