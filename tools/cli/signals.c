#include "cli/signals.h"

#include "base/text.h"
#include "cli/command.h"
#include "cli/temporaries.h"
#include "cli/terminal.h"
#include "cli/workspace.h"

#include <veneer/guard.h>

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

static sigset_t endings;
static atomic_bool plugin_faulted;

static void *await_ending(void *unused) {
    int number = SIGTERM;
    sigwait(&endings, &number);
    temporaries_abandon();
    workspace_remove();
    /* Not through the terminal module, whose lock a stalled pipe may be holding. */
    dprintf(STDERR_FILENO, "%sinterrupted by SIG%s; no file is left half written\n",
            isatty(STDERR_FILENO) ? "\r\033[K" : "", sigabbrev_np(number));
    /* Ending by the signal itself tells a calling shell to stop its loop too. */
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &endings, NULL);
    raise(number);
    return unused;
}

/* ---- Faults in plugins. The heap may be damaged, so a restart uses only static memory. ---- */

#define STATE_VARIABLE "VENEER_RESTART_STATE"
#define FAULT_VARIABLE "VENEER_RESTART_FAULT"
enum { MOST_VARIABLES = 4096 };

static char **command_line;
static char restart_state[sizeof STATE_VARIABLE + 4096];

void signals_set_restart(const char *state) {
    text_format(restart_state, sizeof restart_state, "%s%s", *state ? STATE_VARIABLE "=" : "",
                state);
}

const char *signals_restarted(veneer_error *fault) {
    const char *state = getenv(STATE_VARIABLE), *message = getenv(FAULT_VARIABLE);
    if (!state || !message)
        return NULL;
    fail(fault, "%s", message);
    return state;
}

static void restart(const char *message) {
    static char fault[sizeof FAULT_VARIABLE + sizeof(veneer_error)] = FAULT_VARIABLE "=";
    static char *variables[MOST_VARIABLES + 1] = {restart_state, fault};
    memcpy(fault + sizeof FAULT_VARIABLE, message, strlen(message) + 1);
    size_t count = 2;
    for (char **each = environ; *each && count < MOST_VARIABLES; each++)
        if (strncmp(*each, "VENEER_RESTART_", strlen("VENEER_RESTART_")) != 0)
            variables[count++] = *each;
    execve("/proc/self/exe", command_line, variables);
}

static void on_plugin_fault(const char *message, bool fatal) {
    if (!fatal) {
        plugin_faulted = true;
        print_message("%s", message);
        return;
    }
    temporaries_abandon();
    if (*restart_state)
        restart(message);
    static const char ending[] = ", and damaged the memory of the program, which cannot go on\n";
    const struct iovec line[] = {{(char *)message, strlen(message)},
                                 {(char *)ending, sizeof ending - 1}};
    _exit(writev(STDERR_FILENO, line, 2) < 0 ? EXIT_SYSTEM_FAULT : EXIT_BAD_INPUT);
}

int signals_final_status(int status) {
    return plugin_faulted && status < EXIT_BAD_INPUT ? EXIT_BAD_INPUT : status;
}

void signals_begin(char **words) {
    command_line = words;
    /* A closed standard stream is reopened. Otherwise the next file to be opened would take its
     * descriptor, and messages would be written into that file. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    veneer_guard_plugins(&(veneer_guard_desc){.on_fault = on_plugin_fault});

    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as by nohup */
        sigaddset(&endings, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &endings, NULL);
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, await_ending, NULL) == 0)
        pthread_detach(watcher);
    else
        pthread_sigmask(SIG_UNBLOCK, &endings, NULL);
}
