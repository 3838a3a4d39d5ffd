# Most of the code runs once for each command, so it is hardly optimised.
set(DECANT_COLD_FLAGS $<$<CONFIG:Release>:-O1>)

# decant_find_sources(VARIABLE FOLDER_OR_FILE...) lists those files, and the .cc files below those
# folders.
function(decant_find_sources variable)
  list(TRANSFORM ARGN APPEND /*.cc REGEX "^[^.]*$")
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# decant_add_unit(TARGET GROUP FOLDER_OR_FILE...) adds those sources to the target, to be compiled as
# one unit, so their file-local names must differ. That saves reading the same headers again, which
# is most of the time that plain code takes to compile.
function(decant_add_unit target group)
  decant_find_sources(files ${ARGN})
  target_sources(${target} PRIVATE ${files})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
endfunction()
