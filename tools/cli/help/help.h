/* --help, the man page and bash completion, all written from the command tables. */
#pragma once

#include "base/text.h"
#include "cli/command.h"

/* The commands of a group such as "plugin", or with "" all of them. */
void help_overview(text *page, const char *group);
void help_command(text *page, const command *chosen);
void help_man_page(text *page);
void help_bash_completion(text *page);

/* What follows the group in the command's name, or NULL if it is not in that group. */
const char *help_name_within(const command *each, const char *group);

/* ---- Shared by the formats ---- */

typedef struct help_term {
    const char *term, *meaning;
} help_term;

extern const char help_introduction[];
/* Each ends with a zeroed entry. */
extern const help_term help_exit_statuses[], help_environment[];

/* Such as "veneer map check MAP... [options]". */
void help_add_usage(text *page, const command *chosen);
/* Such as "-o, --output FILE". */
void help_add_option(text *page, const option *known);
/* The option's help, with its choices. */
void help_add_meaning(text *page, const option *known);
