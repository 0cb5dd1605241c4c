#include "world/nodes.h"

#include "base/limits.h"
#include "world/objects.h"
#include "world/parts.h"

#include <string.h>

/* A shape's part hangs on the scene's node itself, which halves the nodes of most large scenes. */
static bool has_own_nodes(const veneer_scene *scene, const scene_node *node) {
    return scene->meshes.items[node->mesh].path != NULL;
}

bool nodes_want_sources(edit *change, const node_plan *plan) {
    bool replaced = plan->replacement != VENEER_NONE;
    if (replaced && change->scene->sources.items[plan->replacement].in_scene &&
        !plan->replacements.count)
        return true;
    bool carry_on = true;
    for (const scene_node *node = plan->nodes; carry_on && node < plan->nodes + plan->count;
         node++) {
        if (node->mesh != VENEER_NONE && (node->material != VENEER_NONE || !replaced))
            carry_on = edit_want_source(change, node->material);
        for (size_t i = 0; carry_on && node->extras && i < node->extras->part_count; i++)
            carry_on = edit_want_source(change, node->extras->parts[i].material);
    }
    return carry_on;
}

typedef struct node_totals {
    size_t nodes, objects, lights;
} node_totals;

static node_totals count_all(const veneer_scene *scene, const node_plan *plan) {
    node_totals sum = {.nodes = plan->count};
    for (const scene_node *node = plan->nodes; node < plan->nodes + plan->count; node++) {
        const model *loaded = world_model(scene, node->mesh);
        sum.lights += node->extras && node->extras->light;
        sum.nodes += loaded && has_own_nodes(scene, node) ? loaded->node_count : 0;
        /* Past the limit, the other counts no longer matter, and could take very long. */
        for (uint32_t i = 0; loaded && i < loaded->node_count && sum.nodes <= LIMIT_NODES; i++) {
            sum.objects += loaded->nodes[i].part_count;
            sum.lights += loaded->nodes[i].light != NULL;
        }
    }
    return sum;
}

static bool reserve(veneer_scene *scene, node_plan *plan, veneer_error *error) {
    node_totals added = count_all(scene, plan);
    size_t nodes = added.nodes + scene->nodes.count - scene->tree.unused.count;
    size_t objects = added.objects + scene->objects.count - scene->unused_objects.count;
    if (nodes > LIMIT_NODES || objects > LIMIT_NODES)
        return fail(error, "with its models it has %zu %s, over the node count limit of %d",
                    nodes > objects ? nodes : objects, nodes > objects ? "nodes" : "objects",
                    LIMIT_NODES);
    if (added.lights + scene->lights.count - scene->rig_count > LIMIT_LIGHTS)
        return fail(error, "it has more lights than the limit of %d", LIMIT_LIGHTS);
    return hierarchy_reserve(&scene->tree, added.nodes, error) &&
           ARRAY_RESERVE(scene->nodes, added.nodes, error) &&
           ARRAY_RESERVE(scene->objects, added.objects, error) &&
           ARRAY_RESERVE(plan->primitives, added.objects, error);
}

static uint32_t variant_of(const node_plan *plan, const scene_node *node, const model *loaded) {
    uint32_t variant =
        loaded && plan->variant ? model_find_variant(loaded, plan->variant) : VENEER_NONE;
    if (variant == VENEER_NONE && loaded && node->extras && node->extras->variant)
        return model_find_variant(loaded, node->extras->variant);
    return variant;
}

/* Reports a name that none of these meshes has. */
static void check_variant(edit *change, const char *name, uint32_t first_mesh, size_t count,
                          source_location where) {
    ARRAY(const char *) names = {0};
    bool found = false;
    for (uint32_t i = first_mesh; i < first_mesh + count; i++) {
        const model *loaded = world_model(change->scene, i);
        found |= !loaded || model_find_variant(loaded, name) != VENEER_NONE;
        for (uint32_t v = 0; !found && v < loaded->variant_count; v++)
            *ARRAY_PUSH(names) = loaded->variants[v];
    }
    char hint[512];
    veneer_error error;
    if (!found) {
        fail(&error, "no variant \"%s\"; %s", name,
             names.count ? text_suggest(hint, name, names.items, names.count)
                         : "there are no glTF material variants here");
        loader_report(&change->loader, where, &error);
    }
    free(names.items);
}

static bool may_go_on(const edit *change) {
    return !edit_failed(change) || change->loader.errors.report;
}

static void plan_part(edit *change, node_plan *plan, const scene_node *node,
                      uint32_t model_node_index, uint32_t part, uint32_t variant) {
    const model *loaded = world_model(change->scene, node->mesh);
    uint32_t number = (uint32_t)plan->primitives.count;
    const size_t *single = table_find(&plan->replacements, &number, sizeof number);
    const primitive_request wanted = {
        .mesh = node->mesh,
        .part = part,
        .tangents = node->tangents,
        .source = parts_source(node, loaded, model_node_index,
                               model_part_material(loaded, part, variant)),
        .replacement = single ? (uint32_t)*single : plan->replacement,
        .where = {true, node->place, change->scene->meshes.items[node->mesh].path},
        .variant = variant,
    };
    *ARRAY_PUSH(plan->primitives) = edit_primitive(change, &wanted);
}

