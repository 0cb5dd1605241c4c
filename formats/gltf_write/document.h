/* Within gltf_write/: the JSON and the binary buffer of a glTF that is being written. */
#pragma once

#include "base/table.h"
#include "base/text.h"
#include "gltf_write/files.h"
#include "model/model.h"

/* The arrays at the top of the document, and the two that lie in its extensions. */
typedef enum document_list {
    LIST_NODES,
    LIST_MESHES,
    LIST_SKINS,
    LIST_CAMERAS,
    LIST_ANIMATIONS,
    LIST_MATERIALS,
    LIST_TEXTURES,
    LIST_SAMPLERS,
    LIST_IMAGES,
    LIST_ACCESSORS,
    LIST_VIEWS,
    LIST_LIGHTS,
    LIST_VARIANTS,
    LIST_COUNT
} document_list;

typedef struct buffer_view {
    size_t offset, size;
} buffer_view;

typedef struct document {
    const model *source;
    const char *path;
    bool is_binary;
    gltf_files *files;
    veneer_error *error;
    bool failed; /* `error` is filled, and whatever is added from now on is ignored */

    text lists[LIST_COUNT]; /* their items, separated by commas */
    uint32_t counts[LIST_COUNT];
    table shared_items[LIST_COUNT];
    text roots; /* the numbers of the scene's nodes */
    ARRAY(const char *) extensions;

    ARRAY(uint8_t) buffer;
    ARRAY(buffer_view) views;
    table views_by_hash;
    table side_file_names;
} document;

/* Takes the item's JSON, and returns its index. */
uint32_t document_add(document *self, document_list list, text *item);
/* The same, but an item that equals an earlier one is not added again. */
uint32_t document_share(document *self, document_list list, text *item);
/* The same, for an item that takes the name of its first user. */
uint32_t document_share_named(document *self, document_list list, text *item, const char *name);
/* Begins the member of an "extensions" object that has this name, which must be a constant. */
void document_use_extension(document *self, text *json, const char *name);
/* Zeroed memory to free, or NULL once the document has failed. */
void *document_allocate(document *self, size_t count, size_t size);

/* glTF takes these numbers from OpenGL. */
enum { COMPONENT_U16 = 5123, COMPONENT_U32 = 5125, COMPONENT_FLOAT = 5126 };
enum { TARGET_NONE, TARGET_VERTICES = 34962, TARGET_INDICES = 34963 };

/* Copies bytes into the buffer, and returns the index of their view. Views are shared by all that
 * have the same bytes, `target` and `element_size`. */
uint32_t document_add_view(document *self, const void *bytes, size_t size, int target,
                           size_t element_size);

typedef struct accessor_desc {
    const void *values; /* tightly packed */
    size_t count;
    int width;     /* components in each value: 1 to 4, or 16 */
    int component; /* zero means COMPONENT_FLOAT */
    int target;
    bool has_bounds; /* of floats, which positions and key times must state */
    bool may_be_sparse;
} accessor_desc;

uint32_t document_add_accessor(document *self, const accessor_desc *desc);

/* Adds a copy of the bytes as a file beside a .gltf, and the member "uri" to `json`. The file's
 * name is that of the .gltf, then `name` unless it is NULL, then the extension. */
void document_add_side_file(document *self, text *json, const char *name, const char *extension,
                            const void *bytes, size_t size);

/* ---- Adding to a JSON object or array. Each function adds a comma first where one is needed. ----
 */

PRINTF_LIKE(2) void put_json(text *json, const char *format, ...);
void put_floats(text *json, const char *key, const float *numbers, size_t count);
/* Adds the member "name", unless the name is NULL or empty. */
void put_name(text *json, const char *name);
/* Adds `members` as an object under the key, unless there are none. Frees them. */
void put_object(text *json, const char *key, text *members);
