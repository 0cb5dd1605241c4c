/* Expanding the graph and its models into nodes, objects, lights and a camera. */
#include "render/loader.h"

#include <string.h>

/* Beyond this, squared distances overflow a float. */
static const float FARTHEST = 1e18f;

static const model *model_of(const veneer_scene *scene, const scene_node *node) {
    return node->mesh == VENEER_NONE ? NULL : scene->models[node->mesh].loaded;
}

/* A shape's part hangs on the scene's node itself, which halves the nodes of most large scenes. */
static bool is_shape(const veneer_scene *scene, const scene_node *node) {
    return !scene->models[node->mesh].path;
}

static bool reserve(loader *load, veneer_error *error) {
    veneer_scene *scene = load->scene;
    const scene_graph *graph = scene->graph;
    size_t *objects_in = arena_take(&load->memory, graph->mesh_count, sizeof *objects_in);
    for (size_t i = 0; i < graph->mesh_count; i++) {
        const model *loaded = scene->models[i].loaded;
        for (uint32_t n = 0; loaded && n < loaded->node_count; n++)
            objects_in[i] += loaded->nodes[n].part_count;
    }
    size_t nodes = graph->node_count, objects = 0;
    for (size_t i = 0; i < graph->node_count; i++) {
        const scene_node *node = &graph->nodes[i];
        if (model_of(scene, node)) {
            nodes += is_shape(scene, node) ? 0 : model_of(scene, node)->node_count;
            objects += objects_in[node->mesh];
        }
    }
    if (nodes > LIMIT_NODES || objects > LIMIT_NODES)
        return fail(error, "%s: with its models it has %zu %s, over the node count limit of %d",
                    graph->path, nodes > objects ? nodes : objects,
                    nodes > objects ? "nodes" : "objects", LIMIT_NODES);
    scene->objects = memory_try(objects, sizeof *scene->objects, error);
    return (scene->objects && hierarchy_reserve(&scene->tree, nodes, error)) ||
           fail_within(error, "%s", graph->path);
}

static void add_objects(loader *load, const scene_node *node, uint32_t added,
                        const model_node *origin) {
    veneer_scene *scene = load->scene;
    hierarchy_node *holder = &scene->tree.nodes[added];
    holder->first_object = scene->object_count;
    for (uint32_t i = 0; i < origin->part_count; i++) {
        const pairing *paired = load_pair(load, node, origin->first_part + i, scene->object_count);
        if (paired)
            scene->objects[scene->object_count++] = (object){added, paired->look, paired->geometry};
    }
    holder->object_count = scene->object_count - holder->first_object;
}

/* The count goes one past the limit and no further, for load_nodes to refuse. */
static void add_light(veneer_scene *scene, const light_desc *light, uint32_t node) {
    if (light && scene->lights.lights.count <= LIMIT_LIGHTS)
        *ARRAY_PUSH(scene->lights.lights) = (placed_light){*light, node};
}

static void add_model(loader *load, const scene_node *node, uint32_t root) {
    veneer_scene *scene = load->scene;
    const model *loaded = model_of(scene, node);
    if (is_shape(scene, node)) {
        add_objects(load, node, root, &loaded->nodes[0]);
        return;
    }
    for (uint32_t i = 0; i < loaded->node_count; i++) {
        const model_node *origin = &loaded->nodes[i];
        const hierarchy_node made = {
            .parent = origin->parent == VENEER_NONE ? root : root + 1 + origin->parent,
            .scene_node = scene->tree.nodes[root].scene_node,
            .model_node = i,
        };
        uint32_t added = hierarchy_add(&scene->tree, made, &origin->parent_from_local);
        add_objects(load, node, added, origin);
        add_light(scene, origin->light, added);
    }
}

static bool check_parts(loader *load, const scene_node *node, const model *loaded) {
    bool carry_on = true;
    for (size_t i = 0; carry_on && node->extras && i < node->extras->part_count; i++) {
        const scene_part *part = &node->extras->parts[i];
        const char **names = memory_take(loaded->material_count, sizeof *names);
        size_t count = 0;
        bool found = false;
        for (uint32_t m = 0; m < loaded->material_count; m++) {
            names[count] = loaded->materials[m].name;
            found |= text_same_letters(names[count], part->name);
            count += *names[count] != '\0';
        }
        char hint[512];
        veneer_error error;
        if (!found) {
            fail(&error, "\"%s\" has no material of this name; %s",
                 load->scene->graph->meshes[node->mesh].name,
                 text_suggest(hint, part->name, names, count));
            carry_on = loader_report(load, (blame){true, part->place, NULL}, &error);
        }
        free(names);
    }
    return carry_on;
}

