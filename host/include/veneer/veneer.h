/* Embedding Veneer: load a scene and draw it on your own OpenGL 4.5 core context.
 *
 * - A renderer and its scenes are used by one thread at a time.
 * - Only functions marked "GL" need the context to be current. They work whatever state you have
 *   set, and restore it, an error that is pending in glGetError too.
 * - Arguments are borrowed for the call. Returned pointers are the scene's or the renderer's.
 * - A function that can fail returns false, NULL or VENEER_NONE, fills `error`, and leaves the
 *   scene as it was. Nothing prints or exits.
 * - Given the number of a node, object, material or light that does not exist, a function fails if
 *   it can, and otherwise does nothing or returns an empty description.
 * - A bad handle is harmless. Given a NULL scene or renderer, or the number of no node, object,
 * material, light or clip, a function fails, does nothing, or describes nothing.
 * - Zero means default in every struct that you fill. Leave `reserved` zero.
 * - Space is right-handed with +Y up, and matrices are column-major. */
#ifndef VENEER_VENEER_H
#define VENEER_VENEER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VENEER_API __attribute__((visibility("default")))

typedef enum veneer_cause {
    VENEER_BAD_INPUT = 2,   /* a scene, model, image, plugin or argument is at fault */
    VENEER_SYSTEM_FAULT = 3 /* OpenGL, memory or the disk is */
} veneer_cause;

typedef struct veneer_error {
    veneer_cause cause;
    char message[4096]; /* UTF-8: the file, the place and the cause */
} veneer_error;

typedef struct veneer_renderer veneer_renderer;
typedef struct veneer_scene veneer_scene;

VENEER_API const char *veneer_version(void);

/* ---- Pixels and triangles in memory ---- */

typedef enum veneer_pixel_type { VENEER_U8, VENEER_U16, VENEER_F32 } veneer_pixel_type;

/* Values as a file would store them, tightly packed, top row first. */
typedef struct veneer_image {
    int width, height;
    int channels; /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA */
    veneer_pixel_type type;
    const void *pixels;
} veneer_image;

/* Indexed triangles, counter-clockwise from the front. */
typedef struct veneer_mesh_data {
    uint32_t vertex_count, index_count;
    const uint32_t *indices;
    const float *positions; /* 3 a vertex */
    const float *normals;   /* 3 a vertex, or NULL for smooth ones */
    const float *tangents;  /* 4 a vertex, as glTF's, or NULL for MikkTSpace's */
    const float *uvs[2];    /* 2 a vertex, (0, 0) at the image's lower left, or NULL */
    const float *colors;    /* 4 a vertex, linear, or NULL */
    uint64_t reserved[4];
} veneer_mesh_data;

/* A normal map that was just decoded, and how the scene uses it. */
typedef struct veneer_normal_map {
    const char *label; /* its path, or where in a model it lies */
    veneer_image image;
    bool embedded; /* in a model or in memory, so it is no file of its own */
    bool object_space, directx_green;
    const char *model;     /* the path of a model, or the name of a shape, that has it; or NULL */
    veneer_mesh_data mesh; /* the part of that which has it, or zeros */
    int uv_set;
} veneer_normal_map;

/* ---- The renderer ---- */

typedef void (*veneer_gl_function)(void);

typedef struct veneer_renderer_desc {
    /* Such as glfwGetProcAddress or eglGetProcAddress. First called by a "GL" function. */
    veneer_gl_function (*get_gl_function)(const char *name);
    /* Searched before VENEER_PLUGIN_PATH, the user's folder and the installation's. */
    const char *const *plugin_folders;
    size_t plugin_folder_count;
    /* Shader sources here replace the embedded ones of the same name. */
    const char *shader_folder;

    /* Optional callbacks. They may come from any thread, one at a time. */
    void *user;
    void (*on_warning)(void *user, const char *message);
    void (*on_progress)(void *user, size_t files_done, size_t file_count);
    /* Each file that a scene depends on or looked for in vain: what to watch for live reload. */
    void (*on_file)(void *user, const char *path);
    /* Sees each normal map once, and returns true to have `warning` given at each load of it.
     * Unlike the others, it runs on several threads at once. */
    bool (*inspect_normal_map)(void *user, const veneer_normal_map *map, veneer_error *warning);
    uint64_t reserved[7];
} veneer_renderer_desc;

