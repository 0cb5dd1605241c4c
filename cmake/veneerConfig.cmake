# find_package(veneer) gives veneer_add_plugin(), veneer::plugin (the headers alone) and
# veneer::veneer (the library, for embedding).
include("${CMAKE_CURRENT_LIST_DIR}/veneerTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/VeneerPlugin.cmake")
