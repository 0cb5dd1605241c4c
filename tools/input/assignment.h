/* --set [MATERIAL.]PARAM=VALUE */
#pragma once

#include "base/memory.h"

typedef struct assignment {
    const char *typed;
    const char *material; /* or NULL for all */
    const char *param, *value;
} assignment;

/* The result points into `typed` and `pool`. */
bool assignment_read(const char *typed, arena *pool, assignment *asked, veneer_error *error);
/* Whether it is meant for this material, named as in veneer_material_info. */
bool assignment_concerns(const assignment *asked, const char *material);
/* Files are found from the current folder. Fails if no material has the parameter. */
bool assignment_apply(const assignment *asked, veneer_scene *scene, veneer_error *error);
