#include "gpu/device.h"

#include "base/memory.h"

#include <glad/gl.h>
#include <string.h>

static const GLenum switches[] = {
    GL_BLEND,
    GL_CULL_FACE,
    GL_DEPTH_TEST,
    GL_DEPTH_CLAMP,
    GL_STENCIL_TEST,
    GL_SCISSOR_TEST,
    GL_DITHER,
    GL_FRAMEBUFFER_SRGB,
    GL_MULTISAMPLE,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_MASK,
    GL_SAMPLE_SHADING,
    GL_POLYGON_OFFSET_FILL,
    GL_PRIMITIVE_RESTART,
    GL_RASTERIZER_DISCARD,
    GL_COLOR_LOGIC_OP,
    GL_TEXTURE_CUBE_MAP_SEAMLESS,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
};

static const GLenum pixel_stores[] = {
    GL_PACK_ALIGNMENT,     GL_UNPACK_ALIGNMENT,    GL_PACK_ROW_LENGTH,  GL_UNPACK_ROW_LENGTH,
    GL_PACK_SKIP_ROWS,     GL_UNPACK_SKIP_ROWS,    GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT,
};
enum { ALIGNMENT_COUNT = 2 };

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
    [SOURCE_COLOR] = GL_BLEND_SRC_RGB,
    [DESTINATION_COLOR] = GL_BLEND_DST_RGB,
    [SOURCE_ALPHA] = GL_BLEND_SRC_ALPHA,
    [DESTINATION_ALPHA] = GL_BLEND_DST_ALPHA,
    [EQUATION_COLOR] = GL_BLEND_EQUATION_RGB,
    [EQUATION_ALPHA] = GL_BLEND_EQUATION_ALPHA,
};
_Static_assert(VALUE_COUNT + COUNT_OF(pixel_stores) <= COUNT_OF(((gpu_saved *)0)->values),
               "room for every value");

bool gpu_start(veneer_gl_function (*get_function)(const char *name), veneer_error *error) {
    if (!get_function)
        return fail(error, "drawing needs veneer_renderer_desc.get_gl_function");
    if (!gladLoadGL(get_function))
        return fail_system(error, "no OpenGL context is current");
    if (!GLAD_GL_VERSION_4_5 || !GLAD_GL_ARB_shader_draw_parameters)
        return fail_system(error,
                           "Veneer needs OpenGL 4.5 with ARB_shader_draw_parameters, and %s has %s",
                           gpu_renderer_name(), (const char *)glGetString(GL_VERSION));
    return true;
}

const char *gpu_renderer_name(void) {
    return (const char *)glGetString(GL_RENDERER);
}

bool gpu_is_software(void) {
    return strstr(gpu_renderer_name(), "llvmpipe") != NULL;
}

void gpu_finish(void) {
    glFinish();
}

/* The first of GL's pending errors; the rest are dropped. A lost context reports without end. */
static GLenum take_errors(void) {
    GLenum first = glGetError();
    for (int i = 0; first != GL_NO_ERROR && i < 8; i++)
        glGetError();
    return first;
}

void gpu_enter(gpu_saved *saved) {
    take_errors();
    *saved = (gpu_saved){0};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        saved->enabled |= (uint32_t)glIsEnabled(switches[i]) << i;
        if (switches[i] == GL_MULTISAMPLE || switches[i] == GL_TEXTURE_CUBE_MAP_SEAMLESS)
            glEnable(switches[i]);
        else
            glDisable(switches[i]);
    }
    for (size_t i = 0; i < VALUE_COUNT; i++)
        glGetIntegerv(values[i], &saved->values[i]);
    for (size_t i = 0; i < COUNT_OF(pixel_stores); i++) {
        glGetIntegerv(pixel_stores[i], &saved->values[VALUE_COUNT + i]);
        glPixelStorei(pixel_stores[i], i < ALIGNMENT_COUNT);
    }
    glGetIntegerv(GL_VIEWPORT, saved->viewport);
    glGetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    glGetBooleanv(GL_COLOR_WRITEMASK, saved->color_mask);
    glGetDoublev(GL_DEPTH_RANGE, saved->depth_range);

    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    /* Depth runs from 1 to 0, which gives a float buffer even precision at every distance. */
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthRange(0, 1);
    glDepthFunc(GL_GEQUAL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBlendEquation(GL_FUNC_ADD);
}

void gpu_leave(const gpu_saved *saved) {
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        (saved->enabled >> i & 1 ? glEnable : glDisable)(switches[i]);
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
    glBlendFuncSeparate(old[SOURCE_COLOR], old[DESTINATION_COLOR], old[SOURCE_ALPHA],
                        old[DESTINATION_ALPHA]);
    glBlendEquationSeparate(old[EQUATION_COLOR], old[EQUATION_ALPHA]);
    glViewport(saved->viewport[0], saved->viewport[1], saved->viewport[2], saved->viewport[3]);
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->polygon_mode[0]);
    const unsigned char *mask = saved->color_mask;
    glColorMask(mask[0], mask[1], mask[2], mask[3]);
    glDepthRange(saved->depth_range[0], saved->depth_range[1]);
}

bool gpu_check(const char *what, veneer_error *error) {
    GLenum code = take_errors();
    if (code == GL_OUT_OF_MEMORY)
        return fail_system(error, "%s: OpenGL is out of memory", what);
    if (code != GL_NO_ERROR)
        return fail_system(error, "%s: OpenGL reported error 0x%04x", what, code);
    return true;
}
