/* Writing small glTF files. In their JSON, ' stands for ". */
#pragma once

#include "model/models.h"

#define FLOATS(...) (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__})
#define SHORTS(...) (const uint16_t[]){__VA_ARGS__}, sizeof((const uint16_t[]){__VA_ARGS__})
#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})

/* One node with one primitive of these members. */
#define ONE_PRIMITIVE(members) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" members "}]}]"
#define TRIANGLE_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"

/* Each returns the index of what it added. `members` are further ones, each after a comma. */
int add_view(const void *bytes, size_t size, const char *members);
/* The same for a view that EXT_meshopt_compression, with these members, unpacks from the bytes. */
int add_packed_view(const void *bytes, size_t size, size_t stride, const char *members);
PRINTF_LIKE(1) int add_accessor(const char *members, ...);
/* A view, and an accessor of its floats. */
int add_floats(const char *type, const float *values, size_t size);
/* Positions: (0, 0, 0), (1, 0, 0) and (0, 1, 0). */
int add_triangle(void);

/* Writes what was added since the last call, and these members, to model.gltf and its buffer to
 * model.bin. Returns "model.gltf". */
PRINTF_LIKE(1) const char *write_gltf(const char *members, ...);
