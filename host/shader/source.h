/* Assembling GLSL from includes, and tracing the driver's messages back to the author's lines. */
#pragma once

#include "asset/loader.h"
#include "base/text.h"

/* Shader files as they were when first read, so that all of a scene's programs agree. */
typedef struct source_files {
    client *caller;
    table by_path;
    ARRAY(char *) texts; /* NULL for a file that is not there */
} source_files;

void source_files_free(source_files *files);

/* One stage's whole text. Set `files` and, for a material, `owner`, and zero the rest. */
typedef struct source {
    source_files *files;
    const plugin *owner;
    text code;
    ARRAY(struct source_line) lines;
    ARRAY(struct source_file) included;
    arena memory;
} source;

/* Appends GLSL with its includes expanded. `label` names it in messages. Wherever a step such as
 * `surface` is defined, a macro such as VN_DEFINES_surface is too. */
bool source_add(source *stage, const char *label, const char *glsl, veneer_error *error);
void source_free(source *stage);

/* Rewrites a line of the driver's log with the file, line and text that it is about. Returns false
 * if it names no line. */
bool source_explain(const source *stage, const char *log_line, text *message);