VENEER_API veneer_renderer *veneer_create(const veneer_renderer_desc *desc, veneer_error *error);
/* GL, if anything was prepared. Unloads the scenes that are left. Accepts NULL. */
VENEER_API void veneer_destroy(veneer_renderer *renderer);
/* The driver's GL_RENDERER string; "" until something was prepared. */
VENEER_API const char *veneer_gl_renderer(const veneer_renderer *renderer);
/* GL. Waits until the GPU has done all that was asked, and has let go of unloaded scenes. */
VENEER_API void veneer_finish(veneer_renderer *renderer);

/* ---- What a scene sets for its whole picture ---- */

typedef enum veneer_tonemap {
    VENEER_TONEMAP_NONE,
    VENEER_TONEMAP_NEUTRAL,
    VENEER_TONEMAP_ACES,
    VENEER_TONEMAP_AGX
} veneer_tonemap;

typedef enum veneer_up_axis {
    VENEER_UP_Y,
    VENEER_UP_Z,
    VENEER_UP_X,
    VENEER_UP_MINUS_Y,
    VENEER_UP_MINUS_Z,
    VENEER_UP_MINUS_X
} veneer_up_axis;

/* The scene file's keys of the same names. Start from veneer_get_settings, since zero does not mean
 * the default here. */
typedef struct veneer_settings {
    float background[3], ambient[3]; /* linear */
    const char *environment;         /* an image's path, "studio", or NULL for none */
    float environment_rotation_degrees, environment_intensity;
    bool environment_background;
    float environment_blur; /* of that background, from 0 to 1 */
    float exposure;         /* in stops */
    veneer_tonemap tonemap;
    bool shadows, ground;
    uint64_t reserved[7];
    /* Since 1.2. These two affect only the nodes that the scene's file lists. */
    veneer_up_axis up;          /* top-level nodes are turned so that this axis becomes +Y */
    float model_light_exposure; /* in stops: brightens or dims the lights inside model files */
} veneer_settings;

VENEER_API veneer_settings veneer_get_settings(const veneer_scene *scene);
VENEER_API bool veneer_set_settings(veneer_scene *scene, const veneer_settings *settings,
                                    veneer_error *error);

/* ---- Loading ---- */

typedef struct veneer_override {
    uint32_t object;      /* ignored if the scene has no such object */
    const char *material; /* as veneer_scene_desc.material; NULL keeps the object's own */
} veneer_override;

/* Lets a load run beside other loads and beside drawing. Between the two callbacks, the load only
 * decodes files, and another thread may use the renderer. So release your lock on the renderer in
 * `on_decoding`, and take it again in `on_decoded`. */
typedef struct veneer_overlap {
    void *user;
    /* `bytes` is about how much memory the decoding will take. It may wait until there is room. */
    void (*on_decoding)(void *user, size_t bytes);
    void (*on_decoded)(void *user);
} veneer_overlap;

struct veneer_param; /* see <veneer/plugin.h> */

typedef struct veneer_scene_desc {
    const char *path; /* a scene, or a bare model */
    const char *text; /* the scene's JSON, if it is not to be read from `path` */
    /* For every object: one of the scene's materials, or a plugin, which takes over the values of
     * the object's own material by role. */
    const char *material;
    const veneer_override *overrides; /* for single objects; these come first */
    size_t override_count;
    /* The name of a node whose camera to use, or "fit" to frame everything. */
    const char *camera;
    /* If set, loading carries on past errors and reports each here, then fails with the first. */
    void (*on_error)(void *user, const char *message);
    void *user;
    /* May change the scene's settings, before any file that they name is read. */
    void (*on_settings)(void *user, veneer_settings *settings);
    /* A glTF material variant, for every model that has it. It is an error if no model has it. */
    const char *variant;
    const veneer_overlap *overlap; /* or NULL */
    /* A clip to play, by name or else by number, in every model that has it. It is an error if no
     * model has it. */
    const char *animation;
    bool autoplay; /* a bare model plays its first clip, unless `animation` is given */
    /* Since 1.2. Called for each parameter of each material, before any texture is read. It may
     * return a value in a scene's syntax to use instead, or NULL. With a value, it sets `origin` to
     * the words that an error about that value should begin with. */
    const char *(*on_param)(void *user, const char *material, const struct veneer_param *param,
                            const char **origin);
    /* Since 1.2. May edit the loaded scene before the default camera and lights are fitted to it.
     * Returning false fails the load. */
    bool (*on_loaded)(void *user, veneer_scene *scene, veneer_error *error);
    /* Since 1.2. Parts that have no material keep the defaults of `pbr`, where a bare model or a
     * scene with the key `preview` would show them as clay. */
    bool no_clay;
    uint8_t reserved[7];
} veneer_scene_desc;

