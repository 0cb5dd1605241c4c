#include "pane.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stddef.h>

static const char *const sources[] = {
    "#version 450 core\n"
    "layout(location = 0) uniform mat4 view_from_world;\n"
    "layout(location = 1) uniform mat4 clip_from_view;\n"
    "out vec2 place;\n"
    "void main() {\n"
    "    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 5.0 - 2.5;\n"
    "    gl_Position = clip_from_view * view_from_world * vec4(place.x, -0.3, place.y, 1.0);\n"
    "}\n",
    "#version 450 core\n"
    "in vec2 place;\n"
    "out vec4 color;\n"
    "void main() { color = vec4(0.2, 0.5 + 0.2 * mod(floor(place.x) + floor(place.y), 2.0), 0.5, "
    "1.0); }\n"};

static GLuint make_program(void) {
    GLuint program = glCreateProgram(), no_vertices;
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    /* Set once: Veneer puts back all the state that it changes. */
    glUseProgram(program);
    glCreateVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.15f, 0.15f, 0.2f, 1);
    return program;
}

void pane_draw(int width, int height, const float view_from_world[16],
               const float clip_from_view[16]) {
    static GLuint program;
    if (!program)
        program = make_program();
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(0, 1, GL_FALSE, view_from_world);
    glUniformMatrix4fv(1, 1, GL_FALSE, clip_from_view);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}
