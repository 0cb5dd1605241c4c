# Readers, codecs and writers are one library, which fills the host's tables.
pkg_check_modules(codec_libraries REQUIRED IMPORTED_TARGET GLOBAL libdeflate libjpeg libzstd zlib)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/formats/worker/")
add_library(layer_formats STATIC ${sources})
target_include_directories(layer_formats PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(layer_formats PUBLIC layer_image layer_model PkgConfig::codec_libraries)
# -O2 vectorises none of their loops.
set_source_files_properties(codec/png_read.c codec/png_write.c PROPERTIES COMPILE_OPTIONS -O3)

# A worker program for each large library, so that no job waits for another's library to load.
add_subdirectory(worker/codec)
add_subdirectory(worker/reader)
foreach(reader collada draco)
    if(have_${reader})
        add_subdirectory(worker/${reader})
    endif()
endforeach()
