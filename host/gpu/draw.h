/* Vertex layouts, fixed-function state and draw calls. */
#pragma once

#include "base/descs.h"
#include "gpu/buffer.h"

typedef enum gpu_scalar { GPU_FLOAT, GPU_SNORM16, GPU_UNORM16 } gpu_scalar;

typedef struct gpu_attribute {
    int location;
    int components; /* zero ends a stream's list */
    gpu_scalar scalar;
    size_t offset;
} gpu_attribute;

typedef struct gpu_stream {
    const gpu_buffer *buffer;
    size_t stride;
    gpu_attribute attributes[9];
} gpu_stream;

/* Zero is none. */
typedef struct gpu_layout {
    unsigned name;
} gpu_layout;

/* Indices are 32-bit. With no streams and no indices, it serves shaders that make their own
 * vertices. */
gpu_layout gpu_layout_create(const gpu_stream *streams, size_t count, const gpu_buffer *indices);
void gpu_layout_destroy(gpu_layout *layout);
void gpu_layout_use(gpu_layout layout);

/* A blend for the host's own programs. It multiplies the target by the program's second output, and
 * adds the first. */
enum { GPU_BLEND_BY_FACTOR = VENEER_BLEND_MULTIPLY + 1 };

/* Colour comes multiplied by its alpha, for every blend. VENEER_BLEND_ADD adds alpha too. */
void gpu_raster_set(raster_state state);

/* As GL reads it from a buffer. */
typedef struct gpu_command {
    uint32_t index_count, instance_count, first_index, first_vertex, first_instance;
} gpu_command;

typedef enum gpu_primitive { GPU_TRIANGLES, GPU_LINES, GPU_POINTS, GPU_PATCHES } gpu_primitive;

/* Sets how many vertices make one of GPU_PATCHES. */
void gpu_patch_size_set(int size);

void gpu_draw(gpu_primitive primitive, const gpu_command *command);
/* One call for `count` commands of a buffer. */
void gpu_draw_many(gpu_primitive primitive, const gpu_buffer *commands, size_t first, size_t count);
/* Vertices in the order that they are stored, or that the shader makes from gl_VertexID. They are
 * drawn as one instance, with this gl_BaseInstance. */
void gpu_draw_unindexed(gpu_primitive primitive, int vertex_count, uint32_t instance);
