// Each vertex's tangent frame in world space, for frames.geom.
#include <host/attributes.glsl>
#include <host/frame.glsl>

out vec3 vn_origin;
out mat3 vn_axes;

void main() {
    vec3 t = vn_unit(vn_to_world(vec4(vn_in_tangent.xyz, 0.0)));
    vec3 n = vn_normal_to_world(vn_in_normal.xyz);
    vn_origin = vn_to_world(vec4(vn_in_position, 1.0));
    vn_axes = mat3(t, sign(vn_in_tangent.w) * vn_node_sign * cross(n, t), n);
}
