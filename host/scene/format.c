#include "scene/format.h"

#include <limits.h>

#define VECTOR .forms = FORM_NUMBERS, KEY_COUNT(3)
#define OBJECT(which) .forms = FORM_OBJECT, .object = &scene_##which##_object

const scene_key scene_color_value = {KEY_COLOR};
const scene_key scene_texture_value = {.forms = FORM_TEXT | FORM_OBJECT,
                                       .object = &scene_texture_object};

static const scene_key node_item = {OBJECT(node)};
static const scene_key name_item = {.forms = FORM_TEXT};
static const scene_key light_item = {OBJECT(light)};
static const scene_key material_item = {OBJECT(material)};
static const scene_key part_item = {.forms = FORM_TEXT | FORM_OBJECT,
                                    .object = &scene_material_object};
/* Any parameter, before its plugin is known, and any item of one that is a list. */
static const scene_key list_item = {.forms = FORM_NUMBER | FORM_NUMBERS | FORM_BOOL | FORM_TEXT |
                                             FORM_OBJECT,
                                    .most = INT_MAX,
                                    .object = &scene_texture_object};
static const scene_key param_item = {.forms = FORM_NUMBER | FORM_NUMBERS | FORM_BOOL | FORM_TEXT |
                                              FORM_BLANK | FORM_OBJECT | FORM_NULL | FORM_LIST,
                                     .most = INT_MAX,
                                     .item = &list_item,
                                     .object = &scene_texture_object};

static const scene_key root_keys[ROOT_KEYS] = {
    [ROOT_SCHEMA] = {"$schema", "For editors; ignored.", .forms = FORM_TEXT | FORM_BLANK},
    [ROOT_VERSION] = {"version", "The version of the scene format. Default 1.",
                      .forms = FORM_NUMBER | FORM_WHOLE, KEY_BETWEEN(1, SCENE_VERSION)},
    [ROOT_CAMERA] = {"camera",
                     "A camera, or the name of a node that has one. Without it, the view is fitted "
                     "to the scene.",
                     .forms = FORM_TEXT | FORM_OBJECT, .object = &scene_camera_object},
    [ROOT_ENVIRONMENT] = {"environment",
                          "Image-based light: a panorama, such as an .hdr file, or \"studio\".",
                          .forms = FORM_TEXT | FORM_OBJECT, .object = &scene_environment_object},
    [ROOT_LIGHTS] =
        {"lights",
         "A list of lights. Without this key the scene gets default lights; [] means none.",
         .forms = FORM_LIST, .item = &light_item},
    [ROOT_MATERIALS] = {"materials", "Materials by name.", .forms = FORM_MAP,
                        .item = &material_item},
    [ROOT_EFFECTS] = {"effects",
                      "Effects, which run on the picture in this order. Each is written as a "
                      "node's material is.",
                      .forms = FORM_LIST, .item = &part_item},
    [ROOT_PREVIEW] = {"preview",
                      "Shows parts that have no material as clay, and lets the light in through a "
                      "dome or a room around the camera, as for a bare model. Default false.",
                      .forms = FORM_BOOL},
    [ROOT_NODES] = {"nodes", "The top of the scene graph.", .forms = FORM_LIST, .required = true,
                    .item = &node_item},
};
const scene_object scene_root_object = {"scene", root_keys, ROOT_KEYS};

