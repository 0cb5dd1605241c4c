/* The field as files that Veneer loads. */
#include "field.h"

#include "base/file.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static void save(text *contents, const char *path) {
    veneer_error error;
    must(file_write(path, contents->bytes, contents->size, &error), &error);
    text_free(contents);
}

static void write_glb(const mesh *triangles, const char *path) {
    size_t count = triangles->vertex_count;
    const struct {
        const void *bytes;
        size_t count, size;
        const char *type;
    } arrays[] = {{triangles->positions, count, 12, "VEC3"},
                  {triangles->normals, count, 12, "VEC3"},
                  {triangles->uvs[0], count, 8, "VEC2"},
                  {triangles->indices, triangles->index_count, 4, "SCALAR"}};
    text binary = {0}, views = {0}, accessors = {0}, json = {0}, file = {0};
    for (int i = 0; i < 4; i++) {
        text_add(&views, "%s{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}", i ? "," : "",
                 binary.size, arrays[i].count * arrays[i].size);
        text_add(&accessors,
                 "%s{\"bufferView\":%d,\"componentType\":%d,\"count\":%zu,\"type\":\"%s\"}",
                 i ? "," : "", i, i < 3 ? 5126 : 5125, arrays[i].count, arrays[i].type);
        text_add_bytes(&binary, arrays[i].bytes, arrays[i].count * arrays[i].size);
    }
    text_add(
        &json,
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"NORMAL\":1,"
        "\"TEXCOORD_0\":2},\"indices\":3}]}],\"buffers\":[{\"byteLength\":%zu}],"
        "\"bufferViews\":[%s],\"accessors\":[%s]}",
        binary.size, views.bytes, accessors.bytes);
    text_add_bytes(&json, "   ", -json.size & 3);
    const uint32_t head[] = {0x46546c67, 2, (uint32_t)(28 + json.size + binary.size),
                             (uint32_t)json.size, 0x4e4f534a};
    text_add_bytes(&file, head, sizeof head);
    text_add_bytes(&file, json.bytes, json.size);
    text_add_bytes(&file, (uint32_t[]){(uint32_t)binary.size, 0x004e4942}, 8);
    text_add_bytes(&file, binary.bytes, binary.size);
    save(&file, path);
    text_free(&binary);
    text_free(&views);
    text_free(&accessors);
    text_free(&json);
}

/* Spread evenly over the view, each reaching as far as the next of 256 would stand. */
static void add_point_lights(text *json, const field *wall, float view_height) {
    float view_width = view_height * FIELD_WIDTH / FIELD_HEIGHT;
    float range = sqrtf(view_width * view_height / 256);
    for (int i = 0; i < wall->lights; i++)
        text_add(json,
                 "%s{\"type\":\"point\",\"position\":[%g,%g,%g],\"range\":%g,\"intensity\":%g}",
                 i ? "," : "", (fmod(i * 0.618034, 1) - 0.5) * view_width,
                 ((i + 0.5) / wall->lights - 0.5) * view_height, range * 0.4,
                 wall->endless ? 0 : range, range * range * 0.1);
}

static void add_node(text *json, const field *wall, int object, const char *path) {
    affine transform = field_transform(wall, object, 0);
    text_add(json, "%s\n{", object ? "," : "");
    if (wall->moving)
        text_add(json, "\"name\":\"%d\",", object);
    if (wall->meshes > 1)
        text_add(json, "\"mesh\":\"%s.%d.glb\"", path_name(path), object % wall->meshes);
    else
        text_add(json, "\"mesh\":\"cube\"");
    text_add(json, ",\"material\":\"m%d\",\"matrix\":[", field_material(wall, object));
    for (int column = 0; column < 4; column++)
        text_add(json, "%.7g,%.7g,%.7g,%s", transform.rows[0][column], transform.rows[1][column],
                 transform.rows[2][column], column < 3 ? "0," : "1]}");
}

