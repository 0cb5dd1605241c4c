// How near to the light anything comes, around each cell of 16 by 16 texels of the shadow maps. A
// first run finds that for the cell alone. A second finds it for all the cells within a reach, in
// red, and for those that touch it, in green.
layout(binding = 0) uniform sampler2D vn_depths;
uniform vec4 vn_values[1]; // the reach in cells, or 0 for the first run
layout(location = 0) out vec4 vn_result;

float vn_highest(vec2 corner, float side) {
    vec2 scale = 1.0 / vec2(textureSize(vn_depths, 0));
    vec4 highest = vec4(0.0);
    for (float y = 1.0; y <= side; y += 2.0) {
        for (float x = 1.0; x <= side; x += 2.0)
            highest = max(highest, textureGather(vn_depths, (corner + min(vec2(x, y), side - 1.0)) * scale));
    }
    return max(max(highest.x, highest.y), max(highest.z, highest.w));
}

void main() {
    vec2 cell = floor(gl_FragCoord.xy);
    float reach = vn_values[0].x;
    vn_result = vec4(reach > 0.0 ? vn_highest(cell - reach, 2.0 * reach + 1.0) : vn_highest(cell * 16.0, 16.0));
    if (reach > 0.0)
        vn_result.g = vn_highest(cell - 1.0, 3.0);
}
