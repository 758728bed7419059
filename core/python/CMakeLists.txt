# The Python package. It is put together in python/cellarium of the build folder.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

set(package "${PROJECT_BINARY_DIR}/python/cellarium")
file(MAKE_DIRECTORY "${package}")
pybind11_add_module(cellarium_python NO_EXTRAS)
cellarium_add_folder(cellarium_python)
target_link_libraries(cellarium_python PRIVATE cellarium::core)
set_target_properties(cellarium_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}")
target_compile_definitions(cellarium_python PRIVATE CELLARIUM_VERSION="${PROJECT_VERSION}")

file(GLOB files CONFIGURE_DEPENDS cellarium/*.py cellarium/*.pyi cellarium/py.typed)
foreach(file IN LISTS files)
  configure_file("${file}" "${package}" COPYONLY)
endforeach()
set(CELLARIUM_PYTHON_PROGRAM "${Python_EXECUTABLE}" CACHE INTERNAL "For the tests and the benchmarks")
file(CONFIGURE OUTPUT "${package}/../interpreter" CONTENT "${Python_EXECUTABLE}") # For the window's scripts.

if(SKBUILD)
  # The library is part of the module. What it loads lazily is looked for beside it first.
  set(destination cellarium)
  target_link_options(cellarium_python PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(cellarium_python PROPERTIES INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH ON)
  if(CELLARIUM_BUNDLE) # A folder, from packaging/wheel.sh.
    install(DIRECTORY "${CELLARIUM_BUNDLE}/" DESTINATION ${destination})
  endif()
else()
  set(CELLARIUM_PYTHON_FOLDER lib/python3/dist-packages CACHE STRING "Below the prefix; Debian's by default")
  set(destination "${CELLARIUM_PYTHON_FOLDER}/cellarium")
  file(RELATIVE_PATH to_library "/${destination}" "/${CMAKE_INSTALL_LIBDIR}")
  set_target_properties(cellarium_python PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}")
endif()
install(TARGETS cellarium_python LIBRARY DESTINATION ${destination})
install(FILES ${files} DESTINATION ${destination})
