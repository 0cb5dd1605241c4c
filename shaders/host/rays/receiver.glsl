// A receiver is a point that rays start from, packed into one texel. A texel of zeros is none.
#include <host/frame.glsl>

struct VnRayReceiver {
    vec3 position; // just clear of its surface
    vec3 normal, face_normal;
    bool exists;
};

// A unit vector as a place on an octahedron that is unfolded into a square, from -1 to 1.
vec2 vn_fold(vec3 direction) {
    direction /= max(dot(abs(direction), vec3(1.0)), 1e-30);
    return direction.z < 0.0 ? (1.0 - abs(direction.yx)) * (step(0.0, direction.xy) * 2.0 - 1.0) : direction.xy;
}

vec3 vn_unfold(vec2 place) {
    float z = 1.0 - abs(place.x) - abs(place.y);
    return normalize(vec3(place + (step(0.0, place) * 2.0 - 1.0) * min(z, 0.0), z));
}

// Each byte of the normals runs from 1 to 255, so that their word is never zero.
uvec4 vn_pack_receiver(vec3 position, vec3 normal, vec3 face_normal) {
    uvec4 bytes = uvec4(vec4(vn_fold(normal), vn_fold(face_normal)) * 127.0 + 128.5);
    return uvec4(floatBitsToUint(position), bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}

VnRayReceiver vn_unpack_receiver(uvec4 texel) {
    vec4 places = vec4(ivec4(uvec4(texel.w) >> uvec4(0, 8, 16, 24) & 255u) - 128) * (1.0 / 127.0);
    return VnRayReceiver(uintBitsToFloat(texel.xyz), vn_unfold(places.xy), vn_unfold(places.zw), texel.w != 0u);
}

// For a point that the view sees. It is moved toward the eye more than off its surface. Nothing lies
// between it and the eye, so it cannot end up beyond a wall that meets its surface.
uvec4 vn_pack_seen_receiver(vec3 position, vec3 normal, vec3 face_normal) {
    float clearance = 0.05 * vn_pixel_size(position) + 1e-6 * dot(abs(position), vec3(1.0));
    return vn_pack_receiver(position + (face_normal + 4.0 * vn_toward_eye(position)) * clearance, normal, face_normal);
}

// The smooth normal of a coarse mesh can face light that its triangle does not. A ray toward such light
// would meet the mesh itself, and draw its facets. So that ray is lifted to skim the triangle.
vec3 vn_above_face(vec3 direction, vec3 face_normal) {
    const float least_rise = 0.03; // more than the rounding of a packed normal
    return direction + face_normal * max(least_rise - dot(direction, face_normal), 0.0);
}

// Mirrors a direction, if need be, to the side of a face that `side` points to.
vec3 vn_keep_to_side(vec3 direction, vec3 side) { return direction - side * (2.0 * min(dot(direction, side), 0.0)); }
