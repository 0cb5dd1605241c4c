# find_package(veneer) gives veneer_add_plugin(), veneer::plugin (the headers alone),
# veneer::veneer (the library, for embedding) and veneer::headless (a context with no display).
include("${CMAKE_CURRENT_LIST_DIR}/veneerTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/VeneerPlugin.cmake")
