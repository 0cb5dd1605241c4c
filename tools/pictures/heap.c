#include "pictures/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum { AHEAD_BYTES = 320 << 20, USUAL_PAD_BYTES = 128 << 10, HUGE_PAGE_BYTES = 2 << 20 };

/* The driver's textures and targets come from this thread's heap, so only by growing that ahead can
 * they be given huge pages. What is freed there is kept, which a batch could not afford. */
static void grow_in_huge_pages(void) {
    char *start = sbrk(0);
    mallopt(M_TRIM_THRESHOLD, 2 * AHEAD_BYTES);
    mallopt(M_TOP_PAD, AHEAD_BYTES);
    void *volatile grown = malloc(HUGE_PAGE_BYTES);
    mallopt(M_TOP_PAD, USUAL_PAD_BYTES);
    free(grown);
    start += -(uintptr_t)start % HUGE_PAGE_BYTES;
    if (start < (char *)sbrk(0))
        madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
}

void heap_prepare(const render_plan *plan) {
    if (plan->input_count == 1)
        grow_in_huge_pages();
    /* Else each frame's buffers come fresh from the kernel. */
    if (plan->last_frame > plan->first_frame || plan->follows_clip)
        mallopt(M_MMAP_THRESHOLD, 32 << 20);
}
