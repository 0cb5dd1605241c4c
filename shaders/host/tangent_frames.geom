// Three lines from each vertex, of one length on screen.
#include <host/frame.glsl>

layout(points) in;
layout(line_strip, max_vertices = 6) out;
in vec3 vn_origin[];
in mat3 vn_axes[];
out vec3 vn_line_color;

void main() {
    const mat3 colors = mat3(1.0, 0.03, 0.03, 0.03, 1.0, 0.03, 0.05, 0.15, 1.0);
    float size = 0.05 * vn_view.half_extent.y * (vn_view.clip_from_world * vec4(vn_origin[0], 1.0)).w;
    // Lifted toward the eye, so that lines along the surface are not lost in it.
    vec3 origin = vn_origin[0] + vn_toward_eye(vn_origin[0]) * size * 0.25;
    for (int axis = 0; axis < 3; axis++) {
        for (int end = 0; end < 2; end++) {
            gl_Position =
                vn_view.clip_from_world * vec4(origin + vn_axes[0][axis] * size * float(end), 1.0);
            vn_line_color = colors[axis];
            EmitVertex();
        }
        EndPrimitive();
    }
}
