/* What scenes share: decoded files, GPU objects and programs, each under a key that changes when
 * its input does. An asset lives as long as some scene holds it. */
#pragma once

#include "base/file.h"
#include "base/table.h"

typedef struct asset {
    void *data; /* NULL until its holder has made it */
    void (*destroy)(void *data);
    size_t holders;
    void *key;
    size_t key_size;
} asset;

typedef struct asset_cache {
    ARRAY(asset *) all;
    table by_key;
} asset_cache;

typedef struct asset_holder {
    asset_cache *cache;
    ARRAY(asset *) held;
    uint64_t since_ns; /* when it began to load */
} asset_holder;

asset_holder assets_begin(asset_cache *cache);
/* The asset under a key, which is added if it is new. Kinds are told apart by their `destroy`. */
asset *assets_hold(asset_holder *holder, const void *key, size_t size, void (*destroy)(void *data));
/* An empty asset under the key of one that is out of date. Its holders keep the old one. */
asset *assets_replace(asset_holder *holder, const asset *stale);
/* Lets go of everything, and destroys what no one else holds. */
void assets_release(asset_holder *holder);

/* The part of a key that stands for a file's contents. It has no padding. */
typedef struct file_key {
    file_stamp stamp;
    uint64_t only_for_load;
} file_key;
file_key assets_file_key(const asset_holder *holder, const char *path);
