/* Why a text is not JSON, in the words of the slip that was made. */
#include "base/json_scan.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_QUOTED = 24 };

#define BACKSLASH_ADVICE "in a Windows path, write each \\ as / or as \\\\"

static bool starts_with(const char *at, const char *start) {
    return strncmp(at, start, strlen(start)) == 0;
}

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static bool is_curly_quote(const char *at) {
    static const char *const quotes[] = {"\u201c", "\u201d", "\u201e", "\u2018",
                                         "\u2019", "\u00ab", "\u00bb"};
    for (size_t i = 0; i < COUNT_OF(quotes); i++)
        if (starts_with(at, quotes[i]))
            return true;
    return false;
}

/* Windows-1252 has its curly quotes at 0x91 to 0x94. */
static bool is_any_curly_quote(const char *at) {
    return is_curly_quote(at) || is_one_of(*at, "\x91\x92\x93\x94");
}

/* The length of the word or the one sign at `at`. */
static int word_length(const char *at) {
    size_t length = strcspn(at, " \t\r\n,:[]{}\"");
    return length > LONGEST_QUOTED ? LONGEST_QUOTED : length ? (int)length : 1;
}

static bool is_wide_text(const json_scanner *scanner) {
    const char *start = scanner->text;
    if (scanner->end - start < 4)
        return starts_with(start, "\xff\xfe");
    return starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff") ||
           memcmp(start, "\0\0\xfe\xff", 4) == 0 ||
           (!start[0] != !start[1] && !start[0] == !start[2] && !start[1] == !start[3]);
}

/* What kept a string from closing between these two, or NULL. */
static const char *string_slip(const char *from, const char *to) {
    for (const char *at = from; at < to; at++) {
        if (is_curly_quote(at))
            return "curly quotes; JSON needs straight ones (\")";
        if (starts_with(at, "\\\""))
            return "a backslash takes away this string's closing quote; " BACKSLASH_ADVICE;
    }
    return NULL;
}

/* A string that was not closed runs on to the next one's opening quote, which a word follows. */
static bool explain_run_on(const json_scanner *scanner, veneer_error *error) {
    const char *at = scanner->at, *start = at - 1;
    if (at - scanner->text < 2 || at[-1] != '"' || !*at || is_one_of(*at, "\";=[]{},:"))
        return false;
    while (start > scanner->text &&
           (*--start != '"' || (start > scanner->text && start[-1] == '\\')))
        continue;
    const char *slip = string_slip(start, at);
    fail(error, "%s", slip ? slip : "a closing quote is missing before this, on the same line");
    return true;
}

/* Signs that mean the same wherever they turn up. */
static const char *stray_sign(const json_scanner *scanner) {
    const char *at = scanner->at;
    if (is_any_curly_quote(at))
        return "curly quotes; JSON needs straight ones (\")";
    if (*at == '\'')
        return "single quotes; JSON needs double ones (\")";
    if (starts_with(at, "\u2212") || starts_with(at, "\u2013"))
        return "a typographic dash; a minus is written -";
    if (starts_with(at, "/*") && scanner->typed)
        return "this comment is never closed with */";
    if (starts_with(at, "/*") || starts_with(at, "//"))
        return "comments are not allowed in this file";
    if (*at == '#' && scanner->typed && scanner->fault != JSON_WANTS_VALUE)
        return "a comment starts with //, not #";
    if (starts_with(at, "```"))
        return "a Markdown code fence; remove the lines of backticks";
    if (starts_with(at, "<<<<<<<"))
        return "a merge conflict that was not resolved";
    if (memchr(at, '\0', (size_t)(scanner->end - at)))
        return "the file holds binary data; expected JSON text";
    return NULL;
}

static void explain_value(const char *at, veneer_error *error) {
    int length = word_length(at);
    char word[LONGEST_QUOTED + 1];
    text_format(word, sizeof word, "%.*s", length, at);
    if (is_one_of(*at, ",:]}"))
        fail(error, "a value is missing before this \"%c\"", *at);
    else if (*at == '.' || *at == '+')
        fail(error, "%s is not a JSON number; write numbers as 0.5, -2 or 1e-3", word);
    else if (text_same_letters(word, "true") || text_same_letters(word, "false"))
        fail(error, "write true and false in lower case");
    else if (text_same_letters(word, "nan") || text_same_letters(word, "inf") ||
             text_same_letters(word, "infinity"))
        fail(error, "%s is not a finite number", word);
    else
        fail(error, "expected a value, found %s; text needs double quotes", word);
}

static void explain_key(const json_scanner *scanner, veneer_error *error) {
    const char *at = scanner->at;
    if (is_one_of(*at, "0123456789") && at[-1] == ',' && is_one_of(at[-2], "0123456789"))
        fail(error, "a decimal comma; write numbers with a point, as 0.5");
    else if (*at == ',')
        fail(error, "one comma too many");
    else
        fail(error, "expected a key in double quotes, found %.*s", word_length(at), at);
}

