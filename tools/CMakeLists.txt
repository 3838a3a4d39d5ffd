find_package(CLI11 REQUIRED)
find_package(pugixml REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/(cli/main|python/[a-z_]+)\\.cc$")

add_library(decant_tools STATIC ${sources})
decant_compile_together(decant_tools commands cli commands)
decant_compile_together(decant_tools problems judge problems)
target_compile_options(decant_tools PRIVATE ${DECANT_COLD_FLAGS})
target_include_directories(decant_tools PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(decant_tools PUBLIC decant_solver decant_internals pugixml::pugixml
                                   PRIVATE CLI11::CLI11)
set_source_files_properties(cli/command_line.cc PROPERTIES
                            COMPILE_DEFINITIONS DECANT_VERSION="${PROJECT_VERSION}")

add_executable(decant cli/main.cc)
target_compile_options(decant PRIVATE ${DECANT_COLD_FLAGS})
target_link_libraries(decant PRIVATE decant_tools)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Loading shared libraries is most of the time that a small puzzle takes.
  target_link_options(decant PRIVATE LINKER:--as-needed)
endif()
