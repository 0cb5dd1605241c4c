#include "cli/frame_parts.h"

#include "cli/json_output.h"
#include "cli/terminal.h"

#include <math.h>

enum { MAX_PRINTED_MATERIALS = 10 };

static void add_time(void *user, const char *pass, uint32_t material, double seconds) {
    frame_parts *parts = user;
    size_t index = 0;
    while (index < parts->passes.count && strcmp(parts->passes.items[index].name, pass) != 0)
        index++;
    if (index == parts->passes.count)
        *ARRAY_PUSH(parts->passes) = (frame_part){.name = pass};
    parts->passes.items[index].milliseconds += seconds * 1000;
    if (material != VENEER_NONE)
        parts->materials.items[material].milliseconds += seconds * 1000;
}

bool frame_parts_measure(frame_parts *parts, veneer_scene *scene, const veneer_frame *frame,
                         veneer_error *error) {
    uint32_t material_count = veneer_describe_scene(scene).material_count;
    for (uint32_t i = (uint32_t)parts->materials.count; i < material_count; i++) {
        veneer_material_info material = veneer_describe_material(scene, i);
        *ARRAY_PUSH(parts->materials) = (frame_part){material.name, .plugin = material.plugin};
    }
    parts->frame_count++;
    return veneer_time_frame(scene, frame, add_time, parts, error);
}

static int slowest_first(const void *first, const void *second) {
    const frame_part *a = first, *b = second;
    return (a->milliseconds < b->milliseconds) - (a->milliseconds > b->milliseconds);
}

/* Those that were never drawn are dropped. */
static void sort_materials(frame_parts *parts) {
    if (parts->materials.count)
        qsort(parts->materials.items, parts->materials.count, sizeof(frame_part), slowest_first);
    while (parts->materials.count &&
           parts->materials.items[parts->materials.count - 1].milliseconds == 0)
        parts->materials.count--;
}

static void print_parts(const char *heading, const frame_part *items, size_t count,
                        int frame_count) {
    for (size_t i = 0; i < count; i++) {
        print_result("%-10s%9.3f ms  %s", i == 0 ? heading : "",
                     items[i].milliseconds / frame_count, items[i].name);
        if (items[i].plugin && strcmp(items[i].plugin, items[i].name) != 0)
            print_result(" (%s)", items[i].plugin);
        print_result("\n");
    }
}

void frame_parts_print(frame_parts *parts) {
    sort_materials(parts);
    size_t count = parts->materials.count;
    size_t shown = count < MAX_PRINTED_MATERIALS ? count : MAX_PRINTED_MATERIALS;
    print_parts("passes", parts->passes.items, parts->passes.count, parts->frame_count);
    print_parts("materials", parts->materials.items, shown, parts->frame_count);
    if (shown < count)
        print_result("%13sand %zu more, which --json lists\n", "", count - shown);
}

static cJSON *parts_json(const frame_part *items, size_t count, int frame_count) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++) {
        cJSON *part = cJSON_CreateObject();
        json_add_text(part, "name", items[i].name);
        if (items[i].plugin)
            json_add_text(part, "plugin", items[i].plugin);
        cJSON_AddNumberToObject(part, "ms", round(items[i].milliseconds / frame_count * 1e4) / 1e4);
        cJSON_AddItemToArray(array, part);
    }
    return array;
}

void frame_parts_add_json(frame_parts *parts, cJSON *object) {
    sort_materials(parts);
    cJSON_AddItemToObject(object, "pass_times",
                          parts_json(parts->passes.items, parts->passes.count, parts->frame_count));
    cJSON_AddItemToObject(
        object, "material_times",
        parts_json(parts->materials.items, parts->materials.count, parts->frame_count));
}

void frame_parts_free(frame_parts *parts) {
    free(parts->passes.items);
    free(parts->materials.items);
}
