// For a later set of the best quality: it joins a running mean, and finds bounced light too.
#define VN_REFINING
#include <host/trace_sky.frag>
