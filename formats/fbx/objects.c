#include "fbx/objects.h"

#include "base/text.h"

/* The first row that fits an object's record gives its kind. A NULL subtype fits any. */
static const struct {
    const char *record, *subtype;
    fbx_kind kind;
    const char *template_name;
} kinds[] = {
    {"AnimationCurve", NULL, FBX_CURVE, ""},
    {"AnimationCurveNode", NULL, FBX_CURVE_NODE, ""},
    {"Model", NULL, FBX_MODEL, "FbxNode"},
    {"Geometry", "Mesh", FBX_MESH, ""},
    {"Geometry", "Shape", FBX_SHAPE, ""},
    {"Geometry", NULL, FBX_OTHER_GEOMETRY, ""},
    {"NodeAttribute", "Camera", FBX_CAMERA, "FbxCamera"},
    {"NodeAttribute", "Light", FBX_LIGHT, "FbxLight"},
    {"Material", NULL, FBX_MATERIAL, ""},
    {"Texture", NULL, FBX_TEXTURE, "FbxFileTexture"},
    {"LayeredTexture", NULL, FBX_TEXTURE, ""},
    {"Video", NULL, FBX_VIDEO, ""},
    {"Deformer", "Skin", FBX_SKIN, ""},
    {"Deformer", "Cluster", FBX_CLUSTER, ""},
    {"Deformer", "BlendShape", FBX_BLEND_SHAPE, ""},
    {"Deformer", "BlendShapeChannel", FBX_BLEND_CHANNEL, ""},
    {"Deformer", "VertexCacheDeformer", FBX_VERTEX_CACHE, ""},
    {"AnimationStack", NULL, FBX_STACK, "FbxAnimStack"},
    {"AnimationLayer", NULL, FBX_LAYER, "FbxAnimLayer"},
};

typedef struct object_reader {
    fbx_file *file;
    fbx_objects *objects;
    fbx_object *root;
    table indices_by_id;
    table templates_by_name; /* to indices into `templates` */
    ARRAY(fbx_properties) templates;
} object_reader;

/* Of two properties with one name, the later in the file comes first, and is the one found. */
static int compare_properties(const void *a, const void *b) {
    const fbx_record *first = *(const fbx_record *const *)a,
                     *second = *(const fbx_record *const *)b;
    int order = strcmp(fbx_string(first, 0), fbx_string(second, 0));
    return order ? order : (first->place < second->place) - (first->place > second->place);
}

static fbx_properties read_properties(fbx_file *file, const fbx_record *owner) {
    const fbx_record *list = fbx_child(file, owner, "Properties70");
    size_t count = 0;
    FBX_EACH_CHILD(record, file, list, "P")
        count++;
    fbx_properties sorted = {count ? fbx_allocate(file, count, sizeof(fbx_record *)) : NULL, 0};
    if (!sorted.records)
        return sorted;
    FBX_EACH_CHILD(record, file, list, "P")
        sorted.records[sorted.count++] = record;
    qsort(sorted.records, sorted.count, sizeof(fbx_record *), compare_properties);
    return sorted;
}

static void read_templates(object_reader *in) {
    fbx_file *file = in->file;
    FBX_EACH_CHILD(type, file, fbx_child(file, &file->root, "Definitions"), "ObjectType") {
        FBX_EACH_CHILD(template, file, type, "PropertyTemplate") {
            /* Until 2012 the names began with "KFbx". */
            const char *name = fbx_string(template, 0);
            name += *name == 'K';
            if (*name)
                table_put(&in->templates_by_name, name, strlen(name), in->templates.count);
            *ARRAY_PUSH(in->templates) = read_properties(file, template);
        }
    }
}

/* Text has "Model::door". Binary has "door", a NUL, and then the class, so it ends in time. */
static const char *name_of(const fbx_file *file, const fbx_record *record) {
    const char *name = fbx_string(record, 1);
    const char *separator = file->is_text ? strstr(name, "::") : NULL;
    return separator ? separator + 2 : name;
}

static const char *material_template(fbx_file *file, const fbx_record *record) {
    const char *shading = fbx_string(fbx_child(file, record, "ShadingModel"), 0);
    return text_same_letters(shading, "phong")     ? "FbxSurfacePhong"
           : text_same_letters(shading, "lambert") ? "FbxSurfaceLambert"
                                                   : "";
}

