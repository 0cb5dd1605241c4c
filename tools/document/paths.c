#include "document/paths.h"

#include "base/file.h"
#include "base/text.h"
#include "image/image.h"
#include "input/json_edit.h"

#include <string.h>

typedef struct relocation {
    const char *from, *to;
    const char *prefix; /* the old folder as seen from the new one, ending with a slash; or "" */
    arena memory;
} relocation;

static bool is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || strchr(path, ':'); /* also C:\ and https:// */
}

static void move_path(relocation *self, cJSON *value) {
    if (!cJSON_IsString(value) || is_absolute(value->valuestring))
        return;
    const char *file = path_beside(&self->memory, self->from, value->valuestring);
    /* A file that is spelled exactly gets its shortest path. Any other spelling is kept. */
    cJSON *shortest = self->to && file_stamp_of(file).inode ? json_path(self->to, file) : NULL;
    cJSON_SetValuestring(
        value, shortest ? shortest->valuestring
                        : arena_format(&self->memory, "%s%s", self->prefix, value->valuestring));
    cJSON_Delete(shortest);
}

/* A string may also be a colour, a choice, "studio" or a shape's name. */
static void move_if_file(relocation *self, cJSON *value) {
    if (!cJSON_IsString(value))
        return;
    const char *string = value->valuestring;
    if (image_has_extension(string) ||
        (strpbrk(string, "./") &&
         file_stamp_of(path_beside(&self->memory, self->from, string)).inode))
        move_path(self, value);
}

static void move_texture(relocation *self, cJSON *value) {
    move_if_file(self, cJSON_IsObject(value) ? json_get(value, "file") : value);
    for (cJSON *item = cJSON_IsArray(value) ? value->child : NULL; item; item = item->next)
        move_texture(self, item);
}

static cJSON *first_in(const cJSON *object, const char *key) {
    const cJSON *member = cJSON_IsObject(object) ? json_get(object, key) : NULL;
    return member ? member->child : NULL;
}

static void move_material(relocation *self, const cJSON *material) {
    for (cJSON *param = first_in(material, "params"); param; param = param->next)
        move_texture(self, param);
}

static void move_nodes(relocation *self, cJSON *node) {
    for (; node; node = node->next) {
        cJSON *mesh = json_get(node, "mesh");
        if (cJSON_IsString(mesh) && strchr(mesh->valuestring, '.'))
            move_path(self, mesh);
        move_material(self, json_get(node, "material"));
        for (const cJSON *part = first_in(node, "parts"); part; part = part->next)
            move_material(self, part);
        move_nodes(self, first_in(node, "children"));
    }
}

static const char *find_prefix(relocation *self) {
    const char *placeholder = path_beside(&self->memory, self->from, "x");
    cJSON *relative = json_path(self->to ? self->to : "/x", placeholder);
    const char *path = relative->valuestring;
    const char *prefix = arena_format(&self->memory, "%s%.*s", self->to || *path == '/' ? "" : "/",
                                      (int)strlen(path) - 1, path);
    cJSON_Delete(relative);
    return prefix;
}

void paths_relocate(cJSON *scene, const char *from, const char *to) {
    relocation self = {.from = from, .to = to};
    self.prefix = find_prefix(&self);
    if (*self.prefix) {
        move_path(&self, json_get(scene, "$schema"));
        move_texture(&self, json_get(scene, "environment"));
        for (const cJSON *entry = first_in(scene, "materials"); entry; entry = entry->next)
            move_material(&self, entry);
        for (const cJSON *effect = first_in(scene, "effects"); effect; effect = effect->next)
            move_material(&self, effect);
        move_nodes(&self, first_in(scene, "nodes"));
    }
    arena_free(&self.memory);
}
