/* Names are quoted as JSON strings in the text report too, so that no name can pass for a line of
 * the report. */
#include "pictures/report.h"

#include "cli/json_output.h"

enum { MOST_LINES = 20 };

static double mean(const region *part, double sum) {
    return part->measured ? sum / (double)part->measured : 0;
}

static void add_figures(text *out, const difference *pixels, const region *part) {
    text_add(out, ": %zu of %zu pixels", part->differing, part->pixels);
    if (part->measured)
        text_add(out, ", mean %.2f and at most %.2f %s", mean(part, part->sum), part->largest,
                 compare_in_degrees(pixels->channel) ? "degrees" : "delta E");
    text_add(out, "\n");
}

static void add_object_line(text *out, veneer_scene *scene, const difference *pixels,
                            const region *part) {
    if (part->index == VENEER_NONE) {
        text_add(out, "  background");
    } else {
        veneer_object_info object = veneer_describe_object(scene, part->index);
        text_add(out, "  object ");
        text_add_json(out, object.name);
        text_add(out, " in ");
        text_add_json(out, veneer_describe_material(scene, object.material).name);
    }
    add_figures(out, pixels, part);
    if (region_has_flipped_green(pixels, part))
        text_add(out,
                 "    a flipped green channel explains this: flipping it leaves %.2f degrees\n",
                 mean(part, part->sum_if_flipped));
}

static void add_remainder(text *out, size_t count, const char *things) {
    if (count > MOST_LINES)
        text_add(out, "  and %zu more %s; --json lists all\n", count - MOST_LINES, things);
}

void report_add_text(text *out, veneer_scene *scene, const comparison *result) {
    bool flipped = false;
    for (size_t i = 0; i < result->object_count && i < MOST_LINES; i++) {
        add_object_line(out, scene, &result->pixels, &result->objects[i]);
        flipped |= region_has_flipped_green(&result->pixels, &result->objects[i]);
    }
    add_remainder(out, result->object_count, "objects");
    for (size_t i = 0; i < result->material_count && i < MOST_LINES; i++) {
        text_add(out, "  material ");
        text_add_json(out, veneer_describe_material(scene, result->materials[i].index).name);
        add_figures(out, &result->pixels, &result->materials[i]);
    }
    add_remainder(out, result->material_count, "materials");
    if (result->pixels.picture->type != result->pixels.reference->type)
        text_add(out, "  the reference has another bit depth; was it made with this --channel?\n");
    if (flipped)
        text_add(out, "  one of the two pictures reads a DirectX map as OpenGL; `veneer map check "
                      "MAP` tells which it is\n");
}

static void add_distance(cJSON *object, const char *key, double distance) {
    cJSON_AddNumberToObject(object, key, round(distance * 1000) / 1000);
}

static cJSON *add_json_figures(cJSON *object, const difference *pixels, const region *part) {
    cJSON_AddNumberToObject(object, "pixels", (double)part->pixels);
    cJSON_AddNumberToObject(object, "differing_pixels", (double)part->differing);
    add_distance(object, "mean", mean(part, part->sum));
    add_distance(object, "max", part->largest);
    if (pixels->channel == VENEER_CHANNEL_NORMAL)
        cJSON_AddBoolToObject(object, "flipped_green", region_has_flipped_green(pixels, part));
    return object;
}

static void add_json_material(cJSON *object, veneer_scene *scene, const char *key, uint32_t index) {
    veneer_material_info material = veneer_describe_material(scene, index);
    json_add_text(object, key, material.name);
    json_add_text(object, "plugin", material.plugin);
}

static void add_json_objects(cJSON *line, veneer_scene *scene, const comparison *result) {
    cJSON *list = cJSON_AddArrayToObject(line, "objects"), *background = NULL;
    for (size_t i = 0; i < result->object_count; i++) {
        const region *part = &result->objects[i];
        cJSON *entry = cJSON_CreateObject();
        if (part->index == VENEER_NONE) {
            background = add_json_figures(entry, &result->pixels, part);
            continue;
        }
        veneer_object_info object = veneer_describe_object(scene, part->index);
        json_add_text(entry, "name", object.name);
        cJSON_AddNumberToObject(entry, "index", part->index);
        add_json_material(entry, scene, "material", object.material);
        cJSON_AddItemToArray(list, add_json_figures(entry, &result->pixels, part));
    }
    cJSON_AddItemToObject(line, "background", background ? background : cJSON_CreateNull());
}

void report_add_json(cJSON *line, veneer_scene *scene, const comparison *result) {
    const difference *pixels = &result->pixels;
    cJSON_AddBoolToObject(line, "match", !result->differing);
    json_add_text(line, "channel", veneer_channel_name(pixels->channel));
    json_add_text(line, "unit", compare_in_degrees(pixels->channel) ? "degrees" : "delta_e");
    cJSON_AddNumberToObject(line, "threshold", pixels->threshold);
    cJSON_AddNumberToObject(line, "pixels",
                            (double)pixels->picture->width * pixels->picture->height);
    cJSON_AddNumberToObject(line, "differing_pixels", (double)result->differing);
    add_json_objects(line, scene, result);
    cJSON *list = cJSON_AddArrayToObject(line, "materials");
    for (size_t i = 0; i < result->material_count; i++) {
        cJSON *entry = cJSON_CreateObject();
        add_json_material(entry, scene, "name", result->materials[i].index);
        cJSON_AddItemToArray(list, add_json_figures(entry, pixels, &result->materials[i]));
    }
}
