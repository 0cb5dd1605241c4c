#include "gpu/device.h"

#include <glad/gl.h>
#include <string.h>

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

size_t gpu_uniform_block_bytes(void) {
    GLint size = 0;
    glGetIntegerv(GL_MAX_UNIFORM_BLOCK_SIZE, &size);
    return (size_t)size;
}

size_t gpu_storage_block_bytes(void) {
    GLint64 size = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &size);
    return (size_t)size;
}

void gpu_flush(void) {
    glFlush();
}

void gpu_finish(void) {
    glFinish();
}

/* A lost context reports without end. */
unsigned gpu_take_error(void) {
    GLenum first = glGetError();
    for (int i = 0; first != GL_NO_ERROR && i < 8; i++)
        glGetError();
    return first;
}

bool gpu_check(const char *what, veneer_error *error) {
    GLenum code = gpu_take_error();
    if (code == GL_OUT_OF_MEMORY)
        return fail_system(error, "%s: OpenGL is out of memory", what);
    if (code != GL_NO_ERROR)
        return fail_system(error, "%s: OpenGL reported error 0x%04x", what, code);
    return true;
}
