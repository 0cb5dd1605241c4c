// One triangle that covers the viewport, at the farthest depth.
out vec2 vn_screen; // -1 to 1

void main() {
    vn_screen = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    gl_Position = vec4(vn_screen, 0.0, 1.0);
}
