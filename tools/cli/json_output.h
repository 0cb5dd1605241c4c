/* What cJSON lacks for writing JSON. */
#pragma once

#include <cjson/cJSON.h>

/* A string in which bytes that are not UTF-8 have become U+FFFD. */
cJSON *json_text(const char *string);
void json_add_text(cJSON *object, const char *key, const char *string);
/* An array of those, from a list that ends with NULL. */
cJSON *json_texts(const char *const *strings);
/* A number in the fewest digits that give the float back: 0.1, not 0.10000000149011612. */
cJSON *json_float(float number);

/* Prints a result of one line, and deletes the value. */
void json_print(cJSON *value);
