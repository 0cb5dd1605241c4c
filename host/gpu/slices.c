#include "gpu/slices.h"

#include "gpu/device.h"

#include <glad/gl.h>
#include <math.h>

static bool create(const gpu_slices_desc *desc, gpu_texture *texture, veneer_error *error) {
    static const GLenum targets[] = {[VENEER_SAMPLER_2D] = GL_TEXTURE_2D,
                                     [VENEER_SAMPLER_3D] = GL_TEXTURE_3D,
                                     [VENEER_SAMPLER_CUBE] = GL_TEXTURE_CUBE_MAP,
                                     [VENEER_SAMPLER_ARRAY] = GL_TEXTURE_2D_ARRAY};
    double side =
        fmax(fmax(desc->width, desc->height), desc->sampler == VENEER_SAMPLER_3D ? desc->depth : 1);
    int levels = desc->mips ? ilogb(side) + 1 : 1;
    GLenum internal = gpu_format_info(desc->format).internal;
    glCreateTextures(targets[desc->sampler], 1, &texture->name);
    if (desc->sampler == VENEER_SAMPLER_2D || desc->sampler == VENEER_SAMPLER_CUBE)
        glTextureStorage2D(texture->name, levels, internal, desc->width, desc->height);
    else
        glTextureStorage3D(texture->name, levels, internal, desc->width, desc->height, desc->depth);
    if (gpu_check(desc->label, error))
        return true;
    gpu_texture_destroy(texture);
    return false;
}

bool gpu_slices_write(const gpu_slices_desc *desc, gpu_texture *texture, veneer_error *error) {
    static const GLenum layouts[] = {GL_RED, GL_RG, GL_RGB, GL_RGBA};
    if (!texture->name && !create(desc, texture, error))
        return false;
    GLenum layout = layouts[desc->channels - 1], type = gpu_format_info(desc->format).type;
    if (desc->sampler == VENEER_SAMPLER_2D)
        glTextureSubImage2D(texture->name, 0, 0, 0, desc->width, desc->height, layout, type,
                            desc->texels);
    else
        glTextureSubImage3D(texture->name, 0, 0, 0, 0, desc->width, desc->height, desc->depth,
                            layout, type, desc->texels);
    if (desc->mips)
        glGenerateTextureMipmap(texture->name);
    return true;
}
