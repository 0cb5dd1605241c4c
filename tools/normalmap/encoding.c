#include "normalmap/encoding.h"

#include "base/color.h"

#include <string.h>

bool encoding_is_sound(map_encoding encoding) {
    return encoding.transfer == TRANSFER_LINEAR && encoding.blue == BLUE_SIGNED &&
           !encoding.not_unit && !encoding.swizzled;
}

static double untransfer(map_transfer transfer, float stored) {
    if (transfer == TRANSFER_LINEAR)
        return stored;
    return transfer == TRANSFER_SRGB ? linear_from_srgb(stored) : srgb_from_linear(stored);
}

vector encoding_decode(map_encoding encoding, const float rgba[4]) {
    vector normal = {(encoding.swizzled ? rgba[3] : untransfer(encoding.transfer, rgba[0])) * 2 - 1,
                     untransfer(encoding.transfer, rgba[1]) * 2 - 1,
                     untransfer(encoding.transfer, rgba[2])};
    if (encoding.divided)
        normal.y = rgba[1] < 0.999f ? rgba[1] * rgba[3] * 2 - 1 : fmax(normal.x, 0);
    if (encoding.blue == BLUE_SIGNED)
        normal.z = normal.z * 2 - 1;
    if (encoding.blue == BLUE_ABSENT)
        normal.z = sqrt(fmax(0, 1 - normal.x * normal.x - normal.y * normal.y));
    return encoding.not_unit ? vector_unit(normal) : normal;
}

void encoding_encode(vector normal, float rgb[3]) {
    vector_store(vector_add((vector){0.5, 0.5, 0.5}, normal, 0.5), rgb);
}

bool encoding_is_blank(const float rgb[3]) {
    return rgb[0] + rgb[2] < 0.06f && fabsf(rgb[1] - 0.5f) > 0.47f;
}

vector encoding_direction(map_encoding encoding, const image *picture, int x, int y) {
    float rgba[4];
    image_get(picture, x, y, rgba);
    return !encoding.swizzled && encoding_is_blank(rgba)
               ? (vector){0}
               : vector_unit(encoding_decode(encoding, rgba));
}

bool axes_parse(const char *spelling, map_axes *axes, veneer_error *error) {
    static const char letters[] = "rgbRGB";
    const char *at = spelling;
    int used = 0;
    for (int i = 0; i < 3; i++) {
        axes->signs[i] = *at == '-' ? -1 : 1;
        at += *at == '-' || *at == '+';
        const char *letter = *at ? strchr(letters, *at++) : NULL;
        if (!letter)
            break;
        axes->channels[i] = (int)(letter - letters) % 3;
        used |= 1 << axes->channels[i];
    }
    if (used != 7 || *at)
        return fail(error,
                    "expected r, g and b once each with a sign, such as +r+b-g; found \"%s\"",
                    spelling);
    return true;
}

const char *axes_spell(map_axes axes, char buffer[7]) {
    for (int i = 0; i < 3; i++) {
        buffer[2 * i] = axes.signs[i] < 0 ? '-' : '+';
        buffer[2 * i + 1] = "rgb"[axes.channels[i]];
    }
    buffer[6] = '\0';
    return buffer;
}

bool axes_are_identity(map_axes axes) {
    return memcmp(&axes, &AXES_IDENTITY, sizeof axes) == 0;
}

vector axes_from_channels(map_axes axes, vector stored) {
    double rgb[3] = {stored.x, stored.y, stored.z};
    return (vector){axes.signs[0] * rgb[axes.channels[0]], axes.signs[1] * rgb[axes.channels[1]],
                    axes.signs[2] * rgb[axes.channels[2]]};
}

vector axes_to_channels(map_axes axes, vector normal) {
    double rgb[3] = {0};
    rgb[axes.channels[0]] = axes.signs[0] * normal.x;
    rgb[axes.channels[1]] = axes.signs[1] * normal.y;
    rgb[axes.channels[2]] = axes.signs[2] * normal.z;
    return (vector){rgb[0], rgb[1], rgb[2]};
}
