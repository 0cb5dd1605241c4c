/* The scene format's tables and the plugins' parameters, as a JSON Schema. */
#include "cli/session.h"
#include "cli/terminal.h"

#include "base/text.h"
#include "mesh/mesh.h"
#include "plugin/plugin.h"
#include "scene/format.h"

#include <limits.h>
#include <string.h>

typedef ARRAY(plugin *) plugin_array;

/* Adds `"name":`, after a comma unless it is its object's first. */
static void add_name(text *out, const char *name) {
    text_add(out, "%s", out->bytes[out->size - 1] == '{' ? "" : ",");
    text_add_json(out, name);
    text_add(out, ":");
}

static void add_string(text *out, const char *name, const char *string) {
    add_name(out, name);
    text_add_json(out, string);
}

static void add_names(text *out, const char *name, const char *const *names) {
    add_name(out, name);
    text_add(out, "[");
    for (size_t i = 0; names[i]; i++) {
        text_add(out, "%s", i ? "," : "");
        text_add_json(out, names[i]);
    }
    text_add(out, "]");
}

/* In the fewest digits that give the float back, so that a minimum of 0.1f admits 0.1. */
static void add_float(text *out, float number) {
    char digits[32] = "";
    for (int count = 6; count <= 9 && (!*digits || strtof(digits, NULL) != number); count++)
        text_format(digits, sizeof digits, "%.*g", count, number);
    text_add(out, "%s", digits);
}

static void add_number_form(text *out, const scene_key *key) {
    const scene_range *range = &key->range;
    add_string(out, "type", key->forms & FORM_WHOLE ? "integer" : "number");
    if (range->least == 0 && range->most == 0)
        return;
    if (range->least > -VENEER_UNBOUNDED) {
        add_name(out, range->open ? "exclusiveMinimum" : "minimum");
        add_float(out, (float)range->least);
    }
    if (range->most < VENEER_UNBOUNDED) {
        add_name(out, range->open ? "exclusiveMaximum" : "maximum");
        add_float(out, (float)range->most);
    }
}

static void add_forms(text *out, const scene_key *key);

static void add_nested(text *out, const char *name, const scene_key *key) {
    add_name(out, name);
    text_add(out, "{");
    if (key->help)
        add_string(out, "description", key->help);
    add_forms(out, key);
    text_add(out, "}");
}

static void add_short_list(text *out, const scene_key *key, unsigned item_form) {
    add_string(out, "type", "array");
    if (key->most < INT_MAX)
        text_add(out, ",\"minItems\":%d,\"maxItems\":%d", key->fewest, key->most);
    add_nested(out, "items",
               &(scene_key){.forms = item_form, .range = key->range, .choices = key->choices});
}

static void add_form(text *out, const scene_key *key, unsigned form) {
    switch (form) {
    case FORM_NUMBER:
        add_number_form(out, key);
        break;
    case FORM_NUMBERS:
    case FORM_CHOICES:
        add_short_list(out, key, form == FORM_NUMBERS ? FORM_NUMBER : FORM_CHOICE);
        break;
    case FORM_BOOL:
    case FORM_NULL:
        add_string(out, "type", form == FORM_BOOL ? "boolean" : "null");
        break;
    case FORM_TEXT:
        add_string(out, "type", "string");
        text_add(out, "%s", key->forms & FORM_BLANK ? "" : ",\"minLength\":1");
        break;
    case FORM_HEX:
        add_string(out, "type", "string");
        add_string(out, "pattern", "^#[0-9a-fA-F]{6}$");
        break;
    case FORM_CHOICE:
        add_names(out, "enum", key->choices);
        break;
    case FORM_OBJECT:
        /* A bare "$ref" would hide the description beside it. */
        add_name(out, "allOf");
        text_add(out, "[{\"$ref\":\"#/definitions/%s\"}]", key->object->name);
        break;
    default:
        add_string(out, "type", form == FORM_LIST ? "array" : "object");
        add_nested(out, form == FORM_LIST ? "items" : "additionalProperties", key->item);
    }
}

static void add_forms(text *out, const scene_key *key) {
    unsigned forms = key->forms & ~(unsigned)(FORM_WHOLE | FORM_BLANK);
    if (!(forms & (forms - 1))) {
        add_form(out, key, forms);
        return;
    }
    add_name(out, "anyOf");
    for (unsigned form = 1; form <= forms; form <<= 1) {
        if (forms & form) {
            text_add(out, "%s{", forms & (form - 1) ? "," : "[");
            add_form(out, key, form);
            text_add(out, "}");
        }
    }
    text_add(out, "]");
}

static scene_key key_of_param(const veneer_param *param) {
    int count = (int)plugin_type_components(param->type);
    scene_key key = {.fewest = count, .most = count, .choices = param->choices};
    static const unsigned forms[] = {
        [VENEER_FLOAT] = FORM_NUMBER,
        [VENEER_INT] = FORM_NUMBER | FORM_WHOLE,
        [VENEER_BOOL] = FORM_BOOL,
        [VENEER_VEC2] = FORM_NUMBERS,
        [VENEER_VEC3] = FORM_NUMBERS,
        [VENEER_VEC4] = FORM_NUMBERS,
        [VENEER_COLOR_ALPHA] = FORM_NUMBERS,
        [VENEER_CHOICE] = FORM_CHOICE,
        [VENEER_TEXT] = FORM_TEXT | FORM_BLANK,
    };
    key.forms = forms[param->type];
    if (param->type == VENEER_COLOR || param->type == VENEER_TEXTURE)
        key = param->type == VENEER_COLOR ? scene_color_value : scene_texture_value;
    if (param->minimum != 0 || param->maximum != 0)
        key.range = (scene_range){param->minimum, param->maximum, .open = false};
    key.forms |= FORM_NULL;
    return key;
}

