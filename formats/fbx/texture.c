/* Texture objects, and the image files that they name or embed. */
#include "fbx/scene.h"

#include "base/loose_path.h"
#include "base/text.h"
#include "reader/scan.h"

/* How deep layered textures and shader nodes are searched for an image. */
enum { MAX_TEXTURE_DEPTH = 4 };
enum { WRAP_MODE_CLAMP = 1 };

/* "" if the texture or video names no file. */
static const char *path_of(fbx_file *file, const fbx_object *object) {
    static const char *const names[] = {"RelativeFilename", "FileName", "Filename"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = fbx_string(fbx_child(file, object->record, names[i]), 0);
        if (*path)
            return path;
    }
    /* 3ds Max's OSL bitmaps have it in a property such as "3dsMax|OSLBitmap3|Filename". */
    for (size_t i = 0; i < object->properties.count && fbx_spend(file, 1); i++)
        if (text_has_suffix(fbx_string(object->properties.records[i], 0), "|Filename"))
            return fbx_string(object->properties.records[i], FBX_PROPERTY_VALUE);
    return "";
}

/* NULL unless the video has its file embedded. */
static const fbx_record *content_of(fbx_file *file, const fbx_object *video) {
    const fbx_record *content = fbx_child(file, video->record, "Content");
    bool has_bytes = content && content->value_count && content->values->kind == FBX_BYTES &&
                     content->values->size;
    return has_bytes ? content : NULL;
}

/* A file that several videos name is embedded in only one of them. */
void fbx_list_embedded_images(fbx_scene *scene) {
    for (size_t i = 0; i < scene->objects.count; i++) {
        const fbx_object *video = &scene->objects.items[i];
        if (video->kind != FBX_VIDEO || !content_of(scene->file, video))
            continue;
        const char *path = path_of(scene->file, video), *name = loose_path_name(path);
        table_put(&scene->videos_by_name, path, strlen(path), i);
        table_put(&scene->videos_by_name, name, strlen(name), i);
    }
}

/* A text file has the bytes in base64, which may be split into several strings. */
static bool decode_content(fbx_file *file, const fbx_record *content, texture_desc *image) {
    size_t capacity = 1;
    for (size_t i = 0; i < content->value_count; i++)
        capacity += content->values[i].size;
    uint8_t *bytes = arena_try(&file->build->made->memory, capacity, 1);
    if (!bytes)
        return fail_system(file->build->error, "out of memory for an embedded image");
    image->bytes = bytes;
    for (size_t i = 0; i < content->value_count; i++) {
        const fbx_value *piece = &content->values[i];
        size_t size = piece->size;
        if (piece->kind != FBX_BYTES)
            continue;
        if (!file->is_text)
            memcpy(bytes + image->size, piece->bytes, size);
        else if (!scan_base64(piece->bytes, '"', bytes + image->size, &size, file->build->error))
            return fail_within(file->build->error, "an embedded image");
        image->size += size;
    }
    return true;
}

/* NULL if the texture's image is not embedded. */
static const texture_desc *embedded_image(fbx_scene *scene, fbx_object *video, const char *path) {
    fbx_file *file = scene->file;
    if (!video || !content_of(file, video)) {
        const char *name = loose_path_name(path);
        const size_t *index = table_find(&scene->videos_by_name, path, strlen(path));
        index = index ? index : table_find(&scene->videos_by_name, name, strlen(name));
        video = index && *name ? &scene->objects.items[*index] : NULL;
    }
    if (!video || video->made.image)
        return video ? video->made.image : NULL;
    const fbx_record *content = content_of(file, video);
    texture_desc *image = fbx_allocate(file, 1, sizeof *image);
    if (!content || !image)
        return NULL;
    if (!decode_content(file, content, image))
        fbx_pass_error(file, content->place);
    image->file = arena_format(&scene->build->made->memory, "%s: embedded image %u",
                               scene->build->path, scene->embedded_count++);
    return video->made.image = image;
}

