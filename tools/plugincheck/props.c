#include "plugincheck/props.h"

#include "base/file.h"
#include "codec/encode.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { TEXELS = 32, CELLS = 4, CORNER_COUNT = CELLS * CELLS * 6 };

static const char *path_in(arena *pool, const char *folder, const char *name) {
    return arena_format(pool, "%s/%s", folder, name);
}

static bool write_in(arena *pool, const char *folder, const char *name, const void *bytes,
                     size_t size, veneer_error *error) {
    return file_write(path_in(pool, folder, name), bytes, size, error);
}

/* The texel at (u, v), each from -1 to 1. Normals are those of a tilted, wavy height field. */
static void pattern(uint32_t content, paint colours, float u, float v, float rgba[4]) {
    u *= (float)colours.uv.x;
    v *= (float)colours.uv.y;
    float along = 3 * u + 2 * v + 1, across = 2 * u - 4 * v;
    rgba[3] = 1;
    if (content == VENEER_CONTENT_COLOR || content == VENEER_CONTENT_DATA) {
        for (int i = 0; i < 3; i++)
            rgba[i] = 0.62f + 0.2f * sinf(along + (float)i) + 0.15f * sinf(across);
        return;
    }
    flip axes = content == VENEER_CONTENT_TANGENT_NORMALS ? colours.uv : colours.space;
    float x = (0.1f + 0.15f * cosf(along) + 0.2f * cosf(across)) * (float)axes.x;
    float y = (0.1f + 0.1f * cosf(along) - 0.4f * cosf(across)) * (float)axes.y;
    float length = sqrtf(x * x + y * y + 1);
    rgba[0] = 0.5f + 0.5f * x / length;
    rgba[1] = 0.5f + 0.5f * y / length;
    rgba[2] = 0.5f + 0.5f / length;
}

const char *props_texture(arena *pool, const char *folder, const veneer_param *param, paint colours,
                          veneer_error *error) {
    if (param->flags & VENEER_PARAM_NO_UVS && !param->sampler)
        colours.uv = colours.space = UNFLIPPED;
    const char *name =
        colours.black ? "plugin-check-black.png"
                      : arena_format(pool, "texture%u%+d%+d%+d%+d.png", param->content,
                                     colours.uv.x, colours.uv.y, colours.space.x, colours.space.y);
    const char *path = path_in(pool, folder, name);
    if (access(path, F_OK) == 0)
        return name;
    uint16_t pixels[TEXELS * TEXELS * 4] = {0};
    image picture = {TEXELS, TEXELS, 4, IMAGE_U16, pixels};
    for (int y = 0; y < TEXELS && !colours.black; y++) {
        for (int x = 0; x < TEXELS; x++) {
            float rgba[4];
            pattern(param->content, colours, (float)(2 * x + 1) / TEXELS - 1,
                    1 - (float)(2 * y + 1) / TEXELS, rgba);
            image_set(&picture, x, y, rgba);
        }
    }
    return image_write_png(path, &picture, error) ? name : NULL;
}

const char *props_environment(arena *pool, const char *folder, veneer_error *error) {
    /* Shared-exponent texels: a bright sun in a dim sky, over a black ground. */
    static const char picture[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"
                                  "\x60\x70\x90\x80\xf0\xe0\xc0\x88\x60\x70\x90\x80\x60\x70\x90\x80"
                                  "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
    const char *name = "plugin-check-sky.hdr";
    return write_in(pool, folder, name, picture, sizeof picture - 1, error) ? name : NULL;
}

typedef struct corner {
    float position[3], normal[3], uv[2];
} corner;

static void make_sheet(corner corners[CORNER_COUNT], flip positions, flip uvs) {
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < CORNER_COUNT; i++) {
        /* Mirrored triangles are wound the other way, so as still to face +Z. */
        const int *step = steps[positions.x == positions.y ? i % 6 : 5 - i % 6];
        int column = i / 6 % CELLS + step[0], row = i / 6 / CELLS + step[1];
        float x = 2.0f * (float)column / CELLS - 1, y = 2.0f * (float)row / CELLS - 1;
        corners[i] = (corner){
            .position = {x * (float)positions.x, y * (float)positions.y, 0},
            .normal = {0, 0, 1},
            .uv = {0.5f + 0.5f * x * (float)uvs.x, 0.5f - 0.5f * y * (float)uvs.y},
        };
    }
}

