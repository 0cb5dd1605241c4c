// Morph targets, then the skin, as asset/deformation.h and render/poses.h lay them out.
layout(binding = VN_UNIT_DEFORMATIONS) uniform usamplerBuffer vn_deformations;
layout(binding = VN_UNIT_POSES) uniform usamplerBuffer vn_poses;

// Where the object's deformation, joints and morph weights begin. The last is 0 if its node was
// taken out of a model that has since stopped, which leaves it in its bind pose.
ivec4 vn_starts = ivec4(texelFetch(vn_poses, int(texelFetch(vn_object_numbers, vn_slot()).r)));

uvec4 vn_deformation(int at) { return texelFetch(vn_deformations, vn_starts.x + at); }

mat3x4 vn_joint(uint number) {
    int at = vn_starts.y + 3 * int(number);
    return mat3x4(uintBitsToFloat(texelFetch(vn_poses, at)),
                  uintBitsToFloat(texelFetch(vn_poses, at + 1)),
                  uintBitsToFloat(texelFetch(vn_poses, at + 2)));
}

// The rows of the blended joints' matrix.
mat3x4 vn_skin(ivec4 header) {
    mat3x4 sum = mat3x4(0.0);
    float total = 0.0;
    for (int i = 0; i < header.y; i++) {
        uvec4 pair = vn_deformation(header.x + header.w + i);
        vec2 weights = uintBitsToFloat(pair.yw);
        sum += vn_joint(pair.x) * weights.x + vn_joint(pair.z) * weights.y;
        total += weights.x + weights.y;
    }
    return total > 0.0 ? sum / total : mat3x4(1.0);
}

// What the morph targets add to the position, the normal and the tangent.
mat3 vn_morphs(ivec4 header) {
    mat3 sum = mat3(0.0);
    for (int i = 0, at = header.x + header.w + header.y; i < header.z; i++, at += 3) {
        uvec4 move = vn_deformation(at);
        int place = vn_starts.z + int(move.w);
        float weight = uintBitsToFloat(texelFetch(vn_poses, place / 4)[place % 4]);
        if (weight != 0.0)
            sum += weight * mat3(uintBitsToFloat(move.xyz),
                                 uintBitsToFloat(vn_deformation(at + 1).xyz),
                                 uintBitsToFloat(vn_deformation(at + 2).xyz));
    }
    return sum;
}

vec3 vn_flat_corner(int number) {
    ivec4 header = ivec4(vn_deformation(number));
    vec3 bound = uintBitsToFloat(vn_deformation(header.x).xyz);
    return vec4(bound + vn_morphs(header)[0], 1.0) * vn_skin(header);
}

// Scaled first, since a small triangle's normal is too short to square.
vec3 vn_direction(vec3 v, vec3 otherwise) {
    float largest = max(abs(v.x), max(abs(v.y), abs(v.z)));
    return largest > 1e-36 ? normalize(v / largest) : otherwise;
}

void vn_deform(inout vec3 position, inout vec3 normal, inout vec4 tangent) {
    int number = gl_VertexID - gl_BaseVertexARB;
    ivec4 header = ivec4(vn_deformation(number)) * vn_starts.w;
    mat3 moves = vn_morphs(header);
    mat3x4 skin = vn_skin(header);
    position = vec4(position + moves[0], 1.0) * skin;
    vn_local_bulge *= length(vec4(normal, 0.0) * skin);
    mat3 cofactors = mat3(cross(skin[1].xyz, skin[2].xyz), cross(skin[2].xyz, skin[0].xyz),
                          cross(skin[0].xyz, skin[1].xyz));
    float side = dot(skin[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 across = (normal + moves[1]) * cofactors;
    if (header.w != 0) {
        int first = number - number % 3;
        across = cross(vn_flat_corner(first + (number + 1) % 3) - position,
                       vn_flat_corner(first + (number + 2) % 3) - position);
    }
    normal = vn_direction(side * across, normal);
    vec3 along = vec4(tangent.xyz + moves[2], 0.0) * skin;
    if (header.z + header.w != 0)
        along -= normal * dot(normal, along);
    tangent = vec4(vn_direction(along, tangent.xyz), side * tangent.w);
}
