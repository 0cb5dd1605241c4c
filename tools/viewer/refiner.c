#include "viewer/refiner.h"

#include "base/parallel.h"
#include "cli/session.h"
#include "cli/terminal.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHILD_VARIABLE "VENEER_REFINER"

/* Counted as processor time on every core, so that a busy machine gets as good a picture. */
static const double MOST_SECONDS = 10;
static const double SECONDS_BETWEEN_PICTURES = 0.5;

/* The child's input is this, then the scene's path and its text, each ending with a NUL. */
typedef struct order {
    veneer_frame frame;
    veneer_camera camera;
    bool is_unbounded;
} order;

static size_t picture_size(const veneer_frame *frame) {
    return 4 * (size_t)frame->width * (size_t)frame->height;
}

void refiner_start(refiner *self, const refiner_desc *desc) {
    refiner_free(self);
    const order wanted = {*desc->frame, *desc->frame->camera, desc->is_unbounded};
    text input = {0};
    text_add_bytes(&input, &wanted, sizeof wanted);
    text_add_bytes(&input, desc->path, strlen(desc->path) + 1);
    text_add_bytes(&input, desc->text, strlen(desc->text) + 1);
    self->child = errand_start(&(errand_desc){desc->words, CHILD_VARIABLE "=1", input.bytes,
                                              input.size, picture_size(desc->frame)},
                               &(veneer_error){0});
    self->is_wanted = self->child != NULL;
    text_free(&input);
}

bool refiner_collect(refiner *self, const canvas *picture) {
    if (!self->child)
        return false;
    bool has_ended = errand_look(self->child).has_ended;
    void *pixels = self->is_wanted ? errand_take_record(self->child) : NULL;
    bool has_picture = pixels != NULL;
    if (has_picture)
        canvas_fill(picture, pixels);
    free(pixels);
    if (has_ended)
        refiner_free(self);
    return has_picture;
}

void refiner_stop(refiner *self) {
    if (self->is_wanted)
        errand_signal(self->child, SIGSTOP);
    self->is_wanted = false;
}

void refiner_dismiss(refiner *self) {
    if (self->child && !self->is_wanted)
        errand_signal(self->child, SIGKILL);
}

void refiner_free(refiner *self) {
    self->is_wanted = false;
    refiner_dismiss(self);
    errand_free(self->child);
    self->child = NULL;
}

/* ---- In the child ---- */

bool refiner_is_child(void) {
    return getenv(CHILD_VARIABLE) != NULL;
}

static bool send_picture(const veneer_frame *frame, const uint8_t *pixels) {
    size_t row_size = 4 * (size_t)frame->width;
    for (size_t row = (size_t)frame->height; row-- > 0;)
        fwrite(pixels + row * row_size, 1, row_size, stdout);
    return fflush(stdout) == 0;
}

static bool refine(veneer_scene *scene, order wanted, veneer_error *error) {
    wanted.frame.camera = &wanted.camera;
    uint8_t *pixels = memory_try(picture_size(&wanted.frame), 1, error);
    double deadline =
        clock_read(CLOCK_PROCESS_CPUTIME_ID) + MOST_SECONDS * (double)parallel_width();
    double last_sent = clock_seconds();
    bool drawn = pixels != NULL;
    for (bool goes_on = drawn; goes_on;) {
        drawn = veneer_capture(scene, &wanted.frame, pixels, error);
        goes_on = drawn && veneer_describe_scene(scene).refinements_left &&
                  (wanted.is_unbounded || clock_read(CLOCK_PROCESS_CPUTIME_ID) < deadline);
        if (drawn && (!goes_on || clock_seconds() > last_sent + SECONDS_BETWEEN_PICTURES)) {
            goes_on &= send_picture(&wanted.frame, pixels);
            last_sent = clock_seconds();
        }
    }
    free(pixels);
    return drawn;
}

int refiner_serve(const arguments *given) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    struct stat input = {0};
    fstat(STDIN_FILENO, &input);
    size_t size = (size_t)input.st_size;
    char *bytes = memory_take(size + 2, 1);
    veneer_error error;
    session *open = size > sizeof(order) && fread(bytes, 1, size, stdin) == size
                        ? session_open(given, &error)
                        : (fail(&error, CHILD_VARIABLE " is only for the viewer's own use"), NULL);
    bool done = open != NULL;
    if (done) {
        const char *path = bytes + sizeof(order);
        const veneer_scene_desc desc = {
            .path = path, .text = path + strlen(path) + 1, .camera = argument(given, "camera")};
        veneer_scene *scene = session_load(open, &desc, &error);
        done = scene && refine(scene, *(const order *)bytes, &error);
    }
    session_close(open);
    free(bytes);
    return done ? EXIT_DONE : print_error(&error);
}
