#include "gpu/program.h"

#include "base/memory.h"
#include "gpu/device.h"

#include <veneer/plugin.h>

#include <glad/gl.h>
#include <math.h>
#include <string.h>

typedef enum scalar { FLOATS, MATRICES, INTS, UINTS } scalar;

static const struct {
    const char *name;
    GLenum type;
    uint32_t components;
    scalar made_of;
    uint32_t sampler;
} types[] = {
    {"an unsupported type", 0, 0, .made_of = FLOATS},
    {"float", GL_FLOAT, 1, .made_of = FLOATS},
    {"vec2", GL_FLOAT_VEC2, 2, .made_of = FLOATS},
    {"vec3", GL_FLOAT_VEC3, 3, .made_of = FLOATS},
    {"vec4", GL_FLOAT_VEC4, 4, .made_of = FLOATS},
    {"int", GL_INT, 1, .made_of = INTS},
    {"ivec2", GL_INT_VEC2, 2, .made_of = INTS},
    {"ivec3", GL_INT_VEC3, 3, .made_of = INTS},
    {"ivec4", GL_INT_VEC4, 4, .made_of = INTS},
    {"uint", GL_UNSIGNED_INT, 1, .made_of = UINTS},
    {"uvec2", GL_UNSIGNED_INT_VEC2, 2, .made_of = UINTS},
    {"uvec3", GL_UNSIGNED_INT_VEC3, 3, .made_of = UINTS},
    {"uvec4", GL_UNSIGNED_INT_VEC4, 4, .made_of = UINTS},
    {"bool", GL_BOOL, 1, .made_of = FLOATS},
    {"bvec2", GL_BOOL_VEC2, 2, .made_of = FLOATS},
    {"bvec3", GL_BOOL_VEC3, 3, .made_of = FLOATS},
    {"bvec4", GL_BOOL_VEC4, 4, .made_of = FLOATS},
    {"mat2", GL_FLOAT_MAT2, 4, .made_of = MATRICES},
    {"mat3", GL_FLOAT_MAT3, 9, .made_of = MATRICES},
    {"mat4", GL_FLOAT_MAT4, 16, .made_of = MATRICES},
    {"sampler2D", GL_SAMPLER_2D, 1, INTS, VENEER_SAMPLER_2D},
    {"sampler3D", GL_SAMPLER_3D, 1, INTS, VENEER_SAMPLER_3D},
    {"samplerCube", GL_SAMPLER_CUBE, 1, INTS, VENEER_SAMPLER_CUBE},
    {"sampler2DArray", GL_SAMPLER_2D_ARRAY, 1, INTS, VENEER_SAMPLER_ARRAY},
};

enum { LOG_BYTES = 16384 };

static bool attach(GLuint program, gpu_stage stage, const char *source, text *log) {
    static const GLenum kinds[] = {GL_VERTEX_SHADER,          GL_GEOMETRY_SHADER,
                                   GL_FRAGMENT_SHADER,        GL_TESS_CONTROL_SHADER,
                                   GL_TESS_EVALUATION_SHADER, GL_COMPUTE_SHADER};
    GLuint shader = glCreateShader(kinds[stage]);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char words[LOG_BYTES] = "";
        glGetShaderInfoLog(shader, sizeof words, NULL, words);
        text_add(log, "%s", words);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link(GLuint program, text *log) {
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char words[LOG_BYTES] = "";
        glGetProgramInfoLog(program, sizeof words, NULL, words);
        text_add(log, "%s", words);
    }
    return linked;
}

/* For a type that `types` lacks: whether it holds numbers, and so is not a sampler or an image. */
static bool is_numeric(GLenum type) {
    return type == GL_DOUBLE || (type >= GL_DOUBLE_VEC2 && type <= GL_DOUBLE_VEC4) ||
           (type >= GL_DOUBLE_MAT2 && type <= GL_DOUBLE_MAT4x3) ||
           (type >= GL_FLOAT_MAT2x3 && type <= GL_FLOAT_MAT4x3);
}

static void list_uniforms(gpu_program *program) {
    GLint count = 0;
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    program->uniforms = memory_take((size_t)count, sizeof *program->uniforms);
    for (GLint i = 0; i < count; i++) {
        char name[256] = "";
        GLint length = 0;
        GLenum type = 0;
        glGetActiveUniform(program->name, (GLuint)i, sizeof name, NULL, &length, &type, name);
        GLint location = glGetUniformLocation(program->name, name);
        if (location < 0)
            continue;
        bool is_array = text_has_suffix(name, "[0]");
        name[strlen(name) - (is_array ? 3 : 0)] = '\0';
        int known = (int)COUNT_OF(types) - 1;
        while (known && types[known].type != type)
            known--;
        /* The second half is room to convert to integers. NaN differs from any first value. */
        size_t total = (size_t)length * types[known].components;
        float *held = memory_take(2 * total + 1, sizeof *held);
        held[0] = NAN;
        program->uniforms[program->uniform_count++] = (gpu_uniform){
            .name = memory_string(name),
            .type_name = types[known].name,
            .components = types[known].components,
            .length = (uint32_t)length,
            .sampler = types[known].sampler,
            .is_array = is_array,
            .is_opaque = known ? types[known].sampler != 0 : !is_numeric(type),
            .location = location,
            .type_index = known,
            .held = held,
        };
    }
}