/* Reads and checks the scene and all that it names. Needs no GL context.
 *
 * Unchanged files that a loaded scene uses are shared, not read again. So to reload, load and
 * prepare a second scene, and unload the first only if that worked. */
VENEER_API veneer_scene *veneer_load(veneer_renderer *renderer, const veneer_scene_desc *desc,
                                     veneer_error *error);
/* Only tells `on_file` of the files that the scene and its models name, as far as they can be read.
 * It decodes no image and opens no plugin. */
VENEER_API void veneer_list_files(veneer_renderer *renderer, const veneer_scene_desc *desc);
/* GL. Uploads the scene, and compiles the shaders of a default frame and of its shadows. The first
 * frame does this if you do not. Shader errors show here. */
VENEER_API bool veneer_prepare(veneer_scene *scene, veneer_error *error);
/* GL, if the renderer has prepared anything. Accepts NULL. */
VENEER_API void veneer_unload(veneer_scene *scene);

/* ---- Editing ----
 *
 * Nodes, objects, materials and lights are each numbered from 0. A node and its objects keep their
 * numbers until it is removed, and later ones may then take them. Names of files are found from
 * the scene's folder, and a file once read stays in memory until the scene is unloaded. */

#define VENEER_NONE UINT32_MAX

/* As a node of a scene file. */
typedef struct veneer_node_desc {
    const char *name;
    const char *mesh; /* a name given to veneer_set_mesh, a shape's, a model file's, or NULL */
    /* One of the scene's materials, a veneer_material_info.name or a plugin. NULL inherits the
     * parent's, or keeps the model's own. */
    const char *material;
    const float *parent_from_local; /* as for veneer_set_transform; NULL for the identity */
    float data[4];
    bool hidden;
    uint64_t reserved[8];
} veneer_node_desc;

/* Adds a node, with its model's nodes, under `parent` or, for VENEER_NONE, at the top. */
VENEER_API uint32_t veneer_add_node(veneer_scene *scene, uint32_t parent,
                                    const veneer_node_desc *desc, veneer_error *error);
/* Removes the node and everything below it, lights included. */
VENEER_API void veneer_remove_node(veneer_scene *scene, uint32_t node);
/* The node keeps its own transform and materials. Fails if it would come below itself. */
VENEER_API bool veneer_set_parent(veneer_scene *scene, uint32_t node, uint32_t parent,
                                  veneer_error *error);
/* Hiding a node hides the objects and lights at and below it. */
VENEER_API void veneer_set_visible(veneer_scene *scene, uint32_t node, bool visible);

/* The first node of that name, in the scene or else its models, or VENEER_NONE. */
VENEER_API uint32_t veneer_find_node(veneer_scene *scene, const char *name);
VENEER_API void veneer_get_transform(const veneer_scene *scene, uint32_t node,
                                     float parent_from_local[16]);
/* The matrix is affine and finite: its last row is not read. */
VENEER_API void veneer_set_transform(veneer_scene *scene, uint32_t node,
                                     const float parent_from_local[16]);

/* Copies triangles, for nodes to name as their mesh. Under a name that was given before, they
 * replace the old ones on every node. */
VENEER_API bool veneer_set_mesh(veneer_scene *scene, const char *name, const veneer_mesh_data *data,
                                veneer_error *error);
/* The same for pixels, which textures then read in place of a file of that name. */
VENEER_API bool veneer_set_image(veneer_scene *scene, const char *name, const veneer_image *pixels,
                                 veneer_error *error);

/* Adds an entry to the scene's `materials`, with no parameter set. */
VENEER_API bool veneer_add_material(veneer_scene *scene, const char *name, const char *plugin_name,
                                    veneer_error *error);
/* Gives a material to every part of a node, and to the nodes below it that had the same material as
 * that node. The material is named as in veneer_node_desc. NULL gives models their own back. */
VENEER_API bool veneer_set_material(veneer_scene *scene, uint32_t node, const char *material,
                                    veneer_error *error);

/* Sets a parameter from as many numbers as its type has, just as if the scene stated it. `material`
 * is a key of `materials` or a veneer_material_info.name. Leaving off a suffix such as "#2" sets
 * the parameter on every material that has the rest of the name. */
