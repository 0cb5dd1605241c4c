// The ground: a disc of 16 triangles.
#include <host/frame.glsl>
#include <host/lights.glsl>

uniform vec3 vn_centre;
uniform float vn_outer_radius;
out vec3 vn_position;
out vec3 vn_sky_light;

void main() {
    const float angle_per_triangle = 6.2831853 / 16.0;
    const float corner_over_edge = 1.02; // so that the polygon holds the whole circle
    int corner = gl_VertexID % 3;
    float angle = float(gl_VertexID / 3 + corner / 2) * angle_per_triangle;
    float radius = corner == 0 ? 0.0 : corner_over_edge * vn_outer_radius;
    vn_position = vn_centre + vec3(sin(angle), 0.0, cos(angle)) * radius;
    vn_sky_light = vn_unoccluded_ambient(vec3(0.0, 1.0, 0.0));
    gl_Position = vn_view.clip_from_world * vec4(vn_position, 1.0);
}
