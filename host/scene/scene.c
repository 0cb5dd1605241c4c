#include "scene/scene.h"

#include "base/color.h"
#include "base/file.h"
#include "base/loose_path.h"

#include <string.h>

void scene_free(scene_graph *graph) {
    if (!graph)
        return;
    free((void *)graph->nodes);
    free((void *)graph->meshes);
    free((void *)graph->materials);
    json_free(graph->document);
    arena_free(&graph->memory);
    free(graph);
}

void scene_locate(const scene_graph *graph, json_place place, veneer_error *error) {
    if (graph->document)
        json_locate(graph->document, place, error);
}

void scene_suspect_decimal_comma(const scene_graph *graph, json_place list, veneer_error *error) {
    if (json_has_decimal_comma(graph->document, list))
        fail(error, "%s; " DECIMAL_COMMA_ADVICE, error->message);
}

/* JSON reads the "\n" of "maps\normal.png" as a newline. This puts the two characters back. */
static const char *restore_backslashes(arena *pool, const char *typed) {
    static const char controls[] = "\b\f\n\r\t", letters[] = "bfnrt";
    char *restored = arena_take(pool, strlen(typed) + 1, 2), *end = restored;
    for (; *typed; typed++) {
        const char *control = strchr(controls, *typed);
        if (control)
            *end++ = '\\';
        *end++ = *(control ? &letters[control - controls] : typed);
    }
    return restored;
}

const char *scene_path(const scene_graph *graph, arena *pool, const char *typed) {
    const char *found = path_find_loosely(pool, graph->path, typed);
    if (found)
        return found;
    const char *restored = restore_backslashes(pool, typed);
    if (strcmp(restored, typed) != 0)
        found = path_find_loosely(pool, graph->path, restored);
    return found ? found : path_beside(pool, graph->path, restored);
}

bool scene_hex_color(const char *typed, float linear[3]) {
    if (typed[0] != '#' || strspn(typed + 1, "0123456789abcdefABCDEF") != 6 || typed[7])
        return false;
    unsigned long bits = strtoul(typed + 1, NULL, 16);
    for (int i = 0; i < 3; i++)
        linear[i] = linear_from_srgb((float)(bits >> (16 - 8 * i) & 0xff) / 255);
    return true;
}
