#include "plugin/glsl/tokens.h"

#include <string.h>

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* Unlike isalnum, this does not follow the locale. */
static const char *word_end(const char *at) {
    while ((*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z') || *at == '_' || is_digit(*at))
        at++;
    return at;
}

static const char *block_comment_end(const char *start) {
    const char *end = strstr(start + 2, "*/");
    return end ? end + 2 : start + strlen(start);
}

static const char *directive_end(const char *at) {
    while (*at && *at != '\n' && strncmp(at, "//", 2) != 0) {
        if (strncmp(at, "/*", 2) == 0)
            at = block_comment_end(at);
        else if (strncmp(at, "\\\n", 2) == 0)
            at += 2;
        else if (*at == '"')
            at += 1 + strcspn(at + 1, "\"\n"), at += *at == '"';
        else
            at++;
    }
    return at;
}

static const char *number_end(const char *at) {
    for (at = word_end(at); *at == '.';)
        at = word_end(at + 1);
    bool signed_exponent = (*at == '-' || *at == '+') && (at[-1] == 'e' || at[-1] == 'E');
    return signed_exponent ? number_end(at + 1) : at;
}

static token spanning(const char *start, const char *end, token_kind kind) {
    return (token){start, (size_t)(end - start), kind};
}

token token_at(const char *code) {
    code += strspn(code, " \t\r\n\f\v\\");
    if (!*code)
        return spanning(code, code, TOKEN_END);
    if (strncmp(code, "//", 2) == 0)
        return spanning(code, strchrnul(code, '\n'), TOKEN_COMMENT);
    if (strncmp(code, "/*", 2) == 0)
        return spanning(code, block_comment_end(code), TOKEN_COMMENT);
    if (*code == '#')
        return spanning(code, directive_end(code), TOKEN_DIRECTIVE);
    if (is_digit(code[*code == '.']))
        return spanning(code, number_end(code), TOKEN_NUMBER);
    size_t length = (size_t)(word_end(code) - code);
    return length ? (token){code, length, TOKEN_WORD} : (token){code, 1, TOKEN_MARK};
}

const char *token_end(token each) {
    return each.start + each.length;
}

token token_after(token last) {
    return token_at(token_end(last));
}

token token_next_code(token last) {
    do
        last = token_after(last);
    while (last.kind == TOKEN_COMMENT || last.kind == TOKEN_DIRECTIVE);
    return last;
}

token token_first_code(const char *code) {
    return token_next_code((token){.start = code});
}

token token_in_directive(token directive) {
    return token_at(directive.start + 1);
}

bool token_is(token each, const char *spelling) {
    return token_same(each, (token){.start = spelling, .length = strlen(spelling)});
}

bool token_same(token a, token b) {
    return a.length == b.length && (!a.length || memcmp(a.start, b.start, a.length) == 0);
}

bool token_on_line_of(token later, token earlier) {
    return !memchr(token_end(earlier), '\n', (size_t)(later.start - token_end(earlier)));
}

void token_copy(text *out, const char **copied, token each, bool is_kept) {
    text_add_bytes(out, *copied, (size_t)((is_kept ? token_end(each) : each.start) - *copied));
    for (size_t i = 0; !is_kept && i < each.length; i++)
        if (each.start[i] == '\n')
            text_add_bytes(out, "\n", 1);
    *copied = token_end(each);
}
