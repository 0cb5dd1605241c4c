// The directions that the sky is sampled in. render/sky_directions.c fills the block with directions that
// are spread evenly, and gathered where the environment is bright.

// Each group is well spread by itself, and so are two or four groups in a row.
const int vn_sky_group_size = 16, vn_sky_group_count = 16;

struct VnSkyDirection {
    vec3 direction;
    float solid_angle;   // that it stands for, over the mean of those
    vec3 radiance;
    vec3 occluder_light; // what the open sky gives to a white surface that faces against it, exposed
};

layout(std140, binding = VN_BLOCK_SKY) uniform VnSky {
    vec3 inverse_mean; // of the radiance; zero for a colour that has no light
    float dim_limit;   // radiance up to this is the sky's dim part, and the excess is its bright part
    float density_at_black, density_per_radiance;
    VnSkyDirection directions[vn_sky_group_size * vn_sky_group_count];
} vn_sky;

// How densely the directions lie where the sky has this radiance. An even spread has 1.
float vn_sky_density(vec3 radiance) {
    return vn_sky.density_at_black + vn_sky.density_per_radiance * dot(radiance, vec3(1.0 / 3.0));
}

vec3 vn_bright_part(vec3 radiance) { return max(radiance - vn_sky.dim_limit, 0.0); }
