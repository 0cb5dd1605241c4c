// The shadow maps, and the block that describes them. render/shadow_plan.h fills it.
const int vn_max_suns = 4, vn_max_lamps = 8;

struct VnCascade {
    vec2 centre; // along the light's right and up
    float width; // zero if the light casts no shadow
    float depth_range;
};

struct VnSun {
    vec3 right;
    float softness;
    vec3 toward;
    float middle_depth; // where along `toward` every cascade's depth is 0.5
    VnCascade cascades[4];
};

struct VnLampView {
    mat3x4 from_world;
    float first_tile, radius, near;
    float width; // at distance 1; negated if it has six tiles that form a cube
};

layout(std140, binding = VN_BLOCK_SHADOWS) uniform VnShadows {
    VnSun suns[vn_max_suns];
    // Each lamp has two. The first covers the scene, and the second is a close-up of what the camera
    // sees. A lamp that needs no close-up has a width of zero there.
    VnLampView lamp_views[2 * vn_max_lamps];
    vec4 lamp_lights[2]; // each lamp's number among the lights, plus 1
    float tile_size, max_taps;
    int cascade_count;
    bool has_dither; // see-through casters have left patterns of 2 by 2 texels
    float border;    // the part of a tile, on each side, that is there for the filter to reach into
    bool is_indoors; // the camera may be: see render/shadow_walls.h
} vn_shadows;

layout(binding = VN_UNIT_SHADOW_MAPS) uniform sampler2D vn_shadow_maps;
layout(binding = VN_UNIT_BLOCKER_BOUNDS) uniform sampler2D vn_blocker_bounds; // see screen/blocker_bounds.frag
