/* Rewriting a Collada file so that every version of assimp reads it correctly. */
#include "worker/collada/xml.h"

#include "reader/scan.h"

#include <string.h>

/* Below this, a float is right to 1/256 of a unit. */
enum { FAR_TRANSLATION = 65536 };

/* The position of a UV set among those of the faces that have a material's symbol. It is 0 if they
 * lack that set. */
static int place_of_set(xmlNode *geometry, const char *symbol, const char *wanted) {
    int place = 0;
    EACH_WITHIN(input, geometry, "input") {
        if (!has(input, "semantic", "TEXCOORD") || !has(input->parent, "material", symbol))
            continue;
        if (has(input, "set", wanted))
            return place;
        place++;
    }
    return 0;
}

/* assimp ignores <bind_vertex_input>, and takes a texture's UV set from the digits in its texcoord
 * name. So that name is replaced by one with the position of the bound set. */
static void bind_uv_sets(document *file, xmlNode *instance) {
    xmlNode *geometry = follow(file, instance, "url");
    if (is(geometry, "controller"))
        geometry = follow(file, first_within(geometry, "skin"), "source");
    EACH_WITHIN(binding, instance, "bind_vertex_input") {
        xmlNode *material = follow(file, binding->parent, "target");
        xmlNode *effect = follow(file, first_within(material, "instance_effect"), "url");
        int place = place_of_set(geometry, attribute(binding->parent, "symbol"),
                                 attribute(binding, "input_set"));
        EACH_WITHIN(texture, effect, "texture") {
            if (has(texture, "texcoord", attribute(binding, "semantic")))
                set(texture, "texcoord", arena_format(&file->strings, "place%d", place));
        }
    }
}

/* Versions of assimp disagree about UV sets that do not count from 0, so they are renumbered. */
static void number_uv_sets(document *file, xmlNode *geometry) {
    const xmlNode *faces = NULL;
    int place = 0;
    EACH_WITHIN(input, geometry, "input") {
        if (!has(input, "semantic", "TEXCOORD"))
            continue;
        place = input->parent == faces ? place + 1 : 0;
        faces = input->parent;
        set(input, "set", arena_format(&file->strings, "%d", place));
    }
}

static bool read_point(const char **at, double point[3]) {
    for (int i = 0; i < 3 && *at; i++)
        *at = scan_number(scan_skip_spaces(*at), &point[i]);
    return *at != NULL;
}

/* assimp has only floats. A geometry that lies far away is moved near the origin. The offset is
 * kept in an attribute, so that its instances can be moved back. */
static void recentre(document *file, xmlNode *geometry) {
    xmlNode *array = positions_of(file, geometry);
    const char *numbers = array ? text_of(array->children) : "";
    extent bounds = EXTENT_EMPTY;
    double point[3], origin[3];
    for (const char *at = numbers; read_point(&at, point);)
        extent_include(&bounds, point);
    if (!extent_is_far(&bounds, origin))
        return;
    text near = {0};
    for (int i = 0; i < 3; i++)
        origin[i] = round(origin[i]);
    for (const char *at = numbers; read_point(&at, point);)
        text_add(&near, "%.9g %.9g %.9g ", point[0] - origin[0], point[1] - origin[1],
                 point[2] - origin[2]);
    xmlNodeSetContent(array, (const xmlChar *)text_string(&near));
    text_free(&near);
    set(geometry, "origin",
        arena_format(&file->strings, "%.0f %.0f %.0f", origin[0], origin[1], origin[2]));
}

/* Puts a node with this translation around the element. */
static xmlNode *wrap_in_translation(xmlNode *element, const char *translation) {
    xmlNode *wrapper = xmlNewNode(element->ns, (const xmlChar *)"node");
    xmlNewTextChild(wrapper, element->ns, (const xmlChar *)"translate",
                    (const xmlChar *)translation);
    xmlReplaceNode(element, wrapper);
    xmlAddChild(wrapper, element);
    return wrapper;
}

