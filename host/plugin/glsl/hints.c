#include "plugin/glsl/hints.h"

#include "base/text.h"
#include "plugin/plugin.h"

#include <locale.h>
#include <math.h>
#include <string.h>

#define BLANKS " \t\n\\"

static const char *trimmed(arena *pool, const char *start, const char *end) {
    start += strspn(start, BLANKS "\"");
    while (end > start && strchr(BLANKS "\"", end[-1]))
        end--;
    return arena_format(pool, "%.*s", (int)(end > start ? end - start : 0), start);
}

const char *hint_read(arena *pool, const char *words, hint *found) {
    token name = token_at(words);
    if (name.kind != TOKEN_WORD)
        return NULL;
    *found = (hint){.name = trimmed(pool, name.start, token_end(name))};
    const char *at = token_end(name), *opening = at + strspn(at, " "), *closing = strchr(at, ')');
    if (*opening == '(' && closing) {
        found->arguments = arena_take(pool, (size_t)(closing - opening) + 1, sizeof(char *));
        for (at = opening + 1; at <= closing; at += strcspn(at, ",)") + 1)
            found->arguments[found->count++] = trimmed(pool, at, at + strcspn(at, ",)"));
    }
    return at + strspn(at, BLANKS ",;:");
}

const char *hints_of_pragma(arena *pool, token directive) {
    if (directive.kind != TOKEN_DIRECTIVE || !token_is(token_in_directive(directive), "pragma"))
        return NULL;
    token owner = token_after(token_in_directive(directive));
    if (!token_is(owner, "veneer") || owner.start >= token_end(directive))
        return NULL;
    return arena_format(pool, "%.*s", (int)(token_end(directive) - token_end(owner)),
                        token_end(owner));
}

bool hint_takes(const hint *given, uint32_t least, uint32_t most, const char *example,
                veneer_error *error) {
    return (given->count >= least && given->count <= most) ||
           fail(error, "expected a hint such as %s", example);
}

bool hint_number(const hint *given, uint32_t argument, float *number, veneer_error *error) {
    const char *typed = given->arguments[argument];
    char *end;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    float read = strtof_l(typed, &end, plain);
    freelocale(plain);
    *number = fmaxf(fminf(read, VENEER_UNBOUNDED), -VENEER_UNBOUNDED);
    return (end > typed && !end[*end == 'f'] && !isnan(read)) ||
           fail(error, "%s: expected a number, found \"%s\"", given->name, typed);
}

bool hint_choice(const hint *given, uint32_t argument, const char *const *names, uint32_t *index,
                 veneer_error *error) {
    for (*index = 0; names[*index]; ++*index)
        if (text_same_letters(names[*index], given->arguments[argument]))
            return true;
    char nearest[512];
    return fail(error, "unknown %s \"%s\"; %s", given->name, given->arguments[argument],
                text_suggest(nearest, given->arguments[argument], names, *index));
}
