#include "document/scene_json.h"

#include "base/text.h"
#include "cli/json_output.h"

#include <string.h>

static void list_nodes(scene_json *scene, const cJSON *list, uint32_t parent) {
    for (cJSON *node = list ? list->child : NULL; node; node = node->next) {
        *ARRAY_PUSH(scene->nodes) = (listed_node){node, parent};
        list_nodes(scene, json_get(node, "children"), (uint32_t)scene->nodes.count - 1);
    }
}

scene_json scene_json_index(cJSON *root) {
    scene_json scene = {.root = root};
    list_nodes(&scene, json_get(root, "nodes"), VENEER_NONE);
    return scene;
}

cJSON *scene_json_assign(const scene_json *scene, scene_part_name part, cJSON *material) {
    cJSON *node = scene->nodes.items[part.node].json;
    /* Children would inherit a `material`. */
    if (part.is_whole && !json_get(node, "children") && !json_get(node, "parts"))
        return json_put(node, "material", material);
    return json_put(json_open(node, "parts", NULL), part.key, material);
}

cJSON *scene_json_material(const scene_json *scene, scene_part_name part, bool own) {
    const listed_node *nodes = scene->nodes.items;
    cJSON *stated = json_get(json_get(nodes[part.node].json, "parts"), part.key);
    if (cJSON_IsObject(stated))
        return stated;
    for (uint32_t at = part.node; !stated && at != VENEER_NONE; at = nodes[at].parent)
        stated = json_get(nodes[at].json, "material");
    const char *name = cJSON_GetStringValue(stated);
    cJSON *entry = name ? json_get(json_get(scene->root, "materials"), name) : NULL;
    if (!own && (entry || (cJSON_IsObject(stated) && part.is_whole)))
        return entry ? entry : stated;
    if (entry || cJSON_IsObject(stated))
        return scene_json_assign(scene, part, cJSON_Duplicate(entry ? entry : stated, true));
    cJSON *made = cJSON_CreateObject();
    cJSON_AddStringToObject(made, "plugin", name ? name : "pbr");
    return scene_json_assign(scene, part, made);
}