VENEER_API bool veneer_set_param(veneer_scene *scene, const char *material, const char *param,
                                 const float *numbers, size_t count, veneer_error *error);
/* The same for what a scene gives as a string: a choice, a text, "#rrggbb" or a texture's file. */
VENEER_API bool veneer_set_param_text(veneer_scene *scene, const char *material, const char *param,
                                      const char *string, veneer_error *error);
/* The same for any value in a scene's own syntax, such as a texture with options, or "null". */
VENEER_API bool veneer_set_param_json(veneer_scene *scene, const char *material, const char *param,
                                      const char *json, veneer_error *error);

/* Since 1.2. Adds an effect after those that the scene has. `name` is a key of `materials` or a
 * plugin. An effect is numbered and described as a material is, and takes veneer_set_param. */
VENEER_API bool veneer_add_effect(veneer_scene *scene, const char *name, veneer_error *error);
VENEER_API void veneer_clear_effects(veneer_scene *scene);
/* The material number of the effect that runs at this place, counted from 0. VENEER_NONE past the
 * last effect. */
VENEER_API uint32_t veneer_describe_effect(const veneer_scene *scene, uint32_t place);

typedef enum veneer_light_type {
    VENEER_LIGHT_DIRECTIONAL,
    VENEER_LIGHT_POINT,
    VENEER_LIGHT_SPOT
} veneer_light_type;

typedef enum veneer_falloff {
    VENEER_FALLOFF_INVERSE_SQUARE,
    VENEER_FALLOFF_CLAMPED,
    VENEER_FALLOFF_POLYNOMIAL
} veneer_falloff;

/* As a light of a scene file. Here a colour, an intensity or an angle of zero means zero, and not
 * the default. */
typedef struct veneer_light {
    veneer_light_type type;
    float position[3], direction[3], color[3], intensity;
    veneer_falloff falloff;
    float linear, quadratic, range;
    float inner_degrees, outer_degrees;
    float softness; /* zero means the default */
    bool no_shadow;
    bool on_node; /* it is in the space of `node`, and goes with it */
    uint32_t node;
    uint64_t reserved[4];
} veneer_light;

VENEER_API veneer_light veneer_describe_light(const veneer_scene *scene, uint32_t index);
/* Replaces all lights. Shaders are compiled for the number of each kind, so keep that steady. */
VENEER_API bool veneer_set_lights(veneer_scene *scene, const veneer_light *lights, size_t count,
                                  veneer_error *error);

/* ---- Animation. A clip belongs to a model file, and plays at the node that names that. ---- */

typedef struct veneer_clip_info {
    const char *name; /* "" if it has none */
    double duration;  /* in seconds */
    uint64_t reserved[4];
} veneer_clip_info;

/* For `clip` below veneer_node_info.clip_count. */
VENEER_API veneer_clip_info veneer_describe_clip(const veneer_scene *scene, uint32_t node,
                                                 uint32_t clip);
/* The clip loops, at each frame's time plus `offset` seconds, and sets the transforms of the nodes
 * that it drives. Bounds cover all of it. VENEER_NONE brings back the file's own pose. */
VENEER_API bool veneer_set_animation(veneer_scene *scene, uint32_t node, uint32_t clip,
                                     double offset, veneer_error *error);
/* Poses all models at this time, as drawing a frame does: for asking where nodes and cameras are.
 */
VENEER_API void veneer_pose(veneer_scene *scene, double time);

/* ---- Questions ---- */

typedef struct veneer_node_info {
    const char *name;                           /* or NULL */
    uint32_t parent, first_child, next_sibling; /* or VENEER_NONE */
    /* Its place among the scene file's nodes, in the order of the text. For a node within a model,
     * the place of the node that names that model. VENEER_NONE if it was added after loading. */
    uint32_t scene_node;
    bool in_model, visible, has_camera;
    bool removed;        /* so nothing else is filled in */
    uint32_t clip_count; /* of the model file that it names */
    uint32_t clip;       /* the one that plays, or VENEER_NONE */
    uint64_t reserved[7];
} veneer_node_info;

/* An object is one mesh part at one node. */
typedef struct veneer_object_info {
    char name[256]; /* the node's name, or its place in the file: "nodes[2].children[0]" */
    uint32_t node;  /* VENEER_NONE if it was removed, and then nothing else is filled in */
    uint32_t material;
    uint32_t triangle_count;
    float bounds[2][3]; /* world-space minimum and maximum */
    uint64_t reserved[8];
} veneer_object_info;

