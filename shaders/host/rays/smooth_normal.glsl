// The normal of a mesh's vertices at a hit, for passes that bend a ray without running its material.
#include <host/rays/query.glsl>

// It is on the side of `face_normal`. Near an outline it can face away from the ray, and the face's own is given then.
vec3 vn_smooth_normal_of_hit(VnHit hit, vec3 face_normal, vec3 arriving) {
    VnShape shape = vn_shape_of(vn_record_of(hit.object));
    ivec3 vertices, corners = vn_corners_of(shape, hit.triangle, vertices);
    vec3 weights = vec3(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics), sum = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        uvec4 words = uvec4(vn_ray_words(corners[i]));
        sum += weights[i] * vec3(unpackSnorm2x16(words.x), unpackSnorm2x16(words.y).x);
    }
    vec3 normal = vn_normal_of_hit(hit.object, shape.flags, sum);
    normal = dot(normal, face_normal) < 0.0 ? -normal : normal;
    return dot(normal, arriving) < 0.0 ? normal : face_normal;
}
