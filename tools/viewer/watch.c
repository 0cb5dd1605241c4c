/* A watch on a file is lost when an editor renames a new one over it. So what is watched is a name
 * in a folder, for each step of each path. */
#include "viewer/watch.h"

#include "base/parallel.h"
#include "base/table.h"
#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    NAME_EVENTS = IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO,
    CONTENT_EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB,
    FINISHING_EVENTS = IN_CLOSE_WRITE | IN_MOVED_TO,
    MOST_LINKS = 40
};

/* How long files must be quiet before a change is reported. The wait is short once every touched
 * file has been closed or renamed into place, and longer while one is open or missing. It has a
 * limit, so that one busy file cannot hold up the others. */
static const double FINISHED_SECONDS = 0.011, UNFINISHED_SECONDS = 0.25, LONGEST_SECONDS = 3;
/* A file that is read within one tick of the file system's clock after being written cannot be
 * cached, which is the reason for the short wait. Scenes and shaders are never cached, so they need
 * no wait. */
static const double SOURCE_SECONDS = 0.001;
static const char *const source_extensions[] = {".json", ".glsl", ".frag", ".vert"};

typedef struct name_key {
    int folder; /* its watch descriptor */
    char name[NAME_MAX + 2];
} name_key;

typedef struct name_set {
    table names;
    ARRAY(int) folders;
} name_set;

struct watch {
    int events, stop;
    pthread_t thread;
    void (*wake)(void);
    atomic_bool changed;

    pthread_mutex_t lock; /* of the sets and of the two members after them */
    name_set all, round;
    char first_touched[NAME_MAX + 1]; /* since the last change was taken; or "" */
    bool has_touched_others;

    /* Only the watching thread uses these. */
    table unfinished; /* 1 or 0 for each name touched */
    size_t unfinished_count;
    double first_touch, last_touch; /* zero while nothing is touched */
    double finished_quiet;
};

/* All files with one extension are watched under the key "/" and the extension, which cannot be a
 * file's name. */
static size_t make_key(name_key *key, int folder, const char *prefix, const char *name) {
    key->folder = folder;
    text_format(key->name, sizeof key->name, "%s%s", prefix, name);
    return offsetof(name_key, name) + strlen(key->name);
}

static bool set_has(const name_set *set, int folder, const char *prefix, const char *name) {
    name_key key;
    size_t size = make_key(&key, folder, prefix, name);
    return table_find(&set->names, &key, size);
}

static void set_add(name_set *set, int folder, const char *prefix, const char *name) {
    name_key key;
    if (!set_has(set, folder, "", "")) {
        *ARRAY_PUSH(set->folders) = folder;
        table_put(&set->names, &key, make_key(&key, folder, "", ""), 0);
    }
    table_put(&set->names, &key, make_key(&key, folder, prefix, name), 0);
}

static void set_free(name_set *set) {
    table_free(&set->names);
    free(set->folders.items);
    *set = (name_set){0};
}

static bool concerns_us(watch *files, const struct inotify_event *event) {
    if (!event->len)
        return event->mask & IN_Q_OVERFLOW;
    const char *extension = strrchr(event->name, '.');
    pthread_mutex_lock(&files->lock);
    bool found = set_has(&files->all, event->wd, "", event->name) ||
                 (extension && set_has(&files->all, event->wd, "/", extension));
    pthread_mutex_unlock(&files->lock);
    return found;
}

static bool is_source(const char *name) {
    for (size_t i = 0; i < COUNT_OF(source_extensions); i++)
        if (text_has_suffix(name, source_extensions[i]))
            return true;
    return false;
}

static void note_name(watch *files, const char *name) {
    pthread_mutex_lock(&files->lock);
    if (!*files->first_touched)
        text_format(files->first_touched, sizeof files->first_touched, "%s", name);
    files->has_touched_others |= !*name || strcmp(files->first_touched, name) != 0;
    pthread_mutex_unlock(&files->lock);
}

static void note_touch(watch *files, const struct inotify_event *event) {
    note_name(files, event->len ? event->name : "");
    files->last_touch = clock_seconds();
    if (files->first_touch == 0)
        files->first_touch = files->last_touch;
    bool source = event->len && is_source(event->name);
    files->finished_quiet = fmax(files->finished_quiet, source ? SOURCE_SECONDS : FINISHED_SECONDS);
    if (!event->len || event->mask & IN_ATTRIB)
        return;
    name_key key;
    size_t size = make_key(&key, event->wd, "", event->name);
    table_put(&files->unfinished, &key, size, 0);
    size_t *unfinished = table_find(&files->unfinished, &key, size);
    files->unfinished_count -= *unfinished;
    *unfinished = !(event->mask & FINISHING_EVENTS);
    files->unfinished_count += *unfinished;
}

static void read_events(watch *files) {
    _Alignas(struct inotify_event) char bytes[16384];
    ssize_t size = read(files->events, bytes, sizeof bytes);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(bytes + at);
        if (concerns_us(files, event))
            note_touch(files, event);
        at += (ssize_t)(sizeof *event + event->len);
    }
}

