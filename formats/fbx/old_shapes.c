/* Up to FBX 7.1, a mesh held its blend shapes as records of its own. The weight of each was a
 * property of the mesh, with the shape's name. This gives them the objects that later files have.
 */
#include "fbx/old_shapes.h"

static fbx_object *add_source(fbx_file *file, fbx_link ***end, fbx_kind kind,
                              const fbx_record *record) {
    fbx_object *object = fbx_allocate(file, 1, sizeof *object);
    fbx_link *link = fbx_allocate(file, 1, sizeof *link);
    if (!object || !link)
        return NULL;
    *object = (fbx_object){.kind = kind, .name = fbx_string(record, 0), .record = record};
    *link = (fbx_link){object, "", **end};
    **end = link;
    *end = &link->next;
    return object;
}

static void set_default_percent(fbx_file *file, fbx_object *channel, double percent) {
    static const char name[] = "DeformPercent";
    struct {
        const fbx_record *list;
        fbx_record record;
        fbx_value values[FBX_PROPERTY_VALUE + 1];
    } *property = fbx_allocate(file, 1, sizeof *property);
    if (!property)
        return;
    property->values[0] = (fbx_value){.kind = FBX_STRING, .bytes = name, .size = sizeof name - 1};
    property->values[FBX_PROPERTY_VALUE].number = percent;
    property->record = (fbx_record){"P", channel->record->place, property->values,
                                    .value_count = COUNT_OF(property->values)};
    property->list = &property->record;
    channel->properties = (fbx_properties){&property->list, 1};
}

/* Connects the curves of the mesh's properties to the channels that have their names. */
static void redirect_curves(fbx_file *file, const fbx_object *geometry, const fbx_object *blend) {
    FBX_EACH_LINK(curves, file, geometry->sources, FBX_CURVE_NODE) {
        const fbx_link *channel = blend->sources;
        while (channel && fbx_spend(file, 1) &&
               strcmp(channel->object->name, curves->property) != 0)
            channel = channel->next;
        fbx_link *link = channel ? fbx_allocate(file, 1, sizeof *link) : NULL;
        if (link) {
            *link = (fbx_link){channel->object, "DeformPercent", curves->object->destinations};
            curves->object->destinations = link;
        }
    }
}

void fbx_convert_old_shapes(fbx_file *file, fbx_object *geometry) {
    if (!fbx_child(file, geometry->record, "Shape") ||
        fbx_first_source(file, geometry, FBX_BLEND_SHAPE))
        return;
    fbx_object *blend =
        add_source(file, &(fbx_link **){&geometry->sources}, FBX_BLEND_SHAPE, geometry->record);
    if (!blend)
        return;
    fbx_link **channels_end = &blend->sources;
    FBX_EACH_CHILD(shape, file, geometry->record, "Shape") {
        fbx_object *channel = add_source(file, &channels_end, FBX_BLEND_CHANNEL, shape);
        if (!channel)
            return;
        add_source(file, &(fbx_link **){&channel->sources}, FBX_SHAPE, shape);
        set_default_percent(file, channel, fbx_property_number(geometry, channel->name, 0));
    }
    redirect_curves(file, geometry, blend);
}
