/* A three-way merge of a scene's JSON: "ours" are the viewer's edits, and "theirs" the file's. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>

typedef struct merge_rule {
    bool ours_win;     /* where both sides changed the same value */
    bool had_conflict; /* the merge sets this if that happened */
} merge_rule;

/* Returns a copy of `theirs` with the changes that lead from `base` to `ours`. Nodes and lights are
 * followed when they move within their list. Whichever side wins, an item that they added is kept,
 * and an item that they removed stays removed. NULL stands for an absent value. */
cJSON *json_merge(const cJSON *base, const cJSON *ours, const cJSON *theirs, merge_rule *rule);
