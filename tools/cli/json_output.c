#include "cli/json_output.h"

#include "base/text.h"
#include "cli/terminal.h"

#include <stdlib.h>

cJSON *json_text(const char *string) {
    text valid = {0};
    for (size_t length; *string; string += length ? length : 1) {
        length = text_utf8_length(string);
        text_add_bytes(&valid, length ? string : "\xef\xbf\xbd", length ? length : 3);
    }
    cJSON *made = cJSON_CreateString(text_string(&valid));
    text_free(&valid);
    return made;
}

void json_add_text(cJSON *object, const char *key, const char *string) {
    cJSON_AddItemToObject(object, key, json_text(string));
}

cJSON *json_texts(const char *const *strings) {
    cJSON *array = cJSON_CreateArray();
    for (; *strings; strings++)
        cJSON_AddItemToArray(array, json_text(*strings));
    return array;
}

cJSON *json_float(float number) {
    char digits[32] = "";
    for (int count = 6; count <= 9 && (!*digits || strtof(digits, NULL) != number); count++)
        text_format(digits, sizeof digits, "%.*g", count, number);
    return cJSON_CreateNumber(strtod(digits, NULL));
}

void json_print(cJSON *value) {
    char *line = cJSON_PrintUnformatted(value);
    print_result("%s\n", line ? line : "null");
    cJSON_free(line);
    cJSON_Delete(value);
}
