/* Editing a JSON text while changing as few bytes as possible. */
#pragma once

#include "base/text.h"

#include <cjson/cJSON.h>

/* Adds to `out` the text `source`, which parses as `old`, changed to say `wanted`. Only the values
 * that differ are rewritten, and new ones are laid out as their neighbours are: comments, order,
 * spelling and spacing stay. Both trees may have nodes that are folded from `source`. */
void patch_text(const char *source, const cJSON *old, const cJSON *wanted, text *out);

/* Whether two values say the same, in the same order. A folded node is the same as the node that it
 * was opened to. Accepts NULL. */
bool json_same(const cJSON *a, const cJSON *b);
