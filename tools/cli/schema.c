/* The scene format's tables and the plugins' parameters, as a JSON Schema. */
#include "cli/json_output.h"
#include "cli/session.h"
#include "cli/terminal.h"

#include "input/settings_json.h"
#include "mesh/mesh.h"
#include "scene/settings.h"
#include "sdk/catalog.h"

#include <limits.h>

typedef ARRAY(plugin *) plugin_array;

static cJSON *append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void add_number_form(cJSON *out, const scene_key *key) {
    const scene_range *range = &key->range;
    json_add_text(out, "type", key->forms & FORM_WHOLE ? "integer" : "number");
    if (range->least == 0 && range->most == 0)
        return;
    if (range->least > -VENEER_UNBOUNDED)
        cJSON_AddItemToObject(out, range->open ? "exclusiveMinimum" : "minimum",
                              json_float((float)range->least));
    if (range->most < VENEER_UNBOUNDED)
        cJSON_AddItemToObject(out, range->open ? "exclusiveMaximum" : "maximum",
                              json_float((float)range->most));
}

static void add_forms(cJSON *out, const scene_key *key);

static cJSON *add_nested(cJSON *out, const char *name, const scene_key *key) {
    cJSON *nested = cJSON_AddObjectToObject(out, name);
    if (key->help)
        json_add_text(nested, "description", key->help);
    add_forms(nested, key);
    return nested;
}

static void add_list(cJSON *out, const scene_key *key, const scene_key *item) {
    json_add_text(out, "type", "array");
    if (key->most > 0 && key->most < INT_MAX) {
        cJSON_AddNumberToObject(out, "minItems", key->fewest);
        cJSON_AddNumberToObject(out, "maxItems", key->most);
    }
    if (item)
        add_nested(out, "items", item);
}

static void add_form(cJSON *out, const scene_key *key, unsigned form) {
    char reference[64];
    switch (form) {
    case FORM_NUMBER:
        add_number_form(out, key);
        break;
    case FORM_NUMBERS:
    case FORM_CHOICES:
        add_list(out, key,
                 &(scene_key){.forms = form == FORM_NUMBERS ? FORM_NUMBER : FORM_CHOICE,
                              .range = key->range,
                              .choices = key->choices});
        break;
    case FORM_LIST:
        add_list(out, key, key->item);
        break;
    case FORM_BOOL:
    case FORM_NULL:
        json_add_text(out, "type", form == FORM_BOOL ? "boolean" : "null");
        break;
    case FORM_TEXT:
        json_add_text(out, "type", "string");
        if (!(key->forms & FORM_BLANK))
            cJSON_AddNumberToObject(out, "minLength", 1);
        break;
    case FORM_HEX:
        json_add_text(out, "type", "string");
        json_add_text(out, "pattern",
                      key->most == 4 ? "^#([0-9a-fA-F]{2}){3,4}$" : "^#[0-9a-fA-F]{6}$");
        break;
    case FORM_CHOICE:
        cJSON_AddItemToObject(out, "enum", json_texts(key->choices));
        break;
    case FORM_OBJECT:
        /* A bare "$ref" would hide the description beside it. */
        text_format(reference, sizeof reference, "#/definitions/%s", key->object->name);
        json_add_text(append_object(cJSON_AddArrayToObject(out, "allOf")), "$ref", reference);
        break;
    default:
        json_add_text(out, "type", "object");
        add_nested(out, "additionalProperties", key->item);
    }
}

static void add_forms(cJSON *out, const scene_key *key) {
    unsigned forms = key->forms & ~(unsigned)(FORM_WHOLE | FORM_BLANK);
    cJSON *any = forms & (forms - 1) ? cJSON_AddArrayToObject(out, "anyOf") : NULL;
    for (unsigned form = 1; form <= forms; form <<= 1)
        if (forms & form)
            add_form(any ? append_object(any) : out, key, form);
}

/* For the parameter's value, or for one item of it. */
static scene_key key_of_item(const veneer_param *param) {
    int count = (int)plugin_type_components(param->type);
    scene_key key = {.fewest = count, .most = count, .choices = param->choices};
    static const unsigned forms[VENEER_COLOR_ALPHA + 1] = {
        [VENEER_FLOAT] = FORM_NUMBER,  [VENEER_INT] = FORM_NUMBER | FORM_WHOLE,
        [VENEER_BOOL] = FORM_BOOL,     [VENEER_VEC2] = FORM_NUMBERS,
        [VENEER_VEC3] = FORM_NUMBERS,  [VENEER_VEC4] = FORM_NUMBERS,
        [VENEER_CHOICE] = FORM_CHOICE, [VENEER_TEXT] = FORM_TEXT | FORM_BLANK,
    };
    key.forms = forms[param->type];
    if (!key.forms)
        key = param->type == VENEER_TEXTURE ? scene_texture_value : scene_color_value;
    if (param->type == VENEER_COLOR_ALPHA)
        key.most = 4;
    if (plugin_param_has_range(param))
        key.range = (scene_range){param->minimum, param->maximum, .open = false};
    return key;
}

