#include "base/error.h"

#include "base/text.h"

#include <stdio.h>

void error_set(veneer_error *error, veneer_cause cause, const char *format, ...) {
    /* Formatted apart, since the arguments may include the old message. */
    veneer_error made = {.cause = cause};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
}

void error_prefix(veneer_error *error, const char *format, ...) {
    char prefix[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    error_set(error, error->cause, "%s: %s", prefix, error->message);
}

bool faults_add(faults *list, const veneer_error *error) {
    if (list->count++ == 0)
        *list->first = *error;
    if (list->report)
        list->report(list->user, error->message);
    return list->report != NULL;
}