static void add_default(text *out, const veneer_param *param) {
    if (param->type == VENEER_TEXTURE)
        return;
    add_name(out, "default");
    uint32_t count = plugin_type_components(param->type);
    if (param->type == VENEER_TEXT || param->type == VENEER_CHOICE) {
        text_add_json(out, param->type == VENEER_TEXT ? param->initial_text
                                                      : param->choices[(size_t)param->initial[0]]);
    } else if (param->type == VENEER_BOOL) {
        text_add(out, "%s", param->initial[0] != 0 ? "true" : "false");
    } else {
        for (uint32_t i = 0; i < count; i++) {
            text_add(out, "%s", count == 1 ? "" : i ? "," : "[");
            add_float(out, param->initial[i]);
        }
        text_add(out, "%s", count == 1 ? "" : "]");
    }
}

static void add_plugin_rule(text *out, const plugin *opened) {
    text_add(out, "{\"if\":{\"required\":[\"plugin\"],\"properties\":{\"plugin\":{\"const\":");
    text_add_json(out, opened->name);
    text_add(out, "}}},\"then\":{\"properties\":{\"params\":{\"additionalProperties\":false");
    add_string(out, "description", opened->descriptor.description);
    text_add(out, ",\"properties\":{");
    for (uint32_t i = 0; i < opened->descriptor.param_count; i++) {
        const veneer_param *param = &opened->descriptor.params[i];
        scene_key key = key_of_param(param);
        add_name(out, param->name);
        text_add(out, "{");
        add_string(out, "description", param->description);
        add_default(out, param);
        add_forms(out, &key);
        text_add(out, "}");
    }
    text_add(out, "}}}}}");
}

/* Names that an editor may offer for a key. */
static void add_examples(text *out, const scene_key *key, const char *const *plugin_names) {
    const char *shapes[MESH_SHAPE_COUNT + 1] = {NULL};
    memcpy((void *)shapes, mesh_shape_names, sizeof mesh_shape_names);
    if (key == &scene_node_object.keys[NODE_MESH])
        add_names(out, "examples", shapes);
    if (key == &scene_node_object.keys[NODE_MATERIAL] ||
        key == &scene_material_object.keys[MATERIAL_PLUGIN])
        add_names(out, "examples", plugin_names);
}

static void add_object(text *out, const scene_object *object, const char *const *plugin_names) {
    add_string(out, "type", "object");
    text_add(out, ",\"additionalProperties\":false,\"properties\":{");
    const char **required = memory_take(object->key_count + 1, sizeof *required);
    for (size_t i = 0, count = 0; i < object->key_count; i++) {
        const scene_key *key = &object->keys[i];
        add_name(out, key->name);
        text_add(out, "{");
        add_string(out, "description", key->help);
        add_examples(out, key, plugin_names);
        add_forms(out, key);
        text_add(out, "}");
        if (key->required)
            required[count++] = key->name;
    }
    text_add(out, "}");
    if (required[0])
        add_names(out, "required", required);
    free((void *)required);
}

static void add_schema(text *out, const plugin_array *plugins) {
    const char **names = memory_take(plugins->count + 1, sizeof *names);
    for (size_t i = 0; i < plugins->count; i++)
        names[i] = plugins->items[i]->name;
    text_add(out, "{\"$schema\":\"http://json-schema.org/draft-07/schema#\","
                  "\"title\":\"Veneer scene\",\"allowComments\":true,\"allowTrailingCommas\":true");
    add_object(out, &scene_root_object, names);
    text_add(out, ",\"definitions\":{");
    for (const scene_object *const *each = scene_objects + 1; *each; each++) {
        add_name(out, (*each)->name);
        text_add(out, "{");
        add_object(out, *each, names);
        for (size_t i = 0; *each == &scene_material_object && i < plugins->count; i++) {
            text_add(out, "%s", i ? "," : ",\"allOf\":[");
            add_plugin_rule(out, plugins->items[i]);
            text_add(out, "%s", i + 1 < plugins->count ? "" : "]");
        }
        text_add(out, "}");
    }
    text_add(out, "}}");
    free((void *)names);
}

static plugin_array open_plugins(const arguments *given) {
    arena pool = {0};
    size_t first_count, count;
    const char **first = argument_list(given, "plugins", &first_count);
    plugin_folders folders = plugin_folders_make(&pool, first, first_count);
    const plugin_entry *entries = plugin_list(&pool, &folders, &count);
    plugin_array plugins = {0};
    for (size_t i = 0; i < count; i++) {
        veneer_error error;
        plugin *opened = plugin_open(entries[i].path, &error);
        if (opened)
            *ARRAY_PUSH(plugins) = opened;
        else
            print_message("warning: %s; left out of the schema", error.message);
    }
    free((void *)first);
    arena_free(&pool);
    return plugins;
}

static int run(const arguments *given) {
    plugin_array plugins = open_plugins(given);
    text schema = {0};
    add_schema(&schema, &plugins);
    print_result("%s\n", text_string(&schema));
    text_free(&schema);
    for (size_t i = 0; i < plugins.count; i++)
        plugin_close(plugins.items[i]);
    free((void *)plugins.items);
    return EXIT_DONE;
}

const command schema_command = {
    .name = "schema",
    .operands = "",
    .summary = "Print a JSON Schema for scenes, for completion in editors",
    .details = "It holds the parameters of every plugin found. Name the file in a scene's "
               "\"$schema\" key.",
    .options = (const option[]){OPTION_PLUGINS, {0}},
    .examples = "veneer schema > veneer.schema.json\n"
                "veneer schema --plugins build > veneer.schema.json\n",
    .run = run,
};
