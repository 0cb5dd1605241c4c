/* Cameras and lights, as they are at rest. Their nodes may be animated, but their settings not. */
#include "fbx/scene.h"

#include <float.h>

/* The values of enumerated properties. */
enum { APERTURE_BOTH, APERTURE_HORIZONTAL, APERTURE_VERTICAL, APERTURE_FOCAL_LENGTH };
enum { FIT_NONE, FIT_VERTICAL, FIT_HORIZONTAL, FIT_FILL, FIT_OVERSCAN };
enum { PROJECTION_ORTHOGRAPHIC = 1 };
enum { TYPE_POINT, TYPE_DIRECTIONAL, TYPE_SPOT };
enum { DECAY_NONE, DECAY_LINEAR, DECAY_QUADRATIC };

static const double MILLIMETRES_PER_INCH = 25.4;
/* The width of an orthographic view whose OrthoZoom is 1, in the file's units. */
static const double ORTHO_UNIT = 30;
/* From this version on, Blender's lights are in watts. */
static const double FIRST_BLENDER_IN_WATTS = 2.8;

/* The node's camera or light. MotionBuilder leaves its own viewports unconnected to the root. */
static const fbx_object *attribute_of(fbx_scene *scene, const fbx_node *node, fbx_kind kind) {
    return node->is_detached ? NULL : fbx_first_source(scene->file, node->object, kind);
}

/* If the node is aimed at another node, gives that one's position, and the direction of +Y, in the
 * space of the camera or light. Returns whether it did. */
static bool find_aim(fbx_scene *scene, const fbx_node *node, fbx_matrix model_from_own,
                     float target[3], float up[3]) {
    FBX_EACH_LINK(link, scene->file, node->object->sources, FBX_MODEL) {
        fbx_matrix own_from_model;
        if (strcmp(link->property, "LookAtProperty") != 0 ||
            !fbx_matrix_invert(&model_from_own, &own_from_model))
            continue;
        vector aim = fbx_matrix_apply(&link->object->made.node->model_from_local, (vector){0}, 1);
        aim = fbx_matrix_apply(&own_from_model, aim, 1);
        if (!(vector_dot(aim, aim) > FLT_EPSILON && vector_dot(aim, aim) < FLT_MAX))
            continue;
        vector_store(aim, target);
        vector_store(vector_unit(fbx_matrix_apply(&own_from_model, (vector){0, 1, 0}, 0)), up);
        return true;
    }
    return false;
}

/* The width of a view at a distance of 1. */
static double extent_of_angle(const fbx_object *camera, const char *property) {
    return 2 * tan(fbx_property_number(camera, property, 40) * M_PI / 360);
}

/* The size of the film: at a distance of 1, or in metres if the camera is orthographic. */
static void measure_film(const fbx_scene *scene, const fbx_object *camera, bool is_orthographic,
                         double *width, double *height) {
    double film_height = fbx_property_number(camera, "FilmHeight", 0.612);
    double aspect = fbx_property_number(camera, "FilmWidth", 0.816) / film_height;
    double mode = fbx_property_number(camera, "ApertureMode", APERTURE_VERTICAL);
    if (is_orthographic) {
        double zoom = fbx_property_number(camera, "OrthoZoom", 1);
        double longer = scene->blender_version ? zoom : zoom * ORTHO_UNIT * scene->metres_per_unit;
        *height = longer / fmax(aspect, 1);
    } else if (mode == APERTURE_BOTH) {
        *height = extent_of_angle(camera, "FieldOfViewY");
        aspect = extent_of_angle(camera, "FieldOfViewX") / *height;
    } else if (mode == APERTURE_FOCAL_LENGTH) {
        *height =
            film_height * MILLIMETRES_PER_INCH / fbx_property_number(camera, "FocalLength", 35);
    } else {
        *height =
            extent_of_angle(camera, "FieldOfView") / (mode == APERTURE_HORIZONTAL ? aspect : 1);
    }
    *width = *height * aspect;
}

