find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg Network)

# What Qt generates: the signals of the headers, and the folders of data under :/help, :/icons,
# :/scenarios and :/scripts. It has a target of its own, which lint can leave out.
set(data "${PROJECT_SOURCE_DIR}/data")
file(GLOB_RECURSE resources CONFIGURE_DEPENDS
  "${data}/help/*" "${data}/icons/*" "${data}/scenarios/*" "${data}/scripts/*.py")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp)
# Not AUTOMOC, which has moc read the standard library's headers: up to Qt 6.4 it cannot parse those of C++20.
qt_wrap_cpp(signals ${headers} OPTIONS --no-notes)
add_library(cellarium_generated OBJECT ${signals})
set_target_properties(cellarium_generated PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_features(cellarium_generated PRIVATE cxx_std_20)
target_compile_definitions(cellarium_generated PRIVATE QT_NO_KEYWORDS)
target_include_directories(cellarium_generated PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(cellarium_generated PRIVATE cellarium_world Qt6::Widgets)
qt_add_resources(cellarium_generated data PREFIX / BASE "${data}" FILES ${resources})

# All of the window but main(), for the program and its tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
add_library(cellarium_gui STATIC ${sources})
cellarium_compile_options(cellarium_gui)
target_include_directories(cellarium_gui PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(cellarium_gui PUBLIC QT_NO_KEYWORDS)
target_link_libraries(cellarium_gui
  PUBLIC cellarium_benchmark cellarium_io cellarium_runner cellarium_soups Qt6::Widgets
  PRIVATE Qt6::Network Qt6::Svg
  INTERFACE $<TARGET_OBJECTS:cellarium_generated>)
add_dependencies(cellarium_gui cellarium_generated)
add_custom_command(TARGET cellarium_gui PRE_LINK VERBATIM
  COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckLayers.cmake")
target_precompile_headers(cellarium_gui PRIVATE support/precompiled.hpp)

add_executable(cellarium main.cpp)
cellarium_compile_options(cellarium)
target_link_libraries(cellarium PRIVATE cellarium_gui)
