#include "cli/command.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_OPTIONS = 64 };

/* Finds the option of "--name", "--name=value", "-n" or "-nvalue". */
static const option *find_option(const command *chosen, const char *word, const char **attached,
                                 veneer_error *error) {
    bool is_long = word[1] == '-';
    size_t length = strcspn(word + 2, "=");
    const char *names[MOST_OPTIONS];
    size_t count = 0;
    for (const option *each = chosen->options; each && each->name; each++) {
        if (is_long && strlen(each->name) == length && strncmp(each->name, word + 2, length) == 0) {
            *attached = word[2 + length] ? word + 3 + length : NULL;
            return each;
        }
        if (!is_long && each->letter == word[1] && (!word[2] || each->value)) {
            *attached = word[2] ? word + 2 : NULL;
            return each;
        }
        names[count++] = each->name;
    }
    char hint[512];
    fail(error, "%s: unknown option for `veneer %s`; %s", word, chosen->name,
         text_suggest(hint, word + 1 + is_long, names, count));
    return NULL;
}

/* The choice that was meant, in its own spelling, or NULL. */
static const char *find_choice(const option *known, const char *value, veneer_error *error) {
    char spelled[64], hint[512];
    text_format(spelled, sizeof spelled, "%s", value);
    for (char *dash = strchr(spelled, '-'); dash; dash = strchr(dash, '-'))
        *dash = '_';
    size_t count = 0;
    for (; known->choices[count]; count++)
        if (text_same_letters(known->choices[count], value) ||
            text_same_letters(known->choices[count], spelled))
            return known->choices[count];
    fail(error, "--%s: unknown value \"%s\"; %s", known->name, value,
         text_suggest(hint, value, known->choices, count));
    return NULL;
}

static bool add_option(arguments *given, const option *known, const char *value,
                       veneer_error *error) {
    if (!known->value && value)
        return fail(error, "--%s: takes no value", known->name);
    if (known->value && (!value || !*value))
        return fail(error, "--%s: expected %s after it", known->name, known->value);
    if (!known->repeatable && argument(given, known->name))
        return fail(error, "--%s: given twice", known->name);
    if (known->choices && value) {
        value = find_choice(known, value, error);
        if (!value)
            return false;
    }
    given->names[given->option_count] = known->name;
    given->values[given->option_count++] = value ? value : "";
    return true;
}

bool arguments_parse(const command *chosen, char **words, size_t count, arguments *given,
                     veneer_error *error) {
    *given = (arguments){
        .chosen = chosen,
        .operands = memory_take(count, sizeof(char *)),
        .names = memory_take(count, sizeof(char *)),
        .values = memory_take(count, sizeof(char *)),
    };
    bool only_operands = false;
    for (size_t i = 0; i < count; i++) {
        if (only_operands || words[i][0] != '-' || !words[i][1]) {
            given->operands[given->operand_count++] = words[i];
        } else if (strcmp(words[i], "--") == 0) {
            only_operands = true;
        } else {
            const char *value = NULL;
            const option *known = find_option(chosen, words[i], &value, error);
            if (known && known->value && !value && i + 1 < count)
                value = words[++i];
            if (!known || !add_option(given, known, value, error))
                return false;
        }
    }
    if (given->operand_count < chosen->least_operands)
        return fail(error, "`veneer %s` needs %s; see `veneer %s --help`", chosen->name,
                    chosen->operands, chosen->name);
    if (given->operand_count > chosen->most_operands)
        return fail(error, "%s: one argument too many; see `veneer %s --help`",
                    given->operands[chosen->most_operands], chosen->name);
    return true;
}

void arguments_free(arguments *given) {
    free(given->operands);
    free(given->names);
    free(given->values);
}

const char *argument(const arguments *given, const char *name) {
    for (size_t i = 0; i < given->option_count; i++)
        if (strcmp(given->names[i], name) == 0)
            return given->values[i];
    return NULL;
}

const char **argument_list(const arguments *given, const char *name, size_t *count) {
    const char **list = memory_take(given->option_count, sizeof *list);
    *count = 0;
    for (size_t i = 0; i < given->option_count; i++)
        if (strcmp(given->names[i], name) == 0)
            list[(*count)++] = given->values[i];
    return list;
}

bool argument_integer(const arguments *given, const char *name, int least, int most, int *result,
                      veneer_error *error) {
    const char *value = argument(given, name);
    if (!value)
        return true;
    char *end;
    long number = strtol(value, &end, 10);
    if (*end || number < least || number > most)
        return fail(error, "--%s: expected a whole number from %d to %d, found \"%s\"", name, least,
                    most, value);
    *result = (int)number;
    return true;
}

bool argument_number(const arguments *given, const char *name, double *result,
                     veneer_error *error) {
    const char *value = argument(given, name);
    if (!value)
        return true;
    char *end;
    double number = strtod(value, &end);
    if (*end || !isfinite(number))
        return fail(error, "--%s: expected a number such as 1.5, found \"%s\"", name, value);
    *result = number;
    return true;
}

bool argument_size(const arguments *given, const char *name, int *width, int *height,
                   veneer_error *error) {
    const char *value = argument(given, name);
    if (!value)
        return true;
    char *end;
    long across = strtol(value, &end, 10);
    long down = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || across < 1 || down < 1)
        return fail(error, "--%s: expected WIDTHxHEIGHT such as 1920x1080, found \"%s\"", name,
                    value);
    if (across > LIMIT_OUTPUT_SIDE || down > LIMIT_OUTPUT_SIDE)
        return fail(error, "--%s: %s is over the output size limit of %d pixels a side", name,
                    value, LIMIT_OUTPUT_SIDE);
    *width = (int)across;
    *height = (int)down;
    return true;
}
