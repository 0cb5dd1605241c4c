#include "reader/scan.h"

#include "base/text.h"

bool scan_check_not_utf16(const char *bytes, veneer_error *error) {
    if (strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0)
        return fail(error, "the text is UTF-16; save it as UTF-8");
    return true;
}

const char *scan_skip_mark(const char *bytes) {
    return strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? bytes + 3 : bytes;
}

size_t scan_line_number(const char *bytes, const char *at) {
    size_t line = 1;
    for (; bytes < at; bytes++)
        line += *bytes == '\n' || (*bytes == '\r' && bytes[1] != '\n');
    return line;
}

bool scan_fail(veneer_error *error, const char *path, const char *bytes, const char *at,
               const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return fail(error, "%s:%zu: %s", path, scan_line_number(bytes, at), cause);
}

bool scan_is_not_a_number(const char *word) {
    char copy[48];
    text_format(copy, sizeof copy, "%.*s", scan_quoted_length(word), word);
    return strcasestr(copy, "nan") || strcasestr(copy, "inf") || strstr(copy, "#IND");
}

bool scan_base64(const char *from, char terminator, uint8_t *to, size_t *size,
                 veneer_error *error) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0}; /* counted from 1 */
    for (int i = 0; i < 64; i++)
        values[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    uint32_t bits = 0, bit_count = 0;
    size_t at = 0, count = 0;
    for (; values[(uint8_t)from[at]]; at++) {
        bits = bits << 6 | (values[(uint8_t)from[at]] - 1u);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            to[count++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = count;
    return from[at + strspn(from + at, "=")] == terminator ||
           fail(error, "character %zu of the data is not base64", at + 1);
}
