#include "cli/command.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "input/typed.h"
#include "scene/settings.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static size_t add_settings(option *items) {
    size_t count = 0;
    for (size_t i = 0; i < scene_setting_count; i++) {
        const scene_setting *each = &scene_settings[i];
        if (each->option)
            items[count++] = (option){each->option, 0, each->placeholder, each->key.help,
                                      .choices = each->key.choices};
        if (each->off_option)
            items[count++] = (option){each->off_option, .help = "Turns that off."};
    }
    return count;
}

option_list command_options(const command *chosen) {
    option_list list = {0};
    size_t count = 0;
    for (const option *each = chosen->options; each && each->name; each++) {
        assert(count + 2 * scene_setting_count < MOST_OPTIONS);
        if (each->stands_for_settings)
            count += add_settings(&list.items[count]);
        else
            list.items[count++] = *each;
    }
    return list;
}

/* Finds the option of "--name", "--name=value", "-n" or "-nvalue". */
static const option *find_option(const command *chosen, const option_list *options,
                                 const char *word, const char **attached, veneer_error *error) {
    bool is_long = word[1] == '-';
    size_t length = strcspn(word + 2, "=");
    const char *names[MOST_OPTIONS];
    size_t count = 0;
    for (const option *each = options->items; each->name; each++) {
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

static bool add_value(arguments *given, const option *known, const char *value,
                      veneer_error *error) {
    int choice = known->choices ? typed_choice(value, known->choices) : 0;
    if (choice < 0) {
        size_t count = 0;
        while (known->choices[count])
            count++;
        char hint[512];
        return fail(error, "--%s: unknown value \"%s\"; %s", known->name, value,
                    text_suggest(hint, value, known->choices, count));
    }
    given->names[given->option_count] = known->name;
    given->values[given->option_count++] = known->choices ? known->choices[choice] : value;
    return true;
}

static char *trim(char *item) {
    item += strspn(item, " ");
    for (size_t length = strlen(item); length && item[length - 1] == ' '; length--)
        item[length - 1] = '\0';
    return item;
}

static bool add_list(arguments *given, const option *known, const char *list, veneer_error *error) {
    size_t count_before = given->option_count;
    for (char *rest = arena_string(&given->strings, list); rest;) {
        char *item = trim(strsep(&rest, ","));
        /* A name of the user's may have spaces in it, and so may a choice: "ambient occlusion". */
        bool is_one = !known->choices || typed_choice(item, known->choices) >= 0;
        while (item) {
            const char *word = strsep(&item, is_one ? "" : " +;");
            if (*word && !add_value(given, known, word, error))
                return false;
        }
    }
    return given->option_count > count_before ||
           fail(error, "--%s: expected %s after it", known->name, known->value);
}

static bool add_option(arguments *given, const option *known, const char *value,
                       veneer_error *error) {
    if (!known->value && value)
        return fail(error, "--%s: takes no value", known->name);
    if (known->value && (!value || !*value))
        return fail(error, "--%s: expected %s after it", known->name, known->value);
    if (!known->repeatable && !known->is_list && argument(given, known->name))
        return fail(error, "--%s: given twice", known->name);
    return known->is_list ? add_list(given, known, value, error)
                          : add_value(given, known, value ? value : "", error);
}

/* Whether the shell has split one value at a space, as it does `--map normal, ao` and
 * `--set color=1, 0, 0`. The name of a file is always an operand. */
static bool continues_value(const option *known, const char *value, const char *next) {
    bool is_option = next[0] == '-' && !isdigit((unsigned char)next[1]) && next[1] != '.';
    if (is_option || access(next, F_OK) == 0)
        return false;
    if (text_has_suffix(value, ",") || next[0] == ',')
        return true;
    return known->is_list && known->choices && typed_choice(next, known->choices) >= 0;
}

bool arguments_parse(const command *chosen, char **words, size_t count, arguments *given,
                     veneer_error *error) {
    /* A list has fewer items than characters. */
    size_t most_values = count;
    for (size_t i = 0; i < count; i++)
        most_values += strlen(words[i]);
    *given = (arguments){
        .chosen = chosen,
        .operands = memory_take(count, sizeof(char *)),
        .names = memory_take(most_values, sizeof(char *)),
        .values = memory_take(most_values, sizeof(char *)),
    };
    const option_list options = command_options(chosen);
    bool only_operands = false;
    for (size_t i = 0; i < count; i++) {
        if (only_operands || words[i][0] != '-' || !words[i][1]) {
            given->operands[given->operand_count++] = words[i];
        } else if (strcmp(words[i], "--") == 0) {
            only_operands = true;
        } else {
            const char *value = NULL;
            const option *known = find_option(chosen, &options, words[i], &value, error);
            if (!known)
                return false;
            if (known->value && !value && i + 1 < count)
                value = words[++i];
            while (value && i + 1 < count && continues_value(known, value, words[i + 1]))
                value = arena_format(&given->strings, "%s %s", value, words[++i]);
            if (!add_option(given, known, value, error))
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
    arena_free(&given->strings);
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

int argument_choice(const arguments *given, const char *name, int otherwise) {
    const char *value = argument(given, name);
    const option_list options = command_options(given->chosen);
    for (const option *each = options.items; value && each->name; each++)
        if (strcmp(each->name, name) == 0)
            return typed_choice(value, each->choices);
    return otherwise;
}

bool argument_integer(const arguments *given, const char *name, int least, int most, int *result,
                      veneer_error *error) {
    const char *value = argument(given, name);
    if (!value)
        return true;
    double number;
    if (!typed_count(value, &number) || number < least || number > most)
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
    double across, down;
    if (!typed_size(value, &across, &down))
        return fail(error, "--%s: expected a size such as 1920x1080, 512 or 2k, found \"%s\"", name,
                    value);
    if (across > LIMIT_OUTPUT_SIDE || down > LIMIT_OUTPUT_SIDE)
        return fail(error, "--%s: %s is over the output size limit of %d pixels a side", name,
                    value, LIMIT_OUTPUT_SIDE);
    *width = (int)across;
    *height = (int)down;
    return true;
}

bool argument_side(const arguments *given, const char *name, int *side, veneer_error *error) {
    int height = *side;
    return argument_size(given, name, side, &height, error) &&
           (*side == height ||
            fail(error, "--%s: expected a square such as 1024 or 2k, found \"%s\"", name,
                 argument(given, name)));
}
