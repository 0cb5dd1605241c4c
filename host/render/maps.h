/* Texture assets: from a file, by way of mip levels, to the GPU. */
#pragma once

#include "image/mipmap.h"
#include "mesh/mesh.h"
#include "render/tasks.h"

typedef struct map {
    bool applies; /* its pixels meet the condition that it was asked for under */
    char *label;
    char *warning; /* or NULL */
    mipmap chain;  /* until it is uploaded */
    gpu_texture texels, spread;
} map;

/* One load's textures, gathered so that each image is decoded once; zero is empty. */
typedef struct map_requests {
    const veneer_renderer_desc *client;
    table by_image;
    ARRAY(struct image_request *) images;
    arena memory;
} map_requests;

/* A mesh that a map is used on, for warnings about the map; zero if there is none. */
typedef struct map_site {
    const char *model; /* a path, or a shape's name */
    const mesh *triangles;
} map_site;

/* The asset that will hold a `map` once the tasks have run. */
asset *maps_request(map_requests *requests, asset_holder *holder, task_list *list,
                    const texture_desc *desc, uint32_t content, blame where, map_site site);
/* Passes on what the maps have to say about their use, and frees the requests. */
void maps_finish(map_requests *requests, veneer_renderer *renderer);

/* Does nothing the second time. */
bool map_upload(map *loaded, veneer_error *error);
