# cellarium::core: what core/include/cellarium declares, with none of the other headers in sight.
if(SKBUILD) # pip wants only the Python module, which takes it in.
  add_library(cellarium_core STATIC)
else()
  add_library(cellarium_core SHARED)
  set(exported "${CMAKE_CURRENT_SOURCE_DIR}/exported.map")
  set_target_properties(cellarium_core PROPERTIES EXPORT_NAME core OUTPUT_NAME cellarium LINK_DEPENDS "${exported}"
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_link_options(cellarium_core PRIVATE "LINKER:--version-script=${exported}")
endif()
add_library(cellarium::core ALIAS cellarium_core)
cellarium_add_folder(cellarium_core)
target_include_directories(cellarium_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>")
target_link_libraries(cellarium_core PRIVATE cellarium_io cellarium_run cellarium_soups)
cellarium_check_includes(cellarium_core)
