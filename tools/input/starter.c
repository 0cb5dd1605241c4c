#include "input/starter.h"

#include "cli/json_output.h"
#include "input/json_layout.h"
#include "input/settings_json.h"

cJSON *starter_scene(const char *name, const char *mesh_name) {
    cJSON *scene = cJSON_CreateObject(), *node = cJSON_CreateObject();
    const veneer_settings settings = settings_default(true);
    settings_json_write(scene, "", &settings, settings_not_default(&settings));
    cJSON_AddTrueToObject(scene, "preview");
    json_add_text(node, "name", name);
    json_add_text(node, "mesh", mesh_name);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(scene, "nodes"), node);
    return scene;
}

cJSON *starter_node(const cJSON *scene) {
    return cJSON_GetObjectItem(scene, "nodes")->child;
}

bool starter_shows_both_sides(const char *model_path) {
    return !text_has_suffix(model_path, ".glb") && !text_has_suffix(model_path, ".gltf");
}

const char *starter_finish(cJSON *scene, arena *pool) {
    text laid_out = {0};
    json_lay_out(&laid_out, scene, (json_style){"", "  ", "\n"});
    const char *finished = arena_format(pool, "%s\n", text_string(&laid_out));
    text_free(&laid_out);
    cJSON_Delete(scene);
    return finished;
}
