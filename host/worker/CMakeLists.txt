# A program for each library, so that no job waits for another's to load.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/veneer")
add_custom_target(workers)
foreach(program import probe)
    add_subdirectory(${program})
    add_dependencies(workers veneer-${program})
    install(TARGETS veneer-${program} RUNTIME DESTINATION lib/veneer)
endforeach()
add_subdirectory(codec)
