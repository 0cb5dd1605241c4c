/* Running a child process for work that may crash or hang. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

typedef struct process_desc {
    const char *const *arguments; /* ending with NULL; the first is the program's path */
    const void *input;            /* its standard input */
    size_t input_size;
    /* Of the time that it spends on a processor or asleep. Time that it is kept waiting, by a busy
     * machine or by Ctrl-Z, does not count. */
    double time_limit_seconds;
} process_desc;

typedef struct process_result {
    char *output, *messages; /* standard output and error, each with a NUL after it */
    size_t output_size;
    int status; /* its exit status, or -1 if it crashed or was stopped */
    int signal; /* that ended it, or 0 */
    bool timed_out;
    /* "crashed (Segmentation fault)", "did not finish in 5 s of processor time" or "exited with
     * status 1". */
    char ending[96];
} process_result;

/* Fails only if the child could not be run. Safe on any thread, whatever the program does
 * about SIGCHLD. Free the result either way. */
bool process_run(const process_desc *desc, process_result *result, veneer_error *error);
void process_result_free(process_result *result);

/* Whether a thread is not running, ready to run, reading a disk or stopped. */
bool process_thread_is_asleep(pid_t process, pid_t thread);