static void explain_comma(const json_scanner *scanner, uint32_t line, veneer_error *error) {
    const char *at = scanner->at;
    char opener = scanner->text[scanner->levels[scanner->depth - 1].start];
    char closer = opener == '{' ? '}' : ']';
    if (is_one_of(*at, "]}"))
        fail(error, "expected \"%c\" to close the \"%c\" of line %u, found \"%c\"", closer, opener,
             line, *at);
    else if (*at == ':')
        fail(error, "found \"key\": where a comma belongs; is a %s missing?",
             opener == '[' ? "\"{\" or a \"]\"" : "\"{\" or a value");
    else if (is_one_of(*at, "\"[{-0123456789tfn"))
        fail(error, "a comma is missing before this");
    else
        fail(error, "expected a comma or \"%c\", found %.*s", closer, word_length(at), at);
}

/* For a fault between values. */
static void explain_structure(const json_scanner *scanner, veneer_error *error) {
    const char *at = scanner->at, *sign = stray_sign(scanner);
    uint32_t start = scanner->depth ? scanner->levels[scanner->depth - 1].start : 0;
    uint32_t line = json_advance(scanner->text, JSON_START, start).line;
    if (at == scanner->end && !scanner->depth)
        fail(error, "the file is empty; expected JSON");
    else if (at == scanner->end)
        fail(error, "the file is cut off, or the \"%c\" of line %u is never closed",
             scanner->text[start], line);
    else if (sign)
        fail(error, "%s", sign);
    else if (explain_run_on(scanner, error))
        return;
    else if (scanner->fault == JSON_WANTS_VALUE)
        explain_value(at, error);
    else if (scanner->fault == JSON_WANTS_KEY)
        explain_key(scanner, error);
    else if (scanner->fault == JSON_WANTS_COLON)
        fail(error, "expected \":\" after the key, found %.*s", word_length(at), at);
    else if (scanner->fault == JSON_WANTS_COMMA)
        explain_comma(scanner, line, error);
    else
        fail(error, "found %.*s after the end of the JSON; is there one closing bracket too many?",
             word_length(at), at);
}

static void explain_string(const json_scanner *scanner, veneer_error *error) {
    const char *line_end = scanner->at + strcspn(scanner->at, "\r\n");
    const char *slip = string_slip(scanner->at, line_end);
    if (line_end == scanner->end)
        fail(error, "the file is cut off inside this string");
    else if (!*line_end)
        fail(error, "the file holds binary data; expected JSON text");
    else
        fail(error, "%s", slip ? slip : "this string has no closing quote on its line");
}

static void explain(const json_scanner *scanner, veneer_error *error) {
    const char *at = scanner->at;
    bool reaches_end = at + strcspn(at, " \t\r\n,:[]{}\"") == scanner->end;
    bool in_token = scanner->fault == JSON_BAD_NUMBER || scanner->fault == JSON_BAD_ESCAPE ||
                    scanner->fault == JSON_NOT_UTF8 || scanner->fault == JSON_WANTS_VALUE;
    if (is_wide_text(scanner))
        fail(error, "the file is UTF-16 or UTF-32; save it as UTF-8");
    else if (in_token && reaches_end && scanner->depth)
        fail(error, "the file is cut off here");
    else if (scanner->fault == JSON_OPEN_STRING)
        explain_string(scanner, error);
    else if (scanner->fault == JSON_TRAILING_COMMA)
        fail(error, "a trailing comma is not allowed in this file");
    else if (scanner->fault == JSON_BAD_ESCAPE)
        fail(error, "a single backslash; " BACKSLASH_ADVICE);
    else if (scanner->fault == JSON_BAD_CODE_POINT)
        fail(error, "%.6s is not a character that text may hold", at);
    else if (scanner->fault == JSON_NOT_UTF8)
        fail(error, "this text is not UTF-8, perhaps Windows-1252; save the file as UTF-8");
    else if (scanner->fault == JSON_BAD_NUMBER)
        fail(error, "%.*s is not a JSON number; write numbers as 0.5, -2 or 1e-3", word_length(at),
             at);
    else if (scanner->fault == JSON_LONG_NUMBER)
        fail(error, "this number is over the limit of %d characters", JSON_LONGEST_NUMBER);
    else if (scanner->fault == JSON_HUGE_NUMBER)
        fail(error, "%.*s is too large to be a finite number", word_length(at), at);
    else if (scanner->fault == JSON_TOO_DEEP)
        fail(error, "over the nesting limit of %d brackets, or %d nodes within nodes",
             JSON_MOST_DEPTH, LIMIT_NESTING);
    else
        explain_structure(scanner, error);
}

void json_explain(const json_scanner *scanner, const char *file, veneer_error *error) {
    explain(scanner, error);
    json_position position =
        json_advance(scanner->text, JSON_START, (size_t)(scanner->at - scanner->text));
    error_prefix(error, "%s:%u:%u", file, position.line, position.column);
}
