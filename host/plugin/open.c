#include "plugin/plugin.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/process.h"
#include "base/text.h"
#include "plugin/elf_file.h"
#include "plugin/glsl/arrays.h"
#include "plugin/glsl/declarations.h"
#include "plugin/glsl/material.h"
#include "plugin/library.h"
#include "plugin/vet.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static bool judge_probe(const process_result *result, veneer_error *error) {
    const char *last = "";
    for (size_t at = 0; at < result->output_size; at += strlen(last) + 1)
        last = result->output + at;
    if (last[0] == PROBE_REFUSED)
        return fail(error, "%s", last + 1);
    if (last[0] == PROBE_PASSED && result->status == 0)
        return true;
    if (!last[0])
        return fail_system(error, "veneer-probe %s before it could try the plugin: %s",
                           result->ending, result->messages);
    /* What it said last, such as a failed assertion, often names the cause. */
    size_t end = strlen(result->messages);
    while (end && result->messages[end - 1] == '\n')
        result->messages[--end] = '\0';
    const char *newline = strrchr(result->messages, '\n');
    return fail(error, "%s %s%s%.300s", result->ending,
                last[0] == PROBE_STAGE ? last + 1 : "in a destructor", end ? ": " : "",
                newline ? newline + 1 : result->messages);
}

static bool probe(plugin *opened, const char *bytes, size_t size, veneer_error *error) {
    const char *arguments[] = {path_installed(&opened->memory, "lib/veneer/veneer-probe"), NULL};
    process_result result;
    bool passed =
        process_run(&(process_desc){arguments, bytes, size, PLUGIN_SECONDS}, &result, error) &&
        judge_probe(&result, error);
    process_result_free(&result);
    return passed;
}

/* The copy is a file in memory: it needs no writable or executable folder, and nothing is left
 * behind however the process ends. */
static bool make_copy(plugin *opened, const char *bytes, size_t size, veneer_error *error) {
    opened->copy =
        memfd_create(arena_format(&opened->memory, "%.200s.so", opened->name), MFD_CLOEXEC);
    for (size_t done = 0; done < size;) {
        ssize_t written = opened->copy < 0 ? -1 : write(opened->copy, bytes + done, size - done);
        if (written < 0)
            return fail_system(error, "cannot make a private copy: %s", strerror(errno));
        done += (size_t)written;
    }
    return true;
}

static bool load_bytes(plugin *opened, char *bytes, size_t size, veneer_error *error) {
    if (!elf_check_whole(bytes, size, error))
        return false;
    elf_unshare_statics(bytes, size);
    if (!probe(opened, bytes, size, error) || !make_copy(opened, bytes, size, error))
        return false;
    const void *entry = library_load(opened->copy, opened, error);
    return entry && vet_descriptor(entry, opened, error);
}

static bool load_library(plugin *opened, veneer_error *error) {
    size_t size;
    char *bytes = file_read(opened->path, LIMIT_FILE_BYTES, &size, error);
    bool loaded =
        bytes && (load_bytes(opened, bytes, size, error) || fail_within(error, "%s", opened->path));
    free(bytes);
    return loaded;
}

static bool load_glsl(plugin *opened, veneer_error *error) {
    veneer_plugin entry;
    return glsl_read_material(opened, &entry, error) &&
           (vet_descriptor(&entry, opened, error) || fail_within(error, "%s", opened->path));
}

plugin *plugin_open_noting(const char *path, void (*note)(void *user, const char *path), void *user,
                           veneer_error *error) {
    plugin *opened = memory_take(1, sizeof *opened);
    opened->copy = -1;
    opened->path = arena_string(&opened->memory, path);
    opened->name = path_stem(&opened->memory, path);
    bool loaded =
        text_has_suffix(path, ".glsl") ? load_glsl(opened, error) : load_library(opened, error);
    loaded =
        loaded && glsl_check_array_sizes(opened, error) && glsl_read_declarations(opened, error);
    for (size_t i = 0; note && i < opened->includes.count; i++)
        note(user, opened->includes.items[i]);
    if (loaded)
        return opened;
    plugin_close(opened);
    return NULL;
}

plugin *plugin_open(const char *path, veneer_error *error) {
    return plugin_open_noting(path, NULL, NULL, error);
}

void plugin_close(plugin *opened) {
    if (!opened)
        return;
    library_unload(opened);
    if (opened->copy >= 0)
        close(opened->copy);
    free((void *)opened->includes.items);
    arena_free(&opened->memory);
    free(opened);
}
