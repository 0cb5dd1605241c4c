/* Where GLSL gives a name a constant value: by `#define NAME value`, or by `const TYPE NAME =`. */
#pragma once

#include "base/table.h"
#include "plugin/glsl/tokens.h"

typedef struct glsl_definition {
    token value;           /* its first token */
    const char *macro_end; /* where a macro's text ends; NULL for a `const` */
    size_t previous;       /* 1 + the index of the same name's definition above, or 0 */
} glsl_definition;

typedef struct glsl_definitions {
    ARRAY(glsl_definition) all;
    table last_by_name;
} glsl_definitions;

/* The definitions point into the text. */
glsl_definitions glsl_definitions_find(const char *code);
void glsl_definitions_free(glsl_definitions *definitions);

/* The name's last definition before a place in the text, or NULL. Scopes are ignored. */
const glsl_definition *glsl_definition_before(const glsl_definitions *definitions, token name,
                                              const char *place);
