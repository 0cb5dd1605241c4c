#include "document/tokens.h"

#include <string.h>

const char *token_next(const char *at) {
    for (;;) {
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : strchr(at, '\0');
        } else if (*at && ((unsigned char)*at <= ' ' || (unsigned char)*at >= 128)) {
            at++;
        } else {
            return at;
        }
    }
}

static const char *string_end(const char *at) {
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

const char *token_value_end(const char *at) {
    if (*at == '"')
        return string_end(at);
    if (*at != '{' && *at != '[')
        return at + strspn(at, "+-.0123456789Eaeflnrstu");
    int depth = 0;
    do {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (*at == '"')
            at = string_end(at);
        else if (at[0] == '/' && (at[1] == '/' || at[1] == '*'))
            at = token_next(at);
        else
            at++;
    } while (depth && *at);
    return at;
}

const char *token_after_item(const char *at) {
    at = token_next(at);
    return *at == ',' ? token_next(at + 1) : at;
}
