in vec3 vn_line_color;
layout(location = 0) out vec4 vn_result;

void main() { vn_result = vec4(vn_line_color, 1.0); }
