#include "document/scene_json.h"

#include "base/text.h"
#include "document/fold.h"

#include <string.h>

static void list_nodes(scene_json *scene, const cJSON *list, uint32_t parent) {
    for (cJSON *node = list ? list->child : NULL; node; node = node->next) {
        *ARRAY_PUSH(scene->nodes) = (listed_node){node, parent};
        list_nodes(scene, json_get(node, "children"), (uint32_t)scene->nodes.count - 1);
    }
}

scene_json scene_json_index(cJSON *root, const char *source) {
    scene_json scene = {.root = root, .source = source};
    list_nodes(&scene, json_get(root, "nodes"), VENEER_NONE);
    return scene;
}

cJSON *scene_json_node(const scene_json *scene, uint32_t place) {
    return fold_open(scene->nodes.items[place].json, scene->source);
}

cJSON *scene_json_siblings(const scene_json *scene, uint32_t place) {
    uint32_t parent = scene->nodes.items[place].parent;
    return parent == VENEER_NONE ? json_get(scene->root, "nodes")
                                 : json_get(scene_json_node(scene, parent), "children");
}

uint32_t scene_json_place_count(const cJSON *node) {
    uint32_t count = 1;
    const cJSON *children = json_get(node, "children");
    for (const cJSON *child = children ? children->child : NULL; child; child = child->next)
        count += scene_json_place_count(child);
    return count;
}

static void add_item_name(text *key, model_item item, bool by_number) {
    if (item.name && !by_number)
        text_add(key, "%s", item.name);
    else
        text_add(key, "#%u", item.number);
}

/* A key of "parts": "MATERIAL" or, `with_node`, "NODE/MATERIAL". Bits 0 and 1 of `spelling` give
 * the material and the node by number. */
enum { SPELLING_COUNT = 4 };
static text make_key(part_address part, bool with_node, int spelling) {
    text key = {0};
    if (with_node) {
        add_item_name(&key, part.model_node, spelling & 2);
        text_add(&key, "/");
    }
    add_item_name(&key, part.material, spelling & 1);
    return key;
}

/* The member of "parts" for this part. A number outranks a name, as it does when a scene loads. */
static cJSON *find_in_parts(const scene_json *scene, part_address part, bool with_node) {
    const cJSON *parts = json_get(scene_json_node(scene, part.node), "parts");
    cJSON *found = NULL;
    for (int spelling = SPELLING_COUNT; parts && !found && spelling-- > 0;) {
        text key = make_key(part, with_node, spelling);
        found = json_get(parts, text_string(&key));
        text_free(&key);
    }
    return found;
}

cJSON *scene_json_assign(const scene_json *scene, part_address part, cJSON *material, bool own) {
    cJSON *node = scene_json_node(scene, part.node);
    bool with_node = (own && part.is_shared) || find_in_parts(scene, part, true);
    /* Children would inherit a "material". */
    if (!with_node && part.is_whole && !json_get(node, "children") && !json_get(node, "parts"))
        return json_put(node, "material", material);
    const cJSON *old = find_in_parts(scene, part, with_node);
    text key = make_key(part, with_node, 0);
    json_put(json_open(node, "parts", NULL), old ? old->string : text_string(&key), material);
    text_free(&key);
    return material;
}

/* What the scene's text gives a part as its material: a name, an object or NULL. */
typedef struct statement {
    cJSON *value;
    bool covers_one_material; /* of the model: it does not stand for several different ones */
    bool covers_one_object;
} statement;

static statement find_statement(const scene_json *scene, part_address part) {
    cJSON *value = find_in_parts(scene, part, true);
    if (value)
        return (statement){value, true, true};
    value = find_in_parts(scene, part, false);
    if (value)
        return (statement){value, true, !part.is_shared};
    const listed_node *nodes = scene->nodes.items;
    bool is_inherited_or_passed_on = json_get(scene_json_node(scene, part.node), "children");
    for (uint32_t at = part.node; !value && at != VENEER_NONE; at = nodes[at].parent) {
        value = json_get(scene_json_node(scene, at), "material");
        is_inherited_or_passed_on |= at != part.node;
    }
    return (statement){value, part.is_whole,
                       part.is_whole && !part.is_shared && !is_inherited_or_passed_on};
}

cJSON *scene_json_find_material(const scene_json *scene, part_address part) {
    cJSON *stated = find_statement(scene, part).value;
    const char *name = cJSON_GetStringValue(stated);
    return name ? json_get(json_get(scene->root, "materials"), name) : stated;
}

cJSON *scene_json_material(const scene_json *scene, part_address part, bool own) {
    statement stated = find_statement(scene, part);
    cJSON *found = scene_json_find_material(scene, part);
    bool is_entry = found != stated.value;
    if (found &&
        (own ? !is_entry && stated.covers_one_object : is_entry || stated.covers_one_material))
        return found;
    cJSON *made = found ? cJSON_Duplicate(found, true) : cJSON_CreateObject();
    if (!found)
        cJSON_AddStringToObject(made, "plugin", stated.value ? stated.value->valuestring : "pbr");
    return scene_json_assign(scene, part, made, own);
}
