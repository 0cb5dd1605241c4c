/* Running a program for its time and memory. */
#pragma once

#include "base/error.h"

typedef struct measured {
    bool succeeded;
    double seconds, peak_mebibytes;
    double processor_seconds; /* of all its threads and children, in user and system mode */
    char output[1024];        /* the start of its standard output */
} measured;

/* Runs a shell command line in place of the shell, so that the figures are the program's. */
PRINTF_LIKE(1) measured measure(const char *format, ...);
