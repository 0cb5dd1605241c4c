#include "cli/help/help.h"

#include <ctype.h>
#include <string.h>

enum { PAGE_WIDTH = 80, MEANING_COLUMN = 24 };

const char help_introduction[] =
    "Veneer draws a JSON scene or a model with OpenGL. Every material is a plugin: a shared "
    "library that brings its own shaders.";

const help_term help_exit_statuses[] = {
    {"0", "done"},
    {"1", "a check or a comparison found a fault"},
    {"2", "bad usage or input"},
    {"3", "no usable OpenGL, or output could not be written"},
    {0},
};

const help_term help_environment[] = {
    {"VENEER_PLUGIN_PATH", "absolute plugin folders, separated by colons"},
    {"XDG_DATA_HOME", "holds your own plugins, in veneer/plugins (default ~/.local/share)"},
    {0},
};

const char *help_name_within(const command *each, const char *group) {
    size_t length = strlen(group);
    if (length == 0)
        return each->name;
    bool within = strncmp(each->name, group, length) == 0 && each->name[length] == ' ';
    return within ? each->name + length + 1 : NULL;
}

void help_add_usage(text *page, const command *chosen) {
    bool has_operands = chosen->operands && chosen->operands[0];
    text_add(page, "veneer %s%s%s%s", chosen->name, has_operands ? " " : "",
             has_operands ? chosen->operands : "",
             chosen->options && chosen->options[0].name ? " [options]" : "");
}

void help_add_option(text *page, const option *known) {
    if (known->letter)
        text_add(page, "-%c, ", known->letter);
    text_add(page, "--%s%s%s", known->name, known->value ? " " : "",
             known->value ? known->value : "");
}

void help_add_meaning(text *page, const option *known) {
    /* A setting's help is a sentence, which the schema and the viewer show too. */
    size_t length = strlen(known->help);
    if (text_has_suffix(known->help, "."))
        text_add(page, "%c%.*s", tolower(known->help[0]), (int)length - 2, known->help + 1);
    else
        text_add(page, "%s", known->help);
    for (size_t i = 0; known->choices && known->choices[i]; i++)
        text_add(page, "%s%s", i ? ", " : "; one of ", known->choices[i]);
    if (known->repeatable)
        text_add(page, " (repeatable)");
}

static size_t column(const text *page) {
    const char *newline = strrchr(text_string(page), '\n');
    return strlen(newline ? newline + 1 : text_string(page));
}

/* Fills lines from `indent` to the page's width. A newline in the words is kept. */
static void add_wrapped(text *page, const char *words, size_t indent) {
    while (*words) {
        size_t gap = strspn(words, " "), length = strcspn(words + gap, " \n");
        if (column(page) > indent && column(page) + gap + length > PAGE_WIDTH) {
            text_add(page, "\n");
            words += gap;
            gap = 0;
        }
        if (column(page) < indent)
            text_add(page, "%*s", (int)(indent - column(page)), "");
        length += gap + (words[gap + length] == '\n');
        text_add_bytes(page, words, length);
        words += length;
    }
    if (column(page))
        text_add(page, "\n");
}

/* The meaning of the term that was just added. */
static void add_beside(text *page, const char *meaning, size_t indent) {
    if (column(page) + 2 > indent)
        text_add(page, "\n");
    add_wrapped(page, meaning, indent);
}

static void add_terms(text *page, const char *heading, const help_term *terms, size_t indent) {
    text_add(page, "\n%s:\n", heading);
    for (; terms->term; terms++) {
        text_add(page, "  %s", terms->term);
        add_beside(page, terms->meaning, indent);
    }
}

static void add_examples(text *page, const char *examples, size_t most) {
    for (size_t i = 0; i < most && *examples; i++) {
        size_t length = strcspn(examples, "\n");
        text_add(page, "  %.*s\n", (int)length, examples);
        examples += length + (examples[length] == '\n');
    }
}

void help_overview(text *page, const char *group) {
    const char *space = *group ? " " : "";
    text_add(page, "Usage: veneer %s%sCOMMAND [options]\n", group, space);
    if (!*group) {
        text_add(page, "       veneer --help | --version\n\n");
        add_wrapped(page, help_introduction, 0);
    }
    text_add(page, "\nCommands:\n");
    for (const command *const *each = commands; *each; each++) {
        if (help_name_within(*each, group)) {
            text_add(page, "  %s", (*each)->name);
            add_beside(page, (*each)->summary, 17);
        }
    }
    text_add(page, "\nExamples:\n");
    for (const command *const *each = commands; *each; each++)
        if (help_name_within(*each, group))
            add_examples(page, (*each)->examples, 1);
    if (!*group) {
        add_terms(page, "Environment", help_environment, MEANING_COLUMN);
        add_terms(page, "Exit status", help_exit_statuses, 5);
    }
    text_add(page, "\n`veneer %s%sCOMMAND --help` gives a command's options.\n", group, space);
}

void help_command(text *page, const command *chosen) {
    text_add(page, "Usage: ");
    help_add_usage(page, chosen);
    text_add(page, "\n\n");
    add_wrapped(page, chosen->summary, 0);
    if (chosen->details) {
        text_add(page, "\n");
        add_wrapped(page, chosen->details, 0);
    }
    text_add(page, "\nOptions:\n");
    const option_list options = command_options(chosen);
    for (const option *known = options.items; known->name; known++) {
        text meaning = {0};
        help_add_meaning(&meaning, known);
        text_add(page, "  ");
        help_add_option(page, known);
        add_beside(page, text_string(&meaning), MEANING_COLUMN);
        text_free(&meaning);
    }
    text_add(page, "  -h, --help");
    add_beside(page, "show this page", MEANING_COLUMN);
    text_add(page, "\nExamples:\n");
    add_examples(page, chosen->examples, SIZE_MAX);
}
