/* Small inputs that the pipeline tests share, written to the current folder. */
#pragma once

#include "support/support.h"

#include "base/memory.h"

/* Two shapes in two colours, off centre, so that a turn or a flip shows. */
void write_room(const char *path);
/* A tangent-space map of egg-crate bumps, `waves` across. */
void write_bumps(const char *path, int side, int waves);
void save_picture(const char *path, const image *picture);

/* The command must end with this status. Returns its messages. */
#define refusal(wanted, ...) check_refusal(run(__VA_ARGS__), wanted, __FILE__, __LINE__)
const char *check_refusal(outcome result, int wanted, const char *file, int line);

/* An environment in which EGL finds no driver, to put before a command. */
#define WITHOUT_GL "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null "
