/* The child processes that import models and probe plugins. */
#include "support/support.h"

#include "base/process.h"

#include <signal.h>
#include <sys/wait.h>

static process_result shell(const char *line, double limit_seconds) {
    const char *words[] = {"/bin/sh", "-c", line, NULL};
    process_result result;
    veneer_error error;
    assert_ok(
        process_run(&(process_desc){words, .time_limit_seconds = limit_seconds}, &result, &error),
        error);
    process_result outcome_alone = result;
    process_result_free(&result);
    return outcome_alone;
}

TEST(a_child_that_spins_or_sleeps_is_ended_and_the_limit_is_named) {
    process_result result = shell("while :; do :; done", 0.2);
    assert_true(result.timed_out);
    assert_string_equal(result.ending, "did not finish in 0.2 s of processor time");
    assert_string_equal(shell("exec sleep 60", 0.2).ending, "did not finish in 0.2 s");
}

TEST(time_that_a_child_is_stopped_does_not_count) {
    assert_int_equal(shell("(sleep 1.5; kill -CONT $$) & kill -STOP $$; exit 7", 0.5).status, 7);
}

static void reap(int number) {
    (void)number;
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
}

TEST(a_status_is_known_whatever_the_program_does_about_sigchld) {
    void (*const handlers[])(int) = {SIG_IGN, reap, SIG_DFL};
    for (int i = 0; i < 3; i++) {
        signal(SIGCHLD, handlers[i]);
        assert_int_equal(shell("exit 3", 10).status, 3);
        assert_string_equal(shell("kill -TERM $$", 10).ending, "crashed (Terminated)");
        assert_true(shell("exec sleep 60", 0.05).timed_out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_that_spins_or_sleeps_is_ended_and_the_limit_is_named),
        cmocka_unit_test(time_that_a_child_is_stopped_does_not_count),
        cmocka_unit_test(a_status_is_known_whatever_the_program_does_about_sigchld),
    };
    return RUN_TESTS(tests);
}