static void restore_origin(const document *file, xmlNode *instance) {
    const char *origin = attribute(follow(file, instance, "url"), "origin");
    const char *name = attribute(instance->parent, "name");
    if (*origin)
        set(wrap_in_translation(instance, origin), "name", name);
}

/* A far node's translation is split in two. A new parent gets the part that a float holds exactly,
 * and the node keeps the rest. */
static void split_translation(document *file, xmlNode *node) {
    xmlNode *first = xmlFirstElementChild(node);
    int count = is(first, "matrix") ? 16 : is(first, "translate") ? 3 : 0;
    if (!count || is(node->parent, "library_nodes"))
        return;
    double numbers[16], whole[3], largest = 0;
    const char *at = text_of(first->children);
    for (int i = 0; i < count; i++)
        if (!(at = scan_number(scan_skip_spaces(at), &numbers[i])))
            return;
    for (int i = 0; i < 3; i++) {
        double *number = &numbers[count == 16 ? 4 * i + 3 : i];
        largest = fmax(largest, fabs(*number));
        *number -= whole[i] = (float)round(*number);
    }
    if (!(largest > FAR_TRANSLATION && largest < 1e15))
        return;
    text rest = {0};
    for (int i = 0; i < count; i++)
        text_add(&rest, "%.9e ", numbers[i]);
    xmlNodeSetContent(first, (const xmlChar *)text_string(&rest));
    text_free(&rest);
    wrap_in_translation(
        node, arena_format(&file->strings, "%.0f %.0f %.0f", whole[0], whole[1], whole[2]));
}

static void check_effect(const document *file, xmlNode *element) {
    if (is(element, "transparent") && strstr(attribute(element, "opaque"), "ZERO") &&
        first_within(element, "texture"))
        file->job->transparent_is_white = true;
}

static void rewrite(document *file, xmlNode *root) {
    EACH_WITHIN(element, root, NULL) {
        const char *id = attribute(element, "id");
        if (*id)
            table_put(&file->ids, id, strlen(id), file->elements.count);
        *ARRAY_PUSH(file->elements) = element;
    }
    xmlNode **all = file->elements.items;
    size_t count = file->elements.count;
    bool is_still = !first_within(root, "controller") && !first_within(root, "animation");
    if (!is_still) {
        collada_take_morphs(file, root);
        collada_prepare_rig(file, root);
    }
    for (size_t i = 0; i < count; i++) {
        if (is(all[i], "instance_geometry") || is(all[i], "instance_controller"))
            bind_uv_sets(file, all[i]);
        if (is(all[i], "geometry") && is_still)
            recentre(file, all[i]);
        check_effect(file, all[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (is(all[i], "geometry"))
            number_uv_sets(file, all[i]);
        if (is(all[i], "instance_geometry"))
            restore_origin(file, all[i]);
        if (is(all[i], "node") && is_still)
            split_translation(file, all[i]);
        if (is(all[i], "bind_vertex_input"))
            xmlUnlinkNode(all[i]);
    }
}

/* assimp misreads a value that begins with a space, as in "<color> 1 0 0 1 </color>". */
static void trim_elements(import *job) {
    size_t size = 0;
    for (size_t i = 0; i < job->size; i++)
        if (!size || job->bytes[size - 1] != '>' || !scan_is_space(job->bytes[i]))
            job->bytes[size++] = job->bytes[i];
    job->size = size;
}

void collada_prepare(import *job) {
    xmlDoc *tree =
        xmlReadMemory(job->bytes, (int)job->size, NULL, NULL,
                      XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    /* If this is not well-formed XML, assimp gets the file as it is. It may still read it, or else
     * it gives the error. */
    if (tree) {
        document file = {.job = job};
        rewrite(&file, xmlDocGetRootElement(tree));
        xmlChar *rewritten = NULL;
        int size = 0;
        xmlDocDumpMemoryEnc(tree, &rewritten, &size, "UTF-8");
        if (!rewritten)
            refuse_for_memory();
        job->bytes = (char *)rewritten;
        job->size = (size_t)size;
        xmlFreeDoc(tree);
        table_free(&file.ids);
        free(file.elements.items);
        arena_free(&file.strings);
    }
    trim_elements(job);
}
