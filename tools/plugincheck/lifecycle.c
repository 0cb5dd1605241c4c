/* `create`, `bind` and `destroy` survive every variant, and give back what they take. */
#include "plugincheck/check.h"

#include <dirent.h>
#include <malloc.h>

enum { ROUNDS = 16 };

#ifdef __SANITIZE_ADDRESS__
size_t heap_bytes(void) __asm__("__sanitizer_get_current_allocated_bytes");
#else
static size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
#endif

static size_t open_files(void) {
    size_t count = 0;
    DIR *folder = opendir("/proc/self/fd");
    while (folder && readdir(folder))
        count++;
    if (folder)
        closedir(folder);
    return count;
}

static void run_callbacks(const subject *tested, const variant *setting, int times) {
    rehearsal run = setting->values;
    for (int i = 0; i < times; i++)
        rehearsal_run(tested->opened, &run);
}

bool check_lifecycle(subject *tested, veneer_error *error) {
    (void)error;
    for (size_t i = 0; i < tested->variants.count; i++) {
        const variant *setting = &tested->variants.items[i];
        if (!setting->basic && !setting->by_choice)
            continue;
        note_doing(tested, "when its callbacks ran again", setting);
        /* The first rounds may fill the plugin's caches, and empty the allocator's. */
        run_callbacks(tested, setting, ROUNDS);
        size_t files = open_files(), bytes = heap_bytes();
        run_callbacks(tested, setting, ROUNDS);
        size_t later_bytes = heap_bytes(), later_files = open_files();
        if (later_bytes >= bytes + ROUNDS)
            report_fault(tested, "memory",
                         "%s: about %zu bytes leak from each `create`, `bind` and `destroy`",
                         setting->label, (later_bytes - bytes) / ROUNDS);
        if (later_files >= files + ROUNDS)
            report_fault(tested, "files", "%s: a file stays open after each `destroy`",
                         setting->label);
    }
    return true;
}
