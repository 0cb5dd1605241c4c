#include "model/statements.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

static bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

static char *after_blanks(char *at) {
    while (is_blank(*at))
        at++;
    return at;
}

bool check_not_utf16(const char *bytes, const char *path, veneer_error *error) {
    if (strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0)
        return fail(error, "%s: the text is UTF-16; save it as UTF-8", path);
    return true;
}

bool statements_begin(statements *file, const char *bytes, size_t size, const char *path,
                      veneer_error *error) {
    *file = (statements){.path = path, .error = error};
    if (!check_not_utf16(bytes, path, error))
        return false;
    const char *zero = memchr(bytes, '\0', size);
    /* Some exporters write their string's terminator. */
    if (zero && zero + 1 < bytes + size)
        return fail(error, "%s: not a text file: byte %td is zero", path, zero - bytes);
    file->text = memory_try(size + 1, 1, error);
    if (!file->text)
        return fail_within(error, "%s", path);
    memcpy(file->text, bytes, size);
    file->next_line = file->text + (strncmp(file->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    return true;
}

/* Ends the next line, to which a final backslash joins the one after it unless it is a comment. */
static void cut_line(statements *file) {
    file->rest = after_blanks(file->next_line);
    file->line = file->lines_read + 1;
    for (char *end = file->rest;; end = file->next_line) {
        char *start = end;
        end += strcspn(end, "\r\n");
        size_t break_length = !*end ? 0 : end[0] == '\r' && end[1] == '\n' ? 2 : 1;
        file->next_line = end + break_length;
        file->lines_read++;
        if (end == start || end[-1] != '\\' || *file->rest == '#') {
            *end = '\0';
            return;
        }
        memset(end - 1, ' ', break_length + 1);
    }
}

const char *statements_next(statements *file) {
    while (*file->next_line) {
        cut_line(file);
        const char *keyword = statements_word(file);
        if (keyword)
            return keyword;
    }
    return NULL;
}

char *statements_word(statements *file) {
    char *word = after_blanks(file->rest), *end = word;
    if (!*word || *word == '#')
        return NULL;
    while (*end && !is_blank(*end))
        end++;
    file->rest = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

char *statements_name(statements *file) {
    char *name = after_blanks(file->rest), *end = name;
    while (*end && !(*end == '#' && end > name && is_blank(end[-1]) && is_blank(end[1])))
        end++;
    while (end > name && is_blank(end[-1]))
        end--;
    *end = '\0';
    file->rest = end;
    return name;
}

bool statements_fail(const statements *file, const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return fail(file->error, "%s:%zu: %s", file->path, file->line, cause);
}

static size_t skip_digits(char **at) {
    size_t count = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        count++;
    return count;
}

bool word_is_number(char *word) {
    char *at = word + (*word == '-' || *word == '+'), *point = NULL;
    size_t digits = skip_digits(&at);
    if (*at == '.' || *at == ',') {
        point = at++;
        digits += skip_digits(&at);
    }
    if (*at == 'e' || *at == 'E') {
        at += at[1] == '-' || at[1] == '+' ? 2 : 1;
        digits = skip_digits(&at) ? digits : 0;
    }
    if (!digits || *at)
        return false;
    if (point)
        *point = '.';
    return true;
}
