find_package(tomlplusplus REQUIRED)
# LLVM and SLEEF are loaded when a model first needs them. LLVM's C interface takes our code from version 15 on.
set(llvm_folders /usr/lib/llvm-19 /usr/lib/llvm-18 /usr/lib/llvm-17 /usr/lib/llvm-16 /usr/lib/llvm-15)
find_path(LLVM_INCLUDE_DIR llvm-c/LLJIT.h PATHS ${llvm_folders} PATH_SUFFIXES include REQUIRED)
cmake_path(GET LLVM_INCLUDE_DIR PARENT_PATH llvm_folder)
find_library(LLVM_LIBRARY LLVM HINTS "${llvm_folder}/lib" REQUIRED)
file(REAL_PATH "${LLVM_LIBRARY}" llvm_file)
file(STRINGS "${LLVM_INCLUDE_DIR}/llvm/Config/llvm-config.h" llvm_version REGEX "define LLVM_VERSION_MAJOR")
string(REGEX MATCH "[0-9]+$" llvm_version "${llvm_version}")
find_library(SLEEF_LIBRARY sleef REQUIRED)
file(REAL_PATH "${SLEEF_LIBRARY}" sleef_file)
string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" sleef_file "${sleef_file}")
set(CELLARIUM_EQUATION_PACKAGES "libllvm${llvm_version}, libsleef3" CACHE INTERNAL "Debian's packages of those")

cellarium_module(equations cellarium_fields)
target_include_directories(cellarium_equations SYSTEM PRIVATE "${LLVM_INCLUDE_DIR}")
target_compile_definitions(cellarium_equations PRIVATE
  CELLARIUM_LLVM_LIBRARY="${llvm_file}" CELLARIUM_SLEEF_LIBRARY="${sleef_file}")
target_link_libraries(cellarium_equations PRIVATE tomlplusplus::tomlplusplus)
