#include "export/gltf_output.h"

#include "base/file.h"
#include "base/limits.h"
#include "cli/output.h"

bool gltf_output_plan(const char *path, veneer_error *error) {
    return output_plan(path, OUTPUT_MAP, error);
}

bool gltf_output_stage(const gltf_files *files, veneer_error *error) {
    const gltf_file *list = files->list.items;
    size_t size;
    char *old = files->list.count > 1 && !output_is_stream(list[0].path)
                    ? file_read(list[0].path, LIMIT_FILE_BYTES, &size, &(veneer_error){0})
                    : NULL;
    bool done = true;
    for (size_t i = 1; done && i < files->list.count; i++) {
        bool is_ours = old && gltf_wrote_side_file(old, &list[i]);
        done = output_plan(list[i].path, is_ours ? OUTPUT_MAP : OUTPUT_MADE_UP, error);
    }
    free(old);
    for (size_t i = 0; done && i < files->list.count; i++)
        done = output_stage_bytes(list[i].path, list[i].bytes, list[i].size, error);
    return done;
}
