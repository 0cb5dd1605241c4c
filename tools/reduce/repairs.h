/* A count of what was wrong with a mesh. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct repairs {
    uint32_t flipped_faces, duplicate_faces, filled_holes, dropped_specks;
    bool two_sided; /* many faces were given twice, back to back */
} repairs;
