/* The still field in one draw call of bare GL, with no scene graph and no culling. WORD says how:
 * "instanced" from attributes, "fetched" from a storage buffer by instance number, or "merged" as
 * one mesh that holds every box already in world space. */
#include "contender.h"

#include "base/memory.h"
#include "base/text.h"

#include <glad/gl.h>
#include <math.h>
#include <string.h>
#include <veneer/headless.h>

typedef enum way { INSTANCED, FETCHED, MERGED } way;

static const char vertex_source[] =
    "#version 450 core\n"
    "layout(location = 0) uniform mat4 clip_from_world;\n"
    "layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec3 color; layout(location = 3) in mat3x4 rows;\n"
    "struct Instance { mat3x4 rows; vec3 color; };\n"
    "layout(std430, binding = 0) readonly buffer Instances { Instance instances[]; };\n"
    "out vec3 world_normal; flat out vec3 albedo;\n"
    "const bool fetched = %d != 0, merged = %d != 0;\n"
    "void main() {\n"
    "    Instance box = fetched ? instances[gl_InstanceID] : Instance(rows, color);\n"
    "    vec3 world = merged ? position : vec4(position, 1) * box.rows;\n"
    "    gl_Position = clip_from_world * vec4(world, 1);\n"
    "    world_normal = merged ? normal : normal * mat3(box.rows);\n"
    "    albedo = box.color;\n"
    "}\n";
static const char fragment_source[] =
    "#version 450 core\n"
    "layout(location = 1) uniform vec4 light;\n"
    "in vec3 world_normal; flat in vec3 albedo; out vec4 result;\n"
    "void main() {\n"
    "    result = vec4(albedo * (light.w + max(dot(normalize(world_normal), light.xyz), 0)), 1);\n"
    "}\n";

typedef struct vertex {
    float position[3], normal[3], color[3];
} vertex;

typedef struct instance {
    affine world_from_local;
    float color[4];
} instance;

static GLsizei index_count, instance_count;

static void make_program(way drawn) {
    char vertex_text[sizeof vertex_source];
    text_format(vertex_text, sizeof vertex_text, vertex_source, drawn == FETCHED, drawn == MERGED);
    const char *sources[] = {vertex_text, fragment_source};
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniform4f(1, field_toward_light[0], field_toward_light[1], field_toward_light[2],
                field_ambient);
}

static void make_target(void) {
    GLuint framebuffer, buffers[2];
    glCreateFramebuffers(1, &framebuffer);
    glCreateRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glNamedRenderbufferStorage(buffers[i], i ? GL_DEPTH_COMPONENT24 : GL_SRGB8_ALPHA8,
                                   FIELD_WIDTH, FIELD_HEIGHT);
        glNamedFramebufferRenderbuffer(framebuffer, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                       GL_RENDERBUFFER, buffers[i]);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, FIELD_WIDTH, FIELD_HEIGHT);
    glClearColor(0, 0, 0, 1);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

/* Frees `bytes`. */
static GLuint make_buffer(void *bytes, size_t size) {
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)size, bytes, 0);
    free(bytes);
    return buffer;
}

static void add_attribute(GLuint location, GLuint binding, GLint components, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribFormat(location, components, GL_FLOAT, GL_FALSE, (GLuint)offset);
    glVertexAttribBinding(location, binding);
}

static void make_mesh(const field *wall, bool merged) {
    mesh cube = field_mesh(0);
    size_t copies = merged ? (size_t)wall->objects : 1;
    vertex *vertices = memory_take(copies * cube.vertex_count, sizeof *vertices);
    uint32_t *indices = memory_take(copies * cube.index_count, sizeof *indices);
    for (uint32_t copy = 0; copy < copies; copy++) {
        affine transform = merged ? field_transform(wall, (int)copy, 0) : AFFINE_IDENTITY;
        for (uint32_t v = 0; v < cube.vertex_count; v++) {
            vertex *made = &vertices[copy * cube.vertex_count + v];
            affine_apply(&transform, cube.positions[v], 1, made->position);
            affine_apply(&transform, cube.normals[v], 0, made->normal);
            field_color(field_material(wall, (int)copy), made->color);
        }
        for (uint32_t i = 0; i < cube.index_count; i++)
            indices[copy * cube.index_count + i] = copy * cube.vertex_count + cube.indices[i];
    }
    index_count = (GLsizei)(copies * cube.index_count);
    glBindVertexBuffer(0, make_buffer(vertices, copies * cube.vertex_count * sizeof *vertices), 0,
                       sizeof(vertex));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER,
                 make_buffer(indices, (size_t)index_count * sizeof *indices));
    for (GLuint i = 0; i < (merged ? 3 : 2); i++)
        add_attribute(i, 0, 3, i * sizeof(float[3]));
    mesh_free(&cube);
}

static void make_instances(const field *wall, way drawn) {
    instance *instances = memory_take((size_t)wall->objects, sizeof *instances);
    for (int i = 0; i < wall->objects; i++) {
        instances[i].world_from_local = field_transform(wall, i, 0);
        field_color(field_material(wall, i), instances[i].color);
    }
    GLuint buffer = make_buffer(instances, (size_t)wall->objects * sizeof *instances);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    if (drawn == FETCHED)
        return;
    glBindVertexBuffer(1, buffer, 0, sizeof(instance));
    glVertexBindingDivisor(1, 1);
    add_attribute(2, 1, 3, offsetof(instance, color));
    for (GLuint row = 0; row < 3; row++)
        add_attribute(3 + row, 1, 4, row * sizeof(float[4]));
}

const char *contender_start(const field *wall, const char *word) {
    veneer_error error;
    veneer_headless *headless = veneer_headless_create(NULL, &error);
    must(headless && veneer_headless_make_current(headless, &error), &error);
    gladLoadGL(veneer_headless_gl_function);
    bool merged = strcmp(word, "merged") == 0;
    way drawn = merged ? MERGED : strcmp(word, "fetched") == 0 ? FETCHED : INSTANCED;
    GLuint layout;
    glCreateVertexArrays(1, &layout);
    glBindVertexArray(layout);
    make_program(drawn);
    make_target();
    make_mesh(wall, merged);
    if (!merged)
        make_instances(wall, drawn);
    instance_count = merged ? 1 : wall->objects;
    return (const char *)glGetString(GL_RENDERER);
}

void contender_draw(const float eye[3], const affine *moved) {
    (void)moved;
    float y = 1 / tanf(FIELD_FOV_DEGREES * (float)M_PI / 360), x = y * FIELD_HEIGHT / FIELD_WIDTH;
    float near = eye[2] / 2, far = eye[2] * 2, z = (near + far) / (near - far);
    const float clip_from_world[4][4] = {
        {x, 0, 0, 0},
        {0, y, 0, 0},
        {0, 0, z, -1},
        {-x * eye[0], -y * eye[1], 2 * near * far / (near - far) - z * eye[2], eye[2]}};
    glUniformMatrix4fv(0, 1, GL_FALSE, (const float *)clip_from_world);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElementsInstanced(GL_TRIANGLES, index_count, GL_UNSIGNED_INT, NULL, instance_count);
    glFinish();
}

bool contender_read(uint8_t *pixels) {
    glDisable(GL_FRAMEBUFFER_SRGB);
    glReadPixels(0, 0, FIELD_WIDTH, FIELD_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return true;
}
