#include "viewer/panels/controls.h"

#include "base/color.h"
#include "base/text.h"
#include "viewer/arrange/lens.h"

#include <stdlib.h>

static float rounded(float number, int digit_count) {
    char digits[32];
    text_format(digits, sizeof digits, "%.*g", digit_count, number);
    return strtof(digits, NULL);
}

bool control_numbers(float *numbers, int count, float least, float most, bool whole) {
    float edited[4];
    for (int i = 0; i < count; i++)
        edited[i] = numbers[i];
    if (!ui_numbers(edited, count, least, most, whole))
        return false;
    bool changed = false;
    for (int i = 0; i < count; i++) {
        if (edited[i] == numbers[i])
            continue;
        /* Only dragged values are rounded. A typed value may need all of its digits. */
        float value = whole             ? roundf(edited[i])
                      : ui_is_dragged() ? rounded(edited[i], most - least < 1000 ? 3 : 4)
                                        : edited[i];
        value = fminf(fmaxf(value, least), most);
        changed |= value != numbers[i];
        numbers[i] = value;
    }
    return changed;
}

bool control_color(float *linear, int count) {
    float scale = fmaxf(1, fmaxf(linear[0], fmaxf(linear[1], linear[2]))), encoded[4];
    for (int i = 0; i < count; i++)
        encoded[i] = i < 3 ? srgb_from_linear(linear[i] / scale) : linear[i];
    if (!ui_color(encoded, count))
        return false;
    for (int i = 0; i < count; i++)
        linear[i] = rounded(i < 3 ? linear_from_srgb(encoded[i]) * scale : encoded[i], 4);
    return true;
}

bool control_choice(const char *const *names, int *chosen) {
    int before = *chosen;
    if (!ui_begin_choice(names[before]))
        return false;
    for (int i = 0; names[i]; i++)
        *chosen = ui_item(names[i], i == before) ? i : *chosen;
    ui_end_choice();
    return *chosen != before;
}

static bool end_row(bool changed) {
    ui_end_row(NULL);
    return changed;
}

bool row_numbers(const char *label, const char *help, float *numbers, int count, float least,
                 float most) {
    ui_begin_row(TONE_PLAIN, label, help, false);
    return end_row(control_numbers(numbers, count, least, most, false));
}

bool row_dragged(const char *label, const char *help, float *numbers, int count, float step) {
    float before[4];
    memcpy(before, numbers, (size_t)count * sizeof *numbers);
    ui_begin_row(TONE_PLAIN, label, help, false);
    bool changed = ui_dragged_numbers(numbers, count, step);
    for (int i = 0; changed && i < count; i++) {
        if (!isfinite(numbers[i]))
            numbers[i] = before[i];
        else if (numbers[i] != before[i] && ui_is_dragged())
            numbers[i] = round_to(numbers[i], round_step(step));
    }
    return end_row(changed);
}

bool row_color(const char *label, const char *help, float linear[3]) {
    ui_begin_row(TONE_PLAIN, label, help, false);
    return end_row(control_color(linear, 3));
}

bool row_switch(const char *label, const char *help, bool *value) {
    ui_begin_row(TONE_PLAIN, label, help, false);
    return end_row(ui_checkbox("", value));
}

bool row_choice(const char *label, const char *help, const char *const *names, int *chosen) {
    ui_begin_row(TONE_PLAIN, label, help, false);
    return end_row(control_choice(names, chosen));
}
