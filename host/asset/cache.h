/* What scenes share: decoded files and programs, each under a key that changes when its input
 * does. An asset lives as long as something holds it, unless it lingers. */
#pragma once

#include "base/table.h"

#include <pthread.h>

typedef struct asset {
    /* NULL until it is made. Loads that overlap may want the same one, so its maker holds `making`,
     * and stores it only when it is whole. */
    void *_Atomic data;
    pthread_mutex_t making;
    void (*destroy)(void *data);
    /* What whoever draws has made of it. Destroying that needs the GL context. */
    void *on_gpu;
    void (*destroy_on_gpu)(void *on_gpu);
    uint64_t serial;       /* unlike its address, never used again */
    uint64_t last_request; /* see loader_first_request */
    /* It is small and slow to make, so it outlasts its holders until many like it were let go. */
    bool lingers;
    uint64_t let_go_at;

    struct asset_cache *cache;
    size_t holders, key_size;
    char key[]; /* `destroy`, then what it was asked for under */
} asset;

typedef struct asset_cache {
    ARRAY(asset *) all;
    table by_key;
    uint64_t serials, lingerers_let_go;
    bool any_released;
} asset_cache;

/* Holds the asset under a key, which is added if it is new. `destroy` tells kinds apart. */
asset *assets_hold(asset_cache *cache, const void *key, size_t size, void (*destroy)(void *data));
/* Holds a new asset that no key finds. */
asset *assets_add(asset_cache *cache, void *data, void (*destroy)(void *data));
/* Lets go of one that is out of date, and holds an empty one that takes over its key. */
asset *asset_renew(asset *stale);
/* Holds it once more. */
asset *asset_share(asset *held);
const void *asset_key(const asset *held);
/* Accepts NULL. */
void asset_release(asset *held);

/* Destroys all that nothing holds. One asset's key may be an address within another, so they go
 * together: without the context, none goes if any needs it. */
void assets_collect(asset_cache *cache, bool has_context);
/* With those that linger. Needs the context. */
void assets_collect_all(asset_cache *cache);
