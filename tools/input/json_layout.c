#include "input/json_layout.h"

#include <string.h>

enum { LONGEST_ON_ONE_LINE = 72 };

static void add_plain(text *out, const cJSON *value) {
    char *printed = cJSON_PrintUnformatted(value);
    text_add(out, "%s", printed ? printed : "null");
    cJSON_free(printed);
}

static bool fits_one_line(const cJSON *value) {
    text line = {0};
    json_lay_out(&line, value, (json_style){.margin = ""});
    bool fits =
        line.size <= LONGEST_ON_ONE_LINE || (cJSON_IsArray(value) && cJSON_IsNumber(value->child));
    text_free(&line);
    return fits;
}

void json_lay_out(text *out, const cJSON *value, json_style style) {
    if (!value->child) {
        add_plain(out, value);
        return;
    }
    bool is_object = cJSON_IsObject(value), one_line = !style.step || fits_one_line(value);
    text margin = {0};
    text_add(&margin, "%s%s", style.margin, one_line ? "" : style.step);
    json_style inner = {text_string(&margin), one_line ? NULL : style.step, style.newline};
    text_add(out, "%s", is_object ? "{" : "[");
    for (const cJSON *item = value->child; item; item = item->next) {
        if (!one_line)
            text_add(out, "%s%s", style.newline, inner.margin);
        else if (is_object || item != value->child)
            text_add(out, " ");
        if (is_object) {
            text_add_json(out, item->string);
            text_add(out, ": ");
        }
        json_lay_out(out, item, inner);
        text_add(out, "%s", item->next ? "," : "");
    }
    if (!one_line)
        text_add(out, "%s%s", style.newline, style.margin);
    text_add(out, "%s", !is_object ? "]" : one_line ? " }" : "}");
    text_free(&margin);
}
