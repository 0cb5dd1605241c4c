#include "sdk/catalog.h"

#include "cli/json_output.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool catalog_folders(arena *pool, const arguments *given, plugin_folders *folders,
                     veneer_error *error) {
    size_t count;
    const char **first = argument_list(given, "plugins", &count);
    *folders = plugin_folders_make(pool, first, count);
    free(first);
    for (size_t i = 0; i < count; i++)
        if (access(folders->paths[i], R_OK))
            return fail(error, "--plugins: %s: %s", folders->paths[i], strerror(errno));
    return true;
}

static bool has_minimum(const veneer_param *param) {
    return plugin_param_has_range(param) && param->minimum > -VENEER_UNBOUNDED;
}

static bool has_maximum(const veneer_param *param) {
    return plugin_param_has_range(param) && param->maximum < VENEER_UNBOUNDED;
}

cJSON *catalog_item(const veneer_param *param, const float *numbers) {
    uint32_t count = plugin_type_components(param->type);
    if (param->type == VENEER_TEXT)
        return json_text(param->initial_text);
    if (param->type == VENEER_CHOICE)
        return json_text(param->choices[(size_t)numbers[0]]);
    if (param->type == VENEER_BOOL)
        return cJSON_CreateBool(numbers[0] != 0);
    if (count == 1)
        return json_float(numbers[0]);
    cJSON *list = cJSON_CreateArray();
    for (uint32_t i = 0; i < count; i++)
        cJSON_AddItemToArray(list, json_float(numbers[i]));
    return list;
}

cJSON *catalog_default(const veneer_param *param) {
    if (!param->count)
        return catalog_item(param, param->initial);
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < param->initial_count; i++)
        cJSON_AddItemToArray(
            list,
            catalog_item(param, param->initial_array + i * plugin_type_components(param->type)));
    return list;
}

/* With a space after each comma of a list. */
static void add_default(text *page, const veneer_param *param) {
    cJSON *value = catalog_default(param);
    char *printed = cJSON_Print(value);
    text_add(page, ", default %s", printed ? printed : "");
    cJSON_free(printed);
    cJSON_Delete(value);
}

static bool has_default(const veneer_param *param) {
    return param->type != VENEER_TEXTURE && !(param->flags & VENEER_PARAM_REQUIRED);
}

static void add_param_line(text *page, const veneer_param *param) {
    uint32_t elements = param->count / plugin_items_per_element(param);
    text_add(page, "%s", plugin_param_type_name(param));
    if (elements > (param->flags & VENEER_PARAM_MATRIX ? 1 : 0))
        text_add(page, "[%u]", elements);
    if (param->type == VENEER_TEXTURE)
        text_add(page, " of %s", plugin_content_name(param->content));
    for (uint32_t i = 0; i < plugin_name_count(param->choices); i++)
        text_add(page, "%s%s", i ? " | " : " of ", param->choices[i]);
    if (has_minimum(param))
        text_add(page, " from %.7g", param->minimum);
    if (has_maximum(param))
        text_add(page, " %sto %.7g", has_minimum(param) ? "" : "up ", param->maximum);
    if (param->flags & VENEER_PARAM_REQUIRED)
        text_add(page, ", required");
    if (has_default(param))
        add_default(page, param);
    if (param->role)
        text_add(page, ", role %s", plugin_role_name(param->role));
}

/* What differs from an ordinary pass, in the words of a NAME.glsl. */
static void add_pass_hints(text *line, const veneer_pass *pass) {
    const struct {
        const char *name, *const *values;
        uint32_t value;
    } fields[] = {{"cull", plugin_cull_names, pass->cull},
                  {"blend", plugin_blend_names, pass->blend},
                  {"depth_test", plugin_depth_test_names, pass->depth_test},
                  {"depth_write", plugin_depth_write_names, pass->depth_write}};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].value)
            text_add(line, ", %s(%s)", fields[i].name, fields[i].values[fields[i].value]);
    if (pass->depth_offset != 0 || pass->depth_offset_slope != 0)
        text_add(line, ", depth_offset(%g, %g)", pass->depth_offset, pass->depth_offset_slope);
    if (pass->repeat_param)
        text_add(line, ", repeat(%s)", pass->repeat_param);
    else if (pass->repeat > 1)
        text_add(line, ", repeat(%u)", pass->repeat);
    text_add(line, "%s%s", pass->reads ? ", reads the scene behind" : "",
             pass->vertex ? ", with a vertex step" : "");
}