gpu_program *gpu_program_create(const char *const sources[GPU_STAGE_COUNT], gpu_stage *failed,
                                text *log) {
    gpu_flush(); /* so that queued work is drawn while this compiles */
    gpu_program *program = memory_take(1, sizeof *program);
    program->name = glCreateProgram();
    for (*failed = 0; *failed < GPU_STAGE_COUNT; ++*failed)
        if (sources[*failed] && !attach(program->name, *failed, sources[*failed], log))
            break;
    if (*failed < GPU_STAGE_COUNT || !link(program->name, log)) {
        gpu_program_destroy(program);
        return NULL;
    }
    list_uniforms(program);
    return program;
}

void gpu_program_destroy(gpu_program *program) {
    if (!program)
        return;
    for (size_t i = 0; i < program->uniform_count; i++) {
        free(program->uniforms[i].name);
        free(program->uniforms[i].held);
    }
    free(program->uniforms);
    glDeleteProgram(program->name);
    free(program);
}

void gpu_program_use(const gpu_program *program) {
    glUseProgram(program->name);
}

gpu_uniform *gpu_program_uniform(const gpu_program *program, const char *name) {
    for (size_t i = 0; i < program->uniform_count; i++)
        if (strcmp(program->uniforms[i].name, name) == 0)
            return &program->uniforms[i];
    return NULL;
}

static bool find_resource(const gpu_program *program, GLenum kind, const char *unlike_prefix,
                          char name[256]) {
    GLint count = 0;
    glGetProgramInterfaceiv(program->name, kind, GL_ACTIVE_RESOURCES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        glGetProgramResourceName(program->name, kind, i, 256, NULL, name);
        if (strncmp(name, unlike_prefix, strlen(unlike_prefix)) != 0 &&
            strncmp(name, "gl_", strlen("gl_")) != 0)
            return true;
    }
    return false;
}

bool gpu_program_find_block(const gpu_program *program, const char *unlike_prefix, char name[256]) {
    return find_resource(program, GL_UNIFORM_BLOCK, unlike_prefix, name) ||
           find_resource(program, GL_SHADER_STORAGE_BLOCK, unlike_prefix, name);
}

bool gpu_program_find_input(const gpu_program *program, const char *unlike_prefix, char name[256]) {
    return find_resource(program, GL_PROGRAM_INPUT, unlike_prefix, name);
}

void gpu_uniform_set_unit(gpu_uniform *uniform, int unit) {
    if (uniform->held[0] != (float)unit)
        glUniform1i(uniform->location, unit);
    uniform->held[0] = (float)unit;
}

static void send(const gpu_uniform *uniform) {
    const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                          glUniform4uiv};
    scalar made_of = types[uniform->type_index].made_of;
    uint32_t components = uniform->components, total = components * uniform->length;
    GLsizei length = (GLsizei)uniform->length;
    if (made_of == FLOATS) {
        floats[components - 1](uniform->location, length, uniform->held);
    } else if (made_of == MATRICES) {
        (components == 4 ? glUniformMatrix2fv
         : components == 9
             ? glUniformMatrix3fv
             : glUniformMatrix4fv)(uniform->location, length, GL_FALSE, uniform->held);
    } else {
        void *whole = uniform->held + total;
        for (uint32_t i = 0; i < total; i++) {
            GLuint bits = (GLuint)llrintf(uniform->held[i]);
            memcpy((char *)whole + i * sizeof bits, &bits, sizeof bits);
        }
        if (made_of == INTS)
            ints[components - 1](uniform->location, length, whole);
        else
            uints[components - 1](uniform->location, length, whole);
    }
}

void gpu_uniform_set(gpu_uniform *uniform, const float *values, size_t count) {
    if (!uniform)
        return;
    bool changed = false;
    for (size_t i = 0; i < (size_t)uniform->components * uniform->length; i++) {
        float value = i < count ? values[i] : 0;
        changed |= uniform->held[i] != value;
        uniform->held[i] = value;
    }
    if (changed)
        send(uniform);
}
