find_package(tomlplusplus REQUIRED)
# LLVM and SLEEF are loaded when a model first needs them. LLVM's C interface takes our code from version 15 on.
set(llvm_folders /usr/lib/llvm-19 /usr/lib/llvm-18 /usr/lib/llvm-17 /usr/lib/llvm-16 /usr/lib/llvm-15)
find_path(LLVM_INCLUDE_DIR llvm-c/LLJIT.h PATHS ${llvm_folders} PATH_SUFFIXES include REQUIRED)

cellarium_module(equations cellarium_fields)
target_include_directories(cellarium_equations SYSTEM PRIVATE "${LLVM_INCLUDE_DIR}")
target_link_libraries(cellarium_equations PRIVATE tomlplusplus::tomlplusplus)
