// For each cell of 16 by 16 texels of the shadow maps, the depth that comes nearest to the light. It
// bounds how wide a penumbra can be there.
//
// The first run reads the shadow maps, and covers each cell alone. The second run reads the first's
// result. It covers all cells within the filter's reach in red, and the adjacent cells in green.
uniform sampler2D vn_depths;
uniform float vn_reach; // in cells; zero in the first run
layout(location = 0) out vec4 vn_result;

float vn_max_depth(vec2 corner, float side) {
    vec2 scale = 1.0 / vec2(textureSize(vn_depths, 0));
    vec4 depths = vec4(0.0);
    for (float y = 1.0; y <= side; y += 2.0) {
        for (float x = 1.0; x <= side; x += 2.0)
            depths = max(depths, textureGather(vn_depths, (corner + min(vec2(x, y), side - 1.0)) * scale));
    }
    return max(max(depths.x, depths.y), max(depths.z, depths.w));
}

void main() {
    vec2 cell = floor(gl_FragCoord.xy);
    vn_result = vec4(vn_reach > 0.0 ? vn_max_depth(cell - vn_reach, 2.0 * vn_reach + 1.0) : vn_max_depth(cell * 16.0, 16.0));
    if (vn_reach > 0.0)
        vn_result.g = vn_max_depth(cell - 1.0, 3.0);
}
