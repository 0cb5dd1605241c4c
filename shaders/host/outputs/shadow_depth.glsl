// A light's shadow map, which holds only depth.
#include <host/outputs/coverage.glsl>

// A surface that lets a share of the light pass keeps some of every 2 by 2 texels. Filtering turns
// that pattern into a lighter shadow.
void vn_write_output(VnFragment f) {
    vn_alpha_to_coverage(f);
#ifdef VN_MOVES_POSITION
    if (gl_FragDepth <= vn_farthest_depth) // beyond the view's range, it would shadow itself
        discard;
#endif
#if defined(VN_BLEND) || defined(VN_READS_SCENE)
    ivec2 odd = ivec2(gl_FragCoord.xy) & 1;
    float threshold = (float(2 * (odd.x ^ odd.y) + odd.y) + 0.5) / 4.0; // a Bayer matrix
    if (1.0 - vn_luminance(vn_transmittance(f)) < threshold)
        discard;
#endif
}
