// Each vertex's tangent frame in world space, for tangent_frames.geom.
#include <host/attributes.glsl>
#include <host/frame.glsl>

out vec3 vn_origin;
out mat3 vn_axes;

void main() {
    vec3 position = vn_in_position, normal = vn_in_normal.xyz;
    vec4 tangent = vn_in_tangent;
#ifdef VN_DEFORMED
    vn_deform(position, normal, tangent);
#endif
    vec3 t = vn_unit(vn_to_world(vec4(tangent.xyz, 0.0)));
    vec3 n = vn_normal_to_world(normal);
    vn_origin = vn_to_world(vec4(position, 1.0));
    vn_axes = mat3(t, sign(tangent.w) * vn_node_sign * cross(n, t), n);
}
