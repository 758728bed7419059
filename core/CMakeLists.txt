# Each folder is one static library. Its own CMakeLists.txt names the layers below it that it may use.
find_package(fmt REQUIRED)

file(GLOB modules CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT PROJECT_IS_TOP_LEVEL OR SKBUILD) # Another project, or pip, wants only the library.
  list(FILTER modules EXCLUDE REGEX "/(benchmark|cli|runner)/CMakeLists.txt$")
endif()
if(NOT CELLARIUM_PYTHON)
  list(FILTER modules EXCLUDE REGEX "/python/CMakeLists.txt$")
endif()
foreach(module IN LISTS modules)
  get_filename_component(folder "${module}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
