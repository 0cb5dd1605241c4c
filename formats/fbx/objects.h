/* The objects of an FBX file. Each has properties, and is joined to others by connections. A
 * connection leads from a source to a destination: from a mesh to its node, from a node to its
 * parent, or from a texture to one property of a material. */
#pragma once

#include "fbx/records.h"

typedef enum fbx_kind {
    FBX_OTHER,
    FBX_MODEL, /* a node of the hierarchy */
    FBX_MESH,
    FBX_SHAPE,
    FBX_OTHER_GEOMETRY,
    FBX_CAMERA,
    FBX_LIGHT,
    FBX_MATERIAL,
    FBX_TEXTURE,
    FBX_VIDEO, /* an image file, which may be embedded */
    FBX_SKIN,
    FBX_CLUSTER, /* one joint of a skin */
    FBX_BLEND_SHAPE,
    FBX_BLEND_CHANNEL,
    FBX_VERTEX_CACHE,
    FBX_STACK, /* a clip, also called a take */
    FBX_LAYER,
    FBX_CURVE_NODE, /* the curves of one property in one layer */
    FBX_CURVE
} fbx_kind;

/* The records named "P", sorted by the property's name. */
typedef struct fbx_properties {
    const fbx_record **records;
    size_t count;
} fbx_properties;

/* One connection, as seen from one of its ends. */
typedef struct fbx_link {
    struct fbx_object *object; /* at the other end */
    const char *property;      /* of the destination; "" if the connection is to the whole object */
    struct fbx_link *next;
} fbx_link;

typedef struct fbx_object {
    fbx_kind kind;
    const char *name;
    const fbx_record *record;
    fbx_properties properties;
    fbx_properties defaults;          /* from the file's template for this kind of object */
    fbx_link *sources, *destinations; /* in the file's order */
    /* What the object has been made into, or NULL. Its kind says which of these is in use. */
    union {
        struct fbx_node *node;
        struct fbx_material *material;
        struct fbx_texture *texture;
        struct fbx_curve *curve;
        const texture_desc *image;
    } made;
    struct fbx_driver *drivers; /* what animates it in the clip that is being read */
} fbx_object;

typedef struct fbx_objects {
    fbx_object *items; /* in the file's order */
    size_t count;
    fbx_object root;     /* the destination of the nodes that have no parent */
    fbx_object settings; /* GlobalSettings */
} fbx_objects;

bool fbx_read_objects(fbx_file *file, fbx_objects *objects);

/* The first link of that kind from `link` on, or NULL. */
const fbx_link *fbx_find_link(fbx_file *file, const fbx_link *link, fbx_kind kind);
/* NULL if the object has no such source. */
fbx_object *fbx_first_source(fbx_file *file, const fbx_object *object, fbx_kind kind);

#define FBX_EACH_LINK(each, file, first, kind)                                                     \
    for (const fbx_link *(each) = fbx_find_link(file, first, kind); each;                          \
         (each) = fbx_find_link(file, (each)->next, kind))

/* A property's record has its name, two names for its type, its flags and then its values. */
enum { FBX_PROPERTY_VALUE = 4 };

/* NULL if the object does not state the property itself. */
const fbx_record *fbx_own_property(const fbx_object *object, const char *name);
/* The object's own property, or else its template's, or else NULL. */
const fbx_record *fbx_property(const fbx_object *object, const char *name);
double fbx_property_number(const fbx_object *object, const char *name, double otherwise);
/* Returns whether there is such a property. If there is none, `values` is left as it is. */
bool fbx_property_vector(const fbx_object *object, const char *name, double values[3]);
