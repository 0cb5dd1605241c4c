#include "base/file.h"
#include "base/parallel.h"
#include "cli/json_output.h"
#include "cli/session.h"
#include "cli/terminal.h"
#include "sdk/catalog.h"

#include <string.h>

typedef struct listed {
    const char *path;
    plugin *opened; /* or NULL, with `error` */
    veneer_error error;
} listed;

static void open_listed(void *shared, size_t index) {
    listed *each = (listed *)shared + index;
    each->opened = plugin_open(each->path, &each->error);
}

static void add_table(text *page, const listed *all, size_t count, const char *own_folder) {
    int width = 0;
    for (size_t i = 0; i < count; i++)
        if (all[i].opened && (int)strlen(all[i].opened->name) > width)
            width = (int)strlen(all[i].opened->name);
    for (size_t i = 0; i < count; i++) {
        const plugin *opened = all[i].opened;
        if (!opened)
            continue;
        const char *description = opened->descriptor.description;
        text_add(page, "%-*s  %.*s", width, opened->name, (int)strcspn(description, "\n"),
                 description);
        if (strncmp(opened->path, own_folder, strlen(own_folder)) != 0)
            text_add(page, "%s(%s)", description[0] ? " " : "", opened->path);
        text_add(page, "\n");
    }
}

static void print_json_array(const listed *all, size_t count) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        if (all[i].opened)
            cJSON_AddItemToArray(array, catalog_json(all[i].opened));
    json_print(array);
}

static int list_folders(arena *pool, const plugin_folders *folders, bool as_json) {
    size_t count;
    const plugin_entry *entries = plugin_list(pool, folders, &count);
    listed *all = memory_take(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i].path = entries[i].path;
    parallel_for(count, open_listed, all);

    text page = {0};
    if (as_json)
        print_json_array(all, count);
    else
        add_table(&page, all, count, path_installed(pool, "lib/veneer/plugins/"));
    print_result("%s", text_string(&page));
    text_free(&page);

    if (folders->ignored)
        print_message("VENEER_PLUGIN_PATH: skipped \"%s\", which is not an absolute folder",
                      folders->ignored);
    int status = EXIT_DONE;
    for (size_t i = 0; i < count; i++) {
        if (!all[i].opened)
            print_message("skipped %s", all[i].error.message);
        if (!all[i].opened && all[i].error.cause == VENEER_SYSTEM_FAULT)
            status = EXIT_SYSTEM_FAULT;
        plugin_close(all[i].opened);
    }
    free(all);
    return status;
}

static int run(const arguments *given) {
    arena pool = {0};
    plugin_folders folders;
    veneer_error error;
    int status = catalog_folders(&pool, given, &folders, &error)
                     ? list_folders(&pool, &folders, argument(given, "json"))
                     : print_error(&error);
    arena_free(&pool);
    return status;
}

const command plugin_list_command = {
    .name = "plugin list",
    .summary = "List the plugins that scenes can name",
    .details = "Folders are searched in this order, and the first file of a name wins: --plugins, "
               "VENEER_PLUGIN_PATH, $XDG_DATA_HOME/veneer/plugins, the installation's own. A "
               "broken file is reported on stderr and skipped.",
    .options = (const option[]){OPTION_PLUGINS,
                                {"json", .help = "print one JSON array, with the parameters"},
                                {0}},
    .examples = "veneer plugin list\n"
                "veneer plugin list --plugins velvet/build --json",
    .run = run,
};
