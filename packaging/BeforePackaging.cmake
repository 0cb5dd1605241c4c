# CPack runs this on the staged files of each package. A .deb names its libraries as dependencies,
# and the tarball carries them.
if(CPACK_GENERATOR STREQUAL "TGZ")
    execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/bundle-libraries"
        "${CPACK_TEMPORARY_INSTALL_DIRECTORY}" ${CPACK_VENEER_LOADED_LIBRARIES}
        RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "The tarball's libraries could not be gathered. That needs patchelf, "
            "and libraries that were installed by dpkg.")
    endif()
endif()
