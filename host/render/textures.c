#include "render/textures.h"

#include "asset/texture.h"
#include "environment/environment.h"
#include "gpu/device.h"

enum { DEFAULT_ANISOTROPY = 16 };

static void destroy_textures(void *on_gpu) {
    uploaded_textures *uploaded = on_gpu;
    gpu_texture_destroy(&uploaded->main);
    gpu_texture_destroy(&uploaded->second);
    free(uploaded);
}

/* The second texture is left out if it has no texels. */
static bool upload(asset *held, const gpu_texture_desc *main, const gpu_texture_desc *second,
                   veneer_error *error) {
    uploaded_textures *made = memory_take(1, sizeof *made);
    if (!gpu_texture_create(main, &made->main, error) ||
        (second->levels[0] && !gpu_texture_create(second, &made->second, error))) {
        destroy_textures(made);
        return false;
    }
    held->on_gpu = made;
    held->destroy_on_gpu = destroy_textures;
    return true;
}

gpu_format textures_format(image_type type, bool srgb) {
    return type == IMAGE_F32   ? GPU_RGBA32F
           : type == IMAGE_U16 ? GPU_RGBA16
           : srgb              ? GPU_SRGBA8
                               : GPU_RGBA8;
}

static gpu_texture_desc describe_levels(const texture_asset *loaded, const mipmap *chain,
                                        bool spread) {
    const image *levels = spread ? chain->spread : chain->levels;
    gpu_texture_desc desc = {.label = loaded->label,
                             .format = spread ? GPU_R8
                                              : textures_format(chain->levels[0].type, chain->srgb),
                             .width = levels[0].width,
                             .height = levels[0].height,
                             .level_count = chain->level_count};
    for (int i = 0; i < desc.level_count; i++)
        desc.levels[i] = levels[i].pixels;
    return desc;
}

/* Once the shorter side of a cell is one texel, the next level has no room for it alone. */
static void fill_cell(gpu_texture array, const texture_asset *set, size_t tile, bool spread) {
    const tile_cell *cell = &set->cells[tile];
    gpu_texture_desc desc = describe_levels(set, &set->chains[tile], spread);
    if (cell->width < set->layout.width)
        desc.level_count = 1 + ilogb(fmin(cell->width, cell->height));
    gpu_texture_fill_layer(array, cell->x, cell->y, cell->layer, &desc);
}

static bool upload_map(asset *held, gpu_staging *staging, veneer_error *error) {
    texture_asset *loaded = held->data;
    /* The largest tile of a set fills a layer. */
    const mipmap *largest = loaded->chains;
    while (loaded->tiled && largest->levels[0].width < loaded->layout.width)
        largest++;
    gpu_texture_desc texels = describe_levels(loaded, largest, false),
                     spread = describe_levels(loaded, largest, true);
    texels.staging = spread.staging = staging;
    texels.layer_count = spread.layer_count = loaded->layout.layer_count;
    if (!upload(held, &texels, &spread, error))
        return false;
    const uploaded_textures *made = held->on_gpu;
    for (size_t tile = 0; tile < loaded->tile_count; tile++) {
        fill_cell(made->main, loaded, tile, false);
        if (made->second.name)
            fill_cell(made->second, loaded, tile, true);
    }
    texture_free_chains(loaded);
    return true;
}

bool textures_upload_maps(const material_instance *material, gpu_staging *staging,
                          veneer_error *error) {
    const veneer_plugin *descriptor = &material->recipe.owner->descriptor;
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if (material_instance_has_texture(material, i) && !descriptor->params[i].sampler &&
            !material->textures[i]->on_gpu && !upload_map(material->textures[i], staging, error))
            return false;
    return true;
}

static gpu_texture_desc describe_atlas(const environment_atlas *atlas) {
    return (gpu_texture_desc){.label = "environment",
                              .format = atlas->floats ? GPU_RGBA32F : GPU_RGB9E5,
                              .width = atlas->width,
                              .height = atlas->height,
                              .levels = {atlas->texels}};
}

bool textures_upload_environment(asset *held, veneer_error *error) {
    if (held->on_gpu)
        return true;
    environment *light = held->data;
    const gpu_texture_desc levels = describe_atlas(&light->levels),
                           background = describe_atlas(&light->background);
    if (upload(held, &levels, &background, error))
        environment_free_background(light);
    return held->on_gpu != NULL;
}

gpu_sampler samplers_get(sampler_cache *cache, const texture_desc *options) {
    const float key[] = {options->wrap[0],         options->wrap[1],        options->mips,
                         options->magnify_nearest, options->minify_nearest, options->anisotropy};
    size_t index = table_put(&cache->by_options, key, sizeof key, cache->list.count);
    if (index == cache->list.count)
        *ARRAY_PUSH(cache->list) = gpu_sampler_create(options);
    return cache->list.items[index];
}

gpu_sampler samplers_for_param(sampler_cache *cache, const veneer_param *param,
                               texture_desc options) {
    for (int axis = 0; axis < 2; axis++)
        if (param->flags & VENEER_PARAM_CLAMP && options.wrap[axis] == WRAP_DEFAULT)
            options.wrap[axis] = WRAP_CLAMP;
    /* Exporters write NEAREST_MIPMAP_LINEAR because it is OpenGL's default. On a texture that is
     * smooth close up it only adds aliasing, and anisotropic filtering would overrule it anyway. */
    if (options.mips == MIPS_LINEAR && !options.magnify_nearest)
        options.minify_nearest = false;
    /* Any anisotropy makes llvmpipe nine times slower, and some GPUs then blur magnified texels. */
    if (options.anisotropy == 0 && options.mips != MIPS_NONE && !options.magnify_nearest &&
        !gpu_is_software())
        options.anisotropy = DEFAULT_ANISOTROPY;
    return samplers_get(cache, &options);
}

gpu_sampler samplers_exact(sampler_cache *cache) {
    return samplers_get(cache, &(texture_desc){.wrap = {WRAP_CLAMP, WRAP_CLAMP},
                                               .magnify_nearest = true,
                                               .minify_nearest = true,
                                               .mips = MIPS_NONE});
}

void samplers_destroy(sampler_cache *cache) {
    for (size_t i = 0; i < cache->list.count; i++)
        gpu_sampler_destroy(&cache->list.items[i]);
    table_free(&cache->by_options);
    free(cache->list.items);
}
