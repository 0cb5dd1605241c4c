/* Controls that several panels have. Each returns whether the user changed its value. */
#pragma once

#include "ui/ui.h"

/* These round what they give to a few digits, so that the scene's text stays readable. */
bool control_numbers(float *numbers, int count, float least, float most, bool whole);
/* Of linear light, which keeps its scale if it is above 1. */
bool control_color(float *linear, int count);
/* `names` ends with NULL. */
bool control_choice(const char *const *names, int *chosen);

/* Each is a row with its label. */
bool row_numbers(const char *label, const char *help, float *numbers, int count, float least,
                 float most);
bool row_color(const char *label, const char *help, float linear[3]);
bool row_switch(const char *label, const char *help, bool *value);
bool row_choice(const char *label, const char *help, const char *const *names, int *chosen);
