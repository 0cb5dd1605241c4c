#include "base/file.h"
#include "base/process.h"
#include "cli/terminal.h"
#include "cli/workspace.h"
#include "plugincheck/check.h"
#include "plugincheck/verdict.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const check_names[] = {"descriptor",     "lifecycle", "parameters",
                                          "shaders",        "finite",    "mirrored_uvs",
                                          "mirrored_nodes", "energy",    NULL};

/* In the order of their names. */
static const struct check {
    const char *description;
    bool (*run)(subject *tested, veneer_error *error);
    double time_limit_seconds;
    bool stops_later_checks; /* if it fails, since they would only repeat its faults */
} checks[] = {
    {"it loads, and its version and tables are sound", NULL, 30, true},
    {"its callbacks survive every variant and leak nothing", check_lifecycle, 30, false},
    {"parameters and uniforms agree", check_parameters, 30, false},
    {"every variant compiles", check_shaders, 300, true},
    {"no NaN on awkward meshes, lights and values", check_finite, 300, false},
    {"the same shading on mirrored UVs", check_mirrored_uvs, 300, false},
    {"the same shading on mirrored nodes", check_mirrored_nodes, 300, false},
    {"it reflects no more light than it receives", check_energy, 300, false},
};

/* ---- One check, in this process ---- */

static bool examine(subject *tested, const struct check *chosen, veneer_error *error) {
    const char *path = tested->given->operands[0];
    tested->opened = plugin_open(path, error);
    if (!tested->opened) {
        if (error->cause != VENEER_BAD_INPUT)
            return false;
        report_fault(tested, "", "%s", error->message);
        return true;
    }
    if (!plugin_has_extension(path) || path_name(path)[0] == '.') {
        report_fault(tested, "", "%s: scenes find only files named NAME.so or NAME.glsl", path);
        return true;
    }
    if (!chosen->run)
        return true;
    variants_make(tested);
    if (tested->variants.count)
        return chosen->run(tested, error);
    report_fault(tested, "", "`create` refuses the parameters' own `initial` and `initial_text`");
    return true;
}

static int run_here(const arguments *given, const char *folder, size_t index) {
    /* llvmpipe would spend longer optimising each variant than drawing it. */
    setenv("GALLIVM_PERF", "nopt", 0);
    subject tested = {.folder = folder, .given = given, .check_name = check_names[index]};
    veneer_error error;
    int status = !examine(&tested, &checks[index], &error) ? print_error(&error)
                 : tested.found_fault                      ? EXIT_FAULT_FOUND
                                                           : EXIT_DONE;
    if (status == EXIT_DONE && !tested.warned)
        print_verdict("ok", tested.check_name, checks[index].description);
    veneer_unload(tested.scene);
    if (tested.drawing)
        session_close(tested.drawing);
    plugin_close(tested.opened);
    free(tested.variants.items);
    table_free(&tested.reported);
    arena_free(&tested.memory);
    char path[PATH_MAX];
    unlink(note_path(path, folder));
    return status;
}

/* ---- All of them, each in a child ---- */

static void print_lines(const char *lines) {
    print_message("%.*s", (int)strlen(lines) - text_has_suffix(lines, "\n"), lines);
}

static void report_death(const process_result *child, const char *folder, const char *check_name) {
    char path[PATH_MAX], words[1024];
    size_t size;
    char *doing = file_read(note_path(path, folder), sizeof words, &size, &(veneer_error){0});
    text_format(words, sizeof words, "%s%s; to debug it, add --only %s", child->ending,
                doing ? doing : "", check_name);
    free(doing);
    if (child->messages[0])
        print_lines(child->messages);
    print_verdict(FAULT, check_name, words);
}

