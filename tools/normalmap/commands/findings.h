/* What `map check` prints for one map. */
#pragma once

#include "base/text.h"
#include "normalmap/commands/opened.h"

/* Each ends with a newline. */
void findings_as_text(text *out, const subject *map, const opened_map *opened, const advice *given);
void findings_as_json(text *out, const subject *map, const opened_map *opened, const advice *given);
