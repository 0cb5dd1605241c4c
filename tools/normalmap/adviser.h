/* Advice that is being put together. */
#pragma once

#include "normalmap/advice.h"

typedef struct adviser {
    arena *pool;
    const diagnosis *found;
    const map_origin *origin;
    advice given;
} adviser;

/* Adds a problem whose message is `text` and its share. The remedy is its fix, unless the caller
 * gives it another. */
map_problem *adviser_add(adviser *self, const char *code, double share, const char *text);
/* The same for a fault that is confined to some places. If its share is too small for a problem, it
 * becomes a note and the result is NULL. */
map_problem *adviser_add_local(adviser *self, const char *code, double share, const char *text);
/* Makes a new bake the problem's fix. Accepts NULL. */
void adviser_offer_bake(const adviser *self, map_problem *problem);
