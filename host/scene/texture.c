#include "scene/reader.h"

#include <string.h>

/* Repeat, rotation, then offset: the order of KHR_texture_transform. */
static void read_transform(const field fields[TEXTURE_KEYS], texture_desc *texture) {
    float repeat[2] = {1, 1}, offset[2] = {0, 0};
    field_floats(&fields[TEXTURE_REPEAT], repeat, 2);
    field_floats(&fields[TEXTURE_OFFSET], offset, 2);
    double sine, cosine;
    sin_cos_degrees(field_number(&fields[TEXTURE_ROTATION], 0), &sine, &cosine);
    const float rows[2][3] = {{(float)(cosine * repeat[0]), (float)(-sine * repeat[1]), offset[0]},
                              {(float)(sine * repeat[0]), (float)(cosine * repeat[1]), offset[1]}};
    memcpy(texture->image_from_uv, rows, sizeof rows);
    texture->transformed =
        fields[TEXTURE_REPEAT].json || fields[TEXTURE_OFFSET].json || fields[TEXTURE_ROTATION].json;
}

bool texture_read(reader *in, const cJSON *value, texture_desc *texture) {
    field fields[TEXTURE_KEYS];
    if (!fields_read(in, value, &scene_texture_object, fields))
        return false;
    int filter = fields[TEXTURE_FILTER].choices[0];
    *texture = (texture_desc){
        .file = scene_path(in->graph, &in->graph->memory, field_text(&fields[TEXTURE_FILE])),
        .magnify_nearest = filter == FILTER_NEAREST,
        .minify_nearest = filter == FILTER_NEAREST,
        .mips = filter == FILTER_TRILINEAR ? MIPS_LINEAR : MIPS_NONE,
        .anisotropy = (float)field_number(&fields[TEXTURE_ANISOTROPY], 0),
        .uv_set = (int)field_number(&fields[TEXTURE_UV_SET], 0),
        .directx_green = fields[TEXTURE_GREEN].choices[0] == GREEN_DIRECTX,
    };
    for (int i = 0; i < 2 && fields[TEXTURE_WRAP].json; i++)
        texture->wrap[i] = (texture_wrap)(WRAP_REPEAT + fields[TEXTURE_WRAP].choices[i]);
    if (fields[TEXTURE_CHANNEL].json)
        texture->remap.channel =
            (texture_channel)(CHANNEL_RED + fields[TEXTURE_CHANNEL].choices[0]);
    if (cJSON_IsTrue(fields[TEXTURE_INVERT].json)) {
        texture->remap.base = 1;
        texture->remap.gain_over_one = -2;
    }
    read_transform(fields, texture);
    return true;
}
