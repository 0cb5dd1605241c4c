/* Rewriting what a Collada file's skins and animations rely on. */
#include "worker/collada/xml.h"

#include "reader/scan.h"

/* assimp finds joints and animation targets by name, so every node needs a unique name. */
static void make_name_unique(document *file, xmlNode *node, table *names, size_t number) {
    const char *name = attribute(node, "name");
    if (!*name || table_put(names, name, strlen(name), number) != number)
        set(node, "name", arena_format(&file->strings, "%s" COLLADA_SUFFIX "%zu", name, number));
}

/* The identity if there is none. */
static affine matrix_of(const xmlNode *element) {
    affine matrix;
    const char *at = element ? text_of(element->children) : "";
    for (int i = 0; i < 12; i++) {
        double number;
        if (!(at = scan_number(scan_skip_spaces(at), &number)))
            return AFFINE_IDENTITY;
        matrix.rows[i / 4][i % 4] = (float)number;
    }
    return matrix;
}

/* A bind shape matrix should lead to world space. Since version 2.80, Blender's leads only to the
 * mesh's parent. */
static void finish_bind_shape(document *file, xmlNode *instance) {
    xmlNode *element = first_within(follow(file, instance, "url"), "bind_shape_matrix");
    if (!element || *attribute(element, "finished"))
        return;
    affine shape = matrix_of(element);
    for (xmlNode *above = instance->parent->parent; is(above, "node"); above = above->parent) {
        const xmlNode *first = xmlFirstElementChild(above);
        affine step = matrix_of(is(first, "matrix") ? first : NULL);
        shape = affine_multiply(&step, &shape);
    }
    text numbers = {0};
    for (int i = 0; i < 12; i++)
        text_add(&numbers, "%.9e ", shape.rows[i / 4][i % 4]);
    text_add(&numbers, "0 0 0 1");
    xmlNodeSetContent(element, (const xmlChar *)numbers.bytes);
    set(element, "finished", "yes");
    text_free(&numbers);
}

void collada_prepare_rig(document *file, xmlNode *root) {
    file->job->is_one_clip = !first_within(root, "animation_clip");
    const xmlNode *tool = first_within(root, "authoring_tool");
    const char *author = tool ? text_of(tool->children) : "";
    double version = 0;
    if (strncmp(author, "Blender ", 8) == 0)
        scan_number(author + 8, &version);
    table names = {0};
    for (size_t i = 0; i < file->elements.count; i++) {
        xmlNode *element = file->elements.items[i];
        if (is(element, "node"))
            make_name_unique(file, element, &names, i);
        if (is(element, "instance_controller") && version > 2.795)
            finish_bind_shape(file, element);
    }
    table_free(&names);
}
