# Most of the code runs once, so it is hardly optimised.
set(DECANT_COLD_FLAGS $<$<CONFIG:Release>:-O1> CACHE STRING "Compiler flags for code that runs once")
mark_as_advanced(DECANT_COLD_FLAGS)
# clang refuses a precompiled header that was optimised when its user is not.
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND "-O0" IN_LIST DECANT_COLD_FLAGS)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# Compiling it is mostly reading the same headers again.
#
#   decant_compile_together(TARGET GROUP FOLDER_OR_FILE...)
#
# compiles those sources as one unit, so their file-local names must differ.
function(decant_compile_together target group)
  set(files)
  foreach(place ${ARGN})
    if(NOT place MATCHES "\\.cc$")
      string(APPEND place /*.cc)
    endif()
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${place})
    list(APPEND files ${found})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
endfunction()
