#include "gltf_write/textures.h"

#include "base/file.h"
#include "base/parallel.h"
#include "gltf/sampler.h"

#include <math.h>

static const int wraps[] = {[WRAP_DEFAULT] = REPEAT,
                            [WRAP_REPEAT] = REPEAT,
                            [WRAP_CLAMP] = CLAMP_TO_EDGE,
                            [WRAP_MIRROR] = MIRRORED_REPEAT};

static float matrix_entry(const texture_desc *texture, int row, int column) {
    return texture->transformed ? texture->image_from_uv[row][column] : (float)(row == column);
}

bool is_same_placement(const texture_desc *a, const texture_desc *b) {
    bool same = a->uv_set == b->uv_set && wraps[a->wrap[0]] == wraps[b->wrap[0]] &&
                wraps[a->wrap[1]] == wraps[b->wrap[1]];
    for (int i = 0; i < 6; i++)
        same &= matrix_entry(a, i / 3, i % 3) == matrix_entry(b, i / 3, i % 3);
    return same;
}

bool texture_transform_fits(const texture_desc *texture) {
    const float(*rows)[3] = texture->image_from_uv;
    return fabsf(rows[0][0] * rows[0][1] + rows[1][0] * rows[1][1]) <=
           1e-4f * hypotf(rows[0][0], rows[1][0]) * hypotf(rows[0][1], rows[1][1]);
}

/* The extension's V points down, so the matrix is flipped before and after. */
static void put_transform(document *out, text *json, const texture_desc *texture) {
    const float(*rows)[3] = texture->image_from_uv;
    /* A mirrored texture gets a negative scale, and no half turn. */
    float side = rows[0][0] < 0 && rows[1][0] == 0 ? -1 : 1;
    float angle = rows[0][0] == 0 && rows[1][0] == 0 ? atan2f(-rows[0][1], rows[1][1])
                                                     : atan2f(side * rows[1][0], side * rows[0][0]);
    float c = cosf(angle), s = sinf(angle);
    const float scale[] = {c * rows[0][0] + s * rows[1][0], c * rows[1][1] - s * rows[0][1]};
    const float offset[] = {rows[0][2] + rows[0][1], 1 - rows[1][1] - rows[1][2]};
    put_json(json, "\"extensions\":{");
    document_use_extension(out, json, "KHR_texture_transform");
    text_add(json, "{");
    put_floats(json, "offset", offset, 2);
    put_floats(json, "scale", scale, 2);
    if (angle != 0)
        put_json(json, "\"rotation\":%.9g", angle);
    text_add(json, "}}");
}

static uint32_t write_sampler(document *out, const texture_desc *texture) {
    static const int minify_filters[][2] = {
        [MIPS_LINEAR] = {LINEAR_MIPMAP_LINEAR, NEAREST_MIPMAP_LINEAR},
        [MIPS_NEAREST] = {LINEAR_MIPMAP_NEAREST, NEAREST_MIPMAP_NEAREST},
        [MIPS_NONE] = {LINEAR, NEAREST}};
    text json = {0};
    put_json(&json, "\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,\"wrapT\":%d",
             texture->magnify_nearest ? NEAREST : LINEAR,
             minify_filters[texture->mips][texture->minify_nearest], wraps[texture->wrap[0]],
             wraps[texture->wrap[1]]);
    return document_share(out, LIST_SAMPLERS, &json);
}

static const texture_desc *first_source(const image_recipe *recipe) {
    return recipe->sources[recipe->sources[0] ? 0 : 1];
}

static planned_image *find_image(texture_writer *self, const image_recipe *recipe) {
    text key = {0};
    text_add(&key, "%d %d %a", recipe->use, recipe->is_glossiness, recipe->amount);
    for (int i = 0; i < 2; i++) {
        const texture_desc *source = recipe->sources[i];
        if (source)
            text_add(&key, "\n%d %p %d %d %a %a %d %d %s", i, source->bytes, source->directx_green,
                     source->remap.channel, source->remap.base, source->remap.gain_over_one,
                     source->wrap[0], source->wrap[1], source->file);
    }
    size_t index = table_put(&self->images_by_recipe, key.bytes, key.size, self->images.count);
    text_free(&key);
    if (index == self->images.count)
        ARRAY_PUSH(self->images)->recipe = *recipe;
    return &self->images.items[index];
}

