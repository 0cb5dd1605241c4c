#include "scene/reader.h"

#include "base/limits.h"
#include "base/text.h"

#include <string.h>

/* In material_by_folded_name: several entries differ only in letter case. */
#define AMBIGUOUS SIZE_MAX

/* Adds the name in lower case, with its NUL. */
static void add_folded(text *out, const char *name) {
    size_t start = out->size;
    text_add_bytes(out, name, strlen(name) + 1);
    for (char *letter = out->bytes + start; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
}

bool key_is_new(reader *in, table *seen, const cJSON *member) {
    size_t count = seen->count;
    table_put(seen, member->string, strlen(member->string), VENEER_NONE);
    return seen->count > count ||
           reader_fail(in, member, "repeated key; \"%.80s\" is already given", member->string);
}

static bool read_single(reader *in, const cJSON *member, scene_value *value) {
    field given = field_read(in, member, scene_material_object.keys[MATERIAL_PARAMS].item);
    if (!given.json)
        return false;
    arena *pool = &in->graph->memory;
    *value = (scene_value){.name = arena_string(pool, member->string),
                           .place = json_place_of(member),
                           .count = given.count};
    if (cJSON_IsObject(member)) {
        value->kind = VALUE_TEXTURE;
        return texture_read(in, member, &value->texture);
    }
    if (cJSON_IsString(member)) {
        value->kind = VALUE_TEXT;
        value->text = arena_string(pool, member->valuestring);
    } else if (cJSON_IsNull(member)) {
        value->kind = VALUE_NULL;
    } else if (cJSON_IsBool(member)) {
        value->kind = VALUE_BOOL;
        value->numbers[0] = cJSON_IsTrue(member) ? 1 : 0;
    } else {
        field_floats(&given, value->numbers, given.count < 4 ? given.count : 4);
    }
    return true;
}

bool value_read(reader *in, const cJSON *member, scene_value *value) {
    size_t count = cJSON_IsArray(member) ? json_length(in->graph->document, member) : 0;
    size_t numbers = 0;
    for (const cJSON *item = member->child; cJSON_IsNumber(item); item = item->next)
        numbers++;
    if (!count || (count == numbers && count <= COUNT_OF(value->numbers)))
        return read_single(in, member, value);
    if (count > COUNT_OF(value->numbers) * LIMIT_ARRAY_ITEMS)
        return reader_fail(in, member, "over the limit of %d items", LIMIT_ARRAY_ITEMS);
    scene_value *items = arena_take(&in->graph->memory, count, sizeof *items);
    *value = (scene_value){.name = arena_string(&in->graph->memory, member->string),
                           .place = json_place_of(member),
                           .items = items};
    bool sound = true;
    for (json_cursor each = json_items(in->graph->document, member); reader_next(in, &each);) {
        scene_value *item = &items[value->count];
        sound &= read_single(in, each.item, item);
        if (item->kind != VALUE_NUMBERS || cJSON_IsArray(each.item))
            value->kind = VALUE_LIST;
        if (value->count < COUNT_OF(value->numbers))
            value->numbers[value->count] = item->numbers[0];
        value->count++;
    }
    return sound;
}

static bool name_is_new(reader *in, const cJSON *params, const cJSON *member) {
    for (const cJSON *earlier = params->child; earlier != member; earlier = earlier->next)
        if (text_same_letters(earlier->string, member->string))
            return reader_fail(in, member, "repeated key; \"%.80s\" is already given",
                               earlier->string);
    return true;
}

static void read_params(reader *in, const cJSON *params, scene_material *material) {
    size_t count = (size_t)cJSON_GetArraySize(params);
    if (count > LIMIT_PARAMS) {
        reader_fail(in, params, "over the limit of %d parameters", LIMIT_PARAMS);
        return;
    }
    scene_value *values = arena_try(&in->graph->memory, count, sizeof *values);
    if (!values) {
        reader_out_of_memory(in, params);
        return;
    }
    material->values = values;
    for (const cJSON *member = params->child; member; member = member->next)
        if (name_is_new(in, params, member) &&
            value_read(in, member, &values[material->value_count]))
            material->value_count++;
}

static uint32_t add_material(reader *in, const scene_material *material) {
    *ARRAY_PUSH(in->materials) = *material;
    return (uint32_t)in->materials.count - 1;
}

static uint32_t read_material(reader *in, const cJSON *value, const char *name) {
    field fields[MATERIAL_KEYS];
    fields_read(in, value, &scene_material_object, fields);
    scene_material material = {
        .state = {
            .has_double_sided = fields[MATERIAL_DOUBLE_SIDED].json != NULL,
            .has_alpha_mode = fields[MATERIAL_ALPHA_MODE].json != NULL,
            .has_alpha_cutoff = fields[MATERIAL_ALPHA_CUTOFF].json != NULL,
            .double_sided = cJSON_IsTrue(fields[MATERIAL_DOUBLE_SIDED].json),
            .alpha_mode = (uint32_t)fields[MATERIAL_ALPHA_MODE].choices[0],
            .alpha_cutoff = (float)field_number(&fields[MATERIAL_ALPHA_CUTOFF], 0),
        }};
    if (fields[MATERIAL_PARAMS].json)
        read_params(in, fields[MATERIAL_PARAMS].json, &material);
    if (!fields[MATERIAL_PLUGIN].json)
        return VENEER_NONE;
    material.name = arena_string(&in->graph->memory, name);
    material.plugin = arena_string(&in->graph->memory, field_text(&fields[MATERIAL_PLUGIN]));
    material.place = json_place_of(fields[MATERIAL_PLUGIN].json);
    return add_material(in, &material);
}

void materials_read(reader *in, const cJSON *entries) {
    text folded = {0};
    for (const cJSON *entry = entries->child; entry && !in->stopped; entry = entry->next) {
        if (!key_is_new(in, &in->material_by_name, entry))
            continue;
        /* A faulty entry keeps its name, so that its uses are not taken for plugins. */
        uint32_t index = read_material(in, entry, entry->string);
        *table_find(&in->material_by_name, entry->string, strlen(entry->string)) = index;
        folded.size = 0;
        add_folded(&folded, entry->string);
        if (table_put(&in->material_by_folded_name, folded.bytes, folded.size, index) != index)
            *table_find(&in->material_by_folded_name, folded.bytes, folded.size) = AMBIGUOUS;
    }
    text_free(&folded);
}

static uint32_t use_name(reader *in, const cJSON *value) {
    const char *name = value->valuestring;
    const size_t *known = table_find(&in->material_by_name, name, strlen(name));
    if (known)
        return (uint32_t)*known;
    text folded = {0};
    add_folded(&folded, name);
    known = table_find(&in->material_by_folded_name, folded.bytes, folded.size);
    text_free(&folded);
    if (known && *known == AMBIGUOUS) {
        reader_fail(in, value, "\"%.80s\" matches several materials that differ in letter case",
                    name);
        return VENEER_NONE;
    }
    size_t index =
        known ? *known
              : add_material(in, &(scene_material){.plugin = arena_string(&in->graph->memory, name),
                                                   .place = json_place_of(value),
                                                   .by_name = true});
    return (uint32_t)table_put(&in->material_by_name, name, strlen(name), index);
}

/* Adds a key that two values share only if they are equal. */
static void add_content(text *out, const cJSON *value) {
    text_add_bytes(out, &(char){(char)value->type}, 1);
    if (cJSON_IsString(value))
        text_add_bytes(out, value->valuestring, strlen(value->valuestring) + 1);
    else if (cJSON_IsNumber(value))
        text_add_bytes(out, &value->valuedouble, sizeof value->valuedouble);
    else if (cJSON_IsArray(value) && !value->child) /* perhaps a long one, not yet parsed */
        text_add_bytes(out, &(json_place){json_place_of(value)}, sizeof(json_place));
    for (const cJSON *child = value->child; child; child = child->next) {
        add_content(out, child);
        if (child->string)
            add_folded(out, child->string);
    }
    text_add_bytes(out, "", 1);
}

uint32_t material_use(reader *in, const cJSON *value) {
    if (cJSON_IsString(value))
        return use_name(in, value);
    text content = {0};
    add_content(&content, value);
    const size_t *known = table_find(&in->material_by_content, content.bytes, content.size);
    size_t faults_before = in->errors->count;
    uint32_t index = known ? (uint32_t)*known : read_material(in, value, NULL);
    /* A faulty one is read again at each use, so that each is reported. */
    if (!known && in->errors->count == faults_before)
        table_put(&in->material_by_content, content.bytes, content.size, index);
    text_free(&content);
    return index;
}
