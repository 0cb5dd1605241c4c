/* The shapes of the handles on the screen: arrows, rings and squares. */
#pragma once

#include "viewer/arrange/lens.h"

/* HANDLE_X, and the two after it, are also the numbers of axes. */
typedef enum handle {
    HANDLE_X,
    HANDLE_Y,
    HANDLE_Z,
    HANDLE_YZ, /* the plane across X, and so on */
    HANDLE_ZX,
    HANDLE_XY,
    HANDLE_VIEW, /* moves in the picture's plane, turns about the line of sight, or scales evenly */
    HANDLE_SUN,  /* a directional light's icon, which has no figure here */
    HANDLE_AIM,  /* a dot in the middle of a spot light's cone, which has none either */
    HANDLE_NONE
} handle;

/* Where the handles are. */
typedef struct gizmo {
    handle_tool tool;
    lens seen;
    vec3 pivot, axes[3];
    ui_point centre; /* the pivot on the screen */
    float radius;    /* in pixels */
} gizmo;

handle figures_find(gizmo *self, ui_point pointer);
/* While a handle `is_held`, it is the only one drawn. */
void figures_draw(gizmo *self, handle lit, bool is_held);
