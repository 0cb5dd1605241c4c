// The ground as a receiver of ambient occlusion.
#include <host/frame.glsl>
#include <host/rays/receiver.glsl>

in vec3 vn_position;
layout(location = 0) out uvec4 vn_result;

void main() { vn_result = vn_pack_seen_receiver(vn_position, vec3(0.0, 1.0, 0.0), vec3(0.0, 1.0, 0.0)); }
