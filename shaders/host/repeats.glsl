// A repeated pass draws each object as that many instances in a row.
#ifdef VN_REPEATS
uniform int vn_repeats;
int vn_repeat_count() { return vn_repeats; }
#else
int vn_repeat_count() { return 1; }
#endif