void catalog_add_page(text *page, const plugin *opened) {
    const veneer_plugin *descriptor = &opened->descriptor;
    text_add(page, "%s%s%s\n\n", opened->name, descriptor->description[0] ? ": " : "",
             descriptor->description);
    text_add(page, "File:   %s\nABI:    %u.%u", opened->path, descriptor->abi_major,
             descriptor->abi_minor);
    if (opened->is_effect)
        text_add(page, "\nKind:   an effect, for a scene's \"effects\" or --effect");
    else
        text_add(page, "\nState:  %s, %s", plugin_alpha_mode_names[descriptor->alpha_mode],
                 descriptor->double_sided ? "double-sided" : "single-sided");
    for (uint32_t i = 0; i < descriptor->pass_count; i++) {
        const veneer_pass *pass = &descriptor->passes[i];
        if (descriptor->pass_count > 1)
            text_add(page, "\nPass %u: %s", i, *pass->name ? pass->name : "unnamed");
        add_pass_hints(page, pass);
    }
    text_add(page, "\n\n%s\n", descriptor->param_count ? "Parameters:" : "It has no parameters.");
    int width = 0;
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if ((int)strlen(descriptor->params[i].name) > width)
            width = (int)strlen(descriptor->params[i].name);
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        text_add(page, "  %-*s  ", width, param->name);
        add_param_line(page, param);
        text_add(page, "\n");
        if (param->description[0])
            text_add(page, "  %*s  %s\n", width, "", param->description);
    }
}

static cJSON *param_json(const veneer_param *param) {
    cJSON *json = cJSON_CreateObject();
    json_add_text(json, "name", param->name);
    json_add_text(json, "type", plugin_type_name(param->type));
    json_add_text(json, "description", param->description);
    cJSON_AddBoolToObject(json, "required", (param->flags & VENEER_PARAM_REQUIRED) != 0);
    if (param->count)
        cJSON_AddNumberToObject(json, "count", param->count);
    if (param->flags & VENEER_PARAM_MATRIX)
        json_add_text(json, "matrix", plugin_param_type_name(param));
    if (has_default(param))
        cJSON_AddItemToObject(json, "default", catalog_default(param));
    if (has_minimum(param))
        cJSON_AddItemToObject(json, "minimum", json_float(param->minimum));
    if (has_maximum(param))
        cJSON_AddItemToObject(json, "maximum", json_float(param->maximum));
    if (param->type == VENEER_CHOICE)
        cJSON_AddItemToObject(json, "choices", json_texts(param->choices));
    if (param->type == VENEER_TEXTURE)
        json_add_text(json, "content", plugin_content_name(param->content));
    if (param->sampler)
        json_add_text(json, "sampler", plugin_sampler_name(param->sampler));
    if (param->role)
        json_add_text(json, "role", plugin_role_name(param->role));
    return json;
}

static cJSON *pass_json(const veneer_pass *pass) {
    cJSON *json = cJSON_CreateObject();
    json_add_text(json, "name", pass->name);
    json_add_text(json, "cull", plugin_cull_names[pass->cull]);
    json_add_text(json, "blend", plugin_blend_names[pass->blend]);
    json_add_text(json, "depth_test", plugin_depth_test_names[pass->depth_test]);
    json_add_text(json, "depth_write", plugin_depth_write_names[pass->depth_write]);
    cJSON_AddItemToObject(json, "repeat",
                          pass->repeat_param ? json_text(pass->repeat_param)
                                             : cJSON_CreateNumber(pass->repeat ? pass->repeat : 1));
    cJSON_AddBoolToObject(json, "reads_scene", pass->reads != 0);
    cJSON_AddBoolToObject(json, "vertex_step", pass->vertex != NULL);
    return json;
}

cJSON *catalog_json(const plugin *opened) {
    const veneer_plugin *descriptor = &opened->descriptor;
    char abi[16];
    text_format(abi, sizeof abi, "%u.%u", descriptor->abi_major, descriptor->abi_minor);
    cJSON *json = cJSON_CreateObject();
    json_add_text(json, "name", opened->name);
    json_add_text(json, "title", descriptor->name);
    json_add_text(json, "description", descriptor->description);
    cJSON_AddBoolToObject(json, "effect", opened->is_effect);
    json_add_text(json, "path", opened->path);
    json_add_text(json, "abi", abi);
    json_add_text(json, "alpha_mode", plugin_alpha_mode_names[descriptor->alpha_mode]);
    cJSON_AddBoolToObject(json, "double_sided", descriptor->double_sided != 0);
    cJSON *params = cJSON_AddArrayToObject(json, "params");
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        cJSON_AddItemToArray(params, param_json(&descriptor->params[i]));
    cJSON *passes = cJSON_AddArrayToObject(json, "passes");
    for (uint32_t i = 0; i < descriptor->pass_count; i++)
        cJSON_AddItemToArray(passes, pass_json(&descriptor->passes[i]));
    return json;
}
