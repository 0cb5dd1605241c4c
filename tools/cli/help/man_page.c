#include "cli/help/help.h"

/* Adds the words as lines that roff takes literally. */
static void add_literal(text *page, const char *words) {
    bool line_start = true;
    for (; *words; words++) {
        if (line_start && *words == '.')
            text_add(page, "\\&");
        switch (*words) {
        case '\\':
            text_add(page, "\\e");
            break;
        case '-':
            text_add(page, "\\-");
            break;
        case '\'':
            text_add(page, "\\(aq");
            break;
        case '`':
            text_add(page, "\\(ga");
            break;
        default:
            text_add_bytes(page, words, 1);
        }
        line_start = *words == '\n';
    }
    if (!line_start)
        text_add(page, "\n");
}

static void add_term(text *page, const char *term, const char *meaning) {
    text_add(page, ".TP\n.B\n");
    add_literal(page, term);
    add_literal(page, meaning);
}

static void add_terms(text *page, const char *heading, const help_term *terms) {
    text_add(page, ".SH %s\n", heading);
    for (; terms->term; terms++)
        add_term(page, terms->term, terms->meaning);
}

static void add_usage(text *page, const command *chosen) {
    text usage = {0};
    help_add_usage(&usage, chosen);
    add_literal(page, text_string(&usage));
    text_free(&usage);
}

static void add_command(text *page, const command *chosen) {
    text_add(page, ".SS\n");
    add_usage(page, chosen);
    add_literal(page, chosen->summary);
    if (chosen->details) {
        text_add(page, ".PP\n");
        add_literal(page, chosen->details);
    }
    const option_list options = command_options(chosen);
    for (const option *known = options.items; known->name; known++) {
        text term = {0}, meaning = {0};
        help_add_option(&term, known);
        help_add_meaning(&meaning, known);
        add_term(page, text_string(&term), text_string(&meaning));
        text_free(&term);
        text_free(&meaning);
    }
    text_add(page, ".PP\nExamples:\n.RS\n.nf\n");
    add_literal(page, chosen->examples);
    text_add(page, ".fi\n.RE\n");
}

void help_man_page(text *page) {
    text_add(page, ".TH VENEER 1 \"\" \"Veneer %s\" \"User Commands\"\n.ad l\n.nh\n",
             veneer_version());
    text_add(page, ".SH NAME\nveneer \\- draw scenes and models through material plugins\n");
    text_add(page, ".SH SYNOPSIS\n.nf\n");
    for (const command *const *each = commands; *each; each++)
        add_usage(page, *each);
    add_literal(page, "veneer --help | --version");
    text_add(page, ".fi\n.SH DESCRIPTION\n");
    add_literal(page, help_introduction);
    text_add(page, ".SH COMMANDS\n");
    for (const command *const *each = commands; *each; each++)
        add_command(page, *each);
    add_terms(page, "ENVIRONMENT", help_environment);
    add_terms(page, "EXIT STATUS", help_exit_statuses);
    text_add(page, ".SH SEE ALSO\nThe manual in share/veneer/docs, and the scenes in "
                   "share/veneer/scenes, under the installation's prefix.\n");
}
