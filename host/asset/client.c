#include "asset/client.h"

#include "base/text.h"

static void call(client *caller, void (*callback)(void *, const char *), const char *words) {
    pthread_mutex_lock(&caller->lock);
    if (callback)
        callback(caller->desc.user, words);
    pthread_mutex_unlock(&caller->lock);
}

void client_warn(client *caller, const char *format, ...) {
    text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vadd(&message, format, arguments);
    va_end(arguments);
    call(caller, caller->desc.on_warning, text_string(&message));
    text_free(&message);
}

void client_note_file(client *caller, const char *path) {
    call(caller, caller->desc.on_file, path);
}

void client_note_progress(client *caller, size_t *done, size_t count) {
    pthread_mutex_lock(&caller->lock);
    ++*done;
    if (caller->desc.on_progress)
        caller->desc.on_progress(caller->desc.user, *done, count);
    pthread_mutex_unlock(&caller->lock);
}
