# The tools see only the library's public headers, base/ and formats/.
# The Python module shares this part: requests and their responses, and the writing of files.
add_library(decant_options STATIC)
decant_add_unit(decant_options options options files)
set_target_properties(decant_options PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(decant_options PRIVATE ${DECANT_COLD_FLAGS})
target_compile_definitions(decant_options PUBLIC DECANT_VERSION="${PROJECT_VERSION}")
target_include_directories(decant_options PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(decant_options PUBLIC decant::decant decant_base_headers)

add_library(decant_tools STATIC)
decant_find_sources(command_line cli)
list(FILTER command_line EXCLUDE REGEX "/main\\.cc$")
decant_add_unit(decant_tools commands ${command_line} commands)
decant_add_unit(decant_tools problems judge problems)
target_compile_options(decant_tools PRIVATE ${DECANT_COLD_FLAGS})
target_link_libraries(decant_tools PUBLIC decant_options pugixml::pugixml PRIVATE CLI11::CLI11)

# The archive and the Python package link the program again, each in its own way.
add_library(decant_main OBJECT cli/main.cc)
target_compile_options(decant_main PRIVATE ${DECANT_COLD_FLAGS})
target_link_libraries(decant_main PUBLIC decant_tools)

add_executable(decant)
target_link_libraries(decant PRIVATE decant_main)
add_dependencies(decant decant-check)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Loading shared libraries is most of the time that a small puzzle takes.
  target_link_options(decant PRIVATE LINKER:--as-needed)
  add_subdirectory(archive EXCLUDE_FROM_ALL)
endif()

# After a change to the table of options, the target decant_option_lists rewrites the files that
# repeat it. A test of the program fails until then.
add_executable(decant_write_option_lists EXCLUDE_FROM_ALL write_option_lists.cc)
target_compile_options(decant_write_option_lists PRIVATE -O0)
target_link_libraries(decant_write_option_lists PRIVATE decant_options)
add_custom_target(decant_option_lists decant_write_option_lists ${PROJECT_SOURCE_DIR} VERBATIM)
if(DECANT_BUILD_TESTS)
  add_dependencies(decant decant_write_option_lists)
endif()
