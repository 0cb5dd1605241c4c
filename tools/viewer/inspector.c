#include "viewer/inspector.h"

#include "base/parallel.h"
#include "viewer/notices.h"
#include "viewer/picture.h"

#include <math.h>

/* An inspection takes as long as a frame, so it waits until the pointer stops. */
static const double REST_SECONDS = 0.06;

bool inspector_is_open(const viewer *view) {
    return view->tab == TAB_INSPECT && viewer_shows_panels(view);
}

void inspector_point(viewer *view, float x, float y, bool is_click) {
    inspector *self = &view->inspecting;
    int column = (int)x - view->picture_left, row = (int)y;
    if ((self->is_pinned && !is_click) || column < 0 || row < 0 || column >= view->options.width ||
        row >= view->options.height)
        return;
    self->x = column;
    self->y = row;
    self->is_pinned = is_click;
    self->has_pixel = self->is_due = true;
    self->due_at = clock_seconds() + (is_click ? 0 : REST_SECONDS);
}

static void inspect(viewer *view) {
    inspector *self = &view->inspecting;
    if (self->picture_number != view->picture_number)
        pixel_report_free(&self->report);
    self->picture_number = view->picture_number;
    self->is_due = false;
    report_page_free(&self->page);
    veneer_frame frame = picture_frame(view, &view->shown);
    frame.channel = VENEER_CHANNEL_COLOR;
    frame.quality = frame.quality == VENEER_QUALITY_BEST ? VENEER_QUALITY_NORMAL : frame.quality;
    frame.has_selection = frame.tangent_frames = frame.wireframe = false;
    self->has_pixel = self->x < frame.width && self->y < frame.height;
    self->report.scene = view->shown.scene;
    self->report.x = self->x;
    self->report.y = self->y;
    veneer_error error;
    if (self->has_pixel && pixel_report_make(&self->report, &frame, &error))
        self->page = pixel_report_page(&self->report);
    else if (self->has_pixel)
        notify(view, TONE_ERROR, "%s", error.message);
}

double inspector_update(viewer *view) {
    inspector *self = &view->inspecting;
    if (!inspector_is_open(view) || !self->has_pixel || view->dragging.started || ui_is_dragged())
        return INFINITY;
    /* Each new picture puts it off again, so it does not slow an animation down. */
    if (self->last_seen_picture != view->picture_number && !self->is_due)
        self->due_at = clock_seconds() + REST_SECONDS;
    self->last_seen_picture = view->picture_number;
    if (!self->is_due && self->picture_number == view->picture_number)
        return INFINITY;
    if (clock_seconds() < self->due_at)
        return self->due_at;
    inspect(view);
    return INFINITY;
}

void inspector_fit_range(viewer *view) {
    veneer_frame frame = picture_frame(view, &view->shown);
    frame.debug_range[0] = frame.debug_range[1] = 0;
    frame.has_selection = frame.tangent_frames = frame.wireframe = false;
    size_t count = (size_t)frame.width * (size_t)frame.height;
    veneer_error error;
    float(*pixels)[4] = memory_try(count, sizeof *pixels, &error);
    float least = INFINITY, most = -INFINITY;
    bool drawn = pixels && veneer_capture(view->shown.scene, &frame, pixels, &error);
    for (size_t i = 0; drawn && i < count; i++) {
        for (uint32_t part = 0;
             pixels[i][3] != 0 && part < view->inspecting.shown_count && part < 3; part++) {
            least = isfinite(pixels[i][part]) ? fminf(least, pixels[i][part]) : least;
            most = isfinite(pixels[i][part]) ? fmaxf(most, pixels[i][part]) : most;
        }
    }
    free((void *)pixels);
    if (!drawn)
        notify_failure(view, &error);
    view->options.debug_range[0] = least < most ? least : 0;
    view->options.debug_range[1] = least < most ? most : 1;
    view->needs_drawing = true;
}

void inspector_free(inspector *self) {
    pixel_report_free(&self->report);
    report_page_free(&self->page);
}
