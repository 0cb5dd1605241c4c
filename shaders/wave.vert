// A wave that bends the space around the mesh. Moving each vertex along its own normal would tear
// the mesh open at hard edges.
uniform float amplitude, wavelength;
uniform vec3 direction, sway;
uniform float phase; // in cycles, from `bind`

void vertex(inout Vertex v) {
    const float TAU = 6.2831853;
    vec3 radians_per_unit = normalize(direction) * (TAU / wavelength);
    vec3 swing = normalize(sway) * amplitude;
    float angle = dot(v.position, radians_per_unit) - TAU * phase;
    v.position += swing * sin(angle);

    // The bend's Jacobian is I + outerProduct(swing, slope). A tangent goes through that, and a
    // normal through its cofactors.
    vec3 slope = radians_per_unit * cos(angle);
    v.tangent.xyz += swing * dot(slope, v.tangent.xyz);
    v.normal = v.normal * (1.0 + dot(swing, slope)) - slope * dot(swing, v.normal);
}
