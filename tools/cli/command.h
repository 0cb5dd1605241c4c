/* Commands and their options. Parsing, --help, the man page and completion all read these. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

enum { EXIT_DONE = 0, EXIT_FAULT_FOUND = 1, EXIT_BAD_INPUT = 2, EXIT_SYSTEM_FAULT = 3 };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that tables read best. */
typedef struct option {
    const char *name;  /* without the dashes */
    char letter;       /* or 0 */
    const char *value; /* such as "DIR", or NULL for a switch */
    const char *help;
    /* The allowed values, ending with NULL; or NULL to allow any. People may type a choice in any
     * letter case, or a synonym of it (see input/typed.h). The command always gets the spelling in
     * this list. */
    const char *const *choices;
    bool repeatable;
    /* The value is a list such as "normal,ao". Each item counts as one use of the option, so
     * argument_list gives the items. */
    bool is_list;
    bool stands_for_settings; /* see OPTIONS_SCENE_SETTINGS */
} option;

/* In a command's options, this stands for one option for each row of scene/settings.c. */
#define OPTIONS_SCENE_SETTINGS                                                                     \
    { "", .stands_for_settings = true }

typedef struct arguments arguments;

typedef struct command {
    const char *name;     /* such as "map check" */
    const char *operands; /* such as "MAP..." */
    size_t least_operands, most_operands;
    const char *summary;   /* one line */
    const char *details;   /* or NULL */
    const option *options; /* ending with a zeroed entry */
    const char *examples;  /* one a line */
    int (*run)(const arguments *given);
    const char *feature; /* the optional feature that it needs (see base/features.h), or NULL */
} command;

/* Ending with NULL, within this many. */
enum { MOST_COMMANDS = 32 };
extern const command *const commands[MOST_COMMANDS];

enum { MOST_OPTIONS = 96 }; /* of one command */
typedef struct option_list {
    option items[MOST_OPTIONS]; /* ending with a zeroed entry */
} option_list;

/* All of a command's options, with OPTIONS_SCENE_SETTINGS expanded. */
option_list command_options(const command *chosen);

struct arguments {
    const command *chosen;
    const char **operands;
    size_t operand_count;
    /* The options in the order given, with "" as a switch's value. */
    const char **names, **values;
    size_t option_count;
    arena strings; /* holds the values that were split or joined */
};

/* `words` are those after the command's name. Free the result either way. */
bool arguments_parse(const command *chosen, char **words, size_t count, arguments *given,
                     veneer_error *error);
void arguments_free(arguments *given);

/* An option's value; NULL if it was not given. */
const char *argument(const arguments *given, const char *name);
/* Every value of a repeatable option. Free the list with free(). */
const char **argument_list(const arguments *given, const char *name, size_t *count);
/* The index of an option's value in its `choices`, or `otherwise` if it was not given. */
int argument_choice(const arguments *given, const char *name, int otherwise);

/* Each function below leaves its result alone if the option was not given. */

/* A whole number, such as 3000 or 3k. */
bool argument_integer(const arguments *given, const char *name, int least, int most, int *result,
                      veneer_error *error);
bool argument_number(const arguments *given, const char *name, double *result, veneer_error *error);
/* A size in pixels, such as 1920x1080 or 1080p. One number, such as 512 or 2k, gives a square. */
bool argument_size(const arguments *given, const char *name, int *width, int *height,
                   veneer_error *error);
/* The same, for something that must be square. */
bool argument_side(const arguments *given, const char *name, int *side, veneer_error *error);
