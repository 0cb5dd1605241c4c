// The scene as rays see it: one buffer, which render/rays/scene.h describes.
layout(binding = VN_UNIT_RAY_SCENE) uniform isamplerBuffer vn_ray_scene;

ivec4 vn_ray_words(int address) { return texelFetch(vn_ray_scene, address); }
vec4 vn_ray_numbers(int address) { return intBitsToFloat(vn_ray_words(address)); }

// The values of ray_flag.
const int vn_ray_visible = 1, vn_ray_blocks_light = 2, vn_ray_see_through = 4, vn_ray_has_holes = 8,
          vn_ray_one_sided = 16, vn_ray_clockwise = 32, vn_ray_captured = 64, vn_ray_double_sided = 128,
          vn_ray_volume = 256;

// Where the BVH of the objects begins, and where an object's record does.
int vn_objects_bvh() { return vn_ray_words(0).x; }
int vn_record_of(int object) { return vn_ray_words(0).y + 8 * object; }

// The parts of a record.
mat3x4 vn_local_from_world_of(int record) {
    return mat3x4(vn_ray_numbers(record), vn_ray_numbers(record + 1), vn_ray_numbers(record + 2));
}

vec4 vn_data_of(int record) { return vn_ray_numbers(record + 3); }

struct VnLook {
    int map, map_side, material;
    float roughness; // its material's mean
    float dispersion;
};

VnLook vn_look_of(int record) {
    ivec4 words = vn_ray_words(record + 4);
    return VnLook(words.x, words.y, words.z, float(words.w & 0xffff) / 1000.0, float(words.w >> 16) / 1000.0);
}

struct VnShape {
    int vertices, attributes, stride, flags;
};

VnShape vn_shape_of(int record) {
    ivec4 words = vn_ray_words(record + 5);
    return VnShape(words.x, words.y, words.z, words.w);
}

// The whole object as one texel of a surface map, from its material's parameters.
ivec4 vn_mean_surface(int record) { return vn_ray_words(record + 6); }

// Of a volume: Beer's extinction for a unit of distance in rgb, and the index of refraction in a.
vec4 vn_interior_of(int record) { return vn_ray_numbers(record + 7); }

// A point on a triangle. The barycentric coordinates are the weights of its second and third corners.
struct VnHit {
    int object; // negative for none
    int triangle;
    vec2 barycentrics;
};

// ---- Surface maps: see render/rays/surface_maps.h ----

struct VnSurfaceTexel {
    vec3 opacity, albedo, emission;
    vec3 admitted; // of a volume: the share of light that its surface lets in, before any is absorbed
};

vec3 vn_unpack_color(int word) {
    vec3 root = unpackUnorm4x8(uint(word)).rgb;
    return root * root;
}

// Emission is kept as a colour, and a factor for that. `admitted` takes the last byte of each colour's word.
ivec4 vn_pack_surface(VnSurfaceTexel texel) {
    float brightness = max(max(texel.emission.r, texel.emission.g), max(texel.emission.b, 1e-20));
    return ivec4(packUnorm4x8(vec4(texel.opacity, texel.admitted.r)), packUnorm4x8(vec4(sqrt(max(texel.albedo, 0.0)), texel.admitted.g)),
                 packUnorm4x8(vec4(sqrt(max(texel.emission / brightness, 0.0)), texel.admitted.b)), floatBitsToInt(brightness));
}

VnSurfaceTexel vn_unpack_surface(ivec4 texel) {
    return VnSurfaceTexel(unpackUnorm4x8(uint(texel.x)).rgb, vn_unpack_color(texel.y), vn_unpack_color(texel.z) * intBitsToFloat(texel.w),
                          vec3(texel.xyz >> 24 & 255) / 255.0);
}

// Each triangle is cut into side * side small ones. Those that point the other way than the whole are
// turned about, so that all of them fill a square.
int vn_texel_of_hit(VnHit hit, int side) {
    vec2 at = clamp(hit.barycentrics, 0.0, 1.0) * (0.9999 * float(side)), cell = floor(at);
    bool is_turned = at.x + at.y - cell.x - cell.y > 1.0;
    ivec2 place = is_turned ? side - 1 - ivec2(cell) : ivec2(cell);
    return (hit.triangle * side + place.y) * side + place.x;
}

// The inverse, which gives the middle of the small triangle.
VnHit vn_hit_of_texel(int object, int texel, int side) {
    ivec2 place = ivec2(texel, texel / side) % side;
    vec2 at = place.x + place.y < side ? vec2(place) + 1.0 / 3.0 : vec2(side - place) - 1.0 / 3.0;
    return VnHit(object, texel / (side * side), at / float(side));
}

VnSurfaceTexel vn_surface_at(VnHit hit) {
    int record = vn_record_of(hit.object);
    VnLook look = vn_look_of(record);
    return vn_unpack_surface(vn_ray_words(look.map_side > 0 ? look.map + vn_texel_of_hit(hit, look.map_side) : record + 6));
}

// Where the attributes of a triangle's corners begin, and the numbers of its vertices.
ivec3 vn_corners_of(VnShape shape, int triangle, out ivec3 vertices) {
    bool is_in_world = (shape.flags & vn_ray_captured) != 0;
    ivec4 indices = vn_ray_words(shape.attributes + triangle);
    vertices = is_in_world ? 3 * triangle + ivec3(0, 1, 2) : indices.xyz;
    return shape.attributes + (is_in_world ? 0 : indices.w) + vertices * shape.stride;
}
