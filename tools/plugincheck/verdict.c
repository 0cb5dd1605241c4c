#include "plugincheck/verdict.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "plugincheck/check.h"

#include <string.h>

void print_verdict(const char *mark, const char *name, const char *words) {
    print_result("%-*s%s: %s\n", (int)strlen(FAULT), mark, name, words);
}

void report_fault(subject *tested, const char *key, const char *format, ...) {
    size_t count = tested->reported.count;
    if (table_put(&tested->reported, key, strlen(key), count) != count)
        return;
    text words = {0};
    va_list values;
    va_start(values, format);
    text_vadd(&words, format, values);
    va_end(values);
    print_verdict(FAULT, tested->check_name, text_string(&words));
    text_free(&words);
    tested->found_fault = true;
}

const char *note_path(char path[PATH_MAX], const char *folder) {
    text_format(path, PATH_MAX, "%s/.doing", folder);
    return path;
}

void note_doing(const subject *tested, const char *doing, const variant *setting) {
    char path[PATH_MAX], words[sizeof setting->label + 64];
    text_format(words, sizeof words, " %s, %s", doing, setting->label);
    /* Without the note, a crash is still reported. */
    file_write(note_path(path, tested->folder), words, strlen(words), &(veneer_error){0});
}