float put_texture(texture_writer *self, text *json, const char *key, const image_recipe *recipe,
                  const char *strength_key, float strength) {
    const texture_desc *texture = first_source(recipe);
    const planned_image *picture = texture ? find_image(self, recipe) : NULL;
    if (!picture || self->is_planning)
        return 1;
    text item = {0};
    put_json(&item, "\"source\":%u,\"sampler\":%u", picture->index,
             write_sampler(self->out, texture));
    put_json(json, "\"%s\":{\"index\":%u", key, document_share(self->out, LIST_TEXTURES, &item));
    if (texture->uv_set)
        put_json(json, "\"texCoord\":%d", texture->uv_set);
    if (strength_key && strength != 1)
        put_json(json, "\"%s\":%.9g", strength_key, strength);
    if (texture->transformed)
        put_transform(self->out, json, texture);
    text_add(json, "}");
    return picture->made.scale;
}

static void make_planned_image(void *shared, size_t index) {
    planned_image *planned = &((texture_writer *)shared)->images.items[index];
    veneer_error error;
    if (!make_image(&planned->recipe, &planned->made, &error))
        *(planned->error = memory_take(1, sizeof error)) = error;
}

/* An image inside a model has a label such as "sofa.glb: images[2]", which becomes "sofa_images_2".
 */
static const char *image_name(arena *pool, const texture_desc *texture) {
    const char *label = path_name(texture->file), *within = strstr(label, ": ");
    if (!within)
        return path_stem(pool, label);
    const char *holder = arena_format(pool, "%.*s", (int)(within - label), label);
    char *name = arena_format(pool, "%s_%s", path_stem(pool, holder), path_stem(pool, within + 2));
    name[strcspn(name, "]")] = '\0';
    char *bracket = strchr(name, '[');
    if (bracket)
        *bracket = '_';
    return name;
}

/* An earlier image with the same bytes, such as one file that serves two uses. */
static const planned_image *find_twin(const texture_writer *self, const planned_image *planned) {
    const image_file *file = &planned->made.file;
    for (const planned_image *other = self->images.items; other < planned; other++)
        if (other->made.file.size == file->size &&
            memcmp(other->made.file.bytes, file->bytes, file->size) == 0)
            return other;
    return NULL;
}

static uint32_t write_image(document *out, const planned_image *planned) {
    const made_image *made = &planned->made;
    const char *name = image_name(&out->files->memory, first_source(&planned->recipe));
    text json = {0};
    put_name(&json, name);
    put_json(&json, "\"mimeType\":\"image/%s\"", made->is_jpeg ? "jpeg" : "png");
    if (out->is_binary)
        put_json(&json, "\"bufferView\":%u",
                 document_add_view(out, made->file.bytes, made->file.size, TARGET_NONE, 1));
    else
        document_add_side_file(out, &json, name, made->is_jpeg ? ".jpg" : ".png", made->file.bytes,
                               made->file.size);
    return document_add(out, LIST_IMAGES, &json);
}

void textures_make_images(texture_writer *self) {
    parallel_for(self->images.count, make_planned_image, self);
    for (size_t i = 0; i < self->images.count && !self->out->failed; i++) {
        planned_image *planned = &self->images.items[i];
        if (planned->error) {
            *self->out->error = *planned->error;
            self->out->failed = true;
            return;
        }
        const planned_image *twin = find_twin(self, planned);
        planned->index = twin ? twin->index : write_image(self->out, planned);
    }
}

void textures_free(texture_writer *self) {
    for (size_t i = 0; i < self->images.count; i++) {
        free(self->images.items[i].made.file.bytes);
        free(self->images.items[i].error);
    }
    free(self->images.items);
    table_free(&self->images_by_recipe);
}
