#include "base/file.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "plugin_template.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

/* The name goes into C, CMake, JSON and GLSL unquoted, so it holds nothing that they would read. */
static bool check_name(const char *name, bool is_glsl, veneer_error *error) {
    static const char *const build_targets[] = {
        "all", "clean", "depend", "help", "install", "edit_cache", "rebuild_cache", "preinstall"};
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    if (length == 0 || name[length] || name[0] == '-' || length > LONGEST_NAME)
        return fail(error,
                    "\"%s\": a plugin's name is up to %d ASCII letters, digits, _ and -, such as "
                    "wet_stone",
                    name, LONGEST_NAME);
    for (size_t i = 0; !is_glsl && i < COUNT_OF(build_targets); i++)
        if (strcmp(name, build_targets[i]) == 0)
            return fail(error, "\"%s\": CMake reserves that name; choose another", name);
    return true;
}

static char *replace_all(arena *pool, const char *string, const char *mark, const char *value) {
    text made = {0};
    for (const char *at = strstr(string, mark); at; at = strstr(string, mark)) {
        text_add(&made, "%.*s%s", (int)(at - string), string, value);
        string = at + strlen(mark);
    }
    char *result = arena_format(pool, "%s%s", text_string(&made), string);
    text_free(&made);
    return result;
}

/* For the inside of a quoted CMake argument. */
static const char *escaped_prefix(arena *pool) {
    char *prefix = path_installed(pool, "");
    if (strlen(prefix) > 1)
        prefix[strlen(prefix) - 1] = '\0';
    for (const char *special = "\\\"$"; *special; special++)
        prefix = replace_all(pool, prefix, arena_format(pool, "%c", *special),
                             arena_format(pool, "\\%c", *special));
    return prefix;
}

static bool stage_files(arena *pool, const char *folder, const char *name, bool is_glsl,
                        veneer_error *error) {
    for (const veneer_file *file = plugin_template; file->name; file++) {
        if (strstr(file->name, is_glsl ? "library/" : "glsl/"))
            continue;
        const char *file_name = replace_all(pool, path_stem(pool, file->name), "NAME", name);
        const char *named = replace_all(pool, file->text, "@NAME@", name);
        const char *whole = replace_all(pool, named, "@PREFIX@", escaped_prefix(pool));
        const char *path = arena_format(pool, "%s/%s", folder, file_name);
        if (!output_plan(path, OUTPUT_MADE_UP, error) ||
            !output_stage_bytes(path, whole, strlen(whole), error))
            return false;
    }
    return true;
}

static int is_not_dots(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool is_empty_folder(const char *path) {
    struct dirent **entries;
    int count = scandir(path, &entries, is_not_dots, NULL);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    if (count >= 0)
        free((void *)entries);
    return count == 0;
}

static bool write_folder(arena *pool, const char *folder, const char *name, bool is_glsl,
                         veneer_error *error) {
    if (file_stamp_of(folder).inode && !is_empty_folder(folder))
        return fail(error, "%s: already exists; choose another name", folder);
    return output_plan_folder(folder, error) && stage_files(pool, folder, name, is_glsl, error) &&
           output_commit(error);
}

static const char *shell_word(arena *pool, const char *string) {
    text word = {0};
    text_add_shell(&word, string);
    const char *result = arena_string(pool, text_string(&word));
    text_free(&word);
    return result;
}

static void print_next_steps(arena *pool, const char *folder, const char *name, bool is_glsl) {
    static const char glsl_steps[] =
        "\nLook at it, and edit @DIR@/@NAME@.glsl while the window is open:\n"
        "  @VENEER@ view @DIR@/scene.json --plugins @DIR@\n"
        "Or draw it with no display:\n"
        "  @VENEER@ render @DIR@/scene.json --plugins @DIR@ -o @NAME@.png\n"
        "Check it:\n"
        "  @VENEER@ plugin check @DIR@/@NAME@.glsl\n"
        "Install it for all your scenes:\n"
        "  install -m 644 -Dt \"${XDG_DATA_HOME:-$HOME/.local/share}/veneer/plugins\" "
        "@DIR@/@NAME@.glsl\n";
    static const char library_steps[] =
        "\nBuild it:\n"
        "  cmake -S @DIR@ -B @DIR@/build && cmake --build @DIR@/build\n"
        "Look at it, and edit @DIR@/@NAME@.frag while the window is open:\n"
        "  @VENEER@ view @DIR@/scene.json --plugins @DIR@/build --shaders @DIR@\n"
        "Or draw it with no display:\n"
        "  @VENEER@ render @DIR@/scene.json --plugins @DIR@/build -o @NAME@.png\n"
        "Check it:\n"
        "  @VENEER@ plugin check @DIR@/build/@NAME@.so\n"
        "Install it for all your scenes:\n"
        "  install -Dt \"${XDG_DATA_HOME:-$HOME/.local/share}/veneer/plugins\" "
        "@DIR@/build/@NAME@.so\n";
    const char *page = replace_all(pool, is_glsl ? glsl_steps : library_steps, "@NAME@", name);
    page = replace_all(pool, page, "@VENEER@", shell_word(pool, program_invocation_name));
    page = replace_all(pool, page, "@DIR@", shell_word(pool, folder));
    print_result("Wrote the plugin %s in %s/\n%s", name, folder, page);
}

static int run(const arguments *given) {
    arena pool = {0};
    char *folder = arena_string(&pool, given->operands[0]);
    for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/'; length--)
        folder[length - 1] = '\0';
    const char *name = path_name(folder);
    veneer_error error;
    bool is_glsl = argument(given, "glsl");
    bool done =
        check_name(name, is_glsl, &error) && write_folder(&pool, folder, name, is_glsl, &error);
    if (done)
        print_next_steps(&pool, folder, name, is_glsl);
    arena_free(&pool);
    return done ? EXIT_DONE : print_error(&error);
}

const command plugin_new_command = {
    .name = "plugin new",
    .operands = "NAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Start a plugin of your own",
    .details = "Writes a folder NAME with a small lit material that builds as it is and a scene "
               "for it, then prints the commands to build, view, check and install it.",
    .options =
        (const option[]){{"glsl", .help = "write one GLSL file, which needs no compiler"}, {0}},
    .examples = "veneer plugin new velvet --glsl\n"
                "veneer plugin new velvet",
    .run = run,
};
