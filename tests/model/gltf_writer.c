#include "model/gltf_writer.h"

#include "base/text.h"

#include <string.h>

typedef struct list {
    text json;
    int count;
} list;

static text buffer;
static list views, accessors;

/* The members that place the bytes in the buffer. */
static const char *store(const void *bytes, size_t size) {
    size_t offset = buffer.size;
    text_add_bytes(&buffer, bytes, size);
    text_add_bytes(&buffer, "\0\0\0", -size % 4);
    return format("'buffer':0,'byteOffset':%zu,'byteLength':%zu", offset, size);
}

int add_view(const void *bytes, size_t size, const char *members) {
    text_add(&views.json, "%s{%s%s}", views.count ? "," : "", store(bytes, size), members);
    return views.count++;
}

int add_packed_view(const void *bytes, size_t size, size_t stride, const char *members) {
    text_add(&views.json,
             "%s{'buffer':1,'byteLength':1,'byteStride':%zu,"
             "'extensions':{'EXT_meshopt_compression':{%s,'byteStride':%zu%s}}}",
             views.count ? "," : "", stride, store(bytes, size), stride, members);
    return views.count++;
}

int add_accessor(const char *members, ...) {
    text_add(&accessors.json, "%s{", accessors.count ? "," : "");
    va_list arguments;
    va_start(arguments, members);
    text_vadd(&accessors.json, members, arguments);
    va_end(arguments);
    text_add(&accessors.json, "}");
    return accessors.count++;
}

int add_floats(const char *type, const float *values, size_t size) {
    size_t width = strcmp(type, "MAT4") == 0 ? 16 : (size_t)(type[3] - '0');
    return add_accessor("'bufferView':%d,'componentType':5126,'type':'%s','count':%zu",
                        add_view(values, size, ""), type, size / sizeof(float) / width);
}

int add_triangle(void) {
    return add_floats("VEC3", FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0));
}

const char *write_gltf(const char *members, ...) {
    text rest = {0};
    va_list arguments;
    va_start(arguments, members);
    text_vadd(&rest, members, arguments);
    va_end(arguments);
    write_bytes("model.bin", text_string(&buffer), buffer.size);
    write_json("model.gltf",
               "{'asset':{'version':'2.0'},\n"
               "'buffers':[{'uri':'model.bin','byteLength':%zu},{'byteLength':1}],\n"
               "'bufferViews':[%s],\n'accessors':[%s],\n%s}",
               buffer.size, text_string(&views.json), text_string(&accessors.json), rest.bytes);
    text *used[] = {&rest, &buffer, &views.json, &accessors.json};
    for (size_t i = 0; i < COUNT_OF(used); i++)
        text_free(used[i]);
    views.count = accessors.count = 0;
    return "model.gltf";
}
