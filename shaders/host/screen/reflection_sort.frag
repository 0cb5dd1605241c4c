// Writes the material of each hit as a depth, so that the depth test can keep each material's pass to its
// own pixels. It also notes which materials need a pass at all.
#include <host/rays/scene.glsl>

uniform usampler2D vn_hits;
layout(std430, binding = VN_STORAGE_RAYS) writeonly restrict buffer VnMaterialsHit { uint vn_materials_hit[]; };

void main() {
    int object = int(texelFetch(vn_hits, ivec2(gl_FragCoord.xy), 0).x) - 1;
    int material = vn_look_of(vn_record_of(max(object, 0))).material;
    gl_FragDepth = object < 0 ? 0.0 : float(material + 1) / 16777216.0; // as in rays/hit.vert
    if (object >= 0)
        vn_materials_hit[material] = 1u;
}
