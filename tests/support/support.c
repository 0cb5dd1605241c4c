#include "support/support.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/process.h"
#include "base/text.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static ARRAY(void *) owned;
static char scratch[] = "/tmp/veneer-test-XXXXXX";

static void *keep(void *memory) {
    return *ARRAY_PUSH(owned) = memory;
}

/* The variable arguments after `pattern`, formatted into a new `char *name`. */
#define FORMAT_INTO(name, pattern)                                                                 \
    text made = {0};                                                                               \
    va_list arguments;                                                                             \
    va_start(arguments, pattern);                                                                  \
    text_vadd(&made, pattern, arguments);                                                          \
    va_end(arguments);                                                                             \
    char *(name) = keep(made.bytes)

void stop_test(const char *pattern, ...) {
    FORMAT_INTO(message, pattern);
    fprintf(stderr, "%s\n", message);
    fail();
    abort();
}

void support_begin(void) {
    if (!mkdtemp(scratch) || chdir(scratch))
        abort();
    setenv("PATH", format("%s/bin:%s", BUILD_DIR, getenv("PATH")), 1);
    setenv("XDG_DATA_HOME", format("%s/data-home", scratch), 1);
    unsetenv("VENEER_PLUGIN_PATH");
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    if (getenv("ONLY"))
        cmocka_set_test_filter(getenv("ONLY"));
}

int support_end(int failures) {
    if (failures)
        fprintf(stderr, "The tests' files are kept in %s\n", scratch);
    else
        run("cd / && rm -rf %s", scratch);
    for (size_t i = 0; i < owned.count; i++)
        free(owned.items[i]);
    free(owned.items);
    return failures != 0;
}

const char *format(const char *pattern, ...) {
    FORMAT_INTO(string, pattern);
    return string;
}

void write_text(const char *path, const char *pattern, ...) {
    FORMAT_INTO(string, pattern);
    veneer_error error;
    assert_ok(file_write(path, string, strlen(string), &error), error);
}

void write_json(const char *path, const char *pattern, ...) {
    FORMAT_INTO(string, pattern);
    for (char *quote = strchr(string, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    write_text(path, "%s", string);
}

const char *read_text(const char *path) {
    veneer_error error;
    size_t size;
    char *string = keep(file_read(path, LIMIT_FILE_BYTES, &size, &error));
    assert_ok(string, error);
    return string;
}

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

size_t count_descriptors(void) {
    size_t count = 0;
    DIR *descriptors = opendir("/proc/self/fd");
    while (readdir(descriptors))
        count++;
    closedir(descriptors);
    return count;
}

const char *shared_data(const char *relative) {
    const char *folder = SOURCE_DIR "/../shared/data";
    if (!exists(folder) && getenv("CI"))
        stop_test("%s is missing, and CI must run the tests that read it", folder);
    if (!exists(folder))
        skip();
    return format("%s/%s", folder, relative);
}

outcome run(const char *pattern, ...) {
    FORMAT_INTO(line, pattern);
    const char *words[] = {"/bin/bash", "-c", line, NULL};
    process_result result;
    veneer_error error;
    assert_ok(process_run(&(process_desc){.arguments = words, .time_limit_seconds = 1200}, &result,
                          &error),
              error);
    return (outcome){result.status, keep(result.output), keep(result.messages)};
}

outcome run_ok(const char *pattern, ...) {
    FORMAT_INTO(line, pattern);
    outcome result = run("%s", line);
    if (result.status != 0)
        stop_test("`%s` exited with %d:\n%s%s", line, result.status, result.out, result.err);
    return result;
}

image load_picture(const char *path) {
    image picture;
    veneer_error error;
    assert_ok(image_load(path, &picture, &error), error);
    keep(picture.pixels);
    return picture;
}

image render(const char *pattern, ...) {
    FORMAT_INTO(line, pattern);
    run_ok("veneer render %s -o rendered.png", line);
    return load_picture("rendered.png");
}

void check_contains(const char *string, const char *part, const char *file, int line) {
    if (!strstr(string, part))
        stop_test("%s:%d: expected \"%s\" in:\n%s", file, line, part, string);
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance))
        stop_test("%s:%d: %g is not within %g of %g", file, line, actual, tolerance, expected);
}

double largest_difference(const image *a, const image *b) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    double largest = 0;
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            float first[4], second[4];
            image_get(a, x, y, first);
            image_get(b, x, y, second);
            for (int i = 0; i < 4; i++)
                largest = fmax(largest, fabsf(first[i] - second[i]));
        }
    }
    return round(largest * 255 * 1000) / 1000;
}
