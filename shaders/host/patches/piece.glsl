// The piece of its triangle that a patch draws. `precise` keeps sums from being fused or reordered,
// so that the patches on both sides of an edge find the same bits.

// The columns are the piece's corners, as weights of the triangle's corners. The pieces form a square
// grid, whose far half is turned round to fill the gaps in its near half.
mat3 vn_piece_corners() {
    int size = vn_splits, number = vn_points[0].piece;
    vec2 cell = vec2(number % size, number / size);
    float turn = cell.x + cell.y < float(size) ? 1.0 : -1.0;
    vec2 a = (turn > 0.0 ? cell : float(size) - cell), b = a + vec2(turn, 0.0), c = a + vec2(0.0, turn);
    mat3 steps = mat3(float(size) - a.x - a.y, a, float(size) - b.x - b.y, b, float(size) - c.x - c.y, c);
    return steps * ldexp(1.0, -findMSB(size));
}

vec4 vn_weigh(vec4 a, vec4 b, vec4 c, vec3 weights) {
    precise vec4 sum = a * weights.x + b * weights.y + c * weights.z;
    return sum;
}

vec3 vn_weigh(vec3 a, vec3 b, vec3 c, vec3 weights) { return vn_weigh(a.xyzz, b.xyzz, c.xyzz, weights).xyz; }
