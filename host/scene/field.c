#include "scene/reader.h"

#include "base/text.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum { MOST_KEYS = 64 }; /* of one object */

static void report(reader *in, const cJSON *at, veneer_error *error) {
    json_locate(in->graph->document, json_place_of(at), error);
    in->stopped = !faults_add(in->errors, error);
}

bool reader_fail(reader *in, const cJSON *at, const char *format, ...) {
    if (in->stopped)
        return false;
    veneer_error error = {.cause = VENEER_BAD_INPUT};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    report(in, at, &error);
    return false;
}

void reader_out_of_memory(reader *in, const cJSON *at) {
    veneer_error error;
    fail_system(&error, "out of memory");
    if (!in->stopped)
        report(in, at, &error);
    in->stopped = true;
}

bool reader_next(reader *in, json_cursor *cursor) {
    if (!in->stopped && json_next(cursor))
        return true;
    if (cursor->out_of_memory)
        reader_out_of_memory(in, json_root(in->graph->document));
    json_cursor_free(cursor);
    return false;
}

static void add_count(text *out, const scene_key *key, const char *things) {
    if (key->most == INT_MAX)
        text_add(out, "a list of %s", things);
    else if (key->fewest == key->most)
        text_add(out, "%d %s", key->most, things);
    else
        text_add(out, "%d or %d %s", key->fewest, key->most, things);
}

static void add_form(text *out, const scene_key *key, unsigned form) {
    if (form == FORM_NUMBERS)
        add_count(out, key, "numbers");
    else if (form == FORM_CHOICES)
        text_add(out, "a list of %d of those", key->most);
    for (size_t i = 0; form == FORM_CHOICE && key->choices[i]; i++)
        text_add(out, "%s\"%s\"", !i ? "" : key->choices[i + 1] ? ", " : " or ", key->choices[i]);
    text_add(out, "%s",
             form == FORM_NUMBER ? (key->forms & FORM_WHOLE ? "a whole number" : "a number")
             : form == FORM_BOOL ? "true or false"
             : form == FORM_NULL ? "null"
             : form == FORM_TEXT ? "a string"
             : form == FORM_HEX  ? "\"#rrggbb\""
             : form == FORM_LIST ? "a list in [ ]"
             : form & (FORM_OBJECT | FORM_MAP) ? "an object in { }"
                                               : "");
}

