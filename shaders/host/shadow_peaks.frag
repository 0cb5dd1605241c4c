// How near to the light anything comes, around each cell of 16 by 16 texels of the shadow maps. A
// first run finds that for the cell alone. A second writes two texels for each cell, above the maps:
// for the cells that touch it, and for all within a reach.
layout(binding = 0) uniform sampler2D vn_depths;
uniform vec4 vn_values[1]; // the reach in cells, or 0 for the first run; the viewport's first row

void main() {
    vec2 pixel = floor(gl_FragCoord.xy) - vec2(0.0, vn_values[0].y), scale = 1.0 / vec2(textureSize(vn_depths, 0));
    float reach = vn_values[0].x > 0.0 && fract(pixel.x / 2.0) == 0.0 ? 1.0 : vn_values[0].x;
    vec2 corner = reach > 0.0 ? floor(pixel * vec2(0.5, 1.0)) - reach : pixel * 16.0;
    float side = reach > 0.0 ? 2.0 * reach + 1.0 : 16.0;
    vec4 highest = vec4(0.0);
    for (float y = 1.0; y <= side; y += 2.0) {
        for (float x = 1.0; x <= side; x += 2.0)
            highest = max(highest, textureGather(vn_depths, (corner + min(vec2(x, y), side - 1.0)) * scale));
    }
    gl_FragDepth = max(max(highest.x, highest.y), max(highest.z, highest.w));
}
