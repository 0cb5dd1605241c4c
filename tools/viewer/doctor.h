/* `veneer map check` of one map, in the background. */
#pragma once

#include "image/image.h"

typedef struct doctor doctor;

typedef struct verdict {
    const char *map;     /* its path or label */
    const char *summary; /* or the error */
    bool is_sound;
    const char **problems, **fixes; /* each ends with NULL; a fix is a command line or a sentence */
    image fixed;                    /* with no pixels unless a change of them helps */
} verdict;

doctor *doctor_create(void);
/* Accepts NULL. */
void doctor_destroy(doctor *self);
/* On a normal map that is set, as an object has it. NULL until it is ready: ask again whenever the
 * window is woken. It lasts until another is asked for. */
const verdict *doctor_ask(doctor *self, const veneer_param_info *map,
                          const veneer_source_info *object);
/* The last one, if it is ready. */
const verdict *doctor_last(const doctor *self);
