#include "plugin/guard.h"

#include "base/text.h"
#include "plugin/library.h"
#include "plugin/watchdog.h"

#include <malloc.h>
#include <setjmp.h>
#include <string.h>

/* What C++ destroys its thread_local objects with. exit() runs these before anything else. */
int at_thread_exit(void (*function)(void *), void *object,
                   void *library) __asm__("__cxa_thread_atexit_impl");

enum { SIGNAL_STACK_BYTES = 128 << 10, MOST_NUDGES = 300, CALLED_EXIT = NSIG };

typedef struct guarded_thread {
    watched watch;
    const guarded_call *volatile call; /* the one in progress */
    const char *volatile last_words;   /* while the heap is tried after a fault */
    volatile int nudges, ending;
    sigjmp_buf escape;
    bool has_signal_stack;
    char signal_stack[SIGNAL_STACK_BYTES]; /* for a callback that has used up its own */
} guarded_thread;

static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, WATCHDOG_SIGNAL};
static struct sigaction earlier[NSIG];
static veneer_guard_desc settings;
static pthread_key_t key;

static uintptr_t interrupted_at(const ucontext_t *context) {
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return context->uc_mcontext.pc;
#else
    return 0;
#endif
}

static void pass_on(int number, siginfo_t *info, void *context) {
    const struct sigaction *action = &earlier[number];
    if (action->sa_handler == SIG_DFL || action->sa_handler == SIG_IGN) {
        if (number != WATCHDOG_SIGNAL && sigaction(number, action, NULL) == 0)
            raise(number);
    } else if (action->sa_flags & SA_SIGINFO) {
        action->sa_sigaction(number, info, context);
    } else {
        action->sa_handler(number);
    }
}

__attribute__((noreturn)) static void abandon(guarded_thread *self, int ending) {
    self->call = NULL; /* or the watchdog's next signal would begin this again */
    if (self->last_words) {
        if (settings.on_fault)
            settings.on_fault(self->last_words, true);
        abort();
    }
    self->ending = ending;
    siglongjmp(self->escape, 1);
}

static void on_signal(int number, siginfo_t *info, void *context) {
    guarded_thread *self = pthread_getspecific(key);
    if (!self || !self->call ||
        (number == WATCHDOG_SIGNAL && self->watch.overdue != self->watch.steps))
        pass_on(number, info, context);
    /* A loop is best left while it is in the plugin's own code, where it holds no library's lock.
     */
    else if (number != WATCHDOG_SIGNAL || ++self->nudges > MOST_NUDGES ||
             library_holds(self->call->owner, interrupted_at(context)))
        abandon(self, number);
}

static void on_thread_exit(void *object) {
    guarded_thread *self = object;
    if (self->call) {
        at_thread_exit(on_thread_exit, self, &key);
        abandon(self, CALLED_EXIT);
    }
    if (self->has_signal_stack)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    watchdog_remove(&self->watch);
    pthread_setspecific(key, NULL);
    free(self);
}

static guarded_thread *this_thread(void) {
    guarded_thread *self = pthread_getspecific(key);
    if (self)
        return self;
    self = memory_take(1, sizeof *self);
    stack_t stack, ours = {.ss_sp = self->signal_stack, .ss_size = sizeof self->signal_stack};
    self->has_signal_stack = sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE &&
                             sigaltstack(&ours, NULL) == 0;
    watchdog_add(&self->watch);
    pthread_setspecific(key, self);
    at_thread_exit(on_thread_exit, self, &key);
    return self;
}

void guard_begin(const veneer_guard_desc *desc) {
    if (settings.seconds > 0 || pthread_key_create(&key, NULL))
        return;
    settings = *desc;
    settings.seconds = desc->seconds > 0 ? desc->seconds : PLUGIN_SECONDS;
    watchdog_set_limit(settings.seconds);
    /* Nothing is blocked in the handler, so leaving it needs no system call to be prepared. */
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &action, &earlier[signals[i]]);
}

static bool attempt(guarded_thread *self, const guarded_call *call) {
    self->nudges = self->ending = 0;
    watchdog_step(&self->watch);
    if (sigsetjmp(self->escape, 0) == 0) {
        self->call = call;
        call->run(call->user);
    }
    self->call = NULL;
    watchdog_step(&self->watch);
    return !self->ending;
}

/* malloc aborts with a lock held when it finds damage, and it need not be that of this thread's
 * arena. Counting the free memory takes the lock of each. */
static void try_the_heap(void *unused) {
    (void)unused;
    void *volatile block = malloc(16 << 10); /* too large for its caches */
    free(block);
    mallinfo2();
}

bool guard_call(const guarded_call *call, veneer_error *error) {
    if (settings.seconds == 0) {
        call->run(call->user);
        return true;
    }
    guarded_thread *self = this_thread();
    if (attempt(self, call))
        return true;
    char ending[64] = "called exit()";
    if (self->ending == WATCHDOG_SIGNAL)
        text_format(ending, sizeof ending, "did not finish in %g s", settings.seconds);
    else if (self->ending != CALLED_EXIT)
        text_format(ending, sizeof ending, "crashed (%s)", sigdescr_np(self->ending));
    veneer_error fault;
    fail(&fault, "%s: %s in `%s`, for the material \"%s\"", call->owner->path, ending,
         call->callback, call->material);
    self->last_words = fault.message;
    attempt(self, &(guarded_call){call->owner, .run = try_the_heap});
    self->last_words = NULL;
    if (error)
        *error = fault;
    else if (settings.on_fault)
        settings.on_fault(fault.message, false);
    return false;
}
