// The smooth surface at a hit, for passes that bend a ray without running its material.
#include <host/rays/query.glsl>

struct VnSmooth {
    vec3 normal;
    float curvature; // about how far that turns over a unit of distance
};

// The normal is on the side of `face_normal`. Near an outline it can face away from the ray, and the face's own is
// given then.
VnSmooth vn_smooth_at(VnHit hit, vec3 face_normal, vec3 arriving) {
    int record = vn_record_of(hit.object);
    VnShape shape = vn_shape_of(record);
    ivec3 vertices, corners = vn_corners_of(shape, hit.triangle, vertices);
    mat3 normals, positions;
    for (int i = 0; i < 3; i++) {
        uvec4 words = uvec4(vn_ray_words(corners[i]));
        normals[i] = vec3(unpackSnorm2x16(words.x), unpackSnorm2x16(words.y).x);
        positions[i] = vn_ray_numbers(shape.vertices + vertices[i]).xyz;
    }
    vec3 normal = vn_normal_of_hit(hit.object, shape.flags, normals * vec3(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics));
    normal = dot(normal, face_normal) < 0.0 ? -normal : normal;
    float scale = (shape.flags & vn_ray_captured) != 0 ? 1.0 : length(vec4(face_normal, 0.0) * vn_local_from_world_of(record));
    float size = distance(positions[0], positions[1]) + distance(positions[0], positions[2]);
    return VnSmooth(dot(normal, arriving) < 0.0 ? normal : face_normal,
                    (distance(normals[0], normals[1]) + distance(normals[0], normals[2])) * scale / max(size, 1e-30));
}
