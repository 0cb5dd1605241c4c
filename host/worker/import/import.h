/* The parts of the import worker. model/wire.h describes what they write. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct aiScene;
struct aiMaterial;

typedef struct import {
    const char *format;
    const char *bytes;
    size_t size;
    const struct aiScene *scene;
} import;

void send_bytes(const void *bytes, size_t size);
void send_block(const void *bytes, size_t size);
__attribute__((noreturn)) void refuse(const char *reason);

bool import_is(const import *job, const char *format);
void send_scene(import *job);
void send_material(const import *job, const struct aiMaterial *material);
void send_draco(const import *job);

#ifdef __cplusplus
}
#endif
