// What the sky alone would give each pixel's lobe.
#include <host/frame.glsl>
#include <host/lights.glsl>
#include <host/rays/lobe.glsl>

uniform usampler2D vn_lobes;

VnLobe vn_lobe_at(ivec2 pixel) { return vn_unpack_lobe(texelFetch(vn_lobes, pixel, 0)); }
vec3 vn_sky_of_lobe(VnLobe lobe) { return vn_expose(vn_unoccluded_reflection(lobe.mirror, lobe.roughness)); }
