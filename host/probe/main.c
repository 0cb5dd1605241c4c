/* veneer-probe: takes a plugin through its whole life, so that a crash or a hang costs only this
 * process. plugin/library.h says what it reads and writes. */
#include "base/text.h"
#include "material/rehearsal.h"
#include "plugin/library.h"
#include "plugin/vet.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
/* A plugin's crash must look as it does in any other build, and its leaks are no reason to refuse
 * it. */
__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "detect_leaks=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0";
}
#endif

static int records;

static void record(char kind, const char *words) {
    dprintf(records, "%c%s%c", kind, words, '\0');
}

static void announce(void *user, const char *callback) {
    (void)user;
    char words[32];
    text_format(words, sizeof words, "in `%s`", callback);
    record(PROBE_STAGE, words);
}

static bool try_plugin(plugin *opened, veneer_error *error) {
    record(PROBE_STAGE, "while loading, in a constructor");
    const void *entry = library_load(STDIN_FILENO, opened, error);
    if (!entry)
        return false;
    record(PROBE_STAGE, "while its descriptor was read: a pointer in it is wild, `param_count` is "
                        "too large, or a list lacks its closing NULL");
    if (!vet_descriptor(entry, opened, error))
        return false;
    if (rehearsal_possible(&opened->descriptor))
        rehearsal_run(opened, &(rehearsal){.announce = announce});
    record(PROBE_STAGE, "in a destructor");
    library_unload(opened);
    return true;
}

int main(void) {
    /* A hang ends with the parent, and a crash leaves no core file. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    /* What the plugin prints must not mix with the records. */
    records = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);

    plugin opened = {.name = ""};
    veneer_error error;
    if (try_plugin(&opened, &error))
        record(PROBE_PASSED, "");
    else
        record(PROBE_REFUSED, error.message);
    arena_free(&opened.memory);
    return 0;
}
