/* Choosing the reader of a file. */
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/foreign/foreign.h"
#include "model/gltf/gltf.h"
#include "model/obj/obj.h"
#include "model/ply/ply.h"
#include "model/sides.h"
#include "model/stl/stl.h"

#define SUPPORTED "glTF, GLB, OBJ, FBX, STL, PLY or Collada"

typedef struct format {
    const char *extension, *name;
    bool (*read)(builder *build, const char *bytes, size_t size); /* NULL if not supported */
} format;

static const format formats[] = {
    {".gltf", "glTF", gltf_read},
    {".glb", "GLB", gltf_read},
    {".obj", "OBJ", obj_read},
    {".stl", "STL", stl_read},
    {".ply", "PLY", ply_read},
    {".fbx", "FBX", foreign_read_fbx},
    {".dae", "Collada", foreign_read_collada},
    {".3ds", "3DS", NULL},
    {".3mf", "3MF", NULL},
    {".abc", "Alembic", NULL},
    {".blend", "Blender", NULL},
    {".usd", "USD", NULL},
    {".usda", "USD", NULL},
    {".usdc", "USD", NULL},
    {".usdz", "USD", NULL},
    {".zae", "Zipped Collada", NULL},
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
    if (!kind->read)
        return fail(build->error, "%s: %s files are not supported; export it as " SUPPORTED,
                    build->path, kind->name);
    if (size == 0)
        return fail(build->error, "%s: the file is empty", build->path);
    return kind->read(build, bytes, size) && builder_place(build) &&
           (sides_settle(build) || fail_within(build->error, "%s", build->path));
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
