#include "base/draft.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { MOST_LINKS = 40, LARGEST_ACL = 4096 };

/* Each step holds this for reading, and draft_stop_all takes it for writing. */
static pthread_rwlock_t steps = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

void draft_stop_all(void) {
    pthread_rwlock_wrlock(&steps);
}

static bool cannot_write(const file_draft *draft, veneer_error *error) {
    return fail_system(error, "%s: cannot write: %s", draft->path, strerror(errno));
}

static bool failure_of(int cause) {
    errno = cause;
    return false;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool find_target(arena *pool, const char *path, file_draft *draft, char folder[PATH_MAX]) {
    for (int links = 0; links < MOST_LINKS; links++) {
        const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
        if (!realpath(dirname(arena_string(pool, path)), folder))
            return false;
        if (!*name)
            return failure_of(EISDIR);
        draft->target = arena_format(pool, "%s/%s", folder, name);
        char link[PATH_MAX] = "";
        if (readlink(draft->target, link, sizeof link - 1) < 0)
            return errno == EINVAL || errno == ENOENT;
        path = *link == '/' ? arena_string(pool, link) : arena_format(pool, "%s/%s", folder, link);
    }
    return failure_of(ELOOP);
}

/* A rename would replace even a read-only file, so that is checked here. */
static bool may_replace(const char *target, const char *folder) {
    struct stat file, parent;
    if (stat(target, &file))
        return errno == ENOENT;
    if (S_ISDIR(file.st_mode))
        return failure_of(EISDIR);
    if (access(target, W_OK) || stat(folder, &parent))
        return false;
    /* In a sticky folder such as /tmp, only these three users may replace a file. */
    uid_t user = geteuid();
    return !(parent.st_mode & S_ISVTX) || user == 0 || user == file.st_uid ||
           user == parent.st_uid || failure_of(EPERM);
}

static int create(const char *temporary, mode_t mode) {
    return open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

/* Permissions alone do not tell: a server, a quota or a full disk may still refuse. */
static bool may_create(const char *temporary) {
    pthread_rwlock_rdlock(&steps);
    int descriptor = create(temporary, 0600);
    bool created = descriptor >= 0 && close(descriptor) == 0 && unlink(temporary) == 0;
    pthread_rwlock_unlock(&steps);
    return created;
}

bool draft_plan(arena *pool, const char *path, file_draft *draft, veneer_error *error) {
    *draft = (file_draft){.path = arena_string(pool, path)};
    char folder[PATH_MAX];
    unsigned long long salt;
    if (!find_target(pool, path, draft, folder) || getrandom(&salt, sizeof salt, 0) < 0)
        return cannot_write(draft, error);
    draft->temporary = arena_format(pool, "%s/.veneer-%016llx", folder, salt);
    return (may_replace(draft->target, folder) && may_create(draft->temporary)) ||
           cannot_write(draft, error);
}

static bool write_all(int descriptor, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* Only root can give a file away, and some file systems have no owners or modes at all. Neither is
 * a reason to lose the new contents, so failures are ignored. */
static void copy_permissions(int descriptor, const char *target, const struct stat *old) {
    bool keeps_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                       fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    static const char acl_name[] = "system.posix_acl_access";
    char acl[LARGEST_ACL];
    ssize_t acl_size = getxattr(target, acl_name, acl, sizeof acl);
    if (acl_size > 0)
        fsetxattr(descriptor, acl_name, acl, (size_t)acl_size, 0);
    fchmod(descriptor, old->st_mode & (keeps_group ? 07777 : 0777));
}

static bool write_temporary(const file_draft *draft, const void *bytes, size_t size) {
    struct stat old;
    bool replaces = stat(draft->target, &old) == 0;
    /* The old file may be private, so the draft is too until it has the same permissions. */
    int descriptor = create(draft->temporary, replaces ? 0600 : 0666);
    if (descriptor < 0)
        return false;
    int cause = write_all(descriptor, bytes, size) ? 0 : errno;
    if (!cause && replaces) {
        copy_permissions(descriptor, draft->target, &old);
        /* Without this, a power cut after the rename could leave neither version. EINVAL is from a
         * file system that cannot sync. */
        cause = fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
    }
    if (close(descriptor) && !cause)
        cause = errno;
    if (cause)
        unlink(draft->temporary);
    return !cause || failure_of(cause);
}

bool draft_write(const file_draft *draft, const void *bytes, size_t size, veneer_error *error) {
    pthread_rwlock_rdlock(&steps);
    bool written = write_temporary(draft, bytes, size);
    pthread_rwlock_unlock(&steps);
    return written || cannot_write(draft, error);
}

static const char *backup_of(const file_draft *draft, char name[PATH_MAX]) {
    text_format(name, PATH_MAX, "%s-old", draft->temporary);
    return name;
}

/* Keeps the old file under a second name. Without hard links, as on FAT, it is moved there. */
static bool back_up(const file_draft *draft) {
    char backup[PATH_MAX];
    struct stat old;
    if (stat(draft->target, &old))
        return errno == ENOENT;
    if (S_ISDIR(old.st_mode))
        return failure_of(EISDIR);
    return link(draft->target, backup_of(draft, backup)) == 0 || rename(draft->target, backup) == 0;
}

/* A backup that cannot be put back is left on the disk, since it may be the only copy. */
static void roll_back(const file_draft *draft, bool was_renamed) {
    char backup[PATH_MAX];
    if (rename(backup_of(draft, backup), draft->target) == 0)
        unlink(backup); /* rename does nothing when both names are links to one file */
    else if (errno == ENOENT && was_renamed)
        unlink(draft->target);
}

bool draft_commit(const file_draft *drafts, size_t count, veneer_error *error) {
    pthread_rwlock_rdlock(&steps);
    size_t done = 0;
    /* Nothing can fail after the last rename, so the last file needs no backup. */
    while (done < count && (done == count - 1 || back_up(&drafts[done])) &&
           rename(drafts[done].temporary, drafts[done].target) == 0)
        done++;
    bool committed = done == count || cannot_write(&drafts[done], error);
    for (size_t i = 0; !committed && i <= done; i++)
        roll_back(&drafts[i], i < done);
    char backup[PATH_MAX];
    for (size_t i = 0; committed && i + 1 < count; i++)
        unlink(backup_of(&drafts[i], backup));
    pthread_rwlock_unlock(&steps);
    return committed;
}

bool draft_replace_file(const char *path, const void *bytes, size_t size, veneer_error *error) {
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    arena pool = {0};
    file_draft draft;
    bool done = draft_plan(&pool, path, &draft, error);
    /* One step, so that draft_stop_all cannot come between the write and the rename. */
    pthread_rwlock_rdlock(&steps);
    if (done && (!write_temporary(&draft, bytes, size) || rename(draft.temporary, draft.target))) {
        done = cannot_write(&draft, error);
        unlink(draft.temporary);
    }
    pthread_rwlock_unlock(&steps);
    arena_free(&pool);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return done;
}
