#include "cli/json_output.h"
#include "cli/session.h"
#include "cli/terminal.h"
#include "sdk/catalog.h"

static bool show(arena *pool, const arguments *given, veneer_error *error) {
    plugin_folders folders;
    if (!catalog_folders(pool, given, &folders, error))
        return false;
    const char *path = plugin_find(pool, &folders, given->operands[0], error);
    plugin *opened = path ? plugin_open(path, error) : NULL;
    if (!opened)
        return false;
    text page = {0};
    if (argument(given, "json"))
        json_print(catalog_json(opened));
    else
        catalog_add_page(&page, opened);
    print_result("%s", text_string(&page));
    text_free(&page);
    plugin_close(opened);
    return true;
}

static int run(const arguments *given) {
    arena pool = {0};
    veneer_error error;
    int status = show(&pool, given, &error) ? EXIT_DONE : print_error(&error);
    arena_free(&pool);
    return status;
}

const command plugin_show_command = {
    .name = "plugin show",
    .operands = "NAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Show a plugin's parameters, with their defaults and ranges",
    .details = "A parameter with a role that a scene leaves unset takes what the model's file "
               "states for that role.",
    .options = (const option[]){OPTION_PLUGINS, {"json", .help = "print one JSON object"}, {0}},
    .examples = "veneer plugin show normal_tangent\n"
                "veneer plugin show velvet --plugins velvet/build --json",
    .run = run,
};
