/* The glTF container and what applies to a whole file. */
#include "gltf/gltf.h"

#include "base/text.h"
#include "gltf/reader.h"

#include <string.h>

enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

static const char *const supported_extensions[] = {"EXT_mesh_gpu_instancing",
                                                   "EXT_meshopt_compression",
                                                   "EXT_texture_avif",
                                                   "EXT_texture_webp",
                                                   "KHR_texture_basisu",
                                                   "MSFT_texture_dds",
                                                   "KHR_draco_mesh_compression",
                                                   "KHR_lights_punctual",
                                                   "KHR_materials_unlit",
                                                   "KHR_materials_emissive_strength",
                                                   "KHR_mesh_quantization",
                                                   "KHR_meshopt_compression",
                                                   "KHR_node_visibility",
                                                   "KHR_texture_transform",
                                                   "KHR_materials_sheen",
                                                   "KHR_materials_specular",
                                                   "KHR_materials_ior",
                                                   "KHR_materials_clearcoat",
                                                   "KHR_materials_iridescence",
                                                   "KHR_materials_anisotropy",
                                                   "KHR_materials_transmission",
                                                   "KHR_materials_volume",
                                                   "KHR_materials_dispersion",
                                                   "KHR_materials_diffuse_transmission",
                                                   "KHR_materials_pbrSpecularGlossiness",
                                                   "KHR_materials_variants"};

static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static bool split_glb(gltf *g, span file, span *json) {
    if (file.size < HEADER_BYTES + CHUNK_HEADER_BYTES)
        return gltf_fail(g, NULL, "the file is cut off within its GLB header");
    if (word_at(file.bytes + 4) != 2)
        return gltf_fail(g, NULL, "GLB version %u is not supported; expected 2",
                         word_at(file.bytes + 4));
    size_t size = word_at(file.bytes + 8);
    if (size > file.size)
        return gltf_fail(g, NULL, "the file is cut off: its header gives %zu bytes, but it has %zu",
                         size, file.size);
    *json = (span){0};
    for (size_t at = HEADER_BYTES, number = 0; at + CHUNK_HEADER_BYTES <= size; number++) {
        const uint8_t *type = file.bytes + at + 4;
        span chunk = {type + 4, word_at(file.bytes + at)};
        at += CHUNK_HEADER_BYTES + chunk.size;
        if (at > size)
            return gltf_fail(g, NULL, "GLB chunk %zu runs %zu bytes past the end of the file",
                             number, at - size);
        if (number == 0 && memcmp(type, "JSON", 4) == 0)
            *json = chunk;
        if (number == 1 && memcmp(type, "BIN", 4) == 0)
            g->binary_chunk = chunk;
    }
    /* Some exporters pad with zeros instead of spaces. */
    while (json->size && json->bytes[json->size - 1] == 0)
        json->size--;
    return json->size || gltf_fail(g, NULL, "the first GLB chunk is not JSON");
}

static void check_version(gltf *g) {
    if (!gltf_member(g, g->root, "asset", cJSON_Object))
        gltf_fail(g, NULL, "not a glTF file: \"asset\" is missing");
    const cJSON *asset = gltf_member(g, g->root, "asset", cJSON_Object);
    gltf_require(g, asset, "version");
    /* Drafts of version 1 gave a number. */
    const cJSON *given = gltf_member(g, asset, "version", cJSON_String | cJSON_Number);
    const char *version = cJSON_IsString(given)              ? given->valuestring
                          : given && given->valuedouble == 2 ? "2"
                                                             : "1";
    const char *least = gltf_string(g, asset, "minVersion", "2.0");
    bool second = strcmp(version, "2") == 0 || strncmp(version, "2.", 2) == 0;
    if (!second || strcmp(least, "2.0") != 0)
        gltf_fail(g, asset, "glTF version %s is not supported; expected 2.0",
                  second ? least : version);
}

/* Lists the extensions under `key` that are not supported. */
static text unsupported(gltf *g, const char *key) {
    text names = {0};
    for (const cJSON *name = gltf_first(g, g->root, key, cJSON_Array); name; name = name->next) {
        if (!cJSON_IsString(name)) {
            gltf_fail(g, name, "expected the name of an extension");
            break;
        }
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(supported_extensions); i++)
            known |= strcmp(name->valuestring, supported_extensions[i]) == 0;
        if (!known)
            text_add(&names, "%s%s", names.size ? ", " : "", name->valuestring);
    }
    return names;
}

static void check_extensions(gltf *g) {
    text required = unsupported(g, "extensionsRequired"), used = unsupported(g, "extensionsUsed");
    if (required.size)
        gltf_fail(g, NULL, "extensionsRequired: not supported: %s", text_string(&required));
    if (used.size)
        builder_warn(g->build, "optional extensions are ignored: %s", text_string(&used));
    text_free(&required);
    text_free(&used);
}

static void read_document(gltf *g, span file) {
    span json = file;
    if (file.size >= 4 && memcmp(file.bytes, "glTF", 4) == 0)
        split_glb(g, file, &json);
    else if (text_has_suffix(g->build->path, ".glb") && file.bytes[0] != '{')
        gltf_fail(g, NULL, "not a GLB file: it does not begin with \"glTF\"");
    if (g->failed)
        return;
    g->document =
        json_parse((const char *)json.bytes, json.size, g->build->path, JSON_STRICT, g->error);
    g->failed = !g->document;
    if (g->failed)
        return;
    g->root = json_root(g->document);
    check_version(g);
    check_extensions(g);
    gltf_read_lists(g);
    gltf_read_variant_names(g);
    if (!g->failed)
        gltf_read_scene(g);
    gltf_read_animations(g);
    if (!g->failed)
        gltf_name_unused_images(g);
}

bool gltf_read(builder *build, const char *bytes, size_t size) {
    gltf g = {.build = build, .error = build->error, .real_bytes = size};
    read_document(&g, (span){(const uint8_t *)bytes, size});
    for (size_t i = 0; i < g.owned.count; i++)
        free(g.owned.items[i]);
    free(g.owned.items);
    free(g.vertex_numbers);
    table_free(&g.buffer_files);
    arena_free(&g.scratch);
    json_free(g.document);
    return !g.failed;
}
