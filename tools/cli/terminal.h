/* All that the commands print. Control characters in names are shown, never obeyed. Every function
 * is safe on any thread. */
#pragma once

#include "base/error.h"

/* A result, on stdout. No newline is added. */
PRINTF_LIKE(1) void print_result(const char *format, ...);
/* A line on stderr. */
PRINTF_LIKE(1) void print_message(const char *format, ...);
/* Prints the error's message and returns the exit status that it calls for. */
int print_error(const veneer_error *error);
/* Whether every result so far was written. Only for when no other thread prints. */
bool print_arrived(veneer_error *error);

/* A bar on stderr, shown only if that is a terminal and the work has lasted a second. Bars nest:
 * only the outermost shows, and only it takes updates made with its handle. */
int progress_begin(const char *label);
void progress_update(int bar, size_t done, size_t count);
void progress_end(int bar);

/* The viewer sets this environment variable for the commands that it runs. They then print each
 * state of the bar as a line on stderr: PROGRESS_MARK, the fraction that is done, a space and the
 * label. No message can begin with that character. */
#define PROGRESS_VARIABLE "VENEER_PROGRESS_LINES"
enum { PROGRESS_MARK = '\r' };