bool load_nodes(loader *load) {
    veneer_scene *scene = load->scene;
    const scene_graph *graph = scene->graph;
    veneer_error error;
    if (!reserve(load, &error)) {
        faults_add(&load->errors, &error);
        return false;
    }
    for (size_t i = 0; i < graph->light_count; i++)
        add_light(scene, &graph->lights[i], VENEER_NONE);
    uint32_t *numbers = arena_take(&load->memory, graph->node_count, sizeof *numbers);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const scene_node *node = &graph->nodes[i];
        const hierarchy_node made = {
            .parent = node->parent == VENEER_NONE ? VENEER_NONE : numbers[node->parent],
            .scene_node = i,
            .model_node = VENEER_NONE,
        };
        numbers[i] = hierarchy_add(&scene->tree, made, &node->parent_from_local);
        add_light(scene, node->extras ? node->extras->light : NULL, numbers[i]);
        if (model_of(scene, node) && check_parts(load, node, model_of(scene, node)))
            add_model(load, node, numbers[i]);
        if (load->errors.count && !load->errors.report)
            return false;
    }
    hierarchy_close(&scene->tree);
    if (scene->lights.lights.count <= LIMIT_LIGHTS)
        return true;
    fail(&error, "%s: it has more lights than the limit of %d", graph->path, LIMIT_LIGHTS);
    return faults_add(&load->errors, &error);
}

static const model_node *origin_of(const veneer_scene *scene, const hierarchy_node *node) {
    const model *loaded = model_of(scene, &scene->graph->nodes[node->scene_node]);
    return node->model_node == VENEER_NONE ? NULL : &loaded->nodes[node->model_node];
}

const char *scene_node_name(const veneer_scene *scene, uint32_t node) {
    const model_node *origin = origin_of(scene, &scene->tree.nodes[node]);
    return origin ? origin->name : scene->graph->nodes[scene->tree.nodes[node].scene_node].name;
}

static const veneer_camera *camera_at(const veneer_scene *scene, uint32_t node) {
    const model_node *origin = origin_of(scene, &scene->tree.nodes[node]);
    const scene_extras *extras = scene->graph->nodes[scene->tree.nodes[node].scene_node].extras;
    return origin ? origin->camera : extras ? extras->camera : NULL;
}

/* A model's own lights and cameras speak for the whole only when it is shown bare. */
static bool speaks_for_scene(const veneer_scene *scene, uint32_t node) {
    return scene->graph->bare_model || scene->tree.nodes[node].model_node == VENEER_NONE;
}

static bool choose_camera(veneer_scene *scene, const char *wanted, veneer_error *error) {
    scene->camera_node = VENEER_NONE;
    scene->camera = wanted ? NULL : scene->graph->camera;
    ARRAY(const char *) names = {0};
    *ARRAY_PUSH(names) = "fit";
    bool done = scene->camera || (wanted && text_same_letters(wanted, "fit"));
    for (uint32_t i = 0; !done && i < scene->tree.count; i++) {
        const char *name = camera_at(scene, i) ? scene_node_name(scene, i) : NULL;
        if (name)
            *ARRAY_PUSH(names) = name;
        done = wanted ? name && strcmp(name, wanted) == 0
                      : camera_at(scene, i) && speaks_for_scene(scene, i);
        scene->camera = done ? camera_at(scene, i) : NULL;
        scene->camera_node = done ? i : VENEER_NONE;
    }
    char hint[512];
    if (wanted && !done)
        fail(error, "no camera \"%s\"; %s", wanted,
             text_suggest(hint, wanted, names.items, names.count));
    free(names.items);
    return done || !wanted;
}

static bool wants_rig(const veneer_scene *scene) {
    bool wanted = !scene->graph->has_lights;
    for (size_t i = 0; wanted && i < scene->lights.lights.count; i++)
        wanted = !speaks_for_scene(scene, scene->lights.lights.items[i].node);
    return wanted;
}

static bool check_extent(loader *load) {
    const veneer_scene *scene = load->scene;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        box bounds = batches_object_bounds(scene, i);
        for (int axis = 0; axis < 3; axis++) {
            if (bounds.low[axis] > -FARTHEST && bounds.high[axis] < FARTHEST)
                continue;
            const scene_node *node =
                &scene->graph->nodes[scene->tree.nodes[scene->objects[i].node].scene_node];
            veneer_error error;
            fail(&error, "the mesh reaches over the limit of %g units from the origin", FARTHEST);
            loader_report(load, (blame){true, node->place, scene->models[node->mesh].path}, &error);
            return false;
        }
    }
    return true;
}

static bool settle_view(loader *load, veneer_error *error) {
    veneer_scene *scene = load->scene;
    if (!batches_create(scene, error) || !choose_camera(scene, load->desc->camera, error))
        return false;
    scene->first_bounds = cull_bounds(&scene->batched.bounds);
    veneer_camera camera = scene_facing(scene);
    if (!camera_check(&camera, error))
        return false;
    float axes[3][3];
    camera_axes(&camera, axes);
    if (wants_rig(scene))
        lights_add_rig(&scene->lights, axes, scene->surroundings != NULL);
    lights_close(&scene->lights);

    text *defines = &scene->shadings.defines;
    lights_define(&scene->lights, defines);
    text_add(defines, "%s%s", scene->surroundings ? "#define VN_ENVIRONMENT\n" : "",
             scene->graph->tonemap == TONEMAP_NEUTRAL ? "#define VN_TONEMAP\n" : "");
    return true;
}

bool load_finish_view(loader *load) {
    if (!check_extent(load))
        return false;
    veneer_error error;
    if (settle_view(load, &error))
        return true;
    error_prefix(&error, "%s", load->scene->graph->path);
    faults_add(&load->errors, &error);
    return false;
}
