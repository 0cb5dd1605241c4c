#include "model/fbx_writer.h"

const char *write_marker(const char *geometry, const char *properties, const char *objects,
                         const char *connections) {
    write_json("made.fbx",
               "; FBX 7.4.0 project file\n"
               "GlobalSettings: {Properties70: {%s}}\n"
               "Objects: {\n"
               "Geometry: 1, 'Geometry::', 'Mesh' {%s}\n"
               "Model: 2, 'Model::marker', 'Mesh' {Properties70: {%s}}\n"
               "%s\n}\n"
               "Connections: {C: 'OO',1,2 %s %s}\n",
               property("UnitScaleFactor", "100"), geometry, properties, objects,
               strstr(connections, "'OO',2,") ? "" : "C: 'OO',2,0", connections);
    return "made.fbx";
}

const char *property(const char *name, const char *values) {
    return format("P: '%s', '', '', '',%s ", name, values);
}

const char *element(const char *kind, const char *mapping, const char *arrays) {
    return format(
        "LayerElement%s: 0 {MappingInformationType: '%s' ReferenceInformationType: '%s' %s} ", kind,
        mapping, strstr(arrays, "Index:") ? "IndexToDirect" : "Direct", arrays);
}
