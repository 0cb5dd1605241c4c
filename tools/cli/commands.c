/* The list of all commands. */
#include "cli/command.h"

extern const command view_command, render_command, check_command, bench_command, schema_command,
    plugin_list_command, plugin_show_command, plugin_new_command, plugin_check_command,
    bake_command, map_check_command, map_convert_command, map_blend_command, export_command,
    reduce_command, inspect_command, plugin_source_command;

const command *const commands[MOST_COMMANDS] = {
    &view_command,         &render_command,        &check_command,
    &inspect_command,      &bench_command,         &schema_command,
    &plugin_list_command,  &plugin_show_command,   &plugin_new_command,
    &plugin_check_command, &plugin_source_command, &export_command,
    &reduce_command,       &bake_command,          &map_check_command,
    &map_convert_command,  &map_blend_command,     NULL,
};