void nodes_plan(edit *change, node_plan *plan) {
    veneer_error error;
    if (!reserve(change->scene, plan, &error)) {
        error_prefix(&error, "%s", change->scene->graph->path);
        edit_refuse(change, &error);
        return;
    }
    if (plan->variant)
        check_variant(change, plan->variant, 0, change->scene->meshes.count,
                      (source_location){.model = change->scene->graph->path});
    for (const scene_node *node = plan->nodes;
         node < plan->nodes + plan->count && may_go_on(change); node++) {
        const model *loaded = world_model(change->scene, node->mesh);
        if (!loaded)
            continue;
        parts_check(change, node, loaded);
        if (node->extras && node->extras->variant)
            check_variant(change, node->extras->variant, node->mesh, 1,
                          (source_location){true, node->extras->variant_place, NULL});
        uint32_t variant = variant_of(plan, node, loaded);
        for (uint32_t n = 0; n < loaded->node_count; n++)
            for (uint32_t i = 0; i < loaded->nodes[n].part_count && may_go_on(change); i++)
                plan_part(change, plan, node, n, loaded->nodes[n].first_part + i, variant);
    }
}

void node_plan_free(node_plan *plan) {
    table_free(&plan->replacements);
    free(plan->primitives.items);
}

void nodes_list_name(veneer_scene *scene, uint32_t node) {
    const world_node *named = &scene->nodes.items[node];
    if (named->name)
        name_index_add(&scene->node_names, named->name, named->model_node != VENEER_NONE, node);
}

static bool owns_name(const world_node *node) {
    return node->name && node->scene_node == VENEER_NONE && node->model_node == VENEER_NONE;
}

void nodes_free_name(world_node *node) {
    if (owns_name(node))
        free((void *)node->name);
    node->name = NULL;
}

static uint32_t add_node(veneer_scene *scene, uint32_t parent, const affine *parent_from_local,
                         world_node made, const light_desc *light) {
    uint32_t node = hierarchy_add(&scene->tree, parent, parent_from_local);
    if (node == scene->nodes.count)
        ARRAY_PUSH(scene->nodes);
    made.name = owns_name(&made) ? memory_string(made.name) : made.name;
    scene->nodes.items[node] = made;
    if (scene->has_node_names)
        nodes_list_name(scene, node);
    if (light) {
        ARRAY_PUSH(scene->lights);
        world_light *before_rig = &scene->lights.items[scene->lights.count - 1 - scene->rig_count];
        memmove(before_rig + 1, before_rig, scene->rig_count * sizeof *before_rig);
        *before_rig = (world_light){*light, node};
    }
    return node;
}

/* `made` is what the model's nodes share with the one that holds it. Returns the primitives left.
 */
static const uint32_t *add_model(veneer_scene *scene, uint32_t holder, world_node made,
                                 const uint32_t *primitives) {
    const model *loaded = world_model(scene, made.mesh);
    uint32_t *numbers = memory_take(loaded->node_count, sizeof *numbers);
    for (uint32_t i = 0; i < loaded->node_count; i++) {
        const model_node *origin = &loaded->nodes[i];
        made.name = origin->name;
        made.model_node = i;
        numbers[i] =
            add_node(scene, origin->parent == VENEER_NONE ? holder : numbers[origin->parent],
                     &origin->parent_from_local, made, origin->light);
        scene->tree.nodes.items[numbers[i]].hidden =
            made.scene_node != VENEER_NONE &&
            parts_hide(&scene->graph->nodes[made.scene_node], loaded, i);
        objects_add(scene, numbers[i], primitives, origin->part_count);
        primitives += origin->part_count;
    }
    free(numbers);
    return primitives;
}

uint32_t nodes_add(veneer_scene *scene, uint32_t parent, const node_plan *plan) {
    const uint32_t *primitives = plan->primitives.items;
    uint32_t *numbers = memory_take(plan->count, sizeof *numbers);
    for (uint32_t i = 0; i < plan->count; i++) {
        const scene_node *node = &plan->nodes[i];
        world_node made = {
            .name = node->name,
            .scene_node = plan->nodes == scene->graph->nodes ? i : VENEER_NONE,
            .mesh = node->mesh,
            .model_node = VENEER_NONE,
            .source = node->material,
            .variant = variant_of(plan, node, world_model(scene, node->mesh)),
            .first_object = VENEER_NONE,
            .no_shadow = node->no_shadow,
        };
        memcpy(made.data, node->data, sizeof made.data);
        numbers[i] =
            add_node(scene, node->parent == VENEER_NONE ? parent : numbers[node->parent],
                     &node->parent_from_local, made, node->extras ? node->extras->light : NULL);
        scene->tree.nodes.items[numbers[i]].hidden = node->hidden;
        if (node->mesh != VENEER_NONE && has_own_nodes(scene, node))
            primitives = add_model(scene, numbers[i], made, primitives);
        else if (node->mesh != VENEER_NONE)
            objects_add(scene, numbers[i], primitives++, 1);
    }
    uint32_t first = numbers[0];
    free(numbers);
    return first;
}

const veneer_camera *nodes_camera_at(const veneer_scene *scene, uint32_t node) {
    const world_node *at = &scene->nodes.items[node];
    if (at->model_node != VENEER_NONE)
        return world_model(scene, at->mesh)->nodes[at->model_node].camera;
    const scene_extras *extras =
        at->scene_node == VENEER_NONE ? NULL : scene->graph->nodes[at->scene_node].extras;
    return extras ? extras->camera : NULL;
}
