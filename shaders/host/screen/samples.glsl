// The frame's MSAA samples.
#if VN_SAMPLES > 1
uniform sampler2DMS vn_samples;
#else
uniform sampler2D vn_samples;
#endif

vec4 vn_fetch_sample(int i) { return texelFetch(vn_samples, ivec2(gl_FragCoord.xy), i); }
