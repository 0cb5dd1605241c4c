#include "viewer/notices.h"

#include "base/file.h"
#include "base/parallel.h"
#include "cli/terminal.h"

#include <math.h>
#include <string.h>

void notify(viewer *view, tone shade, const char *format, ...) {
    text_free(&view->notice);
    va_list values;
    va_start(values, format);
    text_vadd(&view->notice, format, values);
    va_end(values);
    view->notice_tone = shade;
    /* A longer message stays longer, so that there is time to read it. */
    view->notice_until = clock_seconds() + fmin(1.5 + (double)view->notice.size / 20, 20);
}

void notify_failure(viewer *view, const veneer_error *error) {
    print_error(error);
    notify(view, TONE_ERROR, "%s", error->message);
}

void notify_fault(viewer *view, const veneer_error *error) {
    print_error(error);
    text_free(&view->fault);
    text_add(&view->fault, "%s", error->message);
}

const char *notice_name(arena *pool, const char *input) {
    char *path = arena_string(pool, input);
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
    return path_name(path);
}

void notify_title(viewer *view, const document *subject, const char *activity) {
    arena pool = {0};
    text title = {0};
    text_add_printable(&title, notice_name(&pool, subject->input));
    text_add(&title, "%s%s - Veneer", document_is_modified(subject) ? "*" : "", activity);
    window_set_title(view->display, text_string(&title));
    text_free(&title);
    arena_free(&pool);
}
