/* What is written over the picture, and where. */
#include "base/file.h"
#include "base/parallel.h"
#include "cli/terminal.h"
#include "viewer/viewer.h"

#include <math.h>
#include <string.h>

enum { TEXT_SIZE = 13, MARGIN = 8, OBJECT_PANEL_COLUMNS = 56 };

static const char *const help[][2] = {
    {"Drag", "orbit"},
    {"Middle or Shift+drag", "pan"},
    {"Wheel", "zoom"},
    {"Right or Ctrl+drag", "move the light"},
    {"Click", "select an object"},
    {"Drop", "a scene, model or plugin"},
    {"", ""},
    {"A, F", "frame all, the selection"},
    {"Home", "reset camera and light"},
    {"M, Shift+M", "next, previous material"},
    {"Backspace", "its own material"},
    {"N", "normal mapping on, off"},
    {"T", "tangent frames"},
    {"C, Shift+C, 1-9", "channel"},
    {"Space", "pause time"},
    {"", ""},
    {"S", "save a screenshot"},
    {"K", "copy the camera as JSON"},
    {"R", "reload"},
    {"H, Tab", "these keys, all text"},
    {"Esc, Q", "dismiss, quit"},
};

static const char *const legends[VENEER_CHANNEL_COUNT] = {
    [VENEER_CHANNEL_HANDEDNESS] = " (green right-handed, red left)",
    [VENEER_CHANNEL_UV] = " (U red, V green)",
    [VENEER_CHANNEL_INVALID] = " (white is NaN or infinity)",
};

void hud_notify(viewer *view, tone shade, const char *format, ...) {
    text_free(&view->notice);
    va_list values;
    va_start(values, format);
    text_vadd(&view->notice, format, values);
    va_end(values);
    view->notice_tone = shade;
    /* Time enough to read it. */
    view->notice_until = clock_seconds() + fmin(1.5 + (double)view->notice.size / 20, 20);
    view->stale = true;
}

void hud_report(viewer *view, const veneer_error *error) {
    print_error(error);
    text_free(&view->fault);
    text_add(&view->fault, "%s", error->message);
    view->stale = true;
}

static void add_count(text *line, uint64_t count, const char *noun) {
    if (count >= 999500)
        text_add(line, "%.1fM", (double)count / 1e6);
    else if (count >= 10000)
        text_add(line, "%.0fk", (double)count / 1e3);
    else
        text_add(line, "%u", (unsigned)count);
    text_add(line, " %s%s", noun, count == 1 ? "" : "s");
}

/* Whatever makes the picture differ from the scene's own, or else what the scene holds. */
static void write_status(const viewer *view, const veneer_scene_info *info, panel *box) {
    const veneer_frame *options = &view->options;
    const request *source = &view->shown.source;
    text line = {0};
    if (options->channel != VENEER_CHANNEL_COLOR)
        text_add(&line, " · %s%s", veneer_channel_name(options->channel),
                 legends[options->channel] ? legends[options->channel] : "");
    if (source->material)
        text_add(&line, " · material %s", source->material);
    if (source->swaps.count) {
        text_add(&line, " · ");
        add_count(&line, source->swaps.count, "swapped material");
    }
    const float *turn = view->shown.rig.light_rotation;
    if (turn[0] != 0 || turn[1] != 0 || turn[2] != 0)
        text_add(&line, " · light turned %.0f°", acosf(fminf(1, fabsf(turn[3]))) * 360 / M_PI);
    if (options->no_normal_maps)
        text_add(&line, " · normal mapping off");
    if (options->tangent_frames)
        text_add(&line, " · T red, B green, N blue");
    if (view->paused)
        text_add(&line, " · paused at %.2f s", options->time);
    tone shade = line.size ? TONE_TITLE : TONE_DIM;
    if (!line.size) {
        text_add(&line, " · ");
        add_count(&line, info->object_count, "object");
        text_add(&line, " · ");
        add_count(&line, info->triangle_count, "triangle");
    }
    panel_add(box, shade, "", "%s%s", path_name(source->path), text_string(&line));
    text_free(&line);
}

static void write_object(veneer_scene *scene, uint32_t object, panel *box) {
    veneer_object_info info = veneer_describe_object(scene, object);
    veneer_material_info material = veneer_describe_material(scene, info.material);
    panel_add(box, TONE_TITLE, "", "%s", info.name);
    panel_add(box, TONE_PLAIN, "material", "%s", material.name);
    panel_add(box, TONE_PLAIN, "plugin", "%s", material.plugin);
    panel_add(box, TONE_PLAIN, "triangles", "%u", info.triangle_count);
    if (material.param_count)
        panel_add(box, TONE_PLAIN, "", "%s", "");
    for (uint32_t i = 0; i < material.param_count; i++) {
        veneer_param_info param = veneer_describe_param(scene, info.material, i);
        panel_add(box, param.is_set ? TONE_PLAIN : TONE_DIM, param.name, "%s", param.value);
    }
}

