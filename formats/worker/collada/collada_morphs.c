/* Morph controllers. No version of assimp reads them reliably: 5.2 fails on every one, and later
 * versions fail when a skin names one. So they are read here and taken out of the file.
 *
 * Two things are left in their place. The morphed geometry gets a last set of vertex colours, which
 * tells each of assimp's vertices which position it came from. And each weight becomes the X
 * translation of a made-up node, so that assimp sorts its animation into clips like any other. */
#include "worker/collada/xml.h"

#include "reader/scan.h"

/* A longer chain of controllers is taken to be a cycle. */
enum { MAX_CHAIN = 16 };

typedef ARRAY(double) number_list;

static number_list read_numbers(const xmlNode *array) {
    number_list numbers = {0};
    double number;
    for (const char *at = array ? text_of(array->children) : "";
         (at = scan_number(scan_skip_spaces(at), &number));)
        *ARRAY_PUSH(numbers) = number;
    return numbers;
}

/* What a controller applies to, after passing over morphs, or if `past_skins` skins as well. */
static xmlNode *skip_controllers(const document *file, xmlNode *element, bool past_skins) {
    for (int depth = 0; depth < MAX_CHAIN && is(element, "controller"); depth++) {
        xmlNode *morph = first_within(element, "morph");
        if (!morph && !past_skins)
            break;
        element = follow(file, morph ? morph : first_within(element, "skin"), "source");
    }
    return element;
}

static xmlNode *add_child(xmlNode *parent, const char *name, const char *content) {
    return xmlNewTextChild(parent, parent->ns, (const xmlChar *)name, (const xmlChar *)content);
}

static void add_position_tags(document *file, xmlNode *geometry, size_t morph, size_t count) {
    const char *id = arena_format(&file->strings, COLLADA_SUFFIX "tags%zu", morph);
    text numbers = {0};
    for (size_t i = 0; i < count; i++)
        text_add(&numbers, "%zu %zu %zu %d ", i / TAG_BASE, i % TAG_BASE, morph, TAG_ALPHA);
    xmlNode *vertices = first_within(geometry, "vertices");
    xmlNode *source =
        xmlAddPrevSibling(vertices, xmlNewNode(vertices->ns, (const xmlChar *)"source"));
    xmlNode *array = add_child(source, "float_array", text_string(&numbers));
    xmlNode *accessor = add_child(add_child(source, "technique_common", NULL), "accessor", NULL);
    xmlNode *input = add_child(vertices, "input", NULL);
    text_free(&numbers);
    set(source, "id", id);
    set(array, "id", arena_format(&file->strings, "%s-array", id));
    set(array, "count", arena_format(&file->strings, "%zu", 4 * count));
    set(accessor, "source", arena_format(&file->strings, "#%s-array", id));
    set(accessor, "count", arena_format(&file->strings, "%zu", count));
    set(accessor, "stride", "4");
    for (const char *channel = "RGBA"; *channel; channel++) {
        xmlNode *param = add_child(accessor, "param", NULL);
        set(param, "name", (const char[]){*channel, '\0'});
        set(param, "type", "float");
    }
    set(input, "semantic", "COLOR");
    set(input, "source", arena_format(&file->strings, "#%s", id));
    set(input, "set", "7"); /* the last that assimp has room for */
}

static xmlNode *input_source(const document *file, xmlNode *morph, const char *semantic) {
    EACH_WITHIN(input, morph, "input") {
        if (has(input, "semantic", semantic))
            return follow(file, input, "source");
    }
    return NULL;
}

typedef struct morph_reader {
    document *file;
    xmlNode *scene;
    table morphs_by_geometry; /* from its id to an index into the job's morphs */
    table
        weights_by_address;  /* from "SOURCE(INDEX)", as channels have it, to an index into `ids` */
    ARRAY(const char *) ids; /* of the made-up nodes */
} morph_reader;

static void add_weight_node(morph_reader *in, size_t morph, size_t target, xmlNode *source,
                            size_t index) {
    arena *strings = &in->file->strings;
    const char *id = arena_format(strings, WEIGHT_NODE "%zu_%zu", morph, target);
    xmlNode *node = add_child(in->scene, "node", NULL);
    set(node, "id", id);
    set(node, "name", id);
    set(add_child(node, "translate", "0 0 0"), "sid", "weight");
    /* A channel may name the source or its array. */
    const xmlNode *named[] = {source, first_within(source, "float_array")};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        const char *address = arena_format(strings, "%s(%zu)", attribute(named[i], "id"), index);
        table_put(&in->weights_by_address, address, strlen(address), in->ids.count);
    }
    *ARRAY_PUSH(in->ids) = id;
}