static void add_found(text *out, const reader *in, const cJSON *value) {
    if (cJSON_IsString(value)) {
        text_add(out, "the string \"%.80s\"", value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        text_add(out, "%.9g", value->valuedouble);
    } else if (cJSON_IsArray(value)) {
        text_add(out, "a list of %zu", json_length(in->graph->document, value));
        if (cJSON_IsNumber(value->child) &&
            json_has_decimal_comma(in->graph->document, json_place_of(value)))
            text_add(out, "; " DECIMAL_COMMA_ADVICE);
    } else {
        text_add(out, "%s",
                 cJSON_IsObject(value) ? "an object"
                 : cJSON_IsNull(value) ? "null"
                 : cJSON_IsTrue(value) ? "true"
                                       : "false");
    }
}

static bool wrong_form(reader *in, const cJSON *value, const scene_key *key) {
    text message = {0};
    unsigned forms = key->forms & ~(unsigned)(FORM_WHOLE | FORM_BLANK);
    for (unsigned form = 1; form <= forms; form <<= 1) {
        if (!(forms & form))
            continue;
        text_add(&message, "%s", !message.size ? "expected " : form * 2 > forms ? " or " : ", ");
        add_form(&message, key, form);
    }
    text_add(&message, ", found ");
    add_found(&message, in, value);
    reader_fail(in, value, "%s", text_string(&message));
    text_free(&message);
    return false;
}

static bool check_number(reader *in, const cJSON *value, const scene_key *key) {
    if (!cJSON_IsNumber(value))
        return wrong_form(in, value, &(scene_key){.forms = FORM_NUMBER});
    double number = value->valuedouble;
    if (fabs(number) > FLT_MAX)
        return reader_fail(in, value, "%g is too large for a 32-bit float", number);
    if (key->forms & FORM_WHOLE && number != floor(number))
        return wrong_form(in, value, key);
    const scene_range *range = &key->range;
    /* Check the value as it will be stored, since rounding to a float may put it on a limit. */
    float kept = (float)number;
    if (range->most == 0 || (range->open ? kept > range->least && kept < range->most
                                         : kept >= range->least && kept <= range->most))
        return true;
    if (range->most == FLT_MAX)
        return reader_fail(in, value, "expected a number %s %g, found %.9g",
                           range->open ? "above" : "of at least", range->least, number);
    return reader_fail(in, value, "expected a number %s %g %s %g, found %.9g",
                       range->open ? "above" : "from", range->least,
                       range->open ? "and below" : "to", range->most, number);
}

static bool check_choice(reader *in, const cJSON *value, const scene_key *key, int *choice) {
    if (!cJSON_IsString(value))
        return wrong_form(in, value, &(scene_key){.forms = FORM_CHOICE, .choices = key->choices});
    for (*choice = 0; key->choices[*choice]; ++*choice)
        if (text_same_letters(key->choices[*choice], value->valuestring))
            return true;
    char hint[512];
    return reader_fail(in, value, "unknown value \"%.80s\"; %s", value->valuestring,
                       text_suggest(hint, value->valuestring, key->choices, (size_t)*choice));
}

static bool check_list(reader *in, const cJSON *value, const scene_key *key, field *made) {
    made->count = json_length(in->graph->document, value);
    if (made->count < (size_t)key->fewest || made->count > (size_t)key->most ||
        (made->count && !value->child))
        return wrong_form(in, value, key);
    int *choice = made->choices;
    for (const cJSON *item = value->child; item; item = item->next)
        if (key->forms & FORM_CHOICES ? !check_choice(in, item, key, choice++)
                                      : !check_number(in, item, key))
            return false;
    return true;
}

static bool check_string(reader *in, const cJSON *value, const scene_key *key, field *made) {
    float color[3];
    if (key->forms & FORM_TEXT)
        return *value->valuestring || key->forms & FORM_BLANK || reader_fail(in, value, "is empty");
    if (key->forms & FORM_HEX && scene_hex_color(value->valuestring, color))
        return true;
    if (!(key->forms & FORM_CHOICE))
        return wrong_form(in, value, key);
    bool known = check_choice(in, value, key, &made->choices[0]);
    made->choices[1] = made->choices[0];
    return known;
}

static bool check(reader *in, const cJSON *value, const scene_key *key, field *made) {
    if (cJSON_IsString(value))
        return check_string(in, value, key, made);
    if (cJSON_IsNumber(value) && key->forms & FORM_NUMBER)
        return check_number(in, value, key);
    if (cJSON_IsArray(value) && key->forms & (FORM_NUMBERS | FORM_CHOICES))
        return check_list(in, value, key, made);
    return (cJSON_IsArray(value) && key->forms & FORM_LIST) ||
           (cJSON_IsObject(value) && key->forms & (FORM_OBJECT | FORM_MAP)) ||
           (cJSON_IsNull(value) && key->forms & FORM_NULL) ||
           (cJSON_IsBool(value) && key->forms & FORM_BOOL) || wrong_form(in, value, key);
}

field field_read(reader *in, const cJSON *value, const scene_key *key) {
    field made = {.json = value, .count = 1};
    return check(in, value, key, &made) ? made : (field){0};
}

/* The index of the member's key, or key_count. */
static size_t find_key(const scene_object *object, const char *name) {
    size_t index = 0;
    while (index < object->key_count && !text_same_letters(object->keys[index].name, name))
        index++;
    return index;
}

static bool unknown_key(reader *in, const cJSON *member, const scene_object *object) {
    const char *names[MOST_KEYS];
    size_t count = 0;
    for (; scene_object_key(object, count); count++)
        names[count] = scene_object_key(object, count)->name;
    char hint[512];
    return reader_fail(in, member, "unknown key; %s",
                       text_suggest(hint, member->string, names, count));
}

static bool repeated_key(reader *in, const cJSON *member, const scene_key *key) {
    return reader_fail(in, member, "repeated key; \"%s\" is already given", key->name);
}

void field_store_setting(reader *in, const field *given, const scene_setting *setting) {
    scene_graph *graph = in->graph;
    setting_value value = {.file = field_text(given)};
    if (!given->json)
        return;
    if (setting->type == SETTING_PANORAMA) {
        graph->environment_place = json_place_of(given->json);
        if (!text_same_letters(value.file, SCENE_STUDIO))
            value.file = scene_path(graph, &graph->memory, value.file);
    } else if (setting->type == SETTING_SWITCH) {
        value.numbers[0] = cJSON_IsTrue(given->json) ? 1 : 0;
    } else if (setting->type == SETTING_CHOICE) {
        value.numbers[0] = (float)given->choices[0];
    } else {
        field_color(given, value.numbers);
    }
    setting_put(&graph->settings, setting, value);
}

static bool read_setting(reader *in, const cJSON *member, const scene_setting *setting) {
    if (in->stated & setting_bit(setting))
        return repeated_key(in, member, &setting->key);
    in->stated |= setting_bit(setting);
    field given = field_read(in, member, &setting->key);
    field_store_setting(in, &given, setting);
    return given.json != NULL;
}

bool fields_read(reader *in, const cJSON *value, const scene_object *object, field *fields) {
    memset(fields, 0, object->key_count * sizeof *fields);
    if (!cJSON_IsObject(value))
        return wrong_form(in, value, &(scene_key){.forms = FORM_OBJECT});
    bool sound = true, keys_known = true;
    bool seen[MOST_KEYS] = {false};
    for (const cJSON *member = value->child; member && !in->stopped; member = member->next) {
        size_t index = find_key(object, member->string);
        const scene_setting *setting =
            index == object->key_count ? setting_named(object, member->string) : NULL;
        if (setting) {
            sound &= read_setting(in, member, setting);
        } else if (index == object->key_count) {
            keys_known = unknown_key(in, member, object);
        } else if (seen[index]) {
            sound = repeated_key(in, member, &object->keys[index]);
        } else {
            seen[index] = true;
            fields[index] = field_read(in, member, &object->keys[index]);
            sound &= fields[index].json != NULL;
        }
    }
    /* An unknown key is likely the missing one, mistyped. */
    for (size_t i = 0; keys_known && i < object->key_count; i++)
        if (object->keys[i].required && !seen[i])
            sound =
                reader_fail(in, value, "this %s needs \"%s\"", object->name, object->keys[i].name);
    return sound && keys_known && !in->stopped;
}

void field_floats(const field *given, float *numbers, size_t count) {
    if (!given->json)
        return;
    const cJSON *item = cJSON_IsArray(given->json) ? given->json->child : given->json;
    for (size_t i = 0; i < count && item; i++) {
        numbers[i] = (float)item->valuedouble;
        item = item == given->json ? item : item->next;
    }
}

void field_color(const field *given, float linear[3]) {
    if (field_text(given))
        scene_hex_color(field_text(given), linear);
    else
        field_floats(given, linear, 3);
}

double field_number(const field *given, double absent) {
    return given->json ? given->json->valuedouble : absent;
}

const char *field_text(const field *given) {
    return cJSON_GetStringValue(given->json);
}