void field_write_scene(const field *wall, const char *path) {
    text json = {0};
    float eye[3];
    field_camera(wall, 0, eye);
    float view_height = 2 * eye[2] * tanf(FIELD_FOV_DEGREES * (float)M_PI / 360);
    text_add(&json, "{\"camera\":{\"position\":[0,0,%.7g],\"target\":[0,0,0],\"fov\":%d},\n",
             eye[2], FIELD_FOV_DEGREES);
    text_add(&json, "%s", wall->shadows ? "\"shadows\":true," : "");
    text_add(&json, "\"ambient\":[%g,%g,%g],\"lights\":[", field_ambient, field_ambient,
             field_ambient);
    add_point_lights(&json, wall, view_height);
    if (!wall->lights)
        text_add(&json, "{\"type\":\"directional\",\"direction\":[%g,%g,%g]}",
                 -field_toward_light[0], -field_toward_light[1], -field_toward_light[2]);
    text_add(&json, "],\n\"materials\":{");
    for (int i = 0; i < wall->materials; i++) {
        float color[3];
        field_color(i, color);
        text_add(&json,
                 "%s\n\"m%d\":{\"plugin\":\"diffuse\",\"params\":{\"color\":[%g,%g,%g],"
                 "\"specular\":%g}}",
                 i ? "," : "", i, color[0], color[1], color[2], wall->lights ? 0.25 : 0);
    }
    text_add(&json, "},\n\"nodes\":[");
    for (int i = 0; i < wall->objects; i++)
        add_node(&json, wall, i, path);
    if (wall->lights)
        text_add(
            &json,
            ",{\"mesh\":\"plane\",\"material\":\"m0\",\"scale\":%g,\"translation\":[0,0,-0.3]}",
            view_height);
    text_add(&json, "]}\n");
    save(&json, path);
    for (int i = 0; wall->meshes > 1 && i < wall->meshes; i++) {
        char name[4096];
        text_format(name, sizeof name, "%s.%d.glb", path, i);
        mesh triangles = field_mesh(i);
        write_glb(&triangles, name);
        mesh_free(&triangles);
    }
}

void field_write_sheet(int triangles, const char *path) {
    uint32_t cells = (uint32_t)sqrt(triangles / 2.0), side = cells + 1;
    mesh sheet = {.vertex_count = side * side, .index_count = cells * cells * 6};
    sheet.positions = memory_take(sheet.vertex_count, sizeof *sheet.positions);
    sheet.normals = memory_take(sheet.vertex_count, sizeof *sheet.normals);
    sheet.uvs[0] = memory_take(sheet.vertex_count, sizeof *sheet.uvs[0]);
    sheet.indices = memory_take(sheet.index_count, sizeof *sheet.indices);
    uint32_t *index = sheet.indices;
    for (uint32_t v = 0; v < sheet.vertex_count; v++) {
        uint32_t column = v % side, row = v / side;
        float x = (float)column / (float)cells, y = (float)row / (float)cells, slope = cosf(20 * x);
        memcpy(sheet.positions[v], (float[]){x, y, sinf(20 * x) / 20}, sizeof(float[3]));
        memcpy(sheet.normals[v], (float[]){-slope / hypotf(slope, 1), 0, 1 / hypotf(slope, 1)},
               sizeof(float[3]));
        memcpy(sheet.uvs[0][v], (float[]){x, 1 - y}, sizeof(float[2]));
        const uint32_t quad[] = {v, v + 1, v + side + 1, v, v + side + 1, v + side};
        if (column < cells && row < cells)
            index = mempcpy(index, quad, sizeof quad);
    }
    char name[4096];
    text_format(name, sizeof name, "%s.glb", path);
    write_glb(&sheet, name);
    mesh_free(&sheet);
    text json = {0};
    text_add(&json, "{\"nodes\":[{\"mesh\":\"%s\",\"material\":\"diffuse\"}]}", path_name(name));
    save(&json, path);
}
