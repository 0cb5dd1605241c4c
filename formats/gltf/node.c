/* The hierarchy of a glTF, with its cameras, lights and instances. */
#include "gltf/reader.h"

#include <math.h>
#include <string.h>

/* A node takes as much memory as this many values. */
enum { NODE_WORK = 24 };

static affine compose(gltf *g, const cJSON *where, const float translation[3],
                      const float rotation[4], const float scale[3]) {
    if (rotation[0] != 0 || rotation[1] != 0 || rotation[2] != 0 || rotation[3] != 0)
        return affine_compose(translation, rotation, scale);
    gltf_fail(g, where, "its rotation is all zeros; expected a unit quaternion");
    return AFFINE_IDENTITY;
}

static affine read_transform(gltf *g, const cJSON *node) {
    float columns[16], translation[3] = {0, 0, 0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (gltf_numbers(g, node, "matrix", columns, 16))
        return affine_from_columns(columns);
    gltf_numbers(g, node, "translation", translation, 3);
    gltf_numbers(g, node, "rotation", rotation, 4);
    gltf_numbers(g, node, "scale", scale, 3);
    return compose(g, node, translation, rotation, scale);
}

static const cJSON *node_json(const gltf *g, uint32_t index) {
    return g->lists[GLTF_NODES].items[index].json;
}

static const cJSON *first_child(gltf *g, uint32_t index) {
    return gltf_first(g, node_json(g, index), "children", cJSON_Array);
}

/* VENEER_NONE on failure. */
static uint32_t node_index(gltf *g, const cJSON *reference) {
    const gltf_item *item = gltf_item_at(g, reference, GLTF_NODES);
    return item ? gltf_index_of(g, item, GLTF_NODES) : VENEER_NONE;
}

/* Whether `ancestor` is `node` or lies above it, by the parents found so far. */
static bool is_above(const gltf *g, uint32_t ancestor, uint32_t node) {
    for (uint32_t step = 0; node != VENEER_NONE && step <= g->lists[GLTF_NODES].count; step++) {
        if (node == ancestor)
            return true;
        node = g->links[node].parent;
    }
    return false;
}

static void find_parents(gltf *g) {
    uint32_t count = g->lists[GLTF_NODES].count;
    for (uint32_t i = 0; i < count; i++)
        g->links[i] = (gltf_link){.parent = VENEER_NONE,
                                  .placed = VENEER_NONE,
                                  .parent_from_local = read_transform(g, node_json(g, i))};
    for (uint32_t i = 0; i < count; i++) {
        for (const cJSON *child = first_child(g, i); child && !g->failed; child = child->next) {
            uint32_t index = node_index(g, child);
            if (index == VENEER_NONE)
                return;
            if (g->links[index].parent == VENEER_NONE)
                g->links[index].parent = i;
            else if (is_above(g, index, i))
                gltf_fail(g, child, "a cycle of nodes: nodes[%u] is its own descendant", index);
            else
                gltf_fail(g, child, "nodes[%u] is already a child of nodes[%u]", index,
                          g->links[index].parent);
        }
    }
}

/* Lists all nodes with parents first, and places them in the world. */
static void sort_nodes(gltf *g, uint32_t *order) {
    uint32_t count = g->lists[GLTF_NODES].count, listed = 0;
    for (uint32_t i = 0; i < count; i++)
        if (g->links[i].parent == VENEER_NONE)
            order[listed++] = i;
    for (uint32_t i = 0; i < listed; i++) {
        gltf_link *link = &g->links[order[i]];
        link->world_from_local = link->parent == VENEER_NONE
                                     ? link->parent_from_local
                                     : affine_multiply(&g->links[link->parent].world_from_local,
                                                       &link->parent_from_local);
        g->lists[GLTF_NODES].items[order[i]].done = true;
        for (const cJSON *child = first_child(g, order[i]); child; child = child->next)
            order[listed++] = (uint32_t)child->valuedouble;
    }
    /* A node that no root leads to is below a cycle. Following its parents reaches that cycle. */
    for (uint32_t i = 0; i < count && !g->failed; i++) {
        if (g->lists[GLTF_NODES].items[i].done)
            continue;
        uint32_t within = i;
        for (uint32_t step = 0; step < count; step++)
            within = g->links[within].parent;
        gltf_fail(g, node_json(g, within), "a cycle of nodes: it is its own descendant");
    }
}

static void mark_shown_roots(gltf *g) {
    const gltf_item *scene = gltf_follow(g, g->root, "scene", GLTF_SCENES);
    if (!scene && g->lists[GLTF_SCENES].count)
        scene = g->lists[GLTF_SCENES].items;
    if (!scene) {
        for (uint32_t i = 0; i < g->lists[GLTF_NODES].count; i++)
            g->links[i].is_shown_root = g->links[i].parent == VENEER_NONE;
        return;
    }
    if (g->lists[GLTF_SCENES].count > 1)
        builder_warn(g->build, "of its %u scenes only the default, scenes[%u], is shown",
                     g->lists[GLTF_SCENES].count, gltf_index_of(g, scene, GLTF_SCENES));
    for (const cJSON *root = gltf_first(g, scene->json, "nodes", cJSON_Array); root && !g->failed;
         root = root->next) {
        uint32_t index = node_index(g, root);
        if (index == VENEER_NONE)
            return;
        if (g->links[index].parent != VENEER_NONE)
            gltf_fail(g, root, "nodes[%u] is not a root: it is a child of nodes[%u]", index,
                      g->links[index].parent);
        g->links[index].is_shown_root = true;
    }
}

static const veneer_camera *read_camera(gltf *g, const gltf_item *item, camera_frustum *frustum) {
    if (!item)
        return NULL;
    veneer_camera *camera = arena_take(&g->build->made->memory, 1, sizeof *camera);
    *camera = (veneer_camera){.target = {0, 0, -1}, .up = {0, 1, 0}};
    bool flat = strcmp(gltf_string(g, item->json, "type", ""), "orthographic") == 0;
    const char *key = flat ? "orthographic" : "perspective", *size_key = flat ? "ymag" : "yfov";
    gltf_require(g, item->json, key);
    const cJSON *lens = gltf_member(g, item->json, key, cJSON_Object);
    gltf_require(g, lens, size_key);
    float value = gltf_number(g, lens, size_key, 1);
    if (flat)
        camera->ortho_height = 2 * fabsf(value);
    else
        camera->fov_y_degrees = (float)(value * 180.0 / M_PI);
    if (flat ? value == 0 || !isfinite(camera->ortho_height) : value <= 0 || value >= (float)M_PI) {
        builder_warn(g->build, "a camera whose %s is %g is ignored", size_key, value);
        return NULL;
    }
    float aspect = flat ? fabsf(gltf_number(g, lens, "xmag", 0) / value)
                        : gltf_number(g, lens, "aspectRatio", 0);
    *frustum = (camera_frustum){.near = fmaxf(gltf_number(g, lens, "znear", 0), 0),
                                .far = gltf_number(g, lens, "zfar", 0),
                                .aspect = aspect > 0 && isfinite(aspect) ? aspect : 0};
    if (frustum->far <= frustum->near)
        frustum->far = 0;
    return camera;
}

static const light_desc *read_light(gltf *g, const gltf_item *item) {
    if (!item)
        return NULL;
    const cJSON *json = item->json, *spot = gltf_member(g, json, "spot", cJSON_Object);
    light_desc *light = arena_take(&g->build->made->memory, 1, sizeof *light);
    *light = (light_desc){.direction = {0, 0, -1},
                          .color = {1, 1, 1},
                          .intensity = fmaxf(gltf_number(g, json, "intensity", 1), 0) / (float)M_PI,
                          .range = fmaxf(gltf_number(g, json, "range", 0), 0)};
    gltf_numbers(g, json, "color", light->color, 3);
    for (int i = 0; i < 3; i++)
        light->color[i] = fmaxf(light->color[i], 0);
    gltf_require(g, json, "type");
    const char *type = gltf_string(g, json, "type", "");
    if (strcmp(type, "directional") == 0) {
        light->range = 0;
    } else if (strcmp(type, "point") == 0) {
        light->type = LIGHT_POINT;
    } else if (strcmp(type, "spot") == 0) {
        light->type = LIGHT_SPOT;
        float outer = gltf_number(g, spot, "outerConeAngle", (float)M_PI_4);
        light->outer_radians = fminf(fmaxf(outer, 0), (float)M_PI_2);
        light->inner_radians =
            fminf(fmaxf(gltf_number(g, spot, "innerConeAngle", 0), 0), light->outer_radians);
    } else {
        gltf_fail(g, json, "type is \"%s\"; expected directional, point or spot", type);
    }
    return light;
}

/* Returns its index. */
static uint32_t add_node(gltf *g, const cJSON *where, const model_node *node) {
    if (gltf_spend(g, where, NODE_WORK) && !builder_add_node(g->build, node))
        gltf_fail_at(g, where);
    return g->build->made->node_count - 1;
}

/* Adds a copy of `instance` for each transform of EXT_mesh_gpu_instancing. */
static void add_instances(gltf *g, const cJSON *attributes, model_node instance) {
    static const char *const names[3] = {"TRANSLATION", "ROTATION", "SCALE"};
    gltf_accessor accessors[3];
    bool present[3];
    size_t count = 0;
    for (int i = 0; i < 3; i++) {
        const cJSON *reference = gltf_member(g, attributes, names[i], cJSON_Number);
        int width = i == 1 ? 4 : 3;
        present[i] = gltf_open_accessor(g, reference, width, width, &accessors[i]);
        if (present[i] && count && accessors[i].count != count)
            gltf_fail(g, reference, "it has %zu instances, but the attribute before it has %zu",
                      accessors[i].count, count);
        if (present[i])
            count = accessors[i].count;
    }
    if (!count)
        add_node(g, attributes, &instance);
    for (uint32_t index = 0; index < count && !g->failed; index++) {
        float parts[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (int i = 0; i < 3; i++)
            if (present[i])
                gltf_read_floats(&accessors[i], &index, 1, parts[i], 4);
        instance.parent_from_local = compose(g, attributes, parts[0], parts[1], parts[2]);
        add_node(g, attributes, &instance);
    }
}

/* For the node that was added last. */
static void keep_exact_translation(gltf *g, const cJSON *node) {
    const cJSON *matrix = gltf_member(g, node, "matrix", cJSON_Array);
    const cJSON *value =
        matrix ? cJSON_GetArrayItem(matrix, 12) : gltf_first(g, node, "translation", cJSON_Array);
    if (!value || g->failed)
        return;
    const double translation[3] = {value->valuedouble, value->next->valuedouble,
                                   value->next->next->valuedouble};
    builder_refine_node(g->build, g->build->made->node_count - 1, translation);
}

static bool is_hidden(gltf *g, const cJSON *node, const gltf_link *link) {
    const cJSON *extension = gltf_extension(g, node, "KHR_node_visibility");
    return cJSON_IsFalse(gltf_member(g, extension, "visible", cJSON_True | cJSON_False)) ||
           (link->parent != VENEER_NONE && g->links[link->parent].is_hidden);
}

static void place_node(gltf *g, const cJSON *json, gltf_link *link, uint32_t parent) {
    const char *name = gltf_string(g, json, "name", "");
    model_node node = {.name = *name ? arena_string(&g->build->made->memory, name) : NULL,
                       .parent = parent,
                       .parent_from_local = link->parent_from_local};
    node.camera = read_camera(g, gltf_follow(g, json, "camera", GLTF_CAMERAS), &node.frustum);
    /* A hidden node loses its mesh and its light. It can still be a joint or a camera. */
    link->is_hidden = is_hidden(g, json, link);
    const cJSON *shown = link->is_hidden ? NULL : json;
    node.light = read_light(
        g, gltf_follow(g, gltf_extension(g, shown, "KHR_lights_punctual"), "light", GLTF_LIGHTS));
    /* Skinned parts ignore their node's transform, and instances each add one. */
    model_node apart = {
        .name = node.name, .parent = VENEER_NONE, .parent_from_local = AFFINE_IDENTITY};
    gltf_item *item = gltf_follow(g, shown, "mesh", GLTF_MESHES);
    bool skinned = item && gltf_read_mesh(g, item, json, &apart);
    const cJSON *instancing = item ? gltf_extension(g, json, "EXT_mesh_gpu_instancing") : NULL;
    if (!skinned && !instancing) {
        node.first_part = apart.first_part;
        node.part_count = apart.part_count;
        node.first_weight = apart.first_weight;
    }
    link->first_weight = apart.first_weight;
    link->weight_count = item ? (uint32_t)g->build->made->weights.count - apart.first_weight : 0;
    link->placed = add_node(g, json, &node);
    keep_exact_translation(g, json);
    if (!skinned)
        apart.parent = link->placed;
    if (instancing)
        add_instances(g, gltf_member(g, instancing, "attributes", cJSON_Object), apart);
    else if (skinned)
        add_node(g, json, &apart);
}

/* A file with no nodes is a library of meshes. */
static void place_bare_meshes(gltf *g) {
    for (uint32_t i = 0; i < g->lists[GLTF_MESHES].count && !g->failed; i++) {
        gltf_item *item = &g->lists[GLTF_MESHES].items[i];
        model_node node = {.parent = VENEER_NONE, .parent_from_local = AFFINE_IDENTITY};
        gltf_read_mesh(g, item, NULL, &node);
        add_node(g, item->json, &node);
    }
}

void gltf_read_scene(gltf *g) {
    uint32_t count = g->lists[GLTF_NODES].count;
    g->links = gltf_scratch(g, count, sizeof *g->links);
    uint32_t *order = gltf_scratch(g, count, sizeof *order);
    if (!g->links || !order)
        return;
    find_parents(g);
    if (!g->failed)
        sort_nodes(g, order);
    mark_shown_roots(g);
    for (uint32_t i = 0; i < count && !g->failed; i++) {
        gltf_link *link = &g->links[order[i]];
        uint32_t parent = link->parent == VENEER_NONE ? VENEER_NONE : g->links[link->parent].placed;
        if (link->is_shown_root || parent != VENEER_NONE)
            place_node(g, node_json(g, order[i]), link, parent);
    }
    if (count == 0)
        place_bare_meshes(g);
    gltf_place_joints(g);
}
