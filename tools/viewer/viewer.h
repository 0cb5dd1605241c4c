/* The viewer's state, and the parts that work on it. */
#pragma once

#include "context/window.h"
#include "viewer/loader.h"
#include "viewer/orbit.h"
#include "viewer/panel.h"

/* A loaded scene and how it is looked at. A reload replaces it whole or not at all. */
typedef struct stage {
    veneer_scene *scene;
    request source;
    orbit rig;
    object_mark selected;
} stage;

typedef enum drag_kind { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_LIGHT } drag_kind;

typedef struct drag {
    drag_kind kind;
    int button;
    float x, y;   /* where it last acted */
    bool started; /* it has gone too far to be a click */
    bool draft;   /* frames were slow when it began, so it draws with one sample */
} drag;

enum { PANEL_STATUS, PANEL_TIME, PANEL_MESSAGE, PANEL_OBJECT, PANEL_HELP, PANEL_COUNT };

typedef struct viewer {
    window *display;
    window_shape shape;
    loader *scenes;
    stage shown;
    request refused;      /* a choice that failed, tried again whenever a file changes */
    veneer_frame options; /* the samples, channel, time and switches */
    drag dragging;
    bool paused, show_help, hide_panels;
    bool was_playing;     /* before the last sleep, which then counts as time */
    bool stale;           /* the window needs drawing */
    double frame_seconds; /* how long the last picture took */

    text fault; /* stays until a load works or it is dismissed */
    text notice;
    tone notice_tone;
    double notice_until;
    panel panels[PANEL_COUNT];
} viewer;

/* ---- picture.c ---- */

float picture_aspect(const viewer *view);
/* The frame that shows `subject`, to which it points. */
veneer_frame picture_frame(const viewer *view, const stage *subject);
/* Draws into the window's back buffer. */
bool picture_draw(viewer *view, const stage *subject, veneer_error *error);
/* Lays the panels over what was drawn, and shows it. */
void picture_present(viewer *view);
void picture_save(viewer *view);

/* ---- reload.c ---- */

/* Waits for the load that was begun for `wanted` and shows it, keeping a copy of the request. */
bool reload_finish(viewer *view, request *wanted, veneer_error *error);
/* Shows what the user chose, or reports why not. Takes over the request. */
bool reload_choose(viewer *view, request wanted);
/* Reads again what has changed. */
void reload_changes(viewer *view);
/* Goes to the scene's own camera. */
void reload_home_camera(const viewer *view, stage *subject);

/* ---- input.c ---- */

void input_handle(viewer *view, const window_event *event);

/* ---- materials.c. Each acts on the selected object, or else on all. ---- */

void materials_cycle(viewer *view, bool backward);
void materials_restore(viewer *view);
void materials_drop_plugin(viewer *view, const char *path);

/* ---- hud.c ---- */

/* A line that goes away by itself. */
PRINTF_LIKE(3) void hud_notify(viewer *view, tone shade, const char *format, ...);
/* Shows an error in the window and on stderr. */
void hud_report(viewer *view, const veneer_error *error);
bool hud_draw(viewer *view, veneer_error *error);
/* Fills the window with a progress bar. `painter` must not be the renderer that is loading. */
bool hud_draw_progress(const viewer *view, veneer_renderer *painter, const char *path,
                       float fraction, veneer_error *error);
