/* The URIs of glTF and Collada. Nothing here touches a network. */
#pragma once

#include "base/memory.h"

bool uri_is_data(const char *uri);
/* The bytes of a data URI. */
uint8_t *uri_decode_data(arena *pool, const char *uri, size_t *size, veneer_error *error);
/* Whether it names something on another computer. */
bool uri_is_remote(const char *uri);
/* The path that a relative or `file:` URI stands for. */
char *uri_to_path(arena *pool, const char *uri);
