#include "cli/command.h"
#include "cli/terminal.h"

#include <string.h>

extern __attribute__((weak)) const command view_command, render_command, check_command,
    bench_command, schema_command, plugin_list_command, plugin_show_command, plugin_new_command,
    plugin_check_command, map_check_command, map_convert_command;

const command *const commands[] = {
    &view_command,         &render_command,      &check_command,       &bench_command,
    &schema_command,       &plugin_list_command, &plugin_show_command, &plugin_new_command,
    &plugin_check_command, &map_check_command,   &map_convert_command, NULL,
};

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

int main(int count, char **words) {
    for (size_t i = 0; i + 1 < sizeof commands / sizeof commands[0]; i++) {
        size_t used = commands[i] ? words_matched(commands[i]->name, words + 1) : 0;
        if (!used)
            continue;
        arguments given;
        veneer_error error;
        int status =
            arguments_parse(commands[i], words + 1 + used, (size_t)count - 1 - used, &given, &error)
                ? commands[i]->run(&given)
                : print_error(&error);
        arguments_free(&given);
        return status;
    }
    print_message("unknown command");
    return EXIT_BAD_INPUT;
}
