/* Surviving a plugin whose callback crashes, calls exit() or never returns. This is optional, as it
 * takes over signals: without it such a plugin ends or hangs the program. */
#ifndef VENEER_GUARD_H
#define VENEER_GUARD_H

#include <veneer/veneer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct veneer_guard_desc {
    /* How long one callback may work or sleep. Zero means 5. */
    double seconds;
    /* Optional: gets the faults that no function can return. One in `destroy` is not fatal. One
     * that left malloc unusable is: the call then comes from a signal handler, and must end the
     * process. */
    void (*on_fault)(const char *message, bool fatal);
    uint64_t reserved[4];
} veneer_guard_desc;

/* From now until the process ends, such a callback is abandoned, and the load, edit or frame that
 * ran it fails with the names of the plugin, the callback and the material. That material's
 * callbacks do not run again until a parameter changes.
 *
 * Call it once, before any scene loads. It handles SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP,
 * SIGABRT and SIGURG, and passes those that are not a callback's to the handlers that it found. */
VENEER_API void veneer_guard_plugins(const veneer_guard_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
