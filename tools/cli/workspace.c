#include "cli/workspace.h"

#include "base/text.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char folder[PATH_MAX];
static bool made;

const char *workspace_make(const char *parent, veneer_error *error) {
    pthread_mutex_lock(&lock);
    text_format(folder, sizeof folder, "%s/.veneer-XXXXXX", parent);
    made = mkdtemp(folder) ||
           fail_system(error, "cannot make a folder in %s: %s", parent, strerror(errno));
    const char *result = made ? folder : NULL;
    pthread_mutex_unlock(&lock);
    return result;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void workspace_remove(void) {
    pthread_mutex_lock(&lock);
    if (made)
        nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    made = false;
    pthread_mutex_unlock(&lock);
}