static const scene_key node_keys[NODE_KEYS] = {
    [NODE_NAME] = {"name", "For reports, --camera and veneer_find_node.",
                   .forms = FORM_TEXT | FORM_BLANK},
    [NODE_MESH] = {"mesh", "A model file, or plane, cube, sphere, cylinder or torus.",
                   .forms = FORM_TEXT},
    [NODE_MATERIAL] = {"material",
                       "An entry of \"materials\", a plugin or a material. Children inherit it.",
                       .forms = FORM_TEXT | FORM_OBJECT, .object = &scene_material_object},
    [NODE_TRANSLATION] = {"translation", "The node's position in its parent's space.", VECTOR},
    [NODE_ROTATION] = {"rotation", "Degrees about X, then Y, then Z, or a quaternion [x, y, z, w].",
                       .forms = FORM_NUMBERS, .fewest = 3, .most = 4},
    [NODE_SCALE] = {"scale", "One number or three.", .forms = FORM_NUMBER | FORM_NUMBERS,
                    KEY_COUNT(3)},
    [NODE_MATRIX] = {"matrix", "Column-major, in place of translation, rotation and scale.",
                     .forms = FORM_NUMBERS, KEY_COUNT(16)},
    [NODE_CHILDREN] = {"children", "Nodes in this node's space.", .forms = FORM_LIST,
                       .item = &node_item},
    [NODE_DATA] = {"data", "Four numbers that reach the shader.", .forms = FORM_NUMBERS,
                   KEY_COUNT(4)},
    [NODE_PARTS] = {"parts",
                    "Replaces the model's materials. A key is MATERIAL, or NODE/MATERIAL for one "
                    "node of the model.",
                    .forms = FORM_MAP, .item = &part_item},
    [NODE_VARIANT] = {"variant", "One of its glTF model's material variants.", .forms = FORM_TEXT},
    [NODE_ANIMATION] = {"animation", "A clip of its model to play, by name or by number from 0.",
                        .forms = FORM_TEXT | FORM_NUMBER | FORM_WHOLE, .range = {.most = 1e9}},
    [NODE_TANGENTS] = {"tangents", "Forces a tangent generator. Children inherit it.",
                       .forms = FORM_CHOICE, KEY_CHOICES("auto", "mikktspace", "lengyel")},
    [NODE_LIGHT] = {"light", "A light in this node's space.", OBJECT(light)},
    [NODE_CAMERA] = {"camera", "A camera in this node's space.", OBJECT(camera)},
    [NODE_VISIBLE] = {"visible", "False hides the node, its light and its children.",
                      .forms = FORM_BOOL},
    [NODE_HIDE] = {"hide", "Names of nodes inside the model to hide.", .forms = FORM_LIST,
                   .item = &name_item},
    [NODE_SHADOWS] = {"shadows",
                      "False stops the node from casting shadows. Children inherit this.",
                      .forms = FORM_BOOL},
};
const scene_object scene_node_object = {"node", node_keys, NODE_KEYS};

static const scene_key camera_keys[CAMERA_KEYS] = {
    [CAMERA_POSITION] = {"position", "Required, except on a node.", VECTOR},
    [CAMERA_TARGET] = {"target", "What it looks at. Default the origin; on a node, along -Z.",
                       VECTOR},
    [CAMERA_UP] = {"up", "Default +Y.", VECTOR},
    [CAMERA_FOV] = {"fov", "The vertical field of view in degrees. Default 45.",
                    .forms = FORM_NUMBER, .range = {0, 180, .open = true}},
    [CAMERA_ORTHO_HEIGHT] = {"ortho_height",
                             "Makes the camera orthographic, with a view of this height.",
                             .forms = FORM_NUMBER, KEY_POSITIVE},
};
const scene_object scene_camera_object = {"camera", camera_keys, CAMERA_KEYS};

static const scene_key light_keys[LIGHT_KEYS] = {
    [LIGHT_TYPE] = {"type", "The kind of light.", .forms = FORM_CHOICE, .required = true,
                    KEY_CHOICES("directional", "point", "spot")},
    [LIGHT_POSITION] = {"position", "Of a point or spot light. Default the origin.", VECTOR},
    [LIGHT_DIRECTION] = {"direction", "The direction in which the light travels. Default -Z.",
                         VECTOR},
    [LIGHT_COLOR] = {"color", "Linear numbers, or sRGB \"#rrggbb\". Default white.", KEY_COLOR},
    [LIGHT_INTENSITY] = {"intensity", "1, the default, lights a facing white surface to 1.",
                         .forms = FORM_NUMBER, KEY_NOT_NEGATIVE},
    [LIGHT_FALLOFF] = {"falloff",
                       "How the light weakens with distance. Default \"inverse_square\".",
                       .forms = FORM_CHOICE | FORM_OBJECT, KEY_CHOICES("inverse_square", "clamped"),
                       .object = &scene_falloff_object},
    [LIGHT_RANGE] =
        {"range",
         "The distance at which the light has faded to zero. The default, 0, means no limit.",
         .forms = FORM_NUMBER, KEY_NOT_NEGATIVE},
    [LIGHT_INNER_ANGLE] = {"inner_angle", "Degrees from a spot's axis where it starts to fade.",
                           .forms = FORM_NUMBER, KEY_BETWEEN(0, 180)},
    [LIGHT_OUTER_ANGLE] = {"outer_angle", "Degrees from a spot's axis where it ends. Default 45.",
                           .forms = FORM_NUMBER, .range = {0, 180, .open = true}},
    [LIGHT_SHADOW_SOFTNESS] =
        {"softness",
         "How soft its shadows are: the light's radius divided by its distance. Default 0.02.",
         .forms = FORM_NUMBER, KEY_BETWEEN(0, 0.5)},
    [LIGHT_SHADOWS] = {"shadows", "False stops this light from casting shadows.",
                       .forms = FORM_BOOL},
};
const scene_object scene_light_object = {"light", light_keys, LIGHT_KEYS};