/* NULL, after a warning, if the target does not fit its base. */
static float *read_offsets(document *file, xmlNode *target, const number_list *base,
                           bool is_relative) {
    number_list own = read_numbers(positions_of(file, target));
    float *offsets = own.count == base->count ? memory_take(own.count, sizeof *offsets) : NULL;
    for (size_t i = 0; offsets && i < own.count; i++)
        offsets[i] = (float)(is_relative ? own.items[i] : own.items[i] - base->items[i]);
    if (!offsets)
        import_warn(file->job, "a morph target is ignored: it lacks the vertices of its base mesh");
    free(own.items);
    return offsets;
}

static void read_targets(morph_reader *in, xmlNode *element, size_t morph,
                         const number_list *base) {
    document *file = in->file;
    xmlNode *weight_source = input_source(file, element, "MORPH_WEIGHT");
    const xmlNode *ids = xmlFirstElementChild(input_source(file, element, "MORPH_TARGET"));
    number_list weights = read_numbers(first_within(weight_source, "float_array"));
    const char *id = scan_skip_spaces(ids ? text_of(ids->children) : "");
    for (size_t index = 0; *id; index++, id = scan_skip_spaces(scan_word_end(id))) {
        const size_t *found = table_find(&file->ids, id, (size_t)(scan_word_end(id) - id));
        xmlNode *target = found ? file->elements.items[*found] : NULL;
        float *offsets = read_offsets(file, target, base, has(element, "method", "RELATIVE"));
        if (!offsets)
            continue;
        import_morph *made = &file->job->morphs.items[morph];
        add_weight_node(in, morph, made->targets.count, weight_source, index);
        *ARRAY_PUSH(made->targets) =
            (import_target){memory_string(attribute(target, "name")), offsets,
                            index < weights.count ? (float)weights.items[index] : 0};
    }
    free(weights.items);
}

/* Several morphs of one geometry become one. */
static void read_morph(morph_reader *in, xmlNode *element) {
    import *job = in->file->job;
    xmlNode *geometry = skip_controllers(in->file, element->parent, true);
    number_list base = read_numbers(positions_of(in->file, geometry));
    if (base.count >= 3) {
        const char *id = attribute(geometry, "id");
        size_t morph = table_put(&in->morphs_by_geometry, id, strlen(id), job->morphs.count);
        if (morph == job->morphs.count) {
            ARRAY_PUSH(job->morphs)->position_count = base.count / 3;
            add_position_tags(in->file, geometry, morph, base.count / 3);
        }
        read_targets(in, element, morph, &base);
    }
    free(base.items);
}

/* Makes a skin or an instance name what its morph applies to. */
static void bypass_morphs(document *file, xmlNode *element, const char *reference) {
    const xmlNode *named = follow(file, element, reference);
    const xmlNode *beyond = skip_controllers(file, (xmlNode *)named, false);
    if (beyond == named)
        return;
    set(element, reference, arena_format(&file->strings, "#%s", attribute(beyond, "id")));
    if (is(element, "instance_controller") && is(beyond, "geometry"))
        xmlNodeSetName(element, (const xmlChar *)"instance_geometry");
}

static void retarget_channel(const morph_reader *in, xmlNode *channel) {
    const char *address = attribute(channel, "target");
    const size_t *index = table_find(&in->weights_by_address, address, strlen(address));
    if (index && in->ids.items)
        set(channel, "target",
            arena_format(&in->file->strings, "%s/weight.X", in->ids.items[*index]));
}

void collada_take_morphs(document *file, xmlNode *root) {
    morph_reader in = {file,
                       .scene = follow(file, first_within(root, "instance_visual_scene"), "url")};
    xmlNode **all = file->elements.items;
    for (size_t i = 0; in.scene && i < file->elements.count; i++)
        if (is(all[i], "morph") && is(all[i]->parent, "controller"))
            read_morph(&in, all[i]);
    for (size_t i = 0; i < file->elements.count; i++) {
        if (is(all[i], "skin"))
            bypass_morphs(file, all[i], "source");
        if (is(all[i], "instance_controller"))
            bypass_morphs(file, all[i], "url");
        if (is(all[i], "channel"))
            retarget_channel(&in, all[i]);
    }
    for (size_t i = 0; i < file->elements.count; i++)
        if (is(all[i], "morph") && is(all[i]->parent, "controller"))
            xmlUnlinkNode(all[i]->parent);
    table_free(&in.morphs_by_geometry);
    table_free(&in.weights_by_address);
    free(in.ids.items);
}
