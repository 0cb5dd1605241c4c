#include "input/colors.h"

#include "base/memory.h"
#include "base/text.h"
#include "input/typed.h"

#include <math.h>
#include <strings.h>

enum { MOST_COMPONENTS = 4, LARGEST_BYTE = 255 };

/* As CSS defines them. */
static const char *const named_colors[][2] = {
    {"white", "#ffffff"}, {"black", "#000000"},   {"gray", "#808080"},   {"grey", "#808080"},
    {"red", "#ff0000"},   {"green", "#008000"},   {"blue", "#0000ff"},   {"yellow", "#ffff00"},
    {"cyan", "#00ffff"},  {"magenta", "#ff00ff"}, {"orange", "#ffa500"},
};

/* Whole numbers are linear if the largest is below the first limit, and 8-bit sRGB if it is at
 * least the second. Between the limits they could be either. */
static const struct {
    double linear_below, bytes_from;
} limits[] = {
    [COLOR_OF_SURFACE] = {10, 10},
    [COLOR_OF_ANYTHING] = {10, 100},
    [COLOR_OF_LIGHT] = {101, LARGEST_BYTE},
};

/* A shell takes an unquoted # for a comment, so people leave it out. */
static cJSON *read_hex(const char *typed) {
    const char *digits = typed + (*typed == '#' ? 1 : strncasecmp(typed, "0x", 2) == 0 ? 2 : 0);
    size_t length = strlen(digits);
    if (strspn(digits, "0123456789abcdefABCDEF") != length)
        return NULL;
    char hex[16];
    if (length == 6 || length == 8)
        text_format(hex, sizeof hex, "#%s", digits);
    else if (length == 3 && !typed_numbers(typed, &(double){0}, 1)) /* 128 is a number */
        text_format(hex, sizeof hex, "#%c%c%c%c%c%c", digits[0], digits[0], digits[1], digits[1],
                    digits[2], digits[2]);
    else
        return NULL;
    return cJSON_CreateString(hex);
}

/* One number is a grey. As in CSS, an alpha of 1 or less is a fraction. */
static void format_bytes(char hex[16], const double *numbers, size_t count) {
    for (size_t i = 0; i < (count == 4 ? 4u : 3u); i++) {
        double number = numbers[count == 1 ? 0 : i];
        number *= i == 3 && number <= 1 ? LARGEST_BYTE : 1;
        text_format(hex + 1 + 2 * i, 3, "%02x", (unsigned)lround(number));
    }
    hex[0] = '#';
}

static cJSON *read_numbers(const char *typed, color_use use, veneer_error *error) {
    bool is_css = strncasecmp(typed, "rgb", 3) == 0;
    double numbers[MOST_COMPONENTS], largest = 0;
    size_t count =
        typed_numbers(typed + (is_css ? strcspn(typed, "(") : 0), numbers, COUNT_OF(numbers));
    bool fits_bytes = count != 2;
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, numbers[i]);
        fits_bytes &= numbers[i] >= 0 && numbers[i] <= LARGEST_BYTE;
    }
    if (!count || (is_css && !fits_bytes)) {
        fail(error,
             "expected #rrggbb, 8-bit numbers such as 255,128,0, or linear numbers such as "
             "1,0.2,0, found \"%s\"",
             typed);
        return NULL;
    }
    /* A decimal point says that they are linear. So do square brackets, a scene's own syntax,
     * unless no surface could be so bright. */
    bool says_linear = strchr(typed, '.') || (*typed == '[' && use != COLOR_OF_SURFACE);
    if (!is_css && (says_linear || largest < limits[use].linear_below ||
                    (!fits_bytes && use != COLOR_OF_SURFACE)))
        return cJSON_CreateDoubleArray(numbers, (int)count);
    if (!fits_bytes) {
        fail(error, "expected three 8-bit numbers from 0 to 255, found \"%s\"", typed);
        return NULL;
    }
    char hex[16];
    format_bytes(hex, numbers, count);
    if (is_css || largest >= limits[use].bytes_from)
        return cJSON_CreateString(hex);
    fail(error,
         "\"%s\" could be an 8-bit sRGB colour or bright linear light; write %s for the "
         "first, or add a decimal point, as in %.1f, for the second",
         typed, hex + 1, largest);
    return NULL;
}

cJSON *typed_color(const char *typed, color_use use, veneer_error *error) {
    for (size_t i = 0; i < COUNT_OF(named_colors); i++)
        if (text_same_letters(typed, named_colors[i][0]))
            return cJSON_CreateString(named_colors[i][1]);
    cJSON *hex = read_hex(typed);
    return hex ? hex : read_numbers(typed, use, error);
}
