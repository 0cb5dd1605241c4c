/* The tree of Model objects: their visibility and their transforms at rest. */
#include "fbx/scene.h"

/* The values of InheritType. */
enum { INHERIT_SCALE_ALONG_OWN_AXES, INHERIT_ALL, INHERIT_NO_SCALE };

static const vector UNIT_SCALE = {1, 1, 1};

/* GlobalSettings says which of the file's axes point right, up and to the front. */
static void read_root(fbx_scene *scene) {
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const fbx_object *settings = &scene->objects.settings;
    double centimetres = fbx_property_number(settings, "UnitScaleFactor", 1);
    scene->metres_per_unit = (centimetres > 0 ? centimetres : 1) / 100;
    fbx_matrix turned = {0}, unturned = {0}, inverse;
    for (int row = 0; row < 3; row++) {
        double axis = fbx_property_number(settings, names[row][0], row);
        double sign = fbx_property_number(settings, names[row][1], 1);
        if (axis >= 0 && axis <= 2)
            turned.rows[row][(int)axis] = copysign(scene->metres_per_unit, sign);
        unturned.rows[row][row] = scene->metres_per_unit;
    }
    fbx_matrix chosen = fbx_matrix_invert(&turned, &inverse) ? turned : unturned;
    scene->root = (fbx_node){.object = &scene->objects.root,
                             .scale = UNIT_SCALE,
                             .model_from_unscaled = chosen,
                             .model_from_local = chosen};
    scene->objects.root.made.node = &scene->root;
}

static void adopt(fbx_node *parent, fbx_node *child) {
    child->parent = parent;
    *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = child;
    parent->last_child = child;
}

static void adopt_children(fbx_file *file, fbx_node *parent) {
    FBX_EACH_LINK(link, file, parent->object->sources, FBX_MODEL)
        if (!*link->property && !link->object->made.node->parent)
            adopt(parent, link->object->made.node);
}

static void read_transform(fbx_node *node) {
    const fbx_object *object = node->object;
    fbx_transform *transform = &node->transform;
    node->ignores_rotation_space = fbx_property_number(object, "RotationActive", 1) == 0 ||
                                   fbx_property_number(object, "RotationSpaceForLimitOnly", 0) != 0;
    for (int i = 0; i < 3; i++)
        transform->values[FBX_SCALING][i] = 1;
    for (int i = 0; i < FBX_TRANSFORM_PROPERTY_COUNT; i++)
        if (!node->ignores_rotation_space || (i != FBX_PRE_ROTATION && i != FBX_POST_ROTATION))
            fbx_property_vector(object, fbx_transform_property_names[i], transform->values[i]);
    double order = fbx_property_number(object, "RotationOrder", FBX_ORDER_XYZ);
    if (!node->ignores_rotation_space && order >= 0 && order < FBX_ORDER_COUNT)
        transform->rotation_order = (int)order;

    double translation[3] = {0}, degrees[3] = {0}, scale[3] = {1, 1, 1};
    fbx_property_vector(object, "GeometricTranslation", translation);
    fbx_property_vector(object, "GeometricRotation", degrees);
    fbx_property_vector(object, "GeometricScaling", scale);
    node->local_from_geometry =
        fbx_matrix_compose(fbx_vector(translation),
                           fbx_quaternion_from_euler(degrees, FBX_ORDER_XYZ), fbx_vector(scale));
}

static bool has_scale_curves(fbx_file *file, const fbx_object *object) {
    FBX_EACH_LINK(link, file, object->sources, FBX_CURVE_NODE)
        if (strcmp(link->property, fbx_transform_property_names[FBX_SCALING]) == 0)
            return true;
    return false;
}

