#include "cli/json_output.h"
#include "cli/session.h"
#include "cli/terminal.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct findings {
    cJSON *messages; /* NULL to print them as they come */
    size_t count;
} findings;

static void on_error(void *user, const char *message) {
    findings *found = user;
    if (found->messages)
        cJSON_AddItemToArray(found->messages, json_text(message));
    else
        print_message("%s", message);
    found->count++;
}

/* Takes the messages. */
static void print_json(const char *path, const findings *found) {
    cJSON *line = cJSON_CreateObject();
    json_add_text(line, "file", path);
    cJSON_AddBoolToObject(line, "ok", !found->count);
    cJSON_AddItemToObject(line, "errors", found->messages);
    json_print(line);
}

static void print_summary(const char *path, veneer_scene *scene) {
    veneer_scene_info info = veneer_describe_scene(scene);
    print_result("%s: ok (objects %u, triangles %llu, materials %u, lights %u)\n", path,
                 info.object_count, (unsigned long long)info.triangle_count, info.material_count,
                 info.light_count);
}

static bool is_readable_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, R_OK) == 0;
}

static int check_scene(session *open, const arguments *given, const char *path) {
    findings found = {.messages = argument(given, "json") ? cJSON_CreateArray() : NULL};
    veneer_error error;
    veneer_scene *scene = session_read(open,
                                       &(veneer_scene_desc){.path = path,
                                                            .material = argument(given, "material"),
                                                            .camera = argument(given, "camera"),
                                                            .on_error = on_error,
                                                            .user = &found},
                                       &error);
    if (!scene && !found.count)
        on_error(&found, error.message);
    if (found.messages)
        print_json(path, &found);
    else if (scene)
        print_summary(path, scene);
    else
        print_result("%s: %zu error%s\n", path, found.count, found.count == 1 ? "" : "s");
    veneer_unload(scene);
    if (scene)
        return EXIT_DONE;
    /* A scene's faults are what was asked for, but a scene that is not there is bad input. */
    if (error.cause == VENEER_SYSTEM_FAULT)
        return EXIT_SYSTEM_FAULT;
    return is_readable_file(path) ? EXIT_FAULT_FOUND : EXIT_BAD_INPUT;
}

static int run(const arguments *given) {
    veneer_error error;
    session *open = session_open_without_gl(given, &error);
    if (!open)
        return print_error(&error);
    int worst = EXIT_DONE, bar = given->operand_count > 1 ? progress_begin("checking") : -1;
    for (size_t i = 0; i < given->operand_count; i++) {
        progress_update(bar, i, given->operand_count);
        int status = check_scene(open, given, given->operands[i]);
        worst = status > worst ? status : worst;
    }
    if (bar >= 0)
        progress_end(bar);
    session_close(open);
    return worst;
}

const command check_command = {
    .name = "check",
    .operands = "INPUT...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Report every error in scenes or models, with no OpenGL",
    .details = "Loads each input with its models, textures and plugins as `veneer render` would, "
               "but carries on past errors. It exits with 1 if it found any. Shaders are not "
               "compiled: `veneer plugin check` does that.",
    .options = (const option[]){OPTION_MATERIAL,
                                OPTION_CAMERA,
                                OPTION_PLUGINS,
                                OPTION_SHADERS,
                                {"json", .help = "print one JSON object for each input"},
                                {0}},
    .examples = "veneer check room.json\n"
                "veneer check scenes/*.json --json\n",
    .run = run,
};
