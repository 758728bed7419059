find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg Charts)

# Folders of data, under :/help, :/icons, :/patterns and :/scenarios. Their source is generated, so they have
# a target of their own that lint can leave out.
set(data "${PROJECT_SOURCE_DIR}/data")
file(GLOB_RECURSE resources CONFIGURE_DEPENDS
  "${data}/help/*" "${data}/icons/*" "${data}/patterns/*" "${data}/scenarios/*")
add_library(cellarium_resources OBJECT)
target_link_libraries(cellarium_resources PRIVATE Qt6::Core)
qt_add_resources(cellarium_resources data PREFIX / BASE "${data}" FILES ${resources})

# All of the window but main(), for the program and its tests.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
add_library(cellarium_gui STATIC ${sources})
cellarium_compile_options(cellarium_gui)
target_include_directories(cellarium_gui PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(cellarium_gui PUBLIC QT_NO_KEYWORDS)
target_link_libraries(cellarium_gui
  PUBLIC cellarium_benchmark cellarium_io cellarium_runner Qt6::Widgets
  PRIVATE Qt6::Svg Qt6::Charts
  INTERFACE $<TARGET_OBJECTS:cellarium_resources>)
add_dependencies(cellarium_gui cellarium_resources)
target_precompile_headers(cellarium_gui PRIVATE support/precompiled.hpp)

add_executable(cellarium main.cpp)
cellarium_compile_options(cellarium)
target_link_libraries(cellarium PRIVATE cellarium_gui)
