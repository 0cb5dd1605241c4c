// Writes the material of each hit as a depth, so that the depth test can keep each material's pass to its
// own pixels. It also notes what further passes are needed at all.
#include <host/rays/arrival.glsl>

uniform usampler2D vn_hits, vn_arrivals;
uniform int vn_mirror_flag;

// As `findings` in render/rays/hits.c.
layout(std430, binding = VN_STORAGE_RAYS) writeonly restrict buffer VnFindings {
    uint vn_any_mirror, vn_any_layers, vn_any_sharp;
    uint vn_materials_hit[];
};

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int object = vn_unpack_hit(texelFetch(vn_hits, pixel, 0)).object, record = vn_record_of(max(object, 0));
    int material = vn_look_of(record).material;
    gl_FragDepth = object < 0 ? 0.0 : float(material + 1) / 16777216.0; // as in rays/hit.vert
    if (object >= 0)
        vn_materials_hit[material] = 1u;
    if (object >= 0 && (vn_shape_of(record).flags & vn_mirror_flag) != 0)
        vn_any_mirror = 1u;
    VnArrival arrival = vn_unpack_arrival(texelFetch(vn_arrivals, pixel, 0));
    if (arrival.has_layers)
        vn_any_layers = 1u;
    if (object >= 0 && arrival.alpha < 0.05)
        vn_any_sharp = 1u;
}
