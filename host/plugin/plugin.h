/* Finding, vetting and opening plugins. */
#pragma once

#include "base/memory.h"

#include <veneer/plugin.h>

/* Of the files that are plugins, ending with NULL. Within one folder the first wins. */
extern const char *const plugin_extensions[];
/* Whether the name ends in one of those. */
bool plugin_has_extension(const char *path);

typedef struct plugin_folders {
    const char **paths; /* in search order; they need not exist, and one may be a single plugin */
    size_t count;
    const char *ignored; /* a relative entry of VENEER_PLUGIN_PATH, or NULL */
} plugin_folders;

/* `first`, then VENEER_PLUGIN_PATH, the user's folder and the installation's. Only `first` may be
 * relative: the environment never leads to the current folder. */
plugin_folders plugin_folders_make(arena *pool, const char *const *first, size_t first_count);

typedef struct plugin_entry {
    const char *name; /* the file's stem */
    const char *path;
} plugin_entry;

/* The first file of each name, sorted by name. Opens none. */
plugin_entry *plugin_list(arena *pool, const plugin_folders *folders, size_t *count);
/* The path of the first file of that name, or else of the only name that differs in letter case.
 * The error suggests a name, or lists the folders. */
const char *plugin_find(arena *pool, const plugin_folders *folders, const char *name,
                        veneer_error *error);

/* What a `#pragma veneer buffer` declares: a float texture that the plugin's own GLSL draws. */
typedef struct plugin_buffer {
    const char *name;
    const char *fill, *step; /* functions in the first pass's fragment source; one may be NULL */
    int size[2];             /* in texels, or zeros if it follows the picture's size */
    int picture_divisor;     /* for a buffer that follows the picture's size, else 0 */
    bool clamp;
} plugin_buffer;

typedef struct plugin {
    const char *name; /* the file's stem */
    const char *path;
    /* Vetted, and laid out in this host's structs whatever sizes the plugin was built with. The
     * name, the descriptions and `initial_text` are never NULL, and unknown roles are none. There
     * is at least one pass, and each has its own name, `fragment` and `vertex` (NULL for none).
     * Each array has an `initial_count` and an `initial_array`, with zeros up to its `count`, and
     * VENEER_PARAM_LOOKUP comes with the two flags that it means. */
    veneer_plugin descriptor;
    uint32_t uniform_count;
    bool is_effect; /* it defines `effect` in place of `shade` */
    plugin_buffer *buffers;
    uint32_t buffer_count;
    ARRAY(const char *) includes; /* the paths that a NAME.glsl read, or looked for in vain */
    void *library;
    const struct link_map *mapping;
    int copy; /* the descriptor of the private copy */
    arena memory;
} plugin;

/* Reads a NAME.glsl, or opens a private copy of a library once a child process has survived doing
 * so. The file may then change freely. Safe on any thread. Errors begin with a path. */
plugin *plugin_open(const char *path, veneer_error *error);
/* The same, telling `note` of each of its `includes` even if it fails. */
plugin *plugin_open_noting(const char *path, void (*note)(void *user, const char *path), void *user,
                           veneer_error *error);
void plugin_close(plugin *opened);

/* NULL if there is none of exactly that name. */
const veneer_param *plugin_param_named(const veneer_plugin *descriptor, const char *name);
/* NULL if there is none of that name. */
const plugin_buffer *plugin_buffer_named(const plugin *opened, const char *name);
/* Whether the descriptor's `uniforms` has the name, which leaves it to the callbacks. */
bool plugin_lists_uniform(const plugin *opened, const char *name);

/* How many numbers a VENEER_* type has: 0 for a texture or a text. */
uint32_t plugin_type_components(uint32_t type);
/* Such as "color". */
const char *plugin_type_name(uint32_t type);
/* How many items of an array parameter make one element in GLSL: the columns of a matrix, or 1. */
uint32_t plugin_items_per_element(const veneer_param *param);
/* Its type as users see it, such as "color", "sampler3D" or "mat3". */
const char *plugin_param_type_name(const veneer_param *param);
/* Such as "base_color_map"; "" for none. */
const char *plugin_role_name(uint32_t role);
/* Such as "tangent_normals". */
const char *plugin_content_name(uint32_t content);
/* How many textures the parameter binds when it is set: a normal map has one for its variance. */
uint32_t plugin_texture_count(const veneer_param *param);
/* Its type in GLSL, such as "sampler3D". */
const char *plugin_sampler_name(uint32_t sampler);
bool plugin_param_has_range(const veneer_param *param);
/* Of the values of a descriptor's and a pass's fields, each ending with NULL. */
extern const char *const plugin_alpha_mode_names[],
    *const plugin_cull_names[], *const plugin_blend_names[], *const plugin_depth_test_names[],
                                                                 *const plugin_depth_write_names[];
/* Of a list that ends with NULL, such as `choices`; 0 for NULL. */
uint32_t plugin_name_count(const char *const *names);
