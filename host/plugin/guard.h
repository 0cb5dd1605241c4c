/* Running a plugin's code so that it can be abandoned: the working part of veneer/guard.h. */
#pragma once

#include "plugin/plugin.h"

#include <veneer/guard.h>

void guard_begin(const veneer_guard_desc *desc);

typedef struct guarded_call {
    const plugin *owner;
    const char *callback, *material; /* their names */
    void (*run)(void *user);
    void *user;
} guarded_call;

/* False if the call was abandoned; with no `error`, that goes to `on_fault`. Before guard_begin it
 * only runs the call. It makes no system call in the usual case. */
bool guard_call(const guarded_call *call, veneer_error *error);
