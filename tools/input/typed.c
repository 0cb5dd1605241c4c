#include "input/typed.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <strings.h>

enum { MOST_SYNONYMS = 7 };

/* The words of a row mean the same. An option lists one of them, and accepts them all. If an
 * option lists several, the first in this table wins. */
static const char *const synonyms[][MOST_SYNONYMS] = {
    {"occlusion", "ao", "ambient_occlusion", "occ"},
    {"directx", "dx", "d3d", "direct3d", "y-", "-y"},
    {"opengl", "gl", "ogl", "y+", "+y"},
    {"normal", "normals", "normal_map", "nrm", "nor", "tangent_normal"},
    {"object", "object_space", "object_normal", "os"},
    {"tangent", "tangents", "tangent_space", "ts"},
    {"color", "colour"},
    {"albedo", "base_color", "base_colour", "diffuse", "color", "colour"},
    {"roughness", "rough"},
    {"metallic", "metalness", "metal"},
    {"emissive", "emission", "emit"},
    {"opacity", "alpha"},
    {"height", "displacement", "disp"},
    {"orm", "arm"},
    {"bent", "bent_normal", "bent_normals"},
    {"id", "material_id"},
    {"position", "world_position"},
    {"uv", "uvs"},
    {"mikktspace", "mikk", "mikkt"},
    {"unreal", "ue", "ue4", "ue5"},
    {"gltf", "glb"},
    {"jpg", "jpeg"},
    {"tif", "tiff"},
    {"none", "off"},
    {"true", "on", "yes"},
    {"false", "off", "no"},
    {"x", "+x", "x+", "x_up"},
    {"y", "+y", "y+", "y_up"},
    {"z", "+z", "z+", "z_up"},
    {"8", "8bit", "8bits"},
    {"16", "16bit", "16bits"},
    {"32", "32bit", "32bits", "float"},
};

/* A dash at either end of a word is a sign, as in "-y", and so is not skipped. */
static const char *skip_separators(const char *word, const char *at) {
    while (*at == ' ' || *at == '_' || (*at == '-' && at != word && at[1]))
        at++;
    return at;
}

static bool same_word(const char *first, const char *second) {
    for (const char *a = first, *b = second;; a++, b++) {
        a = skip_separators(first, a);
        b = skip_separators(second, b);
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return false;
        if (!*a)
            return true;
    }
}

static int find_word(const char *word, const char *const *names, size_t most) {
    for (size_t i = 0; i < most && names[i]; i++)
        if (same_word(word, names[i]))
            return (int)i;
    return -1;
}

int typed_choice(const char *typed, const char *const *names) {
    int found = find_word(typed, names, SIZE_MAX);
    for (size_t row = 0; found < 0 && row < COUNT_OF(synonyms); row++) {
        if (find_word(typed, synonyms[row], MOST_SYNONYMS) < 0)
            continue;
        for (size_t i = 0; found < 0 && i < MOST_SYNONYMS && synonyms[row][i]; i++)
            found = find_word(synonyms[row][i], names, SIZE_MAX);
    }
    return found;
}

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " \t");
}

/* Moves `at` past `word`, in any letter case, and past the spaces after it. */
static bool skip_word(const char **at, const char *word) {
    if (strncasecmp(*at, word, strlen(word)) != 0)
        return false;
    *at = skip_spaces(*at + strlen(word));
    return true;
}

/* Only decimal digits and a point are read, since strtod would take "0x10" for 16. */
static bool read_decimal(const char **at, double *number) {
    char digits[32] = {0}, *end;
    size_t length = strspn(*at, "0123456789.");
    if (!length || length >= sizeof digits)
        return false;
    memcpy(digits, *at, length);
    *number = strtod(digits, &end);
    *at = skip_spaces(*at + length);
    return !*end;
}

static bool read_side(const char **at, double *pixels) {
    if (!read_decimal(at, pixels))
        return false;
    if (skip_word(at, "k"))
        *pixels *= 1024;
    skip_word(at, "px");
    return *pixels >= 1 && *pixels == floor(*pixels);
}

bool typed_size(const char *typed, double *width, double *height) {
    const char *at = skip_spaces(typed);
    if (!read_side(&at, width))
        return false;
    *height = *width;
    if (skip_word(&at, "p")) {
        /* Video's widths are even: 480p is 854 wide. */
        *width = 2 * round(*height * 16 / 9 / 2);
    } else if (*at) {
        /* "2,048" could be one number or two. */
        if (at[0] == ',' && *width < 17)
            return false;
        static const char *const signs[] = {"x", "\u00d7", "*", ","};
        for (size_t i = 0; i < COUNT_OF(signs) && !skip_word(&at, signs[i]); i++)
            continue;
        if (!read_side(&at, height))
            return false;
    }
    return !*at;
}

bool typed_count(const char *typed, double *count) {
    const char *at = skip_spaces(typed);
    double sign = skip_word(&at, "-") ? -1 : 1, group;
    skip_word(&at, "+");
    if (!read_decimal(&at, count))
        return false;
    while ((*at == ',' || *at == '_') && strspn(at + 1, "0123456789") == 3) {
        at++;
        if (!read_decimal(&at, &group))
            return false;
        *count = *count * 1000 + group;
    }
    double scaled = *count * (skip_word(&at, "k") ? 1e3 : skip_word(&at, "m") ? 1e6 : 1);
    *count = sign * round(scaled);
    /* "3.000" is three thousand to some people, so a point needs a "k" or an "M" after it. */
    bool is_unclear = strchr(typed, '.') && !strpbrk(typed, "kKmM");
    return !*at && !is_unclear && fabs(scaled - round(scaled)) < 1e-6;
}

size_t typed_numbers(const char *typed, double *numbers, size_t capacity) {
    const char *at = skip_spaces(typed), *closing = "";
    if ((strncmp(at, "vec", 3) == 0 || strncmp(at, "mat", 3) == 0) && isdigit((unsigned char)at[3]))
        at += 4;
    if (skip_word(&at, "["))
        closing = "]";
    else if (skip_word(&at, "("))
        closing = ")";
    for (size_t count = 0; count < capacity;) {
        char *end;
        numbers[count] = strtod(at, &end);
        if (end == at || !isfinite(numbers[count++]))
            return 0;
        at = skip_spaces(end);
        if (!skip_word(&at, ",") && (!*at || *at == *closing))
            return skip_word(&at, closing) && !*at ? count : 0;
        if (at == end)
            return 0;
    }
    return 0;
}
