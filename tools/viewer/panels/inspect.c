/* The Inspect panel: what `veneer inspect` finds at the pixel under the pointer. */
#include "base/file.h"
#include "viewer/inspector.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/parts.h"

#include <math.h>

/* The panel has room for four digits of each number. The tooltip has them all. */
static const char *shortened(viewer *view, const char *value) {
    text line = {0};
    while (*value) {
        char *end;
        double number = strtod(value, &end);
        bool is_number = *value != ' ' && end > value && isfinite(number);
        if (is_number)
            text_add(&line, "%.4g", number);
        else /* a matrix gets a line for each column */
            text_add_bytes(&line, *value == ';' ? "\n" : value, 1);
        value = is_number ? end : value + 1;
    }
    const char *kept = arena_string(&view->scratch, text_string(&line));
    text_free(&line);
    return kept;
}

static void show_line(viewer *view, const report_line *line) {
    if (line->kind == REPORT_HEADING) {
        ui_text(strstr(line->name, "The first NaN") == line->name ? TONE_ERROR : TONE_TITLE, "%s",
                line->name);
        return;
    }
    bool is_invalid = strstr(line->value, "NaN") || strstr(line->value, "Infinity");
    ui_text(TONE_DIM, "%s", line->name);
    ui_same_line(9.2f);
    ui_text(is_invalid ? TONE_ERROR : TONE_PLAIN, "%s", shortened(view, line->value));
    ui_hint(line->value, 0, 0);
}

/* Which run of its call a value is, counted from 1. Zero if the call ran only once. */
static uint32_t run_of(const veneer_inspection *found, uint32_t index) {
    uint32_t run = 0, run_count = 0;
    for (uint32_t i = 0; i < found->debug_count; i++) {
        run_count += found->debug[i].call == found->debug[index].call;
        run = i == index ? run_count : run;
    }
    return run_count > 1 ? run : 0;
}

static void stop_showing(viewer *view) {
    view->options.channel = VENEER_CHANNEL_COLOR;
    view->options.debug_call = view->options.debug_run = 0;
    view->options.debug_range[0] = view->options.debug_range[1] = 0;
    view->needs_drawing = true;
}

static void show_debug_value(viewer *view, uint32_t index, const report_line *line) {
    inspector *self = &view->inspecting;
    veneer_frame *options = &view->options;
    const veneer_debug_value *value = &self->report.found->debug[index];
    uint32_t run = run_of(self->report.found, index);
    bool is_shown = options->channel == VENEER_CHANNEL_DEBUG &&
                    options->debug_call == value->call && options->debug_run == run;
    ui_push_id(index);
    if (ui_toggle("Show", is_shown, 0)) {
        stop_showing(view);
        if (!is_shown) {
            options->channel = VENEER_CHANNEL_DEBUG;
            options->debug_call = value->call;
            options->debug_run = run;
            options->debug_range[1] = 1;
            text_format(self->shown_name, sizeof self->shown_name, "%s", value->text);
            self->shown_count = value->count;
        }
    }
    ui_hint("Draws this value over the model", 0, 0);
    ui_same_line(0);
    ui_text(TONE_PLAIN, "%s = %s", value->text, shortened(view, line->value));
    ui_hint(
        arena_format(&view->scratch, "%s:%u\n%s", path_name(value->file), value->line, line->value),
        0, 0);
    ui_pop_id();
}

static void show_range(viewer *view) {
    float *range = view->options.debug_range;
    ui_text(TONE_TITLE, "Showing %s", view->inspecting.shown_name);
    view->needs_drawing |=
        row_dragged("Black, white", "The values that are drawn as black and as white", range, 2,
                    fmaxf(fabsf(range[1] - range[0]) / 200, 1e-6f));
    if (ui_button("Fit the range", true, 0))
        inspector_fit_range(view);
    ui_same_line(0);
    if (ui_button("Back to colour", true, 0))
        stop_showing(view);
}

static void copy_page(viewer *view) {
    text all = report_page_text(&view->inspecting.page);
    window_set_clipboard(view->display, text_string(&all));
    text_free(&all);
}

void inspect_panel(viewer *view) {
    inspector *self = &view->inspecting;
    const report_line *lines = self->page.lines.items;
    size_t count = self->page.lines.count;
    ui_text(TONE_DIM, self->is_pinned ? "Pinned. Esc follows the pointer again."
                                      : "Point at a pixel. Click to pin it.");
    if (view->options.channel == VENEER_CHANNEL_DEBUG && view->options.debug_call)
        show_range(view);
    if (!count)
        return;
    /* The author's own values matter most, so they come right after the first line. */
    show_line(view, &lines[0]);
    if (self->report.found->invalid_step)
        show_line(view, &lines[--count]);
    uint32_t debug_count = 0;
    for (size_t i = 1; i < count; i++)
        if (lines[i].kind == REPORT_DEBUG)
            show_debug_value(view, debug_count++, &lines[i]);
    for (size_t i = 1; i < count; i++)
        if (lines[i].kind != REPORT_DEBUG && (i + 1 == count || lines[i + 1].kind != REPORT_DEBUG))
            show_line(view, &lines[i]);
    if (ui_button("Copy as text", true, 0))
        copy_page(view);
}
