// The surfaces that receive ambient occlusion.
#include <host/rays/receiver.glsl>

layout(location = 0) out uvec4 vn_result;

void vn_write_output(VnFragment f) {
    // The smooth normal hides facets, but far from the face's own it would point into the surface.
    vec3 smooth_normal = faceforward(f.surface.geometric_normal, -f.face_normal, f.surface.geometric_normal);
    float agreement = smoothstep(0.6, 0.85, dot(f.face_normal, smooth_normal));
    vn_result = vn_pack_seen_receiver(f.position, vn_unit(mix(f.face_normal, smooth_normal, agreement)), f.face_normal);
    vn_alpha_test(f);
}
