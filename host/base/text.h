/* Building and comparing strings. Numbers are written alike in every locale. */
#pragma once

#include "base/printf_like.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As snprintf. */
PRINTF_LIKE(3) int text_format(char *buffer, size_t size, const char *format, ...);
__attribute__((format(printf, 3, 0))) int text_vformat(char *buffer, size_t size,
                                                       const char *format, va_list arguments);

/* A growing string; zero is empty. */
typedef struct text {
    char *bytes;
    size_t size, capacity;
} text;

/* Never NULL. */
const char *text_string(const text *buffer);
PRINTF_LIKE(2) void text_add(text *buffer, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_vadd(text *buffer, const char *format,
                                                     va_list arguments);
void text_add_bytes(text *buffer, const void *bytes, size_t size);
/* A JSON string with its quotes. Bytes that are not UTF-8 become U+FFFD. */
void text_add_json(text *buffer, const char *string);
/* One shell word, quoted if need be. */
void text_add_shell(text *buffer, const char *string);
/* With control characters other than newline, and bytes that are not UTF-8, as \xNN. */
void text_add_printable(text *buffer, const char *string);
void text_free(text *buffer);

/* Ignores the case of ASCII letters, whatever the locale. */
bool text_same_letters(const char *a, const char *b);
bool text_has_suffix(const char *string, const char *suffix_in_any_case);
bool text_is_identifier(const char *string);
bool text_is_utf8(const char *string);
/* The length of the UTF-8 character at `string`, or 0 if there is none. */
size_t text_utf8_length(const char *string);

/* The one of `names` that `typed` is most likely a slip for, or NULL if none is near. */
const char *text_nearest(const char *typed, const char *const *names, size_t count);
/* Helps with a mistyped name: `did you mean "material"?` if one of `names` is near, else
 * `expected one of: a, b, c`. Returns `buffer`. */
const char *text_suggest(char buffer[512], const char *typed, const char *const *names,
                         size_t count);
