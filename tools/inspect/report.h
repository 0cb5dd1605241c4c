/* Printing what `veneer inspect` found. */
#pragma once

#include <veneer/veneer.h>

typedef struct pixel_report {
    veneer_scene *scene;
    int x, y;
    const veneer_inspection *found;
    /* The finished picture's pixel, as an EXR and as a PNG would hold it. */
    float linear[4];
    uint8_t encoded[4];
} pixel_report;

void pixel_report_print_text(const pixel_report *report);
void pixel_report_print_json(const pixel_report *report);
