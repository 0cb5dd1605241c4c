/* Functions that the readers of text formats share. The text must end with a NUL. */
#pragma once

#include "base/error.h"

#include <math.h>
#include <string.h>

/* Refuses text that begins with a UTF-16 byte order mark. The error does not name the file. */
bool scan_check_not_utf16(const char *bytes, veneer_error *error);
/* Skips a UTF-8 byte order mark, if there is one. */
const char *scan_skip_mark(const char *bytes);
/* The number of the line that holds `at`, counted from 1. */
size_t scan_line_number(const char *bytes, const char *at);
/* Sets an error that begins with the path and the number of the line that holds `at`. Returns
 * false. */
PRINTF_LIKE(5)
bool scan_fail(veneer_error *error, const char *path, const char *bytes, const char *at,
               const char *format, ...);

static inline bool scan_is_space(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline const char *scan_skip_spaces(const char *at) {
    while (scan_is_space(*at))
        at++;
    return at;
}

static inline const char *scan_word_end(const char *at) {
    while (*at && !scan_is_space(*at))
        at++;
    return at;
}

/* The length of the word at `at`, limited so that it fits in a message. Use it with "%.*s". */
static inline int scan_quoted_length(const char *at) {
    ptrdiff_t length = scan_word_end(at) - at;
    return length < 40 ? (int)length : 40;
}

static inline bool scan_is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* Reads a decimal number and returns its end, or NULL if there is none. `other_point` is accepted
 * as well as a decimal point. strtod would take most of a large file's time, and follows the
 * locale. */
static inline const char *scan_decimal(const char *at, char other_point, double *number) {
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                  1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
    const uint64_t full = 1000000000000000000u;
    bool negative = *at == '-';
    at += negative || *at == '+';
    const char *start = at;
    uint64_t digits = 0;
    int64_t exponent = 0;
    for (; scan_is_digit(*at); at++) {
        exponent += digits >= full;
        digits = digits < full ? digits * 10 + (uint64_t)(*at - '0') : digits;
    }
    if (*at == '.' || *at == other_point) {
        for (start++, at++; scan_is_digit(*at); at++) {
            exponent -= digits < full;
            digits = digits < full ? digits * 10 + (uint64_t)(*at - '0') : digits;
        }
    }
    if (at == start)
        return NULL;
    if (*at == 'e' || *at == 'E') {
        int64_t sign = at[1] == '-' ? -1 : 1, given = 0;
        at += at[1] == '-' || at[1] == '+' ? 2 : 1;
        if (!scan_is_digit(*at))
            return NULL;
        for (; scan_is_digit(*at); at++)
            given = given < 100000 ? given * 10 + (*at - '0') : given;
        exponent += sign * given;
    }
    double value = (double)digits;
    if (exponent <= 0 && exponent >= -18)
        value /= tens[-exponent];
    else if (digits)
        value *= pow(10, (double)exponent);
    *number = negative ? -value : value;
    return at;
}

/* The same, with a decimal point or a decimal comma. */
static inline const char *scan_number(const char *at, double *number) {
    return scan_decimal(at, ',', number);
}

/* Decodes base64 into `to`, which needs room for three quarters of the text's length. The text must
 * end with `terminator`, after any padding. Errors do not name the file. */
bool scan_base64(const char *from, char terminator, uint8_t *to, size_t *size, veneer_error *error);

/* Whether the word is one of the spellings that exporters have for NaN and infinity. */
bool scan_is_not_a_number(const char *word);
