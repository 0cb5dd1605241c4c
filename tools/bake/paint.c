#include "bake/paint.h"

#include "atlas/atlas.h"
#include "base/color.h"

bool paint_load(const model *painted, paint *loaded, veneer_error *error) {
    *loaded = (paint){painted, memory_take(painted->material_count, sizeof(image))};
    for (uint32_t i = 0; i < painted->material_count; i++) {
        const role_value *role = &painted->materials[i].roles[VENEER_ROLE_BASE_COLOR_MAP];
        const texture_desc *texture = &role->texture;
        if (!role->stated || !texture->file)
            continue;
        image *picture = &loaded->textures[i];
        if (texture->bytes
                ? !image_decode(texture->bytes, texture->size, texture->file, picture, error)
                : !image_load(texture->file, picture, error))
            return false;
    }
    return true;
}

void paint_free(paint *loaded) {
    for (uint32_t i = 0; loaded->textures && i < loaded->painted->material_count; i++)
        image_free(&loaded->textures[i]);
    free(loaded->textures);
    *loaded = (paint){0};
}

static int wrap(double texel, int size, texture_wrap mode) {
    if (mode == WRAP_CLAMP)
        return (int)fmin(fmax(texel, 0), size - 1);
    int twice = wrap_around((int)fmod(texel, 2.0 * size), 2 * size);
    return mode == WRAP_MIRROR && twice >= size ? 2 * size - 1 - twice : twice % size;
}

static vector sample(const image *picture, const texture_desc *texture, vector uv) {
    if (texture->transformed)
        uv = (vector){vector_dot(vector_load(texture->image_from_uv[0]), uv),
                      vector_dot(vector_load(texture->image_from_uv[1]), uv), 1};
    double x = uv.x * picture->width - 0.5, y = (1 - uv.y) * picture->height - 0.5;
    x = texture->magnify_nearest ? round(x) : x;
    y = texture->magnify_nearest ? round(y) : y;
    vector sum = {0};
    for (int i = 0; i < 4; i++) {
        double column = floor(x) + (i & 1), row = floor(y) + (i >> 1);
        float rgba[4];
        image_get(picture, wrap(column, picture->width, texture->wrap[0]),
                  wrap(row, picture->height, texture->wrap[1]), rgba);
        for (int channel = 0; picture->type != IMAGE_F32 && channel < 3; channel++)
            rgba[channel] = linear_from_srgb(rgba[channel]);
        sum = vector_add(sum, vector_load(rgba), (1 - fabs(x - column)) * (1 - fabs(y - row)));
    }
    return sum;
}

static vector tinted(vector color, vector tint) {
    return (vector){color.x * tint.x, color.y * tint.y, color.z * tint.z};
}

vector paint_at(const paint *loaded, const ray_hit *hit) {
    const mesh *triangles = hit->part->triangles;
    const role_value *roles = hit->part->material->roles, *factor = &roles[VENEER_ROLE_BASE_COLOR];
    const texture_desc *texture = &roles[VENEER_ROLE_BASE_COLOR_MAP].texture;
    const image *picture = &loaded->textures[hit->part->material - loaded->painted->materials];
    float(*uvs)[2] = picture->pixels ? triangles->uvs[texture->uv_set] : NULL;
    vector color = {0}, uv = {0}, white = {1, 1, 1};
    for (size_t i = 0; i < 3; i++) {
        uint32_t vertex = triangles->indices[3 * (size_t)hit->triangle + i];
        color =
            vector_add(color, triangles->colors ? vector_load(triangles->colors[vertex]) : white,
                       hit->weights[i]);
        if (uvs)
            uv = vector_add(uv, (vector){uvs[vertex][0], uvs[vertex][1], 1}, hit->weights[i]);
    }
    color = factor->stated ? tinted(color, vector_load(factor->numbers)) : color;
    return uvs ? tinted(color, sample(picture, texture, uv)) : color;
}