const veneer_camera *fbx_read_camera(fbx_scene *scene, const fbx_node *node,
                                     camera_frustum *frustum) {
    const fbx_object *given = attribute_of(scene, node, FBX_CAMERA);
    if (!given)
        return NULL;
    bool is_orthographic =
        fbx_property_number(given, "CameraProjectionType", 0) == PROJECTION_ORTHOGRAPHIC;
    double width, height, fit = fbx_property_number(given, "GateFit", FIT_NONE);
    measure_film(scene, given, is_orthographic, &width, &height);
    /* GateFit says how the film is fitted to a picture of another shape. */
    double aspect = fbx_property_number(given, "AspectWidth", 0) /
                    fbx_property_number(given, "AspectHeight", 1);
    if (fit == FIT_NONE || !(aspect > 0))
        aspect = width / height;
    height = fit == FIT_HORIZONTAL ? width / aspect
             : fit == FIT_FILL     ? fmin(height, width / aspect)
             : fit == FIT_OVERSCAN ? fmax(height, width / aspect)
                                   : height;
    fbx_matrix model_from_camera =
        fbx_matrix_multiply(node->model_from_local, FBX_LOCAL_FROM_CAMERA);
    fbx_matrix inverse;
    if (!(height > 1e-6 && height < 1e6 && aspect > 1e-6 && aspect < 1e6) ||
        !fbx_matrix_invert(&model_from_camera, &inverse)) {
        builder_warn(scene->build, "the camera \"%s\" is ignored: it has no field of view",
                     node->name);
        return NULL;
    }
    veneer_camera *camera = arena_take(&scene->build->made->memory, 1, sizeof *camera);
    *camera = (veneer_camera){.target = {0, 0, -1}, .up = {0, 1, 0}};
    if (is_orthographic)
        camera->ortho_height = (float)height;
    else
        camera->fov_y_degrees = (float)(atan(height / 2) * 360 / M_PI);
    find_aim(scene, node, model_from_camera, camera->target, camera->up);
    frustum->aspect = (float)aspect;
    return camera;
}

/* NaN becomes zero. */
static float clamp(double number, double highest) {
    return (float)fmin(fmax(number, 0), highest);
}

/* An Intensity of 100 lights a facing white surface to 1. A light that decays has that intensity up
 * to DecayStart, or if that is zero, at a distance of one unit. */
static void read_intensity(const fbx_scene *scene, const fbx_object *given, light_desc *light) {
    double intensity = fbx_property_number(given, "Intensity", 100) / 100;
    double decay = fbx_property_number(given, "DecayType", DECAY_NONE);
    double start = fbx_property_number(given, "DecayStart", 0);
    double metres = start > 0 && scene->blender_version
                        ? start
                        : (start > 0 ? start : 1) * scene->metres_per_unit;
    if (scene->blender_version >= FIRST_BLENDER_IN_WATTS) {
        intensity /= light->type == LIGHT_DIRECTIONAL ? M_PI : 4 * M_PI * M_PI;
    } else if (light->type != LIGHT_DIRECTIONAL && decay >= DECAY_QUADRATIC && !(start > 0)) {
        intensity *= metres * metres;
    } else if (light->type != LIGHT_DIRECTIONAL) {
        light->falloff = FALLOFF_POLYNOMIAL;
        light->linear = decay == DECAY_LINEAR ? clamp(1 / metres, FLT_MAX) : 0;
        light->quadratic = decay >= DECAY_QUADRATIC ? clamp(1 / (metres * metres), FLT_MAX) : 0;
    }
    light->intensity = clamp(intensity, FLT_MAX);
}

const light_desc *fbx_read_light(fbx_scene *scene, const fbx_node *node) {
    const fbx_object *given = node->is_hidden ? NULL : attribute_of(scene, node, FBX_LIGHT);
    if (!given || fbx_property_number(given, "CastLight", 1) == 0)
        return NULL;
    double type = fbx_property_number(given, "LightType", TYPE_POINT), color[3] = {1, 1, 1};
    if (type != TYPE_POINT && type != TYPE_DIRECTIONAL && type != TYPE_SPOT) {
        builder_warn(scene->build, "area and volume lights are ignored");
        return NULL;
    }
    light_desc *light = arena_take(&scene->build->made->memory, 1, sizeof *light);
    /* The angles are those of the whole cone, in degrees. */
    double outer =
        fbx_property_number(given, "OuterAngle", fbx_property_number(given, "Cone angle", 45));
    double inner =
        fbx_property_number(given, "InnerAngle", fbx_property_number(given, "HotSpot", 0));
    *light = (light_desc){.type = type == TYPE_POINT  ? LIGHT_POINT
                                  : type == TYPE_SPOT ? LIGHT_SPOT
                                                      : LIGHT_DIRECTIONAL,
                          .direction = {0, -1, 0},
                          .outer_radians = clamp(outer * M_PI / 360, M_PI_2),
                          .no_shadow = fbx_property_number(given, "CastShadows", 1) == 0};
    light->inner_radians = clamp(inner * M_PI / 360, light->outer_radians);
    fbx_property_vector(given, "Color", color);
    for (int i = 0; i < 3; i++)
        light->color[i] = clamp(color[i], FLT_MAX);
    read_intensity(scene, given, light);
    float unused_up[3];
    find_aim(scene, node, node->is_split ? node->model_from_unscaled : node->model_from_local,
             light->direction, unused_up);
    return light;
}
