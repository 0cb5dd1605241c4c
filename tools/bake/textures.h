/* The high-poly's textures, decoded once each, and filtered over a texel of the bake. */
#pragma once

#include "bake/filter.h"
#include "base/table.h"

typedef struct texture texture;

/* Zero is empty. */
typedef struct texture_cache {
    ARRAY(texture *) textures;
    table numbers;
} texture_cache;

/* Lists a texture to be decoded. `content` is a VENEER_CONTENT_*. The desc must outlive the cache.
 */
const texture *texture_cache_request(texture_cache *cache, const texture_desc *desc,
                                     uint32_t content);
void texture_cache_decode(texture_cache *cache);
void texture_cache_free(texture_cache *cache);

/* Why it could not be decoded, or NULL. */
const veneer_error *texture_failure(const texture *decoded);
/* False if it failed, or is a bump map that holds something other than its desc's condition asks.
 */
bool texture_applies(const texture *decoded);
/* In texels. */
void texture_size(const texture *decoded, double size[2]);

/* Applies the desc's transform. */
uv_area texture_transform(const texture_desc *desc, const uv_area *area);
/* The texture's linear colour over a transformed area, wrapped as the desc says. Leaves `rgba`
 * alone where a UDIM set has no tile. */
void texture_read(const texture *decoded, const texture_desc *desc, const uv_area *area,
                  float rgba[4]);
