#include "base/process.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* The child's three streams are files in memory, so neither side can block on the other. It also
 * holds the write end of a pipe, which closes when it ends. */
enum { STREAM_COUNT = 3, LIFELINE = 3 };
enum { TICK_MILLISECONDS = 50 };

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

static double processor_seconds(pid_t child) {
    clockid_t clock;
    return clock_getcpuclockid(child, &clock) == 0 ? clock_read(clock) : 0;
}

bool process_thread_is_asleep(pid_t process, pid_t thread) {
    char path[64], line[64] = "";
    text_format(path, sizeof path, "/proc/%d/task/%d/stat", process, thread);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return true;
    const char *state = read(file, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
    close(file);
    return !state || !strpbrk(state, "RDTt");
}

static bool is_asleep(pid_t child) {
    char path[32];
    text_format(path, sizeof path, "/proc/%d/task", child);
    DIR *threads = opendir(path);
    bool asleep = true;
    for (const struct dirent *thread; threads && asleep && (thread = readdir(threads));)
        asleep = process_thread_is_asleep(child, (pid_t)strtol(thread->d_name, NULL, 10));
    if (threads)
        closedir(threads);
    return asleep;
}

static void await(pid_t child, int lifeline, double limit_seconds, process_result *result) {
    double working = 0, sleeping = 0, used_before = 0, then = clock_seconds();
    int status = 0;
    struct pollfd watched = {.fd = lifeline};
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (working + sleeping > limit_seconds) {
            kill(child, SIGKILL);
            while (waitpid(child, &status, 0) < 0 && errno == EINTR)
                continue;
            result->timed_out = true;
            text_format(result->ending, sizeof result->ending, "did not finish in %g s%s",
                        limit_seconds, working > sleeping ? " of processor time" : "");
            return;
        }
        /* The pipe closes a moment before the child can be reaped. */
        if (poll(&watched, 1, TICK_MILLISECONDS) > 0)
            usleep(50);
        double now = clock_seconds(), used = fmax(processor_seconds(child), used_before);
        /* Several threads at work count as one, and a tick in which we were stopped as any. */
        double worked = fmin(used - used_before, now - then);
        working += worked;
        if (is_asleep(child))
            sleeping += fmax(fmin(now - then, TICK_MILLISECONDS * 1e-3) - worked, 0);
        used_before = used;
        then = now;
    }
    if (WIFSIGNALED(status)) {
        result->signal = WTERMSIG(status);
        text_format(result->ending, sizeof result->ending, "crashed (%s)",
                    sigdescr_np(result->signal));
    } else {
        result->status = WEXITSTATUS(status);
        text_format(result->ending, sizeof result->ending, "exited with status %d", result->status);
    }
}

/* Returns 0 or an errno. */
static int supervise(const process_desc *desc, int descriptors[LIFELINE + 1],
                     process_result *result) {
    int lifeline[2];
    if (pipe2(lifeline, O_CLOEXEC))
        return errno;
    descriptors[LIFELINE] = lifeline[1];
    pid_t child = 0;
    int cause = spawn(desc, descriptors, &child);
    close(lifeline[1]);
    if (!cause)
        await(child, lifeline[0], desc->time_limit_seconds, result);
    close(lifeline[0]);
    return cause;
}

/* A program that ignores SIGCHLD, or reaps in a handler, loses the status of its children. So a
 * copy of it that does neither runs the child, and leaves the outcome in shared memory. */
static int supervise_in_a_copy(const process_desc *desc, int descriptors[LIFELINE + 1],
                               process_result *result) {
    struct report {
        process_result result;
        int cause;
    } *report =
        mmap(NULL, sizeof *report, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (report == MAP_FAILED)
        return errno;
    *report = (struct report){*result, ECHILD};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t copy = fork();
    if (copy == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGCHLD, SIG_DFL);
        report->cause = supervise(desc, descriptors, &report->result);
        _exit(0);
    }
    if (copy < 0)
        report->cause = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    while (copy > 0 && waitpid(copy, NULL, 0) < 0 && errno == EINTR)
        continue;
    *result = report->result;
    int cause = report->cause;
    munmap(report, sizeof *report);
    return cause;
}

static bool statuses_are_kept(void) {
    struct sigaction action;
    return sigaction(SIGCHLD, NULL, &action) == 0 && action.sa_handler == SIG_DFL &&
           !(action.sa_flags & SA_NOCLDWAIT);
}

bool process_run(const process_desc *desc, process_result *result, veneer_error *error) {
    *result = (process_result){.status = -1};
    int descriptors[LIFELINE + 1];
    bool ready = true;
    for (int i = 0; i < STREAM_COUNT; i++) {
        descriptors[i] = memfd_create("veneer-child", MFD_CLOEXEC);
        ready &= descriptors[i] >= 0;
    }
    ready = ready && transfer(descriptors[0], (char *)desc->input, desc->input_size, true);
    int cause = !ready                ? errno
                : statuses_are_kept() ? supervise(desc, descriptors, result)
                                      : supervise_in_a_copy(desc, descriptors, result);
    if (cause || !ready) {
        fail_system(error, "%s: cannot run: %s", desc->arguments[0], strerror(cause));
    } else {
        size_t message_size;
        result->output = contents(descriptors[1], &result->output_size, error);
        result->messages = contents(descriptors[2], &message_size, error);
    }
    for (int i = 0; i < STREAM_COUNT; i++)
        close(descriptors[i]);
    return result->output && result->messages;
}

void process_result_free(process_result *result) {
    free(result->output);
    free(result->messages);
    *result = (process_result){0};
}
