#include "sdk/catalog.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const char *const alpha_modes[] = {"opaque", "mask", "blend"};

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

static bool has_range(const veneer_param *param) {
    return param->minimum != 0 || param->maximum != 0;
}

static bool has_minimum(const veneer_param *param) {
    return has_range(param) && param->minimum > -VENEER_UNBOUNDED;
}

static bool has_maximum(const veneer_param *param) {
    return has_range(param) && param->maximum < VENEER_UNBOUNDED;
}

/* As a scene would give it. */
static void add_default(text *out, const veneer_param *param) {
    uint32_t count = plugin_type_components(param->type);
    if (param->type == VENEER_TEXT) {
        text_add_json(out, param->initial_text);
    } else if (param->type == VENEER_CHOICE) {
        text_add_json(out, param->choices[(size_t)param->initial[0]]);
    } else if (param->type == VENEER_BOOL) {
        text_add(out, "%s", param->initial[0] != 0 ? "true" : "false");
    } else {
        for (uint32_t i = 0; i < count; i++)
            text_add(out, "%s%.7g", i ? ", " : count > 1 ? "[" : "", param->initial[i]);
        text_add(out, "%s", count > 1 ? "]" : "");
    }
}

static bool has_default(const veneer_param *param) {
    return param->type != VENEER_TEXTURE && !(param->flags & VENEER_PARAM_REQUIRED);
}

static void add_param_line(text *page, const veneer_param *param) {
    text_add(page, "%s", plugin_type_name(param->type));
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
    if (has_default(param)) {
        text_add(page, ", default ");
        add_default(page, param);
    }
    if (param->role)
        text_add(page, ", role %s", plugin_role_name(param->role));
}

void catalog_add_page(text *page, const plugin *opened) {
    const veneer_plugin *descriptor = &opened->descriptor;
    text_add(page, "%s%s%s\n\n", opened->name, descriptor->description[0] ? ": " : "",
             descriptor->description);
    text_add(page, "File:   %s\nABI:    %u.%u\nState:  %s, %s%s\n\n", opened->path,
             descriptor->abi_major, descriptor->abi_minor, alpha_modes[descriptor->alpha_mode],
             descriptor->double_sided ? "double-sided" : "single-sided",
             descriptor->vertex ? ", with a vertex step" : "");
    text_add(page, "%s\n", descriptor->param_count ? "Parameters:" : "It has no parameters.");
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

static void add_string_member(text *json, const char *key, const char *value) {
    text_add(json, ", \"%s\": ", key);
    text_add_json(json, value);
}

static void add_param_json(text *json, const veneer_param *param) {
    text_add(json, "{\"name\": \"%s\"", param->name);
    add_string_member(json, "type", plugin_type_name(param->type));
    add_string_member(json, "description", param->description);
    text_add(json, ", \"required\": %s", param->flags & VENEER_PARAM_REQUIRED ? "true" : "false");
    if (has_default(param)) {
        text_add(json, ", \"default\": ");
        add_default(json, param);
    }
    if (has_minimum(param))
        text_add(json, ", \"minimum\": %.7g", param->minimum);
    if (has_maximum(param))
        text_add(json, ", \"maximum\": %.7g", param->maximum);
    uint32_t choice_count = plugin_name_count(param->choices);
    for (uint32_t i = 0; i < choice_count; i++) {
        text_add(json, "%s", i ? ", " : ", \"choices\": [");
        text_add_json(json, param->choices[i]);
    }
    text_add(json, "%s", choice_count ? "]" : "");
    if (param->type == VENEER_TEXTURE)
        add_string_member(json, "content", plugin_content_name(param->content));
    if (param->role)
        add_string_member(json, "role", plugin_role_name(param->role));
    text_add(json, "}");
}

void catalog_add_json(text *json, const plugin *opened) {
    const veneer_plugin *descriptor = &opened->descriptor;
    text_add(json, "{\"name\": ");
    text_add_json(json, opened->name);
    add_string_member(json, "title", descriptor->name);
    add_string_member(json, "description", descriptor->description);
    add_string_member(json, "path", opened->path);
    text_add(json, ", \"abi\": \"%u.%u\"", descriptor->abi_major, descriptor->abi_minor);
    add_string_member(json, "alpha_mode", alpha_modes[descriptor->alpha_mode]);
    text_add(json, ", \"double_sided\": %s, \"params\": [",
             descriptor->double_sided ? "true" : "false");
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        text_add(json, "%s", i ? ", " : "");
        add_param_json(json, &descriptor->params[i]);
    }
    text_add(json, "]}");
}
