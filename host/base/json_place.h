/* What the parts of the JSON reader and its users all name. */
#pragma once

#include <stdint.h>

typedef struct json_document json_document;

/* Names one value of a document for messages, also after its tree is dropped. */
typedef uint32_t json_place;
