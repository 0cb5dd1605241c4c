// Turns the first lights into tangent space, where the normal map's texels already are.
out vec3 to_light[VERTEX_LIGHTS];
out vec3 halfway[VERTEX_LIGHTS];

void vertex(inout Vertex v) {
    vec3 position = (vn_world_from_local() * vec4(v.position, 1.0)).xyz;
    mat3 tangent_from_world = transpose(vn_world_from_tangent(v));

    for (int i = 0; i < VERTEX_LIGHTS; i++) {
        to_light[i] = halfway[i] = vec3(0.0);
        // Scene lights are numbered alike at every point; `vn_light` numbers only those nearby.
        if (i < vn_scene_light_count()) {
            Light light = vn_scene_light(position, i);
            // Left at its full length, it interpolates exactly across a flat triangle.
            to_light[i] = tangent_from_world * (light.position.xyz - light.position.w * position);
            halfway[i] = tangent_from_world * (light.direction + vn_toward_eye(position));
        }
    }
}
