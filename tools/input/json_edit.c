#include "input/json_edit.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/json_output.h"

#include <string.h>

cJSON *json_get(const cJSON *object, const char *key) {
    cJSON *exact = cJSON_GetObjectItemCaseSensitive(object, key);
    return exact ? exact : cJSON_GetObjectItem(object, key);
}

cJSON *json_put(cJSON *object, const char *key, cJSON *value) {
    cJSON *old = json_get(object, key);
    if (old && value)
        cJSON_ReplaceItemInObjectCaseSensitive(object, old->string, value);
    else if (old)
        cJSON_Delete(cJSON_DetachItemViaPointer(object, old));
    else if (value)
        cJSON_AddItemToObject(object, key, value);
    return value;
}

cJSON *json_open(cJSON *object, const char *key, const char *text_key) {
    cJSON *old = json_get(object, key);
    if (cJSON_IsObject(old))
        return old;
    cJSON *opened = cJSON_CreateObject();
    if (text_key && cJSON_IsString(old))
        cJSON_AddStringToObject(opened, text_key, old->valuestring);
    return json_put(object, key, opened);
}

cJSON *json_floats(const float *numbers, size_t count) {
    if (count == 1)
        return json_float(*numbers);
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(list, json_float(numbers[i]));
    return list;
}

cJSON *json_color(const float linear[3]) {
    return json_floats(linear, linear[0] == linear[1] && linear[1] == linear[2] ? 1 : 3);
}

/* Ending with a slash. Links are followed, since ".." leaves the folder that they lead to. */
static const char *real_folder(arena *pool, const char *file) {
    char *whole = realpath(path_beside(pool, file, "."), NULL);
    const char *folder = whole ? arena_format(pool, "%s%s", whole, whole[1] ? "/" : "") : NULL;
    free(whole);
    return folder;
}

cJSON *json_path(const char *scene_path, const char *file) {
    arena pool = {0};
    const char *from = real_folder(&pool, scene_path), *to = real_folder(&pool, file);
    text path = {0};
    size_t shared = 0;
    for (size_t i = 0; from && to && from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    for (const char *at = shared ? from + shared : ""; *at; at++)
        text_add(&path, "%s", *at == '/' ? "../" : "");
    text_add(&path, "%s%s", shared ? to + shared : "", shared ? path_name(file) : file);
    cJSON *made = json_text(text_string(&path));
    text_free(&path);
    arena_free(&pool);
    return made;
}
