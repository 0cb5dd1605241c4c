/* Errors. Bugs assert; bad input returns false or NULL and fills a veneer_error. */
#pragma once

#include "base/printf_like.h"

#include <veneer/veneer.h>

PRINTF_LIKE(3) void error_set(veneer_error *error, veneer_cause cause, const char *format, ...);
/* Puts the formatted text and ": " before the message. */
PRINTF_LIKE(2) void error_prefix(veneer_error *error, const char *format, ...);

/* Each fills the error and is false. They are macros so that static analysis sees that. */
#define fail(error, ...) (error_set(error, VENEER_BAD_INPUT, __VA_ARGS__), error_false())
#define fail_system(error, ...) (error_set(error, VENEER_SYSTEM_FAULT, __VA_ARGS__), error_false())
#define fail_within(error, ...) (error_prefix(error, __VA_ARGS__), error_false())
static inline bool error_false(void) {
    return false;
}

/* Gathers errors for work that can carry on past one. */
typedef struct faults {
    veneer_error *first;
    void (*report)(void *user, const char *message); /* NULL to stop at the first */
    void *user;
    size_t count;
} faults;

/* Records an error. Returns whether the caller should carry on. */
bool faults_add(faults *list, const veneer_error *error);
