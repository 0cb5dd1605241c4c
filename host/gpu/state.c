/* Much state exists once for each draw buffer or viewport. GL's plain calls set all of those, so
 * gpu/ uses the indexed calls, and saves only the indices that it changes. */
#include "gpu/state.h"

#include "base/memory.h"
#include "gpu/device.h"

#include <glad/gl.h>

enum { VIEWPORTS = 16 };

/* All but the first two are turned off. */
static const GLenum switches[] = {
    GL_MULTISAMPLE,
    GL_TEXTURE_CUBE_MAP_SEAMLESS,
    GL_CULL_FACE,
    GL_DEPTH_TEST,
    GL_DEPTH_CLAMP,
    GL_STENCIL_TEST,
    GL_DITHER,
    GL_FRAMEBUFFER_SRGB,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_MASK,
    GL_SAMPLE_SHADING,
    GL_POLYGON_OFFSET_FILL,
    GL_POLYGON_OFFSET_LINE,
    GL_POLYGON_SMOOTH,
    GL_LINE_SMOOTH,
    GL_PRIMITIVE_RESTART,
    GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_RASTERIZER_DISCARD,
    GL_COLOR_LOGIC_OP,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,
};

/* The first two become 1, and the rest 0. */
static const GLenum pixel_stores[] = {
    GL_PACK_ALIGNMENT,   GL_UNPACK_ALIGNMENT,   GL_PACK_ROW_LENGTH,   GL_UNPACK_ROW_LENGTH,
    GL_PACK_SKIP_ROWS,   GL_UNPACK_SKIP_ROWS,   GL_PACK_SKIP_PIXELS,  GL_UNPACK_SKIP_PIXELS,
    GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES, GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT,
    GL_PACK_SWAP_BYTES,  GL_UNPACK_SWAP_BYTES,  GL_PACK_LSB_FIRST,    GL_UNPACK_LSB_FIRST,
};

enum {
    PROGRAM,
    VERTEX_ARRAY,
    DRAW_FRAMEBUFFER,
    READ_FRAMEBUFFER,
    INDIRECT_BUFFER,
    PACK_BUFFER,
    UNPACK_BUFFER,
    UNIFORM_BUFFER,
    STORAGE_BUFFER,
    DEPTH_FUNCTION,
    DEPTH_MASK,
    CULL_MODE,
    FRONT_FACE,
    CLIP_ORIGIN,
    CLIP_DEPTH,
    PROVOKING_VERTEX,
    PATCH_VERTICES,
    CLAMP_READ,
    DERIVATIVE_HINT,
    SOURCE_COLOR,
    DESTINATION_COLOR,
    SOURCE_ALPHA,
    DESTINATION_ALPHA,
    EQUATION_COLOR,
    EQUATION_ALPHA,
    VALUE_COUNT
};

static const GLenum values[VALUE_COUNT] = {
    [PROGRAM] = GL_CURRENT_PROGRAM,
    [VERTEX_ARRAY] = GL_VERTEX_ARRAY_BINDING,
    [DRAW_FRAMEBUFFER] = GL_DRAW_FRAMEBUFFER_BINDING,
    [READ_FRAMEBUFFER] = GL_READ_FRAMEBUFFER_BINDING,
    [INDIRECT_BUFFER] = GL_DRAW_INDIRECT_BUFFER_BINDING,
    [PACK_BUFFER] = GL_PIXEL_PACK_BUFFER_BINDING,
    [UNPACK_BUFFER] = GL_PIXEL_UNPACK_BUFFER_BINDING,
    [UNIFORM_BUFFER] = GL_UNIFORM_BUFFER_BINDING,
    [STORAGE_BUFFER] = GL_SHADER_STORAGE_BUFFER_BINDING,
    [DEPTH_FUNCTION] = GL_DEPTH_FUNC,
    [DEPTH_MASK] = GL_DEPTH_WRITEMASK,
    [CULL_MODE] = GL_CULL_FACE_MODE,
    [FRONT_FACE] = GL_FRONT_FACE,
    [CLIP_ORIGIN] = GL_CLIP_ORIGIN,
    [CLIP_DEPTH] = GL_CLIP_DEPTH_MODE,
    [PROVOKING_VERTEX] = GL_PROVOKING_VERTEX,
    [PATCH_VERTICES] = GL_PATCH_VERTICES,
    [CLAMP_READ] = GL_CLAMP_READ_COLOR,
    [DERIVATIVE_HINT] = GL_FRAGMENT_SHADER_DERIVATIVE_HINT,
    [SOURCE_COLOR] = GL_BLEND_SRC_RGB,
    [DESTINATION_COLOR] = GL_BLEND_DST_RGB,
    [SOURCE_ALPHA] = GL_BLEND_SRC_ALPHA,
    [DESTINATION_ALPHA] = GL_BLEND_DST_ALPHA,
    [EQUATION_COLOR] = GL_BLEND_EQUATION_RGB,
    [EQUATION_ALPHA] = GL_BLEND_EQUATION_ALPHA,
};
_Static_assert(VALUE_COUNT + COUNT_OF(pixel_stores) <= COUNT_OF(((gpu_saved *)0)->values),
               "room for every value");

