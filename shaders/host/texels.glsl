// As texelFetch, but it takes a float position and clamps it to the edge. The sampler must be
// samplers_exact. On llvmpipe this takes half the work of texelFetch, which looks its level
// up for each pixel.
#define vn_texel_at(texels, place) textureLod(texels, (place) * (1.0 / vec2(textureSize(texels, 0))), 0.0)
