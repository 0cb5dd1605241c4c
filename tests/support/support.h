/* What all tests share. Returned strings and pictures last until the test program ends. */
#pragma once

#include "base/error.h"
#include "codec/encode.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* cmocka has a `fail` of its own. */
#undef fail
#include <cmocka.h>

/* Defines a test. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

/* Runs the tests in a new scratch folder, with the built `veneer` first on PATH, no display and
 * none of the user's plugins. The environment variable ONLY picks tests by a wildcard pattern. */
#define RUN_TESTS(tests) (support_begin(), support_end(cmocka_run_group_tests(tests, NULL, NULL)))
void support_begin(void);
int support_end(int failures);

PRINTF_LIKE(1) const char *format(const char *pattern, ...);
PRINTF_LIKE(2) void write_text(const char *path, const char *pattern, ...);
/* As write_text, with each ' turned into ". */
PRINTF_LIKE(2) void write_json(const char *path, const char *pattern, ...);
const char *read_text(const char *path);
bool exists(const char *path);
/* This process's. A child that counted them would race with the closing of its own pipe. */
size_t count_descriptors(void);

/* A path under ../shared/data. Without that folder the test is skipped, or fails under CI. */
const char *shared_data(const char *relative);

typedef struct outcome {
    int status; /* -1 after a crash */
    const char *out, *err;
} outcome;

/* Runs a bash command line. */
PRINTF_LIKE(1) outcome run(const char *pattern, ...);
/* The same, failing the test unless it exits with 0. */
PRINTF_LIKE(1) outcome run_ok(const char *pattern, ...);

image load_picture(const char *path);
/* `veneer render` with these arguments, which must succeed. */
PRINTF_LIKE(1) image render(const char *pattern, ...);

/* Ends the test with a message. */
__attribute__((noreturn)) PRINTF_LIKE(1) void stop_test(const char *pattern, ...);

#define assert_contains(string, part) check_contains(string, part, __FILE__, __LINE__)
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
/* For a call that returns false or NULL and fills `error`. */
#define assert_ok(call, error)                                                                     \
    ((call) ? (void)0 : stop_test("%s:%d: %s", __FILE__, __LINE__, (error).message))
void check_contains(const char *string, const char *part, const char *file, int line);
void check_near(double actual, double expected, double tolerance, const char *file, int line);

/* The largest difference of any channel between two pictures of one size, out of 255. */
double largest_difference(const image *a, const image *b);
