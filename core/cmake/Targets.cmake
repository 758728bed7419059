# How a folder of sources becomes a target.

# The instruction sets that kernels are built for. core/simd/isa.cpp checks for the same features.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(CELLARIUM_ISAS Neon)
else()
  set(CELLARIUM_ISAS Sse2 Avx2 Avx512)
  set(CELLARIUM_FLAGS_Avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(CELLARIUM_FLAGS_Avx512 ${CELLARIUM_FLAGS_Avx2} -mavx512f -mavx512cd -mavx512bw -mavx512dq
      -mavx512vl -mavx512vbmi -mavx512vbmi2 -mavx512vpopcntdq -mavx512bitalg
      -mavx512ifma) # Unused, but xsimd 14 takes no VBMI without it.
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Folders.cmake")

# The language level, warnings and float rules of all our code.
function(cellarium_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE
    $<$<CONFIG:>:-O2> # Inside a project that names no build type.
    -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    -Wnon-virtual-dtor -Woverloaded-virtual
    # g++ 12 reports these inside std::string and the AVX-512 headers (GCC bugs 105329 and 105593).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations> # It finds one inside std::stable_sort.
    $<$<BOOL:${CELLARIUM_WERROR}>:-Werror>)
endfunction()

# Makes the build fail if a file of the target's folder includes a header of a target that it does not link,
# directly or through others. The compiler would not mind, since all of core has one include folder.
function(cellarium_check_includes target)
  if(PROJECT_IS_TOP_LEVEL)
    add_custom_command(TARGET ${target} PRE_LINK VERBATIM COMMAND "${CMAKE_COMMAND}"
      "-DROOT=${PROJECT_SOURCE_DIR}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}"
      "-DLINKED=$<TARGET_PROPERTY:${target},CELLARIUM_LINKED_FOLDERS>"
      -P "${PROJECT_SOURCE_DIR}/core/cmake/CheckIncludes.cmake")
    # Not until the end do all targets exist.
    cmake_language(EVAL CODE
      "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]] CALL cellarium_note_linked_folders ${target})")
  endif()
endfunction()

function(cellarium_note_linked_folders target)
  get_property(waiting TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(seen)
  while(waiting)
    list(POP_FRONT waiting linked)
    if(TARGET "${linked}" AND NOT linked IN_LIST seen) # A private link of another target is no TARGET here.
      list(APPEND seen ${linked})
      get_property(folder TARGET ${linked} PROPERTY SOURCE_DIR)
      get_property(imported TARGET ${linked} PROPERTY IMPORTED)
      if(NOT imported)
        get_property(further TARGET ${linked} PROPERTY INTERFACE_LINK_LIBRARIES)
        list(APPEND waiting ${further})
        set_property(TARGET ${target} APPEND PROPERTY CELLARIUM_LINKED_FOLDERS "${folder}")
      endif()
    endif()
  endwhile()
endfunction()

# Adds every .cpp below the current folder to the target, except in folders that have a CMakeLists.txt of
# their own. A file named *.kernel.cpp is compiled once per instruction set, and optimised in every build type,
# as xsimd's AVX-512 code requires.
function(cellarium_add_folder target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  cellarium_keep_own_files(sources "${CMAKE_CURRENT_SOURCE_DIR}")
  set(kernels ${sources})
  list(FILTER kernels INCLUDE REGEX "\\.kernel\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "\\.kernel\\.cpp$")
  target_sources(${target} PRIVATE ${sources})
  cellarium_compile_options(${target})
  if(NOT kernels)
    return()
  endif()
  find_package(xtl QUIET) # Debian's xsimd target refers to it.
  find_package(xsimd REQUIRED)
  foreach(isa IN LISTS CELLARIUM_ISAS)
    set(objects ${target}_${isa})
    add_library(${objects} OBJECT ${kernels})
    cellarium_compile_options(${objects})
    set_target_properties(${objects} PROPERTIES UNITY_BUILD OFF)
    target_compile_options(${objects} PRIVATE -O3 ${CELLARIUM_FLAGS_${isa}})
    # Under the sanitizers some loops cannot unroll. Kernels index a plane as one run of words, across its rows
    # and into its padding, so only AddressSanitizer judges their bounds.
    target_compile_options(${objects} PRIVATE
      "$<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed;-fno-sanitize=array-bounds>")
    target_compile_definitions(${objects} PRIVATE CELLARIUM_KERNEL_ISA=${isa})
    target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_link_libraries(${objects} PRIVATE xsimd)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()

# Makes the current folder of core the static library cellarium_<name>, linked to the given targets.
function(cellarium_module name)
  add_library(cellarium_${name} STATIC)
  target_include_directories(cellarium_${name} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>"
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>")
  target_link_libraries(cellarium_${name} PUBLIC ${ARGN})
  cellarium_add_folder(cellarium_${name})
  # At -O2, g++ otherwise vectorises only loops whose length is a known multiple of a vector's.
  target_compile_options(cellarium_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
  cellarium_check_includes(cellarium_${name})
  set_property(GLOBAL APPEND PROPERTY CELLARIUM_MODULES cellarium_${name})
endfunction()
