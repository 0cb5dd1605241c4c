// The layouts of render/pool.c.
layout(location = 0) in vec3 vn_in_position;
layout(location = 1) in vec4 vn_in_normal; // w: the sign of the UV area
layout(location = 2) in vec4 vn_in_tangent;
layout(location = 3) in vec2 vn_in_uv;
layout(location = 4) in vec4 vn_row0;
layout(location = 5) in vec4 vn_row1;
layout(location = 6) in vec4 vn_row2;
layout(location = 7) in vec4 vn_in_data;
layout(location = 8) in uint vn_in_object;
#ifdef VN_EXTRAS
layout(location = 9) in vec2 vn_in_uv2;
layout(location = 10) in vec4 vn_in_color;
#endif
#include <host/node.glsl>
