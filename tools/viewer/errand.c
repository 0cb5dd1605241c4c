#include "viewer/errand.h"

#include "base/text.h"
#include "cli/terminal.h"
#include "ui/window.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child yields to the window, but still gets on when the machine is busy. */
enum { NICENESS = 5 };
enum { STREAM_COUNT = 3 };

struct errand {
    pid_t child;
    int streams[STREAM_COUNT]; /* our ends of its standard output and error; the first is unused */
    size_t record_size;
    pthread_t reader;
    text output, messages, unfinished_line; /* the reader's, until it has ended */
    pthread_mutex_t lock;                   /* for the members below */
    errand_state state;
    void *record;
};

void words_add(word_list *list, const char *format, ...) {
    text word = {0};
    va_list values;
    va_start(values, format);
    text_vadd(&word, format, values);
    va_end(values);
    *ARRAY_PUSH(list->words) = arena_string(&list->memory, text_string(&word));
    text_free(&word);
}

void words_free(word_list *list) {
    free((void *)list->words.items);
    arena_free(&list->memory);
    *list = (word_list){0};
}

static void take_line(errand *self, const char *line) {
    if (*line != PROGRESS_MARK) {
        text_add(&self->messages, "%s\n", line);
        return;
    }
    char *label;
    pthread_mutex_lock(&self->lock);
    self->state.fraction = strtof(line + 1, &label);
    text_format(self->state.label, sizeof self->state.label, "%s", label + (*label == ' '));
    pthread_mutex_unlock(&self->lock);
    window_wake();
}

static void take_messages(errand *self, const char *bytes, size_t size) {
    for (const char *at = bytes; at < bytes + size; at++) {
        if (*at != '\n') {
            text_add_bytes(&self->unfinished_line, at, 1);
            continue;
        }
        take_line(self, text_string(&self->unfinished_line));
        text_free(&self->unfinished_line);
    }
}

static void take_output(errand *self, const char *bytes, size_t size) {
    text_add_bytes(&self->output, bytes, size);
    if (!self->record_size || self->output.size < self->record_size)
        return;
    pthread_mutex_lock(&self->lock);
    free(self->record);
    self->record = self->output.bytes;
    pthread_mutex_unlock(&self->lock);
    self->output = (text){0};
    window_wake();
}

/* Returns false at the stream's end. A read never goes past the end of a record. */
static bool read_stream(errand *self, int stream) {
    char bytes[1 << 16];
    size_t room = self->record_size - self->output.size;
    bool is_limited = stream == STDOUT_FILENO && self->record_size && room < sizeof bytes;
    ssize_t size = read(self->streams[stream], bytes, is_limited ? room : sizeof bytes);
    if (size > 0)
        (stream == STDOUT_FILENO ? take_output : take_messages)(self, bytes, (size_t)size);
    return size > 0 || (size < 0 && errno == EINTR);
}

/* The child is not reaped here, so its process ID stays safe to signal until errand_free. */
static void *read_to_end(void *shared) {
    errand *self = shared;
    struct pollfd watched[STREAM_COUNT] = {{.fd = -1},
                                           {self->streams[STDOUT_FILENO], POLLIN, 0},
                                           {self->streams[STDERR_FILENO], POLLIN, 0}};
    while (watched[STDOUT_FILENO].fd >= 0 || watched[STDERR_FILENO].fd >= 0) {
        if (poll(watched, STREAM_COUNT, -1) <= 0)
            continue;
        for (int stream = STDOUT_FILENO; stream < STREAM_COUNT; stream++)
            if (watched[stream].revents && !read_stream(self, stream))
                watched[stream].fd = -1;
    }
    siginfo_t ending = {0};
    while (waitid(P_PID, (id_t)self->child, &ending, WEXITED | WNOWAIT) < 0 && errno == EINTR)
        continue;
    pthread_mutex_lock(&self->lock);
    self->state.has_ended = true;
    self->state.status = ending.si_code == CLD_EXITED ? ending.si_status : -1;
    pthread_mutex_unlock(&self->lock);
    window_wake();
    return NULL;
}

