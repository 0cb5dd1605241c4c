// For each cell of the shadow maps, the depth that comes nearest to the light within the filter's reach.
// It bounds how wide a penumbra can be there.
//
// Each fragment takes the greatest depth in a square of texels. The first run reduces the shadow maps to
// cells, and the second run spreads each cell over its neighbours.
uniform sampler2D vn_depths;
uniform float vn_stride; // from one fragment's square to the next
uniform float vn_side;

void main() {
    vec2 corner = gl_FragCoord.xy * vn_stride - 0.5 * vn_side, scale = 1.0 / vec2(textureSize(vn_depths, 0));
    float last = vn_side - 1.0;
    vec4 depths = vec4(0.0);
    for (float y = 1.0; y <= last + 1.0; y += 2.0) {
        for (float x = 1.0; x <= last + 1.0; x += 2.0)
            depths = max(depths, textureGather(vn_depths, (corner + min(vec2(x, y), last)) * scale));
    }
    gl_FragDepth = max(max(depths.x, depths.y), max(depths.z, depths.w));
}
