/* Running a child process for work that may crash or hang. */
#pragma once

#include "base/error.h"

typedef struct process_desc {
    const char *const *arguments; /* ending with NULL; the first is the program's path */
    const void *input;            /* its standard input */
    size_t input_size;
    double time_limit_seconds;
} process_desc;

typedef struct process_result {
    char *output, *messages; /* standard output and error, each with a NUL after it */
    size_t output_size;
    int status; /* its exit status, or -1 if it crashed or was stopped */
    /* "crashed (Segmentation fault)", "did not finish in 5 s" or "exited with status 1". */
    char ending[96];
} process_result;

/* Fails only if the child could not be run. Safe on any thread. Free the result either way. */
bool process_run(const process_desc *desc, process_result *result, veneer_error *error);
void process_result_free(process_result *result);