/* UVs are scaled, rotated and moved, about pivots, just as a node is. */
static void read_placement(fbx_scene *scene, const fbx_object *object, texture_desc *desc) {
    const fbx_record *offset = fbx_child(scene->file, object->record, "ModelUVTranslation");
    const fbx_record *scale = fbx_child(scene->file, object->record, "ModelUVScaling");
    fbx_transform transform = {
        .values = {[FBX_TRANSLATION] = {fbx_number(offset, 0, 0), fbx_number(offset, 1, 0), 0},
                   [FBX_SCALING] = {fbx_number(scale, 0, 1), fbx_number(scale, 1, 1), 1}}};
    double(*values)[3] = transform.values;
    if (fbx_own_property(object, "Translation"))
        fbx_property_vector(object, "Translation", values[FBX_TRANSLATION]);
    if (fbx_own_property(object, "Scaling"))
        fbx_property_vector(object, "Scaling", values[FBX_SCALING]);
    fbx_property_vector(object, "Rotation", values[FBX_ROTATION]);
    fbx_property_vector(object, "TextureRotationPivot", values[FBX_ROTATION_PIVOT]);
    fbx_property_vector(object, "TextureScalingPivot", values[FBX_SCALING_PIVOT]);
    /* Blender writes this one rotation in radians. */
    for (int i = 0; scene->blender_version && i < 3; i++)
        values[FBX_ROTATION][i] *= 180 / M_PI;
    fbx_matrix matrix =
        fbx_matrix_compose(fbx_transform_translation(&transform),
                           fbx_transform_rotation(&transform), fbx_vector(values[FBX_SCALING]));
    int swap = fbx_property_number(object, "UVSwap", 0) != 0;
    for (int row = 0; row < 2; row++) {
        float *made = desc->image_from_uv[row];
        made[0] = (float)matrix.rows[row][swap];
        made[1] = (float)matrix.rows[row][!swap];
        made[2] = (float)matrix.rows[row][3];
        desc->transformed |= made[row] != 1 || made[!row] != 0 || made[2] != 0;
        if (!all_finite(made, 3))
            fbx_fail(scene->file, object->record->place, "a texture's transform is not finite");
        double mode = fbx_property_number(object, row ? "WrapModeV" : "WrapModeU", 0);
        desc->wrap[row] = mode == WRAP_MODE_CLAMP ? WRAP_CLAMP : WRAP_REPEAT;
    }
}

/* Text files have "&quot;" for a quote. */
static const char *unescape(fbx_file *file, const char *path) {
    static const char quote[] = "&quot;";
    char plain[FBX_MAX_STRING_BYTES];
    size_t length = 0;
    while (*path) {
        bool is_quote = file->is_text && strncmp(path, quote, sizeof quote - 1) == 0;
        plain[length++] = (char)(is_quote ? '"' : *path);
        path += is_quote ? sizeof quote - 1 : 1;
    }
    return fbx_copy_string(file, plain, length);
}

void fbx_warn_of_texture(const fbx_scene *scene, const fbx_texture *texture) {
    builder_warn(scene->build, "the texture \"%s\" is ignored: its slot has no role",
                 texture->file_name);
}

static const fbx_texture *read_at_depth(fbx_scene *scene, fbx_object *object, int depth);

/* A layered texture or a shader node, such as Normal Bump, stands for the first image within it. */
static const fbx_texture *first_within(fbx_scene *scene, const fbx_object *object, int depth) {
    const fbx_texture *first = NULL;
    FBX_EACH_LINK(link, scene->file, object->sources, FBX_TEXTURE) {
        const fbx_texture *texture = read_at_depth(scene, link->object, depth + 1);
        if (!first)
            first = texture;
        else if (texture && texture->desc.file != first->desc.file)
            fbx_warn_of_texture(scene, texture);
    }
    return first;
}

static const fbx_texture *read_at_depth(fbx_scene *scene, fbx_object *object, int depth) {
    enum { TEXTURE_WORK = 32 };
    fbx_file *file = scene->file;
    if (!fbx_spend(file, TEXTURE_WORK) || object->made.texture || depth > MAX_TEXTURE_DEPTH)
        return object->made.texture;
    fbx_object *video = fbx_first_source(file, object, FBX_VIDEO);
    const char *path = path_of(file, object);
    path = !*path && video ? path_of(file, video) : path;
    const texture_desc *embedded = embedded_image(scene, video, path);
    if (!*path && !embedded)
        return first_within(scene, object, depth);
    fbx_texture *texture = fbx_allocate(file, 1, sizeof *texture);
    path = unescape(file, path);
    if (!texture || !path)
        return NULL;
    if (embedded)
        texture->desc = *embedded;
    else
        texture->desc.file = builder_find_file(scene->build, scene->build->path, path);
    texture->file_name = loose_path_name(path);
    texture->uv_name = fbx_string(fbx_property(object, "UVSet"), FBX_PROPERTY_VALUE);
    read_placement(scene, object, &texture->desc);
    return object->made.texture = texture;
}

const fbx_texture *fbx_read_texture(fbx_scene *scene, fbx_object *object) {
    return read_at_depth(scene, object, 0);
}
