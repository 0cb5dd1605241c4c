// The ground as a receiver of ambient occlusion: see outputs/receivers.glsl.
#include <host/frame.glsl>

in vec3 vn_position;
layout(location = 0) out vec4 vn_result;

void main() { vn_result = vec4(normalize(vn_view.view_from_world[1].xyz), vn_view_depth(vn_position)); }
