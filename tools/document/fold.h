/* Parsing a large scene without parsing its nodes, so that an edit costs little however many nodes
 * the scene has.
 *
 * A folded node stands for a stretch of the scene's text. It is a cJSON item of type cJSON_Raw,
 * with the stretch's offset in `valuedouble` and its length in `valueint`. Only nodes with no
 * children are folded. An unfolded node keeps its offset, which tells where it came from. */
#pragma once

#include "base/error.h"

#include <cjson/cJSON.h>

/* Parses a scene's text. If `may_fold` is set and the text is large, its nodes are folded. `path`
 * is for errors. */
cJSON *fold_parse(const char *source, const char *path, bool may_fold, veneer_error *error);

static inline bool fold_is_folded(const cJSON *value) {
    return cJSON_IsRaw(value);
}

/* Parses a folded node in place, and returns it. `source` is the text that was given to fold_parse.
 * Any other value is returned as it is. */
cJSON *fold_open(cJSON *value, const char *source);
/* The same for every node within a value. */
cJSON *fold_open_all(cJSON *value, const char *source);
