/* Choosing the reader of a file. */
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/foreign/foreign.h"
#include "model/gltf/gltf.h"
#include "model/obj/obj.h"

#define SUPPORTED "glTF, GLB, OBJ, FBX, STL or Collada"

typedef enum reader { READER_NONE, READER_GLTF, READER_OBJ, READER_FOREIGN } reader;

typedef struct format {
    const char *extension, *name;
    reader reader;
} format;

static const format formats[] = {
    {".gltf", "glTF", READER_GLTF},     {".glb", "GLB", READER_GLTF},
    {".obj", "OBJ", READER_OBJ},        {".fbx", "FBX", READER_FOREIGN},
    {".stl", "STL", READER_FOREIGN},    {".dae", "Collada", READER_FOREIGN},
    {".ply", "PLY", READER_NONE},       {".3ds", "3DS", READER_NONE},
    {".3mf", "3MF", READER_NONE},       {".abc", "Alembic", READER_NONE},
    {".blend", "Blender", READER_NONE}, {".usd", "USD", READER_NONE},
    {".usda", "USD", READER_NONE},      {".usdc", "USD", READER_NONE},
    {".usdz", "USD", READER_NONE},      {".zae", "Zipped Collada", READER_NONE},
};

static const format *format_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (text_has_suffix(path, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool model_has_extension(const char *path) {
    return format_of(path) != NULL;
}

static bool read_any(builder *build, const char *bytes, size_t size) {
    const format *kind = format_of(build->path);
    if (!kind)
        return fail(build->error, "%s: not the extension of a model; expected " SUPPORTED,
                    build->path);
    if (kind->reader == READER_NONE)
        return fail(build->error, "%s: %s files are not supported; export it as " SUPPORTED,
                    build->path, kind->name);
    if (size == 0)
        return fail(build->error, "%s: the file is empty", build->path);
    if (kind->reader == READER_GLTF)
        return gltf_read(build, bytes, size);
    if (kind->reader == READER_OBJ)
        return obj_read(build, bytes, size);
    return foreign_read(build, bytes, size, kind->extension + 1);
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
    model_node node = {
        .parent = VENEER_NONE, .parent_from_local = AFFINE_IDENTITY, .part_count = 1};
    mesh triangles;
    return builder_end(&build, mesh_shape(shape, &triangles, error) &&
                                   builder_add_part(&build, &triangles, 0, false) &&
                                   builder_add_node(&build, &node));
}
