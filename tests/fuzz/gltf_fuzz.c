/* An input is a GLB or a glTF as it is, or JSON, a zero and the bytes of a binary chunk: in that
 * form an edit need not also get the container's lengths right. */
#include "model_checks.h"

static void add_chunk(text *file, const char type[4], const uint8_t *bytes, size_t size) {
    text_add_bytes(file, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    text_add_bytes(file, type, 4);
    text_add_bytes(file, bytes, size);
}

static text as_file(const uint8_t *bytes, size_t size) {
    text file = {0};
    const uint8_t *zero = memchr(bytes, 0, size);
    if (!zero || bytes[0] == 'g') {
        text_add_bytes(&file, bytes, size);
        return file;
    }
    size_t json_size = (size_t)(zero - bytes);
    const uint32_t header[2] = {2, (uint32_t)size - 1 + 28};
    text_add(&file, "glTF");
    text_add_bytes(&file, header, sizeof header);
    add_chunk(&file, "JSON", bytes, json_size);
    add_chunk(&file, "BIN", zero + 1, size - json_size - 1);
    return file;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    return check_file(as_file(bytes, size), "/nowhere/model.gltf");
}