typedef struct veneer_material_info {
    /* Its key in `materials`, else the model's name for it, else the plugin's. Where different
     * materials would share a name, it ends in "#1", "#2" and so on. */
    const char *name;
    const char *plugin;
    uint32_t param_count;
    bool is_effect; /* since 1.2 */
    uint64_t reserved[8];
} veneer_material_info;

/* Its pointers last until the material changes. */
typedef struct veneer_param_info {
    const char *name;
    char value[256]; /* for people to read */
    bool is_set;     /* by the scene or the model */
    /* Its type, range, choices, description and default: see <veneer/plugin.h>. */
    const struct veneer_param *declared;
    float numbers[4]; /* the value: a number, a vector, a colour, a bool or a choice's index */
    const char *text; /* the value: a text, a choice's name or a texture's path; else "" */
    /* Of a texture. One that lies within a model has a label as its text, and these bytes. */
    const void *embedded;
    size_t embedded_size;
    float repeat[2];
    bool directx_green;
    uint8_t reserved[7];
} veneer_param_info;

/* What a scene file would call things that came from a model. Its pointers are the scene's. */
typedef struct veneer_source_info {
    const char *mesh; /* the file's path or the shape's name, or NULL if the node has neither */
    /* The key for `hide` of a model's node, or for `parts` of an object: a name or "#" and a
     * number. */
    const char *name; /* NULL if it has none that is its alone */
    uint32_t number;
    bool is_whole; /* an object's mesh has no other material */
    /* Of the model. */
    const char *const *variants;
    uint32_t variant_count;
    uint32_t variant; /* the one in use, or VENEER_NONE */
    uint64_t reserved[4];
} veneer_source_info;

typedef struct veneer_scene_info {
    /* One more than the highest number of each. */
    uint32_t node_count, object_count, material_count, light_count;
    uint64_t triangle_count; /* over all objects that show */
    float bounds[2][3];      /* their world-space minimum and maximum; zeros if there are none */
    /* The keys of the scene's `materials`. */
    const char *const *material_names;
    uint32_t material_name_count;
    /* Of the last frame. */
    uint32_t draw_calls, objects_drawn;
    bool animated;             /* a clip plays, or a material in view used the time */
    uint32_t refinements_left; /* how many more `progressive` frames would improve it */
    uint32_t first_node;       /* of those at the top, or VENEER_NONE */
    double duration;           /* of the longest clip that plays, in seconds; else zero */
    /* Zero unless the scene's file puts it too far away for floats: then this point of the file's
     * space is the world's origin. */
    float origin[3];
    uint64_t reserved[4];
} veneer_scene_info;

VENEER_API veneer_scene_info veneer_describe_scene(veneer_scene *scene);
VENEER_API veneer_node_info veneer_describe_node(const veneer_scene *scene, uint32_t node);
VENEER_API veneer_object_info veneer_describe_object(veneer_scene *scene, uint32_t index);
VENEER_API veneer_source_info veneer_describe_node_source(const veneer_scene *scene, uint32_t node);
VENEER_API veneer_source_info veneer_describe_object_source(const veneer_scene *scene,
                                                            uint32_t index);
VENEER_API veneer_material_info veneer_describe_material(const veneer_scene *scene,
                                                         uint32_t material);
VENEER_API veneer_param_info veneer_describe_param(const veneer_scene *scene, uint32_t material,
                                                   uint32_t param);

/* Since 1.2. The numbers of a parameter that is an array or a matrix, tightly packed, and in
 * `item_count` how many items or columns it has. NULL for any other parameter. */
VENEER_API const float *veneer_describe_array(const veneer_scene *scene, uint32_t material,
                                              uint32_t param, uint32_t *item_count);

/* ---- Cameras. Near and far planes are fitted. ---- */

typedef struct veneer_camera {
    float position[3];
    float target[3];
    float up[3];         /* zero means +Y */
    float fov_y_degrees; /* zero means 45 */
    float ortho_height;  /* above zero makes it orthographic */
} veneer_camera;

/* The scene's own camera, or one that frames it at this width over height. */
VENEER_API veneer_camera veneer_get_camera(veneer_scene *scene, float aspect);
/* Moves the camera, keeping its direction, so that the whole scene is in view. */
VENEER_API void veneer_fit_camera(veneer_scene *scene, float aspect, veneer_camera *camera);

