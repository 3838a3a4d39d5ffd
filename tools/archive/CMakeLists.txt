# The statically linked programs of the release archive; see tools/package. They are the objects of
# the ordinary programs, linked again.
add_executable(decant_static fmt_library.cc $<TARGET_OBJECTS:decant_main>)
target_compile_features(decant_static PRIVATE cxx_std_20)
target_compile_options(decant_static PRIVATE $<$<CONFIG:Release>:-O2>)
target_include_directories(decant_static SYSTEM PRIVATE
                           $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)

# The targets would bring the shared libraries with them, so only their files are named.
foreach(library decant_tools decant_options decant_solver)
  add_dependencies(decant_static ${library})
  target_link_libraries(decant_static PRIVATE $<TARGET_FILE:${library}>)
  set_property(TARGET decant_static APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:${library}>)
endforeach()
file(GLOB abseil ${absl_DIR}/../../libabsl_*.a)
target_link_libraries(decant_static PRIVATE -Wl,--start-group ${abseil} -Wl,--end-group -lgmp -lpugixml
                                            Threads::Threads)

add_executable(decant_check_static $<TARGET_OBJECTS:decant-check>)

set_target_properties(decant_static PROPERTIES OUTPUT_NAME decant)
set_target_properties(decant_check_static PROPERTIES OUTPUT_NAME decant-check LINKER_LANGUAGE CXX)
set_target_properties(decant_static decant_check_static PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/static
                      LINK_OPTIONS "-static;-s;LINKER:--gc-sections")
add_custom_target(decant_archive DEPENDS decant_static decant_check_static)
