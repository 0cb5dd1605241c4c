/* The pictures on a report sheet. */
#pragma once

#include "normalmap/curl.h"
#include "normalmap/diagnosis.h"

/* A rectangle of a sheet, and what is shown in it. */
typedef struct panel {
    image *sheet;
    int left, top, width, height;
    const image *picture;
    const atlas *layout; /* dims what lies outside the islands; or NULL */
    bool directx;        /* how green is read when lighting it and when judging its seams */
} panel;

void panel_colors(const panel *place);
/* Draws the map as an engine would light it, with its slopes multiplied by `gain`. */
void panel_lit(const panel *place, double gain);
/* A gain that makes a faint relief visible, or 1. */
double panel_gain(const image *picture);
void panel_votes(const panel *place, const curl_votes *votes);
/* Marks where the faults lie, and colours each seam by its error. `reference` may be NULL. */
void panel_faults(const panel *place, const diagnosis *found, const map_reference *reference);
/* A sentence that says what the colours of panel_faults mean. */
const char *panel_faults_legend(arena *pool, const diagnosis *found, bool has_reference);