/* ---- Drawing ---- */

/* Every channel but COLOR takes one sample a pixel, and is zero in all four components where
 * nothing was drawn. */
typedef enum veneer_channel {
    VENEER_CHANNEL_COLOR,            /* 8-bit sRGB */
    VENEER_CHANNEL_NORMAL,           /* 16-bit: the final world-space normal, n * 0.5 + 0.5 */
    VENEER_CHANNEL_GEOMETRIC_NORMAL, /* 16-bit: the mesh's own, encoded alike */
    VENEER_CHANNEL_TANGENT,          /* 16-bit, encoded alike */
    VENEER_CHANNEL_HANDEDNESS,       /* 8-bit: green for a right-handed frame, red for a left */
    VENEER_CHANNEL_UV,               /* 16-bit: U in red and V (up) in green, wrapped to 0..1 */
    VENEER_CHANNEL_ALBEDO,           /* 8-bit sRGB */
    VENEER_CHANNEL_MATERIAL_ID,      /* 8-bit: a distinct colour for each material */
    VENEER_CHANNEL_OBJECT_ID,        /* 8-bit: RGBA are the bytes of object + 1, lowest first */
    VENEER_CHANNEL_INVALID,          /* 8-bit: white where the plugin gave NaN or infinity */
    VENEER_CHANNEL_ROUGHNESS,        /* 8-bit linear grey */
    VENEER_CHANNEL_METALLIC,         /* 8-bit linear grey */
    VENEER_CHANNEL_OCCLUSION,        /* 8-bit linear grey: the material's own */
    VENEER_CHANNEL_EMISSIVE,         /* 8-bit sRGB */
    VENEER_CHANNEL_DEPTH,     /* 16-bit linear: white at the scene's near side, black at its far */
    VENEER_CHANNEL_WIREFRAME, /* 8-bit sRGB: triangles' edges on plain grey surfaces */
    /* Since 1.2. These hold exact floats, which veneer_draw clamps to what its framebuffer holds.
     */
    VENEER_CHANNEL_DEBUG,    /* 32-bit: the last value that the plugin gave to vn_debug */
    VENEER_CHANNEL_DISTANCE, /* 32-bit grey: from the camera, or an orthographic camera's plane */
    VENEER_CHANNEL_POSITION, /* 32-bit: in world space */
    VENEER_CHANNEL_COUNT
} veneer_channel;

/* Such as "geometric_normal"; NULL for an unknown channel. */
VENEER_API const char *veneer_channel_name(veneer_channel channel);
/* 8 or 16 for integers, or 32 for floats; 0 for an unknown channel. */
VENEER_API int veneer_channel_bits(veneer_channel channel);

typedef enum veneer_quality {
    VENEER_QUALITY_NORMAL,
    VENEER_QUALITY_DRAFT, /* coarser shadows, and one sample unless `samples` is given */
    VENEER_QUALITY_BEST   /* many samples of the pixel, the lights and bounced light */
} veneer_quality;

/* The depth that a projection matrix gives from its near plane to its far one. */
typedef enum veneer_depth_range {
    VENEER_DEPTH_MINUS_ONE_TO_ONE, /* OpenGL's own */
    VENEER_DEPTH_ZERO_TO_ONE,      /* with glClipControl */
    VENEER_DEPTH_ONE_TO_ZERO       /* with glClipControl and GL_GREATER */
} veneer_depth_range;

typedef struct veneer_frame {
    int width, height;
    int samples;                 /* zero means 4; rounded up to what the driver can give */
    const veneer_camera *camera; /* NULL means veneer_get_camera */
    veneer_channel channel;
    double time;             /* seconds */
    bool transparent;        /* no background; alpha is coverage, not multiplied in */
    bool no_normal_maps;     /* shade with the meshes' own normals */
    bool tangent_frames;     /* lines at each vertex: T red, B green, N blue */
    bool has_selection;      /* outline `selection`, and draw tangent frames only there */
    uint32_t selection;      /* an object */
    float light_rotation[4]; /* a quaternion xyzw: turns all light about the scene's centre */

    /* Your own matrices in place of `camera`: give both or neither. The first must not scale. */
    const float *view_from_world, *clip_from_view;
    veneer_depth_range depth_range; /* of `clip_from_view` */
    veneer_quality quality;
    /* For veneer_draw: what the framebuffer holds is the background, in place of the scene's. */
    bool composite;
    /* With `composite` and your own matrices: the framebuffer's depth hides what lies behind it,
     * and gets the depth of opaque objects. */
    bool share_depth;
    bool wireframe; /* triangles' edges over the picture */
    /* Draws only one more of the frame's sets of samples, and shows the mean of all sets since the
     * scene or the frame last changed. See veneer_scene_info.refinements_left. Picks and other
     * frames in between do not disturb it, and up to four frames of a scene can refine in turn. */
    bool progressive;
    /* For veneer_capture of the colour channel: gives RGBA floats of linear light. They are
     * exposed, but neither tone mapped nor clamped. */
    bool linear;
    /* Since 1.2. For the debug channel. Zero shows the last value that any call of vn_debug gave,
     * and a veneer_debug_value.call shows the values of that call alone. */
    uint32_t debug_call;
    uint32_t debug_run; /* of a call in a loop: 1 for its first value, and so on; 0 for its last */
    float debug_range[2]; /* the values that become 0 and 1; two zeros leave values as they are */
    uint64_t reserved[2];
} veneer_frame;