static const GLenum texture_bindings[GPU_TEXTURE_TARGETS] = {
    GL_TEXTURE_BINDING_1D,
    GL_TEXTURE_BINDING_1D_ARRAY,
    GL_TEXTURE_BINDING_2D,
    GL_TEXTURE_BINDING_2D_ARRAY,
    GL_TEXTURE_BINDING_2D_MULTISAMPLE,
    GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY,
    GL_TEXTURE_BINDING_3D,
    GL_TEXTURE_BINDING_BUFFER,
    GL_TEXTURE_BINDING_CUBE_MAP,
    GL_TEXTURE_BINDING_CUBE_MAP_ARRAY,
    GL_TEXTURE_BINDING_RECTANGLE,
};

static const struct {
    GLenum target, queries[3];
} buffer_kinds[] = {
    {GL_UNIFORM_BUFFER,
     {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}},
    {GL_SHADER_STORAGE_BUFFER,
     {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
      GL_SHADER_STORAGE_BUFFER_SIZE}},
};

static const GLenum image_queries[] = {GL_IMAGE_BINDING_NAME,    GL_IMAGE_BINDING_LEVEL,
                                       GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER,
                                       GL_IMAGE_BINDING_ACCESS,  GL_IMAGE_BINDING_FORMAT};

static GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static void save_bindings(gpu_saved *saved) {
    for (GLuint unit = 0; unit < GPU_IMAGE_UNITS; unit++)
        for (size_t i = 0; i < COUNT_OF(image_queries); i++)
            glGetIntegeri_v(image_queries[i], unit, &saved->images[unit][i]);
    for (GLuint unit = 0; unit < GPU_TEXTURE_UNITS; unit++) {
        for (int i = 0; i < GPU_TEXTURE_TARGETS; i++)
            glGetIntegeri_v(texture_bindings[i], unit, (GLint *)&saved->textures[unit][i]);
        glGetIntegeri_v(GL_SAMPLER_BINDING, unit, (GLint *)&saved->samplers[unit]);
    }
    for (size_t kind = 0; kind < COUNT_OF(buffer_kinds); kind++)
        for (GLuint binding = 0; binding < GPU_BUFFER_BINDINGS; binding++)
            for (int i = 0; i < 3; i++)
                glGetInteger64i_v(buffer_kinds[kind].queries[i], binding,
                                  &saved->buffers[kind][binding][i]);
}

static void restore_bindings(const gpu_saved *saved) {
    for (GLuint unit = 0; unit < GPU_IMAGE_UNITS; unit++) {
        const int *old = saved->images[unit];
        glBindImageTexture(unit, (GLuint)old[0], old[1], (GLboolean)old[2], old[3], (GLenum)old[4],
                           (GLenum)old[5]);
    }
    glBindTextures(0, GPU_TEXTURE_UNITS, NULL);
    glBindSamplers(0, GPU_TEXTURE_UNITS, saved->samplers);
    for (GLuint unit = 0; unit < GPU_TEXTURE_UNITS; unit++)
        for (int i = 0; i < GPU_TEXTURE_TARGETS; i++)
            if (saved->textures[unit][i])
                glBindTextureUnit(unit, saved->textures[unit][i]);
    for (size_t kind = 0; kind < COUNT_OF(buffer_kinds); kind++) {
        for (GLuint binding = 0; binding < GPU_BUFFER_BINDINGS; binding++) {
            const int64_t *old = saved->buffers[kind][binding];
            if (old[0] && old[2] > 0)
                glBindBufferRange(buffer_kinds[kind].target, binding, (GLuint)old[0], old[1],
                                  old[2]);
            else
                glBindBufferBase(buffer_kinds[kind].target, binding, (GLuint)old[0]);
        }
    }
}

static void save(gpu_saved *saved) {
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        saved->switches |= (uint64_t)glIsEnabled(switches[i]) << i;
    for (GLuint i = 0; i < VIEWPORTS; i++)
        saved->scissors |= (uint32_t)glIsEnabledi(GL_SCISSOR_TEST, i) << i;
    for (size_t i = 0; i < VALUE_COUNT; i++)
        saved->values[i] = integer(values[i]);
    for (size_t i = 0; i < COUNT_OF(pixel_stores); i++)
        saved->values[VALUE_COUNT + i] = integer(pixel_stores[i]);
    glGetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    glGetFloati_v(GL_VIEWPORT, 0, saved->viewport);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &saved->offset[0]);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &saved->offset[1]);
    glGetFloatv(GL_LINE_WIDTH, &saved->line_width);
    glGetDoublei_v(GL_DEPTH_RANGE, 0, saved->depth_range);
    for (GLuint i = 0; i < GPU_DRAW_BUFFERS; i++) {
        saved->blends[i] = glIsEnabledi(GL_BLEND, i);
        glGetBooleani_v(GL_COLOR_WRITEMASK, i, saved->color_masks[i]);
    }
    save_bindings(saved);
}

