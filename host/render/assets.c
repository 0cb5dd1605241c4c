#include "render/assets.h"

#include "base/text.h"

#include <string.h>
#include <time.h>

/* File times advance in ticks of up to this. */
enum { TICK_NS = 10000000 };

asset_holder assets_begin(asset_cache *cache) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (asset_holder){.cache = cache,
                          .since_ns = (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec};
}

file_key assets_file_key(const asset_holder *holder, const char *path) {
    file_key key = {.stamp = file_stamp_of(path)};
    /* A file written within the last tick can change again and keep its stamp, and a missing one
     * has none, so what is read from either is not kept for another load. */
    if (!key.stamp.inode || key.stamp.changed_ns + TICK_NS > holder->since_ns)
        key.only_for_load = holder->since_ns;
    for (const char *letter = path; !key.stamp.inode && *letter; letter++)
        key.stamp.size = key.stamp.size * 1000003u + (uint8_t)*letter;
    return key;
}

static void list_under_key(asset_cache *cache, size_t index) {
    const asset *listed = cache->all.items[index];
    table_put(&cache->by_key, listed->key, listed->key_size, index);
    *table_find(&cache->by_key, listed->key, listed->key_size) = index;
}

static asset *hold(asset_holder *holder, asset *wanted) {
    wanted->holders++;
    *ARRAY_PUSH(holder->held) = wanted;
    return wanted;
}

asset *assets_replace(asset_holder *holder, const asset *stale) {
    asset *made = memory_take(1, sizeof *made + stale->key_size);
    *made = (asset){.destroy = stale->destroy, .key = made + 1, .key_size = stale->key_size};
    memcpy(made->key, stale->key, stale->key_size);
    *ARRAY_PUSH(holder->cache->all) = made;
    list_under_key(holder->cache, holder->cache->all.count - 1);
    return hold(holder, made);
}

asset *assets_hold(asset_holder *holder, const void *key, size_t size,
                   void (*destroy)(void *data)) {
    text whole = {0};
    text_add_bytes(&whole, (const void *)&destroy, sizeof destroy);
    text_add_bytes(&whole, key, size);
    const size_t *index = table_find(&holder->cache->by_key, whole.bytes, whole.size);
    const asset wanted = {.destroy = destroy, .key = whole.bytes, .key_size = whole.size};
    asset *found =
        index ? hold(holder, holder->cache->all.items[*index]) : assets_replace(holder, &wanted);
    text_free(&whole);
    return found;
}

void assets_release(asset_holder *holder) {
    asset_cache *cache = holder->cache;
    for (size_t i = 0; i < holder->held.count; i++)
        holder->held.items[i]->holders--;
    free(holder->held.items);
    *holder = (asset_holder){.cache = cache};

    size_t count = cache->all.count;
    cache->all.count = 0;
    table_free(&cache->by_key);
    for (size_t i = 0; i < count; i++) {
        asset *each = cache->all.items[i];
        if (each->holders) {
            cache->all.items[cache->all.count++] = each;
            list_under_key(cache, cache->all.count - 1);
            continue;
        }
        if (each->data)
            each->destroy(each->data);
        free(each);
    }
}
