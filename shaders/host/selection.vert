// Brackets at the corners of a box: 8 corners, 3 lines each.
#include <host/frame.glsl>

uniform mat4 vn_world_from_box; // the box spans -1 to 1
out vec3 vn_line_color;

void main() {
    int corner = gl_VertexID / 6, axis = gl_VertexID / 2 % 3;
    vec3 point = vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0 - 1.0;
    point[axis] *= gl_VertexID % 2 == 1 ? 0.6 : 1.0;
    gl_Position = vn_view.clip_from_world * (vn_world_from_box * vec4(point, 1.0));
    vn_line_color = vec3(1.0, 0.45, 0.03);
}
