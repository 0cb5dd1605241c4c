// A disc of 16 triangles. vn_values holds a centre and how far below that it lies, then the radii
// between which it fades.
#include <host/frame.glsl>
#include <host/lights.glsl>

uniform vec4 vn_values[2];
// A mesh's receivers take these two as well, which spares llvmpipe compiling another triangle setup.
out vec3 vn_position, vn_normal;
out vec3 vn_sky_light;
out vec4 vn_fading; // the offset from the centre, and both radii

void main() {
    int corner = gl_VertexID % 3;
    float turn = float(gl_VertexID / 3 + corner / 2) * 0.39269908;
    vec2 offset = vec2(sin(turn), cos(turn)) * (corner == 0 ? 0.0 : 1.02 * vn_values[1].y);
    vn_position = vn_values[0].xyz + vec3(offset.x, -vn_values[0].w, offset.y);
    vn_normal = normalize(vn_frame_view_from_world[1].xyz);
    vn_sky_light = vn_open_ambient(vec3(0.0, 1.0, 0.0));
    vn_fading = vec4(offset, vn_values[1].xy);
    gl_Position = vn_frame_clip_from_world * vec4(vn_position, 1.0);
}
