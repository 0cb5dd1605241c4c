#include "gpu/texture.h"

#include "gpu/device.h"

#include <glad/gl.h>
#include <math.h>

/* A mip level smaller than this is quicker to upload directly. */
enum { LEAST_STAGED_BYTES = 1 << 18 };

static const gpu_format_names formats[] = {
    [GPU_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [GPU_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [GPU_RGBA16] = {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8},
    [GPU_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 16},
    [GPU_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [GPU_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
    [GPU_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4},
    [GPU_RGB9E5] = {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, 4},
    [GPU_RGBA32I] = {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, 16},
    [GPU_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16},
    [GPU_DEPTH16] = {.internal = GL_DEPTH_COMPONENT16},
    [GPU_DEPTH24] = {.internal = GL_DEPTH_COMPONENT24},
    [GPU_DEPTH32] = {.internal = GL_DEPTH_COMPONENT32},
    [GPU_DEPTH32F] = {.internal = GL_DEPTH_COMPONENT32F},
    [GPU_DEPTH24_STENCIL] = {.internal = GL_DEPTH24_STENCIL8},
    [GPU_DEPTH32F_STENCIL] = {.internal = GL_DEPTH32F_STENCIL8},
};

gpu_format_names gpu_format_info(gpu_format format) {
    return formats[format];
}

static int level_size(int size, int level) {
    return size >> level ? size >> level : 1;
}

static bool create_array(const gpu_texture_desc *desc, gpu_texture *texture, veneer_error *error) {
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &texture->name);
    glTextureStorage3D(texture->name, desc->level_count, formats[desc->format].internal,
                       desc->width, desc->height, desc->layer_count);
    bool made = gpu_check(desc->label, error);
    if (!made)
        gpu_texture_destroy(texture);
    return made;
}

void gpu_texture_fill_layer(gpu_texture texture, int x, int y, int layer,
                            const gpu_texture_desc *desc) {
    for (int level = 0; level < desc->level_count; level++)
        glTextureSubImage3D(texture.name, level, x >> level, y >> level, layer,
                            level_size(desc->width, level), level_size(desc->height, level), 1,
                            formats[desc->format].layout, formats[desc->format].type,
                            desc->levels[level]);
}

/* Uploads through a pixel buffer that holds the whole level, because NVIDIA's driver uses the CPU
 * to fill only a part of a level. */
static bool stage_level(gpu_texture texture, const gpu_texture_desc *desc, int level, size_t size,
                        veneer_error *error) {
    gpu_buffer whole = {0};
    bool sent =
        gpu_buffer_reserve(&whole, size, GPU_RARELY_WRITTEN, desc->label, error) &&
        gpu_staging_write(desc->staging, &whole, desc->levels[level], size, desc->label, error);
    if (sent) {
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, whole.name);
        glTextureSubImage2D(texture.name, level, 0, 0, level_size(desc->width, level),
                            level_size(desc->height, level), formats[desc->format].layout,
                            formats[desc->format].type, NULL);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    }
    gpu_buffer_destroy(&whole);
    return sent;
}

bool gpu_texture_create(const gpu_texture_desc *desc, gpu_texture *texture, veneer_error *error) {
    if (desc->layer_count)
        return create_array(desc, texture, error);
    int level_count = desc->level_count ? desc->level_count : 1;
    GLenum layout = formats[desc->format].layout, type = formats[desc->format].type;
    glCreateTextures(desc->cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D, 1, &texture->name);
    glTextureStorage2D(texture->name, level_count, formats[desc->format].internal, desc->width,
                       desc->height);
    bool made = gpu_check(desc->label, error);
    for (int level = 0; made && level < level_count; level++) {
        int width = level_size(desc->width, level), height = level_size(desc->height, level);
        size_t size = formats[desc->format].given_bytes * width * height;
        if (desc->cube)
            glTextureSubImage3D(texture->name, level, 0, 0, 0, width, height, 6, layout, type,
                                desc->levels[level]);
        else if (desc->staging && size >= LEAST_STAGED_BYTES && !gpu_is_software())
            made = stage_level(*texture, desc, level, size, error);
        else
            glTextureSubImage2D(texture->name, level, 0, 0, width, height, layout, type,
                                desc->levels[level]);
    }
    made = made && gpu_check(desc->label, error);
    if (!made)
        gpu_texture_destroy(texture);
    return made;
}

gpu_texture gpu_texture_of_buffer(const gpu_buffer *buffer, gpu_format format) {
    gpu_texture texture;
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &texture.name);
    glTextureBuffer(texture.name, formats[format].internal, buffer->name);
    return texture;
}

void gpu_texture_destroy(gpu_texture *texture) {
    if (texture->name)
        glDeleteTextures(1, &texture->name);
    texture->name = 0;
}

gpu_sampler gpu_sampler_create(const texture_desc *options) {
    static const GLint wraps[] = {[WRAP_DEFAULT] = GL_REPEAT,
                                  [WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint minifiers[][2] = {
        [MIPS_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [MIPS_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [MIPS_NONE] = {GL_LINEAR, GL_NEAREST},
    };
    gpu_sampler sampler;
    glCreateSamplers(1, &sampler.name);
    glSamplerParameteri(sampler.name, GL_TEXTURE_WRAP_S, wraps[options->wrap[0]]);
    glSamplerParameteri(sampler.name, GL_TEXTURE_WRAP_T, wraps[options->wrap[1]]);
    glSamplerParameteri(sampler.name, GL_TEXTURE_WRAP_R, wraps[options->wrap[1]]);
    glSamplerParameteri(sampler.name, GL_TEXTURE_MIN_FILTER,
                        minifiers[options->mips][options->minify_nearest]);
    glSamplerParameteri(sampler.name, GL_TEXTURE_MAG_FILTER,
                        options->magnify_nearest ? GL_NEAREST : GL_LINEAR);
    if (options->anisotropy > 1 && GLAD_GL_EXT_texture_filter_anisotropic) {
        float most = 1;
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &most);
        glSamplerParameterf(sampler.name, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                            fminf(options->anisotropy, most));
    }
    return sampler;
}

void gpu_sampler_destroy(gpu_sampler *sampler) {
    if (sampler->name)
        glDeleteSamplers(1, &sampler->name);
    sampler->name = 0;
}

void gpu_texture_bind(int unit, gpu_texture texture, gpu_sampler sampler) {
    glBindTextureUnit((GLuint)unit, texture.name);
    glBindSampler((GLuint)unit, sampler.name);
}
