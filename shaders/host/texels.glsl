// The texel that holds a place, which counts in texels, or the nearest at the edge. The sampler must
// be the host's exact one. On llvmpipe this takes half the work of texelFetch, which looks its level
// up for each pixel.
#define vn_texel_at(texels, place) textureLod(texels, (place) * (1.0 / vec2(textureSize(texels, 0))), 0.0)
