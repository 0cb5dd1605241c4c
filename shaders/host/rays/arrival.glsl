// How a pixel's ray arrives at a surface, or at the sky, packed into one texel.
#include <host/rays/receiver.glsl>
#include <host/rays/scene.glsl>

struct VnArrival {
    vec3 direction;
    float width;     // of the pixel's cone of rays there
    float spread;    // the angle of that cone
    float alpha;     // how much roughness has scattered the ray, as the GGX alpha of one reflection
    vec3 throughput; // the share of the light there that gets back to the pixel
    bool has_layers; // whether it has passed any see-through surface
    bool is_reflected;
};

// The 16 rays of a rough lobe each stand for a quarter of its width.
float vn_cone_angle(VnArrival arrival) { return arrival.spread + 0.25 * arrival.alpha; }

// The throughput is stored as a square root, in 1022 steps so that a throughput of 1 is exact.
const float vn_max_throughput = 4.0;

uvec4 vn_pack_arrival(VnArrival each) {
    uvec3 roots = uvec3(sqrt(clamp(each.throughput / vn_max_throughput, 0.0, 1.0)) * 1022.0 + 0.5);
    return uvec4(packSnorm2x16(vn_fold(each.direction)), floatBitsToUint(each.width), packHalf2x16(vec2(each.spread, each.alpha)),
                 roots.r | roots.g << 10 | roots.b << 20 | uint(each.has_layers) << 30 | uint(each.is_reflected) << 31);
}

VnArrival vn_unpack_arrival(uvec4 texel) {
    vec2 angles = unpackHalf2x16(texel.z);
    vec3 roots = vec3(uvec3(texel.w) >> uvec3(0, 10, 20) & 1023u) / 1022.0;
    return VnArrival(vn_unfold(unpackSnorm2x16(texel.x)), uintBitsToFloat(texel.y), angles.x, angles.y,
                     roots * roots * vn_max_throughput, (texel.w >> 30 & 1u) != 0u, texel.w >> 31 != 0u);
}

// The surface that the ray has met has a texel of its own. Its x is zero for none, and z then holds the ray's length.
uvec4 vn_pack_hit(VnHit hit) { return uvec4(hit.object + 1, hit.triangle, floatBitsToUint(hit.barycentrics)); }
VnHit vn_unpack_hit(uvec4 texel) { return VnHit(int(texel.x) - 1, int(texel.y), uintBitsToFloat(texel.zw)); }
