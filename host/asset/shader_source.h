/* Assembling GLSL from its includes, and tracing the driver's messages back to the author's lines.
 * None of this needs GL. */
#pragma once

#include "asset/loader.h"
#include "base/text.h"

/* What one scene knows of its shaders' text. Each file is read once, so the scene's programs and
 * its materials' traits agree even if the file is saved meanwhile.
 *
 * Set `caller` and `memory`, and zero the rest. Freeing that arena frees everything. */
typedef struct shader_sources {
    client *caller;
    arena *memory;
    struct read_file *files;
    struct known_traits *traits;
} shader_sources;

/* Where a line of the whole text came from. #line cannot say, since Mesa drops its source number.
 */
typedef struct source_line {
    const char *label;
    int number;
    size_t offset; /* in the whole text */
} source_line;

/* The whole text of one shader stage. Set `sources` and, for a material, `owner`. Zero the rest. */
typedef struct shader_stage {
    shader_sources *sources;
    const plugin *owner;
    text code;
    ARRAY(source_line) lines;
    ARRAY(struct source_file) included;
    ARRAY(struct debug_call) debug_calls; /* see asset/debug_calls.h */
    bool defines_vertex, defines_shade;   /* the text has these steps, perhaps inside an #if */
    arena memory;
} shader_stage;

/* Appends GLSL with its includes expanded and its comments blanked. `label` names it in messages.
 * Wherever the `surface` step is defined, the macro VN_DEFINES_surface is too. */
bool source_add(shader_stage *stage, const char *label, const char *glsl, veneer_error *error);
void source_free(shader_stage *stage);

/* Rewrites a line of the driver's log with the file, line and text that it is about. Returns false
 * if the log's line gives no line number. */
bool source_explain(const shader_stage *stage, const char *log_line, text *message);
