#include "render/maps.h"

#include "image/classify.h"

#include "render/renderer.h"

#include <string.h>

/* One way in which an image is wanted. */
typedef struct use_request {
    asset *target;
    veneer_normal_map use;
    uint32_t content;
    const veneer_renderer_desc *client;
    texture_condition condition;
    struct use_request *next;
} use_request;

typedef struct image_request {
    texture_desc source;
    use_request *uses;
    bool has_task;
} image_request;

/* An embedded image is known by its address: whoever holds the map also holds the model. */
typedef struct image_key {
    file_key file;
    const void *embedded;
} image_key;

static void destroy_map(void *data) {
    map *loaded = data;
    mipmap_free(&loaded->chain);
    gpu_texture_destroy(&loaded->texels);
    gpu_texture_destroy(&loaded->spread);
    free(loaded->label);
    free(loaded->warning);
    free(loaded);
}

static bool meets(const image *picture, texture_condition condition) {
    if (condition == USE_ALWAYS)
        return true;
    return image_classify_bump(picture) == (condition == USE_IF_GREY ? BUMP_HEIGHTS : BUMP_NORMALS);
}

static bool make_map(const image *picture, const use_request *wanted, veneer_error *error) {
    veneer_normal_map seen = wanted->use, *use = &seen;
    seen.image = image_lend(picture);
    map *made = memory_take(1, sizeof *made);
    made->label = memory_string(use->label);
    made->applies = meets(picture, wanted->condition);
    const mipmap_desc desc = {.content = wanted->content, .directx_green = use->directx_green};
    if (made->applies && !mipmap_build(picture, &desc, &made->chain, error)) {
        destroy_map(made);
        return fail_within(error, "%s", use->label);
    }
    veneer_error warning;
    if (made->applies && wanted->content >= VENEER_CONTENT_TANGENT_NORMALS &&
        wanted->client->inspect_normal_map &&
        wanted->client->inspect_normal_map(wanted->client->user, use, &warning))
        made->warning = memory_string(warning.message);
    wanted->target->data = made;
    return true;
}

static bool decode(const task *self, veneer_error *error) {
    const image_request *request = self->input;
    const texture_desc *source = &request->source;
    image picture = {0};
    bool made = source->bytes
                    ? image_decode(source->bytes, source->size, source->file, &picture, error)
                    : image_load(source->file, &picture, error);
    for (const use_request *each = request->uses; made && each; each = each->next)
        made = each->target->data || make_map(&picture, each, error);
    image_free(&picture);
    return made;
}

asset *maps_request(map_requests *requests, asset_holder *holder, task_list *list,
                    const texture_desc *desc, uint32_t content, blame where, map_site site) {
    struct {
        image_key source;
        uint64_t content, directx_green, condition;
    } key = {{.embedded = desc->bytes}, content, desc->directx_green, desc->condition};
    if (!desc->bytes)
        key.source.file = assets_file_key(holder, desc->file);
    asset *target = assets_hold(holder, &key, sizeof key, destroy_map);

    size_t index =
        table_put(&requests->by_image, &key.source, sizeof key.source, requests->images.count);
    if (index == requests->images.count) {
        image_request *added = arena_take(&requests->memory, 1, sizeof *added);
        added->source = *desc;
        *ARRAY_PUSH(requests->images) = added;
    }
    image_request *request = requests->images.items[index];
    for (const use_request *each = request->uses; each; each = each->next)
        if (each->target == target)
            return target;

    use_request *wanted = arena_take(&requests->memory, 1, sizeof *wanted);
    *wanted = (use_request){
        .target = target,
        .use = {.label = desc->file,
                .embedded = desc->bytes != NULL,
                .object_space = content == VENEER_CONTENT_OBJECT_NORMALS,
                .uv_set = desc->uv_set,
                .directx_green = desc->directx_green,
                .model = site.model,
                .mesh = site.triangles ? mesh_lend(site.triangles) : (veneer_mesh_data){0}},
        .content = content,
        .client = requests->client,
        .condition = desc->condition,
        .next = request->uses,
    };
    request->uses = wanted;
    if (!target->data && !request->has_task) {
        request->has_task = true;
        where.model = desc->bytes ? NULL : where.model; /* the label names the model already */
        *ARRAY_PUSH(list->tasks) = (task){.run = decode,
                                          .input = request,
                                          .cost = 8 * (desc->size + key.source.file.stamp.size),
                                          .where = where};
    }
    return target;
}

void maps_finish(map_requests *requests, veneer_renderer *renderer) {
    for (size_t i = 0; i < requests->images.count; i++) {
        for (const use_request *each = requests->images.items[i]->uses; each; each = each->next) {
            const map *loaded = each->target->data;
            if (loaded && loaded->warning)
                renderer_warn(renderer, "%s", loaded->warning);
        }
    }
    table_free(&requests->by_image);
    free(requests->images.items);
    arena_free(&requests->memory);
    *requests = (map_requests){0};
}

static bool upload_levels(const map *loaded, const image *levels, gpu_format format,
                          gpu_texture *texture, veneer_error *error) {
    gpu_texture_desc desc = {.label = loaded->label,
                             .format = format,
                             .width = levels[0].width,
                             .height = levels[0].height,
                             .level_count = loaded->chain.level_count};
    for (int i = 0; i < desc.level_count; i++)
        desc.levels[i] = levels[i].pixels;
    return texture->name || !levels[0].pixels || gpu_texture_create(&desc, texture, error);
}

bool map_upload(map *loaded, veneer_error *error) {
    mipmap *chain = &loaded->chain;
    image_type type = chain->levels[0].type;
    gpu_format format = type == IMAGE_F32   ? GPU_RGBA32F
                        : type == IMAGE_U16 ? GPU_RGBA16
                        : chain->srgb       ? GPU_SRGBA8
                                            : GPU_RGBA8;
    if (!upload_levels(loaded, chain->levels, format, &loaded->texels, error) ||
        !upload_levels(loaded, chain->spread, GPU_R8, &loaded->spread, error))
        return false;
    mipmap_free(chain);
    *chain = (mipmap){0};
    return true;
}
