/* The text of a NAME.glsl, with the files that it includes put in, cut into its declarations. */
#pragma once

#include "plugin/glsl/definitions.h"
#include "plugin/plugin.h"

/* A declaration, a function or a directive outside any function. */
typedef struct glsl_item {
    token first, last;
    token comment; /* the first of those directly above it, or zero */
    bool is_function;
} glsl_item;

typedef struct glsl_file {
    text code; /* as glsl_read_with_includes gives it */
    glsl_definitions definitions;
    ARRAY(glsl_item) items;
    arena *memory;
} glsl_file;

/* Reads the plugin's `path`, and fills its `includes`. Free the file either way. */
bool glsl_file_read(glsl_file *file, plugin *opened, veneer_error *error);
/* One source of a vetted plugin, such as its "fragment", with no `items`. Free it too. */
glsl_file glsl_file_of_source(plugin *opened, const char *part, const char *source);
void glsl_file_free(glsl_file *file);

/* Puts "glow.glsl:12: " before the message, and is false. */
bool glsl_fail_at(const glsl_file *file, const char *place, veneer_error *error);
/* Fails with `expected WANTED, found "..."`. */
bool glsl_expected(const glsl_file *file, const char *wanted, token found, veneer_error *error);
const char *glsl_spelling(const glsl_file *file, token word);

/* Walks the names that an item declares: pass its `first`, and then each result. TOKEN_END ends. */
token glsl_next_declared(const glsl_item *item, token last);
/* The first item that declares a name, or NULL. */
const glsl_item *glsl_find(const glsl_file *file, token name, token *declared);
