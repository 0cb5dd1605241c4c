#include "viewer/plugin_names.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

/* Whether the bytes hold "TYPE NAME(", with any spaces between the three. */
static bool holds_function(const char *bytes, size_t size, const char *type, const char *name) {
    const char *end = bytes + size;
    for (const char *at = bytes; (at = memmem(at, (size_t)(end - at), type, strlen(type)));) {
        at += strlen(type);
        const char *word = at + strspn(at, " \t\r\n");
        if (word == at || strncmp(word, name, strlen(name)) != 0)
            continue;
        word += strlen(name);
        if (word[strspn(word, " \t\r\n")] == '(')
            return true;
    }
    return false;
}

/* Opening a library would run its code, so its GLSL is looked for among its bytes. */
static bool is_effect(const char *path) {
    veneer_error error;
    if (text_has_suffix(path, ".glsl")) {
        plugin *opened = plugin_open(path, &error);
        bool found = opened && opened->is_effect;
        plugin_close(opened);
        return found;
    }
    size_t size;
    char *bytes = file_read(path, LIMIT_FILE_BYTES, &size, &error);
    bool found = bytes && holds_function(bytes, size, "vec4", "effect") &&
                 !holds_function(bytes, size, "vec3", "shade");
    free(bytes);
    return found;
}

plugin_names plugin_names_find(const plugin_folders *folders) {
    plugin_names found = {0};
    size_t count, material_count = 0, effect_count = 0;
    const plugin_entry *entries = plugin_list(&found.memory, folders, &count);
    found.materials = (const char **)arena_take(&found.memory, count + 1, sizeof *found.materials);
    found.effects = (const char **)arena_take(&found.memory, count + 1, sizeof *found.effects);
    for (size_t i = 0; i < count; i++) {
        if (is_effect(entries[i].path))
            found.effects[effect_count++] = entries[i].name;
        else
            found.materials[material_count++] = entries[i].name;
    }
    return found;
}

void plugin_names_free(plugin_names *names) {
    arena_free(&names->memory);
    *names = (plugin_names){0};
}
