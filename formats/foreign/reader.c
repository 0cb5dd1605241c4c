#include "foreign/reader.h"

#include <string.h>

bool foreign_check(const foreign *file, bool sound) {
    if (sound && !file->rest.broken)
        return true;
    return fail(file->build->error, "the file seems to be damaged: its importer gave nonsense");
}

char *foreign_read_string(foreign *file) {
    reply block = reply_block(&file->rest);
    char *string = arena_take(&file->build->made->memory, block.size + 1, 1);
    return block.size ? memcpy(string, block.bytes, block.size) : string;
}

void *foreign_read_array(foreign *file, bool present, size_t count, size_t size, bool *done) {
    if (!present || !*done)
        return NULL;
    const uint8_t *bytes = reply_take(&file->rest, count, size);
    void *array = foreign_check(file, true) ? memory_try(count, size, file->build->error) : NULL;
    *done = array != NULL;
    return array ? memcpy(array, bytes, count * size) : NULL;
}

static bool read_images(foreign *file) {
    builder *build = file->build;
    file->images = memory_try(file->scene.image_count, sizeof *file->images, build->error);
    for (uint32_t i = 0; file->images && i < file->scene.image_count; i++) {
        reply block = reply_block(&file->rest);
        if (!foreign_check(file, true))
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

bool foreign_open(foreign *file, builder *build, const char *format, const void *bytes,
                  size_t size) {
    *file = (foreign){.build = build};
    file->output = worker_run(format, bytes, size, 0, &file->rest.size, build->error);
    file->rest.bytes = file->output;
    if (!file->output)
        return false;
    reply_read(&file->rest, &file->scene, sizeof file->scene);
    char *rest = NULL;
    for (char *line = strtok_r(foreign_read_string(file), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        builder_warn(build, "%s", line);
    for (char *line = strtok_r(foreign_read_string(file), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        builder_find_file(build, build->path, line);
    const wire_scene *scene = &file->scene;
    uint64_t items = (uint64_t)scene->image_count + scene->material_count + scene->mesh_count;
    return foreign_check(file, items <= file->rest.size) && read_images(file);
}

void foreign_close(foreign *file) {
    free(file->output);
    free(file->images);
    free(file->nodes);
    free(file->meshes);
}