static void place_at_rest(fbx_file *file, fbx_node *node) {
    fbx_node *parent = node->parent;
    double inherit = fbx_property_number(node->object, "InheritType", INHERIT_ALL);
    node->translation = fbx_transform_translation(&node->transform);
    node->rotation = fbx_transform_rotation(&node->transform);
    node->scale = fbx_vector(node->transform.values[FBX_SCALING]);
    /* Under a parent that is never scaled, the three modes are alike. */
    node->hangs_from_unscaled = parent->may_be_scaled && (inherit == INHERIT_NO_SCALE ||
                                                          inherit == INHERIT_SCALE_ALONG_OWN_AXES);
    if (node->hangs_from_unscaled) {
        parent->is_split = true;
        node->scale_source = inherit == INHERIT_NO_SCALE ? parent->scale_source : parent;
        node->translation = fbx_multiply_each(node->translation, parent->scale);
    }
    if (node->scale_source)
        node->scale = fbx_multiply_each(node->scale, node->scale_source->scale);
    node->may_be_scaled = node->scale_source || has_scale_curves(file, node->object) ||
                          !vector_is_zero(vector_add(node->scale, UNIT_SCALE, -1));
    node->model_from_unscaled = fbx_matrix_multiply(
        node->hangs_from_unscaled ? parent->model_from_unscaled : parent->model_from_local,
        fbx_matrix_compose(node->translation, node->rotation, UNIT_SCALE));
    node->model_from_local = fbx_matrix_multiply(
        node->model_from_unscaled, fbx_matrix_compose((vector){0}, FBX_NO_ROTATION, node->scale));
}

/* NULL after the last node. */
static fbx_node *next_depth_first(const fbx_node *node) {
    if (node->first_child)
        return node->first_child;
    while (node && !node->next_sibling)
        node = node->parent;
    return node ? node->next_sibling : NULL;
}

static void read_nodes(fbx_scene *scene) {
    for (fbx_node *node = scene->root.first_child; node; node = next_depth_first(node)) {
        scene->nodes[scene->node_count++] = node;
        node->name = arena_string(&scene->build->made->memory, node->object->name);
        node->is_detached |= node->parent->is_detached;
        node->is_hidden = node->parent->is_hidden ||
                          fbx_property_number(node->object, "Visibility", 1) == 0 ||
                          fbx_property_number(node->object, "Show", 1) == 0;
        read_transform(node);
        place_at_rest(scene->file, node);
    }
}

bool fbx_read_hierarchy(fbx_scene *scene) {
    fbx_file *file = scene->file;
    fbx_object *objects = scene->objects.items;
    size_t count = 0;
    for (size_t i = 0; i < scene->objects.count; i++)
        count += objects[i].kind == FBX_MODEL;
    fbx_node *nodes = fbx_allocate(file, count, sizeof *nodes);
    scene->nodes = fbx_allocate(file, count, sizeof(fbx_node *));
    if (!nodes || !scene->nodes)
        return false;
    for (size_t i = 0, next = 0; i < scene->objects.count; i++) {
        if (objects[i].kind == FBX_MODEL) {
            nodes[next].object = &objects[i];
            objects[i].made.node = &nodes[next++];
        }
    }
    read_root(scene);
    adopt_children(file, &scene->root);
    for (size_t i = 0; i < count; i++)
        adopt_children(file, &nodes[i]);
    for (size_t i = 0; i < count; i++) {
        nodes[i].is_detached = !nodes[i].parent;
        if (nodes[i].is_detached)
            adopt(&scene->root, &nodes[i]);
    }
    read_nodes(scene);
    /* A node that the root does not lead to hangs from a cycle. */
    for (size_t i = 0; i < count; i++)
        if (!nodes[i].name)
            return fbx_fail(file, nodes[i].object->record->place,
                            "a cycle of nodes: the parents of \"%s\" never lead to the root",
                            nodes[i].object->name);
    return !file->failed;
}

fbx_matrix fbx_local_from_part(const fbx_node *node, vector origin) {
    return fbx_matrix_multiply(node->local_from_geometry,
                               fbx_matrix_compose(origin, FBX_NO_ROTATION, UNIT_SCALE));
}

fbx_matrix fbx_skinned_space(const fbx_node *node, vector origin, fbx_matrix *part_from_model) {
    fbx_matrix model_from_part =
        fbx_matrix_multiply(node->model_from_local, fbx_local_from_part(node, origin));
    *part_from_model = FBX_IDENTITY;
    return fbx_matrix_invert(&model_from_part, part_from_model) ? model_from_part : FBX_IDENTITY;
}
