/* Controls that several panels have. Each returns whether the user changed its value. */
#pragma once

#include "ui/ui.h"

/* Dragged values are rounded to a few digits, so that the scene's text stays readable. */
bool control_numbers(float *numbers, int count, float least, float most, bool whole);
/* Edits a linear colour as sRGB. A colour brighter than 1 keeps its brightness. */
bool control_color(float *linear, int count);
/* `names` ends with NULL. */
bool control_choice(const char *const *names, int *chosen);

/* The same controls, each in a row with a label. */
bool row_numbers(const char *label, const char *help, float *numbers, int count, float least,
                 float most);
/* Unbounded numbers, which change by about `step` for each pixel that they are dragged. */
bool row_dragged(const char *label, const char *help, float *numbers, int count, float step);
bool row_color(const char *label, const char *help, float linear[3]);
bool row_switch(const char *label, const char *help, bool *value);
bool row_choice(const char *label, const char *help, const char *const *names, int *chosen);
