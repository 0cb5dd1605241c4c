#include "obj/statements.h"

#include "base/memory.h"
#include "reader/scan.h"

static bool is_blank(char character) {
    return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

static char *after_blanks(char *at) {
    while (is_blank(*at))
        at++;
    return at;
}

bool statements_check_text(const char *bytes, size_t size, const char *path, veneer_error *error) {
    if (!scan_check_not_utf16(bytes, error))
        return fail_within(error, "%s", path);
    const char *zero = memchr(bytes, '\0', size);
    /* Some exporters write their string's terminator. */
    if (zero && zero + 1 < bytes + size)
        return fail(error, "%s: not a text file: byte %td is zero", path, zero - bytes);
    return true;
}

/* In Shift JIS, Big5 and GBK a character may end with the byte of a backslash. It then follows
 * one above 127, and joins no lines. */
const char *statement_end(const char *start) {
    for (const char *end = start;; end += end[0] == '\r' && end[1] == '\n' ? 2 : 1) {
        end += strcspn(end, "\r\n");
        if (!*end || *start == '#' || end - start < 2 || end[-1] != '\\' || end[-2] & 0x80)
            return end;
    }
}

bool statements_begin(statements *file, const char *bytes, size_t size, veneer_error *error) {
    *file = (statements){.bytes = bytes, .text = memory_try(size + 1, 1, error)};
    if (!file->text)
        return false;
    memcpy(file->text, bytes, size);
    file->next_line = file->text + (scan_skip_mark(file->text) - file->text);
    return true;
}

static void cut_line(statements *file) {
    char *start = file->rest = after_blanks(file->next_line);
    char *end = start + (statement_end(start) - start);
    file->next_line = *end ? end + 1 : end;
    *end = '\0';
    for (char *joint = start; (joint = strpbrk(joint, "\r\n"));)
        joint[-1] = joint[0] = ' ';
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

const char *statements_place(const statements *file) {
    return file->bytes + (file->rest - file->text);
}
