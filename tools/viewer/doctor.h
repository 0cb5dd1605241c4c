/* `veneer map check` of one map, in the background. */
#pragma once

#include "image/image.h"

typedef struct doctor doctor;

typedef struct verdict {
    const char *map;     /* its path or label */
    const char *summary; /* or the error */
    bool is_sound;
    const char **problems, **fixes; /* each ends with NULL; a fix is a command line or a sentence */
    image fixed;                    /* has no pixels unless `map convert` can repair the map */
} verdict;

doctor *doctor_create(void);
/* Accepts NULL. */
void doctor_destroy(doctor *self);
/* The verdict on the normal map that an object uses. It is NULL until it is ready, so ask again
 * whenever the window is woken. It lasts until another verdict is asked for. */
const verdict *doctor_ask(doctor *self, const veneer_param_info *map,
                          const veneer_source_info *object);
/* The last verdict that was asked for, or NULL if it is not ready. */
const verdict *doctor_last(const doctor *self);
