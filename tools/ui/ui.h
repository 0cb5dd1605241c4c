/* Dear ImGui for C, in Veneer's look. A process has one, on the main thread.
 *
 * Rectangles and places are in pixels; the sizes of controls are in lines of text. A control
 * returns whether the user changed it, and is told from its neighbours by its label. */
#pragma once

#include "ui/paint.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "ui/window.h"

/* With the window's context current. */
bool ui_start(window *display, veneer_error *error);
/* Safe to call even if ui_start was not. */
void ui_stop(void);

/* A frame sees only the last state of each key and button, so run one after each such event. */
void ui_feed(const window_event *event);
void ui_begin_frame(window_shape shape);
/* Returns whether this frame looks different from the last one. */
bool ui_end_frame(void);
void ui_paint(void);

/* Whether the panels were using the pointer or the keyboard in the last frame. */
bool ui_wants_pointer(void);
bool ui_wants_keys(void);
/* Whether a control is being dragged or typed in. */
bool ui_is_held(void);
bool ui_is_dragged(void);
float ui_line_height(void);

/* ---- Windows. Each that is begun must be ended. ---- */

void ui_begin_panel(const char *id, ui_rect place);
/* Over the picture and as large as its content, in a corner of `room`: 0 is the left or the top, 1
 * the other side and 0.5 the middle. Unless it is `solid`, the pointer goes through it. */
void ui_begin_overlay(const char *id, ui_rect room, float across, float down, bool solid);
void ui_end_window(void);
/* A modal dialog. It stays open for as long as it is begun in every frame. */
void ui_begin_dialog(const char *title, float width);
void ui_end_dialog(void);
/* Closes dialogs, drop-down lists and colour pickers. Returns whether any was open. */
bool ui_close_popups(void);
/* A height of zero or less takes the remaining height, minus that many lines. */
void ui_begin_scrolling(const char *id, float height);
void ui_end_scrolling(void);
void ui_push_id(uint32_t id);
void ui_pop_id(void);

/* ---- Controls ---- */

typedef enum tone { TONE_PLAIN, TONE_DIM, TONE_TITLE, TONE_GOOD, TONE_WARNING, TONE_ERROR } tone;

/* Wrapped to the window. */
PRINTF_LIKE(2) void ui_text(tone shade, const char *format, ...);
/* On one line whatever its length, so that what follows stays in its place. */
void ui_heading(const char *label);
/* A label on the left, for the control that follows. `help` may be NULL. */
void ui_begin_row(tone shade, const char *label, const char *help, bool leaves_room);
/* With `reset_help`, a small button goes in that room. Returns whether it was pressed. */
bool ui_end_row(const char *reset_help);
/* Continues on the same line, at this distance from the left or, for zero, right after the last
 * control. */
void ui_same_line(float at);
/* A small gap between two lines. */
void ui_space(void);
/* Sets the next control's width. Zero takes all that remains. */
void ui_set_width(float width);
/* Adds a tooltip to the last control. `picture` is a texture, or 0. */
void ui_hint(const char *help, unsigned picture, float aspect);
bool ui_is_under_pointer(void);
/* A collapsible section. Returns whether it is open. */
bool ui_section(const char *label, bool open_at_first);
/* A row of tabs that fills the width. If `chosen` is out of range, none of them is open. */
void ui_tabs(const char *const *labels, int count, int *chosen);
/* A button that looks pressed while it is `chosen`. A width of zero fits the label. */
bool ui_toggle(const char *label, bool chosen, float width);

/* A width of zero fits the label. */
bool ui_button(const char *label, bool enabled, float width);
/* The button that does a panel's work. It fills the width. */
bool ui_main_button(const char *label, bool enabled);
bool ui_checkbox(const char *label, bool *value);
/* A slider for each number if `least` and `most` are near enough, else a field to drag. */
bool ui_numbers(float *numbers, int count, float least, float most, bool whole);
/* Fields whose numbers change by `step` for each pixel that they are dragged. */
bool ui_dragged_numbers(float *numbers, int count, float step);
/* In sRGB, with alpha if there are four. */
bool ui_color(float *encoded, int count);
/* Gives the keyboard to the next control. */
void ui_focus_next(void);
/* True when Enter is pressed. The buffer follows the typing. */
bool ui_text_field(char *buffer, size_t size);
/* A button that shows a thumbnail, which may be 0, and a file's name. */
bool ui_slot(unsigned picture, const char *name, tone shade);
void ui_progress(float fraction, float width);
/* A line down `room` that can be dragged, at a share of its width. */
void ui_divider(ui_rect room, float *share);

/* A drop-down list. If this returns true, add the items and end it. */
bool ui_begin_choice(const char *chosen);
void ui_end_choice(void);
/* A button that opens a list. If this returns true, add the items and end it. */
bool ui_begin_menu(const char *label);
void ui_end_menu(void);
bool ui_item(const char *label, bool chosen);

typedef struct ui_branch {
    uint32_t id;
    const char *label;
    bool is_leaf, open_at_first, chosen, visible;
    bool has_no_checkbox;
    bool clicked, toggled; /* results */
} ui_branch;

/* A line of a tree. If it is open, add the lines below it and end it. */
bool ui_begin_branch(ui_branch *line);
void ui_end_branch(void);

/* ---- Marks over the picture. Colours are 0xRRGGBBAA. Widths and radii follow the desktop's
 * scale. ---- */

typedef struct ui_point {
    float x, y;
} ui_point;

void ui_mark_line(const ui_point *points, int count, uint32_t rgba, float width);
/* The area must be convex. */
void ui_mark_area(const ui_point *points, int count, uint32_t rgba);
void ui_mark_disc(ui_point centre, float radius, uint32_t rgba);
/* This one goes over the panels too. */
void ui_mark_label(ui_point corner, const char *label);

#ifdef __cplusplus
}
#endif
