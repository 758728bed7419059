# What `cmake --install` and the Debian package hold.
include(CMakePackageConfigHelpers)

# The library. It is shared, so a program that links it needs none of its dependencies' headers.
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/cellarium")
install(TARGETS cellarium_core EXPORT cellarium INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
# In a conda environment, the libstdc++ beside it may be newer than that of the user's compiler.
target_link_directories(cellarium_core INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}>")
install(DIRECTORY core/include/cellarium TYPE INCLUDE)
install(EXPORT cellarium NAMESPACE cellarium:: FILE cellariumConfig.cmake DESTINATION "${config_folder}")
# The minor version rises when the headers gain something. The major one is also that of the shared library.
write_basic_package_version_file(cellariumConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/cellariumConfigVersion.cmake" DESTINATION "${config_folder}")
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

function(cellarium_install_program name)
  install(TARGETS ${name})
  set(source "${PROJECT_SOURCE_DIR}/docs/man/${name}.1")
  set(page "${PROJECT_BINARY_DIR}/${name}.1.gz")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(ARCHIVE_CREATE OUTPUT "${page}" PATHS "${source}" FORMAT raw COMPRESSION GZip)
  install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endfunction()

# The window has its patterns and scenarios built in. These copies are for the command line.
cellarium_install_program(cellarium-cli)
install(DIRECTORY data/patterns data/scenarios DESTINATION "${CMAKE_INSTALL_DATADIR}/cellarium")
set(manual_folder "${CMAKE_INSTALL_DATADIR}/doc/cellarium")
install(FILES README.md CHANGELOG.md DESTINATION "${manual_folder}")
install(DIRECTORY docs DESTINATION "${manual_folder}" PATTERN man EXCLUDE)

if(CELLARIUM_GUI)
  cellarium_install_program(cellarium)
  install(DIRECTORY data/scripts DESTINATION "${CMAKE_INSTALL_DATADIR}/cellarium" PATTERN __pycache__ EXCLUDE) # As examples to read.
  install(FILES data/desktop/cellarium.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  install(FILES data/desktop/cellarium.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
  install(FILES data/icons/cellarium.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Cellarium project")
set(CPACK_PACKAGE_DESCRIPTION
    "A window, a command line and a C++ library for Conway's Life, a desert\nwhere rain, heat and chemistry give rise to life, heat in 3D,\nand your own equations.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# dpkg-shlibdeps finds what is linked; Qt's display plug-ins, Cairo, GDAL, NetCDF, LLVM, SLEEF and ffmpeg are found at run time.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(STRINGS "${LLVM_INCLUDE_DIR}/llvm/Config/llvm-config.h" llvm_version REGEX "define LLVM_VERSION_MAJOR")
string(REGEX MATCH "[0-9]+$" llvm_version "${llvm_version}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libcairo2, libsleef3, libllvm${llvm_version}")
foreach(name gdal netcdf) # Debian names the package of libgdal.so.32 libgdal32.
  find_library(${name}_link ${name})
  file(REAL_PATH "${${name}_link}" file)
  if(file MATCHES "\\.so\\.([0-9]+)")
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", lib${name}${CMAKE_MATCH_1}")
  endif()
endforeach()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, shared-mime-info, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "qt6-wayland")
if(CELLARIUM_PYTHON)
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", python3-numpy, python3-pil, python3-xarray, python3-netcdf4, python3-matplotlib")
endif()
include(CPack)