static void read_object(object_reader *in, const fbx_record *record) {
    size_t row = 0;
    while (row < COUNT_OF(kinds) &&
           (strcmp(kinds[row].record, record->name) != 0 ||
            (kinds[row].subtype && strcmp(kinds[row].subtype, fbx_string(record, 2)) != 0)))
        row++;
    if (row == COUNT_OF(kinds))
        return;
    if (!record->value_count || record->values->kind != FBX_NUMBER) {
        fbx_fail(in->file, record->place, "%s: expected the object's number first", record->name);
        return;
    }
    table_put(&in->indices_by_id, &record->values->id, sizeof(int64_t), in->objects->count);
    fbx_object *object = &in->objects->items[in->objects->count++];
    *object = (fbx_object){.kind = kinds[row].kind,
                           .name = name_of(in->file, record),
                           .record = record,
                           .properties = read_properties(in->file, record)};
    const char *name = object->kind == FBX_MATERIAL ? material_template(in->file, record)
                                                    : kinds[row].template_name;
    const size_t *index = table_find(&in->templates_by_name, name, strlen(name));
    if (index && in->templates.items)
        object->defaults = in->templates.items[*index];
}

/* NULL for an object that is missing, or of a kind that is not read. */
static fbx_object *object_at(const object_reader *in, const fbx_record *connection, size_t index) {
    if (index >= connection->value_count || connection->values[index].kind != FBX_NUMBER)
        return NULL;
    int64_t id = connection->values[index].id;
    const size_t *found = table_find(&in->indices_by_id, &id, sizeof id);
    return id == 0 ? in->root : found ? &in->objects->items[*found] : NULL;
}

static void reverse(fbx_link **list) {
    fbx_link *reversed = NULL;
    while (*list) {
        fbx_link *link = *list;
        *list = link->next;
        link->next = reversed;
        reversed = link;
    }
    *list = reversed;
}

static void read_connections(const object_reader *in) {
    fbx_file *file = in->file;
    FBX_EACH_CHILD(record, file, fbx_child(file, &file->root, "Connections"), "C") {
        const char *type = fbx_string(record, 0), *property = fbx_string(record, 3);
        fbx_object *source = object_at(in, record, 1), *destination = object_at(in, record, 2);
        if (!source || !destination || (strcmp(type, "OO") != 0 && strcmp(type, "OP") != 0))
            continue;
        fbx_link *links = fbx_allocate(file, 2, sizeof *links);
        if (!links)
            return;
        links[0] = (fbx_link){source, property, destination->sources};
        links[1] = (fbx_link){destination, property, source->destinations};
        destination->sources = &links[0];
        source->destinations = &links[1];
    }
    for (size_t i = 0; i < in->objects->count; i++) {
        reverse(&in->objects->items[i].sources);
        reverse(&in->objects->items[i].destinations);
    }
    reverse(&in->objects->root.sources);
}

bool fbx_read_objects(fbx_file *file, fbx_objects *objects) {
    const fbx_record *list = fbx_child(file, &file->root, "Objects");
    if (!list)
        return fbx_fail(file, NULL, "it has no Objects section, so it may be cut off");
    size_t count = 0;
    for (const fbx_record *record = list->first_child; record; record = record->next)
        count++;
    *objects = (fbx_objects){.items = fbx_allocate(file, count, sizeof(fbx_object))};
    objects->settings.properties =
        read_properties(file, fbx_child(file, &file->root, "GlobalSettings"));
    object_reader in = {.file = file, .objects = objects, .root = &objects->root};
    read_templates(&in);
    for (const fbx_record *record = list->first_child; record && !file->failed;
         record = record->next)
        read_object(&in, record);
    read_connections(&in);
    table_free(&in.indices_by_id);
    table_free(&in.templates_by_name);
    free(in.templates.items);
    return !file->failed;
}

const fbx_link *fbx_find_link(fbx_file *file, const fbx_link *link, fbx_kind kind) {
    for (; link && fbx_spend(file, 1); link = link->next)
        if (link->object->kind == kind)
            return link;
    return NULL;
}

fbx_object *fbx_first_source(fbx_file *file, const fbx_object *object, fbx_kind kind) {
    const fbx_link *link = fbx_find_link(file, object->sources, kind);
    return link ? link->object : NULL;
}

static const fbx_record *find_property(fbx_properties sorted, const char *name) {
    size_t low = 0, high = sorted.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(fbx_string(sorted.records[middle], 0), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < sorted.count && strcmp(fbx_string(sorted.records[low], 0), name) == 0;
    return found ? sorted.records[low] : NULL;
}

const fbx_record *fbx_own_property(const fbx_object *object, const char *name) {
    return find_property(object->properties, name);
}

const fbx_record *fbx_property(const fbx_object *object, const char *name) {
    const fbx_record *own = fbx_own_property(object, name);
    return own ? own : find_property(object->defaults, name);
}

double fbx_property_number(const fbx_object *object, const char *name, double otherwise) {
    return fbx_number(fbx_property(object, name), FBX_PROPERTY_VALUE, otherwise);
}

bool fbx_property_vector(const fbx_object *object, const char *name, double values[3]) {
    const fbx_record *property = fbx_property(object, name);
    for (size_t i = 0; i < 3; i++)
        values[i] = fbx_number(property, FBX_PROPERTY_VALUE + i, values[i]);
    return property != NULL;
}