/* Returns an errno, or zero. */
static int spawn(const errand_desc *desc, const int streams[STREAM_COUNT], pid_t *child) {
    ARRAY(const char *) words = {0}, variables = {0};
    *ARRAY_PUSH(words) = "veneer";
    for (size_t i = 0; i < desc->words->words.count; i++)
        *ARRAY_PUSH(words) = desc->words->words.items[i];
    *ARRAY_PUSH(words) = NULL;
    *ARRAY_PUSH(variables) = desc->variable;
    for (char **each = environ; *each; each++)
        *ARRAY_PUSH(variables) = *each;
    *ARRAY_PUSH(variables) = NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    int cause = posix_spawn(child, "/proc/self/exe", &actions, NULL, (char *const *)words.items,
                            (char *const *)variables.items);
    posix_spawn_file_actions_destroy(&actions);
    free((void *)words.items);
    free((void *)variables.items);
    return cause;
}

/* Fills in the child's ends of its three streams. Its input is a file in memory. */
static bool open_streams(errand *self, const errand_desc *desc, int theirs[STREAM_COUNT]) {
    theirs[STDIN_FILENO] = memfd_create("input", MFD_CLOEXEC);
    if (theirs[STDIN_FILENO] < 0 ||
        (desc->input_size && pwrite(theirs[STDIN_FILENO], desc->input, desc->input_size, 0) !=
                                 (ssize_t)desc->input_size))
        return false;
    for (int stream = STDOUT_FILENO; stream < STREAM_COUNT; stream++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) < 0)
            return false;
        self->streams[stream] = ends[0];
        theirs[stream] = ends[1];
    }
    return true;
}

static void close_streams(const int streams[STREAM_COUNT]) {
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        if (streams[stream] >= 0)
            close(streams[stream]);
}

static void release(errand *self) {
    if (self->child) {
        kill(self->child, SIGKILL);
        waitpid(self->child, NULL, 0);
    }
    close_streams(self->streams);
    text_free(&self->output);
    text_free(&self->messages);
    text_free(&self->unfinished_line);
    free(self->record);
    free(self);
}

errand *errand_start(const errand_desc *desc, veneer_error *error) {
    errand *self = memory_take(1, sizeof *self);
    *self = (errand){.streams = {-1, -1, -1},
                     .record_size = desc->record_size,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    int theirs[STREAM_COUNT] = {-1, -1, -1};
    int cause = open_streams(self, desc, theirs) ? spawn(desc, theirs, &self->child) : errno;
    close_streams(theirs);
    if (!cause && self->child) {
        setpriority(PRIO_PROCESS, (id_t)self->child, getpriority(PRIO_PROCESS, 0) + NICENESS);
        cause = pthread_create(&self->reader, NULL, read_to_end, self);
        if (!cause)
            return self;
    }
    release(self);
    fail_system(error, "cannot run `veneer %s`: %s", desc->words->words.items[0], strerror(cause));
    return NULL;
}

errand_state errand_look(errand *self) {
    pthread_mutex_lock(&self->lock);
    errand_state state = self->state;
    pthread_mutex_unlock(&self->lock);
    return state;
}

void *errand_take_record(errand *self) {
    pthread_mutex_lock(&self->lock);
    void *record = self->record;
    self->record = NULL;
    pthread_mutex_unlock(&self->lock);
    return record;
}

const char *errand_output(const errand *self) {
    return text_string(&self->output);
}

const char *errand_messages(const errand *self) {
    return text_string(&self->messages);
}

void errand_signal(errand *self, int signal_number) {
    kill(self->child, signal_number);
}

void errand_free(errand *self) {
    if (!self)
        return;
    errand_signal(self, SIGTERM);
    pthread_join(self->reader, NULL);
    release(self);
}
