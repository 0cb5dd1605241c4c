#include "gltf/uri.h"

#include "reader/scan.h"

#include <string.h>
#include <strings.h>

static int hex_value(char digit) {
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    int lower = digit | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* A percent sign that begins no escape stands for itself. */
static size_t decode_percents(const char *from, uint8_t *to) {
    size_t size = 0;
    while (*from) {
        bool escape = from[0] == '%' && hex_value(from[1]) >= 0 && hex_value(from[2]) >= 0;
        to[size++] = (uint8_t)(escape ? hex_value(from[1]) * 16 + hex_value(from[2]) : from[0]);
        from += escape ? 3 : 1;
    }
    return size;
}

bool uri_is_data(const char *uri) {
    return strncasecmp(uri, "data:", 5) == 0;
}

uint8_t *uri_decode_data(arena *pool, const char *uri, size_t *size, veneer_error *error) {
    const char *comma = strchr(uri, ',');
    if (!comma) {
        fail(error, "the data URI has no comma before its data");
        return NULL;
    }
    uint8_t *bytes = arena_try(pool, strlen(comma), 1);
    if (!bytes) {
        fail_system(error, "out of memory for the data URI");
        return NULL;
    }
    if (comma - uri >= 7 && strncasecmp(comma - 7, ";base64", 7) == 0)
        return scan_base64(comma + 1, 0, bytes, size, error) ? bytes : NULL;
    *size = decode_percents(comma + 1, bytes);
    return bytes;
}

bool uri_is_remote(const char *uri) {
    /* A scheme of one letter is a Windows drive. */
    size_t scheme = strcspn(uri, ":/\\");
    return scheme > 1 && strncmp(uri + scheme, "://", 3) == 0 && strncasecmp(uri, "file:", 5) != 0;
}

char *uri_to_path(arena *pool, const char *uri) {
    if (strncasecmp(uri, "file:", 5) == 0)
        uri += strncmp(uri + 5, "//", 2) == 0 ? 7 : 5;
    uint8_t *path = arena_take(pool, strlen(uri) + 1, 1);
    decode_percents(uri, path);
    return (char *)path;
}
