/* Joining two sets of changes to one JSON value. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>

typedef struct merge_rule {
    bool ours_win;    /* where both changed the same value */
    bool had_to_pick; /* set if that happened */
} merge_rule;

/* A copy of `theirs` with the changes that lead from `base` to `ours`. Objects in lists are
 * followed when they move: by their name, or else by what they hold. NULL is an absent value. */
cJSON *json_merge(const cJSON *base, const cJSON *ours, const cJSON *theirs, merge_rule *rule);