/* GL. Replaces the lower left `width` by `height` pixels of a framebuffer (0 is the window's) with
 * encoded values, ready to show. Its depth buffer, if any, is used only for `share_depth`. */
VENEER_API bool veneer_draw(veneer_scene *scene, const veneer_frame *frame, unsigned framebuffer,
                            veneer_error *error);
/* GL. Draws off screen into `pixels`: RGBA of veneer_channel_bits each, top row first. With NULL
 * it draws the finished frame and reads nothing back, for timing. */
VENEER_API bool veneer_capture(veneer_scene *scene, const veneer_frame *frame, void *pixels,
                               veneer_error *error);
/* GL. Finds the object at a pixel, which is counted from the top left. `found` gets VENEER_NONE if
 * there is none. A pick does not count as the last frame in veneer_scene_info. */
VENEER_API bool veneer_pick(veneer_scene *scene, const veneer_frame *frame, int x, int y,
                            uint32_t *found, veneer_error *error);

typedef struct veneer_overlay {
    const uint8_t *pixels; /* sRGB RGBA, alpha not multiplied in, top row first */
    int width, height;
    int left, bottom; /* where its lower left corner goes, from the framebuffer's */
    uint64_t reserved[4];
} veneer_overlay;

/* GL. Blends a picture, such as a caption, over a framebuffer. */
VENEER_API bool veneer_draw_overlay(veneer_renderer *renderer, const veneer_overlay *overlay,
                                    unsigned framebuffer, veneer_error *error);

/* ---- Since 1.2. Evaluating a material: for baking it to textures, or at single points ---- */

/* Each field is four floats a pixel. Directions and positions are in world space. */
typedef enum veneer_field {
    /* The mesh after the vertex step. These are filled even where the plugin discards. */
    VENEER_FIELD_POSITION,         /* xyz; w is the triangle's number + 1 (1 for `points`) */
    VENEER_FIELD_GEOMETRIC_NORMAL, /* xyz */
    VENEER_FIELD_TANGENT,          /* xyz, and the handedness */
    VENEER_FIELD_UV,               /* uv and uv2 */
    VENEER_FIELD_VERTEX_COLOR,
    /* The Surface after the surface step. These stay zero where the plugin discards. */
    VENEER_FIELD_ALBEDO,   /* linear rgb, and alpha as `shade` leaves it, with no cutoff applied */
    VENEER_FIELD_NORMAL,   /* unit xyz; w is 1 */
    VENEER_FIELD_ORM,      /* occlusion, roughness, metallic and normal_variance */
    VENEER_FIELD_EMISSIVE, /* rgb */
    VENEER_FIELD_COLOR,    /* what `shade` returns, with shadows, before exposure; and alpha */
    VENEER_FIELD_COUNT
} veneer_field;

typedef struct veneer_evaluation {
    uint32_t object; /* gives the material, the transform and `data`; it must not be hidden */
    /* Stands in for the object's mesh, in its space. It must have normals and tangents. It is drawn
     * exactly as given, in order, and a later triangle replaces an earlier one. No skin applies. */
    const veneer_mesh_data *mesh;
    /* 2 a vertex: where it goes, in pixels from the top left corner of the image. */
    const float *pixel_positions;
    bool points; /* draws each vertex as one pixel, in place of the triangles */
    int width, height;
    double time;
    const veneer_camera *camera; /* for vn_camera_position and the matrices; NULL is the scene's */
    /* Where to put each field, top row first, or NULL to skip it. Other pixels become zero. */
    float *fields[16];
    uint64_t reserved[8];
} veneer_evaluation;

