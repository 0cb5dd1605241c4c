/* Hints: words, some with arguments, as in `color range(0, 8)`. Their errors do not say where. */
#pragma once

#include "base/memory.h"
#include "plugin/glsl/tokens.h"

typedef struct hint {
    const char *name;
    const char **arguments; /* ending with NULL; NULL if there are no parentheses */
    uint32_t count;
} hint;

/* Reads the hint that a text begins with, and returns what follows it; NULL if there is none. */
const char *hint_read(arena *pool, const char *words, hint *found);

/* What follows `#pragma veneer` in a directive, or NULL for any other token. */
const char *hints_of_pragma(arena *pool, token directive);

/* Fails with an example of the hint unless it has from `least` to `most` arguments. */
bool hint_takes(const hint *given, uint32_t least, uint32_t most, const char *example,
                veneer_error *error);
/* "inf" is VENEER_UNBOUNDED. */
bool hint_number(const hint *given, uint32_t argument, float *number, veneer_error *error);
/* Which of `names`, which end with NULL, an argument is. */
bool hint_choice(const hint *given, uint32_t argument, const char *const *names, uint32_t *index,
                 veneer_error *error);
