/* Embedding Veneer: load a scene and draw it on your own OpenGL 4.5 core context.
 *
 * - A renderer and its scenes are used by one thread at a time.
 * - Only functions marked "GL" need the context to be current. They restore the state they change,
 *   except what is bound to texture, sampler and indexed buffer units.
 * - Arguments are borrowed for the call. Returned pointers are the scene's or the renderer's.
 * - A function that can fail returns false or NULL and fills `error`. Nothing prints or exits.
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
    uint64_t reserved[8];
} veneer_renderer_desc;

VENEER_API veneer_renderer *veneer_create(const veneer_renderer_desc *desc, veneer_error *error);
/* GL, if anything was prepared. Unloads the scenes that are left. Accepts NULL. */
VENEER_API void veneer_destroy(veneer_renderer *renderer);
/* The driver's GL_RENDERER string; "" until something was prepared. */
VENEER_API const char *veneer_gl_renderer(const veneer_renderer *renderer);
/* GL. Waits until the GPU has done all that was asked. */
VENEER_API void veneer_finish(veneer_renderer *renderer);

/* ---- Loading ---- */

typedef struct veneer_override {
    uint32_t object;      /* ignored if the scene has no such object */
    const char *material; /* as veneer_scene_desc.material */
} veneer_override;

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
    uint64_t reserved[8];
} veneer_scene_desc;

/* Reads and checks the scene and all that it names. Needs no GL context.
 *
 * Unchanged files that a loaded scene uses are shared, not read again. So to reload, load and
 * prepare a second scene, and unload the first only if that worked. */
VENEER_API veneer_scene *veneer_load(veneer_renderer *renderer, const veneer_scene_desc *desc,
                                     veneer_error *error);
/* GL. Uploads and compiles, which the first frame otherwise does. Shader errors show here. */
VENEER_API bool veneer_prepare(veneer_scene *scene, veneer_error *error);
/* GL, if the renderer has prepared anything. Accepts NULL. */
VENEER_API void veneer_unload(veneer_scene *scene);

/* ---- Nodes, objects and materials. Each is numbered from 0. ---- */

#define VENEER_NONE UINT32_MAX

/* The first node of that name, in the scene or its models, or VENEER_NONE. */
VENEER_API uint32_t veneer_find_node(veneer_scene *scene, const char *name);
VENEER_API void veneer_get_transform(const veneer_scene *scene, uint32_t node,
                                     float parent_from_local[16]);
/* The matrix is affine and finite: its last row is not read. */
VENEER_API void veneer_set_transform(veneer_scene *scene, uint32_t node,
                                     const float parent_from_local[16]);

/* Sets a parameter of the scene's material of that name (see veneer_material_info.name) from as
 * many numbers as its type has. On failure the material stays as it was. */
VENEER_API bool veneer_set_param(veneer_scene *scene, const char *material, const char *param,
                                 const float *numbers, size_t count, veneer_error *error);
/* The same for what a scene gives as a string: a choice, a text, "#rrggbb" or a texture's file. */
VENEER_API bool veneer_set_param_text(veneer_scene *scene, const char *material, const char *param,
                                      const char *string, veneer_error *error);

/* An object is one mesh part at one node. */
typedef struct veneer_object_info {
    char name[256]; /* the node's name, or its place in the file: "nodes[2].children[0]" */
    uint32_t node;
    uint32_t material;
    uint32_t triangle_count;
    float bounds[2][3]; /* world-space minimum and maximum */
    uint64_t reserved[8];
} veneer_object_info;

typedef struct veneer_material_info {
    const char *name; /* its key in `materials`, else the model's name for it, else the plugin's */
    const char *plugin;
    uint32_t param_count;
    uint64_t reserved[8];
} veneer_material_info;

typedef struct veneer_param_info {
    const char *name;
    char value[256]; /* for people to read */
    bool is_set;     /* by the scene or the model */
    uint64_t reserved[8];
} veneer_param_info;

typedef struct veneer_scene_info {
    uint32_t node_count, object_count, material_count, light_count;
    uint64_t triangle_count; /* over all objects */
    float bounds[2][3];      /* world-space minimum and maximum; zeros if there are no objects */
    /* The keys of the scene's `materials`. */
    const char *const *material_names;
    uint32_t material_name_count;
    /* Of the last frame. */
    uint32_t draw_calls, objects_drawn;
    bool animated; /* a material in view used the time */
    uint64_t reserved[8];
} veneer_scene_info;

VENEER_API veneer_scene_info veneer_describe_scene(veneer_scene *scene);
VENEER_API veneer_object_info veneer_describe_object(veneer_scene *scene, uint32_t index);
VENEER_API veneer_material_info veneer_describe_material(const veneer_scene *scene,
                                                         uint32_t material);
VENEER_API veneer_param_info veneer_describe_param(const veneer_scene *scene, uint32_t material,
                                                   uint32_t param);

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

/* All but COLOR take one sample and have zero, alpha too, where nothing was drawn. */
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
    VENEER_CHANNEL_COUNT
} veneer_channel;

/* Such as "geometric_normal". */
VENEER_API const char *veneer_channel_name(veneer_channel channel);
/* 8 or 16. */
VENEER_API int veneer_channel_bits(veneer_channel channel);

typedef struct veneer_frame {
    int width, height;
    int samples;                 /* zero means 4; the driver's nearest count is used */
    const veneer_camera *camera; /* NULL means veneer_get_camera */
    veneer_channel channel;
    double time;             /* seconds */
    bool transparent;        /* no background; alpha is coverage, not multiplied in */
    bool no_normal_maps;     /* shade with the meshes' own normals */
    bool tangent_frames;     /* lines at each vertex: T red, B green, N blue */
    bool has_selection;      /* outline `selection`, and draw tangent frames only there */
    uint32_t selection;      /* an object */
    float light_rotation[4]; /* a quaternion xyzw: turns all light about the scene's centre */
    uint64_t reserved[8];
} veneer_frame;

/* GL. Replaces the lower left `width` by `height` pixels of a framebuffer (0 is the window's) with
 * encoded values, ready to show. It needs no depth buffer, and its own is left alone. */
VENEER_API bool veneer_draw(veneer_scene *scene, const veneer_frame *frame, unsigned framebuffer,
                            veneer_error *error);
/* GL. Draws off screen into `pixels`: RGBA of veneer_channel_bits each, top row first. With NULL
 * it draws the finished frame and reads nothing back, for timing. */
VENEER_API bool veneer_capture(veneer_scene *scene, const veneer_frame *frame, void *pixels,
                               veneer_error *error);
/* GL. The object at a pixel, counted from the top left, or VENEER_NONE. */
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

#ifdef __cplusplus
}
#endif

#endif
