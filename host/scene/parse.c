/* The top level of a scene's text, and the functions of scene.h that make a graph. */
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "scene/reader.h"

#include <cglm/vec3.h>
#include <math.h>
#include <string.h>

/* This comes first, because a newer scene's other keys would only be reported as unknown. */
static void check_version(reader *in, const cJSON *root) {
    for (const cJSON *member = root->child; member; member = member->next) {
        if (!member->string || !cJSON_IsNumber(member) || member->valuedouble <= SCENE_VERSION ||
            !text_same_letters(member->string, scene_root_object.keys[ROOT_VERSION].name))
            continue;
        reader_fail(in, member,
                    "this scene is of version %g, but this Veneer reads only version %d",
                    member->valuedouble, SCENE_VERSION);
        in->stopped = true;
    }
}

/* A string stands for an object with only "file", and an object without "file" is the studio. */
static void read_environment(reader *in, const field *given) {
    veneer_settings *settings = &in->graph->settings;
    const scene_setting *panorama = setting_named(&scene_environment_object, "file");
    float ambient[3];
    glm_vec3_copy(settings->ambient, ambient);
    in->graph->environment_place = json_place_of(given->json);
    setting_put(settings, panorama, (setting_value){.file = SCENE_STUDIO});
    if (cJSON_IsObject(given->json))
        fields_read(in, given->json, &scene_environment_object, &(field){0});
    else
        field_store_setting(in, given, panorama);
    /* The panorama changes the default ambient light, but not one that the scene states. */
    if (in->stated & SETTING_BIT(ambient))
        glm_vec3_copy(ambient, settings->ambient);
    settings->environment_rotation_degrees = fmodf(settings->environment_rotation_degrees, 360);
}

static void read_camera(reader *in, const field *given) {
    scene_graph *graph = in->graph;
    graph->camera_place = json_place_of(given->json);
    graph->camera_name = arena_string(&graph->memory, field_text(given));
    veneer_camera *camera = arena_take(&graph->memory, 1, sizeof *camera);
    if (!graph->camera_name && camera_read(in, given->json, false, camera))
        graph->camera = camera;
}

static void read_lights(reader *in, const cJSON *list) {
    scene_graph *graph = in->graph;
    size_t count = json_length(graph->document, list);
    graph->has_lights = true;
    if (count > LIMIT_LIGHTS) {
        reader_fail(in, list, "%zu are over the limit of %d lights", count, LIMIT_LIGHTS);
        return;
    }
    light_desc *lights = arena_take(&graph->memory, count, sizeof *lights);
    graph->lights = lights;
    for (json_cursor each = json_items(graph->document, list); reader_next(in, &each);)
        graph->light_count += light_read(in, each.item, &lights[graph->light_count]);
}

static void read_effects(reader *in, const cJSON *list) {
    scene_graph *graph = in->graph;
    size_t count = json_length(graph->document, list);
    if (count > LIMIT_EFFECTS) {
        reader_fail(in, list, "%zu are over the limit of %d effects", count, LIMIT_EFFECTS);
        return;
    }
    uint32_t *effects = arena_take(&graph->memory, count, sizeof *effects);
    graph->effects = effects;
    for (json_cursor each = json_items(graph->document, list); reader_next(in, &each);) {
        if (!field_read(in, each.item, scene_root_object.keys[ROOT_EFFECTS].item).json)
            continue;
        effects[graph->effect_count] = material_use(in, each.item);
        graph->effect_count += effects[graph->effect_count] != VENEER_NONE;
    }
}

static void read_root(reader *in, const cJSON *root) {
    check_version(in, root);
    field fields[ROOT_KEYS];
    fields_read(in, root, &scene_root_object, fields);
    in->graph->is_preview = cJSON_IsTrue(fields[ROOT_PREVIEW].json);
    if (fields[ROOT_CAMERA].json)
        read_camera(in, &fields[ROOT_CAMERA]);
    if (fields[ROOT_ENVIRONMENT].json)
        read_environment(in, &fields[ROOT_ENVIRONMENT]);
    if (fields[ROOT_LIGHTS].json)
        read_lights(in, fields[ROOT_LIGHTS].json);
    if (fields[ROOT_MATERIALS].json)
        materials_read(in, fields[ROOT_MATERIALS].json);
    if (fields[ROOT_EFFECTS].json)
        read_effects(in, fields[ROOT_EFFECTS].json);
    if (fields[ROOT_NODES].json)
        nodes_read(in, fields[ROOT_NODES].json);
}

static scene_graph *new_graph(const char *path) {
    scene_graph *graph = memory_take(1, sizeof *graph);
    graph->path = arena_string(&graph->memory, path);
    graph->settings = settings_default(false);
    return graph;
}

/* Hands the reader's lists to its graph. */
static void finish(reader *in) {
    scene_graph *graph = in->graph;
    graph->nodes = in->nodes;
    graph->meshes = in->meshes.items;
    graph->mesh_count = in->meshes.count;
    graph->materials = in->materials.items;
    graph->material_count = in->materials.count;
    table_free(&in->mesh_by_name);
    table_free(&in->material_by_name);
    table_free(&in->material_by_folded_name);
    table_free(&in->material_by_content);
}

scene_graph *scene_parse(const char *bytes, size_t size, const char *path, faults *errors) {
    veneer_error error;
    json_document *document = NULL;
    if (size > LIMIT_SCENE_BYTES)
        fail(&error, "%s: over the scene size limit of %zu MiB", path, LIMIT_SCENE_BYTES >> 20);
    else
        document = json_parse_lazily(bytes, size, path, JSON_TYPED, &error);
    if (!document) {
        faults_add(errors, &error);
        return NULL;
    }
    reader in = {.graph = new_graph(path), .errors = errors};
    in.graph->document = document;
    read_root(&in, json_root(document));
    finish(&in);
    json_drop_tree(document);
    if (!in.stopped)
        return in.graph;
    scene_free(in.graph);
    return NULL;
}

scene_graph *scene_for_model(const char *path) {
    reader in = {.graph = new_graph(path), .nodes = memory_take(1, sizeof(scene_node))};
    scene_graph *graph = in.graph;
    graph->bare_model = graph->is_preview = true;
    graph->settings = settings_default(true);
    *ARRAY_PUSH(in.meshes) = (scene_mesh){.name = graph->path, .path = graph->path};
    in.nodes[graph->node_count++] = (scene_node){
        .name = path_stem(&graph->memory, path),
        .parent = VENEER_NONE,
        .material = VENEER_NONE,
        .parent_from_local = AFFINE_IDENTITY,
    };
    finish(&in);
    return graph;
}

bool scene_parse_value(const scene_graph *graph, arena *pool, const char *json, scene_value *value,
                       veneer_error *error) {
    scene_graph lone = {.path = graph->path, .memory = *pool};
    lone.document = json_parse(json, strlen(json), "the value", JSON_TYPED, error);
    reader in = {.graph = &lone, .errors = &(faults){.first = error}};
    bool read = lone.document && value_read(&in, json_root(lone.document), value);
    json_free(lone.document);
    *pool = lone.memory;
    return read;
}
