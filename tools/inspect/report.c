#include "inspect/report.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/json_output.h"
#include "cli/terminal.h"

#include <math.h>

/* A scene may have thousands of lights. Beyond these, the text lists only those that reach. */
enum { MAX_DARK_LIGHTS = 8 };

/* By veneer_light_type. */
static const char *const light_types[] = {"directional", "point", "spot"};

static const char *type_of(const pixel_report *report, const veneer_light_sample *sample) {
    return light_types[veneer_describe_light(report->scene, sample->light).type];
}

static const char *name_of_invalid(float number) {
    return isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
}

/* ---- JSON ---- */

/* JSON has no numbers for NaN and infinity, so those are strings. */
static cJSON *number_json(float number) {
    return isfinite(number) ? json_float(number) : json_text(name_of_invalid(number));
}

static cJSON *numbers_json(const float *numbers, uint32_t count) {
    cJSON *array = cJSON_CreateArray();
    for (uint32_t i = 0; i < count; i++)
        cJSON_AddItemToArray(array, number_json(numbers[i]));
    return array;
}

static void add_surface_json(cJSON *whole, const veneer_inspection *found) {
    cJSON *surface = cJSON_AddObjectToObject(whole, "surface");
    for (uint32_t i = 0; i < found->field_count; i++) {
        const veneer_surface_field *field = &found->fields[i];
        cJSON_AddItemToObject(surface, field->name,
                              field->is_bool      ? cJSON_CreateBool(field->value[0] != 0)
                              : field->count == 1 ? number_json(field->value[0])
                                                  : numbers_json(field->value, field->count));
    }
}

static void add_lights_json(cJSON *whole, const pixel_report *report) {
    cJSON *lights = cJSON_AddArrayToObject(whole, "lights");
    for (uint32_t i = 0; i < report->found->light_count; i++) {
        const veneer_light_sample *sample = &report->found->lights[i];
        cJSON *light = cJSON_CreateObject();
        cJSON_AddNumberToObject(light, "index", sample->light);
        json_add_text(light, "type", type_of(report, sample));
        cJSON_AddItemToObject(light, "direction", numbers_json(sample->direction, 3));
        cJSON_AddItemToObject(light, "color", numbers_json(sample->color, 3));
        cJSON_AddItemToObject(light, "visibility", number_json(sample->visibility));
        cJSON_AddItemToArray(lights, light);
    }
}

static void add_debug_json(cJSON *whole, const veneer_inspection *found) {
    cJSON *values = cJSON_AddArrayToObject(whole, "debug");
    for (const veneer_debug_value *each = found->debug; each < found->debug + found->debug_count;
         each++) {
        cJSON *value = cJSON_CreateObject();
        json_add_text(value, "file", path_name(each->file));
        json_add_text(value, "path", each->file);
        cJSON_AddNumberToObject(value, "line", each->line);
        json_add_text(value, "text", each->text);
        cJSON_AddItemToObject(value, "value", numbers_json(each->value, each->count));
        cJSON_AddItemToArray(values, value);
    }
    if (found->debug_omitted)
        cJSON_AddNumberToObject(whole, "debug_omitted", found->debug_omitted);
}

static void add_object_json(cJSON *whole, const pixel_report *report) {
    const veneer_inspection *found = report->found;
    veneer_object_info object = veneer_describe_object(report->scene, found->object);
    veneer_material_info material = veneer_describe_material(report->scene, object.material);
    json_add_text(whole, "object", object.name);
    json_add_text(whole, "material", material.name);
    json_add_text(whole, "plugin", material.plugin);
    cJSON_AddNumberToObject(whole, "pass", found->pass);
    add_surface_json(whole, found);
    add_lights_json(whole, report);
    cJSON_AddItemToObject(whole, "ambient", numbers_json(found->ambient, 3));
    cJSON_AddItemToObject(whole, "color", numbers_json(found->color, 3));
    cJSON_AddItemToObject(whole, "alpha", number_json(found->color[3]));
    add_debug_json(whole, found);
    if (!found->invalid_step)
        return;
    cJSON *invalid = cJSON_AddObjectToObject(whole, "invalid");
    json_add_text(invalid, "step", found->invalid_step);
    json_add_text(invalid, "field", found->invalid_field);
}

