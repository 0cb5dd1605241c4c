#include "ui/paint.h"

#include "ui/window.h"

#include <glad/gl.h>

static const char *const vertex_source =
    "#version 450 core\n"
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec2 uv;\n"
    "layout(location = 2) in vec4 color;\n"
    "layout(location = 0) uniform vec2 size;\n"
    "out vec2 place;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "    place = uv;\n"
    "    tint = color;\n"
    "    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);\n"
    "}\n";
static const char *const fragment_source =
    "#version 450 core\n"
    "layout(binding = 0) uniform sampler2D picture;\n"
    "in vec2 place;\n"
    "in vec4 tint;\n"
    "out vec4 color;\n"
    "void main() { color = tint * texture(picture, place); }\n";

/* They end with the context. */
static GLuint program, layout, vertex_buffer, index_buffer;
static int window_height;

static void attach_shader(GLenum kind, const char *source) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void add_attribute(GLuint index, GLint count, GLenum type, size_t offset) {
    glEnableVertexArrayAttrib(layout, index);
    glVertexArrayAttribFormat(layout, index, count, type, type != GL_FLOAT, (GLuint)offset);
    glVertexArrayAttribBinding(layout, index, 0);
}

bool paint_start(veneer_error *error) {
    if (!gladLoadGL(window_gl_function))
        return fail_system(error, "cannot load OpenGL's functions");
    program = glCreateProgram();
    attach_shader(GL_VERTEX_SHADER, vertex_source);
    attach_shader(GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glCreateBuffers(1, &vertex_buffer);
    glCreateBuffers(1, &index_buffer);
    glCreateVertexArrays(1, &layout);
    glVertexArrayVertexBuffer(layout, 0, vertex_buffer, 0, sizeof(paint_vertex));
    glVertexArrayElementBuffer(layout, index_buffer);
    add_attribute(0, 2, GL_FLOAT, offsetof(paint_vertex, position));
    add_attribute(1, 2, GL_FLOAT, offsetof(paint_vertex, uv));
    add_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(paint_vertex, color));
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked || fail_system(error, "the driver refuses the panels' shaders");
}

unsigned paint_make_texture(const void *pixels, int width, int height) {
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, width, height);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (pixels)
        glTextureSubImage2D(texture, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

void paint_free_texture(unsigned texture) {
    glDeleteTextures(1, &texture);
}

void paint_clear(int width, int height) {
    window_height = height;
    glViewport(0, 0, width, height);
    glProgramUniform2f(program, 0, (float)width, (float)height);
    glClearNamedFramebufferfv(0, GL_COLOR, 0, (const float[]){0.118f, 0.125f, 0.141f, 1});
}

void paint_load_triangles(const paint_vertex *vertices, int vertex_count, const uint16_t *indices,
                          int index_count) {
    glNamedBufferData(vertex_buffer, vertex_count * (GLsizeiptr)sizeof *vertices, vertices,
                      GL_STREAM_DRAW);
    glNamedBufferData(index_buffer, index_count * (GLsizeiptr)sizeof *indices, indices,
                      GL_STREAM_DRAW);
}

void paint_triangles(unsigned texture, ui_rect clip, unsigned first_index, unsigned index_count,
                     unsigned first_vertex) {
    if (clip.width <= 0 || clip.height <= 0)
        return;
    glUseProgram(program);
    glBindVertexArray(layout);
    glBindTextureUnit(0, texture);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_SCISSOR_TEST);
    glScissor((int)clip.x, window_height - (int)(clip.y + clip.height), (int)clip.width,
              (int)clip.height);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset so. */
    const void *first = (const void *)(first_index * sizeof(uint16_t));
    glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_SHORT, first,
                             (GLint)first_vertex);
    glDisable(GL_SCISSOR_TEST);
}

unsigned canvas_fit(canvas *self, int width, int height) {
    if (self->width == width && self->height == height)
        return self->framebuffer;
    if (!self->framebuffer)
        glCreateFramebuffers(1, &self->framebuffer);
    paint_free_texture(self->texture);
    *self = (canvas){self->framebuffer, paint_make_texture(NULL, width, height), width, height};
    glNamedFramebufferTexture(self->framebuffer, GL_COLOR_ATTACHMENT0, self->texture, 0);
    return self->framebuffer;
}

void canvas_fill(const canvas *self, const void *pixels) {
    glTextureSubImage2D(self->texture, 0, 0, 0, self->width, self->height, GL_RGBA,
                        GL_UNSIGNED_BYTE, pixels);
}

void canvas_show(const canvas *self, int left, int first) {
    int bottom = window_height - self->height;
    if (self->framebuffer)
        glBlitNamedFramebuffer(self->framebuffer, 0, first, 0, self->width, self->height,
                               left + first, bottom, left + self->width, window_height,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
