/* Each animation stack that moves a node or a blend shape becomes a clip. */
#include "fbx/animation.h"

#include "model/rig.h"

/* FBX counts time in ticks. The header of a recent file may ask for the second rate. */
static const double USUAL_TICKS_PER_SECOND = 46186158000, NEW_TICKS_PER_SECOND = 141120000;
enum { USUAL_TIME_DEFINITION = 127, FIRST_HEADER_WITH_DEFINITION = 1004 };
/* What a driver costs, in the units of fbx_spend. */
enum { DRIVER_WORK = 16 };

typedef struct clip_reader {
    fbx_scene *scene;
    fbx_file *file;
    double ticks_per_second;
    arena memory;               /* for layers and drivers */
    ARRAY(fbx_object *) driven; /* the objects that have drivers */
    double key_range[2];        /* of the curves of those drivers */
} clip_reader;

static double read_tick_rate(fbx_file *file) {
    const fbx_record *header = fbx_child(file, &file->root, "FBXHeaderExtension");
    const fbx_record *definition =
        fbx_child(file, fbx_child(file, header, "OtherFlags"), "TCDefinition");
    double version = fbx_number(fbx_child(file, header, "FBXHeaderVersion"), 0, 0);
    bool is_new = version >= FIRST_HEADER_WITH_DEFINITION &&
                  fbx_number(definition, 0, USUAL_TIME_DEFINITION) != USUAL_TIME_DEFINITION;
    return is_new ? NEW_TICKS_PER_SECOND : USUAL_TICKS_PER_SECOND;
}

/* A curve is connected to "d|X", "d|Y" or "d|Z", or for a single number to any other name. */
static void read_curves(const clip_reader *in, const fbx_object *curve_node,
                        const fbx_curve *curves[3]) {
    FBX_EACH_LINK(link, in->file, curve_node->sources, FBX_CURVE) {
        int index = strcmp(link->property, "d|Y") == 0   ? 1
                    : strcmp(link->property, "d|Z") == 0 ? 2
                                                         : 0;
        if (!curves[index])
            curves[index] = fbx_read_curve(in->file, link->object, in->ticks_per_second);
    }
}

/* Fills the driver's property, and the values at rest. Returns false if clips cannot animate it. */
static bool find_property(const fbx_link *target, fbx_driver *driver) {
    if (target->object->kind == FBX_BLEND_CHANNEL) {
        driver->defaults[0] = fbx_property_number(target->object, "DeformPercent", 0);
        return strcmp(target->property, "DeformPercent") == 0;
    }
    for (int i = 0; target->object->kind == FBX_MODEL && i < FBX_TRANSFORM_PROPERTY_COUNT; i++) {
        const fbx_node *node = target->object->made.node;
        if (strcmp(target->property, fbx_transform_property_names[i]) != 0)
            continue;
        driver->property = (fbx_transform_property)i;
        memcpy(driver->defaults, node->transform.values[i], sizeof driver->defaults);
        return !node->ignores_rotation_space || (i != FBX_PRE_ROTATION && i != FBX_POST_ROTATION);
    }
    return false;
}

static void add_driver(clip_reader *in, const fbx_layer *layer, const fbx_object *curve_node,
                       const fbx_link *target) {
    fbx_object *object = target->object;
    fbx_driver driver = {.layer = layer};
    read_curves(in, curve_node, driver.curves);
    if (!find_property(target, &driver)) {
        /* Nodes and meshes also have the properties that riggers add, which nothing draws. */
        bool would_show = (object->kind != FBX_MODEL && object->kind != FBX_MESH) ||
                          strcmp(target->property, "Visibility") == 0;
        for (int i = 0; would_show && i < 3; i++)
            if (driver.curves[i] && !fbx_curve_is_constant(driver.curves[i]))
                builder_warn(in->file->build, "the animation of \"%s\" is ignored",
                             target->property);
        return;
    }
    static const char *const default_names[] = {"d|X", "d|Y", "d|Z"};
    for (int i = 0; i < 3; i++) {
        const char *name = object->kind == FBX_MODEL ? default_names[i] : "d|DeformPercent";
        driver.defaults[i] = fbx_property_number(curve_node, name, driver.defaults[i]);
        if (driver.curves[i])
            fbx_curve_widen(driver.curves[i], in->key_range);
    }
    if (!object->drivers)
        *ARRAY_PUSH(in->driven) = object;
    fbx_driver **end = &object->drivers;
    while (*end && fbx_spend(in->file, 1))
        end = &(*end)->next;
    *end = arena_take(&in->memory, 1, sizeof driver);
    **end = driver;
}

/* The lowest layer replaces the values at rest, whatever its mode. */
static void read_layer(clip_reader *in, const fbx_object *object, bool is_lowest) {
    fbx_file *file = in->file;
    double mode = fbx_property_number(object, "BlendMode", FBX_ADD);
    fbx_layer *layer = arena_take(&in->memory, 1, sizeof *layer);
    *layer = (fbx_layer){
        .mode = is_lowest || mode == FBX_OVERRIDE ? FBX_OVERRIDE
                : mode == FBX_BLEND               ? FBX_BLEND
                                                  : FBX_ADD,
        .percent = fbx_property_number(object, "Weight", 100),
        .composes_rotations = fbx_property_number(object, "RotationAccumulationMode", 0) == 0,
        .multiplies_scales = fbx_property_number(object, "ScaleAccumulationMode", 0) == 0};
    FBX_EACH_LINK(link, file, object->sources, FBX_CURVE_NODE) {
        if (strcmp(link->property, "Weight") == 0) {
            const fbx_curve *curves[3] = {0};
            read_curves(in, link->object, curves);
            layer->percent_curve = curves[0];
        }
        for (const fbx_link *target = *link->property ? NULL : link->object->destinations;
             target && fbx_spend(file, DRIVER_WORK); target = target->next)
            if (*target->property && target->object->kind != FBX_LAYER)
                add_driver(in, layer, link->object, target);
    }
}

