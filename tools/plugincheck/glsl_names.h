/* Which names a plugin's GLSL declares as uniforms and which it uses, whatever the macros say. */
#pragma once

#include "base/table.h"

typedef struct glsl_uniform {
    const char *name, *type;
    bool has_initialiser;
} glsl_uniform;

/* Zero is empty. */
typedef struct glsl_names {
    ARRAY(glsl_uniform) uniforms;
    table used; /* names met outside uniform declarations, and not as a field */
    arena memory;
} glsl_names;

/* Adds those of one source, which may be NULL. */
void glsl_names_read(glsl_names *names, const char *source);
bool glsl_names_use(const glsl_names *names, const char *name);
/* NULL if no uniform has that name. */
const glsl_uniform *glsl_names_uniform(const glsl_names *names, const char *name);
void glsl_names_free(glsl_names *names);
