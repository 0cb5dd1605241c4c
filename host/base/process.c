#include "base/process.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child's three streams are files in memory, so neither side can block on the other. It also
 * holds the write end of a pipe, which closes when it ends. */
enum { STREAM_COUNT = 3, LIFELINE = 3 };

static bool transfer(int descriptor, char *bytes, size_t size, bool writing) {
    for (size_t done = 0; done < size;) {
        ssize_t moved = writing ? pwrite(descriptor, bytes + done, size - done, (off_t)done)
                                : pread(descriptor, bytes + done, size - done, (off_t)done);
        if (moved <= 0)
            return false;
        done += (size_t)moved;
    }
    return true;
}

static char *contents(int descriptor, size_t *size, veneer_error *error) {
    *size = (size_t)lseek(descriptor, 0, SEEK_END);
    char *bytes = memory_try(*size + 1, 1, error);
    if (bytes && !transfer(descriptor, bytes, *size, false))
        *size = 0;
    return bytes;
}

static int spawn(const process_desc *desc, const int descriptors[LIFELINE + 1], pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i <= LIFELINE; i++)
        posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int cause = posix_spawn(child, desc->arguments[0], &actions, &attributes,
                            (char *const *)desc->arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static void await(pid_t child, int lifeline, double limit_seconds, process_result *result) {
    double deadline = clock_seconds() + limit_seconds;
    int status = 0;
    struct pollfd watched = {.fd = lifeline};
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (clock_seconds() > deadline) {
            kill(child, SIGKILL);
            waitpid(child, &status, 0);
            text_format(result->ending, sizeof result->ending, "did not finish in %g s",
                        limit_seconds);
            return;
        }
        /* The pipe closes a moment before the child can be reaped. */
        if (poll(&watched, 1, 50) > 0)
            usleep(50);
    }
    if (WIFSIGNALED(status)) {
        text_format(result->ending, sizeof result->ending, "crashed (%s)",
                    sigdescr_np(WTERMSIG(status)));
    } else {
        result->status = WEXITSTATUS(status);
        text_format(result->ending, sizeof result->ending, "exited with status %d", result->status);
    }
}

bool process_run(const process_desc *desc, process_result *result, veneer_error *error) {
    *result = (process_result){.status = -1};
    int descriptors[LIFELINE + 1], lifeline[2] = {-1, -1};
    bool ready = true;
    for (int i = 0; i < STREAM_COUNT; i++) {
        descriptors[i] = memfd_create("veneer-child", MFD_CLOEXEC);
        ready &= descriptors[i] >= 0;
    }
    ready = ready && pipe2(lifeline, O_CLOEXEC) == 0 &&
            transfer(descriptors[0], (char *)desc->input, desc->input_size, true);
    descriptors[LIFELINE] = lifeline[1];
    pid_t child = 0;
    int cause = ready ? spawn(desc, descriptors, &child) : errno;
    close(lifeline[1]);
    if (cause || !ready) {
        fail_system(error, "%s: cannot run: %s", desc->arguments[0], strerror(cause));
    } else {
        await(child, lifeline[0], desc->time_limit_seconds, result);
        size_t message_size;
        result->output = contents(descriptors[1], &result->output_size, error);
        result->messages = contents(descriptors[2], &message_size, error);
    }
    close(lifeline[0]);
    for (int i = 0; i < STREAM_COUNT; i++)
        close(descriptors[i]);
    return result->output && result->messages;
}

void process_result_free(process_result *result) {
    free(result->output);
    free(result->messages);
    *result = (process_result){0};
}
