#include "gpu/target.h"

#include "base/memory.h"
#include "base/text.h"
#include "gpu/device.h"

#include <glad/gl.h>

int gpu_nearest_samples(int wanted) {
    if (wanted <= 1)
        return 1;
    /* In descending order. Every driver has at least 4 for these formats. */
    GLint counts[16] = {4};
    glGetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, GL_RGBA16F, GL_SAMPLES, COUNT_OF(counts),
                          counts);
    int nearest = counts[0];
    for (size_t i = 1; i < COUNT_OF(counts) && counts[i] >= wanted; i++)
        nearest = counts[i];
    return nearest;
}

static GLuint make_attachment(const gpu_target_desc *desc, GLenum format) {
    GLuint texture;
    glCreateTextures(desc->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 1, &texture);
    if (desc->samples > 1)
        glTextureStorage2DMultisample(texture, desc->samples, format, desc->width, desc->height,
                                      GL_TRUE);
    else
        glTextureStorage2D(texture, 1, format, desc->width, desc->height);
    return texture;
}

bool gpu_target_ensure(gpu_target *target, const gpu_target_desc *desc, veneer_error *error) {
    const gpu_target_desc *old = &target->desc;
    if (old->width == desc->width && old->height == desc->height && old->samples == desc->samples &&
        old->format == desc->format && old->depth == desc->depth)
        return true;
    gpu_target_destroy(target);
    target->desc = *desc;
    glCreateFramebuffers(1, &target->framebuffer);
    target->color.name = make_attachment(desc, gpu_internal_format(desc->format));
    if (desc->depth)
        target->depth = make_attachment(desc, GL_DEPTH_COMPONENT32F);
    glNamedFramebufferTexture(target->framebuffer, GL_COLOR_ATTACHMENT0, target->color.name, 0);
    glNamedFramebufferTexture(target->framebuffer, GL_DEPTH_ATTACHMENT, target->depth, 0);
    GLenum status = glCheckNamedFramebufferStatus(target->framebuffer, GL_DRAW_FRAMEBUFFER);
    if (gpu_check("", error) && status == GL_FRAMEBUFFER_COMPLETE)
        return true;
    gpu_target_destroy(target);
    return fail_system(error,
                       "OpenGL is out of memory for a %dx%d picture with %d sample%s a pixel",
                       desc->width, desc->height, desc->samples, desc->samples > 1 ? "s" : "");
}

void gpu_target_destroy(gpu_target *target) {
    if (target->framebuffer) {
        glDeleteFramebuffers(1, &target->framebuffer);
        glDeleteTextures(1, &target->depth);
        gpu_texture_destroy(&target->color);
    }
    *target = (gpu_target){0};
}

void gpu_target_bind(const gpu_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->desc.width, target->desc.height);
    glEnable(GL_FRAMEBUFFER_SRGB);
}

void gpu_target_clear(const gpu_target *target, const float color[4]) {
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_COLOR, 0, color);
    if (target->depth)
        glClearBufferfv(GL_DEPTH, 0, &(float){0});
}

static void blit(const gpu_target *source, unsigned framebuffer) {
    int width = source->desc.width, height = source->desc.height;
    glBlitNamedFramebuffer(source->framebuffer, framebuffer, 0, 0, width, height, 0, 0, width,
                           height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void gpu_target_resolve(const gpu_target *samples, const gpu_target *pixels) {
    glEnable(GL_FRAMEBUFFER_SRGB);
    blit(samples, pixels->framebuffer);
}

void gpu_target_copy(const gpu_target *target, unsigned framebuffer) {
    /* Unless it is bound, Mesa clips the blit to the size that a window had before a resize. */
    gpu_framebuffer_bind(framebuffer, (int[]){0, 0, target->desc.width, target->desc.height});
    blit(target, framebuffer);
}

void gpu_target_read(const gpu_target *target, const int rectangle[4], void *pixels) {
    bool wide = target->desc.format == GPU_RGBA16;
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadPixels(rectangle[0], rectangle[1], rectangle[2], rectangle[3], GL_RGBA,
                 wide ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE, pixels);
}

void gpu_framebuffer_bind(unsigned framebuffer, const int rectangle[4]) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glViewport(rectangle[0], rectangle[1], rectangle[2], rectangle[3]);
    glDisable(GL_FRAMEBUFFER_SRGB);
}
