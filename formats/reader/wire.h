/* What a reader and its worker program say to each other, in the machine's own byte order.
 *
 * `veneer-NAME MEBIBYTES` reads its input from standard input, uses at most that much memory, and
 * writes its reply to standard output. If it refuses the input, it writes the reason to standard
 * error and exits with WIRE_REFUSED. A "block" is a uint32_t count of bytes and then those bytes.
 * This header is valid as C and as C++. */
#pragma once

#include <stdint.h>

enum { WIRE_REFUSED = 2 };

/* ---- veneer-draco: the input is a block for each compressed mesh, and so is the reply. ---- */

/* Followed by its uint32_t indices, then its attributes. An empty block is a damaged mesh. */
typedef struct wire_draco_mesh {
    uint32_t point_count, index_count, attribute_count;
} wire_draco_mesh;

/* Followed by `width` floats for each point. Integers are not normalised. */
typedef struct wire_draco_attribute {
    uint32_t id, width;
} wire_draco_attribute;
