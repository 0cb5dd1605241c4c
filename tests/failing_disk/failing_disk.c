/* A library to preload, which makes one step of writing the outputs fail.
 *
 * FAIL_STEP=N     The step that fails, counted from 1.
 * FAIL_SIGNAL=N   The process gets this signal there. With 0, the step fails with ENOSPC.
 * STEP_LOG=PATH   Each step adds its letter to this file: m(kdir), w(rite), s(ync) or r(ename). */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static long setting(const char *name) {
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

static bool step_fails(char letter) {
    static atomic_long steps;
    const char *log_path = getenv("STEP_LOG");
    int log = log_path ? open(log_path, O_WRONLY | O_APPEND | O_CREAT, 0600) : -1;
    if (log >= 0) {
        syscall(SYS_write, log, &letter, 1);
        close(log);
    }
    if (++steps != setting("FAIL_STEP"))
        return false;
    if (!setting("FAIL_SIGNAL")) {
        errno = ENOSPC;
        return true;
    }
    kill(getpid(), (int)setting("FAIL_SIGNAL"));
    usleep(50000); /* so that the signal is handled during this step */
    return false;
}

/* The outputs are under the current folder. A command may also have scratch files elsewhere. */
static bool names_a_draft(const char *path) {
    char folder[PATH_MAX];
    return getcwd(folder, sizeof folder) && strncmp(path, folder, strlen(folder)) == 0 &&
           strstr(path + strlen(folder), "/.veneer-");
}

static bool is_draft(int descriptor) {
    char link[64], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, path, sizeof path - 1) > 0 && names_a_draft(path);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved. */

/* A full disk takes a part of the bytes first. */
ssize_t write(int descriptor, const void *bytes, size_t size) {
    if (!is_draft(descriptor) || !step_fails('w'))
        return syscall(SYS_write, descriptor, bytes, size);
    syscall(SYS_write, descriptor, bytes, size / 2);
    errno = ENOSPC;
    return -1;
}

int fsync(int descriptor) {
    return is_draft(descriptor) && step_fails('s') ? -1 : (int)syscall(SYS_fsync, descriptor);
}

/* Putting a backup back is not a step. */
int rename(const char *from, const char *to) {
    bool is_step = names_a_draft(from) && !strstr(strrchr(from, '/'), "-old");
    return is_step && step_fails('r') ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

/* The tests name new folders by relative paths. Absolute ones are the graphics driver's. */
int mkdir(const char *path, mode_t mode) {
    bool is_step = *path != '/' && access(path, F_OK) != 0;
    return is_step && step_fails('m') ? -1 : mkdirat(AT_FDCWD, path, mode);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
