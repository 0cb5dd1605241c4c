#include "cli/help/help.h"

#include <string.h>

/* The cases go between these. One that sets nothing leaves bash to complete a file's name. */
static const char opening[] =
    "# shellcheck shell=bash\n"
    "# Bash completion for veneer, written by `veneer --bash-completion`.\n"
    "_veneer() {\n"
    "    local word=$2 previous=$3 options='' words=''\n"
    "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    COMPREPLY=()\n"
    "    case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n";
static const char closing[] =
    "    esac\n"
    "    [[ $word == -* ]] && words=\"$options --help\"\n"
    "    [[ $words == :plugins ]] &&\n"
    "        words=$(\"$1\" plugin list 2>/dev/null | cut -d ' ' -f 1 | grep -x "
    "'[[:alnum:]_.-]*')\n"
    "    [[ $words ]] && mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
    "    return 0\n"
    "}\n"
    "complete -o default -F _veneer veneer\n";

static void add_value_case(text *page, const option *known) {
    text_add(page, "        --%s", known->name);
    if (known->letter)
        text_add(page, " | -%c", known->letter);
    if (strcmp(known->value, "DIR") == 0) {
        text_add(page, ") compopt +o default -o dirnames 2>/dev/null; return 0 ;;\n");
        return;
    }
    text_add(page, ") words='%s", strcmp(known->name, "material") == 0 ? ":plugins" : "");
    for (size_t i = 0; known->choices && known->choices[i]; i++)
        text_add(page, "%s ", known->choices[i]);
    text_add(page, "' ;;\n");
}

static void add_command_case(text *page, const command *chosen) {
    text_add(page, "    '%s '*)\n        options='", chosen->name);
    const option_list options = command_options(chosen);
    for (const option *known = options.items; known->name; known++)
        text_add(page, "--%s ", known->name);
    text_add(page, "'\n        case $previous in\n");
    for (const option *known = options.items; known->name; known++)
        if (known->value)
            add_value_case(page, known);
    text_add(page, "        *) words='%s' ;;\n        esac ;;\n",
             strcmp(chosen->name, "plugin show") == 0 ? ":plugins" : "");
}

/* Offers the next word of each command in the group. */
static void add_group_case(text *page, const char *group) {
    text_add(page, "    '%s ') options='%s' words='", group, *group ? "" : "--version");
    for (const command *const *each = commands; *each; each++) {
        const char *rest = help_name_within(*each, group);
        if (rest)
            text_add(page, "%.*s ", (int)strcspn(rest, " "), rest);
    }
    text_add(page, "' ;;\n");
}

void help_bash_completion(text *page) {
    text_add(page, "%s", opening);
    add_group_case(page, "");
    char group[32] = "";
    for (const command *const *each = commands; *each; each++) {
        const char *name = (*each)->name, *space = strchr(name, ' ');
        if (space && !(*group && help_name_within(*each, group))) {
            text_format(group, sizeof group, "%.*s", (int)(space - name), name);
            add_group_case(page, group);
        }
        add_command_case(page, *each);
    }
    text_add(page, "%s", closing);
}
