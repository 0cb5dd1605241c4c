/* Reading a NAME.glsl and the files that it includes into one text. */
#pragma once

#include "base/text.h"
#include "plugin/plugin.h"

/* Fills `code` from the plugin's `path`, and fills its `includes`. Only the line breaks are left of
 * dead branches, and `#line N "path"` stands wherever another file begins or resumes. Each file is
 * compiled at most once. An include that names no file is left for the host to resolve. */
bool glsl_read_with_includes(plugin *opened, text *code, veneer_error *error);