static void write_panels(viewer *view) {
    panel *panels = view->panels;
    if (view->fault.size) {
        panel_add(&panels[PANEL_MESSAGE], TONE_ERROR, "", "%s",
                  "Error: this is the last good picture");
        panel_add(&panels[PANEL_MESSAGE], TONE_PLAIN, "", "%s", text_string(&view->fault));
    }
    for (size_t i = 0; view->show_help && i < COUNT_OF(help); i++)
        panel_add(&panels[PANEL_HELP], TONE_PLAIN, help[i][0], "%s", help[i][1]);
    if (view->hide_panels)
        return;
    if (view->notice.size)
        panel_add(&panels[PANEL_MESSAGE], view->notice_tone, "", "%s", text_string(&view->notice));
    veneer_scene_info info = veneer_describe_scene(view->shown.scene);
    write_status(view, &info, &panels[PANEL_STATUS]);
    panel_add(&panels[PANEL_TIME], TONE_DIM, "", "%5.1f ms · H for keys",
              view->frame_seconds * 1000);
    if (view->shown.selected.object != VENEER_NONE)
        write_object(view->shown.scene, view->shown.selected.object, &panels[PANEL_OBJECT]);
}

static int scaled(const viewer *view, int size) {
    return (int)lroundf((float)size * fmaxf(1, view->shape.scale));
}

static bool overlay(veneer_renderer *painter, const image *picture, int left, int bottom,
                    veneer_error *error) {
    return !picture || veneer_draw_overlay(painter,
                                           &(veneer_overlay){.pixels = picture->pixels,
                                                             .width = picture->width,
                                                             .height = picture->height,
                                                             .left = left,
                                                             .bottom = bottom},
                                           0, error);
}

/* Paints a panel. `taken` is its size with a margin, or zero if it has nothing to show. */
static const image *fit(viewer *view, int which, int width, int height, label_extent *taken) {
    const image *picture =
        panel_paint(&view->panels[which], (panel_room){scaled(view, TEXT_SIZE), width, height});
    int margin = scaled(view, MARGIN);
    *taken = picture ? (label_extent){picture->width + margin, picture->height + margin}
                     : (label_extent){0};
    return picture;
}

/* The status and the time lie along the bottom, messages above them, and the object and the keys in
 * the top corners. Each takes from the room that those before it left. */
bool hud_draw(viewer *view, veneer_error *error) {
    write_panels(view);
    int margin = scaled(view, MARGIN), right = view->options.width, top = view->options.height;
    int width = right - 2 * margin, height = top - 2 * margin;
    label_extent time, status, message, keys, object;
    const image *time_picture = fit(view, PANEL_TIME, width, height, &time);
    const image *status_picture = fit(view, PANEL_STATUS, width - time.width, height / 4, &status);
    int bar = time.height > status.height ? time.height : status.height;
    const image *message_picture = fit(view, PANEL_MESSAGE, width, (height - bar) / 2, &message);
    height -= bar + (view->fault.size ? message.height : 0);
    const image *keys_picture = fit(view, PANEL_HELP, width, height, &keys);
    int object_width = (int)fmin(width - keys.width,
                                 OBJECT_PANEL_COLUMNS * label_cell(scaled(view, TEXT_SIZE)).width);
    const image *object_picture = fit(view, PANEL_OBJECT, object_width, height, &object);

    veneer_renderer *painter = loader_renderer(view->scenes);
    return overlay(painter, time_picture, right - time.width, margin, error) &&
           overlay(painter, status_picture, margin, margin, error) &&
           overlay(painter, keys_picture, right - keys.width, top - keys.height, error) &&
           overlay(painter, object_picture, margin, top - object.height, error) &&
           overlay(painter, message_picture, margin, margin + bar, error);
}

bool hud_draw_progress(const viewer *view, veneer_renderer *painter, const char *path,
                       float fraction, veneer_error *error) {
    static const label_color dark = {20, 22, 27, 255}, track = {52, 57, 68, 255},
                             light = {226, 229, 234, 255}, blue = {140, 184, 240, 255};
    image picture = {view->shape.width, view->shape.height, 4, IMAGE_U8, NULL};
    if (!picture.width || !picture.height)
        return fail(error, "the window is minimised");
    if (!image_allocate(&picture, error))
        return false;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++)
        ((label_color *)picture.pixels)[i] = dark;
    text caption = {0};
    text_add(&caption, "Loading ");
    text_add_printable(&caption, path_name(path));
    int size = scaled(view, TEXT_SIZE), left = picture.width / 3, top = picture.height / 2;
    label_draw(&picture, left, top - 2 * size, text_string(&caption), size, light);
    label_fill(&picture, left, top, picture.width / 3, size / 3, track);
    label_fill(&picture, left, top, (int)(fraction * picture.width / 3), size / 3, blue);
    bool drawn = overlay(painter, &picture, 0, 0, error);
    text_free(&caption);
    image_free(&picture);
    return drawn;
}
