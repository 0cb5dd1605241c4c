// Every surface that a ray toward the sky can meet, with the light that it sends back down the ray.
// Each texel of each view has a word with a bit for each layer of depth that holds a surface, and
// then a word for each layer: its highest surface's place within it in 6 bits, and that one's light.
// render/bounce.c makes the buffer.
#include <host/sky_views.glsl>

const int vn_bounce_shrink = 5, vn_bounce_layers = 32;

int vn_bounce_side() { return int(vn_sky_atlas.x) / vn_bounce_shrink; }

// `texel` counts across the atlas of four by four views.
int vn_bounce_start(ivec2 texel) { return (texel.y * 4 * vn_bounce_side() + texel.x) * (vn_bounce_layers + 1); }

// The layer in all but the lowest 6 bits.
uint vn_bounce_level(float depth) { return uint(clamp(depth, 0.0, 0.9999) * float(64 * vn_bounce_layers)); }
