// A curved surface inks its own edge. At hard edges it cannot, so there a hull is grown instead.
uniform float outline;
uniform bool hull;

out float hull_share; // of the outline's width
out vec3 grown_along; // in world space

void vertex(inout Vertex v) {
    vec3 shared_normal = vn_smooth_normal(v);
    bool hard = distance(shared_normal, vn_unit(v.normal)) > 1e-3;
    hull_share = hull || hard ? 1.0 : 0.0;
    grown_along = vn_normal_to_world(shared_normal);
#if VN_PASS == 1
    vec3 position = (vn_world_from_local() * vec4(v.position, 1.0)).xyz;
    vec3 eye = vn_toward_eye(position);
    float facing = dot(grown_along, eye);
    vec3 aside = (grown_along - facing * eye) * inversesqrt(max(1.0 - facing * facing, 0.04));
    // A corner must move further than the edges that meet there.
    float pixels = outline * hull_share * (hard ? 1.3 : 1.0);
    vec3 offset = aside * (pixels * vn_pixel_size(position));
    v.position += mat3(vn_local_from_world()) * offset;
#endif
}