void pixel_report_print_json(const pixel_report *report) {
    cJSON *whole = cJSON_CreateObject();
    cJSON_AddItemToObject(whole, "pixel", cJSON_CreateIntArray((int[]){report->x, report->y}, 2));
    if (report->found->object != VENEER_NONE) {
        add_object_json(whole, report);
    } else {
        cJSON_AddNullToObject(whole, "object");
        cJSON_AddNullToObject(whole, "material");
        cJSON_AddNullToObject(whole, "surface");
        cJSON_AddArrayToObject(whole, "lights");
        cJSON_AddItemToObject(whole, "color", numbers_json(report->linear, 3));
        cJSON_AddArrayToObject(whole, "debug");
    }
    const uint8_t *bytes = report->encoded;
    cJSON *picture = cJSON_AddObjectToObject(whole, "picture");
    cJSON_AddItemToObject(picture, "linear", numbers_json(report->linear, 4));
    cJSON_AddItemToObject(picture, "srgb",
                          cJSON_CreateIntArray((int[]){bytes[0], bytes[1], bytes[2], bytes[3]}, 4));
    json_print(whole);
}

/* ---- Text ---- */

/* Each has the fewest digits that give the float back. */
static void add_numbers(text *page, const float *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        cJSON *shortest = number_json(numbers[i]);
        text_add(page, "%s", i == 0 ? "" : count == 9 && i % 3 == 0 ? ";  " : ", ");
        if (cJSON_IsNumber(shortest))
            text_add(page, "%.9g", shortest->valuedouble + 0.0); /* adding zero drops -0's sign */
        else
            text_add(page, "%s", shortest->valuestring);
        cJSON_Delete(shortest);
    }
}

static void add_row(text *page, const char *name, const float *numbers, uint32_t count) {
    text_add(page, "  %-20s", name);
    add_numbers(page, numbers, count);
    text_add(page, "\n");
}

static void add_surface_text(text *page, const veneer_inspection *found) {
    text_add(page, "\nsurface\n");
    for (uint32_t i = 0; i < found->field_count; i++) {
        const veneer_surface_field *field = &found->fields[i];
        if (field->is_bool)
            text_add(page, "  %-20s%s\n", field->name, field->value[0] != 0 ? "true" : "false");
        else
            add_row(page, field->name, field->value, field->count);
    }
}

static void add_lights_text(text *page, const pixel_report *report) {
    uint32_t dark_count = 0;
    for (uint32_t i = 0; i < report->found->light_count; i++) {
        const veneer_light_sample *sample = &report->found->lights[i];
        bool is_dark = sample->color[0] == 0 && sample->color[1] == 0 && sample->color[2] == 0;
        if (is_dark && ++dark_count > MAX_DARK_LIGHTS)
            continue;
        text_add(page, "\nlight %u (%s)\n", sample->light, type_of(report, sample));
        add_row(page, "direction", sample->direction, 3);
        add_row(page, "color", sample->color, 3);
        add_row(page, "visibility", &sample->visibility, 1);
    }
    if (dark_count > MAX_DARK_LIGHTS)
        text_add(page, "\nother lights that do not reach this point: %u\n",
                 dark_count - MAX_DARK_LIGHTS);
    text_add(page, "\nambient light\n");
    add_row(page, "color", report->found->ambient, 3);
}

static void add_debug_text(text *page, const veneer_inspection *found) {
    text_add(page, "%s", found->debug_count ? "\nvn_debug\n" : "");
    for (uint32_t i = 0; i < found->debug_count; i++) {
        const veneer_debug_value *each = &found->debug[i];
        text_add(page, "  %s:%u: %s = ", each->file, each->line, each->text);
        add_numbers(page, each->value, each->count);
        text_add(page, "\n");
    }
    if (found->debug_omitted)
        text_add(page, "  and %u more\n", found->debug_omitted);
}

static void add_object_text(text *page, const pixel_report *report) {
    const veneer_inspection *found = report->found;
    veneer_object_info object = veneer_describe_object(report->scene, found->object);
    veneer_material_info material = veneer_describe_material(report->scene, object.material);
    text_add(page, "object \"%s\", material \"%s\" (plugin %s, pass %u)\n", object.name,
             material.name, material.plugin, found->pass);
    add_surface_text(page, found);
    add_lights_text(page, report);
    add_debug_text(page, found);
    text_add(page, "\nshade\n");
    add_row(page, "color", found->color, 3);
    add_row(page, "alpha", &found->color[3], 1);
}

void pixel_report_print_text(const pixel_report *report) {
    const veneer_inspection *found = report->found;
    text page = {0};
    text_add(&page, "pixel %d,%d: ", report->x, report->y);
    if (found->object != VENEER_NONE)
        add_object_text(&page, report);
    else
        text_add(&page, "no object\n");
    const uint8_t *bytes = report->encoded;
    text_add(&page, "\npicture\n");
    add_row(&page, "linear", report->linear, 4);
    add_row(&page, "srgb", (float[]){bytes[0], bytes[1], bytes[2], bytes[3]}, 4);
    if (found->invalid_step)
        text_add(&page, "\nThe first NaN or infinity is in `%s`, after the %s step.\n",
                 found->invalid_field, found->invalid_step);
    print_result("%s", page.bytes);
    text_free(&page);
}
