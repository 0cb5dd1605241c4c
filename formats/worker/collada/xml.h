/* Within the worker: a Collada file as XML. */
#pragma once

#include "worker/collada/import.h"

#include <libxml/parser.h>

typedef struct document {
    import *job;
    table ids; /* to indices into `elements` */
    ARRAY(xmlNode *) elements;
    arena strings;
} document;

static inline bool is(const xmlNode *element, const char *name) {
    return element && strcmp((const char *)element->name, name) == 0;
}

static inline const char *text_of(const xmlNode *children) {
    return children && children->content ? (const char *)children->content : "";
}

/* "" if there is no such attribute, or no element. */
static inline const char *attribute(const xmlNode *element, const char *name) {
    const xmlAttr *found = element ? xmlHasProp(element, (const xmlChar *)name) : NULL;
    return found && found->type == XML_ATTRIBUTE_NODE ? text_of(found->children) : "";
}

static inline bool has(const xmlNode *element, const char *name, const char *value) {
    return strcmp(attribute(element, name), value) == 0;
}

static inline void set(xmlNode *element, const char *name, const char *value) {
    xmlSetProp(element, (const xmlChar *)name, (const xmlChar *)value);
}

/* The next element of that name, or with NULL of any, that lies within `top` and after `at`. */
static inline xmlNode *next_within(const xmlNode *top, xmlNode *at, const char *name) {
    do {
        xmlNode *next = xmlFirstElementChild(at);
        for (; !next && at && at != top; at = at->parent)
            next = xmlNextElementSibling(at);
        at = next;
    } while (at && name && !is(at, name));
    return at;
}

static inline xmlNode *first_within(xmlNode *top, const char *name) {
    return next_within(top, top, name);
}

#define EACH_WITHIN(each, top, name)                                                               \
    for (xmlNode * (each) = first_within(top, name); each; (each) = next_within(top, each, name))

static inline xmlNode *follow(const document *file, const xmlNode *element, const char *name) {
    const char *url = attribute(element, name);
    const size_t *index = *url == '#' ? table_find(&file->ids, url + 1, strlen(url + 1)) : NULL;
    return index ? file->elements.items[*index] : NULL;
}

/* The float_array of a geometry's positions, or NULL. */
static inline xmlNode *positions_of(const document *file, xmlNode *geometry) {
    xmlNode *vertices = first_within(geometry, "vertices");
    EACH_WITHIN(input, vertices, "input") {
        xmlNode *source = has(input, "semantic", "POSITION") ? follow(file, input, "source") : NULL;
        if (has(first_within(source, "accessor"), "stride", "3"))
            return first_within(source, "float_array");
    }
    return NULL;
}

/* ---- collada_morphs.c ---- */

/* Fills the job's `morphs`, and removes the morph controllers. */
void collada_take_morphs(document *file, xmlNode *root);

/* ---- collada_rig.c ---- */

void collada_prepare_rig(document *file, xmlNode *root);