/* A stack states its range. Older exporters leave that to the Takes section, and some to the keys.
 */
static void read_range(const clip_reader *in, const fbx_object *stack, double range[2]) {
    fbx_file *file = in->file;
    double start = fbx_property_number(stack, "LocalStart", 0);
    double stop = fbx_property_number(stack, "LocalStop", 0);
    const fbx_record *takes = start < stop ? NULL : fbx_child(file, &file->root, "Takes");
    FBX_EACH_CHILD(take, file, takes, "Take") {
        if (strcmp(fbx_string(take, 0), stack->name) == 0) {
            start = fbx_number(fbx_child(file, take, "LocalTime"), 0, 0);
            stop = fbx_number(fbx_child(file, take, "LocalTime"), 1, 0);
        }
    }
    bool is_stated = start < stop && start >= (double)INT64_MIN && stop <= (double)INT64_MAX;
    range[0] = is_stated ? start / in->ticks_per_second : in->key_range[0];
    range[1] = is_stated ? stop / in->ticks_per_second : in->key_range[1];
}

typedef ARRAY(node_tracks) node_track_list;

static void add_node_tracks(fbx_scene *scene, const fbx_node *node, const double range[2],
                            node_track_list *list) {
    static const float zeros[3] = {0, 0, 0}, ones[3] = {1, 1, 1}, no_rotation[4] = {0, 0, 0, 1};
    node_tracks own = {.node = node->unscaled_index};
    if (!fbx_sample_node(scene, node, range, own.parts))
        return;
    if (node->is_split) {
        *ARRAY_PUSH(*list) =
            (node_tracks){node->index,
                          {[TRACK_TRANSLATION] = {zeros, zeros, .key_count = 1, .width = 3},
                           [TRACK_ROTATION] = {zeros, no_rotation, .key_count = 1, .width = 4},
                           [TRACK_SCALE] = own.parts[TRACK_SCALE]}};
        own.parts[TRACK_SCALE] = (track){zeros, ones, .key_count = 1, .width = 3};
    }
    *ARRAY_PUSH(*list) = own;
}

static void sample_clip(const clip_reader *in, const fbx_object *stack) {
    fbx_scene *scene = in->scene;
    fbx_file *file = in->file;
    double range[2];
    read_range(in, stack, range);
    node_track_list nodes = {0};
    ARRAY(weight_track) weights = {0};
    for (size_t i = 0; i < scene->node_count && fbx_spend(file, 1); i++)
        if (fbx_is_driven(file, scene->nodes[i]))
            add_node_tracks(scene, scene->nodes[i], range, &nodes);
    for (uint32_t i = 0; i < scene->targets.count && fbx_spend(file, 1); i++) {
        weight_track weight = {.first_weight = i};
        if (scene->targets.items[i].channel->drivers &&
            fbx_sample_target(scene, &scene->targets.items[i], range, &weight.keys))
            *ARRAY_PUSH(weights) = weight;
    }
    model_clip clip = {.name = stack->name,
                       .duration = (float)(range[1] - range[0]),
                       .nodes = nodes.items,
                       .weights = weights.items,
                       .node_count = (uint32_t)nodes.count,
                       .weight_count = (uint32_t)weights.count};
    if (!file->failed && !rig_add_clip(scene->build, &clip))
        fbx_pass_error(file, NULL);
    free(nodes.items);
    free(weights.items);
}

static void read_clip(clip_reader *in, const fbx_object *stack) {
    in->key_range[0] = INFINITY;
    in->key_range[1] = -INFINITY;
    bool is_lowest = true;
    FBX_EACH_LINK(link, in->file, stack->sources, FBX_LAYER) {
        if (fbx_spend(in->file, DRIVER_WORK) && fbx_property_number(link->object, "Mute", 0) == 0)
            read_layer(in, link->object, is_lowest);
        is_lowest = false;
    }
    if (!in->file->failed && in->key_range[0] <= in->key_range[1])
        sample_clip(in, stack);
    while (in->driven.count)
        in->driven.items[--in->driven.count]->drivers = NULL;
    arena_free(&in->memory);
}

/* A faulty clip is an error only when it is played, so its error is kept with it. */
static bool add_faulty_clip(fbx_scene *scene, const fbx_object *stack) {
    builder *build = scene->build;
    if (build->error->cause != VENEER_BAD_INPUT)
        return false;
    veneer_error fault = *build->error;
    error_prefix(&fault, "%s: animation %zu", build->path, build->made->clips.count);
    scene->file->failed = false;
    return rig_add_clip(build, &(model_clip){.name = stack->name, .fault = fault.message});
}

bool fbx_add_clips(fbx_scene *scene) {
    fbx_file *file = scene->file;
    clip_reader in = {scene, file, .ticks_per_second = read_tick_rate(file)};
    if (file->failed)
        return false;
    /* Finding a line number for each of many faulty clips would take too long. */
    file->omits_place = true;
    bool done = true;
    for (size_t i = 0; done && i < scene->objects.count; i++) {
        const fbx_object *stack = &scene->objects.items[i];
        if (stack->kind != FBX_STACK)
            continue;
        read_clip(&in, stack);
        done = !file->failed || add_faulty_clip(scene, stack);
    }
    free(in.driven.items);
    return done || fail_within(scene->build->error, "%s", scene->build->path);
}
