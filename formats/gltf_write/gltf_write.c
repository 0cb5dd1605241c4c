/* Puts the sections of a glTF together, as JSON or as a GLB. */
#include "gltf_write/gltf_write.h"

#include "gltf_write/clips.h"
#include "gltf_write/materials.h"
#include "gltf_write/nodes.h"

enum {
    GLB_MAGIC = 0x46546c67,
    GLB_VERSION = 2,
    GLB_CHUNK_JSON = 0x4e4f534a,
    GLB_CHUNK_BINARY = 0x004e4942
};

static const char OPENING[] = "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Veneer\"}";

bool gltf_wrote_side_file(const char *json, const gltf_file *file) {
    return strncmp(json, OPENING, strlen(OPENING)) == 0 && strstr(json, file->uri_member);
}

bool gltf_has_extension(const char *path) {
    return text_has_suffix(path, ".glb") || text_has_suffix(path, ".gltf");
}

static void put_list(text *json, const char *key, const text *items) {
    if (!items->size)
        return;
    put_json(json, "\"%s\":[", key);
    text_add_bytes(json, items->bytes, items->size);
    text_add(json, "]");
}

static void put_extension_list(document *self, text *extensions, const char *extension,
                               const char *key, document_list list) {
    if (!self->counts[list])
        return;
    document_use_extension(self, extensions, extension);
    text_add(extensions, "{");
    put_list(extensions, key, &self->lists[list]);
    text_add(extensions, "}");
}

static text root_json(document *self) {
    static const char *const keys[] = {"nodes",      "meshes",    "skins",      "cameras",
                                       "animations", "materials", "textures",   "samplers",
                                       "images",     "accessors", "bufferViews"};
    text json = {0}, extensions = {0}, used = {0};
    text_add(&json, "%s", OPENING);
    put_extension_list(self, &extensions, "KHR_lights_punctual", "lights", LIST_LIGHTS);
    put_extension_list(self, &extensions, "KHR_materials_variants", "variants", LIST_VARIANTS);
    for (size_t i = 0; i < self->extensions.count; i++)
        put_json(&used, "\"%s\"", self->extensions.items[i]);
    put_list(&json, "extensionsUsed", &used);
    text_free(&used);
    put_object(&json, "extensions", &extensions);

    put_json(&json, "\"scene\":0,\"scenes\":[{");
    put_list(&json, "nodes", &self->roots);
    text_add(&json, "}]");
    for (size_t list = 0; list < COUNT_OF(keys); list++)
        put_list(&json, keys[list], &self->lists[list]);
    if (self->buffer.count) {
        put_json(&json, "\"buffers\":[{\"byteLength\":%zu", self->buffer.count);
        if (!self->is_binary)
            document_add_side_file(self, &json, NULL, ".bin", self->buffer.items,
                                   self->buffer.count);
        text_add(&json, "}]");
    }
    text_add(&json, "}");
    return json;
}

static uint8_t *store_word(uint8_t *at, size_t word) {
    for (int byte = 0; byte < 4; byte++)
        *at++ = (uint8_t)(word >> 8 * byte);
    return at;
}

static uint8_t *store_chunk(uint8_t *at, uint32_t kind, const void *bytes, size_t size) {
    at = store_word(store_word(at, size), kind);
    return (uint8_t *)memcpy(at, bytes, size) + size;
}

static void make_glb(document *self, text *json, gltf_file *file) {
    enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };
    text_add_bytes(json, "   ", -json->size % 4);
    file->size = HEADER_SIZE + CHUNK_HEADER_SIZE + json->size +
                 (self->buffer.count ? CHUNK_HEADER_SIZE + self->buffer.count : 0);
    if (!self->failed && file->size > UINT32_MAX)
        self->failed = !fail(self->error,
                             "%s: it would take %.1f GiB, but a GLB holds at most 4; write a .gltf",
                             self->path, (double)file->size / (1 << 30));
    uint8_t *at = file->bytes = document_allocate(self, file->size, 1);
    if (!at)
        return;
    at = store_word(store_word(store_word(at, GLB_MAGIC), GLB_VERSION), file->size);
    at = store_chunk(at, GLB_CHUNK_JSON, json->bytes, json->size);
    if (self->buffer.count)
        store_chunk(at, GLB_CHUNK_BINARY, self->buffer.items, self->buffer.count);
}

static void free_document(document *self) {
    for (int list = 0; list < LIST_COUNT; list++) {
        text_free(&self->lists[list]);
        table_free(&self->shared_items[list]);
    }
    text_free(&self->roots);
    free((void *)self->extensions.items);
    free(self->buffer.items);
    free(self->views.items);
    table_free(&self->views_by_hash);
    table_free(&self->side_file_names);
}

bool gltf_write(const model *source, const char *path, gltf_files *files, veneer_error *error) {
    *files = (gltf_files){0};
    ARRAY_PUSH(files->list)->path = arena_string(&files->memory, path);
    document self = {.source = source,
                     .path = path,
                     .is_binary = !text_has_suffix(path, ".gltf"),
                     .files = files,
                     .error = error};
    node_tree tree = {0};
    write_materials(&self);
    write_nodes(&self, &tree);
    write_clips(&self, &tree);
    node_tree_free(&tree);

    text json = root_json(&self);
    gltf_file *main_file = &files->list.items[0];
    if (self.is_binary) {
        make_glb(&self, &json, main_file);
        text_free(&json);
    } else {
        text_add(&json, "\n");
        main_file->bytes = json.bytes;
        main_file->size = json.size;
    }
    free_document(&self);
    return !self.failed;
}

void gltf_files_free(gltf_files *files) {
    for (size_t i = 0; i < files->list.count; i++)
        free(files->list.items[i].bytes);
    free(files->list.items);
    arena_free(&files->memory);
    *files = (gltf_files){0};
}
