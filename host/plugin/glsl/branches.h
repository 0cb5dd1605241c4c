/* Following #if, #else and #define through GLSL, to tell which lines can be compiled.
 *
 * A branch is dead when its condition is false whatever the undecided macros of macros.h turn out
 * to be. Every other branch is live, so both sides of `#ifdef VN_SHADOWS` are. */
#pragma once

#include "plugin/glsl/macros.h"

/* Zero is the state at the top of a shader. */
typedef struct glsl_branches {
    glsl_macros macros;
    ARRAY(struct glsl_conditional) open; /* innermost last */
} glsl_branches;

void glsl_branches_free(glsl_branches *branches);

/* Follows any directive. Returns whether it is one of #if, #ifdef, #ifndef, #elif, #else and
 * #endif, which must stay in the text even within a dead branch. */
bool glsl_branches_follow(glsl_branches *branches, token directive);
/* Whether the text after the last directive is live. */
bool glsl_branches_are_live(const glsl_branches *branches);

/* A copy of the text with only the line breaks left of each dead branch. Includes are not read, so
 * expand them first. `undecided` names further macros of unknown value; it ends with NULL, or is
 * NULL. */
const char *glsl_without_dead_branches(arena *pool, const char *code, const char *const *undecided);
