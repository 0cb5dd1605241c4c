pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC veneer veneer_headless layer_material layer_normalmap
    layer_gpu PkgConfig::cmocka)

# Each AREA/NAME_test.c is a program, bin/NAME_test, with the other C files of its folder.
file(GLOB tests CONFIGURE_DEPENDS */*_test.c)
foreach(test IN LISTS tests)
    get_filename_component(name "${test}" NAME_WE)
    get_filename_component(folder "${test}" DIRECTORY)
    get_filename_component(area "${folder}" NAME)
    file(GLOB shared CONFIGURE_DEPENDS "${folder}/*.c")
    list(FILTER shared EXCLUDE REGEX "_test\\.c$")
    if(shared AND NOT TARGET ${area}_helpers)
        add_library(${area}_helpers STATIC ${shared})
        target_link_libraries(${area}_helpers PUBLIC test_support)
    endif()
    add_executable(${name} "${test}")
    target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:${area}_helpers> test_support)
    add_dependencies(${name} veneer_cli)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1500)
endforeach()

# Folders that build programs of their own: benchmarks, fuzzers, generators.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()