/* For poll: -1 while nothing is touched. */
static int milliseconds_to_settle(const watch *files) {
    if (files->first_touch == 0)
        return -1;
    double quiet = files->unfinished_count ? UNFINISHED_SECONDS : files->finished_quiet;
    double due = fmin(files->last_touch + quiet, files->first_touch + LONGEST_SECONDS);
    return (int)ceil(fmax(0, due - clock_seconds()) * 1000);
}

static void *listen_for_changes(void *shared) {
    watch *files = shared;
    struct pollfd sources[] = {{.fd = files->events, .events = POLLIN},
                               {.fd = files->stop, .events = POLLIN}};
    while (!sources[1].revents) {
        if (poll(sources, 2, milliseconds_to_settle(files)) > 0 && sources[0].revents)
            read_events(files);
        if (milliseconds_to_settle(files) != 0)
            continue;
        table_free(&files->unfinished);
        files->unfinished_count = 0;
        files->first_touch = files->finished_quiet = 0;
        files->changed = true;
        files->wake();
    }
    return NULL;
}

watch *watch_start(void (*wake)(void), veneer_error *error) {
    watch *files = memory_take(1, sizeof *files);
    *files = (watch){
        .stop = eventfd(0, EFD_CLOEXEC),
        .events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK),
        .wake = wake,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    int cause = files->events < 0 || files->stop < 0
                    ? errno
                    : pthread_create(&files->thread, NULL, listen_for_changes, files);
    if (!cause)
        return files;
    fail_system(error, "cannot watch files: %s (see sysctl fs.inotify.max_user_instances)",
                strerror(cause));
    close(files->events);
    close(files->stop);
    free(files);
    return NULL;
}

void watch_stop(watch *files) {
    if (!files)
        return;
    eventfd_write(files->stop, 1);
    pthread_join(files->thread, NULL);
    close(files->events);
    close(files->stop);
    set_free(&files->all);
    set_free(&files->round);
    table_free(&files->unfinished);
    free(files);
}

void watch_begin(watch *files) {
    if (!files)
        return;
    pthread_mutex_lock(&files->lock);
    set_free(&files->round);
    pthread_mutex_unlock(&files->lock);
}

/* Fails only if the system has run out of watches. A missing or unreadable folder is normal. */
static bool add_name(watch *files, const char *folder, const char *prefix, const char *name,
                     uint32_t events) {
    pthread_mutex_lock(&files->lock);
    int descriptor = inotify_add_watch(files->events, folder, events | IN_MASK_ADD | IN_ONLYDIR);
    bool added = descriptor >= 0 || errno != ENOSPC;
    if (descriptor >= 0) {
        set_add(&files->all, descriptor, prefix, name);
        set_add(&files->round, descriptor, prefix, name);
    }
    pthread_mutex_unlock(&files->lock);
    return added;
}

/* Resolves `path` as the kernel does. Each step is watched before it is looked at, so no change
 * can slip between the two. */
static bool add_steps(watch *files, arena *pool, const char *path, const char *extension) {
    const char *folder = path[0] == '/' ? "/" : ".";
    char *rest = arena_string(pool, path);
    for (int links = 0; rest && links < MOST_LINKS;) {
        const char *name = strsep(&rest, "/");
        if (!*name)
            continue;
        uint32_t events = rest || extension ? NAME_EVENTS : NAME_EVENTS | CONTENT_EVENTS;
        if (!add_name(files, folder, "", name, events))
            return false;
        const char *step = arena_format(pool, "%s/%s", folder, name);
        char target[PATH_MAX];
        ssize_t length = readlink(step, target, sizeof target);
        if (length <= 0) {
            folder = step;
            continue;
        }
        links++;
        folder = target[0] == '/' ? "/" : folder;
        rest =
            arena_format(pool, "%.*s%s%s", (int)length, target, rest ? "/" : "", rest ? rest : "");
    }
    return !extension || add_name(files, folder, "/", extension, NAME_EVENTS | CONTENT_EVENTS);
}

bool watch_add(watch *files, const char *path, const char *extension, veneer_error *error) {
    arena pool = {0};
    bool added = !files || add_steps(files, &pool, path, extension);
    arena_free(&pool);
    return added ||
           fail_system(error, "%s: cannot watch it: raise sysctl fs.inotify.max_user_watches",
                       path);
}

void watch_trim(watch *files) {
    if (!files)
        return;
    pthread_mutex_lock(&files->lock);
    for (size_t i = 0; i < files->all.folders.count; i++)
        if (!set_has(&files->round, files->all.folders.items[i], "", ""))
            inotify_rm_watch(files->events, files->all.folders.items[i]);
    set_free(&files->all);
    files->all = files->round;
    files->round = (name_set){0};
    pthread_mutex_unlock(&files->lock);
}

bool watch_take_change(watch *files, const char *ignored) {
    if (!files || !atomic_exchange(&files->changed, false))
        return false;
    pthread_mutex_lock(&files->lock);
    bool counts =
        !ignored || files->has_touched_others || strcmp(files->first_touched, ignored) != 0;
    *files->first_touched = '\0';
    files->has_touched_others = false;
    pthread_mutex_unlock(&files->lock);
    return counts;
}