/* GL. Runs an object's material on triangles that are laid flat on an image, one sample a pixel.
 * Every triangle counts as a front face, whichever way it winds in the image, and is seen head-on:
 * Surface.view (and vn_toward_eye) is its geometric normal. */
VENEER_API bool veneer_evaluate(veneer_scene *scene, const veneer_evaluation *wanted,
                                veneer_error *error);

/* ---- Looking inside a frame. Since 1.2. ---- */

/* A field of the GLSL struct Surface. */
typedef struct veneer_surface_field {
    const char *name;
    uint32_t count; /* of its numbers; a matrix goes column by column */
    bool is_bool;   /* its one number is 0 or 1 */
    float value[9];
} veneer_surface_field;

/* What vn_light gives of one light, at one point. */
typedef struct veneer_light_sample {
    uint32_t light;     /* its number, as for veneer_describe_light */
    float direction[3]; /* toward the light */
    float color[3];     /* after falloff and shadow */
    float visibility;   /* from 0 in full shadow to 1 */
} veneer_light_sample;

/* One call of vn_debug, as it ran. A call in a loop gives one of these each time. */
typedef struct veneer_debug_value {
    const char *file;
    const char *text; /* the expression between its brackets */
    uint32_t line;
    uint32_t count; /* of its numbers; integers and bools become floats */
    float value[4];
    uint32_t call; /* for veneer_frame.debug_call; it stays the same when other lines are edited */
} veneer_debug_value;

/* Later versions may add members at its end. */
typedef struct veneer_inspection {
    uint32_t object; /* VENEER_NONE where there is none, and then the rest is zero */
    uint32_t pass;   /* of the object's plugin: the one that `fields` and `color` come from */
    const veneer_surface_field *fields; /* the Surface that `shade` gets */
    const veneer_light_sample *lights;  /* all that are not hidden */
    const veneer_debug_value *debug;    /* in the order that they ran, pass after pass */
    uint32_t field_count, light_count, debug_count;
    uint32_t debug_omitted; /* the values after each pass's first 256 are only counted */
    float ambient[3];       /* what vn_ambient gives for the surface's normal */
    float color[4]; /* what `shade` returns, and the alpha: neither exposed nor tone mapped */
    /* The first step that left a NaN or an infinity: "mesh", "vertex", "surface" or "shade". Then
     * the first field that holds one, or "color". Both are NULL if there is none. */
    const char *invalid_step, *invalid_field;
} veneer_inspection;

/* GL. What the nearest surface's material does at the centre of a pixel of the colour channel,
 * counted from the top left. It takes about as long as drawing the frame once. Of a frame at the
 * best quality, it describes the normal quality. Free the result, which may outlive the scene. */
VENEER_API veneer_inspection *veneer_inspect(veneer_scene *scene, const veneer_frame *frame, int x,
                                             int y, veneer_error *error);
/* Accepts NULL. */
VENEER_API void veneer_free_inspection(veneer_inspection *found);

/* `stage` is a name such as "vertex" or "fragment". `glsl` is a whole shader. */
typedef void veneer_shader_callback(void *user, uint32_t pass, const char *stage, const char *glsl);
/* GL. Gives each shader that the frame draws the object `index` with, as the driver gets it. Only
 * comments and empty lines differ. It compiles nothing, so it works for a shader that has errors.
 * For VENEER_NONE it gives each effect's fragment shader, with the effect's place as its `pass`. */
VENEER_API bool veneer_list_shaders(veneer_scene *scene, const veneer_frame *frame, uint32_t index,
                                    veneer_shader_callback *on_shader, void *user,
                                    veneer_error *error);

/* One part of a frame. `pass` is a name such as "opaque", and lasts as long as the program.
 * `material` is VENEER_NONE for work that is no one material's. A pair may come several times. */
typedef void veneer_time_callback(void *user, const char *pass, uint32_t material, double seconds);
/* GL. Draws a frame off screen, and gives the time of each part. It waits for the GPU after each,
 * so the parts add up to more than a usual frame takes. */
VENEER_API bool veneer_time_frame(veneer_scene *scene, const veneer_frame *frame,
                                  veneer_time_callback *on_time, void *user, veneer_error *error);

#ifdef __cplusplus
}
#endif

#endif
