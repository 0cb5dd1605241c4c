/* --set [MATERIAL.]PARAM=VALUE */
#pragma once

#include "base/memory.h"

#include <cjson/cJSON.h>
#include <veneer/plugin.h>

typedef struct assignment {
    const char *typed;
    const char *material; /* or NULL for all */
    const char *param, *value;
} assignment;

/* The result points into `typed` and `pool`. */
bool assignment_read(const char *typed, arena *pool, assignment *asked, veneer_error *error);
/* The parameter of this material that it sets, or NULL. */
const veneer_param *assignment_target(const assignment *asked, const veneer_scene *scene,
                                      uint32_t material);
/* Its value in a scene's syntax, with a file's whole path. `declared` may be NULL. */
cJSON *assignment_value(const assignment *asked, const veneer_param *declared);
/* Files are found from the current folder. Fails if no material has the parameter. */
bool assignment_apply(const assignment *asked, veneer_scene *scene, veneer_error *error);