void gpu_enter(gpu_saved *saved) {
    *saved = (gpu_saved){.pending_error = gpu_take_error()};
    save(saved);
    saved->feedback_paused =
        integer(GL_TRANSFORM_FEEDBACK_ACTIVE) && !integer(GL_TRANSFORM_FEEDBACK_PAUSED);
    if (saved->feedback_paused)
        glPauseTransformFeedback();
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        (i < 2 ? glEnable : glDisable)(switches[i]);
    for (size_t i = 0; i < COUNT_OF(pixel_stores); i++)
        glPixelStorei(pixel_stores[i], i < 2);
    /* The caller's framebuffer may draw into several buffers, and ours is only the first. */
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_SCISSOR_TEST); /* Mesa scissors with the first box if any is on */
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindSamplers(0, GPU_TEXTURE_UNITS, NULL);
    glLineWidth(1);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
    glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, GL_DONT_CARE);
    /* Depth runs from 1 to 0, which gives a float buffer even precision at every distance. */
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthRangeIndexed(0, 0, 1);
    glBlendEquationi(0, GL_FUNC_ADD);
}

/* Reading an error clears it, and GL has no way to put it back but to make the same mistake. */
static void raise_again(GLenum error) {
    bool reported = glIsEnabled(GL_DEBUG_OUTPUT);
    glDisable(GL_DEBUG_OUTPUT);
    if (error == GL_INVALID_ENUM) {
        glEnable(GL_NONE);
    } else if (error == GL_INVALID_VALUE) {
        glLineWidth(-1);
    } else if (error == GL_INVALID_FRAMEBUFFER_OPERATION) {
        GLuint incomplete;
        glCreateFramebuffers(1, &incomplete);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, incomplete);
        glClear(GL_COLOR_BUFFER_BIT);
        glDeleteFramebuffers(1, &incomplete);
    } else {
        glBindVertexArray(~0u); /* GL_INVALID_OPERATION, which stands in for the rest too */
    }
    (reported ? glEnable : glDisable)(GL_DEBUG_OUTPUT);
}

void gpu_leave(const gpu_saved *saved) {
    if (saved->pending_error)
        raise_again(saved->pending_error);
    restore_bindings(saved);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        (saved->switches >> i & 1 ? glEnable : glDisable)(switches[i]);
    for (GLuint i = 0; i < VIEWPORTS; i++)
        (saved->scissors >> i & 1 ? glEnablei : glDisablei)(GL_SCISSOR_TEST, i);
    for (size_t i = 0; i < COUNT_OF(pixel_stores); i++)
        glPixelStorei(pixel_stores[i], saved->values[VALUE_COUNT + i]);
    const GLuint *old = (const GLuint *)saved->values;
    glUseProgram(old[PROGRAM]);
    glBindVertexArray(old[VERTEX_ARRAY]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, old[DRAW_FRAMEBUFFER]);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, old[READ_FRAMEBUFFER]);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, old[INDIRECT_BUFFER]);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, old[PACK_BUFFER]);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, old[UNPACK_BUFFER]);
    glBindBuffer(GL_UNIFORM_BUFFER, old[UNIFORM_BUFFER]);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, old[STORAGE_BUFFER]);
    glDepthFunc(old[DEPTH_FUNCTION]);
    glDepthMask((GLboolean)old[DEPTH_MASK]);
    glCullFace(old[CULL_MODE]);
    glFrontFace(old[FRONT_FACE]);
    glClipControl(old[CLIP_ORIGIN], old[CLIP_DEPTH]);
    glProvokingVertex(old[PROVOKING_VERTEX]);
    glPatchParameteri(GL_PATCH_VERTICES, (GLint)old[PATCH_VERTICES]);
    glClampColor(GL_CLAMP_READ_COLOR, old[CLAMP_READ]);
    glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, old[DERIVATIVE_HINT]);
    glBlendFuncSeparatei(0, old[SOURCE_COLOR], old[DESTINATION_COLOR], old[SOURCE_ALPHA],
                         old[DESTINATION_ALPHA]);
    glBlendEquationSeparatei(0, old[EQUATION_COLOR], old[EQUATION_ALPHA]);
    glViewportIndexedfv(0, saved->viewport);
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->polygon_mode[0]);
    glPolygonOffset(saved->offset[0], saved->offset[1]);
    glLineWidth(saved->line_width);
    glDepthRangeIndexed(0, saved->depth_range[0], saved->depth_range[1]);
    for (GLuint i = 0; i < GPU_DRAW_BUFFERS; i++) {
        const unsigned char *mask = saved->color_masks[i];
        glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
        (saved->blends[i] ? glEnablei : glDisablei)(GL_BLEND, i);
    }
    if (saved->feedback_paused)
        glResumeTransformFeedback();
}
