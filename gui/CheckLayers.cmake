# Fails if a file includes a header of a later layer, or of a world that is not its own. The layers share one target,
# because each target would have to compile Qt's headers again.
cmake_minimum_required(VERSION 3.22)
set(layers support shell/session shell/canvas shell features scripts life desert equations)

list(JOIN layers | any_layer)
file(GLOB_RECURSE files RELATIVE "${CMAKE_CURRENT_LIST_DIR}" "${CMAKE_CURRENT_LIST_DIR}/*pp")
list(FILTER files INCLUDE REGEX /) # The files at the top put the layers together.
foreach(file IN LISTS files)
  if(NOT file MATCHES "^(${any_layer})/")
    message(FATAL_ERROR "gui/${file} lies in none of the layers of gui/CheckLayers.cmake.")
  endif()
  set(own "${CMAKE_MATCH_1}")
  list(FIND layers "${own}" own_rank)
  file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/${file}" lines REGEX "^#include \"")
  foreach(line IN LISTS lines)
    set(rank 0)
    if(line MATCHES "\"gui/(${any_layer})/")
      list(FIND layers "${CMAKE_MATCH_1}" rank)
    endif()
    string(REPLACE "\"soups/" "\"life/" named "${line}")
    if(rank GREATER own_rank OR line MATCHES "\"gui/[^/]*$"
       OR (named MATCHES "\"(gui/)?(life|desert|heat|equations)/" AND NOT CMAKE_MATCH_2 STREQUAL own))
      message(SEND_ERROR "gui/${file} has ${line}, which gui/${own} may not use: see docs/architecture.md.")
    endif()
  endforeach()
endforeach()