static const scene_key falloff_keys[FALLOFF_KEYS] = {
    [FALLOFF_LINEAR] = {"linear", "l in intensity / (1 + l d + q d^2).", .forms = FORM_NUMBER,
                        KEY_NOT_NEGATIVE},
    [FALLOFF_QUADRATIC] = {"quadratic", "q in intensity / (1 + l d + q d^2).", .forms = FORM_NUMBER,
                           KEY_NOT_NEGATIVE},
};
const scene_object scene_falloff_object = {"falloff", falloff_keys, FALLOFF_KEYS};

/* All of its keys are settings. */
const scene_object scene_environment_object = {"environment", NULL, 0};

static const scene_key material_keys[MATERIAL_KEYS] = {
    [MATERIAL_PLUGIN] = {"plugin", "See `veneer plugin list`.", .forms = FORM_TEXT,
                         .required = true},
    [MATERIAL_PARAMS] = {"params", "See `veneer plugin show NAME`.", .forms = FORM_MAP,
                         .item = &param_item},
    [MATERIAL_DOUBLE_SIDED] = {"double_sided", "Draws back faces too.", .forms = FORM_BOOL},
    [MATERIAL_ALPHA_MODE] = {"alpha_mode", "Whether alpha is ignored, cuts holes or blends.",
                             .forms = FORM_CHOICE, KEY_CHOICES("opaque", "mask", "blend")},
    [MATERIAL_ALPHA_CUTOFF] = {"alpha_cutoff", "With \"mask\", lower alpha is cut out.",
                               .forms = FORM_NUMBER, KEY_BETWEEN(0, 1)},
};
const scene_object scene_material_object = {"material", material_keys, MATERIAL_KEYS};

static const scene_key texture_keys[TEXTURE_KEYS] = {
    [TEXTURE_FILE] = {"file", "An image.", .forms = FORM_TEXT, .required = true},
    [TEXTURE_WRAP] = {"wrap", "For both directions, or for U and V.",
                      .forms = FORM_CHOICE | FORM_CHOICES, KEY_COUNT(2),
                      KEY_CHOICES("repeat", "clamp", "mirror")},
    [TEXTURE_FILTER] = {"filter", "Only \"trilinear\", the default, uses mipmaps.",
                        .forms = FORM_CHOICE, KEY_CHOICES("trilinear", "linear", "nearest")},
    [TEXTURE_ANISOTROPY] = {"anisotropy",
                            "Anisotropic filtering, which sharpens slanted surfaces. Default 16 on "
                            "a GPU, and 1 on a software renderer.",
                            .forms = FORM_NUMBER, KEY_BETWEEN(1, 16)},
    [TEXTURE_REPEAT] = {"repeat", "Multiplies the UVs: one number or two.",
                        .forms = FORM_NUMBER | FORM_NUMBERS, KEY_COUNT(2)},
    [TEXTURE_OFFSET] = {"offset", "Added to the UVs last. V points up.",
                        .forms = FORM_NUMBER | FORM_NUMBERS, KEY_COUNT(2)},
    [TEXTURE_ROTATION] = {"rotation", "Degrees. Turns the UVs counter-clockwise, after \"repeat\".",
                          .forms = FORM_NUMBER},
    [TEXTURE_GREEN] = {"green", "\"directx\" inverts a normal map's green as it loads.",
                       .forms = FORM_CHOICE, KEY_CHOICES("opengl", "directx")},
    [TEXTURE_UV_SET] = {"uv_set", "Which of the mesh's UV sets to use. Default 0.",
                        .forms = FORM_NUMBER | FORM_WHOLE, KEY_BETWEEN(0, 1)},
    [TEXTURE_CHANNEL] = {"channel", "Copies this channel to red, green and blue.",
                         .forms = FORM_CHOICE, KEY_CHOICES("r", "g", "b", "a")},
    [TEXTURE_INVERT] =
        {"invert",
         "Replaces each value x with 1 - x, which turns a gloss map into a roughness map.",
         .forms = FORM_BOOL},
};
const scene_object scene_texture_object = {"texture", texture_keys, TEXTURE_KEYS};

const scene_object *const scene_objects[] = {
    &scene_root_object,     &scene_node_object,    &scene_camera_object,
    &scene_light_object,    &scene_falloff_object, &scene_environment_object,
    &scene_material_object, &scene_texture_object, NULL,
};
