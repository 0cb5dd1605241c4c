/* What `veneer inspect` and the viewer's Inspect panel find at one pixel. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

/* Begin with a zeroed report, and set `scene`, `x` and `y`. */
typedef struct pixel_report {
    veneer_scene *scene;
    int x, y;
    veneer_inspection *found;
    /* The finished picture's pixel, as an EXR and as a PNG would hold it. */
    float linear[4];
    uint8_t encoded[4];
    /* The whole picture in those two forms, kept for further pixels of the same frame. */
    void *linear_picture, *encoded_picture;
} pixel_report;

/* GL. It may be called again for another pixel. For another frame, free the report first. */
bool pixel_report_make(pixel_report *report, const veneer_frame *frame, veneer_error *error);
/* Leaves a zeroed report. */
void pixel_report_free(pixel_report *report);

typedef enum report_line_kind {
    REPORT_HEADING, /* or a sentence; it has no value */
    REPORT_VALUE,
    REPORT_DEBUG /* a value that the plugin gave to vn_debug, in the order of `found->debug` */
} report_line_kind;

typedef struct report_line {
    report_line_kind kind;
    const char *name, *value;
} report_line;

typedef struct report_page {
    ARRAY(report_line) lines;
    arena memory;
} report_page;

/* The report as people read it. The page does not depend on the report or on its scene. */
report_page pixel_report_page(const pixel_report *report);
text report_page_text(const report_page *page);
void report_page_free(report_page *page);

void pixel_report_print_text(const pixel_report *report);
void pixel_report_print_json(const pixel_report *report);
