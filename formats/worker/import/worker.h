/* The import worker's output and limits. model/wire.h describes what it writes. Valid as C and C++.
 */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

void send_bytes(const void *bytes, size_t size);
void send_block(const void *bytes, size_t size);
__attribute__((noreturn)) void refuse(const char *reason);
/* Keeps the process to that much memory. */
void limit_memory(size_t mebibytes);
__attribute__((noreturn)) void refuse_for_memory(void);

/* ---- draco.cpp ---- */

void send_draco(const char *bytes, size_t total);

#ifdef __cplusplus
}
#endif
