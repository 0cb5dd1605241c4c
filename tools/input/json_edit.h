/* Reading and changing a scene's JSON tree, whose keys may be in any letter case. */
#pragma once

#include <cjson/cJSON.h>

/* The member with exactly this key, else one whose key differs only in letter case, else NULL. */
cJSON *json_get(const cJSON *object, const char *key);
/* Sets a member, taking ownership of the value, and returns the value. NULL removes the member. */
cJSON *json_put(cJSON *object, const char *key, cJSON *value);
/* Returns a member as an object, creating it if needed. If the member was a string and `text_key`
 * is not NULL, the string moves under that key: "a.png" becomes {"file": "a.png"}. */
cJSON *json_open(cJSON *object, const char *key, const char *text_key);
/* A list of numbers, or a plain number if there is only one. */
cJSON *json_floats(const float *numbers, size_t count);
/* Three numbers, or one for a grey. */
cJSON *json_color(const float linear[3]);
/* A file's path, relative to the folder of the scene at `scene_path`. */
cJSON *json_path(const char *scene_path, const char *file);
