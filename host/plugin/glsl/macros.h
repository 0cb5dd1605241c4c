/* The macros that are in force at some line of GLSL, and the value of an #if's expression there.
 *
 * Some macros are settled only when a program is compiled: the host's (VN_*), the driver's (GL_*),
 * and those that follow a parameter. So a condition has three possible answers. */
#pragma once

#include "base/table.h"
#include "plugin/glsl/tokens.h"

typedef enum glsl_truth { GLSL_FALSE, GLSL_TRUE, GLSL_UNDECIDED } glsl_truth;

/* Zero is the state at the top of a shader. */
typedef struct glsl_macros {
    table by_name; /* an index into `known` */
    ARRAY(struct glsl_macro) known;
    /* For each undecided branch so far, whether the current line is still inside it. */
    ARRAY(bool) branch_is_open;
    arena memory;
} glsl_macros;

void glsl_macros_free(glsl_macros *macros);

/* Enters a branch that may or may not be compiled, and returns its number, which is never 0. What
 * the branch defines is certain until glsl_macros_leave, and undecided afterwards. */
size_t glsl_macros_enter(glsl_macros *macros);
void glsl_macros_leave(glsl_macros *macros, size_t branch);

/* Follows a #define or an #undef. `branch` is the innermost undecided branch, or 0. */
void glsl_macros_follow(glsl_macros *macros, token directive, size_t branch);
/* Declares that a macro's value is not known yet. */
void glsl_macros_leave_undecided(glsl_macros *macros, const char *name);

glsl_truth glsl_macros_is_defined(const glsl_macros *macros, token name);

/* An expression's tokens, with `defined X` and every macro replaced. Undefined names become the
 * number 0, so any word that remains is undecided. */
typedef ARRAY(token) glsl_expansion;
/* Returns false if the expression calls a macro, or does not stop expanding. Free `items`. */
bool glsl_macros_expand(const glsl_macros *macros, const char *expression, glsl_expansion *tokens);
