#include "gpu/draw.h"

#include "base/memory.h"
#include "gpu/device.h"

#include <glad/gl.h>

enum { PART_INDICES = 6 * 4096, PARTS_AHEAD = 6 };

static const GLenum primitives[] = {[GPU_TRIANGLES] = GL_TRIANGLES,
                                    [GPU_LINES] = GL_LINES,
                                    [GPU_POINTS] = GL_POINTS,
                                    [GPU_PATCHES] = GL_PATCHES};

static void add_attribute(GLuint layout, GLuint binding, const gpu_attribute *attribute) {
    static const GLenum scalars[] = {
        [GPU_FLOAT] = GL_FLOAT, [GPU_SNORM16] = GL_SHORT, [GPU_UNORM16] = GL_UNSIGNED_SHORT};
    GLuint location = (GLuint)attribute->location, offset = (GLuint)attribute->offset;
    glEnableVertexArrayAttrib(layout, location);
    glVertexArrayAttribBinding(layout, location, binding);
    glVertexArrayAttribFormat(layout, location, attribute->components, scalars[attribute->scalar],
                              attribute->scalar != GPU_FLOAT, offset);
}

gpu_layout gpu_layout_create(const gpu_stream *streams, size_t count, const gpu_buffer *indices) {
    gpu_layout layout;
    glCreateVertexArrays(1, &layout.name);
    if (indices)
        glVertexArrayElementBuffer(layout.name, indices->name);
    for (GLuint binding = 0; binding < count; binding++) {
        const gpu_stream *stream = &streams[binding];
        glVertexArrayVertexBuffer(layout.name, binding, stream->buffer->name, 0,
                                  (GLsizei)stream->stride);
        for (size_t i = 0; i < COUNT_OF(stream->attributes) && stream->attributes[i].components;
             i++)
            add_attribute(layout.name, binding, &stream->attributes[i]);
    }
    return layout;
}

void gpu_layout_destroy(gpu_layout *layout) {
    if (layout->name)
        glDeleteVertexArrays(1, &layout->name);
    layout->name = 0;
}

void gpu_layout_use(gpu_layout layout) {
    glBindVertexArray(layout.name);
}

static void set_switch(GLenum name, bool on) {
    (on ? glEnable : glDisable)(name);
}

void gpu_raster_set(raster_state state) {
    static const GLenum tests[] = {[VENEER_DEPTH_NEARER] = GL_GEQUAL,
                                   [VENEER_DEPTH_FARTHER] = GL_LESS,
                                   [VENEER_DEPTH_EQUAL] = GL_EQUAL,
                                   [VENEER_DEPTH_ALWAYS] = GL_ALWAYS};
    set_switch(GL_CULL_FACE, state.cull == VENEER_CULL_BACK || state.cull == VENEER_CULL_FRONT);
    glCullFace(state.cull == VENEER_CULL_FRONT ? GL_FRONT : GL_BACK);
    glFrontFace(state.clockwise ? GL_CW : GL_CCW);
    set_switch(GL_DEPTH_TEST, state.depth_test != VENEER_DEPTH_ALWAYS || state.depth_write);
    glDepthFunc(tests[state.depth_test]);
    glDepthMask(state.depth_write);
    set_switch(GL_DEPTH_CLAMP, state.depth_clamp);
    bool offset = state.depth_offset != 0 || state.depth_offset_slope != 0;
    set_switch(GL_POLYGON_OFFSET_FILL, offset);
    set_switch(GL_POLYGON_OFFSET_LINE, offset);
    glPolygonOffset(state.depth_offset_slope, state.depth_offset);
    glPolygonMode(GL_FRONT_AND_BACK, state.edges ? GL_LINE : GL_FILL);
    glColorMaski(0, !state.no_color, !state.no_color, !state.no_color, !state.no_color);
    (state.blend > VENEER_BLEND_OPAQUE ? glEnablei : glDisablei)(GL_BLEND, 0);
    if (state.blend == VENEER_BLEND_MULTIPLY)
        glBlendFuncSeparatei(0, GL_DST_COLOR, GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    else if (state.blend == GPU_BLEND_BY_FACTOR)
        glBlendFuncSeparatei(0, GL_ONE, GL_SRC1_COLOR, GL_ONE, GL_SRC1_ALPHA);
    else
        glBlendFunci(0, GL_ONE, state.blend == VENEER_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

void gpu_patch_size_set(int size) {
    glPatchParameteri(GL_PATCH_VERTICES, size);
}

/* GL takes an offset into a buffer as a pointer. */
static const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

static void draw_at_once(gpu_primitive primitive, const gpu_command *command) {
    glDrawElementsInstancedBaseVertexBaseInstance(
        primitives[primitive], (GLsizei)command->index_count, GL_UNSIGNED_INT,
        buffer_offset(command->first_index * sizeof(uint32_t)), (GLsizei)command->instance_count,
        (GLint)command->first_vertex, command->first_instance);
}

/* llvmpipe sorts triangles into tiles on this thread, and its others wait until that is flushed. If
 * this thread runs far ahead of them, the binned triangles take more memory than the mesh. So a
 * large draw is cut into parts, with only a few in flight. */
static void draw_in_parts(gpu_primitive primitive, gpu_command part) {
    GLsync ends[PARTS_AHEAD] = {0};
    for (uint32_t left = part.index_count, i = 0; left;
         left -= part.index_count, i = (i + 1) % PARTS_AHEAD) {
        if (ends[i])
            glClientWaitSync(ends[i], 0, GL_TIMEOUT_IGNORED);
        glDeleteSync(ends[i]);
        part.index_count = left < PART_INDICES ? left : PART_INDICES;
        draw_at_once(primitive, &part);
        part.first_index += part.index_count;
        ends[i] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        glFlush();
    }
    for (size_t i = 0; i < PARTS_AHEAD; i++)
        glDeleteSync(ends[i]);
}

void gpu_draw(gpu_primitive primitive, const gpu_command *command) {
    if (command->index_count > 2 * PART_INDICES && command->instance_count == 1 &&
        gpu_is_software())
        draw_in_parts(primitive, *command);
    else
        draw_at_once(primitive, command);
}

void gpu_draw_many(gpu_primitive primitive, const gpu_buffer *commands, size_t first,
                   size_t count) {
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands->name);
    glMultiDrawElementsIndirect(primitives[primitive], GL_UNSIGNED_INT,
                                buffer_offset(first * sizeof(gpu_command)), (GLsizei)count, 0);
}

void gpu_draw_unindexed(gpu_primitive primitive, int vertex_count, uint32_t instance) {
    glDrawArraysInstancedBaseInstance(primitives[primitive], 0, vertex_count, 1, instance);
}
