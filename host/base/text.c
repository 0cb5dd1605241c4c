#include "base/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

int text_vformat(char *buffer, size_t size, const char *format, va_list arguments) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t previous = uselocale(plain);
    int length = vsnprintf(buffer, size, format, arguments);
    uselocale(previous);
    freelocale(plain);
    return length;
}

int text_format(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = text_vformat(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

const char *text_string(const text *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

/* Lengthens the text by `size` bytes, which the caller fills. */
static char *extend(text *buffer, size_t size) {
    if (!buffer->bytes || buffer->size + size >= buffer->capacity) {
        buffer->capacity = (buffer->size + size) * 3 / 2 + 64;
        char *grown = realloc(buffer->bytes, buffer->capacity);
        if (!grown)
            abort();
        buffer->bytes = grown;
    }
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return buffer->bytes + buffer->size - size;
}

void text_vadd(text *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)text_vformat(NULL, 0, format, arguments);
    text_vformat(extend(buffer, length), length + 1, format, again);
    va_end(again);
}

void text_add(text *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vadd(buffer, format, arguments);
    va_end(arguments);
}

void text_add_bytes(text *buffer, const void *bytes, size_t size) {
    if (size)
        memcpy(extend(buffer, size), bytes, size);
}

size_t text_utf8_length(const char *string) {
    const unsigned char *at = (const unsigned char *)string;
    size_t length = at[0] < 0x80 ? 1 : at[0] < 0xc2 ? 0 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    uint32_t code = at[0] & (0xffu >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3f);
    }
    if (length == 3 && (code < 0x800 || (code >= 0xd800 && code < 0xe000)))
        return 0;
    if (length == 4 && (at[0] > 0xf4 || code < 0x10000 || code > 0x10ffff))
        return 0;
    return length;
}

/* The code of the C0 or C1 control character at `string`, or 0. */
static unsigned control_code(const char *string) {
    const unsigned char *at = (const unsigned char *)string;
    if (at[0] < 0x20 || at[0] == 0x7f)
        return at[0];
    return at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0 ? at[1] : 0;
}

void text_add_json(text *buffer, const char *string) {
    text_add_bytes(buffer, "\"", 1);
    while (*string) {
        size_t length = text_utf8_length(string);
        if (!length || control_code(string))
            text_add(buffer, "\\u%04x", length ? control_code(string) : 0xfffd);
        else if (*string == '"' || *string == '\\')
            text_add(buffer, "\\%c", *string);
        else
            text_add_bytes(buffer, string, length);
        string += length ? length : 1;
    }
    text_add_bytes(buffer, "\"", 1);
}

/* Adds the string with \xNN for what cannot be shown and for the characters of `also`. */
static void add_escaped(text *buffer, const char *string, const char *also) {
    while (*string) {
        size_t length = text_utf8_length(string);
        bool escape =
            !length || (control_code(string) && *string != '\n') || strchr(also, *string) != NULL;
        const char *end = string + (length ? length : 1);
        if (!escape)
            text_add_bytes(buffer, string, length);
        for (; escape && string < end; string++)
            text_add(buffer, "\\x%02x", (unsigned char)*string);
        string = end;
    }
}

void text_add_printable(text *buffer, const char *string) {
    add_escaped(buffer, string, "");
}

void text_add_shell(text *buffer, const char *string) {
    if (*string && !string[strspn(string, LETTERS_AND_DIGITS "_-+./:,=@%")]) {
        text_add(buffer, "%s", string);
        return;
    }
    text shown = {0};
    add_escaped(&shown, string, "\n");
    if (shown.size != strlen(string)) {
        text_add(buffer, "$'");
        add_escaped(buffer, string, "\n\\'");
    } else {
        text_add(buffer, "'");
        for (; *string; string++)
            text_add_bytes(buffer, *string == '\'' ? "'\\''" : string, *string == '\'' ? 4 : 1);
    }
    text_add(buffer, "'");
    text_free(&shown);
}

void text_free(text *buffer) {
    free(buffer->bytes);
    *buffer = (text){0};
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

bool text_same_letters(const char *a, const char *b) {
    for (; *a && lower(*a) == lower(*b); a++)
        b++;
    return !*a && !*b;
}

bool text_has_suffix(const char *string, const char *suffix_in_any_case) {
    size_t length = strlen(string), wanted = strlen(suffix_in_any_case);
    return length >= wanted && text_same_letters(string + length - wanted, suffix_in_any_case);
}

bool text_is_utf8(const char *string) {
    for (size_t length; *string; string += length)
        if (!(length = text_utf8_length(string)))
            return false;
    return true;
}

bool text_is_identifier(const char *string) {
    return *string && !(*string >= '0' && *string <= '9') &&
           !string[strspn(string, LETTERS_AND_DIGITS "_")];
}

enum { LONGEST_COMPARED = 48, MOST_LISTED = 24 };

/* Edits between two names, where swapping neighbours is one (optimal string alignment). */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] + (size_t)(lower(a[i - 1]) != lower(b[j - 1]));
                best = cost[i - 1][j] < best ? cost[i - 1][j] + 1u : best;
                best = cost[i][j - 1] < best ? cost[i][j - 1] + 1u : best;
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] &&
                cost[i - 2][j - 2] < best)
                best = cost[i - 2][j - 2] + 1u;
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

const char *text_nearest(const char *typed, const char *const *names, size_t count) {
    const char *nearest = NULL;
    size_t least = strnlen(typed, LONGEST_COMPARED) / 3 + 2;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(typed, names[i]);
        if (distance < least && distance < strlen(names[i])) {
            least = distance;
            nearest = names[i];
        }
    }
    return nearest;
}

const char *text_suggest(char buffer[512], const char *typed, const char *const *names,
                         size_t count) {
    const char *nearest = text_nearest(typed, names, count);
    text made = {0};
    if (nearest)
        text_add(&made, "did you mean \"%s\"?", nearest);
    else if (!count)
        text_add(&made, "there are none");
    for (size_t i = 0; !nearest && i < count && i <= MOST_LISTED; i++)
        text_add(&made, "%s%s", i ? ", " : "expected one of: ", i < MOST_LISTED ? names[i] : "...");
    text_format(buffer, 512, "%s", text_string(&made));
    text_free(&made);
    return buffer;
}
