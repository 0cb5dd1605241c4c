# transaction_test preloads this into the commands that it runs.
add_library(failing_disk MODULE failing_disk.c)
set_target_properties(failing_disk PROPERTIES PREFIX "" C_VISIBILITY_PRESET default)
# It also enters programs that were built with no sanitizer, such as ffmpeg.
target_compile_options(failing_disk PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(failing_disk PRIVATE -fno-sanitize=all)
target_compile_definitions(transaction_test PRIVATE FAILING_DISK="$<TARGET_FILE:failing_disk>")
add_dependencies(transaction_test failing_disk)
