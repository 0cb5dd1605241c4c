#include "asset/cache.h"

#include "base/text.h"

#include <string.h>

enum { MOST_LINGERING = 48 };

typedef void (*destructor)(void *data);

static void list_under_key(asset_cache *cache, size_t index) {
    const asset *listed = cache->all.items[index];
    table_put(&cache->by_key, listed->key, listed->key_size, index);
    *table_find(&cache->by_key, listed->key, listed->key_size) = index;
}

static asset *add(asset_cache *cache, const void *key, size_t size, destructor destroy) {
    asset *made = *ARRAY_PUSH(cache->all) = memory_take(1, sizeof *made + size);
    *made = (asset){.making = PTHREAD_MUTEX_INITIALIZER,
                    .destroy = destroy,
                    .serial = ++cache->serials,
                    .cache = cache,
                    .holders = 1,
                    .key_size = size};
    memcpy(made->key, key, size);
    list_under_key(cache, cache->all.count - 1);
    return made;
}

asset *assets_hold(asset_cache *cache, const void *key, size_t size, destructor destroy) {
    text whole = {0};
    text_add_bytes(&whole, (const void *)&destroy, sizeof destroy);
    text_add_bytes(&whole, key, size);
    const size_t *index = table_find(&cache->by_key, whole.bytes, whole.size);
    asset *found = index ? cache->all.items[*index] : add(cache, whole.bytes, whole.size, destroy);
    found->holders += index != NULL;
    text_free(&whole);
    return found;
}

asset *assets_add(asset_cache *cache, void *data, destructor destroy) {
    asset *made = add(cache, "", 0, destroy);
    made->data = data;
    return made;
}

asset *asset_renew(asset *stale) {
    asset_release(stale);
    return add(stale->cache, stale->key, stale->key_size, stale->destroy);
}

asset *asset_share(asset *held) {
    held->holders++;
    return held;
}

const void *asset_key(const asset *held) {
    return held->key + sizeof(destructor);
}

void asset_release(asset *held) {
    if (!held || --held->holders)
        return;
    held->cache->any_released = true;
    held->let_go_at = held->cache->lingerers_let_go += held->lingers;
}

static bool is_kept(const asset *each) {
    return each->holders ||
           (each->lingers && each->cache->lingerers_let_go - each->let_go_at < MOST_LINGERING);
}

void assets_collect(asset_cache *cache, bool has_context) {
    if (!cache->any_released)
        return;
    size_t count = cache->all.count;
    for (size_t i = 0; !has_context && i < count; i++)
        if (!is_kept(cache->all.items[i]) && cache->all.items[i]->on_gpu)
            return;
    cache->any_released = false;
    cache->all.count = 0;
    table_free(&cache->by_key);
    for (size_t i = 0; i < count; i++) {
        asset *each = cache->all.items[i];
        if (is_kept(each)) {
            cache->all.items[cache->all.count++] = each;
            list_under_key(cache, cache->all.count - 1);
            continue;
        }
        if (each->on_gpu)
            each->destroy_on_gpu(each->on_gpu);
        if (each->data)
            each->destroy(each->data);
        free(each);
    }
}

void assets_collect_all(asset_cache *cache) {
    cache->lingerers_let_go += MOST_LINGERING;
    cache->any_released = true;
    assets_collect(cache, true);
}
