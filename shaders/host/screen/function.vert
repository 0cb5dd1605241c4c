// What follows a plugin's vertex source, in a program that runs an effect or draws a buffer. That
// source is there only to declare the varyings which the fragment source names.
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }
