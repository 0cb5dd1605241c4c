#include "collada/reader.h"

#include <string.h>

bool collada_check(const collada_file *file, bool is_valid) {
    if (is_valid && !file->rest.broken)
        return true;
    return fail(file->build->error, "the file seems to be damaged: its importer gave nonsense");
}

char *collada_read_string(collada_file *file) {
    reply block = reply_block(&file->rest);
    char *string = arena_take(&file->build->made->memory, block.size + 1, 1);
    return block.size ? memcpy(string, block.bytes, block.size) : string;
}

void *collada_read_array(collada_file *file, bool present, size_t count, size_t size, bool *done) {
    if (!present || !*done)
        return NULL;
    const uint8_t *bytes = reply_take(&file->rest, count, size);
    void *array = collada_check(file, true) ? memory_try(count, size, file->build->error) : NULL;
    *done = array != NULL;
    return array ? memcpy(array, bytes, count * size) : NULL;
}

static bool read_images(collada_file *file) {
    builder *build = file->build;
    file->images = memory_try(file->scene.image_count, sizeof *file->images, build->error);
    for (uint32_t i = 0; file->images && i < file->scene.image_count; i++) {
        reply block = reply_block(&file->rest);
        if (!collada_check(file, true))
            return false;
        void *copy = arena_try(&build->made->memory, block.size + 1, 1);
        if (!copy)
            return fail_system(build->error, "out of memory for an embedded image");
        file->images[i] = (texture_desc){
            .file = arena_format(&build->made->memory, "%s: embedded image %u", build->path, i),
            .bytes = memcpy(copy, block.bytes, block.size),
            .size = block.size};
    }
    return file->images != NULL;
}

bool collada_open(collada_file *file, builder *build, const void *bytes, size_t size) {
    *file = (collada_file){.build = build};
    file->output = worker_run("collada", bytes, size, 0, &file->rest.size, build->error);
    file->rest.bytes = file->output;
    if (!file->output)
        return false;
    reply_read(&file->rest, &file->scene, sizeof file->scene);
    char *rest = NULL;
    for (char *line = strtok_r(collada_read_string(file), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        builder_warn(build, "%s", line);
    for (char *line = strtok_r(collada_read_string(file), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        builder_find_file(build, build->path, line);
    const wire_scene *scene = &file->scene;
    uint64_t items = (uint64_t)scene->image_count + scene->material_count + scene->mesh_count;
    return collada_check(file, items <= file->rest.size) && read_images(file);
}

void collada_close(collada_file *file) {
    free(file->output);
    free(file->images);
    free(file->nodes);
    free(file->meshes);
}
