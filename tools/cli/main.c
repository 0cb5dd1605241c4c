#include "base/features.h"
#include "base/memory.h"
#include "cli/command.h"
#include "cli/help/help.h"
#include "cli/output.h"
#include "cli/signals.h"
#include "cli/terminal.h"

#include <veneer/plugin.h>

#include <string.h>
#include <unistd.h>

/* How many of the words spell the command's name, or 0. */
static size_t words_matched(const char *name, char **words) {
    size_t count = 0;
    for (; *name; count++) {
        size_t length = strcspn(name, " ");
        if (!words[count] || strlen(words[count]) != length ||
            strncmp(words[count], name, length) != 0)
            return 0;
        name += length + (name[length] == ' ');
    }
    return count;
}

static bool asks_for_help(char **words) {
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            return true;
    return false;
}

static int run_command(const command *chosen, char **words) {
    size_t count = 0;
    while (words[count])
        count++;
    arguments given;
    veneer_error error;
    if (chosen->feature && !feature_require(chosen->feature, &error))
        return print_error(&error);
    bool parsed = arguments_parse(chosen, words, count, &given, &error);
    if (parsed)
        output_begin(&given);
    int status = parsed ? chosen->run(&given) : print_error(&error);
    output_end();
    arguments_free(&given);
    return status;
}

static bool is_group(const char *word) {
    for (const command *const *each = commands; *word && *each; each++)
        if (help_name_within(*each, word))
            return true;
    return false;
}

/* For "list", "plugin list". */
static const command *command_ending_in(const char *word) {
    for (const command *const *each = commands; *each; each++) {
        const char *space = strchr((*each)->name, ' ');
        if (space && text_same_letters(space + 1, word))
            return *each;
    }
    return NULL;
}

static void add_hint(text *hint, const char *group, const char *word) {
    const command *whole = command_ending_in(word);
    if (!*group && whole) {
        text_add(hint, "did you mean \"%s\"?", whole->name);
    } else if (!*group && strchr(word, '.') && access(word, F_OK) == 0) {
        text_add(hint, "to look at that file, run: veneer view ");
        text_add_shell(hint, word);
    } else {
        arena pool = {0};
        const char *names[MOST_COMMANDS];
        size_t count = 0;
        for (const command *const *each = commands; *each; each++) {
            const char *rest = help_name_within(*each, group);
            const char *next =
                rest ? arena_format(&pool, "%.*s", (int)strcspn(rest, " "), rest) : 0;
            if (next && (!count || strcmp(names[count - 1], next) != 0))
                names[count++] = next;
        }
        char nearest[512];
        text_add(hint, "%s", text_suggest(nearest, word, names, count));
        arena_free(&pool);
    }
}

static int refuse_unknown(const char *group, const char *word) {
    text hint = {0};
    if (word[0] == '-')
        text_add(&hint, "options go after the command; see `veneer --help`");
    else
        add_hint(&hint, group, word);
    print_message("%s%s%s: unknown command; %s", group, *group ? " " : "", word,
                  text_string(&hint));
    text_free(&hint);
    return EXIT_BAD_INPUT;
}

/* Writes the page that an option of the program itself asks for, if it is one. */
static bool write_own_page(const char *word, text *page) {
    if (strcmp(word, "--version") == 0 || strcmp(word, "-V") == 0)
        text_add(page, "veneer %s (plugin ABI %d.%d)\n", veneer_version(), VENEER_ABI_MAJOR,
                 VENEER_ABI_MINOR);
    else if (strcmp(word, "--man-page") == 0)
        help_man_page(page);
    else if (strcmp(word, "--bash-completion") == 0)
        help_bash_completion(page);
    return page->size > 0;
}

/* Runs a command, or fills `page` with what to show in its stead. */
static int dispatch(char **words, text *page) {
    if (*words && write_own_page(*words, page))
        return EXIT_DONE;
    bool help = *words && strcmp(*words, "help") == 0;
    words += help;
    help = help || asks_for_help(words);
    for (const command *const *each = commands; *each; each++) {
        size_t used = words_matched((*each)->name, words);
        if (used && !help)
            return run_command(*each, words + used);
        if (used) {
            help_command(page, *each);
            return EXIT_DONE;
        }
    }
    const char *group = *words && is_group(*words) ? *words++ : "";
    if (*words && !(help && words[0][0] == '-'))
        return refuse_unknown(group, *words);
    help_overview(page, group);
    return help ? EXIT_DONE : EXIT_BAD_INPUT;
}

int main(int count, char **words) {
    signals_begin(words);
    text page = {0};
    int status = signals_final_status(dispatch(words + (count > 0), &page));
    if (page.size && status == EXIT_DONE)
        print_result("%s", page.bytes);
    else if (page.size)
        print_message("%.*s", (int)page.size - 1, page.bytes);
    text_free(&page);
    veneer_error error;
    return print_arrived(&error) ? status : print_error(&error);
}
