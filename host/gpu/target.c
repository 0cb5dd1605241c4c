#include "gpu/target.h"

#include "base/memory.h"
#include "gpu/device.h"

#include <glad/gl.h>
#include <string.h>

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

static gpu_texture attach(const gpu_target *target, GLenum where, gpu_format format, int levels) {
    const gpu_target_desc *desc = &target->desc;
    gpu_texture made = {0};
    if (format == GPU_NO_FORMAT)
        return made;
    GLenum internal = gpu_format_info(format).internal;
    glCreateTextures(desc->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 1, &made.name);
    if (desc->samples > 1)
        glTextureStorage2DMultisample(made.name, desc->samples, internal, desc->width, desc->height,
                                      GL_TRUE);
    else
        glTextureStorage2D(made.name, levels, internal, desc->width, desc->height);
    glNamedFramebufferTexture(target->framebuffer, where, made.name, 0);
    return made;
}

bool gpu_target_ensure(gpu_target *target, const gpu_target_desc *desc, veneer_error *error) {
    if (memcmp(&target->desc, desc, sizeof *desc) == 0)
        return true;
    gpu_target_destroy(target);
    target->desc = *desc;
    glCreateFramebuffers(1, &target->framebuffer);
    target->color = attach(target, GL_COLOR_ATTACHMENT0, desc->format, desc->mip_levels + 1);
    target->depth = attach(target, GL_DEPTH_ATTACHMENT, desc->depth_format, 1);
    if (desc->borrowed_depth.name)
        glNamedFramebufferTexture(target->framebuffer, GL_DEPTH_ATTACHMENT,
                                  desc->borrowed_depth.name, 0);
    GLenum buffers[GPU_DRAW_BUFFERS] = {GL_COLOR_ATTACHMENT0};
    for (int i = 0; i < desc->extra_colors; i++) {
        buffers[i + 1] = GL_COLOR_ATTACHMENT1 + (GLenum)i;
        target->extra_colors[i] = attach(target, buffers[i + 1], desc->format, 1);
    }
    glNamedFramebufferDrawBuffers(target->framebuffer, 1 + desc->extra_colors, buffers);
    GLenum status = glCheckNamedFramebufferStatus(target->framebuffer, GL_DRAW_FRAMEBUFFER);
    if (gpu_check("", error) && status == GL_FRAMEBUFFER_COMPLETE)
        return true;
    gpu_target_destroy(target);
    return fail_system(
        error, "OpenGL is out of memory for a %dx%d picture with %d sample%s a pixel", desc->width,
        desc->height, desc->samples > 1 ? desc->samples : 1, desc->samples > 1 ? "s" : "");
}

void gpu_target_destroy(gpu_target *target) {
    if (target->framebuffer)
        glDeleteFramebuffers(1, &target->framebuffer);
    gpu_texture_destroy(&target->depth);
    gpu_texture_destroy(&target->color);
    for (size_t i = 0; i < COUNT_OF(target->extra_colors); i++)
        gpu_texture_destroy(&target->extra_colors[i]);
    *target = (gpu_target){0};
}

void gpu_viewport(const int rectangle[4]) {
    glViewportIndexedf(0, (float)rectangle[0], (float)rectangle[1], (float)rectangle[2],
                       (float)rectangle[3]);
}

void gpu_scissor_begin(const int rectangle[4], int saved[4]) {
    glGetIntegeri_v(GL_SCISSOR_BOX, 0, saved);
    glScissorIndexedv(0, rectangle);
    glEnablei(GL_SCISSOR_TEST, 0);
}

void gpu_scissor_end(const int saved[4]) {
    glDisablei(GL_SCISSOR_TEST, 0);
    glScissorIndexedv(0, saved);
}

