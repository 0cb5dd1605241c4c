#include "viewer/picture.h"

#include "base/file.h"
#include "base/parallel.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "viewer/notices.h"

#include <cglm/vec3.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { LEFT_PANEL_WIDTH = 240, RIGHT_PANEL_WIDTH = 350, LEAST_PICTURE_WIDTH = 100 };
static const double SLOW_FRAME_SECONDS = 0.04;

float picture_aspect(const viewer *view) {
    return (float)view->options.width / (float)view->options.height;
}

veneer_frame picture_frame(const viewer *view, const stage *shown) {
    veneer_frame frame = view->options;
    frame.camera = &shown->orbit.camera;
    frame.has_selection = shown->selected.object != VENEER_NONE;
    frame.selection = shown->selected.object;
    memcpy(frame.light_rotation, shown->orbit.light_rotation, sizeof frame.light_rotation);
    return frame;
}

void picture_home_camera(const viewer *view, stage *shown) {
    veneer_camera camera = veneer_get_camera(shown->scene, picture_aspect(view));
    /* Widen the scene's own camera, so that all it would show in the whole window fits between the
     * panels. */
    float wider = (float)view->shape.width / (float)view->options.width;
    veneer_camera whole = veneer_get_camera(shown->scene, picture_aspect(view) * wider);
    veneer_camera narrow = veneer_get_camera(shown->scene, 1e-3f);
    if (wider > 1 && glm_vec3_eqv(whole.position, narrow.position)) {
        float half = glm_rad(whole.fov_y_degrees > 0 ? whole.fov_y_degrees : 45) / 2;
        camera.fov_y_degrees = 2 * glm_deg(atanf(tanf(half) * wider));
        camera.ortho_height = whole.ortho_height * wider;
    }
    orbit_place(&shown->orbit, &camera);
}

int picture_panel_width(const viewer *view, bool right) {
    float scale = fmaxf(1, view->shape.scale), room = (float)view->shape.width;
    bool both_fit = room >= (LEFT_PANEL_WIDTH + RIGHT_PANEL_WIDTH + LEAST_PICTURE_WIDTH) * scale;
    if (!viewer_shows_panels(view) || (!right && !both_fit))
        return 0;
    return (int)lroundf(fminf((right ? RIGHT_PANEL_WIDTH : LEFT_PANEL_WIDTH) * scale, room));
}

void picture_follow_window(viewer *view) {
    view->shape = window_measure(view->display);
    view->needs_presenting = true;
    if (!view->shape.width || !view->shape.height)
        return;
    view->picture_left = picture_panel_width(view, false);
    int width = view->shape.width - view->picture_left - picture_panel_width(view, true);
    /* In a tiny window the panel lies over the picture. */
    width = width < LEAST_PICTURE_WIDTH ? view->shape.width - view->picture_left : width;
    bool resized = view->options.width != width || view->options.height != view->shape.height;
    view->options.width = width;
    view->options.height = view->shape.height;
    view->needs_drawing |= resized;
    if (resized && view->shown.scene && !view->shown.orbit.moved)
        picture_home_camera(view, &view->shown);
}

static bool draw_right_side(viewer *view, veneer_scene *scene, veneer_frame frame,
                            veneer_error *error) {
    split_view *split = &view->split;
    frame.channel = split->kind == SPLIT_CHANNEL ? split->channel : frame.channel;
    frame.no_normal_maps |= split->kind == SPLIT_FLAT;
    return veneer_draw(split->scene ? split->scene : scene, &frame,
                       canvas_fit(&split->picture, frame.width, frame.height), error);
}

bool picture_draw(viewer *view, const stage *shown, veneer_error *error) {
    veneer_frame frame = picture_frame(view, shown);
    view->drew_draft = view->is_slow && (view->dragging.started || ui_is_dragged());
    if (view->drew_draft) {
        frame.quality = VENEER_QUALITY_DRAFT;
        frame.samples = 1;
    } else if (frame.quality == VENEER_QUALITY_BEST) {
        frame.quality =
            VENEER_QUALITY_NORMAL; /* refinement then reaches the best quality in steps */
    }
    view->needs_drawing = view->has_refined = false;
    view->needs_presenting = true;
    view->refinements_left = 0;
    view->picture_number++;
    refiner_stop(&view->refining);
    double start = clock_seconds();
    if (!veneer_draw(shown->scene, &frame, canvas_fit(&view->picture, frame.width, frame.height),
                     error) ||
        (view->split.kind && shown == &view->shown &&
         !draw_right_side(view, shown->scene, frame, error)))
        return false;
    veneer_finish(loader_renderer(view->scenes));
    view->frame_seconds = clock_seconds() - start;
    if (!view->drew_draft)
        view->is_slow = view->frame_seconds > SLOW_FRAME_SECONDS;
    view->refinements_left =
        view->refines && frame.channel == VENEER_CHANNEL_COLOR && !view->split.kind;
    return true;
}

void picture_present(viewer *view) {
    paint_clear(view->shape.width, view->shape.height);
    canvas_show(&view->picture, view->picture_left, 0);
    if (view->split.kind)
        canvas_show(&view->split.picture, view->picture_left,
                    (int)(view->split.share * (float)view->options.width));
    ui_paint();
    window_present(view->display);
    view->needs_presenting = false;
}

/* Makes an empty file under the first free name, so that not even another viewer can take it. */
static const char *claim_name(arena *pool, const char *input, veneer_error *error) {
    const char *stem = path_stem(pool, notice_name(pool, input));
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
    if (frame.width != view->shape.width && !view->shown.orbit.moved)
        frame.camera = NULL;
    frame.width = view->shape.width;
    /* A screenshot has no selection outline. With tangent frames, the selection is still needed to
     * say whose frames to draw. */
    frame.has_selection &= frame.tangent_frames;
    int bits = veneer_channel_bits(frame.channel);
    image picture = {frame.width, frame.height, 4,
                     bits == 32   ? IMAGE_F32
                     : bits == 16 ? IMAGE_U16
                                  : IMAGE_U8,
                     NULL};
    arena pool = {0};
    veneer_error error;
    const char *path = image_allocate(&picture, &error) &&
                               veneer_capture(view->shown.scene, &frame, picture.pixels, &error) &&
                               (bits < 32 || image_change_type(&picture, IMAGE_U16, &error))
                           ? claim_name(&pool, view->shown.source.path, &error)
                           : NULL;
    if (path && output_write(path, OUTPUT_MADE_UP, &picture, &error)) {
        print_result("%s\n", path);
        notify(view, TONE_GOOD, "Saved %s", path);
    } else {
        if (path)
            unlink(path);
        notify_failure(view, &error);
    }
    image_free(&picture);
    arena_free(&pool);
}
