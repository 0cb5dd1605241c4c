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
/* As an engine would light it, with slopes multiplied by `gain`. */
void panel_lit(const panel *place, double gain);
/* A gain that makes a faint relief visible, or 1. */
double panel_gain(const image *picture);
void panel_votes(const panel *place, const curl_votes *votes);
/* Where the faults lie, and each probe of a seam in a colour for its error. `fresh` may be NULL. */
void panel_faults(const panel *place, const diagnosis *found, map_reference fresh);
/* What those colours mean. */
const char *panel_faults_legend(arena *pool, const diagnosis *found, bool has_fresh);
