/* The option `--set [MATERIAL.]PARAM=VALUE`. */
#pragma once

#include "base/memory.h"

#include <cjson/cJSON.h>
#include <veneer/plugin.h>

typedef struct assignment {
    const char *origin;   /* "--set color=red", for messages */
    const char *material; /* or NULL for every material that has the parameter */
    const char *param, *value;
} assignment;

/* The result's strings are in `pool`. */
bool assignment_read(const char *typed, arena *pool, assignment *asked, veneer_error *error);
/* Whether it sets this parameter of the material with this name. */
bool assignment_sets(const assignment *asked, const char *material, const char *param);
/* The parameter of one of the scene's materials that it sets, or NULL. */
const veneer_param *assignment_target(const assignment *asked, const veneer_scene *scene,
                                      uint32_t material);
/* Its value in a scene's syntax, with files as absolute paths. `declared` is the parameter, or NULL
 * if that is not known. Fails if the value is a colour that cannot be read. */
cJSON *assignment_value(const assignment *asked, const veneer_param *declared, veneer_error *error);
/* Applies it to a scene that has loaded. Fails if no material has the parameter. */
bool assignment_apply(const assignment *asked, veneer_scene *scene, veneer_error *error);
