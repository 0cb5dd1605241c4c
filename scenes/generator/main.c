/* Writes the textures of the shipped scenes into a folder. */
#include "base/color.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "codec/encode.h"
#include "image/label.h"
#include "surfaces.h"

#include <stdio.h>

typedef enum map_kind { COLOR, MASK, HEIGHT, TANGENT_NORMALS, OBJECT_NORMALS } map_kind;

typedef struct texture {
    const char *name;
    pattern *paint;
    map_kind kind;
    int width, height;
} texture;

static const texture textures[] = {
    {"bricks", bricks, COLOR, 512, 512},
    {"bricks_normal", bricks, TANGENT_NORMALS, 512, 512},
    {"bricks_height", bricks, HEIGHT, 512, 512},
    {"tiles", tiles, COLOR, 512, 512},
    {"tiles_normal", tiles, TANGENT_NORMALS, 512, 512},
    {"weave", weave, COLOR, 256, 256},
    {"weave_normal", weave, TANGENT_NORMALS, 256, 256},
    {"marble", marble, COLOR, 1024, 512},
    {"mosaic", mosaic, COLOR, 1024, 512},
    {"mosaic_object", mosaic, OBJECT_NORMALS, 1024, 512},
    {"pearl_matcap", pearl_matcap, COLOR, 256, 256},
};

static const char *const labels[] = {"diffuse", "normal_tangent", "normal_object"};

/* How much the height rises over a whole unit of U and of V, judged across one texel. */
static triple slope_at(const texture *map, float u, float v) {
    float du = 0.5f / map->width, dv = 0.5f / map->height;
    return (triple){(map->paint(u + du, v).height - map->paint(u - du, v).height) * map->width,
                    (map->paint(u, v + dv).height - map->paint(u, v - dv).height) * map->height};
}

static triple sphere_normal(float u, float v, triple slope) {
    triple out = sphere_direction(u, v);
    triple east = sphere_direction(u + 0.25f, 0.5f), north = sphere_direction(u, v + 0.5f);
    float equator = 2 * (float)M_PI, parallel = equator * north[1];
    return unit(out - east * (slope[0] / parallel) - north * (slope[1] / (equator / 2)));
}

/* RGBA as the file stores it. A normal map's alpha is the specular mask. */
static triple texel_at(const texture *map, float u, float v) {
    surface here = map->paint(u, v);
    if (map->kind == MASK)
        return here.color;
    if (map->kind == HEIGHT)
        return (triple){here.height / BRICK_DEPTH};
    if (map->kind == COLOR)
        return (triple){srgb_from_linear(here.color[0]), srgb_from_linear(here.color[1]),
                        srgb_from_linear(here.color[2])};
    triple slope = slope_at(map, u, v);
    triple normal =
        map->kind == OBJECT_NORMALS ? sphere_normal(u, v, slope) : unit((triple){0, 0, 1} - slope);
    triple texel = 0.5f + 0.5f * normal;
    texel[3] = here.gloss;
    return texel;
}

typedef struct painting {
    const texture *map;
    image *picture;
} painting;

static void paint_row(void *shared, size_t y) {
    const painting *job = shared;
    const texture *map = job->map;
    for (int x = 0; x < map->width; x++) {
        triple texel = texel_at(map, (x + 0.5f) / map->width, 1 - (y + 0.5f) / map->height);
        image_set(job->picture, x, (int)y, (float[]){texel[0], texel[1], texel[2], texel[3]});
    }
}

/* Frees the picture. */
static bool save(const char *folder, const char *prefix, const char *name, image *picture,
                 veneer_error *error) {
    arena pool = {0};
    bool ok =
        image_write_png(arena_format(&pool, "%s/%s%s.png", folder, prefix, name), picture, error);
    arena_free(&pool);
    image_free(picture);
    return ok;
}

static bool write_texture(const char *folder, const texture *map, veneer_error *error) {
    static const int channels[] = {
        [COLOR] = 3, [MASK] = 1, [HEIGHT] = 1, [TANGENT_NORMALS] = 4, [OBJECT_NORMALS] = 4};
    image picture = {.width = map->width, .height = map->height, .channels = channels[map->kind]};
    if (!image_allocate(&picture, error))
        return false;
    parallel_for(map->height, paint_row, &(painting){map, &picture});
    return save(folder, "", map->name, &picture, error);
}

/* White on black, for an opacity map. */
static bool write_label(const char *folder, const char *name, veneer_error *error) {
    enum { EM = 56 };
    image picture = {.width = 512, .height = 96, .channels = 3};
    if (!image_allocate(&picture, error))
        return false;
    label_extent size = label_measure(name, EM);
    label_draw(&picture, (picture.width - size.width) / 2, (picture.height - size.height) / 2, name,
               EM, (label_color){255, 255, 255, 255});
    return save(folder, "label_", name, &picture, error);
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: make_textures FOLDER\n", stderr);
        return 2;
    }
    veneer_error error;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(textures); i++)
        ok = write_texture(arguments[1], &textures[i], &error);
    for (size_t i = 0; ok && i < COUNT_OF(labels); i++)
        ok = write_label(arguments[1], labels[i], &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    return ok ? 0 : 1;
}
