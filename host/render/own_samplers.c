#include "render/own_samplers.h"

#include "asset/slices.h"
#include "base/limits.h"
#include "gpu/slices.h"

#include <string.h>

typedef struct own_sampler {
    gpu_texture texture;
    gpu_sampler sampler;
    bool shared; /* the texture is an asset's */
    /* Of a callback's texels, as last uploaded. */
    uint64_t version;
    gpu_slices_desc shape;
} own_sampler;

static void destroy_texture(void *on_gpu) {
    gpu_texture_destroy(on_gpu);
    free(on_gpu);
}

/* A volume is read in loops and as a table, where derivatives would pick levels at random. */
static bool upload_files(asset *held, uint32_t sampler, veneer_error *error) {
    slices_asset *loaded = held->data;
    const gpu_slices_desc desc = {loaded->label,
                                  sampler,
                                  textures_format(loaded->type, loaded->srgb),
                                  loaded->width,
                                  loaded->height,
                                  loaded->depth,
                                  .channels = 4,
                                  .mips = sampler != VENEER_SAMPLER_3D,
                                  .texels = loaded->texels};
    gpu_texture made = {0};
    if (!gpu_slices_write(&desc, &made, error))
        return false;
    held->on_gpu = memcpy(memory_take(1, sizeof made), &made, sizeof made);
    held->destroy_on_gpu = destroy_texture;
    free(loaded->texels);
    loaded->texels = NULL;
    return true;
}

static bool upload_stand_in(const veneer_param *param, const float texel[4], gpu_texture *texture,
                            veneer_error *error) {
    float faces[6][4];
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        memcpy(faces[i], texel, sizeof faces[i]);
    const gpu_slices_desc desc = {param->name,
                                  param->sampler,
                                  GPU_RGBA32F,
                                  1,
                                  1,
                                  param->sampler == VENEER_SAMPLER_CUBE ? 6 : 1,
                                  .channels = 4,
                                  .texels = faces};
    return gpu_slices_write(&desc, texture, error);
}

static bool make_for_param(own_samplers *self, const material_instance *material, uint32_t index,
                           veneer_error *error) {
    const veneer_param *param = &material->recipe.owner->descriptor.params[index];
    const material_value *value = &material->running.values[index];
    own_sampler *made = &self->all[index];
    made->sampler = samplers_for_param(self->cache, param, value->texture);
    asset *held = material->textures[index];
    if (!held)
        return upload_stand_in(param, value->numbers, &made->texture, error);
    if (!held->on_gpu && !upload_files(held, param->sampler, error))
        return false;
    made->texture = *(const gpu_texture *)held->on_gpu;
    made->shared = true;
    return true;
}

bool own_samplers_make(own_samplers *self, const material_instance *material, sampler_cache *cache,
                       veneer_error *error) {
    const plugin *owner = material->recipe.owner;
    const veneer_param *params = owner->descriptor.params;
    bool any = owner->uniform_count;
    for (uint32_t i = 0; i < owner->descriptor.param_count; i++)
        any |= params[i].sampler != VENEER_SAMPLER_NONE;
    *self = (own_samplers){.cache = cache};
    if (!any)
        return true;
    self->count = owner->descriptor.param_count + owner->uniform_count;
    self->all = memory_take(self->count, sizeof *self->all);
    for (uint32_t i = 0; i < owner->descriptor.param_count; i++)
        if (params[i].sampler && !make_for_param(self, material, i, error))
            return false;
    return true;
}

void own_samplers_free(own_samplers *self) {
    for (size_t i = 0; i < self->count; i++)
        if (!self->all[i].shared)
            gpu_texture_destroy(&self->all[i].texture);
    free(self->all);
    *self = (own_samplers){0};
}

static bool check_shape(const gpu_uniform *uniform, const veneer_texels *given,
                        veneer_error *error) {
    bool fits = uniform->sampler == VENEER_SAMPLER_2D ? given->depth == 1
                : uniform->sampler == VENEER_SAMPLER_CUBE
                    ? given->depth == 6 && given->width == given->height
                    : true;
    return fits ||
           fail(error, "the uniform \"%s\" is a %s, but was given %ux%ux%u texels", uniform->name,
                uniform->type_name, given->width, given->height, given->depth);
}

static bool upload_texels(own_sampler *own, const gpu_uniform *uniform, const kept_texels *kept,
                          sampler_cache *cache, veneer_error *error) {
    const veneer_texels *given = &kept->shape;
    if (!check_shape(uniform, given, error))
        return false;
    gpu_format format =
        textures_format(given->floats ? IMAGE_F32 : IMAGE_U8, given->flags & VENEER_TEXELS_SRGB);
    const gpu_slices_desc desc = {uniform->name,
                                  uniform->sampler,
                                  format == GPU_RGBA8 && given->channels == 1 ? GPU_R8 : format,
                                  (int)given->width,
                                  (int)given->height,
                                  (int)given->depth,
                                  (int)given->channels,
                                  given->flags & VENEER_TEXELS_MIPS,
                                  kept->data};
    const gpu_slices_desc *old = &own->shape;
    if (old->sampler != desc.sampler || old->format != desc.format || old->width != desc.width ||
        old->height != desc.height || old->depth != desc.depth || old->mips != desc.mips)
        gpu_texture_destroy(&own->texture);
    if (!gpu_slices_write(&desc, &own->texture, error))
        return false;
    texture_wrap wrap = given->flags & VENEER_TEXELS_CLAMP ? WRAP_CLAMP : WRAP_REPEAT;
    bool nearest = given->flags & VENEER_TEXELS_NEAREST;
    own->sampler = samplers_get(cache, &(texture_desc){.wrap = {wrap, wrap},
                                                       .magnify_nearest = nearest,
                                                       .minify_nearest = nearest});
    own->shape = desc;
    own->version = kept->version;
    return true;
}

bool own_samplers_use(const own_samplers *self, const material_instance *material,
                      const variant *program, int first_unit, veneer_error *error) {
    const plugin *owner = material->recipe.owner;
    size_t param_count = owner->descriptor.param_count;
    int unit = first_unit;
    for (size_t i = 0; i < self->count; i++) {
        gpu_uniform *uniform =
            i < param_count ? program->own.params[i] : program->own.listed[i - param_count];
        const material_uniform *given =
            i < param_count ? NULL : &material->running.uniforms[i - param_count];
        if (!uniform)
            continue;
        if (given && (uniform->sampler ? given->count : given->texels.version))
            return fail(error, "%s: the uniform \"%s\" is a %s, which takes `%s`", owner->path,
                        uniform->name, uniform->type_name,
                        uniform->sampler ? "set_texture" : "set_uniform");
        if (!uniform->sampler)
            continue;
        if (unit == LIMIT_TEXTURES)
            return fail(error,
                        "%s: with \"%s\", the textures are over the limit of %d for one material",
                        owner->path, uniform->name, LIMIT_TEXTURES);
        own_sampler *own = &self->all[i];
        if (given && given->texels.version != own->version &&
            !upload_texels(own, uniform, &given->texels, self->cache, error))
            return fail_within(error, "%s", owner->path);
        gpu_uniform_set_unit(uniform, unit);
        gpu_texture_bind(unit++, own->texture, own->sampler);
    }
    return true;
}
