/* The grammar of RFC 8259, a value at a time. It accepts nothing that cJSON refuses or misreads. */
#include "base/json_scan.h"

#include "base/text.h"

#include <locale.h>
#include <math.h>
#include <string.h>

enum { FEWEST_IN_SPAN = 256 };

static bool stop(json_scanner *scanner, char *at, json_fault fault) {
    scanner->at = at;
    scanner->fault = fault;
    return false;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* The length of a comment, or of a space that came with text pasted from a page; else 0. */
static size_t filler_length(const char *at) {
    if (at[0] == '/' && at[1] == '/')
        return strcspn(at, "\r\n");
    if (at[0] == '/' && at[1] == '*') {
        for (const char *end = at + 2; *end; end++)
            if (end[0] == '*' && end[1] == '/')
                return (size_t)(end + 2 - at);
        return 0;
    }
    static const char *const spaces[] = {"\u00a0", "\u200b", "\u202f", "\u3000", "\ufeff"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (strncmp(at, spaces[i], strlen(spaces[i])) == 0)
            return strlen(spaces[i]);
    return 0;
}

static bool blank_filler(json_scanner *scanner) {
    size_t length = filler_length(scanner->at);
    for (size_t i = 0; i < length; i++)
        if (scanner->at[i] != '\n' && scanner->at[i] != '\r')
            scanner->at[i] = ' ';
    return length > 0;
}

static inline void skip_space(json_scanner *scanner) {
    do {
        char *at = scanner->at;
        while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
            at++;
        scanner->at = at;
    } while ((*scanner->at == '/' || *scanner->at & 0x80) && scanner->typed &&
             blank_filler(scanner));
}

/* The code of a \uXXXX escape, or -1. */
static long escaped_code(const char *at) {
    char digits[5] = "";
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    strncpy(digits, at + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

static bool skip_escape(json_scanner *scanner, char **at) {
    char *escape = *at;
    if (escape[1] && strchr("\"\\/bfnrt", escape[1])) {
        *at += 2;
        return true;
    }
    long code = escaped_code(escape);
    if (code < 0)
        return stop(scanner, escape, JSON_BAD_ESCAPE);
    bool paired = (code & 0xfc00) == 0xd800 && (escaped_code(escape + 6) & 0xfc00) == 0xdc00;
    if (code == 0 || ((code & 0xf800) == 0xd800 && !paired))
        return stop(scanner, escape, JSON_BAD_CODE_POINT);
    *at += paired ? 12 : 6;
    return true;
}

static bool skip_string(json_scanner *scanner) {
    char *at = scanner->at + 1;
    while (*at != '"') {
        if (*at == '\\') {
            if (!skip_escape(scanner, &at))
                return false;
        } else if (*at & 0x80 && scanner->typed) {
            size_t length = text_utf8_length(at);
            if (!length)
                return stop(scanner, at, JSON_NOT_UTF8);
            at += length;
        } else if (!*at || *at == '\n' || *at == '\r') {
            return stop(scanner, scanner->at, JSON_OPEN_STRING);
        } else {
            at++;
        }
    }
    scanner->at = at + 1;
    return true;
}

/* Whether there was at least one. */
static bool skip_digits(char **at) {
    char *start = *at;
    while (is_digit(**at))
        ++*at;
    return *at > start;
}

static bool is_finite(const char *number) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    double value = strtod_l(number, NULL, plain);
    freelocale(plain);
    return isfinite(value);
}

/* Zeros before the digits and a point with none after it are unambiguous, so they pass. */
static bool skip_number(json_scanner *scanner) {
    char *start = scanner->at, *at = start + (*start == '-');
    bool formed = skip_digits(&at), may_overflow = false;
    if (*at == '.') {
        at++;
        formed |= skip_digits(&at);
    }
    if (*at == 'e' || *at == 'E') {
        char *exponent = ++at;
        at += *at == '+' || *at == '-';
        formed &= skip_digits(&at);
        may_overflow = at - exponent > 2 && *exponent != '-';
    }
    if (!formed || *at == '.' || (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z'))
        return stop(scanner, start, JSON_BAD_NUMBER);
    if (at - start > JSON_LONGEST_NUMBER)
        return stop(scanner, start, JSON_LONG_NUMBER);
    if (may_overflow && !is_finite(start))
        return stop(scanner, start, JSON_HUGE_NUMBER);
    scanner->at = at;
    return true;
}

static bool skip_scalar(json_scanner *scanner) {
    if (*scanner->at == '"')
        return skip_string(scanner);
    if (*scanner->at == '-' || is_digit(*scanner->at))
        return skip_number(scanner);
    static const char *const words[] = {"true", "false", "null"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strncmp(scanner->at, words[i], strlen(words[i])) == 0) {
            scanner->at += strlen(words[i]);
            return true;
        }
    }
    return stop(scanner, scanner->at, JSON_WANTS_VALUE);
}

static uint32_t offset_of(const json_scanner *scanner) {
    return (uint32_t)(scanner->at - scanner->text);
}

static void close_level(json_scanner *scanner) {
    const json_level *level = &scanner->levels[--scanner->depth];
    scanner->at++;
    if (scanner->spans && scanner->place - level->place >= FEWEST_IN_SPAN)
        *ARRAY_PUSH(*scanner->spans) = (json_span){level->place, scanner->place, level->start,
                                                   offset_of(scanner), level->count};
}

static bool skip_key(json_scanner *scanner, json_level *level) {
    if (*scanner->at != '"')
        return stop(scanner, scanner->at, JSON_WANTS_KEY);
    level->key = offset_of(scanner);
    if (!skip_string(scanner))
        return false;
    skip_space(scanner);
    if (*scanner->at != ':')
        return stop(scanner, scanner->at, JSON_WANTS_COLON);
    scanner->at++;
    skip_space(scanner);
    return true;
}

/* From the end of a value or an opening bracket, past closing brackets, a comma and a key. */
static bool find_item(json_scanner *scanner) {
    for (skip_space(scanner); scanner->depth; skip_space(scanner)) {
        json_level *level = &scanner->levels[scanner->depth - 1];
        char closer = scanner->text[level->start] == '{' ? '}' : ']';
        if (level->count && *scanner->at != closer) {
            if (*scanner->at != ',')
                return stop(scanner, scanner->at, JSON_WANTS_COMMA);
            char *comma = scanner->at++;
            skip_space(scanner);
            if (*scanner->at == closer && !scanner->typed)
                return stop(scanner, comma, JSON_TRAILING_COMMA);
            if (*scanner->at == closer)
                *comma = ' ';
        }
        if (*scanner->at != closer) {
            level->count++;
            return closer == ']' || skip_key(scanner, level);
        }
        close_level(scanner);
    }
    return stop(scanner, scanner->at, scanner->at == scanner->end ? JSON_FINE : JSON_WANTS_END);
}

bool json_scan_begin(json_scanner *scanner) {
    scanner->at = scanner->text;
    skip_space(scanner);
    return scanner->at < scanner->end || stop(scanner, scanner->at, JSON_WANTS_VALUE);
}

bool json_scan_next(json_scanner *scanner) {
    if (*scanner->at == '[' || *scanner->at == '{') {
        if (scanner->depth == JSON_MOST_DEPTH)
            return stop(scanner, scanner->at, JSON_TOO_DEEP);
        scanner->levels[scanner->depth++] =
            (json_level){.start = offset_of(scanner), .place = scanner->place};
        scanner->at++;
    } else if (!skip_scalar(scanner)) {
        return false;
    }
    scanner->place++;
    return find_item(scanner);
}