static void add_param(cJSON *properties, const veneer_param *param) {
    const scene_key item = key_of_item(param);
    scene_key key = param->count ? (scene_key){.most = (int)param->count} : item;
    key.forms |= FORM_NULL | (param->count || param->sampler > VENEER_SAMPLER_2D ? FORM_LIST : 0);
    key.item = &item;
    key.help = param->description;
    cJSON *added = add_nested(properties, param->name, &key);
    if (param->type != VENEER_TEXTURE)
        cJSON_AddItemToObject(added, "default", catalog_default(param));
}

static cJSON *add_property(cJSON *schema, const char *name) {
    return cJSON_AddObjectToObject(cJSON_AddObjectToObject(schema, "properties"), name);
}

static void add_plugin_rule(cJSON *rule, const plugin *opened) {
    cJSON *condition = cJSON_AddObjectToObject(rule, "if");
    cJSON_AddItemToObject(condition, "required", json_texts((const char *const[]){"plugin", NULL}));
    json_add_text(add_property(condition, "plugin"), "const", opened->name);
    cJSON *params = add_property(cJSON_AddObjectToObject(rule, "then"), "params");
    cJSON_AddFalseToObject(params, "additionalProperties");
    json_add_text(params, "description", opened->descriptor.description);
    cJSON *properties = cJSON_AddObjectToObject(params, "properties");
    for (uint32_t i = 0; i < opened->descriptor.param_count; i++)
        add_param(properties, &opened->descriptor.params[i]);
}

/* Names that an editor may offer for a key. */
static void add_examples(cJSON *out, const scene_key *key, const plugin_array *plugins) {
    if (key == &scene_node_object.keys[NODE_MESH])
        cJSON_AddItemToObject(out, "examples",
                              cJSON_CreateStringArray(mesh_shape_names, MESH_SHAPE_COUNT));
    if (key != &scene_node_object.keys[NODE_MATERIAL] &&
        key != &scene_material_object.keys[MATERIAL_PLUGIN])
        return;
    cJSON *names = cJSON_AddArrayToObject(out, "examples");
    for (size_t i = 0; i < plugins->count; i++)
        cJSON_AddItemToArray(names, json_text(plugins->items[i]->name));
}

/* The panorama has no default to show, and that of the ambient light depends on the panorama. */
static void add_default(cJSON *out, const scene_setting *setting) {
    if (!setting || setting->type == SETTING_PANORAMA ||
        setting_bit(setting) == SETTING_BIT(ambient))
        return;
    const veneer_settings defaults = settings_default(false);
    cJSON_AddItemToObject(out, "default",
                          settings_json_value("", setting, setting_get(&defaults, setting)));
}

static void add_object(cJSON *out, const scene_object *object, const plugin_array *plugins) {
    json_add_text(out, "type", "object");
    cJSON_AddFalseToObject(out, "additionalProperties");
    cJSON *properties = cJSON_AddObjectToObject(out, "properties"), *required = NULL;
    for (size_t i = 0; scene_object_key(object, i); i++) {
        const scene_key *key = scene_object_key(object, i);
        cJSON *property = add_nested(properties, key->name, key);
        add_examples(property, key, plugins);
        add_default(property, setting_named(object, key->name));
        if (key->required && !required)
            required = cJSON_AddArrayToObject(out, "required");
        if (key->required)
            cJSON_AddItemToArray(required, json_text(key->name));
    }
    cJSON *rules = object == &scene_material_object && plugins->count
                       ? cJSON_AddArrayToObject(out, "allOf")
                       : NULL;
    for (size_t i = 0; rules && i < plugins->count; i++)
        add_plugin_rule(append_object(rules), plugins->items[i]);
}

static cJSON *make_schema(const plugin_array *plugins) {
    cJSON *schema = cJSON_CreateObject();
    json_add_text(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    json_add_text(schema, "title", "Veneer scene");
    cJSON_AddTrueToObject(schema, "allowComments");
    cJSON_AddTrueToObject(schema, "allowTrailingCommas");
    add_object(schema, &scene_root_object, plugins);
    cJSON *definitions = cJSON_AddObjectToObject(schema, "definitions");
    for (const scene_object *const *each = scene_objects + 1; *each; each++)
        add_object(cJSON_AddObjectToObject(definitions, (*each)->name), *each, plugins);
    return schema;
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
    json_print(make_schema(&plugins));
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
