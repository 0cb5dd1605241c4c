// Noise that is the same on every GPU, for either stage.

// Three numbers from 0 to 1 for a cell: pcg3d, from Jarzynski and Olano, "Hash Functions for GPU
// Rendering" (2020).
vec3 vn_hash(ivec3 cell) {
    uvec3 v = uvec3(cell) * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++) {
        v.x += v.y * v.z;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        if (i == 0)
            v ^= v >> 16u;
    }
    return vec3(v >> 8u) / 16777216.0;
}

// Smooth, from 0 to 1, with features about one unit wide.
float vn_noise(vec3 position) {
    ivec3 cell = ivec3(floor(position));
    vec3 t = fract(position);
    t = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 weight = mix(1.0 - t, t, vec3(corner));
        sum += weight.x * weight.y * weight.z * vn_hash(cell + corner).x;
    }
    return sum;
}

// The same with finer octaves added, each half as wide and half as strong.
float vn_fractal_noise(vec3 position, int octaves) {
    float sum = 0.0, total = 0.0, weight = 1.0;
    for (int i = 0; i < max(octaves, 1); i++) {
        sum += weight * vn_noise(position / weight + 17.3 * float(i));
        total += weight;
        weight *= 0.5;
    }
    return sum / total;
}
