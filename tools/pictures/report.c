/* A comparison in words and as JSON. Names are quoted in both, so that none can pass for a line of
 * the report. */
#include "pictures/compare.h"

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

static void add_json_figures(text *out, const difference *pixels, const region *part) {
    text_add(out, "\"pixels\":%zu,\"differing_pixels\":%zu,\"mean\":%.3f,\"max\":%.3f",
             part->pixels, part->differing, mean(part, part->sum), part->largest);
    if (pixels->channel == VENEER_CHANNEL_NORMAL)
        text_add(out, ",\"flipped_green\":%s",
                 region_has_flipped_green(pixels, part) ? "true" : "false");
    text_add(out, "}");
}

static void add_json_material(text *out, veneer_scene *scene, const char *key, uint32_t index) {
    veneer_material_info material = veneer_describe_material(scene, index);
    text_add(out, "\"%s\":", key);
    text_add_json(out, material.name);
    text_add(out, ",\"plugin\":");
    text_add_json(out, material.plugin);
    text_add(out, ",");
}

static void add_json_objects(text *out, veneer_scene *scene, const comparison *result) {
    const region *background = NULL;
    text_add(out, ",\"objects\":[");
    for (size_t i = 0, listed = 0; i < result->object_count; i++) {
        const region *part = &result->objects[i];
        if (part->index == VENEER_NONE) {
            background = part;
            continue;
        }
        veneer_object_info object = veneer_describe_object(scene, part->index);
        text_add(out, "%s{\"name\":", listed++ ? "," : "");
        text_add_json(out, object.name);
        text_add(out, ",\"index\":%u,", part->index);
        add_json_material(out, scene, "material", object.material);
        add_json_figures(out, &result->pixels, part);
    }
    text_add(out, "],\"background\":%s", background ? "{" : "null");
    if (background)
        add_json_figures(out, &result->pixels, background);
}

void report_add_json(text *out, veneer_scene *scene, const comparison *result) {
    const difference *pixels = &result->pixels;
    text_add(out,
             ",\"match\":%s,\"channel\":\"%s\",\"unit\":\"%s\",\"threshold\":%g,\"pixels\":%zu,"
             "\"differing_pixels\":%zu",
             result->differing ? "false" : "true", veneer_channel_name(pixels->channel),
             compare_in_degrees(pixels->channel) ? "degrees" : "delta_e", pixels->threshold,
             (size_t)pixels->picture->width * (size_t)pixels->picture->height, result->differing);
    add_json_objects(out, scene, result);
    text_add(out, ",\"materials\":[");
    for (size_t i = 0; i < result->material_count; i++) {
        text_add(out, "%s{", i ? "," : "");
        add_json_material(out, scene, "name", result->materials[i].index);
        add_json_figures(out, pixels, &result->materials[i]);
    }
    text_add(out, "]");
}
