/* A file's uniforms as parameters: the initialiser is the default, and the comment holds hints and
 * then the description. */
#pragma once

#include "plugin/glsl/file.h"

/* Fills the descriptor's `params`. The comments up to `header_end` describe no uniform. */
bool glsl_read_params(const glsl_file *file, const char *header_end, veneer_plugin *descriptor,
                      veneer_error *error);

/* The words of a comment and of those on the lines below it, as one line. Sets `*end` past them. */
const char *glsl_comment_text(const glsl_file *file, token comment, const char **end);
