#include "gltf_write/nodes.h"

#include "gltf_write/meshes.h"

#include <math.h>

/* For a camera that states none. glTF requires a near plane, and a far one if it is orthographic.
 */
static const float DEFAULT_NEAR = 0.01f, DEFAULT_FAR = 10000, DEFAULT_FOV_DEGREES = 45;
/* glTF requires a spot light's inner angle to be less than its outer one. */
static const float MIN_CONE_FADE_RADIANS = 1e-4f;

static bool differ(const float *a, const float *b, int count) {
    for (int i = 0; i < count; i++)
        if (a[i] != b[i])
            return true;
    return false;
}

static bool *find_animated_nodes(const model *source) {
    bool *animated = memory_take(source->node_count, sizeof *animated);
    for (size_t clip = 0; clip < source->clips.count; clip++)
        for (uint32_t i = 0; i < source->clips.items[clip].node_count; i++)
            animated[source->clips.items[clip].nodes[i].node] = true;
    return animated;
}

/* A sheared node becomes two. An animated one cannot, since its clips replace its whole transform.
 */
static uint32_t place_node(node_tree *tree, const model_node *node, bool animated) {
    uint32_t parent = node->parent == VENEER_NONE ? VENEER_NONE : tree->placed[node->parent].node;
    trs outer, inner;
    if (trs_from_affine(&node->parent_from_local, &outer, &inner))
        return node_tree_add(tree, node->name, parent, outer);
    if (!animated)
        return node_tree_add(tree, node->name, node_tree_add(tree, NULL, parent, outer), inner);
    return node_tree_add(tree, node->name, parent, trs_without_shear(&node->parent_from_local));
}

/* The node itself, or a new child if a camera or light is not at its origin, looking along -Z. */
static tree_node *aim(node_tree *tree, uint32_t node, trs aimed) {
    const trs identity = TRS_IDENTITY;
    if (differ(aimed.translation, identity.translation, 3) ||
        differ(aimed.rotation, identity.rotation, 4))
        node = node_tree_add(tree, tree->nodes.items[node].name, node, aimed);
    return &tree->nodes.items[node];
}

static uint32_t write_camera(document *self, const veneer_camera *camera, camera_frustum frustum) {
    text json = {0};
    float near = frustum.near > 0 ? frustum.near : DEFAULT_NEAR;
    if (camera->ortho_height > 0) {
        float half = camera->ortho_height / 2;
        put_json(&json, "\"type\":\"orthographic\",\"orthographic\":{");
        put_json(&json, "\"xmag\":%.9g,\"ymag\":%.9g",
                 half * (frustum.aspect > 0 ? frustum.aspect : 1), half);
        frustum.far = frustum.far > near ? frustum.far : near + DEFAULT_FAR;
    } else {
        float degrees = camera->fov_y_degrees > 0 ? camera->fov_y_degrees : DEFAULT_FOV_DEGREES;
        put_json(&json, "\"type\":\"perspective\",\"perspective\":{");
        put_json(&json, "\"yfov\":%.9g", degrees * M_PI / 180);
        if (frustum.aspect > 0)
            put_json(&json, "\"aspectRatio\":%.9g", frustum.aspect);
    }
    put_json(&json, "\"znear\":%.9g", near);
    if (frustum.far > near)
        put_json(&json, "\"zfar\":%.9g", frustum.far);
    text_add(&json, "}");
    return document_share(self, LIST_CAMERAS, &json);
}

static uint32_t write_light(document *self, const light_desc *light) {
    static const char *const types[] = {
        [LIGHT_DIRECTIONAL] = "directional", [LIGHT_POINT] = "point", [LIGHT_SPOT] = "spot"};
    float peak = fmaxf(fmaxf(light->color[0], light->color[1]), fmaxf(light->color[2], 1));
    float color[3];
    for (int i = 0; i < 3; i++)
        color[i] = fmaxf(light->color[i], 0) / peak;
    text json = {0};
    put_json(&json, "\"type\":\"%s\"", types[light->type]);
    put_floats(&json, "color", color, 3);
    put_json(&json, "\"intensity\":%.9g", fmax(light->intensity, 0) * peak * M_PI);
    if (light->type != LIGHT_DIRECTIONAL && light->range > 0)
        put_json(&json, "\"range\":%.9g", light->range);
    if (light->type == LIGHT_SPOT) {
        float outer = fmaxf(light->outer_radians, 2 * MIN_CONE_FADE_RADIANS);
        outer = fminf(outer, nextafterf((float)M_PI_2, 0));
        put_json(&json, "\"spot\":{\"innerConeAngle\":%.9g,\"outerConeAngle\":%.9g}",
                 fminf(light->inner_radians, outer - MIN_CONE_FADE_RADIANS), outer);
    }
    return document_share(self, LIST_LIGHTS, &json);
}

static void attach_camera_and_light(document *self, node_tree *tree, const model_node *node,
                                    uint32_t placed) {
    static const float ahead[3] = {0, 0, -1}, above[3] = {0, 1, 0};
    const veneer_camera *camera = node->camera;
    if (camera) {
        float forward[3];
        for (int i = 0; i < 3; i++)
            forward[i] = camera->target[i] - camera->position[i];
        aim(tree, placed, trs_looking(camera->position, forward, camera->up))->camera =
            write_camera(self, camera, node->frustum);
    }
    const light_desc *light = node->light;
    if (light) {
        const float *forward = light->type == LIGHT_POINT ? ahead : light->direction;
        aim(tree, placed, trs_looking(light->position, forward, above))->light =
            write_light(self, light);
    }
}

static void put_transform(text *json, const trs *transform) {
    const trs identity = TRS_IDENTITY;
    if (differ(transform->translation, identity.translation, 3))
        put_floats(json, "translation", transform->translation, 3);
    if (differ(transform->rotation, identity.rotation, 4))
        put_floats(json, "rotation", transform->rotation, 4);
    if (differ(transform->scale, identity.scale, 3))
        put_floats(json, "scale", transform->scale, 3);
}

static void put_index(text *json, const char *key, uint32_t index) {
    if (index != VENEER_NONE)
        put_json(json, "\"%s\":%u", key, index);
}

static void write_tree(document *self, const node_tree *tree) {
    text *children = memory_take(tree->nodes.count, sizeof *children);
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        uint32_t parent = tree->nodes.items[i].parent;
        put_json(parent == VENEER_NONE ? &self->roots : &children[parent], "%u", i);
    }
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        const tree_node *node = &tree->nodes.items[i];
        text json = {0};
        put_name(&json, node->name);
        put_transform(&json, &node->transform);
        put_index(&json, "mesh", node->mesh);
        put_index(&json, "skin", node->skin);
        put_index(&json, "camera", node->camera);
        if (node->light != VENEER_NONE)
            put_json(&json, "\"extensions\":{\"KHR_lights_punctual\":{\"light\":%u}}", node->light);
        if (children[i].size)
            put_json(&json, "\"children\":[%s]", text_string(&children[i]));
        text_free(&children[i]);
        document_add(self, LIST_NODES, &json);
    }
    free(children);
}

void write_nodes(document *self, node_tree *tree) {
    const model *source = self->source;
    bool *animated = find_animated_nodes(source);
    tree->placed = memory_take(source->node_count, sizeof *tree->placed);
    for (uint32_t i = 0; i < source->node_count; i++) {
        uint32_t placed = place_node(tree, &source->nodes[i], animated[i]);
        tree->placed[i] = (placed_node){placed, placed};
        attach_camera_and_light(self, tree, &source->nodes[i], placed);
    }
    free(animated);
    write_meshes(self, tree);
    write_tree(self, tree);
}
