/* The main function, output and limits that the worker programs of model readers share. A worker
 * runs a library that may crash, hang or use too much memory on a damaged file. reader/wire.h
 * describes how a worker is called. This header is valid as C and as C++. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A worker's main function calls this. `reply` gets the input, which it may change, and either
 * sends its reply or refuses. */
int worker_main(int count, char **arguments, void (*reply)(char *bytes, size_t size));

void send_bytes(const void *bytes, size_t size);
void send_block(const void *bytes, size_t size);
/* These two report the reason to the parent and exit. */
__attribute__((noreturn)) void refuse(const char *reason);
__attribute__((noreturn)) void refuse_for_memory(void);

#ifdef __cplusplus
}
#endif
