#include "viewer/work/models.h"

#include "base/file.h"
#include "cli/json_output.h"
#include "viewer/draft.h"

const char *const model_keys[] = {"mesh",    "material",  "parts", "hide",
                                  "variant", "animation", NULL};

const char *models_file_of(const viewer *view, uint32_t node) {
    const char *mesh = veneer_describe_node_source(view->shown.scene, node).mesh;
    return mesh && strchr(mesh, '.') && !veneer_describe_node(view->shown.scene, node).in_model
               ? mesh
               : NULL;
}

uint32_t models_current(const viewer *view) {
    if (models_file_of(view, view->shown.selected_node))
        return view->shown.selected_node;
    for (uint32_t node = 0; node < view->shown.places.count; node++)
        if (models_file_of(view, node))
            return node;
    return VENEER_NONE;
}

bool models_are_same_file(const char *path, const char *other) {
    if (!path || !other)
        return false;
    file_stamp first = file_stamp_of(path), second = file_stamp_of(other);
    return first.inode && first.inode == second.inode && first.device == second.device;
}

uint32_t models_find(const viewer *view, const char *path) {
    if (models_are_same_file(models_file_of(view, view->shown.selected_node), path))
        return view->shown.selected_node;
    const char *last = NULL; /* nodes that share a model share its string too */
    for (uint32_t node = 0; node < view->shown.places.count; node++) {
        const char *file = models_file_of(view, node);
        if (file != last && models_are_same_file(file, path))
            return node;
        last = file ? file : last;
    }
    return VENEER_NONE;
}

cJSON *models_make_node(const char *path) {
    cJSON *node = cJSON_CreateObject();
    char *whole = realpath(path, NULL);
    json_add_text(node, "mesh", whole ? whole : path);
    json_put(node, "material", draft_bare_material(path));
    free(whole);
    return node;
}

bool models_has_plain_material(const cJSON *node) {
    cJSON *plain = draft_bare_material("any.obj");
    const cJSON *material = json_get(node, "material");
    bool is_plain = !material || cJSON_Compare(material, plain, false);
    cJSON_Delete(plain);
    return is_plain;
}

void models_replace(viewer *view, uint32_t node, const cJSON *source) {
    cJSON *stated = draft_node(view, node);
    for (const char *const *key = model_keys; *key; key++)
        json_put(stated, *key, cJSON_Duplicate(json_get(source, *key), true));
    json_put(stated, "mesh", json_path(view->edited->path, json_get(source, "mesh")->valuestring));
}