/* Shows what the child found. Clears `carry_on` if later checks would be of no use. */
static int relay(const process_result *child, const char *folder, size_t index, bool *carry_on) {
    bool named_faults = strstr(child->output, FAULT);
    if (child->status == EXIT_BAD_INPUT || child->status == EXIT_SYSTEM_FAULT) {
        print_lines(child->messages);
        *carry_on = false;
        return child->status;
    }
    print_result("%s", child->output);
    if (child->status == EXIT_DONE &&
        (strstr(child->output, checks[index].description) || strstr(child->output, WARNING)))
        return EXIT_DONE;
    *carry_on = child->status == EXIT_FAULT_FOUND && named_faults;
    if (!*carry_on)
        report_death(child, folder, check_names[index]);
    *carry_on &= !checks[index].stops_later_checks;
    return EXIT_FAULT_FOUND;
}

static int run_in_child(const arguments *given, const char *folder, size_t index, bool *carry_on) {
    const char *gpu = argument(given, "gpu");
    const char *words[12] = {"/proc/self/exe",   "plugin", "check", "--only",
                             check_names[index], "--keep", folder};
    size_t count = 7;
    if (gpu) {
        words[count++] = "--gpu";
        words[count++] = gpu;
    }
    words[count++] = "--";
    words[count] = given->operands[0];
    process_desc desc = {words, .time_limit_seconds = checks[index].time_limit_seconds};
    process_result child;
    veneer_error error;
    *carry_on = process_run(&desc, &child, &error);
    int status = *carry_on ? relay(&child, folder, index, carry_on) : print_error(&error);
    process_result_free(&child);
    return status;
}

static int run_all(const arguments *given, const char *folder) {
    /* A plugin's crash is a finding, and needs no core file. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    int worst = EXIT_DONE, bar = progress_begin("checking");
    bool carry_on = true;
    for (size_t i = 0; i < COUNT_OF(checks) && worst <= EXIT_FAULT_FOUND; i++) {
        progress_update(bar, i, COUNT_OF(checks));
        if (!carry_on) {
            print_verdict("-", check_names[i], "not run");
            continue;
        }
        int status = run_in_child(given, folder, i, &carry_on);
        worst = status > worst ? status : worst;
    }
    progress_end(bar);
    if (worst <= EXIT_FAULT_FOUND)
        print_result("%s: %s\n", given->operands[0], worst == EXIT_DONE ? "passed" : "failed");
    return worst;
}

static const char *open_folder(const char *kept, veneer_error *error) {
    const char *temporary = getenv("TMPDIR");
    if (!kept)
        return workspace_make(temporary && *temporary ? temporary : "/tmp", error);
    if (mkdir(kept, 0777) == 0 || errno == EEXIST)
        return kept;
    fail_system(error, "%s: cannot create: %s", kept, strerror(errno));
    return NULL;
}

static int run(const arguments *given) {
    const char *path = given->operands[0], *only = argument(given, "only");
    veneer_error error;
    struct stat file;
    if (stat(path, &file) || !S_ISREG(file.st_mode)) {
        fail(&error,
             "%s: no such file; expected a plugin's own file, such as velvet.glsl or "
             "build/velvet.so",
             path);
        return print_error(&error);
    }
    const char *folder = open_folder(argument(given, "keep"), &error);
    if (!folder)
        return print_error(&error);
    size_t index = 0;
    while (only && strcmp(check_names[index], only) != 0)
        index++;
    /* A check that hangs ends with whatever started it. */
    if (only)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    int status = only ? run_here(given, folder, index) : run_all(given, folder);
    workspace_remove();
    return status;
}

const command plugin_check_command = {
    .name = "plugin check",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Test a plugin, and name each fault",
    .details = "Checks the descriptor, the callbacks, that parameters and uniforms agree, that "
               "every shader variant compiles, that awkward meshes give no NaN, and that mirrored "
               "UVs and nodes are shaded like others. It also warns of a material that reflects "
               "more light than it receives. Each check runs in a child process, so a "
               "crash or a hang is one more fault. Exits with 1 if there is any.",
    .options =
        (const option[]){
            {"keep", 0, "DIR", .help = "leave the scenes that faults name here, to look at"},
            {"only", 0, "CHECK", "run one check in this process, as for a debugger",
             .choices = check_names},
            OPTION_GPU,
            {0},
        },
    .examples = "veneer plugin check velvet/velvet.glsl\n"
                "veneer plugin check velvet/build/velvet.so --only finite --keep evidence",
    .run = run,
};
