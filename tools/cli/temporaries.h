/* The drafts and the empty folders that must not outlast the program, however it ends. Every
 * function is safe on any thread. */
#pragma once

#include <stdbool.h>

/* Lists a file. Call it before creating the file. Returns false, with errno, when out of memory. */
bool temporaries_add(const char *path);
/* As mkdir. The folder will be removed again if it is still empty. */
bool temporaries_make_folder(const char *path);
/* Removes those that still exist, newest first. */
void temporaries_remove(void);
/* The same, for a process that is about to end: no thread can write a file afterwards. Does not use
 * the heap, which a plugin may have damaged. */
void temporaries_abandon(void);
