// One triangle that covers the viewport, at a depth that stands for the material.
uniform float vn_material_number;

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, (vn_material_number + 1.0) / 16777216.0, 1.0);
}
