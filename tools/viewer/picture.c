/* Drawing the scene, in the window or to a file. */
#include "base/file.h"
#include "base/parallel.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "viewer/viewer.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

float picture_aspect(const viewer *view) {
    return (float)view->options.width / (float)view->options.height;
}

veneer_frame picture_frame(const viewer *view, const stage *subject) {
    veneer_frame frame = view->options;
    frame.camera = &subject->rig.camera;
    frame.has_selection = subject->selected.object != VENEER_NONE;
    frame.selection = subject->selected.object;
    memcpy(frame.light_rotation, subject->rig.light_rotation, sizeof frame.light_rotation);
    return frame;
}

bool picture_draw(viewer *view, const stage *subject, veneer_error *error) {
    veneer_frame frame = picture_frame(view, subject);
    if (view->dragging.started && view->dragging.draft)
        frame.samples = 1;
    double start = clock_seconds();
    if (!veneer_draw(subject->scene, &frame, 0, error))
        return false;
    veneer_finish(loader_renderer(view->scenes));
    view->frame_seconds = clock_seconds() - start;
    return true;
}

void picture_present(viewer *view) {
    veneer_error error;
    if (!hud_draw(view, &error))
        print_error(&error);
    window_present(view->display);
    view->stale = false;
}

/* Makes an empty file under the first free name, so that not even another viewer can take it. */
static const char *claim_name(arena *pool, const char *input, veneer_error *error) {
    const char *stem = path_stem(pool, input);
    for (int number = 1;; number++) {
        const char *path = arena_format(pool, "%.200s-%03d.png", stem, number);
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            close(file);
            return path;
        }
        if (errno != EEXIST) {
            fail_system(error, "%s: cannot write: %s", path, strerror(errno));
            return NULL;
        }
    }
}

void picture_save(viewer *view) {
    veneer_frame frame = picture_frame(view, &view->shown);
    /* The outline is no part of the picture, but the selection says whose frames are. */
    frame.has_selection &= frame.tangent_frames;
    image picture = {frame.width, frame.height, 4,
                     veneer_channel_bits(frame.channel) == 16 ? IMAGE_U16 : IMAGE_U8, NULL};
    arena pool = {0};
    veneer_error error;
    const char *path = image_allocate(&picture, &error) &&
                               veneer_capture(view->shown.scene, &frame, picture.pixels, &error)
                           ? claim_name(&pool, view->shown.source.path, &error)
                           : NULL;
    if (path && output_write(path, OUTPUT_MADE_UP, &picture, &error)) {
        print_result("%s\n", path);
        hud_notify(view, TONE_GOOD, "Saved %s", path);
    } else {
        if (path)
            unlink(path);
        print_error(&error);
        hud_notify(view, TONE_ERROR, "%s", error.message);
    }
    image_free(&picture);
    arena_free(&pool);
}
