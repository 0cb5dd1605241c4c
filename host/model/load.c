/* Choosing the reader of a file. */
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/formats.h"
#include "model/sides.h"

static const model_format *format_of(const char *path) {
    for (const model_format *each = model_formats; each->extension; each++)
        if (text_has_suffix(path, each->extension))
            return each;
    return NULL;
}

bool model_has_extension(const char *path) {
    return format_of(path) != NULL;
}

static bool read_any(builder *build, const char *bytes, size_t size) {
    const model_format *kind = format_of(build->path);
    if (!kind)
        return fail(build->error, "%s: not the extension of a model; expected %s", build->path,
                    model_formats_supported);
    if (!kind->read)
        return fail(build->error, "%s: %s files are not supported; export it as %s", build->path,
                    kind->name, model_formats_supported);
    if (size == 0)
        return fail(build->error, "%s: the file is empty", build->path);
    return kind->read(build, bytes, size) && builder_place(build) &&
           (sides_cull_doubled_faces(build) || fail_within(build->error, "%s", build->path));
}

model *model_parse(const char *bytes, size_t size, const char *path, veneer_error *error) {
    builder build = builder_begin(path, error);
    return builder_end(&build, read_any(&build, bytes, size));
}

model *model_load(const char *path, veneer_error *error) {
    size_t size;
    char *bytes = file_read(path, LIMIT_FILE_BYTES, &size, error);
    model *made = bytes ? model_parse(bytes, size, path, error) : NULL;
    free(bytes);
    return made;
}

model *model_from_shape(int shape, veneer_error *error) {
    builder build = builder_begin(mesh_shape_names[shape], error);
    builder_add_material(&build, "");
    mesh triangles;
    return builder_end(&build, mesh_shape(shape, &triangles, error) &&
                                   builder_add_part(&build, &triangles, 0, false) &&
                                   builder_show_last_part(&build, "", (const double[3]){0}));
}