void gpu_target_bind(const gpu_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gpu_viewport((int[]){0, 0, target->desc.width, target->desc.height});
    glEnable(GL_FRAMEBUFFER_SRGB);
    for (GLuint i = 1; i <= (GLuint)target->desc.extra_colors; i++) {
        glColorMaski(i, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDisablei(GL_BLEND, i);
    }
}

void gpu_sample_offset(int sample, float offset[2]) {
    glGetMultisamplefv(GL_SAMPLE_POSITION, (GLuint)sample, offset);
    offset[0] -= 0.5f;
    offset[1] -= 0.5f;
}

void gpu_target_await_drawing(void) {
    glTextureBarrier();
}

void gpu_target_clear(const gpu_target *target, const float color[4]) {
    glDepthMask(GL_TRUE);
    glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    for (int i = 0; target->color.name && i <= target->desc.extra_colors; i++) {
        if (target->desc.format == GPU_RGBA32UI)
            glClearBufferuiv(GL_COLOR, i, (GLuint[4]){0});
        else
            glClearBufferfv(GL_COLOR, i, color);
    }
    if (target->depth.name)
        glClearBufferfv(GL_DEPTH, 0, &(float){0});
}

void gpu_target_clear_part(const gpu_target *target, const int rectangle[4]) {
    const gpu_texture parts[] = {target->color, target->depth};
    const gpu_format_names kinds[] = {gpu_format_info(target->desc.format),
                                      {.layout = GL_DEPTH_COMPONENT, .type = GL_FLOAT}};
    for (int i = 0; i < 2; i++)
        if (parts[i].name)
            glClearTexSubImage(parts[i].name, 0, rectangle[0], rectangle[1], 0, rectangle[2],
                               rectangle[3], 1, kinds[i].layout, kinds[i].type, NULL);
}

void gpu_target_write_depths(const gpu_target *target, const int rectangle[4],
                             const float *depths) {
    glTextureSubImage2D(target->depth.name, 0, rectangle[0], rectangle[1], rectangle[2],
                        rectangle[3], GL_DEPTH_COMPONENT, GL_FLOAT, depths);
}

static void blit(unsigned from, unsigned to, const gpu_target_desc *size, GLbitfield what) {
    glBlitNamedFramebuffer(from, to, 0, 0, size->width, size->height, 0, 0, size->width,
                           size->height, what, GL_NEAREST);
}

void gpu_target_resolve(const gpu_target *samples, const gpu_target *pixels) {
    glEnable(GL_FRAMEBUFFER_SRGB);
    blit(samples->framebuffer, pixels->framebuffer, &pixels->desc, GL_COLOR_BUFFER_BIT);
}

void gpu_target_resolve_depth(const gpu_target *samples, const gpu_target *pixels) {
    blit(samples->framebuffer, pixels->framebuffer, &pixels->desc, GL_DEPTH_BUFFER_BIT);
}

void gpu_target_make_mips(const gpu_target *target) {
    glGenerateTextureMipmap(target->color.name);
}

void gpu_target_read(const gpu_target *target, int attachment, const int rectangle[4],
                     void *pixels) {
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + (GLenum)attachment);
    gpu_format_names names = gpu_format_info(target->desc.format);
    glReadPixels(rectangle[0], rectangle[1], rectangle[2], rectangle[3], names.layout, names.type,
                 pixels);
}

void gpu_framebuffer_bind(unsigned framebuffer, const int rectangle[4]) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gpu_viewport(rectangle);
    glDisable(GL_FRAMEBUFFER_SRGB);
}

void gpu_framebuffer_write(unsigned framebuffer, const gpu_target *target) {
    /* Unless it is bound, Mesa clips the blit to the size that a window had before a resize. */
    gpu_framebuffer_bind(framebuffer, (int[]){0, 0, target->desc.width, target->desc.height});
    blit(target->framebuffer, framebuffer, &target->desc, GL_COLOR_BUFFER_BIT);
}

static GLint depth_property(unsigned framebuffer, GLenum name) {
    GLint value = 0;
    glGetNamedFramebufferAttachmentParameteriv(
        framebuffer, framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH, name, &value);
    return value;
}

/* Depth is copied only between equal formats. */
static gpu_format depth_format_of(unsigned framebuffer) {
    if (depth_property(framebuffer, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE)
        return GPU_NO_FORMAT;
    bool stencil = depth_property(framebuffer, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    if (depth_property(framebuffer, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return stencil ? GPU_DEPTH32F_STENCIL : GPU_DEPTH32F;
    GLint bits = depth_property(framebuffer, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    return stencil      ? GPU_DEPTH24_STENCIL
           : bits == 16 ? GPU_DEPTH16
           : bits == 24 ? GPU_DEPTH24
                        : GPU_DEPTH32;
}

bool gpu_framebuffer_read(unsigned framebuffer, int width, int height, bool with_depth,
                          gpu_target *target, veneer_error *error) {
    const gpu_target_desc desc = {width, height, .format = GPU_RGBA16,
                                  .depth_format =
                                      with_depth ? depth_format_of(framebuffer) : GPU_NO_FORMAT};
    if (with_depth && desc.depth_format == GPU_NO_FORMAT)
        return fail(error, "framebuffer %u has no depth buffer to share", framebuffer);
    if (!gpu_target_ensure(target, &desc, error))
        return false;
    gpu_framebuffer_bind(framebuffer, (int[]){0, 0, width, height});
    /* The picture is in the buffer that is drawn into, whichever is set to be read. */
    GLint drawn, read;
    glGetIntegerv(GL_DRAW_BUFFER0, &drawn);
    glGetIntegerv(GL_READ_BUFFER, &read);
    glReadBuffer((GLenum)drawn);
    blit(framebuffer, target->framebuffer, &desc,
         GL_COLOR_BUFFER_BIT | (with_depth ? GL_DEPTH_BUFFER_BIT : 0));
    glReadBuffer((GLenum)read);
    return true;
}
