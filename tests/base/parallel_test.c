/* The parallel loop: every job once, however loops nest and overlap, and no thread left behind. */
#include "support/support.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 61, CALLERS = 3, ROUNDS = 200 };

typedef atomic_int row[SIDE];

static void count_cell(void *cells, size_t index) {
    ((atomic_int *)cells)[index]++;
}

static void count_row(void *rows, size_t index) {
    parallel_for(SIDE, count_cell, ((row *)rows)[index]);
}

static void *count_rounds(void *rows) {
    for (int i = 0; i < ROUNDS; i++)
        parallel_for(SIDE, count_row, rows);
    return NULL;
}

static bool all_are(row rows[SIDE], int expected) {
    for (int i = 0; i < SIDE * SIDE; i++)
        if (rows[i / SIDE][i % SIDE] != expected)
            return false;
    return true;
}

TEST(nested_loops_of_several_callers_run_each_job_once) {
    static row rows[SIDE];
    pthread_t callers[CALLERS];
    for (int i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_create(&callers[i], NULL, count_rounds, rows), 0);
    for (int i = 0; i < CALLERS; i++)
        pthread_join(callers[i], NULL);
    assert_true(all_are(rows, CALLERS * ROUNDS));
}

/* ThreadSanitizer keeps a thread of its own, and allows no new threads after a fork. */
static void skip_under_thread_sanitizer(void) {
#ifdef __SANITIZE_THREAD__
    skip();
#endif
}

TEST(the_child_of_a_fork_can_loop) {
    skip_under_thread_sanitizer();
    static row rows[SIDE];
    count_rounds(rows);
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        count_rounds(rows);
        _exit(!all_are(rows, 2 * ROUNDS));
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

TEST(idle_threads_end) {
    skip_under_thread_sanitizer();
    static row rows[SIDE];
    count_rounds(rows);
    run_ok("timeout 60 bash -c 'until grep -qP \"^Threads:\\t1$\" /proc/%d/status; do sleep 0.2; "
           "done'",
           getpid());
}

TEST(a_copy_ends_at_its_last_byte) {
    enum { SIZE = 1000003 };
    uint8_t *from = memory_take(SIZE + 1, 1), *to = memory_take(SIZE + 1, 1);
    for (size_t i = 0; i <= SIZE; i++)
        from[i] = (uint8_t)(i % 251 + 1);
    parallel_copy(to, from, SIZE);
    assert_memory_equal(to, from, SIZE);
    assert_int_equal(to[SIZE], 0);
    free(from);
    free(to);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_loops_of_several_callers_run_each_job_once),
        cmocka_unit_test(the_child_of_a_fork_can_loop),
        cmocka_unit_test(idle_threads_end),
        cmocka_unit_test(a_copy_ends_at_its_last_byte),
    };
    return RUN_TESTS(tests);
}
