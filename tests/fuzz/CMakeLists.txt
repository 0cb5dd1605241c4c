# Each NAME_fuzz.c is a libFuzzer program, bin/NAME_fuzz. docs/limits.md says how to run them.
# Without VENEER_FUZZ they are compiled but not linked, so that the compiler and clang-tidy check them.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzz.c)
foreach(fuzzer IN LISTS fuzzers)
    get_filename_component(name "${fuzzer}" NAME_WE)
    if(VENEER_FUZZ)
        add_executable(${name} "${fuzzer}")
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT "${fuzzer}")
    endif()
    target_link_libraries(${name} PRIVATE layer_image layer_scene layer_model)
endforeach()