static const char *write_sheet(arena *pool, const char *folder, const char *stem,
                               const corner corners[CORNER_COUNT], const char *attributes,
                               veneer_error *error) {
    const char *name = arena_format(pool, "%s.gltf", stem);
    if (access(path_in(pool, folder, name), F_OK) == 0)
        return name;
    const char *buffer = arena_format(pool, "%s.bin", stem);
    const char *accessor = arena_format(
        pool, "\"bufferView\": 0, \"componentType\": 5126, \"count\": %d", CORNER_COUNT);
    size_t size = CORNER_COUNT * sizeof *corners;
    const char *json = arena_format(
        pool,
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],\n"
        " \"nodes\": [{\"mesh\": 0}],\n"
        " \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, %s}}]}],\n"
        " \"accessors\": [{%s, \"type\": \"VEC3\", \"min\": [-1, -1, 0], \"max\": [1, 1, 0]},\n"
        "  {%s, \"type\": \"VEC3\", \"byteOffset\": %zu},\n"
        "  {%s, \"type\": \"VEC2\", \"byteOffset\": %zu}],\n"
        " \"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu, \"byteStride\": %zu}],\n"
        " \"buffers\": [{\"uri\": \"%s\", \"byteLength\": %zu}]}\n",
        attributes, accessor, accessor, offsetof(corner, normal), accessor, offsetof(corner, uv),
        size, sizeof *corners, buffer, size);
    bool written = write_in(pool, folder, buffer, corners, size, error) &&
                   write_in(pool, folder, name, json, strlen(json), error);
    return written ? name : NULL;
}

#define NORMALS "\"NORMAL\": 1"
#define UVS "\"TEXCOORD_0\": 2"

const char *props_sheet(arena *pool, const char *folder, flip positions, flip uvs,
                        veneer_error *error) {
    corner corners[CORNER_COUNT];
    make_sheet(corners, positions, uvs);
    const char *stem =
        arena_format(pool, "sheet%d%d%d%d", positions.x < 0, positions.y < 0, uvs.x < 0, uvs.y < 0);
    return write_sheet(pool, folder, stem, corners, NORMALS ", " UVS, error);
}

const char *props_flaw_name(flaw kind) {
    static const char *const names[FLAW_COUNT] = {
        [FLAW_EQUAL_UVS] = "a mesh whose UVs are all equal",
        [FLAW_COLLINEAR_UVS] = "a mesh whose UVs lie on a line",
        [FLAW_HUGE_UVS] = "a mesh whose UVs are far outside 0 to 1",
        [FLAW_NO_NORMALS] = "a mesh with no normals",
        [FLAW_OPPOSED_NORMALS] = "a mesh whose normals face away from the eye",
        [FLAW_GRAZING_NORMALS] = "a mesh whose normals lie in its plane",
        [FLAW_NO_UVS] = "a mesh with no UVs",
    };
    return names[kind];
}

const char *props_flawed_sheet(arena *pool, const char *folder, flaw kind, veneer_error *error) {
    corner corners[CORNER_COUNT];
    make_sheet(corners, UNFLIPPED, UNFLIPPED);
    for (corner *each = corners; each < corners + CORNER_COUNT; each++) {
        if (kind == FLAW_EQUAL_UVS)
            each->uv[0] = each->uv[1] = 0;
        if (kind == FLAW_COLLINEAR_UVS)
            each->uv[1] = each->uv[0];
        for (int i = 0; kind == FLAW_HUGE_UVS && i < 2; i++)
            each->uv[i] = each->uv[i] * 2000 - 1000;
        if (kind == FLAW_OPPOSED_NORMALS)
            each->normal[2] = -1;
        if (kind == FLAW_GRAZING_NORMALS)
            memcpy(each->normal, (const float[]){0, 1, 0}, sizeof each->normal);
    }
    const char *attributes = kind == FLAW_NO_NORMALS ? UVS
                             : kind == FLAW_NO_UVS   ? NORMALS
                                                     : NORMALS ", " UVS;
    return write_sheet(pool, folder, arena_format(pool, "flawed%d", kind), corners, attributes,
                       error);
}
