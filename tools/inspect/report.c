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

/* The finished picture has more in it than one fragment: edges, blending and tone mapping. */
static bool capture_pixel(pixel_report *report, veneer_frame frame, bool linear,
                          veneer_error *error) {
    frame.linear = linear;
    void **picture = linear ? &report->linear_picture : &report->encoded_picture;
    size_t size = linear ? sizeof report->linear : sizeof report->encoded;
    size_t width = (size_t)frame.width;
    if (!*picture) {
        void *pixels = memory_try(width * (size_t)frame.height, size, error);
        if (!pixels || !veneer_capture(report->scene, &frame, pixels, error)) {
            free(pixels);
            return false;
        }
        *picture = pixels;
    }
    memcpy(linear ? (void *)report->linear : report->encoded,
           (char *)*picture + ((size_t)report->y * width + (size_t)report->x) * size, size);
    return true;
}

bool pixel_report_make(pixel_report *report, const veneer_frame *frame, veneer_error *error) {
    veneer_free_inspection(report->found);
    report->found = veneer_inspect(report->scene, frame, report->x, report->y, error);
    return report->found && capture_pixel(report, *frame, true, error) &&
           capture_pixel(report, *frame, false, error);
}

void pixel_report_free(pixel_report *report) {
    veneer_free_inspection(report->found);
    free(report->linear_picture);
    free(report->encoded_picture);
    *report = (pixel_report){0};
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
static const char *numbers_text(report_page *page, const float *numbers, uint32_t count) {
    text all = {0};
    for (uint32_t i = 0; i < count; i++) {
        cJSON *shortest = number_json(numbers[i]);
        text_add(&all, "%s", i == 0 ? "" : count == 9 && i % 3 == 0 ? ";  " : ", ");
        if (cJSON_IsNumber(shortest))
            text_add(&all, "%.9g", shortest->valuedouble + 0.0); /* adding zero drops -0's sign */
        else
            text_add(&all, "%s", shortest->valuestring);
        cJSON_Delete(shortest);
    }
    const char *kept = arena_string(&page->memory, text_string(&all));
    text_free(&all);
    return kept;
}

static void add_heading(report_page *page, const char *heading) {
    *ARRAY_PUSH(page->lines) = (report_line){REPORT_HEADING, heading, ""};
}

static void add_value(report_page *page, const char *name, const char *value) {
    *ARRAY_PUSH(page->lines) =
        (report_line){REPORT_VALUE, arena_string(&page->memory, name), value};
}

static void add_numbers(report_page *page, const char *name, const float *numbers, uint32_t count) {
    add_value(page, name, numbers_text(page, numbers, count));
}

static void add_surface(report_page *page, const veneer_inspection *found) {
    add_heading(page, "surface");
    for (uint32_t i = 0; i < found->field_count; i++) {
        const veneer_surface_field *field = &found->fields[i];
        if (field->is_bool)
            add_value(page, field->name, field->value[0] != 0 ? "true" : "false");
        else
            add_numbers(page, field->name, field->value, field->count);
    }
}

static void add_lights(report_page *page, const pixel_report *report) {
    uint32_t dark_count = 0;
    for (uint32_t i = 0; i < report->found->light_count; i++) {
        const veneer_light_sample *sample = &report->found->lights[i];
        bool is_dark = sample->color[0] == 0 && sample->color[1] == 0 && sample->color[2] == 0;
        if (is_dark && ++dark_count > MAX_DARK_LIGHTS)
            continue;
        add_heading(page, arena_format(&page->memory, "light %u (%s)", sample->light,
                                       type_of(report, sample)));
        add_numbers(page, "direction", sample->direction, 3);
        add_numbers(page, "color", sample->color, 3);
        add_numbers(page, "visibility", &sample->visibility, 1);
    }
    if (dark_count > MAX_DARK_LIGHTS)
        add_heading(page,
                    arena_format(&page->memory, "other lights that do not reach this point: %u",
                                 dark_count - MAX_DARK_LIGHTS));
    add_heading(page, "ambient light");
    add_numbers(page, "color", report->found->ambient, 3);
}

static void add_debug(report_page *page, const veneer_inspection *found) {
    if (found->debug_count)
        add_heading(page, "vn_debug");
    for (uint32_t i = 0; i < found->debug_count; i++) {
        const veneer_debug_value *each = &found->debug[i];
        const char *name =
            arena_format(&page->memory, "%s:%u: %s", each->file, each->line, each->text);
        const char *value = numbers_text(page, each->value, each->count);
        *ARRAY_PUSH(page->lines) = (report_line){REPORT_DEBUG, name, value};
    }
    if (found->debug_omitted)
        add_value(page, arena_format(&page->memory, "and %u more", found->debug_omitted), "");
}

static void add_object(report_page *page, const pixel_report *report) {
    const veneer_inspection *found = report->found;
    veneer_object_info object = veneer_describe_object(report->scene, found->object);
    veneer_material_info material = veneer_describe_material(report->scene, object.material);
    add_heading(
        page, arena_format(
                  &page->memory, "pixel %d,%d: object \"%s\", material \"%s\" (plugin %s, pass %u)",
                  report->x, report->y, object.name, material.name, material.plugin, found->pass));
    add_surface(page, found);
    add_lights(page, report);
    add_debug(page, found);
    add_heading(page, "shade");
    add_numbers(page, "color", found->color, 3);
    add_numbers(page, "alpha", &found->color[3], 1);
}

report_page pixel_report_page(const pixel_report *report) {
    const veneer_inspection *found = report->found;
    report_page page = {0};
    if (found->object != VENEER_NONE)
        add_object(&page, report);
    else
        add_heading(&page,
                    arena_format(&page.memory, "pixel %d,%d: no object", report->x, report->y));
    const uint8_t *bytes = report->encoded;
    add_heading(&page, "picture");
    add_numbers(&page, "linear", report->linear, 4);
    add_numbers(&page, "srgb", (float[]){bytes[0], bytes[1], bytes[2], bytes[3]}, 4);
    if (found->invalid_step)
        add_heading(&page, arena_format(&page.memory,
                                        "The first NaN or infinity is in `%s`, after the %s step.",
                                        found->invalid_field, found->invalid_step));
    return page;
}

void report_page_free(report_page *page) {
    free(page->lines.items);
    arena_free(&page->memory);
    *page = (report_page){0};
}

text report_page_text(const report_page *page) {
    text all = {0};
    for (size_t i = 0; i < page->lines.count; i++) {
        const report_line *line = &page->lines.items[i];
        if (line->kind == REPORT_HEADING)
            text_add(&all, "%s%s\n", i ? "\n" : "", line->name);
        else if (line->kind == REPORT_DEBUG)
            text_add(&all, "  %s = %s\n", line->name, line->value);
        else
            text_add(&all, "  %-*s%s\n", *line->value ? 20 : 0, line->name, line->value);
    }
    return all;
}

void pixel_report_print_text(const pixel_report *report) {
    report_page page = pixel_report_page(report);
    text all = report_page_text(&page);
    print_result("%s", text_string(&all));
    text_free(&all);
    report_page_free(&page);
}
