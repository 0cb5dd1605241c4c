cmake_minimum_required(VERSION 3.20)
project(veneer VERSION 1.2.0 LANGUAGES C CXX
    DESCRIPTION "OpenGL scene host whose materials are plugins")

option(VENEER_WERROR "Treat warnings as errors" OFF)
option(VENEER_SANITIZE "Build with ASan and UBSan" OFF)
option(VENEER_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(VENEER_FUZZ "Build the libFuzzer programs, with ASan and UBSan; needs clang" OFF)
option(VENEER_TESTS "Build the tests" ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_FLAGS_RELEASE "-O2") # Assertions stay on.
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # for libraries outside the system's folders
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# cglm works on plain float arrays here, which its aligned loads and stores would crash on.
add_compile_definitions(_GNU_SOURCE CGLM_ALL_UNALIGNED)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wvla -fno-math-errno
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=") # No binary names the checkout.
add_link_options(-Wl,--as-needed)
if(VENEER_WERROR)
    add_compile_options(-Werror)
endif()
if(VENEER_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(VENEER_SANITIZE OR VENEER_FUZZ)
    add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()
if(VENEER_SANITIZE_THREADS)
    add_compile_options(-g1 -fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()

# The build folder is laid out as an installation is, since the programs find their parts by path.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(cmake/Dependencies.cmake)
include(cmake/Features.cmake)
include(cmake/VeneerPlugin.cmake)

add_subdirectory(host)
add_subdirectory(plugins)
# The host stands alone: without formats/ and tools/, this builds the library, the plugins and the
# SDK.
if(EXISTS "${PROJECT_SOURCE_DIR}/formats")
    add_subdirectory(formats)
else()
    add_subdirectory(host/standalone)
endif()
if(EXISTS "${PROJECT_SOURCE_DIR}/tools")
    add_subdirectory(tools)
endif()
if(VENEER_TESTS AND TARGET veneer_cli)
    enable_testing()
    add_subdirectory(tests)
endif()
include(cmake/Install.cmake)
