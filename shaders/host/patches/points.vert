// The vertex stage of a pass that draws patches. The plugin's vertex step runs later.
#include <host/attributes.glsl>
#include <host/frame.glsl>
#include <host/vertex.glsl>
#include <host/patches/point.glsl>

out VnPoint vn_points;

void main() {
    Vertex v = vn_read_vertex();
    vn_points.position = v.position;
    vn_points.normal = vec4(v.normal, vn_in_normal.w);
    vn_points.tangent = v.tangent;
    vn_points.uvs = vec4(v.uv, v.uv2);
    vn_points.color = v.color;
#ifdef VN_SMOOTH_NORMALS
    vn_points.smooth_normal = vn_smooth_normal(v);
#else
    vn_points.smooth_normal = v.normal;
#endif
    vn_points.index = vn_vertex_index();
    vn_points.slot = vn_slot();
    vn_points.repeat = vn_repeat_index();
    vn_points.piece = gl_InstanceID % (vn_splits * vn_splits);
#ifdef VN_LOAD_ATTRIBUTES
    vn_points.attributes = vn_in_attributes;
#endif
#ifdef VN_EVALUATION
    vn_points.placement = vec4(vn_in_clip_position, vn_in_numbers);
#endif
}
